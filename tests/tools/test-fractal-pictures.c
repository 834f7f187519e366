/* Compares the fractal kernels with the definition, on every device. */
#include "reference.h"
#include "renderer.h"
#include "support.h"

#include <string.h>

typedef struct {
  guint32 *pixels;
  guint width, rows, bands;
} Canvas;

static gboolean copy_band(const Band *band, gpointer data, GError **error G_GNUC_UNUSED) {
  Canvas *canvas = data;
  assert_int_equal(band->top, canvas->rows);
  memcpy(canvas->pixels + (gsize)band->top * canvas->width, band->pixels,
         sizeof *band->pixels * band->rows * canvas->width);
  canvas->rows += band->rows;
  canvas->bands++;
  return TRUE;
}

static guint32 *render(const TestDevice *device, const Picture *picture, guint *bands) {
  if (device->info->capabilities & GPUCORE_CAPABILITY_PTX && !HAVE_PTX)
    skip();
  g_autoptr(Renderer) renderer = renderer_new(device->queue);
  Canvas canvas = {g_new(guint32, (gsize)picture->size.width * picture->size.height),
                   picture->size.width, 0, 0};
  assert_ok(renderer_render(renderer, picture, copy_band, &canvas, TEST_ERROR));
  assert_int_equal(canvas.rows, picture->size.height);
  if (bands)
    *bands = canvas.bands;
  return canvas.pixels;
}

static Picture classic(View view, Size size, guint limit, Precision precision) {
  return (Picture){view, size, limit, 1, PALETTE_CLASSIC, precision};
}

static double agreement(const TestDevice *device, Picture picture) {
  g_autofree guint32 *pixels = render(device, &picture, NULL);
  return reference_compare(&picture, pixels, 1);
}

static void the_presets_match(void **state) {
  Size size = PRESET_SIZE;
  double mandelbrot = agreement(*state, classic(view_mandelbrot(size), size, 256, PRECISION_AUTO));
  double julia = agreement(*state, classic(view_julia(size), size, 256, PRECISION_AUTO));
  print_message("Mandelbrot %.2f%%, Julia %.2f%%\n", 100 * mandelbrot, 100 * julia);
  assert_true(mandelbrot >= 0.995 && julia >= 0.98);
}

/* In double and with short orbits, so that any difference is the fault of a short cut. */
static void random_views_sizes_and_limits_match_exactly(void **state) {
  test_require(*state, GPUCORE_CAPABILITY_FP64);
  g_autoptr(GRand) random = g_rand_new_with_seed(6);
  for (guint limit = 1; limit <= 70; limit++) {
    Size size = {g_rand_int_range(random, 1, 40), g_rand_int_range(random, 1, 20)};
    Plane planes[2];
    for (guint i = 0; i < 2; i++)
      planes[i] = (Plane){g_rand_double_range(random, -2.5, 0), g_rand_double_range(random, -1, 0),
                          g_rand_double_range(random, -0.02, 0.1)};
    View view = {limit % 3 ? planes[0] : (Plane){0}, planes[1]};
    assert_true(agreement(*state, classic(view, size, limit, PRECISION_DOUBLE)) == 1);
  }
}

static void orbits_on_the_circle_and_back_inside_it_are_exact(void **state) {
  const View views[] = {
      {{0}, {-2, 0, 0}},       /* 0, -2, 2, 2... never leaves the circle. */
      {{1, 0, 0}, {-3, 0, 0}}, /* Nor does 1, -2, 1... */
      {{2, 0, 0}, {-7, 0, 0}}, /* 2, -3, 2... leaves it, and comes back. */
  };
  for (guint i = 0; i < G_N_ELEMENTS(views); i++)
    assert_true(agreement(*state, classic(views[i], (Size){3, 1}, 100, PRECISION_FLOAT)) == 1);
}

static void a_deep_zoom_moves_to_double(void **state) {
  test_require(*state, GPUCORE_CAPABILITY_FP64);
  const View near_i = {.c = {-3e-10, 1 - 2e-10, 1e-11}};
  const Size size = {64, 40};
  assert_true(agreement(*state, classic(near_i, size, 500, PRECISION_AUTO)) > 0.995);
  assert_true(agreement(*state, classic(near_i, size, 500, PRECISION_FLOAT)) < 0.5);
}

/* Every orbit here escapes, so the limit changes only how the work is cut up. */
static void bands_and_launches_leave_no_seams(void **state) {
  const Size size = {1001, 803};
  Picture picture = {view_julia(size), size, 5000, 3, PALETTE_SMOOTH, PRECISION_FLOAT};
  picture.view.c = (Plane){0.4, 0.5, 0};
  guint few = 0;
  guint many = 0;
  g_autofree guint32 *whole = render(*state, &picture, &few);
  picture.limit = PICTURE_MAX_LIMIT;
  g_autofree guint32 *banded = render(*state, &picture, &many);
  assert_true(many > few);
  assert_true(memcmp(whole, banded, sizeof *whole * size.width * size.height) == 0);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(the_presets_match),
      cmocka_unit_test(random_views_sizes_and_limits_match_exactly),
      cmocka_unit_test(orbits_on_the_circle_and_back_inside_it_are_exact),
      cmocka_unit_test(a_deep_zoom_moves_to_double),
      cmocka_unit_test(bands_and_launches_leave_no_seams),
  };
  return test_run(TEST_EVERY_DEVICE, tests);
}
