/* Real transforms. The input of an inverse is random, so its imaginary parts at frequencies 0 and
 * N / 2 are not zero, and must be ignored as NumPy ignores them. */
#include "suite.h"

#define ANY "real float|double forward|inverse out-of-place|in-place"
#define APART "real float|double forward|inverse"
#define BOTH "real forward|inverse in-place"

static void even_lengths(void **state G_GNUC_UNUSED) {
  CHECK_CASES("2 batch=3 " ANY, "16 batch=67 " ANY, "1000 batch=5 " ANY, "32768 " ANY,
              "2018 batch=2 " ANY, "large: 4|6|1024|8192|20014|1048576 batch=3 " APART);
}

static void odd_lengths(void **state G_GNUC_UNUSED) {
  CHECK_CASES("1 batch=3 " ANY, "15 batch=33 " ANY, "1125 " ANY, "101 batch=3 " ANY,
              "101 batch=16 " ANY, "47x83 " ANY, "10007 " ANY, "10007 real inverse",
              "large: 3|4095|10007|59049 batch=3 " APART);
}

#define LITTLE " limits=local=4096,group=64,cluster=1"

static void long_odd_lengths(void **state G_GNUC_UNUSED) {
  CHECK_CASES("1125 batch=5 " ANY LITTLE, "3375x4 axes=0 real forward|inverse" LITTLE,
              "961 batch=3 real forward|inverse double norm=ortho" LITTLE,
              "6x1125|5x4x1125 batch=2 " ANY LITTLE, "1125x3x4 axes=2,0 " APART LITTLE,
              "37x961 real forward|inverse" LITTLE, "large: 33075|531441|12x33075 batch=3 " ANY);
}

/* On a GPU these are taken as an even number of rows, or an odd one. */
static void long_even_lengths(void **state G_GNUC_UNUSED) {
  CHECK_CASES("2304 batch=3 real float|double out-of-place|in-place" LITTLE,
              "2250 batch=3 real out-of-place|in-place" LITTLE, "2304x3 axes=0 real half" LITTLE,
              "large: 65536|441000|480000|4194304 batch=3 real float|double out-of-place|in-place");
}

static void several_axes(void **state G_GNUC_UNUSED) {
  CHECK_CASES("16x16 batch=9 " ANY, "12x15 batch=2 " ANY, "8x6x20 " ANY, "7x1 " ANY, "23x10 " ANY,
              "large: 128x128|8x8x64|16x16x16|16x16x128|32x32x128 batch=3 " BOTH,
              "large: 1024x1024|128x128x128|1080x1920|95x97x99 " APART);
}

static void halved_axis_is_the_last_listed(void **state G_GNUC_UNUSED) {
  CHECK_CASES("20x9 axes=0 " APART, "9x4x10 axes=2,0 " APART, "large: 4096x40 axes=1,0 " APART);
}

static void padded_rows_in_place(void **state G_GNUC_UNUSED) {
  CHECK_CASES("real 512x510 in-place", "real 512x510 in-place inverse");
}

static void inverse_leaves_its_input(void **state G_GNUC_UNUSED) {
  CHECK_CASES("real 64x48x20 inverse limits=local=4096,group=64",
              "large: real 2048x2048 inverse own-scratch");
}

static void norms(void **state G_GNUC_UNUSED) {
  CHECK_CASES("6x10 norm=forward|norm=ortho|norm=none real",
              "6x10 norm=forward|norm=ortho|norm=none real inverse");
}

static void halves_are_rounded_once(void **state G_GNUC_UNUSED) {
  CHECK_CASES("half 64 batch=33 forward|inverse out-of-place|in-place",
              "half real 30x20 forward|inverse norm=ortho out-of-place|in-place offset=1",
              "half 4096 batch=2 in-place limits=local=4096,group=64,cluster=1",
              "half dct2 16x16 batch=3", "large: half 1048576|1024x1024|1009 norm=ortho");
}

static void small_devices(void **state G_GNUC_UNUSED) {
  CHECK_CASES("4096 batch=2 limits=local=2048,group=32 " ANY,
              "1215x3 axes=0 limits=local=2048,group=32 " APART);
}

int main(int argc, char **argv) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(even_lengths),
      cmocka_unit_test(odd_lengths),
      cmocka_unit_test(long_odd_lengths),
      cmocka_unit_test(long_even_lengths),
      cmocka_unit_test(several_axes),
      cmocka_unit_test(halved_axis_is_the_last_listed),
      cmocka_unit_test(padded_rows_in_place),
      cmocka_unit_test(inverse_leaves_its_input),
      cmocka_unit_test(norms),
      cmocka_unit_test(halves_are_rounded_once),
      cmocka_unit_test(small_devices),
  };
  return SUITE_RUN(argc, argv, tests);
}
