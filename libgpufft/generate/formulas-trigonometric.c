/* Formulas that turn cosine and sine transforms of N reals into Fourier transforms. Types 2 and 3
 * follow Makhoul (1980). Below, w(P) is exp(-2 pi i / P). */
#include "op.h"
#include "roots.h"

static IrValue from_end(IrValue k, gint64 last) {
  return ir_plus(ir_neg(k), last);
}

static IrValue is_even(IrValue k) {
  return ir_equals(ir_mod(k, 2), 0);
}

static IrValue read_real(const FftLine *line, IrValue k) {
  return fft_read(line, k).re;
}

/* `low` where k is below `limit`, and otherwise `high`. Either way, it is in [0, length). */
static IrValue fold(IrValue k, gint64 limit, IrValue low, IrValue high, gint64 length) {
  return ir_min(ir_select(ir_below(k, limit), low, high), length - 1);
}

/* Intel's CPU runtime miscompiles a choice between x and its product, so the factor is chosen. */
static Complex weigh(const FftOp *op, const FftLine *line, IrValue k) {
  IrValue x = read_real(line, k);
  IrValue weight =
      ir_select(ir_equals(k, op->position), ir_real_like(x, op->factor), ir_real_like(x, 1));
  return complex_from_real(ir_mul(x, weight));
}

static Complex reverse(const FftOp *op, const FftLine *line, IrValue k) {
  return complex_from_real(read_real(line, from_end(k, op->from - 1)));
}

static Complex alternate(const FftOp *op G_GNUC_UNUSED, const FftLine *line, IrValue k) {
  IrValue x = read_real(line, k);
  return complex_from_real(ir_select(is_even(k), x, ir_neg(x)));
}

static Complex odd_terms(const FftOp *op G_GNUC_UNUSED, const FftLine *line, IrValue k) {
  return complex_from_real(read_real(line, ir_plus(ir_times(k, 2), 1)));
}

/* x0 x1 ... x(N-1) ... x1 */
static Complex dct1_in(const FftOp *op, const FftLine *line, IrValue k) {
  return complex_from_real(read_real(line, fold(k, op->from, k, from_end(k, op->to), op->from)));
}

/* 0 x0 ... x(N-1) 0 -x(N-1) ... -x0 */
static Complex dst1_in(const FftOp *op, const FftLine *line, IrValue k) {
  gint64 half = op->from + 1;
  IrValue place = fold(k, half, k, from_end(k, op->to), half + 1);
  IrValue x = read_real(line, ir_mod(ir_plus(place, op->from - 1), op->from));
  IrValue value = ir_select(ir_below(k, half), x, ir_neg(x));
  return complex_from_real(ir_select(ir_equals(ir_mod(k, half), 0), ir_scale(x, 0), value));
}

static Complex dst1_out(const FftOp *op G_GNUC_UNUSED, const FftLine *line, IrValue k) {
  return complex_from_real(ir_neg(fft_read(line, ir_plus(k, 1)).im));
}

/* The even terms, then the odd ones backwards. */
static Complex dct2_in(const FftOp *op, const FftLine *line, IrValue k) {
  gint64 n = op->from;
  IrValue twice = ir_times(k, 2);
  return complex_from_real(
      read_real(line, fold(k, (n + 1) / 2, twice, from_end(twice, 2 * n - 1), n)));
}

/* With t = w(4N)^m V[m], result m is 2 Re t, and result N - m is -2 Im t. */
static Complex dct2_out(const FftOp *op, const FftLine *line, IrValue k) {
  IrValue m = fold(k, op->from, k, from_end(k, op->to), op->from);
  Complex t =
      complex_mul(fft_read(line, m), fft_root(line->emitter, m, op->from, 1, 4 * op->to, -1));
  return complex_from_real(ir_scale(ir_select(ir_below(k, op->from), t.re, ir_neg(t.im)), 2));
}

/* w(4N)^-k (x[k] - i x[N - k]), where x[N] is 0. */
static Complex dct3_in(const FftOp *op, const FftLine *line, IrValue k) {
  gint64 n = op->from;
  IrValue re = read_real(line, k);
  IrValue im = ir_neg(read_real(line, ir_mod(from_end(k, n), n)));
  Complex x = {re, ir_select(ir_equals(k, 0), ir_scale(im, 0), im)};
  return complex_mul(x, fft_root(line->emitter, k, op->to, 1, 4 * n, 1));
}

/* Where terms 2m and N - 1 - 2m, or 2m + 1, came from. */
static IrValue interleaved(IrValue k, gint64 last) {
  return ir_select(is_even(k), ir_div(k, 2), from_end(ir_div(k, 2), last));
}

static Complex dct3_out(const FftOp *op, const FftLine *line, IrValue k) {
  return complex_from_real(read_real(line, interleaved(k, op->from - 1)));
}

/* For even N: (x[2k] + i x[N - 1 - 2k]) w(8N)^(4k + 1). */
static Complex dct4_in(const FftOp *op, const FftLine *line, IrValue k) {
  gint64 n = op->from;
  IrValue re = read_real(line, ir_times(k, 2));
  Complex x = {re, read_real(line, from_end(ir_times(k, 2), n - 1))};
  return complex_mul(x, fft_computed_root(line->emitter, ir_plus(ir_times(k, 4), 1), 8 * n, -1));
}

/* With t = w(2N)^m T[m], result 2m is 2 Re t, and result N - 1 - 2m is -2 Im t. */
static Complex dct4_out(const FftOp *op, const FftLine *line, IrValue k) {
  IrValue m = interleaved(k, op->from - 1);
  Complex t =
      complex_mul(fft_read(line, m), fft_root(line->emitter, m, op->from, 1, 2 * op->to, -1));
  return complex_from_real(ir_scale(ir_select(is_even(k), t.re, ir_neg(t.im)), 2));
}

const FftFormula fft_weigh = {"weigh an end", FFT_READS_IN_PLACE, TRUE, weigh};
const FftFormula fft_reverse = {"reverse", FFT_READS_ANYWHERE, TRUE, reverse};
const FftFormula fft_alternate = {"alternate signs", FFT_READS_IN_PLACE, TRUE, alternate};
const FftFormula fft_odd_terms = {"take the odd terms", FFT_READS_ANYWHERE, TRUE, odd_terms};
const FftFormula fft_dct1_in = {"extend evenly", FFT_READS_ANYWHERE, TRUE, dct1_in};
const FftFormula fft_dst1_in = {"extend oddly", FFT_READS_ANYWHERE, TRUE, dst1_in};
const FftFormula fft_dst1_out = {"take the sines", FFT_READS_ANYWHERE, TRUE, dst1_out};
const FftFormula fft_dct2_in = {"reorder", FFT_READS_ANYWHERE, TRUE, dct2_in};
const FftFormula fft_dct2_out = {"take the cosines", FFT_READS_ANYWHERE, TRUE, dct2_out};
const FftFormula fft_dct3_in = {"pair the cosines", FFT_READS_ANYWHERE, FALSE, dct3_in};
const FftFormula fft_dct3_out = {"reorder", FFT_READS_ANYWHERE, TRUE, dct3_out};
const FftFormula fft_dct4_in = {"pair the cosines", FFT_READS_ANYWHERE, FALSE, dct4_in};
const FftFormula fft_dct4_out = {"take the cosines", FFT_READS_ANYWHERE, TRUE, dct4_out};
