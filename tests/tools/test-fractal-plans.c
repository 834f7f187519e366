/* Checks views and plans, which need no device. */
#include "layout.h"
#include "plan.h"
#include "support.h"

#include <math.h>

/* A laptop's graphics, with no double and little memory. */
static const GpucoreDeviceInfo small = {
    .compute_units = 24, .clock_mhz = 1000, .max_allocation = 128 << 20};

static void a_poster_takes_bounded_memory_and_short_launches(void **state G_GNUC_UNUSED) {
  for (guint limit = 1; limit <= PICTURE_MAX_LIMIT; limit *= 10) {
    for (guint samples = 1; samples <= PICTURE_MAX_SAMPLES; samples++) {
      const Size size = {PICTURE_MAX_SIDE / samples, PICTURE_MAX_SIDE};
      Picture poster = {view_mandelbrot(size), size, limit, samples, 0, PRECISION_AUTO};
      Plan plan = plan_make(&poster, &small);
      guint64 levels = (guint64)plan_count_tiles(&plan, &poster, plan.band_rows) * TILE_SAMPLES;
      assert_true(plan.band_rows > 0 && levels * sizeof(float) <= small.max_allocation / 4);
      /* This device takes some 4e10 steps in a second. */
      assert_true((double)plan.launch_tiles * TILE_SAMPLES * limit < 2e10);
    }
  }
}

static void precision_runs_out_in_two_stages(void **state G_GNUC_UNUSED) {
  GpucoreDeviceInfo with_double = small;
  with_double.capabilities = GPUCORE_CAPABILITY_FP64;
  static const struct {
    double step;
    gboolean needs_double, blurs_float, blurs_double;
  } cases[] = {{1e-4, 0, 0, 0}, {1e-6, 1, 0, 0}, {1e-8, 1, 1, 0}, {-1e-17, 1, 1, 1}, {0, 0, 0, 0}};
  for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
    Picture picture = {{.c = {0, 0, cases[i].step}}, PRESET_SIZE, 256, 1, 0, PRECISION_AUTO};
    assert_int_equal(plan_make(&picture, &with_double).is_double, cases[i].needs_double);
    assert_int_equal(plan_make(&picture, &with_double).is_blurred, cases[i].blurs_double);
    assert_false(plan_make(&picture, &small).is_double);
    assert_int_equal(plan_make(&picture, &small).is_blurred, cases[i].blurs_float);
  }
}

static void a_deep_zoom_is_steady_and_keeps_its_target(void **state G_GNUC_UNUSED) {
  const Point pixel = {100, 50};
  const View wide = view_mandelbrot(PRESET_SIZE);
  View deep = wide;
  view_zoom(&deep, 1e12, pixel);
  for (guint i = 0; i <= 12; i++) {
    View views[] = {view_interpolate(&wide, &deep, i / 12.0),
                    view_interpolate(&deep, &wide, 1 - i / 12.0)};
    for (guint j = 0; j < G_N_ELEMENTS(views); j++) {
      Plane c = views[j].c;
      assert_true(fabs(view_get_zoom(&views[j], PRESET_SIZE) / pow(10, i) - 1) < 1e-9);
      assert_true(fabs(plane_get_number(c, pixel).x - plane_get_number(wide.c, pixel).x) < c.step);
    }
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_poster_takes_bounded_memory_and_short_launches),
      cmocka_unit_test(precision_runs_out_in_two_stages),
      cmocka_unit_test(a_deep_zoom_is_steady_and_keeps_its_target),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
