/* Sweeps whose period has a large prime factor, and the spectra that all such transforms need.
 * generate/formulas-primes.c explains the two algorithms. */
#include "general.h"
#include "lengths.h"

/* What is convolved with. */
typedef struct {
  gint64 length;
  FftTerm term;
  gint64 period;
  int sign;
  FftCircle *circle;
  gint64 inputs, outputs; /* Bluestein's */
  gint32 *powers;         /* Rader's */
} Filter;

static void clear_filter(Filter *filter) {
  g_free(filter->circle);
  g_free(filter->powers);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Filter, clear_filter)

static FftNumber with_sign(FftNumber root, int sign) {
  return (FftNumber){root.re, sign > 0 ? -root.im : root.im};
}

/* exp(sign pi i n^2 / period) */
static FftNumber chirp(const Filter *filter, int sign, gint64 n) {
  return with_sign(fft_circle_root(filter->circle, n * n % (2 * filter->period)), sign);
}

static FftNumber chirp_weight(gconstpointer data, gint64 n) {
  const Filter *filter = data;
  return chirp(filter, filter->sign, n);
}

static FftNumber chirp_term(gconstpointer data, gint64 n) {
  const Filter *filter = data;
  gint64 lag = n < filter->outputs ? n : n - filter->length;
  return lag > -filter->inputs ? chirp(filter, -filter->sign, lag) : (FftNumber){0, 0};
}

static Filter chirp_filter(gint64 period, int sign, gint64 inputs, gint64 outputs, gint64 padded) {
  return (Filter){padded, chirp_term, period, sign, fft_circle_new(2 * period), inputs, outputs};
}

static FftNumber rader_term(gconstpointer data, gint64 n) {
  const Filter *filter = data;
  return with_sign(fft_circle_root(filter->circle, filter->powers[n ? filter->length - n : 0]),
                   filter->sign);
}

static Filter rader_filter(gint64 prime, int sign) {
  return (Filter){prime - 1,
                  rader_term,
                  prime,
                  sign,
                  fft_circle_new(prime),
                  .powers = fft_rader_order(prime, FFT_RADER_POWERS)};
}

Sweep general_spectrum_sweep(gint64 length, FftTables *tables) {
  SweepSide side = {length, .step = 2, .is_complex = TRUE, .imaginary = 1};
  Sweep sweep = {side, side, .period = length, .line_count = 1};
  sweep.scale = fft_tables_add(tables, &(FftNumber){1 / (double)length, 0}, 1);
  general_choose_stages(&sweep, length, tables);
  return sweep;
}

static FftNumber *spectrum_on_host(const Filter *filter) {
  g_autofree FftNumber *numbers = g_try_new(FftNumber, filter->length);
  if (!numbers)
    return NULL;
  for (gint64 n = 0; n < filter->length; n++)
    numbers[n] = filter->term(filter, n);
  g_autoptr(FftTables) tables = fft_tables_new(IR_DOUBLE);
  fft_tables_add(tables, &(FftNumber){0}, 1);
  Sweep sweep = general_spectrum_sweep(filter->length, tables);
  gint64 bytes;
  const void *data = fft_tables_get_data(tables, &bytes);
  return data && general_sweep_doubles(&sweep, data, numbers, numbers) ? g_steal_pointer(&numbers)
                                                                       : NULL;
}

FftNumber *general_chirp_spectrum(gint64 period, int sign, gint64 inputs, gint64 outputs,
                                  gint64 padded) {
  g_auto(Filter) filter = chirp_filter(period, sign, inputs, outputs, padded);
  return spectrum_on_host(&filter);
}

FftNumber *general_rader_spectrum(gint64 prime, int sign) {
  g_auto(Filter) filter = rader_filter(prime, sign);
  return spectrum_on_host(&filter);
}

/* A store reads the transform's number period - k as a mirror image; a load reads its source's. */
static void weigh_by_chirp(GeneralSide *side, const GeneralLine *line, const Filter *filter) {
  for (gint64 k = 0; side->weights && k < side->count; k++) {
    FftNumber w = chirp_weight(filter, k < line->period ? k : 0);
    side->weights[k] = fft_multiply_numbers(side->weights[k], w);
    if (side->mirror_weights && side == &line->target)
      w = chirp(filter, -line->sign, k ? line->period - k : 0);
    if (side->mirror_weights)
      side->mirror_weights[k] = fft_multiply_numbers(side->mirror_weights[k], w);
  }
}

static Filter use_bluestein(Sweep *sweep, GeneralLine *line, FftTables *tables) {
  gint64 inputs = line->source.count, outputs = MIN(line->target.count, line->period);
  Filter filter = chirp_filter(line->period, line->sign, inputs, outputs,
                               fft_padded_length(inputs + outputs - 1));
  weigh_by_chirp(&line->source, line, &filter);
  weigh_by_chirp(&line->target, line, &filter);
  if (!line->source.weights || !line->target.weights)
    sweep->source.weights = sweep->target.weights =
        fft_tables_compute(tables, chirp_weight, &filter, MAX(inputs, outputs));
  sweep->goes_back = TRUE;
  return filter;
}

static Filter use_rader(Sweep *sweep, const GeneralLine *line, FftTables *tables) {
  gint64 prime = line->period;
  g_autofree gint32 *places = fft_rader_order(prime, FFT_RADER_LOGARITHMS);
  places[0] += SWEEP_PADDING;
  sweep->places = fft_tables_add_bytes(tables, places, prime * (gint64)sizeof *places);
  return rader_filter(prime, line->sign);
}

gint64 general_convolve(Sweep *sweep, GeneralLine *line, FftTables *tables) {
  g_auto(Filter) filter = fft_suits_rader(line->period) ? use_rader(sweep, line, tables)
                                                        : use_bluestein(sweep, line, tables);
  if (general_device_makes_spectrum(sweep)) {
    sweep->spectrum = fft_tables_compute(tables, filter.term, &filter, filter.length);
  } else {
    g_autofree FftNumber *spectrum = spectrum_on_host(&filter);
    sweep->spectrum = fft_tables_add(tables, spectrum, filter.length);
  }
  return filter.length;
}
