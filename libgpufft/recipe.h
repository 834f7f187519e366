/* A recipe: a problem as a list of ops, with nothing yet decided about passes. */
#ifndef GPUFFT_RECIPE_H
#define GPUFFT_RECIPE_H

#include "generate/op.h"
#include "gpufft.h"

/* A spectrum that a length with a large prime factor needs, and its place among the tables. */
typedef struct {
  gint64 length;
  gint64 outputs; /* Those that Bluestein's algorithm is to give; 0 for Rader's. */
  gint64 padded, offset;
} FftSpectrum;

typedef struct {
  IrScalar real;
  guint rank;
  guint batch_axes; /* 1 if axis 0 is a batch that the user does not count. */
  FftArray input, output;
  gboolean in_place;
  gboolean fast_math;
  gint64 shape[FFT_MAX_AXES];  /* Of the numbers that the first op sees... */
  gint64 result[FFT_MAX_AXES]; /* ...and of those that the ops so far give. */
  GArray *ops;
  GPtrArray *filters;
  GArray *spectra;
  FftTables *tables;
  gboolean reorders_last;  /* For the transforms that are added from now on. */
  gint64 longest_in_pass;  /* The longest line that one group or work-item holds, if known. */
  gboolean gathers_slowly; /* Beside the butterflies. */
  gboolean folds_cheaply;  /* Whether a folded spectrum is written about as fast as a plain one. */
  const GpucoreDeviceInfo *device;
  const FftRider *between; /* For the op fft_ride. */
  GError *error;           /* The first reason why it cannot be done. */
} FftRecipe;

/* A recipe with no ops for an array of `shape`, which `input` is or is a window of. */
FftRecipe *fft_recipe_new(const GpucoreContext *context, IrScalar real, const FftArray *input,
                          const FftArray *output, const gint64 *shape);
void fft_recipe_free(FftRecipe *recipe);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FftRecipe, fft_recipe_free)

/* Adds a formula that leaves `axis` with length `to`. The result lasts until the next is added. */
FftOp *fft_recipe_add(FftRecipe *recipe, const FftFormula *formula, guint axis, gint64 to);

/* The same for one that keeps the length. */
FftOp *fft_recipe_apply(FftRecipe *recipe, const FftFormula *formula, guint axis);
void fft_recipe_scale(FftRecipe *recipe, double factor);

/* Multiplies by an array, or by its conjugate if `sign` is positive. */
void fft_recipe_multiply(FftRecipe *recipe, const FftArray *filter, int sign);

/* These transforms take any length, and are not normalised. */

void fft_recipe_transform(FftRecipe *recipe, guint axis, int sign);

/* From N reals to N / 2 + 1 frequencies, and back. With `on_array`, the reals are the input or the
 * output itself: the first op, or the last. */
void fft_recipe_real_forward(FftRecipe *recipe, guint axis, gboolean on_array);
void fft_recipe_real_inverse(FftRecipe *recipe, guint axis, gint64 length, gboolean on_array);

/* recipe-long-real.c. The first comes before any op, and changes nothing unless it succeeds;
 * `others` has a bit for each other axis that is transformed. The second then does the real
 * transform. */
gboolean fft_recipe_split_long_real(FftRecipe *recipe, guint along, guint others, int sign);
void fft_recipe_long_real(FftRecipe *recipe, int sign);

/* recipe-trigonometric.c. Returns the length of the Fourier transform that this one is part of. */
gint64 fft_recipe_trigonometric(FftRecipe *recipe, guint axis, GpufftKind kind, gboolean inverse,
                                gboolean orthogonal);

#endif
