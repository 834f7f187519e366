/* A GPU is timed by its own clock and a CPU by the host's, where host libraries run too. */
#include "measure.h"

#include <math.h>
#include <stdlib.h>

/* A sample repeats a short task for about this long, to hide the clock's own cost. */
#define SAMPLE_SECONDS 1e-3
/* A task this long gains nothing from an untimed run before it. */
#define LONG_SECONDS 5e-3
/* A task this long is timed once. */
#define VERY_LONG_SECONDS 2

static double now(void) {
  return (double)g_get_monotonic_time() / G_USEC_PER_SEC;
}

void attempt_prepare(Attempt *attempt, GpucoreQueue *queue, const BenchCase *c) {
  if (attempt->plan || attempt->error)
    return;
  double start = now();
  attempt->plan = attempt->library->prepare(queue, c->task, &attempt->error);
  attempt->first_seconds = now() - start;
}

void attempt_clear(Attempt *attempt) {
  if (attempt->plan)
    attempt->library->free(g_steal_pointer(&attempt->plan));
  g_clear_error(&attempt->error);
}

static gboolean run(Attempt *attempt, guint times) {
  for (guint i = 0; i < times; i++)
    if (!attempt->library->run(attempt->plan, &attempt->error))
      return FALSE;
  return TRUE;
}

static gboolean time_on_host(Attempt *attempt, GpucoreQueue *queue, guint runs, double *seconds) {
  if (!gpucore_queue_finish(queue, &attempt->error))
    return FALSE;
  double start = now();
  gboolean done = run(attempt, runs) && gpucore_queue_finish(queue, &attempt->error);
  *seconds = now() - start;
  return done;
}

static gboolean time_on_device(Attempt *attempt, GpucoreQueue *queue, guint runs, double *seconds) {
  g_autoptr(GpucoreEvent) start = gpucore_queue_record(queue, &attempt->error);
  if (!start || !run(attempt, runs))
    return FALSE;
  g_autoptr(GpucoreEvent) end = gpucore_queue_record(queue, &attempt->error);
  return end && gpucore_event_elapsed(start, end, seconds, &attempt->error);
}

static gboolean is_cpu(const GpucoreQueue *queue) {
  GpucoreDevice *device = gpucore_context_get_device(gpucore_queue_get_context(queue));
  return gpucore_device_get_info(device)->type == GPUCORE_DEVICE_CPU;
}

/* Leaves the time of one run in the attempt, where the next sample finds it as an estimate. */
static gboolean take_sample(Attempt *attempt, GpucoreQueue *queue, const BenchCase *c) {
  guint runs = (guint)CLAMP(ceil(SAMPLE_SECONDS / attempt->seconds), 1, BENCH_MAX_RUNS - 1);
  double seconds = 0;
  if (!c->reset(c->task, queue, &attempt->error) || !gpucore_queue_finish(queue, &attempt->error))
    return FALSE;
  /* The untimed run leaves the caches as the task itself does, and keeps the device busy. */
  if (!run(attempt, attempt->seconds < LONG_SECONDS) ||
      !(is_cpu(queue) ? time_on_host : time_on_device)(attempt, queue, runs, &seconds))
    return FALSE;
  attempt->seconds = seconds / runs;
  return TRUE;
}

static gboolean verify(Attempt *attempt, GpucoreQueue *queue, const BenchCase *c) {
  attempt_prepare(attempt, queue, c);
  double seconds = 0;
  if (attempt->error || !c->reset(c->task, queue, &attempt->error) ||
      !time_on_host(attempt, queue, 1, &seconds))
    return FALSE;
  attempt->first_seconds += seconds;
  attempt->seconds = LONG_SECONDS;
  if (!c->check(c->task, queue, &attempt->error))
    return FALSE;
  attempt->relative_error = c->relative_error ? *c->relative_error : NAN;
  return take_sample(attempt, queue, c);
}

static int compare_doubles(const void *a, const void *b) {
  return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

void measure_case(GpucoreQueue *queue, const BenchCase *c, Attempt *attempts, guint count,
                  guint rounds) {
  for (guint i = 0; i < count; i++)
    verify(&attempts[i], queue, c);
  g_autofree double *samples = g_new0(double, (gsize)count *rounds);
  for (guint round = 0; round < rounds; round++)
    for (guint i = 0; i < count; i++)
      if (!attempts[i].error &&
          (attempts[i].seconds > VERY_LONG_SECONDS || take_sample(&attempts[i], queue, c)))
        samples[i * rounds + round] = attempts[i].seconds;
  for (guint i = 0; i < count; i++) {
    qsort(&samples[i * rounds], rounds, sizeof *samples, compare_doubles);
    attempts[i].seconds = attempts[i].error ? NAN : samples[i * rounds + rounds / 2];
  }
}
