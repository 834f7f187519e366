/* Convolution and correlation in each mode, and the next fast length. */
#include "suite.h"

#define ANY "complex|real float|double convolve|correlate"
#define MODES "mode=full|mode=same|mode=valid|mode=circular"

static void full(void **state G_GNUC_UNUSED) {
  CHECK_CASES("100 filter=17 batch=5 " ANY, "5x9 filter=8x2 offset=1 " ANY, "1 filter=1 " ANY);
}

static void same(void **state G_GNUC_UNUSED) {
  CHECK_CASES("30x21 filter=4x5 mode=same batch=2 " ANY, "7 filter=20 mode=same " ANY);
}

static void valid(void **state G_GNUC_UNUSED) {
  CHECK_CASES("10x9x12 filter=3x9x4 mode=valid " ANY, "6 filter=31 mode=valid batch=3 " ANY);
}

static void circular(void **state G_GNUC_UNUSED) {
  CHECK_CASES("32x16 filter=32x16 mode=circular batch=3 " ANY,
              "37 filter=5 mode=circular real correlate");
}

static void several_passes(void **state G_GNUC_UNUSED) {
  CHECK_CASES("1500 filter=300 batch=2 own-scratch limits=local=2048,group=32 " ANY,
              "large: 1024x1024 filter=1024x1024 mode=circular batch=2 complex|real",
              "large: 500x700 filter=31x17 complex|real " MODES,
              "large: 200000 filter=1000 batch=2 real " MODES,
              "large: 60x50x70 filter=5x6x7 real double correlate " MODES);
}

static gboolean is_fast(guint64 length) {
  for (guint64 factor = 2; factor <= 7; factor++)
    while (length % factor == 0)
      length /= factor;
  return length == 1;
}

static void next_fast_length(void **state G_GNUC_UNUSED) {
  guint64 expected = 1;
  for (guint64 length = 0; length < 20000; length++) {
    while (expected < length || !is_fast(expected))
      expected++;
    assert_int_equal(gpufft_next_fast_length(length), expected);
  }
  const guint64 large = G_GUINT64_CONSTANT(1) << 62;
  assert_int_equal(gpufft_next_fast_length(large - 1), large);
  assert_in_range(gpufft_next_fast_length(large + 1), large + 1, large + large / 100);
  assert_int_equal(gpufft_next_fast_length(G_MAXUINT64), 0);
}

int main(int argc, char **argv) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(full),           cmocka_unit_test(same),
      cmocka_unit_test(valid),          cmocka_unit_test(circular),
      cmocka_unit_test(several_passes), cmocka_unit_test(next_fast_length),
  };
  return SUITE_RUN(argc, argv, tests);
}
