/* SciPy's definitions, one axis at a time over FFTW's unnormalised transforms. */
#include "reference.h"

#include <fftw3.h>
#include <math.h>

static guint halved_axis(const Case *c) {
  CaseList axes = case_get_axes(c);
  return (guint)axes.at[axes.count - 1] + 1;
}

Shape reference_shape(gint64 batch, const CaseList *lengths) {
  Shape shape = {lengths->count + 1, {MAX(batch, 1)}};
  memcpy(shape.at + 1, lengths->at, sizeof lengths->at);
  return shape;
}

static Shape transform_shape(const Case *c, gboolean spectrum) {
  Shape shape = reference_shape(c->batch.at[0], &c->shape);
  if (c->kind == GPUFFT_REAL && spectrum)
    shape.at[halved_axis(c)] = shape.at[halved_axis(c)] / 2 + 1;
  return shape;
}

Shape reference_input_shape(const Case *c) {
  return transform_shape(c, c->direction == GPUFFT_INVERSE);
}

Shape reference_output_shape(const Case *c) {
  if (!c->filter.count)
    return transform_shape(c, c->direction == GPUFFT_FORWARD);
  Shape shape = reference_input_shape(c);
  for (guint i = 0; i < c->filter.count; i++) {
    if (c->mode == GPUFFT_MODE_FULL)
      shape.at[i + 1] += c->filter.at[i] - 1;
    else if (c->mode == GPUFFT_MODE_VALID)
      shape.at[i + 1] = ABS(c->shape.at[i] - c->filter.at[i]) + 1;
  }
  return shape;
}

/* An array seen as `outer` x `length` x `inner`. */
typedef struct {
  gint64 outer, length, inner;
} Lines;

static Lines get_lines(const Dense *dense, guint axis) {
  Shape before = {axis, {0}};
  memcpy(before.at, dense->shape.at, sizeof before.at);
  gint64 outer = shape_count(&before);
  return (Lines){outer, dense->shape.at[axis], dense->count / outer / dense->shape.at[axis]};
}

static void run_plan(fftwl_plan plan) {
  g_assert(plan);
  fftwl_execute(plan);
  fftwl_destroy_plan(plan);
}

static void fourier(Dense *dense, guint axis, GpufftDirection direction) {
  Lines l = get_lines(dense, axis);
  fftwl_iodim64 line = {l.length, l.inner, l.inner};
  fftwl_iodim64 loops[] = {{l.outer, l.length * l.inner, l.length * l.inner}, {l.inner, 1, 1}};
  run_plan(fftwl_plan_guru64_dft(1, &line, 2, loops, dense->data, dense->data,
                                 direction == GPUFFT_FORWARD ? FFTW_FORWARD : FFTW_BACKWARD,
                                 FFTW_ESTIMATE));
}

/* Like NumPy, FFTW ignores the imaginary parts at frequency 0 and N / 2 of each line. */
static Dense *half_spectrum_to_real(Dense *spectrum, guint axis, const Shape *shape) {
  Dense *real = dense_new(shape);
  Lines in = get_lines(spectrum, axis);
  Lines out = get_lines(real, axis);
  fftwl_iodim64 line = {out.length, in.inner, 2 * out.inner};
  fftwl_iodim64 loops[] = {{in.outer, in.length * in.inner, 2 * out.length * out.inner},
                           {in.inner, 1, 2}};
  run_plan(fftwl_plan_guru64_dft_c2r(1, &line, 2, loops, spectrum->data, (long double *)real->data,
                                     FFTW_ESTIMATE));
  return real;
}

enum {
  FIRST = 1,
  LAST = 2,
};

static void scale_ends(Dense *dense, guint axis, guint ends, long double factor) {
  Lines l = get_lines(dense, axis);
  for (gint64 i = 0; ends && i < dense->count; i++) {
    gint64 along = i / l.inner % l.length;
    if (((ends & FIRST) && along == 0) || ((ends & LAST) && along == l.length - 1))
      dense->data[i] *= factor;
  }
}

static void trigonometric(Dense *dense, guint axis, const Case *c) {
  /* The ends that are weighted by the root of two make each matrix orthogonal. */
  static const struct {
    fftwl_r2r_kind fftw;
    GpufftKind inverse;
    guint input_ends, output_ends;
  } kinds[] = {
      [GPUFFT_DCT_1] = {FFTW_REDFT00, GPUFFT_DCT_1, FIRST | LAST, FIRST | LAST},
      [GPUFFT_DCT_2] = {FFTW_REDFT10, GPUFFT_DCT_3, 0, FIRST},
      [GPUFFT_DCT_3] = {FFTW_REDFT01, GPUFFT_DCT_2, FIRST, 0},
      [GPUFFT_DCT_4] = {FFTW_REDFT11, GPUFFT_DCT_4, 0, 0},
      [GPUFFT_DST_1] = {FFTW_RODFT00, GPUFFT_DST_1, 0, 0},
      [GPUFFT_DST_2] = {FFTW_RODFT10, GPUFFT_DST_3, 0, LAST},
      [GPUFFT_DST_3] = {FFTW_RODFT01, GPUFFT_DST_2, LAST, 0},
      [GPUFFT_DST_4] = {FFTW_RODFT11, GPUFFT_DST_4, 0, 0},
  };
  GpufftKind kind = c->direction == GPUFFT_FORWARD ? c->kind : kinds[c->kind].inverse;
  gboolean ortho = c->norm == GPUFFT_NORM_ORTHO;
  Lines l = get_lines(dense, axis);
  gint64 step = 2 * l.inner;
  fftwl_iodim64 line = {l.length, step, step};
  fftwl_iodim64 loops[] = {{l.outer, l.length * step, l.length * step}, {l.inner, 2, 2}};
  long double *data = (long double *)dense->data;
  scale_ends(dense, axis, ortho ? kinds[kind].input_ends : 0, sqrtl(2));
  run_plan(fftwl_plan_guru64_r2r(1, &line, 2, loops, data, data, &kinds[kind].fftw, FFTW_ESTIMATE));
  scale_ends(dense, axis, ortho ? kinds[kind].output_ends : 0, sqrtl(0.5L));
}

static void normalise(Dense *dense, const Case *c) {
  CaseList axes = case_get_axes(c);
  long double length = 1;
  for (guint i = 0; i < axes.count; i++)
    length *= case_logical_length(c->kind, c->shape.at[axes.at[i]]);
  GpufftNorm dividing = c->direction == GPUFFT_FORWARD ? GPUFFT_NORM_FORWARD : GPUFFT_NORM_BACKWARD;
  long double divisor = c->norm == GPUFFT_NORM_ORTHO ? sqrtl(length)
                        : c->norm == dividing        ? length
                                                     : 1;
  for (gint64 i = 0; i < dense->count; i++)
    dense->data[i] /= divisor;
}

Dense *reference_transform(const Case *c, const Dense *input) {
  g_autoptr(Dense) work = dense_window(input, NULL, &input->shape);
  gboolean to_real = c->kind == GPUFFT_REAL && c->direction == GPUFFT_INVERSE;
  CaseList axes = case_get_axes(c);
  for (guint i = 0; i < axes.count - to_real; i++) {
    if (c->kind <= GPUFFT_REAL)
      fourier(work, (guint)axes.at[i] + 1, c->direction);
    else
      trigonometric(work, (guint)axes.at[i] + 1, c);
  }
  Shape shape = reference_output_shape(c);
  Dense *output = to_real ? half_spectrum_to_real(work, halved_axis(c), &shape)
                          : dense_window(work, NULL, &shape);
  normalise(output, c);
  return output;
}

static void fourier_each(Dense *batch, GpufftDirection direction) {
  for (guint axis = 1; axis < batch->shape.rank; axis++)
    fourier(batch, axis, direction);
}

Dense *reference_convolve(const Case *c, const Dense *signal, const Dense *filter) {
  gboolean circular = c->mode == GPUFFT_MODE_CIRCULAR;
  g_autoptr(Dense) taps = dense_window(filter, NULL, &filter->shape);
  for (gint64 i = 0; c->correlate && !circular && i < taps->count; i++)
    taps->data[i] = conjl(filter->data[taps->count - 1 - i]);

  Shape output = reference_output_shape(c);
  Shape full = signal->shape;
  gint64 start[DENSE_MAX_RANK] = {0};
  for (guint axis = 1; axis < full.rank && !circular; axis++) {
    full.at[axis] += filter->shape.at[axis] - 1;
    start[axis] = (full.at[axis] - output.at[axis]) / 2;
  }
  g_autoptr(Dense) product = dense_window(signal, NULL, &full);
  full.at[0] = 1;
  g_autoptr(Dense) spectrum = dense_window(taps, NULL, &full);
  fourier_each(product, GPUFFT_FORWARD);
  fourier_each(spectrum, GPUFFT_FORWARD);
  for (gint64 i = 0; i < product->count; i++) {
    Exact factor = spectrum->data[i % spectrum->count] / spectrum->count;
    product->data[i] *= c->correlate && circular ? conjl(factor) : factor;
  }
  fourier_each(product, GPUFFT_INVERSE);
  return dense_window(product, start, &output);
}
