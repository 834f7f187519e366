/* cuFFT, on gpucore's context and stream. A convolution is a transform, a product and an inverse.
 */
#include "fft-task.h"
#include "peer.h"

#include <cuda.h>
#include <cufftXt.h>

enum {
  PRODUCT_GROUP = 256,
};

/* Each thread keeps its element of the filter's spectrum, and takes it through several signals. */
static const char product_source[] =
    "extern \"C\" __global__ void multiply(COMPLEX *signals, const COMPLEX *filter, long long n,\n"
    "                                      long long batch, double scale) {\n"
    "  long long i = (long long)blockIdx.x * blockDim.x + threadIdx.x;\n"
    "  if (i >= n) return;\n"
    "  COMPLEX f = filter[i];\n"
    "  f.x *= scale;\n"
    "  f.y *= scale;\n"
    "  #pragma unroll 4\n"
    "  for (long long b = blockIdx.y; b < batch; b += gridDim.y) {\n"
    "    COMPLEX s = signals[b * n + i];\n"
    "    signals[b * n + i] = COMPLEX{s.x * f.x - s.y * f.y, s.x * f.y + s.y * f.x};\n"
    "  }\n"
    "}\n";

typedef struct {
  const FftTask *task;
  GpucoreQueue *queue;
  cufftHandle first, second; /* 0 if not made. Only a real convolution has the second. */
  GpucoreBuffer *spectra, *filter_spectrum;
  GpucoreKernel *product;
  guint64 spectrum_length;
} Plan;

static void free_plan(Plan *plan) {
  if (plan->first)
    cufftDestroy(plan->first);
  if (plan->second)
    cufftDestroy(plan->second);
  g_clear_pointer(&plan->spectra, gpucore_buffer_unref);
  g_clear_pointer(&plan->filter_spectrum, gpucore_buffer_unref);
  g_clear_pointer(&plan->product, gpucore_kernel_unref);
  g_free(plan);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Plan, free_plan)

static gboolean make_handle(const Plan *plan, gboolean inverse, guint64 batch, cufftHandle *handle,
                            GError **error) {
  static const cufftType types[2][3] = {{CUFFT_C2C, CUFFT_R2C, CUFFT_C2R},
                                        {CUFFT_Z2Z, CUFFT_D2Z, CUFFT_Z2D}};
  const FftTask *task = plan->task;
  long long shape[FFT_MAX_RANK];
  for (guint axis = 0; axis < task->rank; axis++)
    shape[axis] = (long long)task->shape[axis];
  cufftType type = types[task->is_double][task->real ? 1 + inverse : 0];
  size_t work_size = 0;
  return PEER_CALL(cufftCreate(handle), error) &&
         PEER_CALL(cufftMakePlanMany64(*handle, (int)task->rank, shape, NULL, 1, 0, NULL, 1, 0,
                                       type, (long long)batch, &work_size),
                   error) &&
         PEER_CALL(cufftSetStream(*handle, gpucore_queue_get_native(plan->queue)), error);
}

static gboolean execute(cufftHandle handle, GpucoreBuffer *input, GpucoreBuffer *output,
                        gboolean inverse, GError **error) {
  return PEER_CALL(cufftXtExec(handle, gpucore_buffer_get_native(input),
                               gpucore_buffer_get_native(output),
                               inverse ? CUFFT_INVERSE : CUFFT_FORWARD),
                   error);
}

static gboolean transform_filter(Plan *plan, GError **error) {
  cufftHandle handle = 0;
  gboolean done = make_handle(plan, FALSE, 1, &handle, error) &&
                  execute(handle, plan->task->filter, plan->filter_spectrum, FALSE, error) &&
                  gpucore_queue_finish(plan->queue, error);
  cufftDestroy(handle);
  return done;
}

static gboolean prepare_convolution(Plan *plan, GError **error) {
  const FftTask *task = plan->task;
  GpucoreContext *context = gpucore_queue_get_context(plan->queue);
  FftTask forward = *task;
  forward.convolution = FALSE;
  FftLayout spectra = fft_task_layout(&forward, FFT_OUTPUT);
  plan->spectrum_length = spectra.distance;
  g_autoptr(GpucoreProgram) program =
      gpucore_program_new(context, GPUCORE_LANGUAGE_CUDA_C, product_source,
                          task->is_double ? "-DCOMPLEX=double2" : "-DCOMPLEX=float2", error);
  return program && (plan->product = gpucore_kernel_new(program, "multiply", error)) &&
         (plan->filter_spectrum = gpucore_buffer_new(context, spectra.size / task->batch, error)) &&
         (plan->spectra = task->real ? gpucore_buffer_new(context, spectra.size, error)
                                     : gpucore_buffer_ref(task->output)) &&
         (!task->real || make_handle(plan, TRUE, task->batch, &plan->second, error)) &&
         transform_filter(plan, error);
}

static gpointer prepare(GpucoreQueue *queue, gconstpointer data, GError **error) {
  const FftTask *task = data;
  g_autoptr(Plan) plan = g_memdup2(&(Plan){.task = task, .queue = queue}, sizeof(Plan));
  CUcontext context = gpucore_context_get_native(gpucore_queue_get_context(queue));
  if (!PEER_CALL(cuCtxSetCurrent(context), error) ||
      !make_handle(plan, task->inverse, task->batch, &plan->first, error) ||
      (task->convolution && !prepare_convolution(plan, error)))
    return NULL;
  return g_steal_pointer(&plan);
}

static gboolean multiply(const Plan *plan, GError **error) {
  guint64 groups = (plan->spectrum_length + PRODUCT_GROUP - 1) / PRODUCT_GROUP;
  GpucoreRange range = {
      .size = sizeof range,
      .dimensions = 2,
      .global_size = {groups * PRODUCT_GROUP, CLAMP(plan->task->batch / 4, 1, G_MAXUINT16)},
      .local_size = {PRODUCT_GROUP, 1},
  };
  GpucoreArg args[] = {
      gpucore_arg_buffer(plan->spectra),
      gpucore_arg_buffer(plan->filter_spectrum),
      gpucore_arg_int64((gint64)plan->spectrum_length),
      gpucore_arg_int64((gint64)plan->task->batch),
      gpucore_arg_double(1 / (double)fft_task_points(plan->task)),
  };
  return gpucore_queue_launch(plan->queue, plan->product, &range, args, G_N_ELEMENTS(args), error);
}

static gboolean run(gpointer data, GError **error) {
  const Plan *plan = data;
  const FftTask *task = plan->task;
  if (!task->convolution)
    return execute(plan->first, task->input, task->output, task->inverse, error);
  return execute(plan->first, task->input, plan->spectra, FALSE, error) && multiply(plan, error) &&
         execute(task->real ? plan->second : plan->first, plan->spectra, task->output, TRUE, error);
}

const BenchLibrary bench_peers[] = {
    {"cuFFT", "fft", GPUCORE_NATIVE_CUDA, prepare, run, (GDestroyNotify)free_plan, NULL, NULL},
    {0},
};
