/* Cosine and sine transforms of types I to IV. */
#include "suite.h"

#define KINDS "dct1|dct2|dct3|dct4|dst1|dst2|dst3|dst4"

/* Checks each kind, with the other words taking turns. */
static void check_kinds(const char *words) {
  static guint turn;
  turn++;
  for (GpufftKind kind = GPUFFT_DCT_1; kind <= GPUFFT_DST_4; kind++, turn++) {
    Case c = suite_parse(words);
    c.kind = kind;
    c.precision = turn % 2;
    c.in_place = turn / 2 % 2;
    suite_check(&c);
  }
}

static void even_lengths(void **state G_GNUC_UNUSED) {
  check_kinds("24 batch=19");
  CHECK_CASES("large: 2|1024|30000 batch=3 " KINDS);
}

static void odd_lengths_and_orthonormal_scaling(void **state G_GNUC_UNUSED) {
  check_kinds("9x5 norm=ortho inverse");
  CHECK_CASES("large: 1009|64x48 batch=2 norm=ortho " KINDS);
}

static void other_norms(void **state G_GNUC_UNUSED) {
  CHECK_CASES("dct1 10 inverse", "dst1 10 norm=forward", "dct2 10 norm=none inverse",
              "dst3 10 inverse", "large: 6x7 norm=backward|norm=forward|norm=none inverse " KINDS);
}

static void length_one(void **state G_GNUC_UNUSED) {
  CHECK_CASES("1x4 dct2|dct3|dct4|dst1|dst2|dst3|dst4 norm=ortho",
              "1 batch=3 dct2|dct3|dct4|dst1|dst2|dst3|dst4");
}

static void long_and_strided(void **state G_GNUC_UNUSED) {
  CHECK_CASES("dct2 2048 limits=local=2048,group=32 in-place", "dst4 37x5 axes=0 double",
              "dct3 12x10 in-strides=1,-13 out-strides=21,2 offset=1",
              "large: 512x512|40x50x60 in-place " KINDS);
}

int main(int argc, char **argv) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(even_lengths),     cmocka_unit_test(odd_lengths_and_orthonormal_scaling),
      cmocka_unit_test(other_norms),      cmocka_unit_test(length_one),
      cmocka_unit_test(long_and_strided),
  };
  return SUITE_RUN(argc, argv, tests);
}
