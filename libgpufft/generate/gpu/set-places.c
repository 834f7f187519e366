/* Where a set's values lie: in the tile, in the array, and in local memory. */
#include "generate/chain.h"
#include "set.h"

static IrValue number(const GpuSet *set, gint64 value) {
  return ir_int(set->generator->emitter->kernel, value);
}

gint64 gpu_set_digit(const GpuSet *set, guint i, gint64 j) {
  for (guint h = 0; h < set->step->held_count; h++) {
    gint64 size = set->phase->digits[set->step->held[h]].size;
    if (set->step->held[h] == i)
      return j % size;
    j /= size;
  }
  return 0;
}

void gpu_set_claim(GpuSet *set, gint64 round) {
  const GpuGenerator *generator = set->generator;
  const GpuStep *step = set->step;
  gint64 groups = set->loads ? generator->tile->cluster_size : 1;
  gint64 share = fft_ceil_div(step->count, groups);
  IrValue n = ir_plus(ir_local_id(generator->emitter->kernel), round * generator->group_size);
  set->active = ir_below(n, share);
  n = ir_add(ir_min(n, share - 1), ir_times(generator->rank, groups > 1 ? share : 0));
  set->active = ir_and(set->active, ir_below(n, step->count));
  n = ir_min(n, step->count - 1);

  for (guint i = 0; i < set->phase->digit_count; i++)
    set->digits[i] = number(set, 0);
  gint64 weight = 1;
  for (guint i = 0; i < step->lane_count; i++) {
    gint64 span = gpu_digit_span(&set->phase->digits[step->lanes[i]], step);
    set->digits[step->lanes[i]] = ir_mod(ir_div(n, weight), span);
    weight *= span;
  }
}

GpuPosition gpu_set_locate(const GpuSet *set, gint64 j, GpuTime time, gboolean in_source) {
  const GpuTile *tile = set->generator->tile;
  const GpuPhase *phase = set->phase;
  const FftEmitter *emitter = set->generator->emitter;
  GpuPosition position = {.inside = ir_bool(emitter->kernel, TRUE)};
  for (guint d = 0; d < tile->dims.count; d++)
    position.in_tile[d] = number(set, 0);
  for (guint i = 0; i < phase->digit_count; i++) {
    const GpuDigit *digit = &phase->digits[i];
    IrValue value = ir_plus(set->digits[i], gpu_set_digit(set, i, j));
    if (digit->groups > 1 && !set->loads)
      value = ir_add(value, ir_times(set->generator->rank, digit->size / digit->groups));
    position.in_tile[digit->dim] =
        ir_add(position.in_tile[digit->dim], ir_times(value, digit->weights[time]));
  }
  for (guint d = 0; d < tile->dims.count; d++) {
    gint64 length = fft_dim_length(tile->pass, phase->ops.forward, &tile->dims.dims[d]);
    IrValue place = ir_add(set->generator->origin[d], position.in_tile[d]);
    IrValue end = tile->dims.dims[d].open ? emitter->batch_count : number(set, length);
    gboolean always_fits = tile->dims.dims[d].open && length % tile->widths[d] == 0;
    if (!always_fits)
      position.inside = ir_and(position.inside, ir_less(place, end));
    position.place[d] = always_fits ? place : fft_last_before(place, end);
  }
  for (guint axis = 0; axis < tile->pass->rank; axis++)
    position.index[axis] = set->generator->base[axis];
  (in_source ? fft_dims_source_index : fft_dims_target_index)(&tile->dims, position.place,
                                                              position.index);
  return position;
}

static IrValue slot_address(const GpuGenerator *generator, IrValue slot) {
  return ir_advance(ir_local_memory(generator->emitter->kernel), slot,
                    fft_complex_bytes(generator->tile->target));
}

IrValue gpu_set_slot(const GpuSet *set, gint64 j, GpuLayout layout) {
  IrValue slot = number(set, 0);
  gint64 owner = -1;
  for (guint i = 0; i < set->phase->digit_count; i++) {
    const GpuDigit *digit = &set->phase->digits[i];
    gint64 share = digit->size / digit->groups;
    gint64 held = gpu_set_digit(set, i, j);
    slot = ir_add(slot, ir_times(ir_plus(set->digits[i], held % share), digit->strides[layout]));
    if (digit->groups > 1 && set->loads)
      owner = held / share;
  }
  IrValue address = slot_address(set->generator, slot);
  return owner < 0 ? address : ir_remote(address, (guint)owner);
}

static IrValue spare_number(const GpuTile *tile, const GpuPhase *phase, const IrValue *in_tile) {
  IrValue line = ir_times(in_tile[0], 0);
  for (guint d = 0; d < tile->dims.count; d++)
    if ((int)d != phase->spared)
      line = ir_add(ir_times(line, gpu_phase_extent(tile, &phase->ops, d)), in_tile[d]);
  return ir_plus(line, phase->first_spare);
}

IrValue gpu_spare_slot(const GpuGenerator *generator, const GpuPhase *phase,
                       const IrValue *in_tile) {
  return slot_address(generator, spare_number(generator->tile, phase, in_tile));
}

/* Reads the results of the phase before, from lines that cross one position. */
typedef struct {
  FftReader reader;
  const GpuSet *set;
  const GpuPosition *position;
} TileReader;

static Complex read_tile(const FftReader *reader, const IrValue *index) {
  const TileReader *self = (const TileReader *)reader;
  const GpuGenerator *generator = self->set->generator;
  const GpuPhase *phase = self->set->phase - 1;
  const GpuTile *tile = generator->tile;
  IrValue k[FFT_MAX_DIMS] = {NULL}, slot = number(self->set, 0);
  for (guint d = 0; d < tile->dims.count; d++)
    k[d] = tile->dims.dims[d].whole ? index[tile->dims.dims[d].axis] : self->position->in_tile[d];
  for (const GpuDigit *digit = phase->digits; digit < phase->digits + phase->digit_count; digit++) {
    IrValue value = ir_mod(ir_div(k[digit->dim], digit->weights[phase->end_time]), digit->size);
    slot = ir_add(slot, ir_times(value, digit->strides[GPU_KEPT]));
  }
  if (phase->spared >= 0)
    slot = ir_select(ir_below(k[phase->spared], gpu_phase_extent(tile, &phase->ops, phase->spared)),
                     slot, spare_number(tile, phase, k));
  return complex_load(slot_address(generator, slot), tile->target->real);
}

Complex gpu_set_gather(const GpuSet *set, const GpuPosition *position) {
  TileReader tile = {{read_tile}, set, position};
  return fft_chain_pull(set->generator->emitter, set->generator->tile->pass, set->phase->ops.begin,
                        set->phase->ops.forward, &tile.reader, position->index);
}
