/* Runs a benchmark's task on libgpufft. */
#include "fft-gpucore.h"

#include "fft-task.h"

#include <gpufft.h>

typedef struct {
  const FftTask *task;
  GpucoreQueue *queue;
  GpufftPlan *plan;
} Plan;

static GpufftPlan *plan_convolution(GpucoreQueue *queue, const FftTask *task, GError **error) {
  GpufftConvolution convolution = {
      .size = sizeof convolution,
      .kind = task->real ? GPUFFT_REAL : GPUFFT_COMPLEX,
      .precision = task->is_double ? GPUFFT_DOUBLE : GPUFFT_FLOAT,
      .mode = GPUFFT_MODE_CIRCULAR,
      .rank = task->rank,
      .batch = task->batch,
      .fast_math = task->fast_math,
  };
  memcpy(convolution.signal_shape, task->shape, sizeof task->shape);
  memcpy(convolution.filter_shape, task->shape, sizeof task->shape);
  return gpufft_plan_new_convolution(queue, &convolution, task->filter, 0, error);
}

static GpufftPlan *plan_transform(GpucoreQueue *queue, const FftTask *task, GError **error) {
  g_autoptr(GpufftDescriptor) descriptor = gpufft_descriptor_new(
      task->real ? GPUFFT_REAL : GPUFFT_COMPLEX, task->is_double ? GPUFFT_DOUBLE : GPUFFT_FLOAT,
      task->rank, task->shape);
  gpufft_descriptor_set_batch(descriptor, task->batch);
  gpufft_descriptor_set_direction(descriptor, task->inverse ? GPUFFT_INVERSE : GPUFFT_FORWARD);
  gpufft_descriptor_set_norm(descriptor, GPUFFT_NORM_NONE);
  gpufft_descriptor_set_in_place(descriptor, task->in_place);
  gpufft_descriptor_set_fast_math(descriptor, task->fast_math);
  return gpufft_plan_new(gpucore_queue_get_context(queue), descriptor, error);
}

static gpointer prepare(GpucoreQueue *queue, gconstpointer data, GError **error) {
  const FftTask *task = data;
  Plan plan = {task, queue,
               (task->convolution ? plan_convolution : plan_transform)(queue, task, error)};
  return plan.plan ? g_memdup2(&plan, sizeof plan) : NULL;
}

static gboolean run(gpointer data, GError **error) {
  const Plan *plan = data;
  return gpufft_plan_execute(plan->plan, plan->queue, plan->task->input, plan->task->output, error);
}

static void free_plan(gpointer plan) {
  gpufft_plan_unref(((Plan *)plan)->plan);
  g_free(plan);
}

static const char *describe(gpointer plan) {
  return gpufft_plan_get_description(((Plan *)plan)->plan);
}

static guint count_passes(gpointer plan) {
  return gpufft_plan_get_pass_count(((Plan *)plan)->plan);
}

const BenchLibrary fft_gpucore = {
    .name = "gpucore",
    .command = "fft",
    .prepare = prepare,
    .run = run,
    .free = free_plan,
    .describe = describe,
    .count_passes = count_passes,
};
