/* Chooses the tile of a pass, and estimates what the pass then costs. */
#include "gpu.h"

#include <math.h>

enum {
  LONGEST_RUN = 256, /* Bytes. */
  SHORTEST_RUN = 8,

  MAX_THREAD_BYTES = 320, /* Of data in registers. */
  MIN_ELEMENTS = 512,     /* Of a tile, even if that leaves compute units idle. */
};

static double interpolate(const double *costs, guint count, double position) {
  guint below = (guint)MIN(position, count - 2);
  return costs[below] + (costs[below + 1] - costs[below]) * (position - below);
}

double gpu_run_cost(const double *costs, gint64 bytes) {
  return interpolate(costs, GPU_RUN_CLASSES, log2(LONGEST_RUN / (double)MIN(bytes, LONGEST_RUN)));
}

static double for_cluster(const double *costs, gint64 size) {
  return interpolate(costs, GPU_CLUSTER_CLASSES, log2((double)size));
}

static guint skip_formulas(const FftPass *pass, guint position, gboolean gathers_too) {
  for (; position < pass->op_count; position++) {
    const FftOp *op = &pass->ops[position];
    if (fft_op_is_transform(op) || (!gathers_too && (fft_op_gathers(op) || op->to != op->from)))
      break;
  }
  return position;
}

/* Passes transforms of distinct axes among `allowed`, and notes which they are. */
static guint skip_transforms(const FftPass *pass, guint position, guint allowed, guint *axes) {
  for (*axes = 0; position < pass->op_count; position++) {
    const FftOp *op = &pass->ops[position];
    if (!fft_op_is_transform(op) || !(allowed & ~*axes & 1U << op->axis))
      break;
    *axes |= 1U << op->axis;
  }
  return position;
}

static gboolean needs_phase(const FftPass *pass, guint position) {
  for (const FftOp *op = pass->ops + position; op < pass->ops + pass->op_count; op++)
    if (fft_op_is_transform(op) || fft_op_gathers(op))
      return TRUE;
  return FALSE;
}

static void divide_into_phases(GpuTile *tile) {
  const FftPass *pass = tile->pass;
  guint position = 0;
  tile->phase_count = 0;
  do {
    GpuOps ops = {.begin = position, .forward = skip_formulas(pass, position, TRUE)};
    guint axes;
    guint retraced;
    ops.middle = skip_transforms(pass, ops.forward, G_MAXUINT, &axes);
    ops.backward = skip_formulas(pass, ops.middle, FALSE);
    ops.end = skip_transforms(pass, ops.backward, axes, &retraced);
    if (retraced != axes)
      ops.backward = ops.end = ops.middle;
    tile->phases[tile->phase_count++] = ops;
    position = ops.end;
  } while (needs_phase(pass, position));
}

static void order_by_target(GpuTile *tile) {
  const FftDim *dims = tile->dims.dims;
  for (guint d = 0; d < tile->dims.count; d++) {
    guint place = d;
    for (; place > 0 && fft_step_order(dims[tile->target_order[place - 1]].target_step) >
                            fft_step_order(dims[d].target_step);
         place--)
      tile->target_order[place] = tile->target_order[place - 1];
    tile->target_order[place] = d;
  }
}

gint64 gpu_tile_extent(const GpuTile *tile, guint position, guint dim) {
  const FftDim *about = &tile->dims.dims[dim];
  return about->transformed ? fft_dim_length(tile->pass, position, about) : tile->widths[dim];
}

gint64 gpu_phase_extent(const GpuTile *tile, const GpuOps *ops, guint dim) {
  const FftOp *op = gpu_find_transform(tile, ops->forward, ops->middle, dim);
  return gpu_tile_extent(tile, ops->forward, dim) - (op && op->spares_last);
}

void gpu_tile_origin(const GpuTile *tile, IrValue number, IrValue *origin) {
  for (guint d = 0; d < tile->dims.count; d++) {
    const FftDim *dim = &tile->dims.dims[d];
    gint64 tiles = dim->transformed ? 1 : fft_ceil_div(dim->length, tile->widths[d]);
    origin[d] = ir_times(dim->open ? number : ir_mod(number, tiles), tile->widths[d]);
    number = ir_div(number, tiles);
  }
}

/* A sixteenth of local memory is left for padding, and a third of the registers for other uses. */
gint64 gpu_tile_capacity(const FftTarget *target) {
  gint64 bytes =
      MIN(target->machine.local_bytes / 16 * 15, target->machine.unit_registers * 4 / 3 * 2);
  return MIN(bytes, target->machine.max_group_size * MAX_THREAD_BYTES) / fft_complex_bytes(target);
}

static void measure(GpuTile *tile) {
  tile->elements = 1;
  for (const GpuOps *ops = tile->phases; ops < tile->phases + tile->phase_count; ops++) {
    gint64 elements = 1;
    for (guint d = 0; d < tile->dims.count; d++)
      elements *= gpu_tile_extent(tile, ops->forward, d);
    if (ops == tile->phases || ops->forward < ops->middle)
      tile->elements = MAX(tile->elements, elements);
  }
  tile->count = 1;
  for (guint d = 0; d < tile->dims.count; d++)
    if (!tile->dims.dims[d].transformed)
      tile->count *= fft_ceil_div(tile->dims.dims[d].length, tile->widths[d]);
}

/* The narrowest width that needs no more tiles than `width` does. */
static gint64 evened(const FftDim *dim, gint64 width) {
  return dim->open ? width : fft_ceil_div(dim->length, fft_ceil_div(dim->length, width));
}

static gint64 widest(const FftDim *dim) {
  return dim->transformed ? 1 : dim->open ? G_MAXINT64 : dim->length;
}

/* Widens the tile until its part of the source, or the target, comes in runs of `wanted` bytes. */
static void widen_runs(GpuTile *tile, gboolean of_target, gint64 wanted) {
  gint64 run = 0;
  for (guint i = 0; i < tile->dims.count && run < wanted; i++) {
    guint d = of_target ? tile->target_order[i] : i;
    const FftDim *dim = &tile->dims.dims[d];
    gint64 step = fft_step_order(of_target ? dim->target_step : dim->source_step);
    if (step > run + GPU_SECTOR)
      return;
    if (!dim->transformed)
      tile->widths[d] = MAX(tile->widths[d], evened(dim, fft_ceil_div(wanted, step)));
    if (tile->widths[d] < widest(dim))
      return;
    run = step * fft_dim_length(tile->pass, of_target ? tile->pass->op_count : 0, dim);
  }
}

/* Gives a group enough to do, as long as every compute unit still gets some. */
static void fill_out(GpuTile *tile) {
  const FftTarget *target = tile->target;
  gint64 least = (gint64)gpu_tuning.min_tile_bytes / fft_complex_bytes(target);
  for (guint d = 0; d < tile->dims.count; d++) {
    const FftDim *dim = &tile->dims.dims[d];
    while (tile->widths[d] < widest(dim) && tile->elements < least &&
           2 * tile->elements <= gpu_tile_capacity(target) &&
           (tile->elements < MIN_ELEMENTS || tile->count >= 4 * target->machine.units)) {
      tile->widths[d] = MIN(widest(dim), 2 * tile->widths[d]);
      measure(tile);
    }
  }
}

void gpu_tile_grow(GpuTile *tile, gint64 most_elements) {
  for (guint d = 0; d < tile->dims.count; d++)
    while (tile->widths[d] < widest(&tile->dims.dims[d]) && 2 * tile->elements <= most_elements) {
      tile->widths[d] = MIN(widest(&tile->dims.dims[d]), 2 * tile->widths[d]);
      measure(tile);
    }
}

gboolean gpu_tile_halve(GpuTile *tile) {
  for (guint d = tile->dims.count; d-- > 0;)
    if (tile->widths[d] * fft_complex_bytes(tile->target) >= LONGEST_RUN / 2) {
      tile->widths[d] = evened(&tile->dims.dims[d], fft_ceil_div(tile->widths[d], 2));
      measure(tile);
      return TRUE;
    }
  return FALSE;
}

static gboolean convolves(const GpuTile *tile) {
  guint axes = 0;
  for (const FftOp *op = tile->pass->ops; op < tile->pass->ops + tile->pass->op_count; op++) {
    if (fft_op_is_transform(op) && axes & 1U << op->axis)
      return TRUE;
    axes |= fft_op_is_transform(op) ? 1U << op->axis : 0;
  }
  return FALSE;
}

/* Finds the slowest dimension of the target that a cluster can share out. */
static gboolean can_spread(GpuTile *tile) {
  if (tile->phase_count > 1 || convolves(tile))
    return FALSE;
  for (guint i = tile->dims.count; i-- > 0;) {
    const FftDim *dim = &tile->dims.dims[tile->spread = tile->target_order[i]];
    if (dim->transformed && dim->length % tile->cluster_size == 0)
      return TRUE;
  }
  return FALSE;
}

/* A pair with a ring is faster with the tiles and steps of two launches. */
static gboolean is_paired_directly(const FftPass *pass) {
  return pass->pairing && pass->source.buffer != FFT_PRIVATE && pass->target.buffer != FFT_PRIVATE;
}

/* Groups on one unit take turns at memory and arithmetic; a lone one leaves each idle in turn. */
static double crowding_cost(const GpuTile *tile) {
  gint64 resident = gpu_tile_capacity(tile->target) * tile->cluster_size / tile->elements;
  if (resident == 0)
    return INFINITY;
  gint64 bytes = tile->elements / tile->cluster_size * fft_complex_bytes(tile->target);
  resident = MIN(tile->target->machine.unit_local_bytes / bytes,
                 tile->target->machine.unit_registers * 5 / 2 / bytes);
  resident = CLAMP(resident, 1, 3);
  if (is_paired_directly(tile->pass))
    return resident == 1 ? gpu_tuning.lone_waiting_cost : 0;
  const double *by_cluster = resident == 1 ? gpu_tuning.lone_cost : gpu_tuning.twin_cost;
  gboolean is_uneven = tile->cluster_size > 1 && (tile->elements & (tile->elements - 1)) != 0;
  return (resident < 3 ? for_cluster(by_cluster, tile->cluster_size) : 0) +
         (is_uneven ? gpu_tuning.uneven_cost[resident - 1] : 0) +
         (convolves(tile) ? gpu_tuning.convolution_cost[resident - 1] : 0);
}

/* A group gets only a share of the digit that is spread, which may be the target's fastest. */
static double spreading_cost(const GpuTile *tile) {
  if (tile->cluster_size == 1)
    return 0;
  gint64 radix = MAX(tile->most_held, tile->cluster_size);
  const FftDim *dim = &tile->dims.dims[tile->spread];
  gint64 share = fft_largest_divisor(dim->length / tile->cluster_size, radix / tile->cluster_size);
  return gpu_tuning.spread_run_share *
         gpu_run_cost(gpu_tuning.tile_run_cost, share * ABS(dim->target_step));
}

static double idling_cost(const GpuTile *tile) {
  double busy = (double)tile->count / (double)tile->target->machine.units;
  return tile->is_brief ? gpu_tuning.idle_cost * MAX(1 - busy, 0) : 0;
}

/* The part of the cost that is known before the tile is. */
static double least_cost(gint64 run, gint64 cluster_size) {
  return 1 + 2 * gpu_run_cost(gpu_tuning.tile_run_cost, run) +
         for_cluster(gpu_tuning.cluster_cost, cluster_size);
}

static double try_shape(GpuTile *tile, gint64 run, gint64 cluster_size) {
  tile->cluster_size = cluster_size;
  if (cluster_size > 1 && !can_spread(tile))
    return INFINITY;
  for (guint d = 0; d < tile->dims.count; d++)
    tile->widths[d] = 1;
  widen_runs(tile, FALSE, run);
  widen_runs(tile, TRUE, run);
  measure(tile);
  return least_cost(run, cluster_size) + crowding_cost(tile) + spreading_cost(tile) +
         idling_cost(tile);
}

void gpu_tile_choose(GpuTile *tile, const FftTarget *target, const FftPass *pass) {
  tile->target = target;
  tile->pass = pass;
  tile->cost = INFINITY;
  fft_pass_dims(pass, &tile->dims);
  order_by_target(tile);
  divide_into_phases(tile);
  tile->is_brief = !pass->pairing && fft_pass_elements(pass, fft_pass_head(pass)) <=
                                         target->machine.units * gpu_tile_capacity(target);
  tile->most_held = (gint64)gpu_tuning.step_bytes / fft_complex_bytes(target);
  if (tile->is_brief || is_paired_directly(pass))
    tile->most_held = MIN(tile->most_held, (gint64)gpu_tuning.narrow_step);

  gint64 best_run = SHORTEST_RUN;
  gint64 best_cluster_size = 1;
  for (gint64 size = 1; size <= (pass->pairing ? 1 : target->machine.max_cluster_size); size++)
    for (gint64 run = LONGEST_RUN; run >= SHORTEST_RUN && least_cost(run, size) < tile->cost;
         run /= 2) {
      double cost = try_shape(tile, run, size);
      if (cost < tile->cost) {
        tile->cost = cost;
        best_run = run;
        best_cluster_size = size;
      }
    }
  try_shape(tile, best_run, best_cluster_size);
  fill_out(tile);
}
