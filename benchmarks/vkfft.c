/* VkFFT, on gpucore's context and queue. This is built twice: VKFFT_BACKEND is 1 for CUDA and 3
 * for OpenCL. Its axes are in the reverse of C order. */
#include "fft-task.h"
#include "peer.h"

#include <vkFFT.h>

#if VKFFT_BACKEND == 1
#define NATIVE_API GPUCORE_NATIVE_CUDA
typedef struct {
  CUdevice device;
  cudaStream_t stream;
  void *input, *output;
} Handles;

static gboolean attach(GpucoreQueue *queue, Handles *handles, VkFFTConfiguration *configuration,
                       VkFFTLaunchParams *launch G_GNUC_UNUSED, GError **error) {
  CUcontext context = gpucore_context_get_native(gpucore_queue_get_context(queue));
  handles->stream = gpucore_queue_get_native(queue);
  configuration->stream = &handles->stream;
  configuration->num_streams = 1;
  return PEER_CALL(cuCtxSetCurrent(context), error) &&
         PEER_CALL(cuCtxGetDevice(&handles->device), error);
}
#else
#define NATIVE_API GPUCORE_NATIVE_OPENCL
typedef struct {
  cl_device_id device;
  cl_context context;
  cl_command_queue queue;
  cl_mem input, output;
} Handles;

static gboolean attach(GpucoreQueue *queue, Handles *handles, VkFFTConfiguration *configuration,
                       VkFFTLaunchParams *launch, GError **error) {
  handles->context = gpucore_context_get_native(gpucore_queue_get_context(queue));
  handles->queue = gpucore_queue_get_native(queue);
  configuration->context = &handles->context;
  launch->commandQueue = &handles->queue;
  return PEER_CALL(clGetCommandQueueInfo(handles->queue, CL_QUEUE_DEVICE, sizeof(cl_device_id),
                                         &handles->device, NULL),
                   error);
}
#endif

/* VkFFT keeps pointers to all of these. */
typedef struct {
  VkFFTApplication application;
  VkFFTLaunchParams launch;
  Handles handles;
  uint64_t input_size, output_size;
  int direction;
} Plan;

static void configure(Plan *plan, const FftTask *task, VkFFTConfiguration *configuration) {
  FftLayout input = fft_task_layout(task, FFT_INPUT);
  plan->handles.input = gpucore_buffer_get_native(task->input);
  plan->handles.output = gpucore_buffer_get_native(task->output);
  plan->input_size = input.size;
  plan->output_size = fft_task_layout(task, FFT_OUTPUT).size;
  plan->direction = task->inverse ? 1 : -1;

  configuration->FFTdim = task->rank;
  for (guint axis = 0; axis < task->rank; axis++)
    configuration->size[axis] = task->shape[task->rank - 1 - axis];
  configuration->numberBatches = task->batch;
  configuration->doublePrecision = task->is_double;
  configuration->performR2C = task->real;
  configuration->makeForwardPlanOnly = !task->inverse;
  configuration->makeInversePlanOnly = task->inverse;
  configuration->device = &plan->handles.device;
  configuration->buffer = &plan->handles.output;
  configuration->bufferSize = &plan->output_size;
  if (task->in_place)
    return;
  configuration->isInputFormatted = 1;
  configuration->inputBuffer = &plan->handles.input;
  configuration->inputBufferSize = &plan->input_size;
  configuration->inputBufferStride[0] = input.row_stride;
  configuration->inputBufferStride[1] = input.row_stride * MAX(configuration->size[1], 1);
  configuration->inputBufferStride[2] = input.distance;
}

static gpointer prepare(GpucoreQueue *queue, gconstpointer data, GError **error) {
  const FftTask *task = data;
  if (task->convolution || (task->inverse && !task->in_place))
    return peer_decline("convolutions or out-of-place inverses", error);
  g_autofree Plan *plan = g_new0(Plan, 1);
  VkFFTConfiguration configuration = {0};
  configure(plan, task, &configuration);
  if (!attach(queue, &plan->handles, &configuration, &plan->launch, error) ||
      !PEER_CALL(initializeVkFFT(&plan->application, configuration), error))
    return NULL;
  return g_steal_pointer(&plan);
}

static gboolean run(gpointer data, GError **error) {
  Plan *plan = data;
  return PEER_CALL(VkFFTAppend(&plan->application, plan->direction, &plan->launch), error);
}

static void free_plan(gpointer plan) {
  deleteVkFFT(&((Plan *)plan)->application);
  g_free(plan);
}

const BenchLibrary bench_peers[] = {
    {"VkFFT", "fft", NATIVE_API, prepare, run, free_plan, NULL, NULL},
    {0},
};
