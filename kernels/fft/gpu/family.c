/* The GPU family: from a pass to its kernel. */
#include "gpu.h"

#include <math.h>

enum {
  MAX_RESIDENT_THREADS = 1024, /* On one compute unit, of every GPU since 2014. */
  MAX_RESIDENT_GROUPS = 16,
  GROUP_RESERVE = 1024, /* Bytes of local memory that the driver keeps for each group. */
};

static gint64 longest(const FftTarget *target) {
  return gpu_tile_capacity(target) * target->max_cluster_size;
}

static double cost(const FftTarget *target, const FftPass *pass, gboolean is_only) {
  GpuTile tile;
  gpu_tile_choose(&tile, target, pass);
  if (tile.count * tile.cluster_size > G_MAXINT32)
    return INFINITY;
  return is_only && tile.cluster_size == 1 && isfinite(tile.cost) ? 1 : tile.cost;
}

/* What a group of some size makes of a tile's steps. */
typedef struct {
  double work;      /* Values that its threads have room for, summed over the steps. */
  gint64 most_held; /* By one thread at once. */
} Load;

static Load load_on(const GpuTile *tile, const GpuPhase *phases, gint64 group_size) {
  Load load = {0, 1};
  for (const GpuPhase *phase = phases; phase < phases + tile->phase_count; phase++)
    for (const GpuStep *step = phase->steps; step < phase->steps + phase->step_count; step++) {
      gboolean is_first = step == phase->steps;
      gint64 threads = group_size * (is_first ? tile->cluster_size : 1);
      gint64 values = fft_ceil_div(step->count, threads) * step->size;
      load.work += (double)(values * group_size);
      gboolean holds_all = is_first && (phase == phases || phase->slots > 0);
      load.most_held = MAX(load.most_held, holds_all ? values : step->size);
    }
  return load;
}

static gint64 registers_for(const GpuTile *tile, gint64 values) {
  return values * fft_complex_bytes(tile->target) * 5 / 16 + (gint64)gpu_tuning.spare_registers;
}

/* Weighs threads that are left over against holding more or less than suits a thread. */
static gint64 choose_group_size(const GpuTile *tile, const GpuPhase *phases) {
  const FftTarget *target = tile->target;
  Load alone = load_on(tile, phases, G_MAXINT32);
  double suits =
      MAX(gpu_tuning.thread_bytes / (double)fft_complex_bytes(target), (double)alone.most_held);
  double least_work = load_on(tile, phases, 1).work;
  gint64 warp = MIN(target->warp_size, target->max_group_size);
  gint64 best = warp;
  double best_cost = INFINITY;
  for (gint64 size = warp; size <= target->max_group_size; size += warp) {
    Load load = load_on(tile, phases, size);
    double each = (double)tile->elements / (double)(tile->cluster_size * size);
    double spill = (double)registers_for(tile, load.most_held) /
                   (double)MIN(target->unit_registers / size, 255);
    double trial = load.work / least_work + 0.25 * fabs(log2(each / suits)) + MAX(spill, 1) +
                   0.25 * MAX(log2((double)load.most_held / suits), 0);
    if (trial < best_cost) {
      best_cost = trial;
      best = size;
    }
  }
  return best;
}

static guint choose_residency(const GpuTile *tile, const GpuPhase *phases,
                              const FftKernel *kernel) {
  const FftTarget *target = tile->target;
  gint64 registers = registers_for(tile, load_on(tile, phases, kernel->group_size).most_held);
  gint64 groups = MIN(target->unit_registers / (registers * kernel->group_size),
                      target->unit_local_bytes / (kernel->local_bytes + GROUP_RESERVE));
  groups = MIN(groups, MAX_RESIDENT_THREADS / kernel->group_size);
  return (guint)CLAMP(groups, 1, MAX_RESIDENT_GROUPS);
}

static void find_tile(GpuGenerator *generator) {
  const GpuTile *tile = generator->tile;
  IrValue group = ir_group_id(generator->emitter->kernel, tile->count * tile->cluster_size);
  generator->rank = ir_mod(group, tile->cluster_size);
  IrValue rest = ir_div(group, tile->cluster_size);
  for (guint d = 0; d < tile->dims.count; d++) {
    const FftDim *dim = &tile->dims.dims[d];
    gint64 tiles = dim->transformed ? 1 : fft_ceil_div(dim->length, tile->widths[d]);
    generator->origin[d] = ir_times(ir_mod(rest, tiles), tile->widths[d]);
    rest = ir_div(rest, tiles);
  }
}

static void describe_step(GString *words, const GpuPhase *phase, const GpuStep *step) {
  if (step->held_count == 0 || phase->ops.forward == phase->ops.middle)
    g_string_append(words, "copy");
  else
    for (guint h = step->held_count; h-- > 0;)
      g_string_append_printf(words, "%d%s", (int)phase->digits[step->held[h]].size, h ? "x" : "");
}

static char *describe(const GpuTile *tile, const GpuPhase *phases, const FftKernel *kernel) {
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

static FftKernel generate(FftEmitter *emitter, FftPass *passes, guint count G_GNUC_UNUSED) {
  GpuTile tile;
  gpu_tile_choose(&tile, emitter->target, passes);
  g_autofree GpuPhase *phases = g_new0(GpuPhase, tile.phase_count);
  FftKernel kernel = {
      .pass_count = 1, .groups = tile.count * tile.cluster_size, .cluster_size = tile.cluster_size};
  for (guint p = 0; p < tile.phase_count; p++)
    gpu_phase_build(&phases[p], &tile, p, p > 0 ? &phases[p - 1] : NULL);
  for (guint p = 0; p < tile.phase_count; p++) {
    gpu_slots_lay_out(&phases[p], &tile, p + 1 < tile.phase_count ? &phases[p + 1] : NULL);
    kernel.local_bytes = MAX(kernel.local_bytes, phases[p].slots * fft_complex_bytes(tile.target));
  }
  kernel.group_size = choose_group_size(&tile, phases);
  kernel.words = describe(&tile, phases, &kernel);

  fft_emitter_start(emitter, (guint)kernel.group_size);
  kernel.ir = emitter->kernel;
  ir_kernel_set_residency(kernel.ir, choose_residency(&tile, phases, &kernel));
  GpuGenerator generator = {emitter, &tile, phases, .group_size = kernel.group_size};
  find_tile(&generator);
  for (guint p = 0; p < tile.phase_count; p++)
    for (guint s = 0; s < phases[p].step_count; s++)
      gpu_step_emit(&generator, p, s);
  return kernel;
}

const FftFamily fft_gpu_family = {longest, cost, generate};
