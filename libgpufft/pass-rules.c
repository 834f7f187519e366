/* Which ops can share a pass. The head reads the source, and so can reach anywhere. Whatever comes
 * after it sees only the tile. */
#include "planner.h"

static const FftOp *earlier_transform(const FftPass *pass, const FftOp *op) {
  for (const FftOp *other = op; other-- > pass->ops;)
    if (fft_op_is_transform(other) && other->axis == op->axis)
      return other;
  return NULL;
}

static gboolean ends_in_place(const FftPass *pass, const FftOp *op) {
  for (; op < pass->ops + pass->op_count; op++)
    if (fft_op_is_transform(op) || fft_op_gathers(op))
      return FALSE;
  return TRUE;
}

/* The tile has one digit of an axis that is split. So the only transform that can follow another on
 * it is the start of an inverse, on the digit that the first one ended with. */
static gboolean transform_can_follow(const FftOp *op, const FftOp *earlier) {
  if (!earlier || (earlier->part_count <= 1 && op->part_count <= 1))
    return TRUE;
  return earlier->part_count > 1 && op->part_count > 1 && !earlier->reorders_last &&
         op->reorders_last && earlier->factors[earlier->part] == op->factors[0];
}

/* After the head, the index along an axis that is split is already the target's. */
static gboolean is_split_later(const FftPass *pass, const FftOp *op, guint axis) {
  for (; op < pass->ops + pass->op_count; op++)
    if (op->axis == axis && op->part_count > 1)
      return TRUE;
  return FALSE;
}

static gboolean formula_can_follow(const FftPass *pass, const FftOp *op) {
  if (op->formula == &fft_twiddle && is_split_later(pass, op, (guint)op->position))
    return FALSE;
  if (op->formula->reach == FFT_READS_BLINDLY || op->filter || op->formula == &fft_ride ||
      fft_pass_covers(pass, op->axis))
    return TRUE;
  return earlier_transform(pass, op) && ends_in_place(pass, op);
}

/* Whether the head finishes a cosine transform and goes on to another axis. The pass before would
 * then have to leave complex numbers, which the output cannot hold, and scratch would be needed
 * twice over. */
static gboolean finishes_reals_late(const FftPass *pass) {
  const FftOp *end = pass->ops + MIN(fft_pass_head(pass) + 1, pass->op_count);
  const FftOp *finisher = NULL;
  for (const FftOp *op = pass->ops; op < end; op++) {
    if (finisher && op->axis != finisher->axis && op->formula != &fft_scale)
      return TRUE;
    if (op->formula && op->formula->gives_reals)
      finisher = op;
  }
  return FALSE;
}

gboolean fft_pass_is_possible(const FftPass *pass) {
  for (const FftOp *op = pass->ops + fft_pass_head(pass); op < pass->ops + pass->op_count; op++)
    if (fft_op_is_transform(op) ? !transform_can_follow(op, earlier_transform(pass, op))
                                : !formula_can_follow(pass, op))
      return FALSE;
  return !finishes_reals_late(pass);
}
