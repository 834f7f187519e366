/* A batch of transforms to time, as gpucore and its peers are given it. */
#ifndef FFT_TASK_H
#define FFT_TASK_H

#include "bench.h"

#define FFT_MAX_RANK 3

/* Arrays are contiguous, except that real rows are padded in place. Nothing is normalised but a
 * convolution, which is circular and out of place, with a filter of the signal's shape. */
typedef struct {
  guint rank;
  guint64 shape[FFT_MAX_RANK];
  guint64 batch;
  gboolean real, is_double, inverse, in_place, fast_math, convolution;
  GpucoreBuffer *input, *output; /* One buffer twice, in place. */
  GpucoreBuffer *filter;
} FftTask;

typedef enum {
  FFT_INPUT,
  FFT_OUTPUT,
} FftSide;

/* One of a task's arrays, seen as rows along the last axis. */
typedef struct {
  gboolean real;
  guint64 element_size;
  guint64 row_length, row_stride; /* In elements. */
  guint64 distance;               /* From one transform to the next, in elements. */
  guint64 size;                   /* Of the whole batch, in bytes. */
} FftLayout;

/* The points of one transform. */
static inline guint64 fft_task_points(const FftTask *task) {
  guint64 points = 1;
  for (guint axis = 0; axis < task->rank; axis++)
    points *= task->shape[axis];
  return points;
}

static inline FftLayout fft_task_layout(const FftTask *task, FftSide side) {
  guint64 length = task->shape[task->rank - 1];
  gboolean half_spectrum = task->real && !task->convolution && (side == FFT_INPUT) == task->inverse;
  FftLayout layout = {.real = task->real && !half_spectrum};
  layout.element_size = (task->is_double ? sizeof(double) : sizeof(float)) * (layout.real ? 1 : 2);
  layout.row_length = half_spectrum ? length / 2 + 1 : length;
  layout.row_stride = layout.real && task->in_place ? 2 * (length / 2 + 1) : layout.row_length;
  layout.distance = fft_task_points(task) / length * layout.row_stride;
  layout.size = task->batch * layout.distance * layout.element_size;
  return layout;
}

#endif
