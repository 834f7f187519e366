/* Chooses how many threads share a tile, and how many groups a compute unit. */
#include "gpu.h"

#include <math.h>

enum {
  MAX_RESIDENT_THREADS = 1024, /* What every GPU can hold; more would hide no more latency. */
  MAX_RESIDENT_GROUPS = 16,
  GROUP_RESERVE = 1024, /* Bytes of local memory that the driver keeps for each group. */
  SCHEDULERS = 4,       /* In a compute unit. Each has a share of its registers. */
  REGISTER_GRANULE = 8,
  MAX_REGISTERS = 255,
};

/* As fractions of a kernel's work. */
static const double MISFIT_COST = 0.25; /* For holding twice or half as much as suits a thread. */
static const double LONE_COST = 1;      /* For needing all of a unit's registers. */

/* What a group of some size makes of a tile's steps. */
typedef struct {
  double work;      /* Values that its threads have room for, summed over the steps. */
  gint64 most_held; /* By one thread at once. */
} Load;

static Load load_on(const GpuTile *tile, const GpuPhase *phases, gint64 group_size) {
  Load load = {0, 1};
  for (guint p = 0; p < tile->phase_count; p++)
    for (guint s = 0; s < phases[p].step_count; s++) {
      const GpuStep *step = &phases[p].steps[s];
      gboolean loads = p == 0 && s == 0;
      gint64 threads = group_size * (loads ? tile->cluster_size : 1);
      gint64 values = fft_ceil_div(step->count, threads) * step->size;
      gboolean holds_all = loads || gpu_step_renames(tile, phases, p, s);
      load.work += (double)(values * group_size);
      load.most_held = MAX(load.most_held, holds_all ? values : step->size);
    }
  return load;
}

/* The values, a quarter as much again for those in between, and addresses. */
static gint64 registers_needed(const GpuTile *tile, Load load) {
  gint64 for_values = load.most_held * fft_complex_bytes(tile->target) / 4;
  return for_values + for_values / 4 + (gint64)gpu_tuning.spare_registers;
}

static gint64 registers_allowed(const FftTarget *target, gint64 threads) {
  gint64 warps = fft_ceil_div(fft_ceil_div(threads, target->machine.warp_size), SCHEDULERS);
  gint64 each = target->machine.unit_registers / (SCHEDULERS * warps * target->machine.warp_size);
  return MIN(each / REGISTER_GRANULE * REGISTER_GRANULE, MAX_REGISTERS);
}

static double group_size_cost(const GpuTile *tile, const GpuPhase *phases, gint64 size) {
  const FftTarget *target = tile->target;
  Load load = load_on(tile, phases, size);
  double suits = MAX(gpu_tuning.thread_bytes / (double)fft_complex_bytes(target),
                     (double)load_on(tile, phases, G_MAXINT32).most_held);
  double each = (double)tile->elements / (double)(tile->cluster_size * size);
  double misfit = fabs(log2(each / suits)) + MAX(log2((double)load.most_held / suits), 0);
  double needed = (double)registers_needed(tile, load);
  double spill = MAX(needed / (double)registers_allowed(target, size), 1);
  double lone = CLAMP(needed / (double)registers_allowed(target, 2 * size) - 1, 0, 0.5) * 2;
  if (2 * size > MAX_RESIDENT_THREADS &&
      2 * tile->elements / tile->cluster_size <= gpu_tile_capacity(target))
    lone = 1;
  return load.work / load_on(tile, phases, 1).work + MISFIT_COST * misfit + spill +
         (tile->is_brief ? 0 : LONE_COST * lone);
}

gint64 gpu_choose_group_size(const GpuBody *bodies, guint count) {
  const Target *machine = &bodies->tile.target->machine;
  gint64 warp = MIN(machine->warp_size, machine->max_group_size), best = warp;
  double least = INFINITY;
  for (gint64 size = warp; size <= machine->max_group_size; size += warp) {
    double cost = 0;
    for (const GpuBody *body = bodies; body < bodies + count; body++)
      cost += group_size_cost(&body->tile, body->phases, size);
    best = cost < least ? size : best;
    least = MIN(cost, least);
  }
  return best;
}

gint64 gpu_choose_residency(const GpuBody *body, const FftKernel *kernel) {
  const GpuTile *tile = &body->tile;
  const FftTarget *target = tile->target;
  gint64 needed = registers_needed(tile, load_on(tile, body->phases, kernel->group_size));
  gint64 groups = MIN(target->machine.unit_local_bytes / (kernel->local_bytes + GROUP_RESERVE),
                      MIN(MAX_RESIDENT_THREADS / kernel->group_size, MAX_RESIDENT_GROUPS));
  /* A second group is worth a tight fit. */
  while (groups > 1 && registers_allowed(target, groups * kernel->group_size) <
                           (groups == 2 ? needed * 3 / 4 : needed))
    groups--;
  return MAX(groups, 1);
}
