/* Cosine and sine transforms as one complex transform between two sets of weights.
 *
 * Where a side's places are halves, its odd ones are mirror images of even ones further on, up to a
 * sign. *Folding* lists the even elements and then the odd ones backwards, which leaves only even
 * places, and halves the period (Makhoul, 1980). An even length halves it again, by pairing reals.
 */
#include "general.h"

/* Result k is the sum of 2 x[n] cos(2 pi (n + a / 2) (k + b / 2) / period), or of the sines. */
static const struct {
  int a, b, longer; /* The period is 2 N + longer. */
} waves[] = {{0, 0, -2}, {1, 0}, {0, 1}, {1, 1}, {2, 2, 2}, {1, 2}, {2, 1}, {1, 1}};

typedef struct {
  gint64 length, period, a, b;
  gboolean sines, orthogonal;
} Wave;

static gint32 signed_place(gint64 place, gboolean negates) {
  return (gint32)(negates ? ~place : place);
}

static gint32 *fold(const Wave *wave) {
  gboolean mirror_negates = wave->sines != (wave->a == 1 && wave->b == 1);
  gint32 *order = g_new(gint32, wave->length);
  for (gint64 i = 0; i < wave->length; i++)
    order[i] = 2 * i < wave->length ? signed_place(2 * i, FALSE)
                                    : signed_place(2 * (wave->length - i) - 1, mirror_negates);
  return order;
}

static FftNumber times(FftNumber z, double factor) {
  return (FftNumber){factor * z.re, factor * z.im};
}

static FftNumber conjugate(FftNumber z) {
  return (FftNumber){z.re, -z.im};
}

/* A term that is its own mirror image counts for less. */
static double weigh_end(const Wave *wave, gint64 twice_place, double weight) {
  if (twice_place != 0 && twice_place != wave->period)
    return 1;
  return wave->orthogonal ? 1 / G_SQRT2 : weight;
}

static GeneralLine unpaired(const Wave *wave) {
  gint64 a = wave->a, b = wave->b, length = wave->length;
  GeneralLine line = {a == 1 || b == 1 ? length : wave->period, wave->period, -1,
                      .source = {length, .weights = g_new(FftNumber, length)},
                      .target = {length, .weights = g_new(FftNumber, length)}};
  if (a == 1 || b == 1)
    (a == 1 ? &line.source : &line.target)->order = fold(wave);
  g_autoptr(FftCircle) circle = fft_circle_new(4 * wave->period);
  for (gint64 i = 0; i < length; i++) {
    gint64 n = line.source.order ? 2 * i : i, k = line.target.order ? 2 * i : i;
    FftNumber after = fft_circle_root(circle, a * (2 * k + b));
    line.source.weights[i] =
        times(fft_circle_root(circle, 2 * b * n), weigh_end(wave, 2 * n + a, 0.5));
    line.target.weights[i] = times(wave->sines ? (FftNumber){-after.im, after.re} : after,
                                   2 * weigh_end(wave, 2 * k + b, 1));
  }
  return line;
}

/* The transform of the folded reals, times exp(-pi i k / 2 N), is (X[k] - i X[N - k]) / 2. Number 0
 * has X[0] for both parts. The sines' frequencies lie the other way round. */
static void reflect(GeneralSide *side, const Wave *wave) {
  side->is_paired = TRUE;
  side->order = g_new(gint32, wave->length + 2);
  for (gint64 k = 0; 2 * k <= wave->length; k++)
    for (int part = 0; part < 2; part++) {
      gint64 frequency = part && k ? wave->length - k : k;
      side->order[2 * k + part] =
          signed_place(wave->sines ? wave->length - 1 - frequency : frequency, part);
    }
}

static GeneralLine paired_type_2(const Wave *wave) {
  GeneralLine line = general_line_new(GPUFFT_REAL, wave->length, FALSE, FALSE);
  GeneralSide *side = &line.target;
  line.source.order = fold(wave);
  reflect(side, wave);
  g_autoptr(FftCircle) circle = fft_circle_new(4 * wave->length);
  for (gint64 k = 0; k < side->count; k++) {
    FftNumber u = times(fft_circle_root(circle, k), 2 * weigh_end(wave, 2 * k, 1));
    side->weights[k] = fft_multiply_numbers(side->weights[k], u);
    side->mirror_weights[k] = fft_multiply_numbers(side->mirror_weights[k], u);
  }
  return line;
}

static GeneralLine paired_type_3(const Wave *wave) {
  GeneralLine line = general_line_new(GPUFFT_REAL, wave->length, TRUE, FALSE);
  GeneralSide *side = &line.source;
  line.starts_real = FALSE;
  line.target.order = fold(wave);
  reflect(side, wave);
  g_autoptr(FftCircle) circle = fft_circle_new(4 * wave->length);
  FftNumber first = times((FftNumber){1, 1}, weigh_end(wave, 0, 0.5)); /* For X[0] (1 - i). */
  for (gint64 k = 0; k < side->count; k++) {
    FftNumber u = k ? conjugate(fft_circle_root(circle, k)) : first;
    side->weights[k] = fft_multiply_numbers(side->weights[k], u);
    side->mirror_weights[k] =
        fft_multiply_numbers(side->mirror_weights[k], fft_circle_root(circle, line.period - k));
  }
  return line;
}

/* On both sides, number n is element 2 n and its opposite in the line. The sines are the cosines of
 * the reversed line, with alternating signs. */
static GeneralLine paired_type_4(const Wave *wave) {
  gint64 half = wave->length / 2;
  GeneralLine line = {half, .sign = -1,
                      .source = {half, TRUE, g_new(gint32, 2 * half), g_new(FftNumber, half)},
                      .target = {half, TRUE, g_new(gint32, 2 * half), g_new(FftNumber, half)}};
  g_autoptr(FftCircle) circle = fft_circle_new(8 * wave->length);
  for (gint64 n = 0; n < half; n++) {
    gint64 opposite = wave->length - 1 - 2 * n;
    line.source.order[2 * n + wave->sines] = line.target.order[2 * n] = signed_place(2 * n, FALSE);
    line.source.order[2 * n + !wave->sines] = signed_place(opposite, FALSE);
    line.target.order[2 * n + 1] = signed_place(opposite, !wave->sines);
    line.source.weights[n] = fft_circle_root(circle, 4 * n + 1);
    line.target.weights[n] = times(fft_circle_root(circle, 4 * n), 2);
  }
  return line;
}

GeneralLine general_line_trigonometric(GpufftKind kind, gint64 length, gboolean inverse,
                                       gboolean orthogonal) {
  guint row = kind - GPUFFT_DCT_1;
  if (inverse && waves[row].a != waves[row].b)
    row ^= 3; /* Types 2 and 3 undo each other. */
  Wave wave = {length,       2 * length + waves[row].longer, waves[row].a,
               waves[row].b, kind >= GPUFFT_DST_1,           orthogonal};
  if (length % 2 != 0 || (wave.a != 1 && wave.b != 1))
    return unpaired(&wave);
  GeneralLine line = wave.b != 1   ? paired_type_2(&wave)
                     : wave.a != 1 ? paired_type_3(&wave)
                                   : paired_type_4(&wave);
  line.logical_length = wave.period;
  return line;
}
