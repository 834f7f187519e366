/* A plan: compiled kernels, their constants, and what they need of an execution's buffers. */
#ifndef GPUFFT_PLAN_H
#define GPUFFT_PLAN_H

#include "general/general.h"
#include "layout.h"
#include "planner.h"
#include "private.h"

/* A kernel's text, and the name that its context keeps it under. */
typedef struct {
  GpucoreLanguage language;
  char *text;
  char *key;
} FftSource;

typedef struct {
  FftSource source; /* Until it is compiled. */
  GpucoreKernel *kernel;
  GpucoreRange range;
  gint64 first, count;            /* Of the batch. */
  guint seats;                    /* A bit for each rider whose arguments it takes. */
  gint64 own_bytes, zeroed_bytes; /* As in FftKernel. */
  guint64 local_argument;         /* The bytes of a last argument in local memory, or 0. */

  /* The kernel moves reals in pairs. This one, compiled when first needed, is for arrays whose
   * offset forbids that. Its text is NULL if there is no need. */
  FftSource unaligned;
} FftLaunch;

typedef struct {
  FftArray array;
  TensorSpan span;  /* Counted from the caller's offset. */
  gint64 alignment; /* What the usual kernels need of the offset. */
} FftOperand;

struct GpufftPlan {
  GpucoreContext *context;
  FftGeneral *general; /* Or else it has launches of its own. */
  GArray *launches;
  guint pass_count;
  FftBatch batch;
  GpucoreBuffer *tables;
  GpucoreBuffer *filter;
  FftOperand input, output;
  gboolean in_place;
  gint64 scratch_bytes;
  gint64 own_bytes; /* The first of those, which kernels keep for themselves. */
  GString *description;
};

/* plan.c. Whether the context's device can hold and compute on two arrays. */
gboolean fft_plan_accepts(GpucoreContext *context, IrScalar real, const FftArray *input,
                          const FftArray *output, GError **error);
GpufftPlan *fft_plan_start(GpucoreContext *context, const FftArray *input, const FftArray *output);
gboolean fft_plan_upload_tables(GpufftPlan *plan, const FftTables *tables, GError **error);

/* The same into part of a buffer. */
gboolean fft_plan_write_tables(GpucoreQueue *queue, GpucoreBuffer *buffer, gint64 offset,
                               const FftTables *tables, GError **error);

/* specialise.c */
GpufftPlan *fft_plan_new(GpucoreContext *context, const FftRecipe *recipe, GError **error);

/* batch.c */
FftBatch fft_batch_find(const FftRecipe *recipe);

/* How many entries to take at a time, where all at once would need so much scratch. */
gint64 fft_batch_slice(const FftBatch *batch, const FftRecipe *recipe, gint64 scratch_bytes);

/* Sets `most`. */
void fft_batch_bound(FftBatch *batch, const GArray *passes);

/* spectra.c. Uploads the recipe's tables, and fills the room that its spectra have in them. */
gboolean fft_plan_make_tables(GpufftPlan *plan, const FftRecipe *recipe, const FftTarget *target,
                              GError **error);

/* compile.c */
gboolean fft_source_print(FftSource *source, const FftTarget *target, const IrKernel *kernel,
                          GError **error);
void fft_source_clear(FftSource *source);
GpucoreKernel *fft_source_compile(GpucoreContext *context, const FftSource *source, GError **error);

/* Gives a plan that has its launches their kernels and its tables. */
gboolean fft_plan_complete(GpufftPlan *plan, const FftRecipe *recipe, const FftTarget *target,
                           GError **error);

/* describe.c. Adds the line for the kernel that does the first of `passes`. */
void fft_describe_kernel(GString *text, guint number, const FftRecipe *recipe,
                         const FftPass *passes, const FftKernel *kernel);

/* execute.c. Whether an array at `offset` lies in a buffer of the context. */
gboolean fft_check_placed(GpucoreContext *context, const char *name, const GpucoreBuffer *buffer,
                          guint64 offset, TensorSpan span, gint64 alignment, GError **error);

#endif
