/* Chooses the lanes of a pass, and estimates what it then costs. */
#include "cpu.h"

#include <math.h>

enum {
  MIN_LANES = 4,
  LEVEL_1_BYTES = 32 << 10,
  SHARED_WORK = 1 << 14, /* Elements that are worth a second core. */
  PLAIN_TILE = 4096,     /* Elements, in a pass with no transform. */
};

/* In passes. */
static const double SPILL_COST = 0.12; /* For each doubling of the buffers beyond the cache. */
static const double ELEMENT_COPY_COST = 1.5;

static guint widest(const FftTarget *target) {
  return (guint)MAX(target->machine.vector_bytes / fft_real_bytes(target), MIN_LANES);
}

gint64 cpu_sweep_length(const CpuSweep *sweep, guint position) {
  return fft_dim_length(sweep->pass, position, &sweep->dims.dims[sweep->line]);
}

static gboolean needs_lane_index(const CpuSweep *sweep, const FftOp *op) {
  const FftDim *line = &sweep->dims.dims[sweep->line];
  return op->formula && op->formula->reach != FFT_READS_BLINDLY && !op->filter &&
         (!line->whole || op->axis != line->axis || op->formula->sees_other_axes);
}

static void divide_ops(CpuSweep *sweep) {
  const FftPass *pass = sweep->pass;
  sweep->vector_begin = sweep->vector_end = fft_pass_head(pass);
  while (sweep->vector_begin > 0 && !needs_lane_index(sweep, &pass->ops[sweep->vector_begin - 1]))
    sweep->vector_begin--;
  while (sweep->vector_end < pass->op_count &&
         !needs_lane_index(sweep, &pass->ops[sweep->vector_end]))
    sweep->vector_end++;
  for (guint position = sweep->vector_begin; position <= sweep->vector_end; position++)
    sweep->longest = MAX(sweep->longest, cpu_sweep_length(sweep, position));
}

CpuSide cpu_sweep_source(const CpuSweep *sweep) {
  return (CpuSide){&sweep->pass->source, sweep->vector_begin, sweep->vector_begin > 0};
}

CpuSide cpu_sweep_target(const CpuSweep *sweep) {
  return (CpuSide){&sweep->pass->target, sweep->vector_end,
                   sweep->vector_end < sweep->pass->op_count};
}

static gboolean is_contiguous(const CpuSweep *sweep, CpuSide side, guint d) {
  const FftDim *dim = &sweep->dims.dims[d];
  gint64 weight =
      side.position <= fft_pass_head(sweep->pass) ? dim->source_weight : dim->target_weight;
  return !side.has_formulas && fft_array_is_plain(side.array) &&
         weight * fft_array_step(side.array, dim->axis) == fft_array_number_bytes(side.array);
}

CpuCopy cpu_sweep_copy(const CpuSweep *sweep, CpuSide side) {
  if (sweep->lane_dim < sweep->dims.count && is_contiguous(sweep, side, sweep->lane_dim))
    return CPU_COLUMNS;
  gint64 reals =
      cpu_sweep_length(sweep, side.position) * (side.array->elements == FFT_REAL_ELEMENTS ? 1 : 2);
  return is_contiguous(sweep, side, sweep->line) && reals >= sweep->lanes ? CPU_ROWS : CPU_ELEMENTS;
}

gboolean cpu_sweep_is_direct(const CpuSweep *sweep, CpuSide side) {
  return cpu_sweep_copy(sweep, side) == CPU_COLUMNS && sweep->lane_length % sweep->lanes == 0;
}

static guint find_columns(const CpuSweep *sweep, CpuSide side) {
  guint d = 0;
  while (d < sweep->dims.count &&
         (d == sweep->line || sweep->dims.dims[d].open || sweep->dims.dims[d].length < MIN_LANES ||
          !is_contiguous(sweep, side, d)))
    d++;
  return d;
}

gint64 cpu_sweep_lines(const CpuSweep *sweep) {
  gint64 lines = 1;
  for (guint d = 0; d < sweep->dims.count; d++)
    lines *= d == sweep->line ? 1 : sweep->dims.dims[d].length;
  return lines;
}

static void choose_lanes(CpuSweep *sweep) {
  gint64 lines = cpu_sweep_lines(sweep);
  sweep->lane_dim = find_columns(sweep, cpu_sweep_source(sweep));
  if (sweep->lane_dim == sweep->dims.count)
    sweep->lane_dim = find_columns(sweep, cpu_sweep_target(sweep));
  gboolean has_columns = sweep->lane_dim < sweep->dims.count;
  sweep->lane_length = has_columns ? sweep->dims.dims[sweep->lane_dim].length : lines;

  /* Narrower vectors are better than copying by the element. */
  gint64 room = has_columns ? sweep->lane_length : 2 * lines - 1;
  if (is_contiguous(sweep, cpu_sweep_source(sweep), sweep->line))
    room = MIN(room, 2 * cpu_sweep_length(sweep, sweep->vector_begin));
  if (is_contiguous(sweep, cpu_sweep_target(sweep), sweep->line))
    room = MIN(room, 2 * cpu_sweep_length(sweep, sweep->vector_end));
  sweep->lanes = widest(sweep->target);
  while (sweep->lanes > MIN_LANES &&
         (sweep->lanes > room ||
          2 * cpu_sweep_buffer_bytes(sweep) > sweep->target->machine.local_bytes))
    sweep->lanes /= 2;
  gboolean has_reals = sweep->pass->source.elements == FFT_REAL_ELEMENTS ||
                       sweep->pass->target.elements == FFT_REAL_ELEMENTS;
  sweep->span = has_reals ? sweep->lanes : cpu_shuffle_span(sweep->target);
  sweep->tile_count = lines / sweep->lane_length * fft_ceil_div(sweep->lane_length, sweep->lanes);
}

/* With no transform there is no line, and a tile is a run of single elements. */
static void shape_plain_pass(CpuSweep *sweep) {
  sweep->lane_dim = sweep->dims.count;
  sweep->lane_length = fft_pass_elements(sweep->pass, sweep->pass->op_count);
  sweep->lanes = PLAIN_TILE;
  sweep->tile_count = fft_ceil_div(sweep->lane_length, sweep->lanes);
  sweep->vector_begin = sweep->vector_end = sweep->pass->op_count;
}

void cpu_sweep_shape(CpuSweep *sweep, const FftTarget *target, const FftPass *pass) {
  sweep->target = target;
  sweep->pass = pass;
  sweep->longest = 0;
  fft_pass_dims(pass, &sweep->dims);
  for (sweep->line = 0; sweep->line < sweep->dims.count; sweep->line++)
    if (sweep->dims.dims[sweep->line].transformed) {
      divide_ops(sweep);
      choose_lanes(sweep);
      return;
    }
  shape_plain_pass(sweep);
}

gint64 cpu_sweep_buffer_bytes(const CpuSweep *sweep) {
  return sweep->longest * sweep->lanes * fft_complex_bytes(sweep->target);
}

/* The caller's code takes one element at a time. A vector of pairs has twice the lanes. */
guint cpu_sweep_formula_lanes(const CpuSweep *sweep) {
  const FftPass *pass = sweep->pass;
  for (const FftOp *op = pass->ops; op < pass->ops + pass->op_count; op++)
    if (op->formula == &fft_ride)
      return 1;
  if (fft_array_is_mediated(&pass->source) || fft_array_is_mediated(&pass->target))
    return 1;
  return MIN(MIN(sweep->lanes, widest(sweep->target)), IR_MAX_LANES / 2);
}

double cpu_sweep_cost(const CpuSweep *sweep) {
  if (sweep->line == sweep->dims.count)
    return 2 * ELEMENT_COPY_COST;
  for (guint d = sweep->line + 1; d < sweep->dims.count; d++)
    if (sweep->dims.dims[d].transformed)
      return INFINITY;
  gint64 bytes = 2 * cpu_sweep_buffer_bytes(sweep);
  /* However small the limit, a line of one butterfly must be possible. */
  if (bytes > sweep->target->machine.local_bytes && sweep->longest > FFT_MAX_PRIME + 1)
    return INFINITY;

  gint64 elements = fft_pass_elements(sweep->pass, fft_pass_head(sweep->pass));
  double lines = (double)elements / (double)sweep->dims.dims[sweep->line].length;
  double cost = (1 + SPILL_COST * MAX(log2((double)bytes / LEVEL_1_BYTES), 0)) *
                (double)(sweep->tile_count * widest(sweep->target)) / lines;
  cost += ELEMENT_COPY_COST * ((cpu_sweep_copy(sweep, cpu_sweep_source(sweep)) == CPU_ELEMENTS) +
                               (cpu_sweep_copy(sweep, cpu_sweep_target(sweep)) == CPU_ELEMENTS));
  gint64 cores = CLAMP(elements / SHARED_WORK, 1, sweep->target->machine.units);
  return cost * (double)(fft_ceil_div(sweep->tile_count, cores) * cores) /
         (double)sweep->tile_count;
}
