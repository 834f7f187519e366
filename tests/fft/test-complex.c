/* Complex transforms of contiguous arrays. */
#include "suite.h"

#include <math.h>

#define ANY "float|double forward|inverse out-of-place|in-place"
#define BOTH "float|double in-place"

static void standard_shapes(void **state G_GNUC_UNUSED) {
  CHECK_CASES("16 batch=259 " ANY, "1024 batch=19 " ANY, "8192 batch=3 " ANY, "16x16 batch=35 " ANY,
              "128x128 batch=3 " ANY, "8x8x64 batch=3 " ANY, "16x16x16 batch=5 " ANY,
              "large: 1024x1024 batch=2 " BOTH, "large: 16x16x128 batch=5 " ANY,
              "large: 32x32x128 batch=3 " ANY, "large: 128x128x128 " BOTH);
}

static void powers_of_two(void **state G_GNUC_UNUSED) {
  CHECK_CASES("1 batch=5 " ANY, "2 " ANY, "4096 " ANY, "65536 " ANY, "2097152 float|double",
              "large: 4|8|32|64|128|256|512|2048 batch=37 float|double",
              "large: 16384|32768|131072|262144|524288|1048576 batch=2 " BOTH,
              "large: 177147|160000 batch=50 in-place", /* Pairs whose larger tile gives way. */
              "large: 2x4096|4096x2|64x4096|2048x1024 float|double", "large: 16777216 in-place");
}

static void mixed_radices(void **state G_GNUC_UNUSED) {
  CHECK_CASES("1000 batch=17 " ANY, "4095 batch=2 " ANY, "3146 double", "45x14 batch=3 " ANY,
              "6x10x15 " ANY, "large: 3|5|7|11|13|243|343|3125|59049 batch=7 float|double",
              "large: 1080x1920 in-place", "large: 96x96x96 " BOTH, "large: 1000000 " BOTH);
}

static void large_primes(void **state G_GNUC_UNUSED) {
  CHECK_CASES("17 batch=40 " ANY, "1009 batch=3 " ANY, "10007 " ANY, "47x6 " ANY, "2018 " ANY,
              "97 batch=21 " ANY, "41x20 axes=0 " ANY, "270001", "large: 2100001",
              "large: 31|61|127|257|289|4093|8191|100003 batch=3 float|double",
              "large: 1009x1009|53x59x61|4x10007|10007x4 " BOTH, "large: 1048583 float|double");
}

static void impulse_of_prime_length_gives_ones(void **state G_GNUC_UNUSED) {
  CHECK_CASES("65537 input=impulse");
}

static void some_axes(void **state G_GNUC_UNUSED) {
  CHECK_CASES("64x33 axes=0 " ANY, "12x7x16 axes=2,0 " ANY, "3x40x5 axes=1 batch=2 " ANY,
              "2x3x2x4x1x3x2x5 " ANY, "large: 2x3x2x4x2x3x2x5 axes=6,1,3 batch=2 " ANY,
              "large: 8192x24|65536x3|1009x70 axes=0 " BOTH);
}

static void norms(void **state G_GNUC_UNUSED) {
  CHECK_CASES("12x8 norm=forward", "12x8 norm=ortho double inverse", "12x8 norm=none inverse",
              "large: 12x8|20000 norm=forward|norm=ortho|norm=none forward|inverse");
}

static void fast_math(void **state G_GNUC_UNUSED) {
  CHECK_CASES("2048 batch=3 fast-math forward|inverse", "large: 1024 double fast-math",
              "large: 8192|128x128|1000|1009|1048576|32x32x128 fast-math in-place");
}

static void small_devices(void **state G_GNUC_UNUSED) {
  CHECK_CASES("4096 batch=2 limits=local=4096,group=64 " ANY,
              "32x32x16 limits=local=2048,group=32 " ANY, "900x6 limits=local=2048,group=32 " ANY,
              "509 batch=2 limits=local=2048,group=32 " ANY,
              "large: 8192|128x128|1000|65536 limits=local=32768,group=32 " BOTH);
}

static void ones_survive_a_round_trip(void **state G_GNUC_UNUSED) {
  float data[2 * 16 * 16];
  for (guint i = 0; i < G_N_ELEMENTS(data); i++)
    data[i] = i % 2 == 0;
  g_autoptr(GpucoreBuffer) buffer = suite_upload(data, sizeof data);
  g_autoptr(GpufftPlan) forward = suite_plan("16x16 in-place");
  g_autoptr(GpufftPlan) inverse = suite_plan("16x16 in-place inverse");
  SUCCEEDS(gpufft_plan_execute(forward, suite_queue, buffer, buffer, &suite_error));
  SUCCEEDS(gpucore_queue_read(suite_queue, buffer, 0, data, sizeof data, &suite_error));
  assert_true(fabsf(data[0] - 256) <= 1e-4F);
  SUCCEEDS(gpufft_plan_execute(inverse, suite_queue, buffer, buffer, &suite_error));
  SUCCEEDS(gpucore_queue_read(suite_queue, buffer, 0, data, sizeof data, &suite_error));
  for (guint i = 0; i < G_N_ELEMENTS(data); i++)
    assert_true(fabsf(data[i] - (i % 2 == 0)) <= 1e-6F);
}

int main(int argc, char **argv) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(standard_shapes),
      cmocka_unit_test(powers_of_two),
      cmocka_unit_test(mixed_radices),
      cmocka_unit_test(large_primes),
      cmocka_unit_test(impulse_of_prime_length_gives_ones),
      cmocka_unit_test(some_axes),
      cmocka_unit_test(norms),
      cmocka_unit_test(fast_math),
      cmocka_unit_test(small_devices),
      cmocka_unit_test(ones_survive_a_round_trip),
  };
  return SUITE_RUN(argc, argv, tests);
}
