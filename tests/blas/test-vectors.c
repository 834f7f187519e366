/* The level 1 routines. */
#include "harness.h"

#include <float.h>
#include <math.h>

enum {
  LONGEST = 200000
};

static void update_case(Trial *t) {
  int n = t->index == 0 ? 0 : pick_size(t, LONGEST);
  g_autoptr(Operand) x = random_vector(t, n, pick_increment(t));
  g_autoptr(Operand) y = random_vector(t, n, pick_increment(t));
  g_autoptr(Operand) held_alpha = NULL;
  g_autoptr(Operand) held_beta = NULL;
  Number alpha = pick_number(t), beta = pick_number(t);
  GpublasScalar a = pick_scalar(t, alpha, &held_alpha), b = pick_scalar(t, beta, &held_beta);
  GpublasVector u = operand_vector(x), v = operand_vector(y);

  assert_ok(gpublas_axpy(t->queue, t->type, n, a, u, v, TEST_ERROR));
  cblas_zaxpy(n, &alpha, operand_host(x), x->step, operand_host(y), y->step);
  assert_ok(gpublas_swap(t->queue, t->type, n, u, v, TEST_ERROR));
  cblas_zswap(n, operand_host(x), x->step, operand_host(y), y->step);
  assert_ok(gpublas_scal(t->queue, t->type, n, b, u, TEST_ERROR));
  cblas_zscal(n, &beta, operand_host(x), x->step);
  assert_ok(gpublas_axpby(t->queue, t->type, n, a, u, b, v, TEST_ERROR));
  cblas_zscal(n, &beta, operand_host(y), ABS(y->step));
  cblas_zaxpy(n, &alpha, operand_host(x), x->step, operand_host(y), y->step);
  assert_operand(t, x, 0);
  assert_operand(t, y, 0);

  assert_ok(gpublas_copy(t->queue, t->type, n, v, u, TEST_ERROR));
  cblas_zcopy(n, operand_host(y), y->step, operand_host(x), x->step);
  assert_operand(t, x, 0);
}

static void updates_match_openblas(void **state) {
  for_each_type(state, 25, update_case);
}

static void every_length_case(Trial *t) {
  for (int n = 1; t->type == GPUBLAS_FLOAT && n <= 1025; n++) {
    g_autoptr(Operand) x = random_vector(t, n, 1);
    g_autoptr(Operand) y = random_vector(t, n, 1);
    assert_ok(gpublas_axpy(t->queue, t->type, n, gpublas_real(2), operand_vector(x),
                           operand_vector(y), TEST_ERROR));
    cblas_zaxpy(n, &(Number){2}, operand_host(x), 1, operand_host(y), 1);
    assert_operand(t, y, 0);
  }
}

static void axpy_stays_inside_at_every_length(void **state) {
  for_each_type(state, 1, every_length_case);
}

static void zero_increment_case(Trial *t) {
  g_autoptr(Operand) x = operand_of(t, (Number[]){1, 2, 3}, 3);
  g_autoptr(Operand) y = operand_of(t, (Number[]){10}, 1);
  GpublasVector all = operand_vector(x), one = gpublas_vector(y->buffer, TEST_GUARD, 0);
  assert_ok(gpublas_axpy(t->queue, t->type, 3, gpublas_real(2), all, one, TEST_ERROR));
  y->values[0] = 22;
  assert_operand(t, y, 0);

  assert_ok(gpublas_swap(t->queue, t->type, 3, one, all, TEST_ERROR));
  assert_ok(gpublas_axpy(t->queue, t->type, 3, gpublas_real(1), one, all, TEST_ERROR));
  assert_ok(gpublas_axpy(t->queue, t->type, 3, gpublas_real(1), all, all, TEST_ERROR));
  x->values[0] = 50;
  x->values[1] = 8;
  x->values[2] = 10;
  assert_operand(t, x, 0);
}

static void zero_increments_act_in_order(void **state) {
  for_each_type(state, 1, zero_increment_case);
}

static void hidden_nan_case(Trial *t) {
  g_autoptr(Operand) nan = operand_of(t, (Number[]){NAN, INFINITY}, 2);
  g_autoptr(Operand) y = operand_of(t, (Number[]){1, 2}, 2);
  g_autoptr(Operand) held = NULL;
  GpublasScalar zero = pick_scalar(t, 0, &held), one = gpublas_real(1);
  GpublasVector bad = operand_vector(nan), good = operand_vector(y);
  assert_ok(gpublas_axpy(t->queue, t->type, 2, zero, bad, good, TEST_ERROR));
  assert_ok(gpublas_axpby(t->queue, t->type, 2, one, good, zero, bad, TEST_ERROR));
  nan->values[0] = 1;
  nan->values[1] = 2;
  assert_operand(t, y, 0);
  assert_operand(t, nan, 0);
}

static void zero_factors_hide_nan(void **state) {
  for_each_floating_type(state, 6, hidden_nan_case);
}

static void dot_case(Trial *t) {
  int n = t->index == 0 ? 0 : pick_size(t, LONGEST);
  g_autoptr(Operand) x = random_vector(t, n, pick_increment(t));
  g_autoptr(Operand) y = random_vector(t, n, pick_increment(t));
  g_autoptr(Operand) results = operand_of(t, (Number[]){7, 7, 7}, 3);
  GpublasVector u = operand_vector(x), v = operand_vector(y);
  GpublasResult first = gpublas_device_result(results->buffer, TEST_GUARD), third = first;
  third.offset += 2 * gpublas_type_size(t->type);
  assert_ok(gpublas_dot(t->queue, t->type, n, u, v, first, TEST_ERROR));
  assert_ok(gpublas_dotc(t->queue, t->type, n, u, v, third, TEST_ERROR));
  cblas_zdotu_sub(n, operand_host(x), x->step, operand_host(y), y->step, &results->values[0]);
  cblas_zdotc_sub(n, operand_host(x), x->step, operand_host(y), y->step, &results->values[2]);
  assert_operand(t, results, 0);
}

static void dot_matches_openblas(void **state) {
  for_each_type(state, 25, dot_case);
}

typedef gboolean Magnitude(GpucoreQueue *, GpublasType, guint64, GpublasVector, GpublasResult,
                           GError **);

static double measure(Trial *t, Magnitude *routine, int n, const Operand *x) {
  union {
    float f32;
    double f64;
    gint64 index;
  } result;
  assert_ok(
      routine(t->queue, t->type, n, operand_vector(x), gpublas_host_result(&result), TEST_ERROR));
  if (routine == gpublas_iamax)
    return (double)result.index;
  return real_type(t->type) == GPUBLAS_FLOAT ? result.f32 : result.f64;
}

static void assert_near(double found, double expected, double relative) {
  if (found != expected && !(fabs(found - expected) <= relative * expected))
    fail_msg("%.17g is not %.17g", found, expected);
}

static void magnitude_case(Trial *t) {
  int n = t->index == 0 ? 0 : pick_size(t, LONGEST);
  g_autoptr(Operand) x = random_vector(t, n, pick_increment(t));
  const Number *host = operand_host(x);
  for (int peak = 0; n > 0 && peak < 3; peak++)
    operand_host(x)[pick(t, 0, n - 1) * ABS(x->step)] = -9;
  operand_upload(x);
  gboolean forward = x->step > 0 && n > 0;
  /* The squares add up exactly. OpenBLAS's own norm scales them on Arm, and so loses digits. */
  Number squares;
  cblas_zdotc_sub(n, host, ABS(x->step), host, ABS(x->step), &squares);
  assert_near(measure(t, gpublas_nrm2, n, x), sqrt(creal(squares)), 2 * epsilon(t->type));
  assert_near(measure(t, gpublas_asum, n, x), forward ? cblas_dzasum(n, host, x->step) : 0, 0);
  assert_near(measure(t, gpublas_iamax, n, x),
              forward ? (double)cblas_izamax(n, host, x->step) : -1, 0);
}

static void magnitudes_match_openblas(void **state) {
  for_each_floating_type(state, 25, magnitude_case);
}

static double measure_pair(Trial *t, Magnitude *routine, double first, double second) {
  g_autoptr(Operand) x = operand_of(t, (Number[]){first, second}, 2);
  return measure(t, routine, 2, x);
}

static void extreme_case(Trial *t) {
  gboolean single = real_type(t->type) == GPUBLAS_FLOAT;
  int least = single ? FLT_MIN_EXP : DBL_MIN_EXP, most = single ? FLT_MAX_EXP : DBL_MAX_EXP;
  for (int exponent = least; exponent <= most - 4; exponent++) {
    double unit = ldexp(1, exponent);
    assert_near(measure_pair(t, gpublas_nrm2, 5 * unit, -12 * unit), 13 * unit,
                2 * epsilon(t->type));
  }
  assert_near(measure_pair(t, gpublas_nrm2, 3e30, 4e30), 5e30, 2 * epsilon(t->type));
  assert_near(measure_pair(t, gpublas_nrm2, 3e-30, 4e-30), 5e-30, 2 * epsilon(t->type));
  assert_near(measure_pair(t, gpublas_nrm2, 1, INFINITY), INFINITY, 0);
  assert_true(isnan(measure_pair(t, gpublas_nrm2, INFINITY, NAN)));
  assert_true(isnan(measure_pair(t, gpublas_nrm2, ldexp(1, least), NAN)));
  assert_near(measure_pair(t, gpublas_iamax, NAN, INFINITY), 0, 0);
  assert_near(measure_pair(t, gpublas_iamax, 0, NAN), 0, 0);
}

static void magnitudes_survive_extremes(void **state) {
  for_each_floating_type(state, 1, extreme_case);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(updates_match_openblas),
      cmocka_unit_test(axpy_stays_inside_at_every_length),
      cmocka_unit_test(zero_increments_act_in_order),
      cmocka_unit_test(zero_factors_hide_nan),
      cmocka_unit_test(dot_matches_openblas),
      cmocka_unit_test(magnitudes_match_openblas),
      cmocka_unit_test(magnitudes_survive_extremes),
  };
  return test_run(TEST_ONE_DEVICE, tests);
}
