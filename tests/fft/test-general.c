/* The general kernel, which small transforms take unless a plan is asked for, and its host form.
 * They compile once, so every length is affordable. */
#include "private.h"
#include "suite.h"

#define ANY "general|host float|double forward|inverse"
#define KINDS "complex|real|dct1|dct2|dct3|dct4|dst1|dst2|dst3|dst4"

static void every_short_length(void **state G_GNUC_UNUSED) {
  for (guint length = 2; length <= 130; length++)
    for (guint kind = GPUFFT_COMPLEX; kind <= GPUFFT_DST_4; kind++) {
      guint turn = length + kind;
      Case c = {kind,
                turn / 2 % 2,
                turn / 4 % 2,
                turn / 8 % 4,
                .way = WAY_GENERAL + turn % 2,
                .shape = case_number(length),
                .batch = case_number(3 + length % 19)};
      suite_check(&c);
    }
  suite_conclude();
}

static void long_lines(void **state G_GNUC_UNUSED) {
  CHECK_CASES("1 " ANY, "1 real " ANY, "1 dct2|dst1 " ANY, "4096 " ANY, "8192 batch=3 " ANY,
              "65536 " ANY, "100000 real " ANY, "99991 " ANY, "99991 real " ANY, "20014 real " ANY,
              "29791 " ANY, "59049 real " ANY, "10007 " KINDS " " ANY, "2018|2062 " KINDS " " ANY,
              "131071 " ANY, "65537 " ANY, "1009 batch=19 real " ANY, "2018 real " ANY);
}

static void several_axes(void **state G_GNUC_UNUSED) {
  CHECK_CASES("16x16 batch=9 " KINDS " " ANY, "12x37x5 " KINDS " " ANY, "9x4x10 axes=2,0 real " ANY,
              "9x4x10 axes=2,0 real inverse general own-scratch offset=1", "7x1 real " ANY,
              "2x3x2x3x2x3x2x3 batch=2 axes=1,4 " ANY, "300x400 real norm=ortho " ANY,
              "9000x3 axes=0 " ANY);
}

static void strides(void **state G_GNUC_UNUSED) {
  CHECK_CASES("6x20 axes=1 in-strides=-45,2 out-strides=1,-7 offset=3 " KINDS " " ANY,
              "6x20 in-strides=0,1|1,0|0,0 " KINDS " " ANY,
              "9x256 axes=1 real in-strides=128,1 general",
              "5x14 real inverse in-strides=1,5 out-strides=-31,2 general|host offset=1");
}

static void small_devices(void **state G_GNUC_UNUSED) {
  CHECK_CASES("20 batch=300 limits=group=32 general", "9000 limits=group=48 general");
}

static gboolean is_general(const char *words) {
  g_autoptr(GpufftPlan) plan = suite_plan(words);
  return gpufft_private_plan_is_general(plan);
}

static void the_size_alone_decides(void **state G_GNUC_UNUSED) {
  if (!is_general("2 general"))
    skip(); /* A build without PTX, on CUDA. */
  assert_true(is_general("16 batch=16383 general"));
  assert_false(is_general("16 batch=16384 general"));
  assert_false(is_general("16"));
}

int main(int argc, char **argv) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(every_short_length), cmocka_unit_test(long_lines),
      cmocka_unit_test(several_axes),       cmocka_unit_test(strides),
      cmocka_unit_test(small_devices),      cmocka_unit_test(the_size_alone_decides),
  };
  return SUITE_RUN(argc, argv, tests);
}
