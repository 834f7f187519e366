/* Generates one step: each thread takes sets of values, transforms them, and puts them away. */
#include "generate/chain.h"
#include "set.h"

static gboolean carries_spare(const GpuSet *set) {
  return set->starts_phase && set->phase->spared >= 0;
}

static Complex take_value(const GpuSet *set, gint64 j) {
  const FftEmitter *emitter = set->generator->emitter;
  const FftPass *pass = set->generator->tile->pass;
  const GpuOps *ops = &set->phase->ops;
  if (!set->starts_phase)
    return complex_load(gpu_set_slot(set, j, set->receives ? GPU_SENT : GPU_KEPT),
                        emitter->target->real);
  GpuPosition position = gpu_set_locate(set, j % set->step->size, GPU_BEFORE, set->loads);
  if (j == set->step->size) {
    const FftOp *op = &pass->ops[ops->forward];
    position.index[op->axis] = ir_int(emitter->kernel, op->from - 1);
  }
  if (!set->loads)
    return gpu_set_gather(set, &position);
  /* With no barrier before the stores, a thread must not read what another one owns. */
  IrValue guard = set->stores ? ir_and(set->active, position.inside) : NULL;
  return fft_chain_load(emitter, pass, ops->forward, position.index, guard);
}

/* The spare number of a set's line comes after its own values. */
static gint64 count_values(const GpuSet *set) {
  return set->step->size + carries_spare(set);
}

static void put_spare(const GpuSet *set) {
  GpuPosition position = gpu_set_locate(set, 0, GPU_BEFORE, FALSE);
  ir_if(ir_equals(position.in_tile[set->phase->spared], 0));
  complex_store(gpu_spare_slot(set->generator, set->phase, position.in_tile),
                set->values[set->step->size]);
  ir_end(set->generator->emitter->kernel);
}

static void take(const GpuSet *set) {
  for (gint64 j = 0; j < count_values(set); j++)
    set->values[j] = take_value(set, j);
}

static void put(const GpuSet *set) {
  const GpuTile *tile = set->generator->tile;
  for (gint64 j = 0; j < set->step->size; j++) {
    Complex value = set->values[j];
    if (!set->stores) {
      complex_store(gpu_set_slot(set, j, set->sends ? GPU_SENT : GPU_KEPT), value);
      continue;
    }
    GpuPosition position = gpu_set_locate(set, j, set->phase->end_time, FALSE);
    if (tile->dims.twiddle_period)
      value = complex_mul(value, gpu_set_pass_twiddle(set, j, &position));
    fft_chain_store(set->generator->emitter, tile->pass, set->phase->ops.end, value, position.index,
                    position.inside);
  }
}

void gpu_step_emit(const GpuGenerator *generator, guint phase, guint step) {
  IrKernel *kernel = generator->emitter->kernel;
  GpuSet model = {generator, &generator->phases[phase], &generator->phases[phase].steps[step],
                  .starts_phase = step == 0, .loads = phase == 0 && step == 0};
  model.stores = phase + 1 == generator->tile->phase_count && step + 1 == model.phase->step_count;
  model.sends = generator->tile->cluster_size > 1 && step == 0;
  model.receives = generator->tile->cluster_size > 1 && step == 1;
  gint64 groups = model.sends ? generator->tile->cluster_size : 1;
  gint64 rounds = fft_ceil_div(model.step->count, groups * generator->group_size);
  g_autofree GpuSet *sets = g_new(GpuSet, rounds);
  g_autofree Complex *values = g_new0(Complex, rounds * count_values(&model));

  /* Loads all go first, so that they overlap. So do reads from slots that are about to be reused.
   */
  gboolean reuses_slots = gpu_step_renames(generator->tile, generator->phases, phase, step);
  gboolean takes_first = model.loads || reuses_slots;
  if (groups > 1)
    ir_cluster_arrive(kernel, FALSE); /* A group must have started before it is written to. */
  for (gint64 round = 0; round < rounds; round++) {
    sets[round] = model;
    sets[round].values = values + round * count_values(&model);
    gpu_set_claim(&sets[round], round);
    if (takes_first)
      take(&sets[round]);
  }
  for (gint64 i = 0; reuses_slots && i < rounds * count_values(&model); i++) {
    ir_compute(values[i].re);
    ir_compute(values[i].im);
  }
  if (reuses_slots)
    ir_barrier(kernel);
  if (groups > 1)
    ir_cluster_wait(kernel);

  for (const GpuSet *set = sets; set < sets + rounds; set++) {
    ir_if(set->active);
    if (!takes_first)
      take(set);
    gpu_set_transform(set);
    put(set);
    if (carries_spare(set))
      put_spare(set);
    ir_end(kernel);
  }
  if (groups > 1) {
    ir_cluster_arrive(kernel, TRUE);
    ir_cluster_wait(kernel);
  } else if (!model.stores) {
    ir_barrier(kernel);
  }
}
