/* What a launch through gpucore costs beyond the bare calls to an OpenCL driver, on the device that
 * $GPUCORE_DEVICE names. */
#include "dispatch.h"

#include <gpucore.h>
#include <stdlib.h>

#define LAUNCHES 200
#define ROUNDS 201

static const char *source = "kernel void nothing(global int *a, global int *b, uint n) {}";

typedef struct {
  GpucoreQueue *queue;
  GpucoreKernel *kernel;
  GpucoreBuffer *buffer;
  cl_kernel bare;
} Work;

static GError *error;

static void require(gboolean succeeded) {
  if (succeeded)
    return;
  g_printerr("opencl-overhead: %s\n", error ? error->message : "an OpenCL call failed");
  exit(EXIT_FAILURE);
}

static void launch_bare(const Work *work) {
  const cl_icd_dispatch *api = ocl_dispatch(work->bare);
  cl_mem memory = gpucore_buffer_get_native(work->buffer);
  const size_t size = 32;
  require(api->clSetKernelArg(work->bare, 0, sizeof memory, &memory) == CL_SUCCESS &&
          api->clSetKernelArg(work->bare, 1, sizeof memory, &memory) == CL_SUCCESS &&
          api->clSetKernelArg(work->bare, 2, sizeof(cl_uint), &(cl_uint){1}) == CL_SUCCESS &&
          api->clEnqueueNDRangeKernel(gpucore_queue_get_native(work->queue), work->bare, 1, NULL,
                                      &size, &size, 0, NULL, NULL) == CL_SUCCESS);
}

static void launch_through_gpucore(const Work *work) {
  const GpucoreArg args[] = {gpucore_arg_buffer(work->buffer), gpucore_arg_buffer(work->buffer),
                             gpucore_arg_uint32(1)};
  const GpucoreRange range = gpucore_range(32, 32);
  require(gpucore_queue_launch(work->queue, work->kernel, &range, args, 3, &error));
}

/* In microseconds for each launch. */
static double time_launches(const Work *work, void (*launch)(const Work *)) {
  gint64 start = g_get_monotonic_time();
  for (guint i = 0; i < LAUNCHES; i++)
    launch(work);
  gint64 end = g_get_monotonic_time();
  require(gpucore_queue_finish(work->queue, &error));
  return (double)(end - start) / LAUNCHES;
}

static int compare(const void *a, const void *b) {
  return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static double median(double *times) {
  qsort(times, ROUNDS, sizeof *times, compare);
  return times[ROUNDS / 2];
}

static Work prepare(GpucoreContext *context) {
  Work work = {0};
  g_autoptr(GpucoreProgram) program =
      gpucore_program_new(context, GPUCORE_LANGUAGE_OPENCL_C, source, NULL, &error);
  require(program && (work.kernel = gpucore_kernel_new(program, "nothing", &error)) &&
          (work.queue = gpucore_queue_new(context, &error)) &&
          (work.buffer = gpucore_buffer_new(context, 4, &error)));
  cl_context native = gpucore_context_get_native(context);
  const cl_icd_dispatch *api = ocl_dispatch(native);
  cl_program bare = api->clCreateProgramWithSource(native, 1, &source, NULL, NULL);
  require(bare && api->clBuildProgram(bare, 0, NULL, "", NULL, NULL) == CL_SUCCESS &&
          (work.bare = api->clCreateKernel(bare, "nothing", NULL)));
  return work;
}

int main(void) {
  g_autoptr(GpucoreContext) context = gpucore_context_open(NULL, 0, &error);
  require(context != NULL);
  if (gpucore_context_get_native_api(context) != GPUCORE_NATIVE_OPENCL) {
    g_printerr("opencl-overhead: set GPUCORE_DEVICE to an opencl or a pocl device\n");
    return EXIT_FAILURE;
  }
  const Work work = prepare(context);
  double bare[ROUNDS];
  double ours[ROUNDS];
  for (guint i = 0; i < ROUNDS; i++) {
    bare[i] = time_launches(&work, launch_bare);
    ours[i] = time_launches(&work, launch_through_gpucore);
  }
  g_print("clSetKernelArg and clEnqueueNDRangeKernel   %.2f us\n", median(bare));
  g_print("gpucore_queue_launch                        %.2f us\n", median(ours));
  return 0;
}
