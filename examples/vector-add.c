/* Adds two vectors of 50,000 floats with a kernel of our own. */
#include "check.h"

#include <gpucore.h>
#include <math.h>

enum {
  N = 50000,
};

static const char source[] =
    "kernel void add(global const float *a, global const float *b, global float *sum) {\n"
    "  size_t i = get_global_id(0);\n"
    "  sum[i] = a[i] + b[i];\n"
    "}\n";

int main(void) {
  static float a[N], b[N], sum[N];
  for (int i = 0; i < N; i++) {
    a[i] = (float)g_random_double();
    b[i] = (float)g_random_double();
  }

  g_autoptr(GpucoreContext) context =
      gpucore_context_open(NULL, GPUCORE_CAPABILITY_COMPILER, &error);
  CHECK(context);
  g_autoptr(GpucoreQueue) queue = gpucore_queue_new(context, &error);
  CHECK(queue);
  g_autoptr(GpucoreProgram) program = NULL;
  g_autoptr(GpucoreKernel) add = NULL;
  CHECK(program = gpucore_program_new(context, GPUCORE_LANGUAGE_OPENCL_C, source, NULL, &error));
  CHECK(add = gpucore_kernel_new(program, "add", &error));

  g_autoptr(GpucoreBuffer) x = NULL, y = NULL, z = NULL;
  CHECK(x = gpucore_buffer_new_from_data(context, a, sizeof a, &error));
  CHECK(y = gpucore_buffer_new_from_data(context, b, sizeof b, &error));
  CHECK(z = gpucore_buffer_new(context, sizeof sum, &error));

  GpucoreRange range = gpucore_range(N, 0); /* 0: the library picks the work-group size. */
  GpucoreArg args[] = {gpucore_arg_buffer(x), gpucore_arg_buffer(y), gpucore_arg_buffer(z)};
  CHECK(gpucore_queue_launch(queue, add, &range, args, G_N_ELEMENTS(args), &error));
  CHECK(gpucore_queue_read(queue, z, 0, sum, sizeof sum, &error));

  double worst = 0;
  for (int i = 0; i < N; i++)
    worst = worse(worst, fabsf(sum[i] - (a[i] + b[i])));
  return report("a + b", worst, 0);
}
