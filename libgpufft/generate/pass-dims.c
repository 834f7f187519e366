/* The dimensions of a pass.
 *
 * A transform of length N1 N2 ... is spread over passes by taking its index as digits, the first
 * the most significant. Each pass transforms one digit, which gives a digit of the frequency; but
 * there the first is the least significant. So one pass writes the digits in reverse order, and the
 * others leave them where they are. */
#include "pass.h"
#include "tensor/tensor.h"

G_STATIC_ASSERT(FFT_MAX_DIMS <= TENSOR_MAX_RANK);

gint64 fft_step_order(gint64 step) {
  return step == 0 ? G_MAXINT64 : ABS(step);
}

static void add_dim(const FftPass *pass, FftDims *dims, FftDim dim) {
  if (dim.length == 1 && !dim.transformed)
    return;
  dim.source_step = dim.source_weight * fft_array_step(&pass->source, dim.axis);
  dim.target_step = dim.target_weight * fft_array_step(&pass->target, dim.axis);
  guint place = dims->count++;
  dim.open = dim.axis == pass->open_axis;
  for (; place > 0 && !dim.open &&
         fft_step_order(dims->dims[place - 1].source_step) > fft_step_order(dim.source_step);
       place--)
    dims->dims[place] = dims->dims[place - 1];
  dims->dims[place] = dim;
}

static void add_factors(const FftPass *pass, FftDims *dims, const FftOp *op) {
  gboolean reads_reversed = !op->reorders_last && op->part > 0;
  gboolean writes_reversed = !op->reorders_last || op->part == op->part_count - 1;
  gint64 weight = op->from;
  gint64 reversed_weight = 1;
  for (guint part = 0; part < op->part_count; part++) {
    if (part == op->part && part + 1 < op->part_count) {
      dims->twiddle_period = weight;
      dims->twiddle_sign = op->sign;
    }
    weight /= op->factors[part];
    add_dim(pass, dims,
            (FftDim){op->axis, op->factors[part], .transformed = part == op->part,
                     .source_weight = reads_reversed ? reversed_weight : weight,
                     .target_weight = writes_reversed ? reversed_weight : weight,
                     .twiddle_weight = part > op->part ? weight : 0});
    reversed_weight *= op->factors[part];
  }
}

static void add_axis(const FftPass *pass, FftDims *dims, guint axis) {
  /* Where a pass ends one transform and starts its inverse, both take the same digit. */
  for (const FftOp *op = pass->ops + pass->op_count; op-- > pass->ops;)
    if (op->axis == axis && op->part_count > 1) {
      add_factors(pass, dims, op);
      return;
    }
  gboolean whole = fft_pass_covers(pass, axis);
  add_dim(pass, dims,
          (FftDim){axis, fft_pass_length(pass, fft_pass_head(pass), axis), whole, whole,
                   .source_weight = 1, .target_weight = 1});
}

/* Whether only addresses depend on the index along a dimension. */
static gboolean can_merge(const FftPass *pass, const FftDim *dim) {
  for (const FftOp *op = pass->ops; op < pass->ops + pass->op_count; op++)
    if (fft_op_sees(op, dim->axis))
      return FALSE;
  return !dim->transformed && !dim->open && fft_array_is_plain(&pass->source) &&
         fft_array_is_plain(&pass->target);
}

/* What a step along a dimension adds to each address, and to the twiddles' index. */
static guint list_steps(const FftPass *pass, const FftDim *dim, guint axis, gint64 *const *steps) {
  guint count = 0;
  steps[count++][axis] = dim->source_step;
  steps[count++][axis] = dim->target_step;
  steps[count++][axis] = dim->twiddle_weight;
  for (const FftOp *op = pass->ops; op < pass->ops + pass->op_count; op++)
    if (op->filter)
      steps[count++][axis] = op->filter->strides[dim->axis] * dim->target_weight;
  return count;
}

/* support/tensor lists axes slowest first, and a pass fastest first. */
static void merge_dims(const FftPass *pass, FftDims *dims) {
  gint64 shape[FFT_MAX_DIMS], table[3 + FFT_MAX_PASS_OPS][FFT_MAX_DIMS];
  gint64 *steps[G_N_ELEMENTS(table)];
  for (guint i = 0; i < G_N_ELEMENTS(table); i++)
    steps[i] = table[i];
  guint rank = dims->count, step_count = 0;
  guint64 kept = 0;
  for (guint axis = 0; axis < rank; axis++) {
    const FftDim *dim = &dims->dims[rank - 1 - axis];
    shape[axis] = dim->length;
    step_count = list_steps(pass, dim, axis, steps);
    kept |= (guint64)!can_merge(pass, dim) << axis;
  }
  guint innermost[FFT_MAX_DIMS];
  dims->count = tensor_merge_axes_except(kept, rank, shape, step_count, steps, innermost);
  for (guint d = 0; d < dims->count; d++) {
    guint axis = dims->count - 1 - d;
    dims->dims[d] = dims->dims[rank - 1 - innermost[axis]];
    dims->dims[d].length = shape[axis];
  }
}

void fft_pass_dims(const FftPass *pass, FftDims *dims) {
  dims->count = 0;
  dims->twiddle_period = 0;
  for (guint axis = pass->rank; axis-- > 0;)
    if (axis != pass->open_axis)
      add_axis(pass, dims, axis);
  if (pass->open_axis != FFT_NO_AXIS)
    add_axis(pass, dims, pass->open_axis);
  merge_dims(pass, dims);
  if (dims->twiddle_period)
    dims->twiddled = fft_dims_find(dims, pass->ops[pass->op_count - 1].axis);
}

gint64 fft_dim_length(const FftPass *pass, guint position, const FftDim *dim) {
  return dim->whole ? fft_pass_length(pass, position, dim->axis) : dim->length;
}

guint fft_dims_find(const FftDims *dims, guint axis) {
  guint d = 0;
  while (d < dims->count && !(dims->dims[d].axis == axis && dims->dims[d].transformed))
    d++;
  return d;
}

void fft_dims_source_index(const FftDims *dims, const IrValue *place, IrValue *index) {
  for (const FftDim *dim = dims->dims; dim < dims->dims + dims->count; dim++)
    index[dim->axis] = ir_add(index[dim->axis], ir_times(*place++, dim->source_weight));
}

void fft_dims_target_index(const FftDims *dims, const IrValue *place, IrValue *index) {
  for (const FftDim *dim = dims->dims; dim < dims->dims + dims->count; dim++)
    index[dim->axis] = ir_add(index[dim->axis], ir_times(*place++, dim->target_weight));
}

IrValue fft_dims_twiddle_index(const FftDims *dims, const IrValue *place) {
  IrValue n = ir_times(place[0], 0);
  for (guint d = 0; d < dims->count; d++)
    n = ir_add(n, ir_times(place[d], dims->dims[d].twiddle_weight));
  return n;
}
