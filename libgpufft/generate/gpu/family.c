/* The GPU family: from a pass to its kernel. */
#include "gpu.h"

#include <math.h>

/* The step before which a group prefetches: late, so that little waits in the cache. */
enum {
  PREFETCH_STEP = 2
};

static gint64 longest(const FftTarget *target) {
  return gpu_tile_capacity(target) * target->machine.max_cluster_size;
}

static double cost(const FftTarget *target, const FftPass *pass, gboolean is_only) {
  /* Only a later phase can take the numbers that Rader's transform spares. */
  if (pass->op_count > 0 && pass->ops[pass->op_count - 1].spares_last)
    return INFINITY;
  GpuTile tile;
  gpu_tile_choose(&tile, target, pass);
  if (tile.count * tile.cluster_size > G_MAXINT32)
    return INFINITY;
  return is_only && tile.cluster_size == 1 && isfinite(tile.cost) ? 1 : tile.cost;
}

static void describe_step(GString *words, const GpuPhase *phase, const GpuStep *step) {
  if (step->held_count == 0 || phase->ops.forward == phase->ops.middle)
    g_string_append(words, "copy");
  else
    for (guint h = step->held_count; h-- > 0;)
      g_string_append_printf(words, "%d%s", (int)phase->digits[step->held[h]].size, h ? "x" : "");
}

char *gpu_body_describe(const GpuBody *body, const FftKernel *kernel) {
  const GpuTile *tile = &body->tile;
  const GpuPhase *phases = body->phases;
  GString *words = g_string_new(NULL);
  g_string_printf(words, "tiles of %d on ", (int)tile->elements);
  if (tile->cluster_size > 1)
    g_string_append_printf(words, "clusters of %d x ", (int)tile->cluster_size);
  g_string_append_printf(words, "%d threads with %d KiB, in steps of", (int)kernel->group_size,
                         (int)fft_ceil_div(kernel->local_bytes, 1024));
  for (const GpuPhase *phase = phases; phase < phases + tile->phase_count; phase++)
    for (const GpuStep *step = phase->steps; step < phase->steps + phase->step_count; step++) {
      g_string_append(words, step > phase->steps ? ", " : phase > phases ? " then " : " ");
      describe_step(words, phase, step);
    }
  return g_string_free(words, FALSE);
}

/* More groups on a unit keep memory busy by themselves. Lone clusters were measured to lose. */
static gboolean gains_by_prefetching(const GpuTile *tile, gint64 residency) {
  const FftPass *pass = tile->pass;
  return tile->target->prints_ptx && !tile->is_brief &&
         residency == (tile->cluster_size > 1 ? 2 : 1) && fft_array_is_plain(&pass->source) &&
         fft_pass_head(pass) == 0;
}

/* Of any batch that the kernel serves. */
static gint64 most_groups(const FftEmitter *emitter, const GpuTile *tile, gint64 groups) {
  const FftDim *open = fft_dims_open(&tile->dims);
  if (!open)
    return groups;
  gint64 width = tile->widths[tile->dims.count - 1];
  gint64 across = groups / fft_ceil_div(open->length, width);
  return MIN(across * fft_ceil_div(emitter->batch->most, width), IR_MAX_GROUPS);
}

void gpu_body_build(GpuBody *body) {
  const GpuTile *tile = &body->tile;
  GpuPhase *phases = body->phases = g_new0(GpuPhase, tile->phase_count);
  for (guint p = 0; p < tile->phase_count; p++)
    gpu_phase_build(&phases[p], tile, p, p > 0 ? &phases[p - 1] : NULL);
  for (guint p = 0; p < tile->phase_count; p++) {
    gpu_slots_lay_out(&phases[p], tile, p + 1 < tile->phase_count ? &phases[p + 1] : NULL);
    body->local_bytes = MAX(body->local_bytes, phases[p].slots * fft_complex_bytes(tile->target));
  }
}

guint gpu_body_count_steps(const GpuBody *body) {
  guint count = 0;
  for (guint p = 0; p < body->tile.phase_count; p++)
    count += body->phases[p].step_count;
  return count;
}

void gpu_body_emit(const GpuGenerator *generator, guint begin, guint end) {
  for (guint p = 0, number = 0; p < generator->tile->phase_count; p++)
    for (guint s = 0; s < generator->phases[p].step_count; s++, number++)
      if (number >= begin && number < end)
        gpu_step_emit(generator, p, s);
}

static void emit(const FftEmitter *emitter, const GpuBody *body, const FftKernel *kernel) {
  const GpuTile *tile = &body->tile;
  gint64 residency = gpu_choose_residency(body, kernel);
  ir_kernel_set_residency(kernel->ir, (guint)residency);
  IrValue group = ir_group_id(kernel->ir, most_groups(emitter, tile, kernel->groups));
  IrValue number = ir_div(group, tile->cluster_size);
  GpuGenerator generator = {emitter, tile, body->phases, kernel->group_size,
                            .rank = ir_mod(group, tile->cluster_size)};
  for (guint axis = 0; axis < tile->pass->rank; axis++)
    generator.base[axis] = ir_int(kernel->ir, 0);
  double at_once = (double)(tile->target->machine.units * residency) / (double)tile->cluster_size;
  gpu_tile_origin(tile, number, generator.origin);
  guint steps = gpu_body_count_steps(body);
  gpu_body_emit(&generator, 0, PREFETCH_STEP);
  if (steps > PREFETCH_STEP && gains_by_prefetching(tile, residency))
    gpu_prefetch_emit(&generator, ir_plus(number, (gint64)(gpu_tuning.prefetch_waves * at_once)));
  gpu_body_emit(&generator, PREFETCH_STEP, steps);
}

static FftKernel generate(FftEmitter *emitter, FftPass *passes, guint count) {
  FftKernel kernel;
  if (count > 1 && passes->pairing == FFT_FIRST_OF_PAIR &&
      gpu_pair_generate(emitter, passes, &kernel))
    return kernel;
  GpuBody body = {0};
  const GpuTile *tile = &body.tile;
  gpu_tile_choose(&body.tile, emitter->target, passes);
  gpu_body_build(&body);
  kernel = (FftKernel){.pass_count = 1,
                       .groups = tile->count * tile->cluster_size,
                       .group_size = gpu_choose_group_size(&body, 1),
                       .cluster_size = tile->cluster_size,
                       .local_bytes = body.local_bytes};
  kernel.words = gpu_body_describe(&body, &kernel);

  fft_emitter_start(emitter, (guint)kernel.group_size);
  kernel.ir = emitter->kernel;
  emit(emitter, &body, &kernel);
  g_free(body.phases);
  return kernel;
}

const FftFamily fft_gpu_family = {longest, cost, generate, gpu_pair_share};
