/* Solves Poisson's equation on a periodic square. A store callback divides each mode by -|k|^2 as
 * the forward transform writes it, so the division costs no pass of its own. */
#include "check.h"

#include <gpufft.h>
#include <math.h>

#define N 128

static const char divide[] = "#define N " G_STRINGIFY(
    N) "\n"
       "float2 store(float2 x, const long *index, global void *user) {\n"
       "  float ky = index[0] > N / 2 ? index[0] - N : index[0], kx = index[1];\n"
       "  float k2 = kx * kx + ky * ky;\n"
       "  return x * (k2 > 0 ? -1 / k2 : 0.0f);\n"
       "}\n";

/* The solution is u = sin 3x cos 2y + cos 5y, on a square of side 2 pi. */
static double mix_modes(int row, int column, double first, double second) {
  double x = 2 * G_PI * column / N;
  double y = 2 * G_PI * row / N;
  return first * sin(3 * x) * cos(2 * y) + second * cos(5 * y);
}

int main(void) {
  static float data[N][N];
  for (int row = 0; row < N; row++)
    for (int column = 0; column < N; column++)
      data[row][column] = (float)mix_modes(row, column, -(3 * 3 + 2 * 2), -5 * 5);

  g_autoptr(GpucoreContext) context =
      gpucore_context_open(NULL, GPUCORE_CAPABILITY_COMPILER, &error);
  CHECK(context);
  g_autoptr(GpucoreQueue) queue = gpucore_queue_new(context, &error);
  CHECK(queue);
  g_autoptr(GpufftDescriptor) descriptor =
      gpufft_descriptor_new(GPUFFT_REAL, GPUFFT_FLOAT, 2, (guint64[]){N, N});
  g_autoptr(GpufftPlan) forward = NULL, inverse = NULL;
  gpufft_descriptor_set_direction(descriptor, GPUFFT_INVERSE);
  CHECK(inverse = gpufft_plan_new(context, descriptor, &error));
  gpufft_descriptor_set_direction(descriptor, GPUFFT_FORWARD);
  gpufft_descriptor_set_store_callback(descriptor, NULL, divide);
  CHECK(forward = gpufft_plan_new(context, descriptor, &error));

  g_autoptr(GpucoreBuffer) field = NULL, spectrum = NULL;
  CHECK(field = gpucore_buffer_new_from_data(context, data, sizeof data, &error));
  CHECK(spectrum = gpucore_buffer_new(context, gpufft_plan_get_output_size(forward), &error));
  CHECK(gpufft_plan_execute(forward, queue, field, spectrum, &error));
  CHECK(gpufft_plan_execute(inverse, queue, spectrum, field, &error));
  CHECK(gpucore_queue_read(queue, field, 0, data, sizeof data, &error));

  double worst = 0;
  for (int row = 0; row < N; row++)
    for (int column = 0; column < N; column++)
      worst = worse(worst, fabs(data[row][column] - mix_modes(row, column, 1, 1)));
  return report("solution", worst, 1e-5);
}
