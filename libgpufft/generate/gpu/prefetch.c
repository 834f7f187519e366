/* Asks the cache for a later tile, so that memory stays busy while a lone group computes. */
#include "gpu.h"

void gpu_prefetch_emit(const GpuGenerator *generator, IrValue number) {
  const GpuTile *tile = generator->tile;
  IrKernel *kernel = generator->emitter->kernel;
  IrValue origin[FFT_MAX_DIMS];
  gpu_tile_origin(tile, number, origin);
  gint64 skip = MAX(GPU_SECTOR / fft_step_order(tile->dims.dims[0].source_step), 1);
  gint64 extents[FFT_MAX_DIMS];
  gint64 count = 1;
  for (guint d = 0; d < tile->dims.count; d++)
    count *= extents[d] = fft_ceil_div(gpu_tile_extent(tile, 0, d), d == 0 ? skip : 1);

  gint64 threads = generator->group_size * tile->cluster_size;
  IrValue thread = ir_add(ir_local_id(kernel), ir_times(generator->rank, generator->group_size));
  IrValue entries = generator->emitter->batch_count;
  IrValue exists = fft_dims_open(&tile->dims) ? ir_less(origin[tile->dims.count - 1], entries)
                                              : ir_below(number, tile->count);
  for (gint64 first = 0; first < count; first += threads) {
    IrValue rest = ir_plus(thread, first);
    ir_if(ir_and(exists, ir_below(rest, count)));
    IrValue place[FFT_MAX_DIMS];
    for (guint d = 0; d < tile->dims.count; d++) {
      place[d] = ir_add(origin[d], ir_times(ir_mod(rest, extents[d]), d == 0 ? skip : 1));
      const FftDim *dim = &tile->dims.dims[d];
      place[d] = dim->open ? fft_last_before(place[d], entries)
                           : ir_min(place[d], fft_dim_length(tile->pass, 0, dim) - 1);
      rest = ir_div(rest, extents[d]);
    }
    IrValue index[FFT_MAX_AXES];
    for (guint axis = 0; axis < tile->pass->rank; axis++)
      index[axis] = ir_int(kernel, 0);
    fft_dims_source_index(&tile->dims, place, index);
    ir_prefetch(fft_array_address(generator->emitter, &tile->pass->source, index));
    ir_end(kernel);
  }
}
