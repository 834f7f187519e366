/* Complex numbers in the IR. */
#ifndef FFT_COMPLEX_VALUE_H
#define FFT_COMPLEX_VALUE_H

#include "codegen/ir.h"

typedef struct {
  IrValue re, im;
} Complex;

static inline Complex complex_add(Complex a, Complex b) {
  return (Complex){ir_add(a.re, b.re), ir_add(a.im, b.im)};
}

static inline Complex complex_sub(Complex a, Complex b) {
  return (Complex){ir_sub(a.re, b.re), ir_sub(a.im, b.im)};
}

static inline Complex complex_mul(Complex a, Complex b) {
  return (Complex){ir_fma(ir_neg(a.im), b.im, ir_mul(a.re, b.re)),
                   ir_fma(a.im, b.re, ir_mul(a.re, b.im))};
}

static inline Complex complex_scale(Complex a, double factor) {
  return (Complex){ir_scale(a.re, factor), ir_scale(a.im, factor)};
}

static inline Complex complex_conj(Complex a) {
  return (Complex){a.re, ir_neg(a.im)};
}

/* The product with i, or with -i for a negative sign. */
static inline Complex complex_turn(Complex a, int sign) {
  return sign > 0 ? (Complex){ir_neg(a.im), a.re} : (Complex){a.im, ir_neg(a.re)};
}

static inline Complex complex_from_real(IrValue re) {
  return (Complex){re, ir_scale(re, 0)};
}

static inline Complex complex_select(IrValue condition, Complex if_true, Complex if_false) {
  return (Complex){ir_select(condition, if_true.re, if_false.re),
                   ir_select(condition, if_true.im, if_false.im)};
}

/* Memory holds the real part first, aligned to the whole number. A pointer with lanes leads to a
 * pair for each. */

static inline Complex complex_from_pair(IrValue pairs) {
  guint lanes = MAX(ir_lanes_of(pairs) / 2, 1);
  IrValue low = ir_slice(pairs, 0, lanes), high = ir_slice(pairs, lanes, lanes);
  return (Complex){ir_shuffle(low, high, lanes, IR_EVEN_LANES),
                   ir_shuffle(low, high, lanes, IR_ODD_LANES)};
}

static inline IrValue complex_to_pair(Complex value, guint lanes) {
  IrValue re = ir_splat(value.re, lanes), im = ir_splat(value.im, lanes);
  return ir_pair(ir_shuffle(re, im, lanes, IR_ZIP_LOW), ir_shuffle(re, im, lanes, IR_ZIP_HIGH));
}

static inline Complex complex_load(IrValue pointer, IrScalar real) {
  return complex_from_pair(
      ir_load(ir_aligned(pointer, 2 * ir_bytes(real)), real, 2 * ir_lanes_of(pointer), NULL));
}

static inline void complex_store(IrValue pointer, Complex value) {
  IrValue pair = ir_pair(value.re, value.im);
  ir_store(ir_aligned(pointer, 2 * ir_bytes(ir_scalar_of(pair))), pair, 2, NULL);
}

#endif
