/* The general kernel, which small transforms take unless a plan is asked for, and its host form.
 * They compile once, so every length is affordable. */
#include "suite.h"

#define ANY "general|host float|double forward|inverse"
#define LONG "general float|double forward|inverse"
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
  CHECK_CASES("1 " ANY, "1 real " ANY, "1 dct2|dst1 " ANY, "4096 " ANY, "16384 " ANY,
              "8192 batch=3 " LONG, "65536 " LONG, "29791 " LONG, "100000 real " LONG,
              "20014 real " LONG, "59049 real " LONG, "10007 " KINDS " " ANY, "2018 real " ANY,
              "2018|2062 " KINDS " " ANY, "16383 dct1|dst1 " ANY, "1009 batch=19 real " LONG);
}

/* By Bluestein's algorithm and by Rader's. */
static void spectra_that_the_device_makes(void **state G_GNUC_UNUSED) {
  CHECK_CASES("99991 " LONG, "131071 " LONG, "65537 " LONG, "99991 real " LONG, "80018 real " LONG,
              "40009|80018 dct2|dst3 " LONG, "3x40009 " LONG);
}

static void several_axes(void **state G_GNUC_UNUSED) {
  CHECK_CASES("16x16 batch=9 " KINDS " " ANY, "12x37x5 " KINDS " " ANY, "9x4x10 axes=2,0 real " ANY,
              "9x4x10 axes=2,0 real inverse general own-scratch offset=1", "7x1 real " ANY,
              "2x3x2x3x2x3x2x3 batch=2 axes=1,4 " ANY, "300x400 real norm=ortho " LONG,
              "9000x3 axes=0 " LONG);
}

static void strides(void **state G_GNUC_UNUSED) {
  CHECK_CASES("6x20 axes=1 in-strides=-45,2 out-strides=1,-7 offset=3 " KINDS " " ANY,
              "6x20 in-strides=0,1 " KINDS " " ANY, "6x20 in-strides=1,0 " KINDS " " ANY,
              "6x20 in-strides=1,0 real general", "6x20 in-strides=0,0 real host",
              "9x256 axes=1 real in-strides=128,1 general",
              "5x14 real inverse in-strides=1,5 out-strides=-31,2 general|host offset=1");
}

static void small_devices(void **state G_GNUC_UNUSED) {
  CHECK_CASES("20 batch=300 limits=group=32 general", "9000 limits=group=48 general");
}

static gboolean is_general(const char *words) {
  g_autoptr(GpufftPlan) plan = suite_plan(words);
  return strstr(gpufft_plan_get_description(plan), "general kernel") != NULL;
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
      cmocka_unit_test(every_short_length),
      cmocka_unit_test(long_lines),
      cmocka_unit_test(spectra_that_the_device_makes),
      cmocka_unit_test(several_axes),
      cmocka_unit_test(strides),
      cmocka_unit_test(small_devices),
      cmocka_unit_test(the_size_alone_decides),
  };
  return SUITE_RUN(argc, argv, tests);
}
