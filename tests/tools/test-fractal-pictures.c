/* Compares the fractal kernels with the definition, on every device. */
#include "definition.h"
#include "options.h"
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
  g_autoptr(Renderer) renderer = renderer_new(device->queue, TEST_ERROR);
  assert_ok(renderer);
  Canvas canvas = {g_new(guint32, (gsize)picture->size.width * picture->size.height),
                   picture->size.width, 0, 0};
  assert_ok(renderer_render(renderer, picture, copy_band, &canvas, TEST_ERROR));
  assert_int_equal(canvas.rows, picture->size.height);
  if (bands)
    *bands = canvas.bands;
  return canvas.pixels;
}

static Picture classic(View view, Size size, guint limit, Precision precision) {
  return (Picture){view, size, limit, 1, PALETTE_CLASSIC, precision, LIMIT_FIXED};
}

static double agreement(const TestDevice *device, Picture picture) {
  g_autofree guint32 *pixels = render(device, &picture, NULL);
  return definition_compare(&picture, pixels, 1);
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
      planes[i] =
          plane_new(g_rand_double_range(random, -2.5, 0), g_rand_double_range(random, -1, 0),
                    g_rand_double_range(random, -0.02, 0.1));
    View view = {limit % 3 ? planes[0] : plane_new(0, 0, 0), planes[1]};
    assert_true(agreement(*state, classic(view, size, limit, PRECISION_DOUBLE)) == 1);
    assert_true(agreement(*state, classic(view, size, limit, PRECISION_DEEP)) == 1);
  }
}

static void orbits_on_the_circle_and_back_inside_it_are_exact(void **state) {
  const View views[] = {
      {plane_new(0, 0, 0), plane_new(-2, 0, 0)}, /* 0, -2, 2, 2... never leaves the circle. */
      {plane_new(1, 0, 0), plane_new(-3, 0, 0)}, /* Nor does 1, -2, 1... */
      {plane_new(2, 0, 0), plane_new(-7, 0, 0)}, /* 2, -3, 2... leaves it, and comes back. */
  };
  for (guint i = 0; i < G_N_ELEMENTS(views); i++)
    assert_true(agreement(*state, classic(views[i], (Size){3, 1}, 100, PRECISION_FLOAT)) == 1);
}

static void a_zoom_moves_to_double(void **state) {
  test_require(*state, GPUCORE_CAPABILITY_FP64);
  const View near_i = {.c = plane_new(-3e-10, 1 - 2e-10, 1e-11)};
  const Size size = {64, 40};
  assert_true(agreement(*state, classic(near_i, size, 500, PRECISION_AUTO)) > 0.995);
  assert_true(agreement(*state, classic(near_i, size, 500, PRECISION_FLOAT)) < 0.5);
}

/* Small copies of the set near i, of periods 41, 267 and 401, found by Newton's method. Around
 * them, samples pass near 0 and must rebase. */
#define COPY_AT_1E30 "-3.99105769538507105e-16,1.00000000000000119409280877276562"
#define COPY_AT_1E200                                                                              \
  "5."                                                                                             \
  "1153019591736626827942908061118022901610960692685671778360735724490396811012872704015671204174" \
  "61045577e-101,1."                                                                               \
  "0000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000" \
  "0000010251351791644991990097235035755320089293642265721126876382588193986019082513625032783575" \
  "52119274902283"
#define COPY_AT_1E300                                                                              \
  "1."                                                                                             \
  "3727452741504302492262742896624338692685441784380163543762177957474653409182280654553333582443" \
  "60919444440586174684667642883430956507894483172151029969522e-151,0."                            \
  "9999999999999999999999999999999999999999999999999999999999999999999999999999999999999999999999" \
  "9999999999999999999999999999999999999999999999999999999958928550142606027609044311945306240215" \
  "3276953833602989984614147507011698689021155442887299130251743781135823356093488370526172489670" \
  "8403969505261066281748"
#define SEAHORSE_VALLEY "-0.743643887037158704752191506114774,0.131825904205311970493132056385139"

static guint count_colours(const guint32 *pixels, gsize count) {
  g_autoptr(GHashTable) seen = g_hash_table_new(g_int_hash, g_int_equal);
  for (gsize i = 0; i < count; i++)
    g_hash_table_add(seen, (gpointer)&pixels[i]);
  return g_hash_table_size(seen);
}

static void assert_matches_mpfr(const TestDevice *device, ViewOptions view, char *size,
                                guint stride) {
  const PictureOptions options = {view, .size = size, .palette = "classic"};
  Picture picture;
  assert_ok(picture_from_options(&picture, &options, TEST_ERROR));
  g_autofree guint32 *pixels = render(device, &picture, NULL);
  double share = definition_compare(&picture, pixels, stride);
  print_message("%.12s at %s: %.2f%%\n", view.center, view.zoom, 100 * share);
  assert_true(share >= 0.99);
  assert_true(count_colours(pixels, (gsize)picture.size.width * picture.size.height) > 4);
}

static void deep_zooms_match_mpfr(void **state) {
  test_require(*state, GPUCORE_CAPABILITY_FP64);
  const ViewOptions views[] = {
      {.center = COPY_AT_1E30, .zoom = "1e30", .iterations = "999"},
      {.center = COPY_AT_1E200, .zoom = "1e200", .iterations = "3000"},
      {.center = COPY_AT_1E300, .zoom = "1e300", .iterations = "4000"},
      /* The reference escapes before most samples do. */
      {.center = "1e-30,1.000000000000000000000000000001", .zoom = "1e30"},
      /* The reference lies on the circle, and half of the samples are just outside it. */
      {.center = "-2,0", .zoom = "1e30", .iterations = "200"},
      /* A Julia set has a reference besides the orbit of 0. */
      {.constant = "0,1", .center = "0,1", .zoom = "1e200", .iterations = "999"},
      {.constant = COPY_AT_1E30, .center = "1e-16,0", .zoom = "1e15", .iterations = "999"},
  };
  gboolean is_large = g_getenv("GPUCORE_TEST_LARGE") != NULL;
  for (guint i = 0; i < G_N_ELEMENTS(views); i++)
    assert_matches_mpfr(*state, views[i], is_large ? "1920x1080" : "33x19", is_large ? 2003 : 2);
  if (is_large)
    assert_matches_mpfr(*state, (ViewOptions){.center = SEAHORSE_VALLEY, .zoom = "1e30"},
                        "1920x1080", 2003);
}

/* Every orbit here escapes, so the limit changes only how the work is cut up. */
static void bands_and_launches_leave_no_seams(void **state) {
  const Size size = {1001, 803};
  Picture picture = {view_julia(size), size, 5000, 3, PALETTE_SMOOTH, PRECISION_FLOAT, LIMIT_FIXED};
  picture.view.c = plane_new(0.4, 0.5, 0);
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
      cmocka_unit_test(a_zoom_moves_to_double),
      cmocka_unit_test(deep_zooms_match_mpfr),
      cmocka_unit_test(bands_and_launches_leave_no_seams),
  };
  return test_run(TEST_EVERY_DEVICE, tests);
}
