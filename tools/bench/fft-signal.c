/* The input is a sum of tones along the whole buffer, which no transform's length is in tune with.
 * It is as dense as noise, so every element counts in every result; yet the device can make it by
 * copying one period, and any result is a product of geometric sums. Filling and checking a
 * gigabyte thus take milliseconds. */
#include "fft-signal.h"

#include <complex.h>
#include <math.h>

enum {
  PERIOD = 64 * 251, /* Elements. */
  TONES = 6,
  TAPS = 5,    /* The elements of a filter that are not zero. */
  STRETCH = 4, /* Neighbouring results that are read and judged together. */
  STRETCHES = 4 * TONES,
};

typedef long double complex Exact;

typedef struct {
  guint64 transform;
  guint64 at[FFT_MAX_RANK];
} Index;

/* In turns for each PERIOD. Tones of one amplitude, 1, start at different phases. */
static const guint64 frequencies[TONES] = {1237, 3001, 5923, 7411, 11311, 14779};

static Exact turn(guint64 numerator, guint64 denominator) {
  return cexpl(2 * M_PIl * I * (long double)(numerator % denominator) / denominator);
}

static Exact tone_at(guint tone, guint64 position) {
  return turn(frequencies[tone] * (position % PERIOD) + 1000 * tone, PERIOD);
}

static Exact signal_at(const FftLayout *layout, guint64 position) {
  Exact sum = 0;
  for (guint tone = 0; tone < TONES; tone++)
    sum += tone_at(tone, position);
  return layout->real ? creall(sum) : sum;
}

/* Reals, whatever the layout: a complex element is two of them. */
static void put_real(const FftTask *task, void *reals, gsize i, long double value) {
  if (task->is_double)
    ((double *)reals)[i] = (double)value;
  else
    ((float *)reals)[i] = (float)value;
}

static long double get_real(const FftTask *task, const void *reals, gsize i) {
  return task->is_double ? ((const double *)reals)[i] : ((const float *)reals)[i];
}

GpucoreBuffer *fft_signal_upload(const FftTask *task, GpucoreContext *context, GError **error) {
  FftLayout layout = fft_task_layout(task, FFT_INPUT);
  g_autofree void *period = g_malloc(PERIOD * layout.element_size);
  for (gsize i = 0; i < PERIOD; i++) {
    Exact value = signal_at(&layout, i);
    put_real(task, period, layout.real ? i : 2 * i, creall(value));
    if (!layout.real)
      put_real(task, period, 2 * i + 1, cimagl(value));
  }
  return gpucore_buffer_new_from_data(context, period, PERIOD * layout.element_size, error);
}

gboolean fft_signal_spread(const FftTask *task, GpucoreBuffer *period, GpucoreQueue *queue,
                           GError **error) {
  guint64 size = fft_task_layout(task, FFT_INPUT).size;
  guint64 done = MIN(size, gpucore_buffer_get_size(period));
  if (!gpucore_queue_copy(queue, task->input, 0, period, 0, done, error))
    return FALSE;
  for (; done < size; done *= 2)
    if (!gpucore_queue_copy(queue, task->input, done, task->input, 0, MIN(done, size - done),
                            error))
      return FALSE;
  return TRUE;
}

static guint64 get_stride(const FftTask *task, const FftLayout *layout, guint axis) {
  guint64 stride = 1;
  for (guint inner = axis + 1; inner < task->rank; inner++)
    stride *= inner == task->rank - 1 ? layout->row_stride : task->shape[inner];
  return stride;
}

static guint64 locate(const FftTask *task, const FftLayout *layout, const Index *index) {
  guint64 position = index->transform * layout->distance;
  for (guint axis = 0; axis < task->rank; axis++)
    position += index->at[axis] * get_stride(task, layout, axis);
  return position;
}

/* A filter is 1 at its taps, which are spread over the array. */
static guint find_taps(const FftTask *task, Index *taps) {
  guint count = MIN(TAPS, fft_task_points(task));
  for (guint tap = 0; tap < count; tap++) {
    guint64 position = fft_task_points(task) * (tap + 1) / count - 1;
    taps[tap] = (Index){0};
    for (guint axis = task->rank; axis-- > 0; position /= task->shape[axis])
      taps[tap].at[axis] = position % task->shape[axis];
  }
  return count;
}

GpucoreBuffer *fft_signal_make_filter(const FftTask *task, GpucoreQueue *queue, GError **error) {
  FftLayout layout = fft_task_layout(task, FFT_INPUT);
  guint64 size = layout.distance * layout.element_size;
  g_autoptr(GpucoreBuffer) filter =
      gpucore_buffer_new(gpucore_queue_get_context(queue), size, error);
  if (!filter || !gpucore_queue_fill(queue, filter, 0, size, "", 1, error))
    return NULL;
  double one[2] = {0};
  put_real(task, one, 0, 1);
  Index taps[TAPS];
  for (guint tap = find_taps(task, taps); tap-- > 0;)
    if (!gpucore_queue_write(queue, filter, locate(task, &layout, &taps[tap]) * layout.element_size,
                             one, layout.element_size, error))
      return NULL;
  return g_steal_pointer(&filter);
}

static Exact convolution_at(const FftTask *task, const FftLayout *input, const Index *index) {
  Index taps[TAPS];
  Exact sum = 0;
  for (guint tap = find_taps(task, taps); tap-- > 0;) {
    Index source = *index;
    for (guint axis = 0; axis < task->rank; axis++)
      source.at[axis] =
          (index->at[axis] + task->shape[axis] - taps[tap].at[axis]) % task->shape[axis];
    sum += signal_at(input, locate(task, input, &source));
  }
  return sum;
}

/* The sum for n below `length` of exp(2 pi i n (step / PERIOD + k / length)). */
static Exact geometric_sum(guint64 step, guint64 k, guint64 length) {
  guint64 whole = PERIOD * length;
  gint64 ratio = (gint64)((step * length + k * PERIOD + whole / 2) % whole) - (gint64)(whole / 2);
  if (ratio == 0)
    return length;
  /* The divisor is 1 - exp(2 i angle), in a form that stays accurate for a small angle. */
  long double angle = M_PIl * (long double)ratio / whole;
  return (1 - turn(step * length, PERIOD)) / (-2 * I * sinl(angle) * cexpl(I * angle));
}

/* The tone's turns for each PERIOD steps along an axis. */
static guint64 get_step(const FftTask *task, const FftLayout *input, guint tone, guint axis) {
  return frequencies[tone] * (get_stride(task, input, axis) % PERIOD) % PERIOD;
}

static Exact transform_tone(const FftTask *task, const FftLayout *input, const Index *index,
                            guint tone, gboolean inverse) {
  Exact product = tone_at(tone, index->transform * input->distance);
  for (guint axis = 0; axis < task->rank; axis++) {
    guint64 length = task->shape[axis];
    guint64 k = inverse ? index->at[axis] : length - index->at[axis];
    product *= geometric_sum(get_step(task, input, tone, axis), k, length);
  }
  return product;
}

static Exact expected_at(const FftTask *task, const Index *index) {
  FftLayout input = fft_task_layout(task, FFT_INPUT);
  FftLayout output = fft_task_layout(task, FFT_OUTPUT);
  if (task->convolution)
    return convolution_at(task, &input, index);
  if (output.real)
    return fft_task_points(task) * signal_at(&output, locate(task, &output, index));
  Exact sum = 0;
  for (guint tone = 0; tone < TONES; tone++) {
    Exact whole = transform_tone(task, &input, index, tone, task->inverse);
    sum +=
        task->real ? (whole + conjl(transform_tone(task, &input, index, tone, TRUE))) / 2 : whole;
  }
  return sum;
}

/* Half of the stretches lie on a tone's peak, and the rest anywhere. The first and the last
 * transform are among them. */
static Index pick_stretch(const FftTask *task, guint number, GRand *random) {
  FftLayout input = fft_task_layout(task, FFT_INPUT);
  guint64 row_length = fft_task_layout(task, FFT_OUTPUT).row_length;
  double place = number < 4 ? (double)(number >= 2) : g_rand_double(random);
  Index index = {(guint64)(place * (double)(task->batch - 1)), {0}};
  for (guint axis = 0; axis < task->rank; axis++) {
    double peak = (double)get_step(task, &input, number / 2 % TONES, axis) / PERIOD;
    double fraction = number % 2 ? g_rand_double(random) : task->inverse ? 1 - peak : peak;
    index.at[axis] = (guint64)(fraction * (double)task->shape[axis]) % task->shape[axis];
  }
  index.at[task->rank - 1] %= row_length;
  return index;
}

/* The error of a stretch, relative to its own size or that of a typical one, if larger. */
static gboolean measure_stretch(const FftTask *task, GpucoreQueue *queue, Index index,
                                double *relative, GError **error) {
  FftLayout output = fft_task_layout(task, FFT_OUTPUT);
  guint64 *along = &index.at[task->rank - 1];
  guint64 count = MIN(STRETCH, output.row_length - *along);
  double reals[2 * STRETCH];
  if (!gpucore_queue_read(queue, task->output, locate(task, &output, &index) * output.element_size,
                          reals, count * output.element_size, error))
    return FALSE;
  long double distance = 0;
  long double norm = sqrtl(TONES * (task->convolution ? TAPS : (long double)fft_task_points(task)));
  for (guint64 i = 0; i < count; i++, ++*along) {
    Exact expected = expected_at(task, &index);
    Exact found = output.real ? get_real(task, reals, i)
                              : get_real(task, reals, 2 * i) + I * get_real(task, reals, 2 * i + 1);
    distance = hypotl(distance, cabsl(found - expected));
    norm = hypotl(norm, cabsl(expected));
  }
  *relative = (double)(distance / norm);
  return TRUE;
}

gboolean fft_signal_check(const FftTask *task, GpucoreQueue *queue, GError **error) {
  g_autoptr(GRand) random = g_rand_new_with_seed(1);
  double total = 0;
  for (guint number = 0; number < STRETCHES; number++) {
    double relative = 0;
    if (!measure_stretch(task, queue, pick_stretch(task, number, random), &relative, error))
      return FALSE;
    total = hypot(total, relative / sqrt(STRETCHES));
  }
  /* This tells right from wrong. The tests measure accuracy. */
  double bound = task->is_double ? 1e-12 : 2e-5;
  return total <= bound || tool_fail(error, "wrong result: the relative error is %.2g", total);
}
