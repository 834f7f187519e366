/* Formulas for transforms of real lines.
 *
 * 2M reals are packed into M complex numbers. With Z their transform, Z[k] + conj Z[M - k] is twice
 * the transform of the even reals, and the difference is 2i times that of the odd ones. */
#include "op.h"
#include "roots.h"

static Complex pack(const FftOp *op G_GNUC_UNUSED, const FftLine *line, IrValue k) {
  IrValue even = fft_read(line, ir_times(k, 2)).re;
  return (Complex){even, fft_read(line, ir_plus(ir_times(k, 2), 1)).re};
}

static Complex unpack(const FftOp *op G_GNUC_UNUSED, const FftLine *line, IrValue k) {
  Complex z = fft_read(line, ir_div(k, 2));
  return complex_from_real(ir_select(ir_equals(ir_mod(k, 2), 0), z.re, z.im));
}

/* (a + conj b) + sign i w^k (a - conj b), where w = exp(sign 2 pi i / 2M). */
static Complex combine(const FftLine *line, Complex a, Complex b, IrValue k, gint64 m, int sign) {
  Complex w = complex_turn(fft_root(line->emitter, k, m + 1, 1, 2 * m, sign), sign);
  return complex_add(complex_add(a, complex_conj(b)),
                     complex_mul(complex_sub(a, complex_conj(b)), w));
}

static IrValue mirror(IrValue k, gint64 length) {
  return ir_plus(ir_neg(k), length);
}

static Complex untangle(const FftOp *op, const FftLine *line, IrValue k) {
  gint64 m = op->from;
  Complex a = fft_read(line, ir_mod(k, m));
  Complex b = fft_read(line, ir_mod(mirror(k, m), m));
  return complex_scale(combine(line, a, b, k, m, -1), 0.5);
}

/* A real line's first and middle frequencies are real, so NumPy ignores their imaginary parts. */
static Complex real_at_zero(Complex x, IrValue k) {
  return complex_select(ir_equals(k, 0), complex_from_real(x.re), x);
}

static Complex tangle(const FftOp *op, const FftLine *line, IrValue k) {
  Complex a = real_at_zero(fft_read(line, k), k);
  Complex b = real_at_zero(fft_read(line, mirror(k, op->to)), k);
  return combine(line, a, b, k, op->to, 1);
}

static Complex symmetric(const FftOp *op, const FftLine *line, IrValue k) {
  IrValue is_stored = ir_below(k, op->from);
  IrValue stored = ir_min(ir_select(is_stored, k, mirror(k, op->to)), op->from - 1);
  Complex x = real_at_zero(fft_read(line, stored), k);
  return complex_select(is_stored, x, complex_conj(x));
}

static Complex doubled(const FftOp *op G_GNUC_UNUSED, const FftLine *line, IrValue k) {
  Complex x = fft_read(line, k);
  return complex_select(ir_equals(k, 0), complex_from_real(x.re), complex_scale(x, 2));
}

static Complex real_part(const FftOp *op G_GNUC_UNUSED, const FftLine *line, IrValue k) {
  return complex_from_real(fft_read(line, k).re);
}

static Complex twist(const FftOp *op, const FftLine *line, IrValue k) {
  return complex_mul(fft_read(line, k),
                     fft_root(line->emitter, k, op->from, 1, 4 * op->from, op->sign));
}

static Complex twiddle(const FftOp *op, const FftLine *line, IrValue k) {
  IrValue phase = ir_mul(k, line->index[op->position]);
  return complex_mul(fft_read(line, k),
                     fft_computed_root(line->emitter, phase, op->period, op->sign));
}

const FftFormula fft_twiddle = {"twiddle", FFT_READS_IN_PLACE, FALSE, twiddle, TRUE};
const FftFormula fft_twist = {"twist", FFT_READS_IN_PLACE, FALSE, twist};
const FftFormula fft_pack = {"pack", FFT_READS_ANYWHERE, FALSE, pack};
const FftFormula fft_unpack = {"unpack", FFT_READS_ANYWHERE, TRUE, unpack};
const FftFormula fft_untangle = {"untangle", FFT_READS_ANYWHERE, FALSE, untangle};
const FftFormula fft_tangle = {"tangle", FFT_READS_ANYWHERE, FALSE, tangle};
const FftFormula fft_symmetric = {"mirror", FFT_READS_ANYWHERE, FALSE, symmetric};
const FftFormula fft_doubled = {"double", FFT_READS_IN_PLACE, FALSE, doubled};
const FftFormula fft_real_part = {"take the real part", FFT_READS_BLINDLY, TRUE, real_part};
