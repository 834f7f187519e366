/* What a launch through gpucore costs beyond the bare call to the CUDA driver. */
#include "driver.h"

#include <stdlib.h>

/* Few enough that the driver's queue never fills, so that the host's time is what is measured. */
#define LAUNCHES 500
#define ROUNDS 201

static const char ptx[] = ".version 6.0\n.target sm_50\n.address_size 64\n"
                          ".visible .entry nothing(.param .u64 a, .param .u64 b, .param .u32 n)"
                          "{ ret; }";

typedef struct {
  GpucoreQueue *queue;
  GpucoreKernel *kernel;
  GpucoreBuffer *buffer;
  CUfunction function;
} Work;

static GError *error;

static void require(gboolean succeeded) {
  if (succeeded)
    return;
  g_printerr("cuda-overhead: %s\n", error->message);
  exit(EXIT_FAILURE);
}

static void launch_bare(const Work *work) {
  gpointer address = gpucore_buffer_get_native(work->buffer);
  guint32 count = 1;
  void *parameters[] = {&address, &address, &count};
  require(driver_check(cu.LaunchKernel(work->function, 1, 1, 1, 32, 1, 1, 0,
                                       gpucore_queue_get_native(work->queue), parameters, NULL),
                       "launch", &error));
}

static void launch_through_gpucore(const Work *work) {
  const GpucoreArg args[] = {gpucore_arg_buffer(work->buffer), gpucore_arg_buffer(work->buffer),
                             gpucore_arg_uint32(1)};
  const GpucoreRange range = gpucore_range(32, 32);
  require(gpucore_queue_launch(work->queue, work->kernel, &range, args, 3, &error));
}

/* In microseconds for each launch. With `is_current`, the thread has the context current already,
 * as the bare call needs. */
static double time_launches(const Work *work, void (*launch)(const Work *), gboolean is_current) {
  g_auto(DriverScope) scope = FALSE;
  gpointer context = gpucore_context_get_native(gpucore_queue_get_context(work->queue));
  require(!is_current || driver_enter(&scope, context, &error));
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
      gpucore_program_new(context, GPUCORE_LANGUAGE_PTX, ptx, NULL, &error);
  require(program && (work.kernel = gpucore_kernel_new(program, "nothing", &error)) &&
          (work.queue = gpucore_queue_new(context, &error)) &&
          (work.buffer = gpucore_buffer_new(context, 4, &error)));
  g_auto(Driver) driver = driver_load();
  g_auto(DriverScope) scope = FALSE;
  CUmodule module = NULL;
  require(driver_enter(&scope, gpucore_context_get_native(context), &error) &&
          driver_check(cu.ModuleLoadDataEx(&module, ptx, 0, NULL, NULL), "load PTX", &error) &&
          driver_check(cu.ModuleGetFunction(&work.function, module, "nothing"), "load", &error));
  return work;
}

int main(void) {
  g_autoptr(GpucoreContext) context = gpucore_context_open("cuda", 0, &error);
  require(context != NULL);
  const Work work = prepare(context);
  double bare[ROUNDS];
  double usual[ROUNDS];
  double current[ROUNDS];
  for (guint i = 0; i < ROUNDS; i++) {
    bare[i] = time_launches(&work, launch_bare, TRUE);
    usual[i] = time_launches(&work, launch_through_gpucore, FALSE);
    current[i] = time_launches(&work, launch_through_gpucore, TRUE);
  }
  g_print("cuLaunchKernel                          %.2f us\n", median(bare));
  g_print("gpucore_queue_launch                    %.2f us\n", median(usual));
  g_print("gpucore_queue_launch, context current   %.2f us\n", median(current));
  return 0;
}
