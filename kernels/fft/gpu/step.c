/* Generates one step: each thread takes sets of values, transforms them, and puts them away. */
#include "fft/butterfly.h"
#include "fft/chain.h"
#include "fft/roots.h"
#include "gpu.h"

typedef struct {
  const GpuGenerator *generator;
  const GpuPhase *phase;
  const GpuStep *step;
  gboolean starts_phase, loads, stores;
  gboolean sends, receives;       /* Within a cluster. */
  IrValue active;                 /* False in a thread that is left over. */
  IrValue digits[GPU_MAX_DIGITS]; /* The thread's own; those that it holds are 0 here. */
  Complex *values;
} Set;

/* Where one of a set's values lies. */
typedef struct {
  IrValue in_tile[FFT_MAX_DIMS];
  IrValue place[FFT_MAX_DIMS]; /* Kept within the array, where the tile overhangs it. */
  IrValue index[FFT_MAX_AXES];
  IrValue inside;
} Position;

static IrValue number(const Set *set, gint64 value) {
  return ir_int(set->generator->emitter->kernel, value);
}

/* Digit `i` of value `j`, if the step holds that digit; otherwise 0. */
static gint64 held_digit(const Set *set, guint i, gint64 j) {
  for (guint h = 0; h < set->step->held_count; h++) {
    gint64 size = set->phase->digits[set->step->held[h]].size;
    if (set->step->held[h] == i)
      return j % size;
    j /= size;
  }
  return 0;
}

static void claim(Set *set, gint64 round) {
  const GpuGenerator *generator = set->generator;
  const GpuStep *step = set->step;
  gint64 groups = set->loads ? generator->tile->cluster_size : 1;
  gint64 share = fft_ceil_div(step->count, groups);
  IrValue n = ir_plus(ir_local_id(generator->emitter->kernel), round * generator->group_size);
  set->active = ir_below(n, share);
  n = ir_add(ir_min(n, share - 1), ir_times(generator->rank, groups > 1 ? share : 0));
  set->active = ir_both(set->active, ir_below(n, step->count));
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

static Position locate(const Set *set, gint64 j, GpuTime time, gboolean in_source) {
  const GpuTile *tile = set->generator->tile;
  const GpuPhase *phase = set->phase;
  Position position = {.inside = ir_bool(set->generator->emitter->kernel, TRUE)};
  for (guint d = 0; d < tile->dims.count; d++)
    position.in_tile[d] = number(set, 0);
  for (guint i = 0; i < phase->digit_count; i++) {
    const GpuDigit *digit = &phase->digits[i];
    IrValue value = ir_plus(set->digits[i], held_digit(set, i, j));
    if (digit->groups > 1 && !set->loads)
      value = ir_add(value, ir_times(set->generator->rank, digit->size / digit->groups));
    position.in_tile[digit->dim] =
        ir_add(position.in_tile[digit->dim], ir_times(value, digit->weights[time]));
  }
  for (guint d = 0; d < tile->dims.count; d++) {
    gint64 length = fft_dim_length(tile->pass, phase->ops.forward, &tile->dims.dims[d]);
    IrValue place = ir_add(set->generator->origin[d], position.in_tile[d]);
    position.inside = ir_both(position.inside, ir_below(place, length));
    position.place[d] = ir_min(place, length - 1);
  }
  for (guint axis = 0; axis < tile->pass->rank; axis++)
    position.index[axis] = number(set, 0);
  (in_source ? fft_dims_source_index : fft_dims_target_index)(&tile->dims, position.place,
                                                              position.index);
  return position;
}

/* Slots */

static IrValue slot_address(const GpuGenerator *generator, IrValue slot) {
  return ir_advance(ir_local_memory(generator->emitter->kernel), slot,
                    fft_complex_bytes(generator->tile->target));
}

static IrValue own_slot(const Set *set, gint64 j, GpuLayout layout) {
  IrValue slot = number(set, 0);
  gint64 owner = -1;
  for (guint i = 0; i < set->phase->digit_count; i++) {
    const GpuDigit *digit = &set->phase->digits[i];
    gint64 share = digit->size / digit->groups;
    gint64 held = held_digit(set, i, j);
    slot = ir_add(slot, ir_times(ir_plus(set->digits[i], held % share), digit->strides[layout]));
    if (digit->groups > 1 && set->loads)
      owner = held / share;
  }
  IrValue address = slot_address(set->generator, slot);
  return owner < 0 ? address : ir_remote(address, (guint)owner);
}

/* Reads the results of the phase before, from lines that cross one position. */
typedef struct {
  FftReader reader;
  const Set *set;
  const Position *position;
} TileReader;

static Complex read_tile(const FftReader *reader, const IrValue *index) {
  const TileReader *self = (const TileReader *)reader;
  const GpuGenerator *generator = self->set->generator;
  const GpuPhase *phase = self->set->phase - 1;
  IrValue slot = number(self->set, 0);
  for (const GpuDigit *digit = phase->digits; digit < phase->digits + phase->digit_count; digit++) {
    const FftDim *dim = &generator->tile->dims.dims[digit->dim];
    IrValue k = dim->whole ? index[dim->axis] : self->position->in_tile[digit->dim];
    IrValue value = ir_mod(ir_div(k, digit->weights[phase->end_time]), digit->size);
    slot = ir_add(slot, ir_times(value, digit->strides[GPU_KEPT]));
  }
  return complex_load(slot_address(generator, slot), generator->tile->target->real);
}

static Complex take_value(const Set *set, gint64 j) {
  const FftEmitter *emitter = set->generator->emitter;
  const FftPass *pass = set->generator->tile->pass;
  const GpuOps *ops = &set->phase->ops;
  if (!set->starts_phase)
    return complex_load(own_slot(set, j, set->receives ? GPU_SENT : GPU_KEPT),
                        emitter->target->real);
  Position position = locate(set, j, GPU_BEFORE, set->loads);
  if (!set->loads) {
    TileReader tile = {{read_tile}, set, &position};
    return fft_chain_pull(emitter, pass, ops->begin, ops->forward, &tile.reader, position.index);
  }
  /* With no barrier before the stores, a thread must not read what another one owns. */
  IrValue guard = set->stores ? ir_both(set->active, position.inside) : NULL;
  return fft_chain_load(emitter, pass, ops->forward, position.index, guard);
}

static void take(const Set *set) {
  for (gint64 j = 0; j < set->step->size; j++)
    set->values[j] = take_value(set, j);
}

/* Transforms */

/* Multiplies by w^(k n), where k is digit `i` and n is made of the digits below it. */
static void twiddle(const Set *set, guint i, int sign) {
  const FftEmitter *emitter = set->generator->emitter;
  const GpuDigit *digits = set->phase->digits;
  gint64 below = digits[i].weights[GPU_BEFORE];
  gint64 period = below * digits[i].size;
  IrValue n = number(set, 0);
  for (guint lower = 0; lower < i; lower++)
    if (digits[lower].dim == digits[i].dim)
      n = ir_add(n, ir_times(set->digits[lower], digits[lower].weights[GPU_BEFORE]));

  gboolean direct =
      !emitter->target->fast_sines &&
      (double)(period * fft_complex_bytes(emitter->target)) <= gpu_tuning.direct_twiddle_bytes;
  gint64 batch = direct ? digits[i].size : fft_root_batch((guint)digits[i].size);
  for (gint64 j = 0; j < set->step->size; j++) {
    gint64 k = held_digit(set, i, j);
    Complex w = complex_mul(fft_root(emitter, n, below, k % batch, period, sign),
                            fft_root(emitter, n, below, k - k % batch, period, sign));
    set->values[j] = complex_mul(set->values[j], w);
  }
}

/* Decimation in frequency on the way forward, and in time on the way back. */
static void transform(const Set *set, guint begin, guint end, gboolean backward) {
  guint stride = 1;
  for (guint h = 0; h < set->step->held_count; h++) {
    guint i = set->step->held[h];
    guint size = (guint)set->phase->digits[i].size;
    const FftOp *op =
        gpu_find_transform(set->generator->tile, begin, end, set->phase->digits[i].dim);
    if (op && backward)
      twiddle(set, i, op->sign);
    for (gint64 j = 0; op && j < set->step->size; j++)
      if (held_digit(set, i, j) == 0)
        fft_butterfly(set->values + j, size, stride, op->sign);
    if (op && !backward)
      twiddle(set, i, op->sign);
    stride *= size;
  }
}

static void work(const Set *set) {
  const GpuOps *ops = &set->phase->ops;
  if (set->step->goes_forward)
    transform(set, ops->forward, ops->middle, FALSE);
  if (set->step->goes_forward && set->step->goes_backward)
    for (gint64 j = 0; j < set->step->size; j++) {
      Position position = locate(set, j, GPU_AFTER, FALSE);
      set->values[j] = fft_chain_push(set->generator->emitter, set->generator->tile->pass,
                                      ops->middle, ops->backward, set->values[j], position.index);
    }
  if (set->step->goes_backward)
    transform(set, ops->backward, ops->end, TRUE);
}

/* The twiddle between passes. A set's values share the few roots that theirs are products of. */
static Complex pass_twiddle(const Set *set, gint64 j, const Position *position) {
  const FftEmitter *emitter = set->generator->emitter;
  const FftDims *dims = &set->generator->tile->dims;
  gint64 coarse = 0;
  for (guint i = 0; i < set->phase->digit_count; i++) {
    const GpuDigit *digit = &set->phase->digits[i];
    gint64 held = digit->dim == dims->twiddled ? held_digit(set, i, j) : 0;
    coarse +=
        (held - held % fft_root_batch((guint)digit->size)) * digit->weights[set->phase->end_time];
  }
  IrValue n = fft_dims_twiddle_index(dims, position->place);
  IrValue fine = ir_plus(position->place[dims->twiddled], -coarse);
  return complex_mul(
      fft_computed_root(emitter, ir_mul(n, fine), dims->twiddle_period, dims->twiddle_sign),
      fft_computed_root(emitter, ir_times(n, coarse), dims->twiddle_period, dims->twiddle_sign));
}

static void put(const Set *set) {
  const GpuTile *tile = set->generator->tile;
  for (gint64 j = 0; j < set->step->size; j++) {
    Complex value = set->values[j];
    if (!set->stores) {
      complex_store(own_slot(set, j, set->sends ? GPU_SENT : GPU_KEPT), value);
      continue;
    }
    Position position = locate(set, j, set->phase->end_time, FALSE);
    if (tile->dims.twiddle_period)
      value = complex_mul(value, pass_twiddle(set, j, &position));
    fft_chain_store(set->generator->emitter, tile->pass, set->phase->ops.end, value, position.index,
                    position.inside);
  }
}

void gpu_step_emit(const GpuGenerator *generator, guint phase, guint step) {
  IrKernel *kernel = generator->emitter->kernel;
  Set model = {generator, &generator->phases[phase], &generator->phases[phase].steps[step],
               .starts_phase = step == 0, .loads = phase == 0 && step == 0};
  model.stores = phase + 1 == generator->tile->phase_count && step + 1 == model.phase->step_count;
  model.sends = generator->tile->cluster_size > 1 && step == 0;
  model.receives = generator->tile->cluster_size > 1 && step == 1;
  gint64 groups = model.sends ? generator->tile->cluster_size : 1;
  gint64 rounds = fft_ceil_div(model.step->count, groups * generator->group_size);
  g_autofree Set *sets = g_new(Set, rounds);
  g_autofree Complex *values = g_new0(Complex, rounds * model.step->size);

  /* Loads all go first, so that they overlap. So do reads from slots that are about to be reused.
   */
  gboolean reuses_slots = gpu_step_renames(generator->tile, generator->phases, phase, step);
  gboolean takes_first = model.loads || reuses_slots;
  if (groups > 1)
    ir_cluster_arrive(kernel, FALSE); /* A group must have started before it is written to. */
  for (gint64 round = 0; round < rounds; round++) {
    sets[round] = model;
    sets[round].values = values + round * model.step->size;
    claim(&sets[round], round);
    if (takes_first)
      take(&sets[round]);
  }
  for (gint64 i = 0; reuses_slots && i < rounds * model.step->size; i++) {
    ir_compute(values[i].re);
    ir_compute(values[i].im);
  }
  if (reuses_slots)
    ir_barrier(kernel);
  if (groups > 1)
    ir_cluster_wait(kernel);

  for (const Set *set = sets; set < sets + rounds; set++) {
    ir_if(set->active);
    if (!takes_first)
      take(set);
    work(set);
    put(set);
    ir_end(kernel);
  }
  if (groups > 1) {
    ir_cluster_arrive(kernel, TRUE);
    ir_cluster_wait(kernel);
  } else if (!model.stores) {
    ir_barrier(kernel);
  }
}
