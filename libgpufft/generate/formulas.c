/* Formulas for scaling, padding and products. */
#include "op.h"

static Complex scale(const FftOp *op, const FftLine *line, IrValue k) {
  return complex_scale(fft_read(line, k), op->factor);
}

static Complex conjugate(const FftOp *op G_GNUC_UNUSED, const FftLine *line, IrValue k) {
  return complex_conj(fft_read(line, k));
}

static Complex multiply(const FftOp *op, const FftLine *line, IrValue k) {
  Complex x = fft_read(line, k);
  Complex h = fft_array_read(line->emitter, op->filter, line->index, NULL);
  return complex_mul(x, op->sign > 0 ? complex_conj(h) : h);
}

static Complex ride(const FftOp *op G_GNUC_UNUSED, const FftLine *line, IrValue k) {
  const FftRider *rider = line->emitter->riders[FFT_RIDES_BETWEEN];
  IrValue index[FFT_MAX_AXES];
  memcpy(index, line->index, line->rank * sizeof *index);
  guint open = line->emitter->batch->axis;
  if (open != FFT_NO_AXIS)
    index[open] = ir_add(index[open], line->emitter->batch_first);
  return rider->evaluate(rider, index, fft_read(line, k), NULL);
}

static Complex pad(const FftOp *op, const FftLine *line, IrValue k) {
  Complex x = fft_read(line, ir_min(k, op->from - 1));
  return complex_select(ir_below(k, op->from), x, complex_scale(x, 0));
}

static Complex crop(const FftOp *op G_GNUC_UNUSED, const FftLine *line, IrValue k) {
  return fft_read(line, k);
}

const FftFormula fft_scale = {"scale", FFT_READS_BLINDLY, FALSE, scale};
const FftFormula fft_conjugate = {"conjugate", FFT_READS_BLINDLY, FALSE, conjugate};
const FftFormula fft_multiply = {"multiply", FFT_READS_IN_PLACE, FALSE, multiply};
const FftFormula fft_ride = {"ride", FFT_READS_IN_PLACE, FALSE, ride, TRUE};
const FftFormula fft_pad = {"pad", FFT_READS_ANYWHERE, FALSE, pad};
const FftFormula fft_crop = {"crop", FFT_READS_IN_PLACE, FALSE, crop};
