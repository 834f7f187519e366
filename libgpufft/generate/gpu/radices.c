/* Divides the transforms of a phase into stages.
 *
 * Few stages are best, as each costs an exchange. But what a thread holds, its neighbours cannot,
 * so a first or last stage that takes too much of the fastest dimension scatters a warp's accesses.
 * Then it pays to take less, or to add a stage that only copies. */
#include "generate/butterfly.h"
#include "gpu.h"

#include <math.h>

typedef struct {
  double cost;
  GpuRadices first;
} Choice;

typedef struct {
  const GpuTile *tile;
  GpuRadices extents;
  gboolean loads, stores, retraces;
  gint64 max_size;
  GHashTable *choices; /* By what is left to transform. */
} Search;

/* One level of the search: the stages that might come next, built up a dimension at a time. */
typedef struct {
  Search *search;
  const GpuRadices *left;
  guint depth; /* 0 for the first stage, 1 for the second, 2 for any other. */
  GpuRadices stage;
  Choice best;
} Level;

const FftOp *gpu_find_transform(const GpuTile *tile, guint begin, guint end, guint dim) {
  const FftDim *about = &tile->dims.dims[dim];
  for (const FftOp *op = tile->pass->ops + begin; op < tile->pass->ops + end; op++)
    if (about->transformed && op->axis == about->axis)
      return op;
  return NULL;
}

static GpuRadices ones(void) {
  GpuRadices radices;
  for (guint d = 0; d < FFT_MAX_DIMS; d++)
    radices.of[d] = 1;
  return radices;
}

static gboolean is_ones(const Search *search, const GpuRadices *radices) {
  for (guint d = 0; d < search->tile->dims.count; d++)
    if (radices->of[d] > 1)
      return FALSE;
  return TRUE;
}

/* The cost of reading the source, or writing the target, in a step that holds `stage`. */
static double access_cost(const Search *search, const GpuRadices *stage, gboolean of_target) {
  const GpuTile *tile = search->tile;
  gint64 run = fft_complex_bytes(tile->target);
  for (guint i = 0; i < tile->dims.count; i++) {
    guint d = of_target ? tile->target_order[i] : i;
    run *= search->extents.of[d] / stage->of[d];
    if (stage->of[d] > 1 ||
        (!tile->dims.dims[d].transformed && tile->widths[d] < tile->dims.dims[d].length))
      break;
  }
  /* Part of a sector costs as much to write as all of it, and more. */
  return gpu_run_cost(gpu_tuning.step_run_cost, of_target && run % GPU_SECTOR ? run / 2 : run);
}

static double entry_cost(const Search *search, const GpuRadices *stage) {
  const GpuTile *tile = search->tile;
  double cost = search->loads ? access_cost(search, stage, FALSE) : 0;
  if (search->retraces)
    cost = (cost + (search->stores ? access_cost(search, stage, TRUE) : 0)) / 2;
  if (tile->cluster_size == 1)
    return cost;
  gint64 spread = stage->of[tile->spread];
  if (spread % tile->cluster_size != 0)
    return INFINITY;
  /* What a group gets of the digit is the longest run that it can write along that dimension. */
  gint64 run = spread / tile->cluster_size * ABS(tile->dims.dims[tile->spread].target_step);
  return cost + gpu_run_cost(gpu_tuning.step_run_cost, run);
}

static double exit_cost(const Search *search, const GpuRadices *stage) {
  return search->stores && !search->retraces ? access_cost(search, stage, TRUE) : 0;
}

static double copy_out_cost(const Search *search) {
  GpuRadices none = ones();
  return 1 + exit_cost(search, &none);
}

static Choice choose(Search *search, const GpuRadices *left, guint depth);

static void weigh_stage(Level *level, gint64 size) {
  Search *search = level->search;
  double cost = 1 + gpu_tuning.wide_step_cost * pow((double)size / (double)search->max_size, 2);
  if (level->depth == 0)
    cost += entry_cost(search, &level->stage);
  if (level->depth == 1 &&
      search->tile->cluster_size > 1) /* It reads slots that have no padding. */
    cost += access_cost(search, &level->stage, FALSE);
  GpuRadices left = ones();
  for (guint d = 0; d < search->tile->dims.count; d++) {
    left.of[d] = level->left->of[d] / level->stage.of[d];
    cost += level->stage.of[d] > 1 && left.of[d] > 1 ? gpu_tuning.cut_cost : 0;
  }
  if (cost >= level->best.cost)
    return;
  if (is_ones(search, &left))
    cost += MIN(exit_cost(search, &level->stage), copy_out_cost(search));
  else
    cost += choose(search, &left, MIN(level->depth + 1, 2)).cost;
  if (cost < level->best.cost)
    level->best = (Choice){cost, level->stage};
}

static void try_stages(Level *level, guint d, gint64 size) {
  if (d == level->search->tile->dims.count) {
    if (size > 1 || level->depth == 0)
      weigh_stage(level, size);
    return;
  }
  gint64 left = level->left->of[d];
  for (gint64 radix = MIN(left, FFT_MAX_RADIX); radix >= 1; radix--) {
    gboolean is_lone_prime = size == 1 && radix == fft_least_factor(radix);
    if (left % radix == 0 &&
        (radix == 1 || is_lone_prime || size * radix <= level->search->max_size)) {
      level->stage.of[d] = radix;
      try_stages(level, d + 1, size * radix);
    }
  }
}

static Choice choose(Search *search, const GpuRadices *left, guint depth) {
  gsize key = 0;
  for (guint d = 0; d < search->tile->dims.count; d++)
    key = key * search->extents.of[d] + left->of[d] - 1;
  gpointer name = GSIZE_TO_POINTER(3 * key + depth);
  const Choice *known = g_hash_table_lookup(search->choices, name);
  if (known)
    return *known;
  Level level = {search, left, depth, ones(), {.cost = INFINITY}};
  try_stages(&level, 0, 1);
  g_hash_table_insert(search->choices, name, g_memdup2(&level.best, sizeof level.best));
  return level.best;
}

guint gpu_radices_choose(const GpuTile *tile, guint phase, GpuRadices *stages) {
  const GpuOps *ops = &tile->phases[phase];
  g_autoptr(GHashTable) choices = g_hash_table_new_full(NULL, NULL, NULL, g_free);
  Search search = {tile,
                   .loads = phase == 0,
                   .stores = phase + 1 == tile->phase_count,
                   .retraces = ops->backward < ops->end,
                   .max_size = MAX(tile->most_held, tile->cluster_size),
                   .choices = choices};
  GpuRadices left = ones();
  for (guint d = 0; d < tile->dims.count; d++) {
    search.extents.of[d] = gpu_phase_extent(tile, ops, d);
    if (gpu_find_transform(tile, ops->forward, ops->middle, d))
      left.of[d] = search.extents.of[d];
  }

  guint count = 0;
  do {
    stages[count] = choose(&search, &left, MIN(count, 2)).first;
    for (guint d = 0; d < tile->dims.count; d++)
      left.of[d] /= stages[count].of[d];
    count++;
  } while (!is_ones(&search, &left));
  if (copy_out_cost(&search) < exit_cost(&search, &stages[count - 1]) ||
      (count == 1 && tile->cluster_size > 1))
    stages[count++] = ones();
  return count;
}
