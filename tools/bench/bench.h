/* What every benchmark does alike: it checks each library's result, times the libraries in turns,
 * and reports. A command such as `fft` supplies the cases, and gpucore as one more library. */
#ifndef BENCH_H
#define BENCH_H

#include "tool.h"

#include <gpucore.h>

/* One implementation of a command's tasks. */
typedef struct {
  const char *name;
  const char *command; /* Whose tasks it takes, such as "fft". */
  /* A peer runs on contexts of this kind; GPUCORE_NATIVE_NONE means on the host, and so only
   * beside a device that computes in host memory. */
  GpucoreNativeApi api;
  /* Plans a task, and may overwrite its data. gpucore's is called from several threads at once. */
  gpointer (*prepare)(GpucoreQueue *queue, gconstpointer task, GError **error);
  /* Queues the task, or does it on the host. */
  gboolean (*run)(gpointer plan, GError **error);
  GDestroyNotify free;
  const char *(*describe)(gpointer plan); /* May be NULL, as may the next. */
  guint (*count_passes)(gpointer plan);
} BenchLibrary;

typedef struct {
  const char *name;
  guint64 batch;
  double flops; /* In one run, of the whole batch. */
  double bytes; /* The least that one run can read and write. */
  gpointer task;
  /* Puts fresh input in place. It must bear BENCH_MAX_RUNS runs without becoming infinite. */
  gboolean (*reset)(gpointer task, GpucoreQueue *queue, GError **error);
  /* Judges the result of one run after a reset. */
  gboolean (*check)(gpointer task, GpucoreQueue *queue, GError **error);
  const double *relative_error; /* Where `check` leaves the error that it found, or NULL. */
} BenchCase;

#define BENCH_MAX_RUNS 9

typedef struct Bench Bench;

/* Parses the command's own options and those that all commands have, and leaves the operands. */
Bench *bench_new(const ToolCommand *command, int *argc, char ***argv, const char *operands,
                 const char *help, const GOptionEntry *entries, GError **error);
void bench_free(Bench *bench);

/* Opens the device, and finds the peers of `own` that can run there. Returns the queue. */
GpucoreQueue *bench_open(Bench *bench, const BenchLibrary *own, GError **error);

/* Adds a library that comes with the command, as one more peer. */
void bench_add_baseline(Bench *bench, const BenchLibrary *baseline);

/* Measures the cases and reports them as one table. A failure is noted there, and stops nothing. */
void bench_run_table(Bench *bench, const char *title, const BenchCase *cases, guint count);

/* Ends the report. Fails if gpucore failed a case. */
gboolean bench_finish(Bench *bench, GError **error);

/* The program defines this: the peers on this machine, as an array of BenchLibrary pointers, of
 * which `wanted` names those to load (NULL for all). NULL if the program never has peers. */
extern GPtrArray *(*const bench_load_peers)(const char *const *wanted);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Bench, bench_free)

#endif
