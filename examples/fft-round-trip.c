/* Transforms a 16x16 array of ones, and back. */
#include "check.h"

#include <complex.h>
#include <gpufft.h>

int main(void) {
  float complex data[16 * 16];
  for (gsize i = 0; i < G_N_ELEMENTS(data); i++)
    data[i] = 1;

  g_autoptr(GpucoreContext) context = gpucore_context_open(NULL, GPUCORE_CAPABILITY_NONE, &error);
  CHECK(context);
  g_autoptr(GpucoreQueue) queue = gpucore_queue_new(context, &error);
  CHECK(queue);
  g_autoptr(GpucoreBuffer) buffer = NULL;
  CHECK(buffer = gpucore_buffer_new_from_data(context, data, sizeof data, &error));

  g_autoptr(GpufftDescriptor) descriptor =
      gpufft_descriptor_new(GPUFFT_COMPLEX, GPUFFT_FLOAT, 2, (guint64[]){16, 16});
  g_autoptr(GpufftPlan) forward = NULL, inverse = NULL;
  gpufft_descriptor_set_in_place(descriptor, TRUE);
  CHECK(forward = gpufft_plan_new(context, descriptor, &error));
  gpufft_descriptor_set_direction(descriptor, GPUFFT_INVERSE);
  CHECK(inverse = gpufft_plan_new(context, descriptor, &error));

  CHECK(gpufft_plan_execute(forward, queue, buffer, buffer, &error));
  CHECK(gpucore_queue_read(queue, buffer, 0, data, sizeof data, &error));
  printf("the zero frequency holds %g\n", crealf(data[0]));
  CHECK(gpufft_plan_execute(inverse, queue, buffer, buffer, &error));
  CHECK(gpucore_queue_read(queue, buffer, 0, data, sizeof data, &error));

  double worst = 0;
  for (gsize i = 0; i < G_N_ELEMENTS(data); i++)
    worst = worse(worst, cabsf(data[i] - 1));
  return report("round trip", worst, 1e-6);
}
