/* Blurs a chequered image with a Gaussian. Given a file name, it saves the result as a PGM. */
#include "check.h"

#include <gpufft.h>
#include <math.h>

enum {
  HEIGHT = 240,
  WIDTH = 320,
  RADIUS = 7,
  TAPS = 2 * RADIUS + 1,
};

static float image[HEIGHT][WIDTH], filter[TAPS][TAPS], blurred[HEIGHT][WIDTH];

static void draw(void) {
  for (int y = 0; y < HEIGHT; y++)
    for (int x = 0; x < WIDTH; x++)
      image[y][x] = (float)((x / 40 + y / 40) % 2);
  const double variance = 6;
  for (int y = -RADIUS; y <= RADIUS; y++)
    for (int x = -RADIUS; x <= RADIUS; x++)
      filter[RADIUS + y][RADIUS + x] =
          (float)(exp(-(x * x + y * y) / (2 * variance)) / (2 * G_PI * variance));
}

/* The same, one pixel at a time. The image is black past its edges. */
static double blur_pixel(int y, int x) {
  double sum = 0;
  for (int v = MAX(y - RADIUS, 0); v <= MIN(y + RADIUS, HEIGHT - 1); v++)
    for (int u = MAX(x - RADIUS, 0); u <= MIN(x + RADIUS, WIDTH - 1); u++)
      sum += image[v][u] * filter[RADIUS + y - v][RADIUS + x - u];
  return sum;
}

int main(int argc, char **argv) {
  draw();
  g_autoptr(GpucoreContext) context = gpucore_context_open(NULL, GPUCORE_CAPABILITY_NONE, &error);
  CHECK(context);
  g_autoptr(GpucoreQueue) queue = gpucore_queue_new(context, &error);
  CHECK(queue);
  g_autoptr(GpucoreBuffer) input = NULL, taps = NULL, output = NULL;
  CHECK(input = gpucore_buffer_new_from_data(context, image, sizeof image, &error));
  CHECK(taps = gpucore_buffer_new_from_data(context, filter, sizeof filter, &error));
  CHECK(output = gpucore_buffer_new(context, sizeof blurred, &error));

  GpufftConvolution convolution = {
      .size = sizeof convolution,
      .kind = GPUFFT_REAL,
      .precision = GPUFFT_FLOAT,
      .mode = GPUFFT_MODE_SAME,
      .rank = 2,
      .signal_shape = {HEIGHT, WIDTH},
      .filter_shape = {TAPS, TAPS},
  };
  g_autoptr(GpufftPlan) plan = NULL;
  CHECK(plan = gpufft_plan_new_convolution(queue, &convolution, taps, 0, &error));
  CHECK(gpufft_plan_execute(plan, queue, input, output, &error));
  CHECK(gpucore_queue_read(queue, output, 0, blurred, sizeof blurred, &error));

  double worst = 0;
  g_autoptr(GString) picture = g_string_new(NULL);
  g_string_printf(picture, "P5 %d %d 255\n", WIDTH, HEIGHT);
  for (int y = 0; y < HEIGHT; y++) {
    for (int x = 0; x < WIDTH; x++) {
      worst = worse(worst, fabs(blurred[y][x] - blur_pixel(y, x)));
      g_string_append_c(picture, (char)lroundf(255 * blurred[y][x]));
    }
  }
  if (argc > 1)
    CHECK(g_file_set_contents(argv[1], picture->str, (gssize)picture->len, &error));
  return report("blur", worst, 1e-5);
}
