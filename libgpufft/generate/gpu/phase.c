/* Lays out a phase: its digits, and which of them each step holds and runs along. */
#include "gpu.h"

/* Values that consecutive threads must at least cover, if a gather is to hold a digit. */
enum {
  MIN_GATHER_RUN = 32
};

gint64 gpu_digit_span(const GpuDigit *digit, const GpuStep *step) {
  return step->stage > digit->stage ? digit->size / digit->groups : digit->size;
}

gboolean gpu_step_renames(const GpuTile *tile, const GpuPhase *phases, guint phase, guint step) {
  gboolean stores = phase + 1 == tile->phase_count && step + 1 == phases[phase].step_count;
  return !stores && (phase > 0 ? step == 0 : tile->cluster_size > 1 && step == 1);
}

static void add_digit(GpuPhase *phase, GpuDigit digit) {
  g_assert(phase->digit_count < GPU_MAX_DIGITS);
  if (digit.size > 1)
    phase->digits[phase->digit_count++] = digit;
}

/* A last phase that only gathers holds the top digit of the dimension that it gathers along. The
 * rest of each index is then the same for all of a thread's values, and is worked out once. */
static gint64 gather_run(const GpuTile *tile, const GpuPhase *phase, const GpuPhase *previous,
                         guint d) {
  if (!previous || phase->ops.forward < phase->ops.middle || d != tile->target_order[0])
    return 0;
  gint64 run = 0;
  for (const GpuDigit *digit = previous->digits; digit < previous->digits + previous->digit_count;
       digit++)
    if (digit->dim == d)
      run = MAX(run, digit->weights[previous->end_time]);
  return run >= MIN_GATHER_RUN && tile->dims.dims[d].whole ? run : 0;
}

/* The digits of a dimension are added lowest first, which is the reverse of their stages. */
static void add_digits(GpuPhase *phase, const GpuTile *tile, const GpuPhase *previous, guint d,
                       const GpuRadices *stages, guint stage_count) {
  gint64 extent = gpu_phase_extent(tile, &phase->ops, d);
  if (extent < gpu_tile_extent(tile, phase->ops.forward, d))
    phase->spared = (int)d;
  if (!gpu_find_transform(tile, phase->ops.forward, phase->ops.middle, d)) {
    gint64 run = gather_run(tile, phase, previous, d);
    add_digit(phase, (GpuDigit){d, run ? run : extent, {1, 1}, -1, 1});
    if (run)
      add_digit(phase, (GpuDigit){d, fft_ceil_div(extent, run), {run, run}, 0, 1});
    return;
  }
  gint64 weight = 1;
  for (guint stage = stage_count; stage-- > 0;) {
    gint64 size = stages[stage].of[d];
    gint64 groups = stage == 0 && d == tile->spread ? tile->cluster_size : 1;
    add_digit(phase, (GpuDigit){d, size, {weight, extent / weight / size}, (int)stage, groups});
    weight *= size;
  }
}

static void place_digit(const GpuPhase *phase, GpuStep *step, guint i) {
  const GpuDigit *digit = &phase->digits[i];
  if (digit->stage == step->stage) {
    step->held[step->held_count++] = (guint8)i;
    step->size *= digit->size;
  } else {
    step->lanes[step->lane_count++] = (guint8)i;
    step->count *= gpu_digit_span(digit, step);
  }
}

/* Threads follow the order of the target's memory if `along_target`, and otherwise the source's. */
static void add_step(GpuPhase *phase, const GpuTile *tile, GpuStep step, gboolean along_target) {
  step.size = step.count = 1;
  for (guint i = 0; i < tile->dims.count; i++) {
    guint d = along_target ? tile->target_order[i] : i;
    gboolean reversed = along_target && step.goes_forward &&
                        gpu_find_transform(tile, phase->ops.forward, phase->ops.middle, d);
    for (guint j = 0; j < phase->digit_count; j++) {
      guint digit = reversed ? phase->digit_count - 1 - j : j;
      if (phase->digits[digit].dim == d)
        place_digit(phase, &step, digit);
    }
  }
  phase->steps[phase->step_count++] = step;
}

void gpu_phase_build(GpuPhase *phase, const GpuTile *tile, guint number, const GpuPhase *previous) {
  GpuRadices stages[GPU_MAX_STEPS / 2];
  int last = (int)gpu_radices_choose(tile, number, stages) - 1;
  phase->ops = tile->phases[number];
  gboolean retraces = phase->ops.backward < phase->ops.end;
  gboolean stores = number + 1 == tile->phase_count;
  phase->end_time = retraces ? GPU_BEFORE : GPU_AFTER;
  phase->digit_count = phase->step_count = 0;
  phase->spared = -1;
  for (guint d = 0; d < tile->dims.count; d++)
    add_digits(phase, tile, previous, d, stages, (guint)last + 1);

  for (int stage = 0; stage <= last; stage++) {
    GpuStep step = {stage, .goes_forward = TRUE, .goes_backward = retraces && stage == last};
    add_step(phase, tile, step, stage == last && (stores || retraces));
  }
  for (int stage = last - 1; retraces && stage >= 0; stage--)
    add_step(phase, tile, (GpuStep){stage, .goes_backward = TRUE}, stage == 0 && stores);
}
