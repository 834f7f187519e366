/* clFFT, on gpucore's OpenCL context and queue. Its axes are in the reverse of C order. */
#include "fft-task.h"
#include "peer.h"

#include <clFFT.h>

typedef struct {
  clfftPlanHandle handle;
  clfftDirection direction;
  cl_command_queue queue;
  cl_mem input, output;
} Plan;

static void free_plan(Plan *plan) {
  if (plan->handle)
    clfftDestroyPlan(&plan->handle);
  clfftTeardown(); /* There is one plan at a time. */
  g_free(plan);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Plan, free_plan)

static clfftLayout name_layout(const FftTask *task, const FftLayout *layout) {
  if (!task->real)
    return CLFFT_COMPLEX_INTERLEAVED;
  return layout->real ? CLFFT_REAL : CLFFT_HERMITIAN_INTERLEAVED;
}

static gboolean configure(const Plan *plan, const FftTask *task, GError **error) {
  FftLayout in = fft_task_layout(task, FFT_INPUT);
  FftLayout out = fft_task_layout(task, FFT_OUTPUT);
  size_t rows = task->rank > 1 ? task->shape[task->rank - 2] : 1;
  size_t in_strides[] = {1, in.row_stride, in.row_stride * rows};
  size_t out_strides[] = {1, out.row_stride, out.row_stride * rows};
  clfftPlanHandle h = plan->handle;
  clfftDim rank = (clfftDim)task->rank;
  return PEER_CALL(clfftSetPlanPrecision(h, task->is_double ? CLFFT_DOUBLE : CLFFT_SINGLE),
                   error) &&
         PEER_CALL(clfftSetLayout(h, name_layout(task, &in), name_layout(task, &out)), error) &&
         PEER_CALL(clfftSetResultLocation(h, task->in_place ? CLFFT_INPLACE : CLFFT_OUTOFPLACE),
                   error) &&
         PEER_CALL(clfftSetPlanInStride(h, rank, in_strides), error) &&
         PEER_CALL(clfftSetPlanOutStride(h, rank, out_strides), error) &&
         PEER_CALL(clfftSetPlanDistance(h, in.distance, out.distance), error) &&
         PEER_CALL(clfftSetPlanBatchSize(h, task->batch), error) &&
         PEER_CALL(clfftSetPlanScale(h, plan->direction, 1), error);
}

static gpointer prepare(GpucoreQueue *queue, gconstpointer data, GError **error) {
  const FftTask *task = data;
  if (task->convolution)
    return peer_decline("convolutions", error);
  g_autoptr(Plan) plan = g_new(Plan, 1);
  *plan = (Plan){0, task->inverse ? CLFFT_BACKWARD : CLFFT_FORWARD, gpucore_queue_get_native(queue),
                 gpucore_buffer_get_native(task->input), gpucore_buffer_get_native(task->output)};
  size_t lengths[FFT_MAX_RANK];
  for (guint axis = 0; axis < task->rank; axis++)
    lengths[axis] = task->shape[task->rank - 1 - axis];
  cl_context context = gpucore_context_get_native(gpucore_queue_get_context(queue));
  clfftSetupData setup;
  if (!PEER_CALL(clfftInitSetupData(&setup), error) || !PEER_CALL(clfftSetup(&setup), error) ||
      !PEER_CALL(clfftCreateDefaultPlan(&plan->handle, context, (clfftDim)task->rank, lengths),
                 error) ||
      !configure(plan, task, error) ||
      !PEER_CALL(clfftBakePlan(plan->handle, 1, &plan->queue, NULL, NULL), error))
    return NULL;
  return g_steal_pointer(&plan);
}

static gboolean run(gpointer data, GError **error) {
  Plan *plan = data;
  return PEER_CALL(clfftEnqueueTransform(plan->handle, plan->direction, 1, &plan->queue, 0, NULL,
                                         NULL, &plan->input, &plan->output, NULL),
                   error);
}

const BenchLibrary bench_peers[] = {
    {"clFFT", "fft", GPUCORE_NATIVE_OPENCL, prepare, run, (GDestroyNotify)free_plan, NULL, NULL},
    {0},
};
