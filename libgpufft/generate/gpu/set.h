/* A set: the values that one thread holds together in a step. */
#ifndef FFT_GPU_SET_H
#define FFT_GPU_SET_H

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
} GpuSet;

/* Where one of a set's values lies. */
typedef struct {
  IrValue in_tile[FFT_MAX_DIMS];
  IrValue place[FFT_MAX_DIMS]; /* Kept within the array, where the tile overhangs it. */
  IrValue index[FFT_MAX_AXES];
  IrValue inside;
} GpuPosition;

/* set-places.c */

/* Sets `active` and `digits` for the thread's set in one round of the step. */
void gpu_set_claim(GpuSet *set, gint64 round);

/* Digit `i` of value `j`, if the step holds that digit; otherwise 0. */
gint64 gpu_set_digit(const GpuSet *set, guint i, gint64 j);
GpuPosition gpu_set_locate(const GpuSet *set, gint64 j, GpuTime time, gboolean in_source);
IrValue gpu_set_slot(const GpuSet *set, gint64 j, GpuLayout layout);

/* The slot of a line's spare number. `in_tile` is any place in that line. */
IrValue gpu_spare_slot(const GpuGenerator *generator, const GpuPhase *phase,
                       const IrValue *in_tile);

/* A value that starts a later phase: its formulas, on the results of the phase before. */
Complex gpu_set_gather(const GpuSet *set, const GpuPosition *position);

/* set-transform.c */
void gpu_set_transform(const GpuSet *set);
Complex gpu_set_pass_twiddle(const GpuSet *set, gint64 j, const GpuPosition *position);

#endif
