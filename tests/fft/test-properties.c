/* Seeded random cases: any kind, shape, axes, strides and limits. $GPUCORE_TEST_SEED picks others.
 * Without the large setting they are small enough for Oclgrind. */
#include "private.h"
#include "suite.h"

#include "reference.h"

#include <math.h>

static GRand *random_source;

static gint64 pick(gint64 least, gint64 most) {
  return g_rand_int_range(random_source, (gint32)least, (gint32)most + 1);
}

static gboolean one_in(int n) {
  return pick(1, n) == 1;
}

static void reseed(guint32 salt) {
  const char *setting = g_getenv("GPUCORE_TEST_SEED");
  g_rand_set_seed(random_source, 16 * (setting ? g_ascii_strtoull(setting, NULL, 10) : 0) + salt);
}

static CaseList shuffled_axes(guint rank) {
  CaseList axes = {rank, {0}};
  for (guint i = 0; i < rank; i++) {
    gint64 other = pick(0, i);
    axes.at[i] = axes.at[other];
    axes.at[other] = i;
  }
  return axes;
}

/* Shares the elements out among the axes on a logarithmic scale. */
static CaseList pick_shape(guint rank, double elements, gint64 shortest) {
  CaseList shape = {rank, {0}};
  CaseList order = shuffled_axes(rank);
  for (guint i = 0; i < rank; i++) {
    double share = fmin(1, g_rand_double_range(random_source, 0, 2) / (rank - i));
    gint64 length = MAX((gint64)pow(MAX(elements, 1), share), shortest);
    if (!one_in(3))
      length = (gint64)gpufft_next_fast_length(length);
    shape.at[order.at[i]] = length;
    elements /= (double)length;
  }
  return shape;
}

/* The axes in any order and direction, with gaps. */
static CaseList pick_strides(const Shape *shape, gboolean may_repeat) {
  CaseList strides = {shape->rank - 1, {0}};
  CaseList order = shuffled_axes(strides.count);
  gint64 step = one_in(4) ? 2 : 1;
  for (guint i = 0; i < strides.count; i++) {
    gint64 axis = order.at[i];
    strides.at[axis] = may_repeat && one_in(10) ? 0 : one_in(4) ? -step : step;
    step = step * shape->at[axis + 1] + (one_in(3) ? pick(1, 3) : 0);
  }
  return strides;
}

static Case pick_basics(GpufftKind kind, guint rank) {
  Case c = {.kind = kind};
  c.precision = one_in(3);
  c.own_scratch = one_in(2);
  c.offset = case_number(pick(0, 2));
  c.seed = case_number(pick(0, 999));
  c.shape =
      pick_shape(rank, suite_is_large() ? 1 << pick(8, 18) : 1500, kind == GPUFFT_DCT_1 ? 2 : 1);
  if (one_in(3))
    g_strlcpy(c.limits, "local=4096,group=32", sizeof c.limits);
  return c;
}

static Case pick_transform(GpufftKind kind) {
  guint rank = one_in(6) ? pick(5, GPUFFT_MAX_RANK) : pick(1, 4);
  Case c = pick_basics(kind, rank);
  c.direction = one_in(2);
  c.norm = pick(GPUFFT_NORM_BACKWARD, GPUFFT_NORM_NONE);
  c.axes = shuffled_axes(rank);
  c.axes.count = pick(1, MIN(rank, 3));
  gboolean strided = !one_in(3);
  gboolean paddable = !strided && c.axes.at[c.axes.count - 1] == rank - 1;
  c.in_place = (kind != GPUFFT_REAL || paddable) && one_in(2);
  if (strided) {
    Shape input = reference_input_shape(&c);
    Shape output = reference_output_shape(&c);
    c.input_strides = pick_strides(&input, !c.in_place);
    c.output_strides = c.in_place ? c.input_strides : pick_strides(&output, FALSE);
  } else {
    c.batch = case_number(pick(1, 5));
  }
  return c;
}

static Case pick_complex(void) {
  return pick_transform(GPUFFT_COMPLEX);
}

static Case pick_real(void) {
  return pick_transform(GPUFFT_REAL);
}

static Case pick_trigonometric(void) {
  return pick_transform(pick(GPUFFT_DCT_1, GPUFFT_DST_4));
}

/* It compiles nothing, so many cases are affordable. */
static Case pick_general(void) {
  Case c;
  do
    c = pick_transform(pick(GPUFFT_COMPLEX, GPUFFT_DST_4));
  while (c.in_place);
  c.way = one_in(2) && !suite_is_large() ? WAY_HOST : WAY_GENERAL;
  return c;
}

static Case pick_convolution(void) {
  GpufftKind kind = one_in(2);
  Case c = pick_basics(kind, pick(1, 3));
  c.mode = pick(GPUFFT_MODE_FULL, GPUFFT_MODE_CIRCULAR);
  c.correlate = one_in(2);
  c.batch = case_number(pick(1, 3));
  c.filter = c.shape;
  for (guint i = 0; i < c.shape.count; i++)
    c.filter.at[i] = pick(1, c.shape.at[i] + (c.mode <= GPUFFT_MODE_SAME ? 2 : 0));
  return c;
}

static Case pick_length(void) {
  Case c = {.shape = case_number(pick(1, 4500))};
  c.kind = one_in(2);
  c.precision = one_in(2);
  c.direction = one_in(2);
  return c;
}

static void check_picks(Case (*pick_case)(void), guint32 salt, guint count) {
  reseed(salt);
  for (guint i = 0; i < (suite_is_large() ? 6 * count : count); i++) {
    Case c = pick_case();
    suite_check(&c);
  }
  suite_conclude();
}

static void random_complex(void **state G_GNUC_UNUSED) {
  check_picks(pick_complex, 1, 8);
}

static void random_real(void **state G_GNUC_UNUSED) {
  check_picks(pick_real, 2, 8);
}

static void random_trigonometric(void **state G_GNUC_UNUSED) {
  check_picks(pick_trigonometric, 3, 4);
}

static void random_convolutions(void **state G_GNUC_UNUSED) {
  check_picks(pick_convolution, 4, 3);
}

static void random_lengths(void **state G_GNUC_UNUSED) {
  check_picks(pick_length, 5, 6);
}

static void general_kernel_at_random(void **state G_GNUC_UNUSED) {
  g_autoptr(GpufftPlan) plan = suite_plan("2 general");
  if (!gpufft_private_plan_suits_host(plan))
    skip(); /* This device has none. */
  check_picks(pick_general, 6, 200);
}

int main(int argc, char **argv) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(random_complex),       cmocka_unit_test(random_real),
      cmocka_unit_test(random_trigonometric), cmocka_unit_test(random_convolutions),
      cmocka_unit_test(random_lengths),       cmocka_unit_test(general_kernel_at_random),
  };
  g_autoptr(GRand) random = g_rand_new();
  random_source = random;
  return SUITE_RUN(argc, argv, tests);
}
