/* Chooses the stages of a sweep, and makes its tables. */
#include "general.h"

G_STATIC_ASSERT(SWEEP_MAX_RADIX == FFT_MAX_PRIME);

enum {
  CPU_TILE_LINES = 16,
  CPU_TILE_BYTES = 256 << 10, /* Of all four planes. */
};

/* Eights come first, so that runs soon fill a vector. */
void general_choose_stages(Sweep *sweep, gint64 length, FftTables *tables) {
  sweep->length = length;
  sweep->roots = fft_tables_circle(tables, length);
  for (gint64 left = length; left > 1; left /= sweep->radices[sweep->radix_count++])
    sweep->radices[sweep->radix_count] = left % 8 == 0   ? 8
                                         : left % 4 == 0 ? 4
                                                         : fft_least_factor(left);
  sweep->stage_count = (sweep->spectrum ? 2 : 1) * (sweep->radix_count + 1) + 1;
}

static void add_side(SweepSide *added, const GeneralSide *side, gint64 period, FftTables *tables) {
  added->count = side->count;
  gint64 parts = (side->mirror_weights ? period + 1 : side->count) * (1 + side->is_paired);
  if (side->order)
    added->order = fft_tables_add_bytes(tables, side->order, parts * (gint64)sizeof *side->order);
  if (side->weights)
    added->weights = fft_tables_add(tables, side->weights, side->count);
  if (side->mirror_weights)
    added->mirror_weights = fft_tables_add(tables, side->mirror_weights, side->count);
}

void general_sweep_init(Sweep *sweep, GeneralLine *line, double scale, FftTables *tables) {
  gboolean is_direct = fft_is_smooth(line->period);
  *sweep = (Sweep){.starts_real = line->starts_real,
                   .period = line->period,
                   .is_backward = is_direct && line->sign > 0,
                   .scale = fft_tables_add(tables, &(FftNumber){scale, 0}, 1)};
  general_choose_stages(sweep, is_direct ? line->period : general_convolve(sweep, line, tables),
                        tables);
  add_side(&sweep->source, &line->source, line->period, tables);
  add_side(&sweep->target, &line->target, line->period, tables);
}

gint64 general_cpu_tile_lines(const Sweep *sweep, gint64 real_bytes) {
  gint64 lines = CPU_TILE_LINES;
  while (lines > 1 && (lines / 2 >= sweep->line_count ||
                       4 * lines * sweep->length * real_bytes > CPU_TILE_BYTES))
    lines /= 2;
  return lines;
}

/* It has room for Rader's number 0, and is an odd multiple of the padding, so that planes fall in
 * different sets of a cache. */
gint64 general_plane(const Sweep *sweep, gint64 tile_lines) {
  gint64 places = (sweep->length + SWEEP_PADDING + 1) * tile_lines;
  return (fft_ceil_div(places, SWEEP_PADDING) | 1) * SWEEP_PADDING;
}
