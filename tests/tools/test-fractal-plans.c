/* Checks views and plans, which need no device. */
#include "layout.h"
#include "plan.h"
#include "support.h"

#include <math.h>

/* A laptop's graphics, with no double and little memory. */
static const GpucoreDeviceInfo laptop = {
    .compute_units = 24, .clock_mhz = 1000, .max_allocation = 128 << 20};
static const Target small = {.device = &laptop};

static void a_poster_takes_bounded_memory_and_short_launches(void **state G_GNUC_UNUSED) {
  for (guint limit = 1; limit <= PICTURE_MAX_LIMIT; limit *= 10) {
    for (guint samples = 1; samples <= PICTURE_MAX_SAMPLES; samples++) {
      const Size size = {PICTURE_MAX_SIDE / samples, PICTURE_MAX_SIDE};
      Picture poster = {view_mandelbrot(size), size, limit, samples, .precision = PRECISION_AUTO};
      Plan plan = plan_make(&poster, &small);
      guint64 levels = (guint64)plan_count_tiles(&plan, &poster, plan.band_rows) * TILE_SAMPLES;
      assert_true(plan.band_rows > 0 && levels * sizeof(float) <= laptop.max_allocation / 4);
      /* This device takes some 4e10 steps in a second. */
      assert_true((double)plan.launch_tiles * TILE_SAMPLES * limit < 2e10);
    }
  }
}

static void precision_runs_out_in_stages(void **state G_GNUC_UNUSED) {
  GpucoreDeviceInfo device = laptop;
  device.capabilities = GPUCORE_CAPABILITY_FP64;
  const Target with_double = {.device = &device};
  static const struct {
    double step;
    Precision needed;
    gboolean blurs_float, blurs_all;
  } cases[] = {
      {1e-4, PRECISION_FLOAT, 0, 0},  {1e-6, PRECISION_DOUBLE, 0, 0},
      {1e-8, PRECISION_DOUBLE, 1, 0}, {-1e-17, PRECISION_DEEP, 1, 0},
      {1e-305, PRECISION_DEEP, 1, 0}, {1e-310, PRECISION_DEEP, 1, 1},
      {0, PRECISION_FLOAT, 0, 0},
  };
  for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
    Picture picture = {{.c = plane_new(0, 0, cases[i].step)}, PRESET_SIZE, 256, .samples = 1};
    assert_int_equal(plan_make(&picture, &with_double).precision, cases[i].needed);
    assert_int_equal(plan_make(&picture, &with_double).is_blurred, cases[i].blurs_all);
    assert_int_equal(plan_make(&picture, &small).precision, PRECISION_FLOAT);
    assert_int_equal(plan_make(&picture, &small).is_blurred, cases[i].blurs_float);
  }
}

static void a_deep_zoom_is_steady_and_keeps_its_target(void **state G_GNUC_UNUSED) {
  const Point pixel = {100, 50};
  const View wide = view_mandelbrot(PRESET_SIZE);
  const Wide target = plane_get_number(&wide.c, pixel).re;
  View deep = wide;
  view_zoom(&deep, 1e300, pixel);
  for (guint i = 0; i <= 12; i++) {
    View views[] = {view_interpolate(&wide, &deep, i / 12.0),
                    view_interpolate(&deep, &wide, 1 - i / 12.0)};
    for (guint j = 0; j < G_N_ELEMENTS(views); j++) {
      assert_true(fabs(view_get_zoom(&views[j], PRESET_SIZE) / pow(1e25, i) - 1) < 1e-9);
      Wide miss = plane_get_number(&views[j].c, pixel).re;
      for (guint term = 0; term < WIDE_TERMS; term++)
        miss = wide_add_product(miss, target.terms[term], -1);
      assert_true(fabs(wide_to_double(miss)) < 1e-9 * views[j].c.step);
    }
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_poster_takes_bounded_memory_and_short_launches),
      cmocka_unit_test(precision_runs_out_in_stages),
      cmocka_unit_test(a_deep_zoom_is_steady_and_keeps_its_target),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
