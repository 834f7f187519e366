/* Strides and offsets. Every byte between and around the elements is a guard. */
#include "suite.h"

#define ANY "float|double forward|inverse"

static void offsets(void **state G_GNUC_UNUSED) {
  CHECK_CASES("64 batch=20 offset=1 out-of-place|in-place " ANY, "real 64 batch=20 offset=1",
              "real 32x32 offset=3 inverse",
              "large: 1024|128x128|65536 offset=1 complex|real " ANY);
}

static void fortran_order(void **state G_GNUC_UNUSED) {
  CHECK_CASES("12x20 in-strides=1,12 " ANY, "8x4x6 in-strides=1,8,32 out-strides=1,8,32 in-place",
              "real 10x12 in-strides=1,10 out-strides=1,10 " ANY,
              "large: 512x1024 out-strides=1,512 " ANY);
}

static void gaps(void **state G_GNUC_UNUSED) {
  CHECK_CASES("5x32 axes=1 in-strides=100,3 out-strides=67,2 " ANY,
              "16x16 in-strides=37,2 out-strides=37,2 in-place " ANY,
              "2048 in-strides=2 out-strides=3 limits=local=2048,group=32 " ANY,
              "real 6x20 in-strides=26,1 out-strides=13,1 in-place",
              "large: 100000 in-strides=3 out-strides=3 in-place " ANY);
}

static void negative_strides(void **state G_GNUC_UNUSED) {
  CHECK_CASES("10x16 in-strides=-16,-1 out-strides=16,-1 " ANY,
              "real 3x30 axes=1 in-strides=30,-1 out-strides=-31,1 " ANY,
              "large: 256x512|211x512 in-strides=-512,-1 out-strides=-512,-1 in-place " ANY);
}

static void zero_input_strides(void **state G_GNUC_UNUSED) {
  CHECK_CASES("6x16 axes=1 in-strides=0,1 " ANY, "8x12 in-strides=1,0 complex|real");
}

static void axes_of_length_one_may_have_any_stride(void **state G_GNUC_UNUSED) {
  CHECK_CASES("1x24x1 in-strides=999,1,-7 out-strides=0,1,0 " ANY, "real 1x1 " ANY);
}

int main(int argc, char **argv) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(offsets),
      cmocka_unit_test(fortran_order),
      cmocka_unit_test(gaps),
      cmocka_unit_test(negative_strides),
      cmocka_unit_test(zero_input_strides),
      cmocka_unit_test(axes_of_length_one_may_have_any_stride),
  };
  return SUITE_RUN(argc, argv, tests);
}
