/* Gives each digit its stride in local memory, padded so that few accesses share a bank.
 *
 * Padding, unlike a swizzle, keeps the slots of a thread's values at constant distances. Each
 * step's first threads are simulated, and the strides are improved one at a time. */
#include "gpu.h"

#include <math.h>

enum {
  BANK_BYTES = 128, /* What all banks together deliver at once. */
  MAX_BANKS = 16,
  SAMPLE = 96, /* Threads. */
  ROUNDS = 3,
  UNPADDED = -1,
};

/* The cost of doubling the memory, in accesses. */
static const double SIZE_COST = 2;

typedef struct {
  guint threads;
  double accesses;
  guint16 values[SAMPLE][GPU_MAX_DIGITS];
} Pattern;

typedef struct {
  GpuPhase *phase;
  GpuLayout which;
  GArray *patterns;
  gint64 granule; /* Padding is a multiple of this many slots. */
  gint64 banks;
  gint64 capacity;
} Simulation;

/* The digits from the innermost out, and the bank that each stride should lead to. */
typedef struct {
  guint order[GPU_MAX_DIGITS];
  int residues[GPU_MAX_DIGITS];
  double cost;
} Layout;

static Pattern *add_pattern(GArray *patterns, const GpuPhase *phase, const GpuStep *step,
                            double accesses) {
  g_array_set_size(patterns, patterns->len + 1);
  Pattern *pattern = &g_array_index(patterns, Pattern, patterns->len - 1);
  pattern->threads = (guint)MIN(step->count, SAMPLE);
  pattern->accesses = accesses;
  for (guint thread = 0; thread < pattern->threads; thread++)
    for (gint64 i = 0, rest = thread; i < step->lane_count; i++) {
      gint64 span = gpu_digit_span(&phase->digits[step->lanes[i]], step);
      pattern->values[thread][step->lanes[i]] = (guint16)(rest % span);
      rest /= span;
    }
  return pattern;
}

/* The next phase reads by its own digits; its formulas are taken to read near where they write. */
static void add_reading_by_next(GArray *patterns, const GpuPhase *phase, const GpuPhase *next) {
  Pattern *pattern = add_pattern(patterns, next, next->steps, 2);
  for (guint thread = 0; thread < pattern->threads; thread++) {
    guint16 *values = pattern->values[thread];
    gint64 place[FFT_MAX_DIMS] = {0};
    for (guint i = 0; i < next->digit_count; i++)
      place[next->digits[i].dim] += values[i] * next->digits[i].weights[GPU_BEFORE];
    for (guint i = 0; i < phase->digit_count; i++) {
      const GpuDigit *digit = &phase->digits[i];
      values[i] = (guint16)(place[digit->dim] / digit->weights[phase->end_time] % digit->size);
    }
  }
}

/* How many times longer than the least a pattern takes. */
static double conflicts(const Simulation *simulation, const Pattern *pattern) {
  const GpuPhase *phase = simulation->phase;
  gint64 turns = 0;
  for (guint first = 0; first < pattern->threads; first += simulation->banks) {
    gint64 users[MAX_BANKS] = {0};
    gint64 most = 0;
    for (guint thread = first; thread < MIN(first + simulation->banks, pattern->threads);
         thread++) {
      gint64 slot = 0;
      for (guint i = 0; i < phase->digit_count; i++)
        slot += pattern->values[thread][i] * phase->digits[i].strides[simulation->which];
      gint64 bank = slot & (simulation->banks - 1);
      users[bank]++;
      most = MAX(most, users[bank]);
    }
    turns += most;
  }
  return (double)turns / (double)fft_ceil_div(pattern->threads, simulation->banks);
}

static double apply(const Simulation *simulation, const Layout *layout) {
  GpuPhase *phase = simulation->phase;
  gint64 elements = 1;
  phase->slots = 1;
  for (guint i = 0; i < phase->digit_count; i++) {
    GpuDigit *digit = &phase->digits[layout->order[i]];
    gint64 stride = phase->slots;
    if (layout->residues[i] != UNPADDED)
      stride += (layout->residues[i] - stride) & (simulation->banks - 1);
    digit->strides[simulation->which] = stride;
    phase->slots += (digit->size / digit->groups - 1) * stride;
    elements *= digit->size / digit->groups;
  }
  if (phase->slots > simulation->capacity)
    return INFINITY;
  double cost = SIZE_COST * (double)phase->slots / (double)elements;
  for (guint i = 0; i < simulation->patterns->len; i++) {
    const Pattern *pattern = &g_array_index(simulation->patterns, Pattern, i);
    cost += pattern->accesses * conflicts(simulation, pattern);
  }
  return cost;
}

static Layout improve(const Simulation *simulation, Layout best) {
  best.cost = apply(simulation, &best);
  for (guint round = 0; round < ROUNDS; round++) {
    double before = best.cost;
    for (guint i = 1; i < simulation->phase->digit_count; i++)
      for (int residue = UNPADDED; residue < simulation->banks; residue++) {
        if (residue != UNPADDED && residue % simulation->granule != 0)
          continue;
        Layout trial = best;
        trial.residues[i] = residue;
        trial.cost = apply(simulation, &trial);
        best = trial.cost < best.cost ? trial : best;
      }
    if (best.cost == before)
      break;
  }
  return best;
}

/* The digits as a step's threads run along them, then those that it holds; or as they come. */
static Layout layout_for(const GpuPhase *phase, const GpuStep *step) {
  Layout layout = {0};
  for (guint i = 0; i < phase->digit_count; i++) {
    layout.order[i] = i;
    if (step)
      layout.order[i] = i < step->lane_count ? step->lanes[i] : step->held[i - step->lane_count];
    layout.residues[i] = UNPADDED;
  }
  return layout;
}

static gint64 count_spares(const GpuPhase *phase) {
  gint64 lines = phase->spared >= 0;
  for (const GpuDigit *digit = phase->digits; digit < phase->digits + phase->digit_count; digit++)
    lines *= (int)digit->dim == phase->spared ? 1 : digit->size;
  return lines;
}

/* Lays out the slots that steps `first` to `last` share. Returns their number. */
static gint64 lay_out(GpuPhase *phase, const GpuTile *tile, GpuLayout which, guint first,
                      guint last, const GpuPhase *next) {
  g_autoptr(GArray) patterns = g_array_new(FALSE, TRUE, sizeof(Pattern));
  for (guint s = first; s <= last; s++)
    add_pattern(patterns, phase, &phase->steps[s], (s > first) + (s < last || next));
  if (next)
    add_reading_by_next(patterns, phase, next);

  gint64 bytes = fft_complex_bytes(tile->target);
  Simulation simulation = {phase,
                           which,
                           patterns,
                           .granule = which == GPU_SENT ? GPU_SECTOR / bytes : 1,
                           .banks = BANK_BYTES / bytes,
                           .capacity =
                               tile->target->machine.local_bytes / bytes - count_spares(phase)};
  Layout best = improve(&simulation, layout_for(phase, NULL));
  for (guint s = first; s <= (which == GPU_SENT ? first : last); s++) {
    Layout other = improve(&simulation, layout_for(phase, &phase->steps[s]));
    best = other.cost <= best.cost ? other : best;
  }
  apply(&simulation, &best);
  return phase->slots;
}

void gpu_slots_lay_out(GpuPhase *phase, const GpuTile *tile, const GpuPhase *next) {
  guint first = tile->cluster_size > 1 ? 1 : 0;
  guint last = phase->step_count - 1;
  gint64 sent = first > 0 ? lay_out(phase, tile, GPU_SENT, 0, 1, NULL) : 0;
  gint64 kept = first < last || next ? lay_out(phase, tile, GPU_KEPT, first, last, next) : 0;
  phase->first_spare = MAX(sent, kept);
  phase->slots = phase->first_spare + count_spares(phase);
}
