/* Each kind of transform as one complex transform between two sets of weights. */
#include "general.h"

static void clear_side(GeneralSide *side) {
  g_free(side->order);
  g_free(side->weights);
  g_free(side->mirror_weights);
}

void general_line_clear(GeneralLine *line) {
  clear_side(&line->source);
  clear_side(&line->target);
}

/* As in generate/formulas-real.c: (a + conj b) + sign i w^k (a - conj b), times `scale`. */
static void weigh_halves(GeneralSide *side, gint64 length, int sign, double scale) {
  g_autoptr(FftCircle) circle = fft_circle_new(length);
  side->weights = g_new(FftNumber, side->count);
  side->mirror_weights = g_new(FftNumber, side->count);
  for (gint64 k = 0; k < side->count; k++) {
    FftNumber w = fft_circle_root(circle, k);
    side->weights[k] = (FftNumber){scale * (1 + w.im), scale * sign * w.re};
    side->mirror_weights[k] = (FftNumber){scale * (1 - w.im), -scale * sign * w.re};
  }
}

static GeneralLine from_reals(gint64 length) {
  GeneralLine line = {length, length, -1, .source = {length}, .target = {length / 2 + 1}};
  if (length % 2 == 0) {
    line.period = line.source.count = length / 2;
    line.source.is_paired = TRUE;
    weigh_halves(&line.target, length, -1, 0.5);
  }
  return line;
}

/* Of an odd length, each frequency but 0 stands for its mirror image too. */
static GeneralLine to_reals(gint64 length) {
  GeneralLine line = {length, length, 1, TRUE, {(length + 1) / 2}, {length}};
  if (length % 2 == 0) {
    line.period = line.target.count = length / 2;
    line.target.is_paired = TRUE;
    weigh_halves(&line.source, length, 1, 1);
    return line;
  }
  line.source.weights = g_new(FftNumber, line.source.count);
  for (gint64 k = 0; k < line.source.count; k++)
    line.source.weights[k] = (FftNumber){k ? 2 : 1, 0};
  return line;
}

GeneralLine general_line_new(GpufftKind kind, gint64 length, gboolean inverse,
                             gboolean orthogonal) {
  if (kind == GPUFFT_COMPLEX)
    return (GeneralLine){length, length, inverse ? 1 : -1, .source = {length}, .target = {length}};
  if (kind == GPUFFT_REAL)
    return inverse ? to_reals(length) : from_reals(length);
  return general_line_trigonometric(kind, length, inverse, orthogonal);
}
