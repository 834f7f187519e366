/* Sweeps whose period has a large prime factor, and the spectra that all such transforms need.
 * generate/formulas-primes.c explains the two algorithms. */
#include "general.h"
#include "lengths.h"

/* Takes the numbers, and gives their transform over their count. */
static FftNumber *to_spectrum(FftNumber *numbers, gint64 count) {
  g_autofree FftNumber *taken = numbers;
  g_autoptr(FftTables) tables = fft_tables_new(IR_DOUBLE);
  SweepSide side = {count, .step = 2, .is_complex = TRUE, .imaginary = 1};
  Sweep sweep = {side, side, .period = count, .line_count = 1};
  fft_tables_add(tables, &(FftNumber){0}, 1);
  sweep.scale = fft_tables_add(tables, &(FftNumber){1 / (double)count, 0}, 1);
  general_choose_stages(&sweep, count, tables);
  gint64 bytes;
  const void *data = fft_tables_get_data(tables, &bytes);
  return data && general_sweep_doubles(&sweep, data, taken, taken) ? g_steal_pointer(&taken) : NULL;
}

static FftNumber with_sign(FftNumber root, int sign) {
  return (FftNumber){root.re, sign > 0 ? -root.im : root.im};
}

/* exp(sign pi i n^2 / period), from a circle of twice that period. */
static FftNumber chirp(const FftCircle *circle, gint64 period, int sign, gint64 n) {
  return with_sign(fft_circle_root(circle, n * n % (2 * period)), sign);
}

FftNumber *general_chirp_spectrum(gint64 period, int sign, gint64 inputs, gint64 outputs,
                                  gint64 padded) {
  FftNumber *numbers = g_try_new0(FftNumber, padded);
  if (!numbers)
    return NULL;
  g_autoptr(FftCircle) circle = fft_circle_new(2 * period);
  for (gint64 lag = 1 - inputs; lag < outputs; lag++)
    numbers[lag < 0 ? lag + padded : lag] = chirp(circle, period, -sign, lag);
  return to_spectrum(numbers, padded);
}

FftNumber *general_rader_spectrum(gint64 prime, int sign) {
  g_autofree gint32 *powers = fft_rader_order(prime, FFT_RADER_POWERS);
  g_autoptr(FftCircle) circle = fft_circle_new(prime);
  gint64 count = prime - 1;
  FftNumber *numbers = g_new(FftNumber, count);
  for (gint64 j = 0; j < count; j++)
    numbers[j] = with_sign(fft_circle_root(circle, powers[(count - j) % count]), sign);
  return to_spectrum(numbers, count);
}

/* A store reads the transform's number period - k as a mirror image; a load reads its source's. */
static void weigh_by_chirp(GeneralSide *side, const GeneralLine *line, const FftCircle *circle) {
  FftNumber *own = side->weights;
  side->weights = own ? own : g_new(FftNumber, side->count);
  for (gint64 k = 0; k < side->count; k++) {
    FftNumber w = chirp(circle, line->period, line->sign, k < line->period ? k : 0);
    side->weights[k] = own ? fft_multiply_numbers(own[k], w) : w;
    if (side->mirror_weights && side == &line->target)
      w = chirp(circle, line->period, -line->sign, k ? line->period - k : 0);
    if (side->mirror_weights)
      side->mirror_weights[k] = fft_multiply_numbers(side->mirror_weights[k], w);
  }
}

static gint64 use_bluestein(Sweep *sweep, GeneralLine *line, FftTables *tables) {
  gint64 inputs = line->source.count, outputs = MIN(line->target.count, line->period);
  gint64 padded = fft_padded_length(inputs + outputs - 1);
  g_autoptr(FftCircle) circle = fft_circle_new(2 * line->period);
  weigh_by_chirp(&line->source, line, circle);
  weigh_by_chirp(&line->target, line, circle);
  g_autofree FftNumber *spectrum =
      general_chirp_spectrum(line->period, line->sign, inputs, outputs, padded);
  sweep->spectrum = fft_tables_add(tables, spectrum, padded);
  sweep->goes_back = TRUE;
  return padded;
}

static gint64 use_rader(Sweep *sweep, const GeneralLine *line, FftTables *tables) {
  gint64 prime = line->period;
  g_autofree gint32 *places = fft_rader_order(prime, FFT_RADER_LOGARITHMS);
  places[0] += SWEEP_PADDING;
  sweep->places = fft_tables_add_bytes(tables, places, prime * (gint64)sizeof *places);
  g_autofree FftNumber *spectrum = general_rader_spectrum(prime, line->sign);
  sweep->spectrum = fft_tables_add(tables, spectrum, prime - 1);
  return prime - 1;
}

gint64 general_convolve(Sweep *sweep, GeneralLine *line, FftTables *tables) {
  return fft_suits_rader(line->period) ? use_rader(sweep, line, tables)
                                       : use_bluestein(sweep, line, tables);
}
