/* trsv and trsm, and a solver that is built on scalars on the device. */
#include "harness.h"

#include <math.h>

typedef struct {
  GpublasLayout layout;
  GpublasTriangle triangle;
  GpublasTranspose op;
  GpublasDiagonal diagonal;
} Form;

static Form pick_form(Trial *t) {
  int bits = pick(t, 0, 31);
  return (Form){bits & 1, bits >> 1 & 1, bits >> 2 & 3, bits >> 4};
}

static enum CBLAS_DIAG reference_diagonal(Form form) {
  return form.diagonal == GPUBLAS_UNIT ? CblasUnit : CblasNonUnit;
}

/* Well conditioned, with NaN wherever it is not to be read. */
static Operand *random_triangle(Trial *t, Form form, int n) {
  Operand *a = random_matrices(t, form.layout, GPUBLAS_NO_TRANSPOSE, n, n, 1, pick(t, 0, 1));
  gboolean lines_end_on_diagonal =
      (form.triangle == GPUBLAS_LOWER) == (form.layout == GPUBLAS_ROW_MAJOR);
  double shrink = ldexp(1, -2 - (int)g_bit_storage(n));
  for (int line = 0; line < n; line++) {
    Number *values = operand_host(a) + line * a->step;
    for (int i = 0; i < n; i++) {
      if (i == line)
        values[i] = form.diagonal == GPUBLAS_UNIT ? NAN : 1 + values[i] / 8;
      else
        values[i] = (i < line) == lines_end_on_diagonal ? values[i] * shrink : NAN;
    }
  }
  operand_upload(a);
  return a;
}

static void trsv_case(Trial *t) {
  Form form = pick_form(t);
  int n = t->index < 2 ? 600 + t->index : pick_size(t, 600);
  g_autoptr(Operand) a = random_triangle(t, form, n);
  g_autoptr(Operand) x = random_vector(t, n, pick_increment(t));
  assert_ok(gpublas_trsv(t->queue, t->type, form.layout, form.triangle, form.op, form.diagonal, n,
                         operand_matrix(a), operand_vector(x), TEST_ERROR));
  cblas_ztrsv(reference_layout(form.layout), reference_triangle(form.triangle),
              reference_transpose(form.op, a), reference_diagonal(form), n, operand_host(a),
              a->step, operand_host(x), x->step);
  assert_operand(t, x, 200 * epsilon(t->type));
}

static void trsv_matches_openblas(void **state) {
  for_each_floating_type(state, 24, trsv_case);
}

static void trsm_case(Trial *t) {
  Form form = pick_form(t);
  GpublasSide side = pick(t, 0, 1);
  int order = t->index < 2 ? 300 : pick_size(t, 500);
  int sides = pick_size(t, MIN(4000000 / (order * order), 5000));
  int m = side == GPUBLAS_LEFT ? order : sides, n = side == GPUBLAS_LEFT ? sides : order;
  g_autoptr(Operand) a = random_triangle(t, form, order);
  g_autoptr(Operand) b = random_matrices(t, form.layout, GPUBLAS_NO_TRANSPOSE, m, n, 1, FALSE);
  g_autoptr(Operand) held = NULL;
  Number alpha = pick_number(t);
  assert_ok(gpublas_trsm(t->queue, t->type, form.layout, side, form.triangle, form.op,
                         form.diagonal, m, n, pick_scalar(t, alpha, &held), operand_matrix(a),
                         operand_matrix(b), TEST_ERROR));
  cblas_ztrsm(reference_layout(form.layout), side == GPUBLAS_LEFT ? CblasLeft : CblasRight,
              reference_triangle(form.triangle), reference_transpose(form.op, a),
              reference_diagonal(form), m, n, &alpha, operand_host(a), a->step, operand_host(b),
              b->step);
  assert_operand(t, b, 800 * epsilon(t->type));
}

static void trsm_matches_openblas(void **state) {
  for_each_floating_type(state, 40, trsm_case);
}

static void zero_alpha_case(Trial *t) {
  g_autoptr(Operand) a = operand_of(t, (Number[]){NAN}, 1);
  g_autoptr(Operand) b = operand_of(t, (Number[]){NAN}, 1);
  g_autoptr(Operand) held = NULL;
  assert_ok(gpublas_trsm(t->queue, t->type, GPUBLAS_ROW_MAJOR, GPUBLAS_LEFT, GPUBLAS_LOWER,
                         GPUBLAS_NO_TRANSPOSE, GPUBLAS_NON_UNIT, 1, 1, pick_scalar(t, 0, &held),
                         operand_matrix(a), operand_matrix(b), TEST_ERROR));
  b->values[0] = 0;
  assert_operand(t, b, 0);
}

static void zero_alpha_hides_nan(void **state) {
  for_each_floating_type(state, 6, zero_alpha_case);
}

/* Conjugate gradients on one buffer, which holds A, then the vectors, then the scalars. */
enum {
  N = 60,
  X = N * N,
  R = X + N,
  P = R + N,
  Q = P + N,
  RR = Q + N,
  NEXT_RR,
  PQ,
  RATIO,
  END,
};

static guint64 at(const Trial *t, int index) {
  return TEST_GUARD + index * gpublas_type_size(t->type);
}

static void dot_into(Trial *t, GpucoreBuffer *all, int x, int y, int result) {
  assert_ok(gpublas_dotc(t->queue, t->type, N, gpublas_vector(all, at(t, x), 1),
                         gpublas_vector(all, at(t, y), 1),
                         gpublas_device_result(all, at(t, result)), TEST_ERROR));
}

static void set_ratio(Trial *t, GpucoreBuffer *all, int above, int below) {
  assert_ok(gpublas_elementwise(
      t->queue, t->type, GPUBLAS_DIVIDE, 0, NULL, gpublas_array(all, at(t, above), NULL),
      gpublas_array(all, at(t, below), NULL), gpublas_array(all, at(t, RATIO), NULL), TEST_ERROR));
}

static void iterate(Trial *t, GpucoreBuffer *all) {
  GpublasVector x = gpublas_vector(all, at(t, X), 1), r = gpublas_vector(all, at(t, R), 1);
  GpublasVector p = gpublas_vector(all, at(t, P), 1), q = gpublas_vector(all, at(t, Q), 1);
  GpublasScalar ratio = gpublas_device_scalar(1, all, at(t, RATIO)), one = gpublas_real(1);
  assert_ok(gpublas_gemv(t->queue, t->type, GPUBLAS_ROW_MAJOR, GPUBLAS_NO_TRANSPOSE, N, N, one,
                         gpublas_matrix(all, at(t, 0), N), p, gpublas_real(0), q, TEST_ERROR));
  dot_into(t, all, R, R, RR);
  dot_into(t, all, P, Q, PQ);
  set_ratio(t, all, RR, PQ);
  assert_ok(gpublas_axpy(t->queue, t->type, N, ratio, p, x, TEST_ERROR));
  assert_ok(gpublas_axpy(t->queue, t->type, N, gpublas_device_scalar(-1, all, at(t, RATIO)), q, r,
                         TEST_ERROR));
  dot_into(t, all, R, R, NEXT_RR);
  set_ratio(t, all, NEXT_RR, RR);
  assert_ok(gpublas_axpby(t->queue, t->type, N, one, r, ratio, p, TEST_ERROR));
}

static void gradient_case(Trial *t) {
  g_autoptr(Operand) all = operand_new(t, END);
  Number solution[N], *values = all->values;
  for (int e = 0; e < N * N; e++)
    values[e] = e / N == e % N ? 4 : ABS(e / N - e % N) == 1 ? -1 : 0;
  for (int i = 0; i < N; i++) {
    solution[i] = pick_number(t);
    values[X + i] = values[R + i] = 0;
  }
  cblas_zgemv(CblasRowMajor, CblasNoTrans, N, N, &(Number){1}, values, N, solution, 1, &(Number){0},
              values + R, 1);
  cblas_zcopy(N, values + R, 1, values + P, 1);
  operand_upload(all);

  for (int round = 0; round < 12; round++)
    iterate(t, all->buffer);
  g_autofree Number *found = operand_read(all);
  for (int i = 0; i < N; i++)
    assert_true(cabs(found[X + i] - solution[i]) < 1e-5);
}

static void conjugate_gradients_need_no_host(void **state) {
  for_each_floating_type(state, 1, gradient_case);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(trsv_matches_openblas),
      cmocka_unit_test(trsm_matches_openblas),
      cmocka_unit_test(zero_alpha_hides_nan),
      cmocka_unit_test(conjugate_gradients_need_no_host),
  };
  return test_run(TEST_ONE_DEVICE, tests);
}
