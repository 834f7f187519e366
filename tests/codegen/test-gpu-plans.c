/* Plans that only a GPU would otherwise run. They run in the simulator, for the card that the mock
 * driver poses as and the limits in $GPUFFT_LIMITS. */
#include "suite.h"

static void standard_shapes(void **state G_GNUC_UNUSED) {
  CHECK_CASES("16 batch=259", "1024 batch=5", "8192 in-place", "16x16 batch=9 inverse",
              "128x128 in-place", "8x8x64", "16x16x16 double", "16x16x128 in-place", "32x32x128");
}

static void long_lines(void **state G_GNUC_UNUSED) {
  CHECK_CASES("65536 in-place", "42000 inverse double", "2048x24 axes=0 in-place",
              "262144 fast-math", "10007", "real 71411", "real 100000 inverse");
}

#define SMALL_CACHE " limits=local=8192,cache=262144,cluster=1"

static void fused_formulas(void **state G_GNUC_UNUSED) {
  CHECK_CASES("real 128x128 in-place", "real 16x16x128 inverse", "real 1024 batch=5 offset=1",
              "179x23 batch=2", "dct2 96x100", "dst3 4096 double", "64x512 filter=9x9 mode=same",
              "real 40000 filter=300", "40x40 batch=29 filter=9x9" SMALL_CACHE);
}

static void long_reals(void **state G_GNUC_UNUSED) {
  CHECK_CASES("real 33075 batch=3 float|double forward|inverse", "real 3x33075 forward|inverse",
              "real 57600 batch=2");
}

static void primes_by_raders_algorithm(void **state G_GNUC_UNUSED) {
  const char *const cases[] = {"97 batch=40 in-place", "41x43 inverse", "16x401x3 axes=1 double",
                               "real 202 batch=21 inverse", "dct2 61 batch=17"};
  for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
    Case c = suite_parse(cases[i]);
    suite_check(&c);
    g_autoptr(GpufftPlan) plan = suite_plan(cases[i]);
    assert_non_null(strstr(gpufft_plan_get_description(plan), "order by powers"));
  }
  suite_conclude();
}

static void pairs_of_passes(void **state G_GNUC_UNUSED) {
  const char *const cases[] = {"64x64 batch=11 in-place" SMALL_CACHE,
                               "4096 batch=13 in-place own-scratch offset=1" SMALL_CACHE,
                               "real 60x70 batch=23 inverse" SMALL_CACHE,
                               "2x9x48x64 axes=2,3 double limits=local=8192,cache=393216,cluster=1",
                               "36x48x50" SMALL_CACHE};
  for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
    Case c = suite_parse(cases[i]);
    suite_check(&c);
    g_autoptr(GpufftPlan) plan = suite_plan(cases[i]);
    if (i < 4)
      assert_non_null(strstr(gpufft_plan_get_description(plan), "from the cache"));
  }
  suite_conclude();
}

int main(int argc, char **argv) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(standard_shapes), cmocka_unit_test(long_lines),
      cmocka_unit_test(fused_formulas),  cmocka_unit_test(primes_by_raders_algorithm),
      cmocka_unit_test(long_reals),      cmocka_unit_test(pairs_of_passes),
  };
  return SUITE_RUN(argc, argv, tests);
}
