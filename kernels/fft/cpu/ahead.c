/* Fetches the data that comes next during the butterflies, when memory would otherwise be idle.
 * Hardware prefetchers stop at each page, and run only while the copy does. */
#include "cpu.h"

enum {
  CACHE_LINE = 64,
  MAX_PREFETCHES = 64
};

/* The size of a pass's source, if that has no gaps; otherwise 0. */
static gint64 dense_bytes(const CpuSweep *sweep) {
  gint64 bytes = fft_array_number_bytes(&sweep->pass->source);
  for (const FftDim *dim = sweep->dims.dims; dim < sweep->dims.dims + sweep->dims.count; dim++) {
    if (dim->source_step != bytes)
      return 0;
    bytes *= fft_dim_length(sweep->pass, 0, dim);
  }
  return fft_array_is_plain(&sweep->pass->source) && sweep->vector_begin == 0 ? bytes : 0;
}

void cpu_look_past_tile(CpuTile *tile) {
  const CpuSweep *sweep = tile->sweep;
  gint64 bytes = dense_bytes(sweep);
  if (bytes == 0 || sweep->line != 0 || sweep->lane_dim < sweep->dims.count)
    return;
  tile->ahead_bytes = bytes / sweep->lane_length * sweep->lanes;
  IrValue start = fft_array_address(tile->emitter, &sweep->pass->source, tile->origin);
  tile->ahead = ir_advance(start, ir_plus(tile->number, 1), tile->ahead_bytes);
}

void cpu_look_past_block(CpuTile *tile, const CpuSweep *first, guint sweep_count) {
  gint64 bytes = dense_bytes(first);
  if (bytes == 0 || bytes > tile->sweep->target->local_bytes / 2)
    return;
  gint64 share = bytes / sweep_count;
  tile->ahead_bytes = share / tile->sweep->tile_count;
  IrValue start = fft_array_address(tile->emitter, &first->pass->source, tile->origin);
  tile->ahead = ir_advance(ir_displace(start, bytes + share * (tile->sweep - first)), tile->number,
                           tile->ahead_bytes);
}

void cpu_prefetch_part(const CpuTile *tile, IrValue i, gint64 count) {
  gint64 bytes = fft_ceil_div(tile->ahead_bytes, count);
  for (gint64 line = 0; line < MIN(fft_ceil_div(bytes, CACHE_LINE), MAX_PREFETCHES); line++)
    ir_prefetch(ir_displace(ir_advance(tile->ahead, i, bytes), line * CACHE_LINE));
}
