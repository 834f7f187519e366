/* Arrays of more than 2^31 elements, too large for a reference on the host. The input is a
 * constant with a few impulses, whose transform is known at any position; positions are sampled. */
#include "suite.h"

#include "image.h"
#include "reference.h"

#include <math.h>

enum {
  IMPULSES = 6,
  SAMPLES = 1500,
};

typedef struct {
  gint64 at[DENSE_MAX_RANK];
} Index;

typedef struct {
  Layout input, output;
  gint64 length;    /* Elements in one transform; axis 0 is the batch. */
  float background; /* A power of two near 1 / length, so its peak is about 1. */
  Index impulses[IMPULSES];
} Signal;

static Index pick_index(const Shape *shape, GRand *random) {
  Index index = {{0}};
  for (guint axis = 0; axis < shape->rank; axis++)
    index.at[axis] = (gint64)(g_rand_double(random) * (double)shape->at[axis]);
  return index;
}

static Index last_index(const Shape *shape) {
  Index index = {{0}};
  for (guint axis = 0; axis < shape->rank; axis++)
    index.at[axis] = shape->at[axis] - 1;
  return index;
}

static Exact expected_at(const Signal *signal, const Index *index) {
  const Shape *shape = &signal->input.shape;
  gboolean at_origin = TRUE;
  for (guint axis = 1; axis < shape->rank; axis++)
    at_origin = at_origin && index->at[axis] == 0;
  Exact sum = at_origin ? (long double)signal->background * signal->length : 0;
  for (const Index *impulse = signal->impulses; impulse < signal->impulses + IMPULSES; impulse++) {
    long double turns = 0;
    for (guint axis = 1; axis < shape->rank; axis++)
      turns += (long double)((guint64)impulse->at[axis] * index->at[axis] % shape->at[axis]) /
               shape->at[axis];
    if (impulse->at[0] == index->at[0])
      sum += (1 - (long double)signal->background) * cexpl(-2 * M_PIl * I * turns);
  }
  return sum;
}

static void write_signal(GpucoreBuffer *buffer, Signal *signal, GRand *random) {
  gint64 size = element_size(signal->input.element);
  signal->length = shape_count(&signal->input.shape) / signal->input.shape.at[0];
  signal->background = ldexpf(1, -ilogb((double)signal->length));
  SUCCEEDS(gpucore_queue_fill(suite_queue, buffer, 0, gpucore_buffer_get_size(buffer),
                              (float[]){signal->background, 0}, size, &suite_error));
  for (guint i = 0; i < IMPULSES; i++) {
    signal->impulses[i] =
        i ? pick_index(&signal->input.shape, random) : last_index(&signal->input.shape);
    SUCCEEDS(gpucore_queue_write(suite_queue, buffer,
                                 layout_locate(&signal->input, signal->impulses[i].at),
                                 (float[]){1, 0}, size, &suite_error));
  }
}

static double sample_error(GpucoreBuffer *buffer, const Signal *signal, GRand *random) {
  long double error = 0;
  long double norm = 0;
  for (guint i = 0; i < SAMPLES; i++) {
    Index index = i ? pick_index(&signal->output.shape, random) : last_index(&signal->output.shape);
    if (i % 3 == 1)
      index.at[0] = signal->impulses[i / 3 % IMPULSES].at[0];
    else if (i % 30 == 2)
      index = (Index){{index.at[0]}};
    float value[2];
    SUCCEEDS(gpucore_queue_read(suite_queue, buffer, layout_locate(&signal->output, index.at),
                                value, sizeof value, &suite_error));
    Exact expected = expected_at(signal, &index);
    error = hypotl(error, cabsl(value[0] + I * value[1] - expected));
    norm = hypotl(norm, cabsl(expected));
  }
  return (double)(error / norm);
}

/* A forward, in-place transform in float over all axes. */
static void check(const char *words, gboolean huge) {
  Case c = suite_parse(words);
  Shape input = reference_input_shape(&c);
  Shape output = reference_output_shape(&c);
  gboolean real = c.kind == GPUFFT_REAL;
  Signal signal = {
      .input = layout_contiguous((Element){SCALAR_FLOAT, real ? 1 : 2}, &input, real ? 2 : 0),
      .output = layout_contiguous((Element){SCALAR_FLOAT, 2}, &output, 0),
  };
  guint64 size = layout_end(&signal.output);
  const GpucoreDeviceInfo *info =
      gpucore_device_get_info(gpucore_context_get_device(suite_context));
  if (huge && (!suite_is_large() || size > info->max_allocation ||
               2.2 * (double)size > (double)info->global_memory))
    skip();
  g_autoptr(GpufftPlan) plan = suite_plan(words);
  g_autoptr(GpucoreBuffer) buffer = gpucore_buffer_new(suite_context, size, &suite_error);
  /* A queue of its own, so that the scratch goes with it. */
  g_autoptr(GpucoreQueue) queue = buffer ? gpucore_queue_new(suite_context, &suite_error) : NULL;
  SUCCEEDS(queue);
  g_autoptr(GRand) random = g_rand_new_with_seed(1);
  write_signal(buffer, &signal, random);
  SUCCEEDS(gpufft_plan_execute(plan, queue, buffer, buffer, &suite_error) &&
           gpucore_queue_finish(queue, &suite_error));
  double error = sample_error(buffer, &signal, random);
  print_message("%s: error %.3g\n", words, error);
  if (!(error <= case_get_tolerance(&c)))
    fail_msg("%s", gpufft_plan_get_description(plan));
}

static void the_method_on_a_small_array(void **state G_GNUC_UNUSED) {
  check("real 512x510 in-place", FALSE);
}

static void many_short_transforms(void **state G_GNUC_UNUSED) {
  check("1024 batch=2097160 in-place", TRUE);
}

static void many_real_transforms(void **state G_GNUC_UNUSED) {
  check("real 1000x1000 batch=4400 in-place", TRUE);
}

static void one_volume(void **state G_GNUC_UNUSED) {
  check("1296x1296x1296 in-place", TRUE);
}

static void one_line(void **state G_GNUC_UNUSED) {
  check("2415919104 in-place", TRUE);
}

int main(int argc, char **argv) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(the_method_on_a_small_array),
      cmocka_unit_test(many_short_transforms),
      cmocka_unit_test(many_real_transforms),
      cmocka_unit_test(one_volume),
      cmocka_unit_test(one_line),
  };
  return SUITE_RUN(argc, argv, tests);
}
