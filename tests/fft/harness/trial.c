/* Lays a case's arrays out between guards, executes it, and compares with the reference. */
#include "trial.h"

#include "callbacks.h"
#include "private.h"
#include "reference.h"
#include "tool.h"

#include <math.h>
#include <stdio.h>

typedef struct {
  const Case *c;
  GpucoreQueue *queue;
  GpucoreContext *context;
  Layout input, output;
  Image *input_image; /* As uploaded. */
  Dense *filter;
  GpufftBuffers buffers;
} Trial;

static void trial_clear(Trial *trial) {
  g_clear_pointer(&trial->input_image, image_free);
  g_clear_pointer(&trial->filter, dense_free);
  g_clear_pointer(&trial->buffers.input, gpucore_buffer_unref);
  g_clear_pointer(&trial->buffers.output, gpucore_buffer_unref);
  g_clear_pointer(&trial->buffers.scratch, gpucore_buffer_unref);
  g_clear_pointer(&trial->buffers.user, gpucore_buffer_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Trial, trial_clear)

void outcome_clear(Outcome *outcome) {
  g_clear_pointer(&outcome->plan, gpufft_plan_unref);
}

static Layout lay_out(const Case *c, CallbackEnd end) {
  Shape shape = end == CALLBACK_LOAD ? reference_input_shape(c) : reference_output_shape(c);
  const CaseList *strides = end == CALLBACK_LOAD ? &c->input_strides : &c->output_strides;
  Element element = callback_get_element(c, end);
  gboolean padded = c->kind == GPUFFT_REAL && c->in_place && element.parts == 1;
  Layout layout = layout_contiguous(element, &shape, padded ? 2 - shape.at[shape.rank - 1] % 2 : 0);
  memcpy(layout.strides + 1, strides->at, strides->count * sizeof *strides->at);
  layout.origin =
      IMAGE_GUARD_SIZE + c->offset.at[0] * element_size(element) - layout_start(&layout);
  return layout;
}

/* Gives the two arrays one origin, aligned for both. */
static void share_origin(Layout *input, Layout *output) {
  gint64 alignment = MAX(element_size(input->element), element_size(output->element));
  gint64 origin = MAX(input->origin, output->origin);
  input->origin = output->origin = (origin + alignment - 1) / alignment * alignment;
}

static void fill(Image *image, const Layout *layout, CaseInput input, guint32 seed) {
  g_autoptr(GRand) random = g_rand_new_with_seed(seed);
  g_autoptr(Dense) values = dense_new(&layout->shape);
  double range = layout->element.scalar >= SCALAR_SHORT ? 30000 : 1;
  for (gint64 i = 0; i < values->count; i++) {
    if (input == INPUT_RANDOM) {
      values->data[i] = g_rand_double_range(random, -range, range);
      values->data[i] += I * g_rand_double_range(random, -range, range);
    } else {
      values->data[i] = input == INPUT_ONES || i % (values->count / values->shape.at[0]) == 0;
    }
  }
  image_scatter(image, layout, values);
}

static GpucoreBuffer *upload(const Trial *trial, const Image *image, GError **error) {
  return gpucore_buffer_new_from_data(trial->context, image->bytes, image->size, error);
}

static GpucoreBuffer *upload_guards(const Trial *trial, gint64 size, GError **error) {
  g_autoptr(Image) image = image_new(size);
  return upload(trial, image, error);
}

static Image *download(const Trial *trial, GpucoreBuffer *buffer, GError **error) {
  g_autoptr(Image) image = image_new((gint64)gpucore_buffer_get_size(buffer));
  if (!gpucore_queue_read(trial->queue, buffer, 0, image->bytes, image->size, error))
    return NULL;
  return g_steal_pointer(&image);
}

/* Returns what restore_limits() needs. */
static char *apply_limits(const Case *c) {
  char *previous = g_strdup(g_getenv("GPUFFT_LIMITS"));
  if (*c->limits)
    g_setenv("GPUFFT_LIMITS", c->limits, TRUE);
  return previous;
}

static void restore_limits(const Case *c, char *previous) {
  if (*c->limits && previous)
    g_setenv("GPUFFT_LIMITS", previous, TRUE);
  else if (*c->limits)
    g_unsetenv("GPUFFT_LIMITS");
  g_free(previous);
}

GpufftPlan *trial_plan(GpucoreContext *context, const Case *c, GError **error) {
  g_autoptr(GpufftDescriptor) descriptor = case_describe(c);
  char *previous = apply_limits(c);
  GpufftPlan *plan = c->way == WAY_SPECIALISED
                         ? gpufft_plan_new(context, descriptor, error)
                         : gpufft_private_plan_new(context, descriptor, &(GpufftRiders){0}, error);
  restore_limits(c, previous);
  if (plan && c->way == WAY_HOST && !gpufft_private_plan_suits_host(plan)) {
    g_set_error(error, GPUCORE_ERROR, GPUCORE_ERROR_UNSUPPORTED, "this is no case for the host");
    g_clear_pointer(&plan, gpufft_plan_unref);
  }
  return plan;
}

static GpufftPlan *plan_convolution(Trial *trial, GError **error) {
  const Case *c = trial->c;
  Shape shape = reference_shape(1, &c->filter);
  Layout layout = layout_contiguous(callback_get_element(c, CALLBACK_LOAD), &shape, 0);
  layout.origin = IMAGE_GUARD_SIZE + c->offset.at[0] * element_size(layout.element);
  g_autoptr(Image) image = image_new(layout_end(&layout) + IMAGE_GUARD_SIZE);
  fill(image, &layout, INPUT_RANDOM, c->seed.at[0] + 1);
  trial->filter = image_gather(image, &layout);
  g_autoptr(GpucoreBuffer) buffer = upload(trial, image, error);
  if (!buffer)
    return NULL;
  GpufftConvolution convolution = case_describe_convolution(c);
  char *previous = apply_limits(c);
  g_autoptr(GpufftPlan) plan =
      gpufft_plan_new_convolution(trial->queue, &convolution, buffer, layout.origin, error);
  restore_limits(c, previous);
  /* The plan must not need the filter again. */
  const guint8 guard = IMAGE_GUARD_BYTE;
  if (!plan || !gpucore_queue_fill(trial->queue, buffer, 0, image->size, &guard, 1, error))
    return NULL;
  return g_steal_pointer(&plan);
}

static gboolean prepare_arrays(Trial *trial, GError **error) {
  const Case *c = trial->c;
  GpufftBuffers *buffers = &trial->buffers;
  trial->input = lay_out(c, CALLBACK_LOAD);
  trial->output = lay_out(c, CALLBACK_STORE);
  if (c->in_place)
    share_origin(&trial->input, &trial->output);
  gint64 input_size = layout_end(&trial->input) + IMAGE_GUARD_SIZE;
  gint64 output_size = layout_end(&trial->output) + IMAGE_GUARD_SIZE;
  trial->input_image = image_new(c->in_place ? MAX(input_size, output_size) : input_size);
  if (!c->in_place)
    memset(trial->input_image->bytes, IMAGE_POISON_BYTE, input_size);
  fill(trial->input_image, &trial->input, c->input, c->seed.at[0]);

  buffers->input_offset = trial->input.origin;
  buffers->output_offset = trial->output.origin;
  buffers->input = upload(trial, trial->input_image, error);
  if (!buffers->input)
    return FALSE;
  buffers->output =
      c->in_place ? gpucore_buffer_ref(buffers->input) : upload_guards(trial, output_size, error);
  return buffers->output != NULL;
}

static gboolean prepare_extras(Trial *trial, const GpufftPlan *plan, GError **error) {
  GpufftBuffers *buffers = &trial->buffers;
  if (trial->c->own_scratch) {
    buffers->scratch_offset = IMAGE_GUARD_SIZE + 16 * trial->c->offset.at[0];
    guint64 end = buffers->scratch_offset + gpufft_plan_get_scratch_size(plan);
    buffers->scratch = upload_guards(trial, (gint64)end + IMAGE_GUARD_SIZE, error);
    if (!buffers->scratch)
      return FALSE;
  }
  if (!trial->c->load && !trial->c->store)
    return TRUE;
  buffers->user =
      gpucore_buffer_new_from_data(trial->context, callback_window, sizeof callback_window, error);
  return buffers->user != NULL;
}

static gboolean check_size(const char *name, guint64 stated, const Layout *layout, GError **error) {
  guint64 span = layout_end(layout) - layout_start(layout);
  return stated == span ||
         tool_fail(error, "the %s size is given as %" G_GUINT64_FORMAT ", not %" G_GUINT64_FORMAT,
                   name, stated, span);
}

static gboolean check_guards(const char *name, const Image *image, GError **error) {
  gint64 damage = image_find_damage(image);
  return damage < 0 ||
         tool_fail(error,
                   "byte %" G_GINT64_FORMAT " of the %s buffer, outside the array, was written",
                   damage, name);
}

static gboolean check_input_intact(const Trial *trial, GError **error) {
  g_autoptr(Image) image = download(trial, trial->buffers.input, error);
  return image && (memcmp(image->bytes, trial->input_image->bytes, image->size) == 0 ||
                   tool_fail(error, "the input buffer changed"));
}

static gboolean check_scratch(const Trial *trial, const GpufftPlan *plan, GError **error) {
  g_autoptr(Image) image = download(trial, trial->buffers.scratch, error);
  if (!image)
    return FALSE;
  memset(image->bytes + trial->buffers.scratch_offset, IMAGE_GUARD_BYTE,
         gpufft_plan_get_scratch_size(plan));
  return check_guards("scratch", image, error);
}

static gboolean fail_inaccurate(const Dense *result, const Dense *expected, double relative,
                                double tolerance, GError **error) {
  long double threshold = 10 * tolerance * dense_norm(expected) / sqrtl(expected->count);
  gint64 wrong = 0;
  gint64 first = 0;
  for (gint64 i = expected->count; i-- > 0;) {
    if (!(cabsl(result->data[i] - expected->data[i]) <= threshold)) {
      wrong++;
      first = i;
    }
  }
  return tool_fail(error,
                   "error %.3g is above %.3g; %" G_GINT64_FORMAT " of %" G_GINT64_FORMAT
                   " elements are far off; element %" G_GINT64_FORMAT
                   " is %.9Lg%+.9Lgi and should be %.9Lg%+.9Lgi",
                   relative, tolerance, wrong, expected->count, first, creall(result->data[first]),
                   cimagl(result->data[first]), creall(expected->data[first]),
                   cimagl(expected->data[first]));
}

static gboolean check_values(const Trial *trial, const Image *image, Outcome *outcome,
                             GError **error) {
  const Case *c = trial->c;
  g_autoptr(Dense) input = image_gather(trial->input_image, &trial->input);
  callback_apply(c, CALLBACK_LOAD, input);
  g_autoptr(Dense) expected =
      trial->filter ? reference_convolve(c, input, trial->filter) : reference_transform(c, input);
  callback_apply(c, CALLBACK_STORE, expected);
  g_autoptr(Dense) result = image_gather(image, &trial->output);

  long double norm = dense_norm(expected);
  if (trial->filter) {
    /* A short part of a convolution can be small by chance: judge it by the whole's level. */
    long double level = dense_norm(input) * dense_norm(trial->filter) /
                        sqrtl(MAX(input->count, trial->filter->count * input->shape.at[0]));
    norm = fmaxl(norm, level * sqrtl(expected->count));
  }
  outcome->error = (double)(dense_distance(result, expected) / norm);
  double tolerance = case_get_tolerance(c);
  return outcome->error <= tolerance ||
         fail_inaccurate(result, expected, outcome->error, tolerance, error);
}

static gboolean check_output(const Trial *trial, Outcome *outcome, GError **error) {
  g_autoptr(Image) image = download(trial, trial->buffers.output, error);
  if (!image || !check_values(trial, image, outcome, error))
    return FALSE;
  image_scatter(image, &trial->output, NULL);
  if (trial->c->in_place)
    image_scatter(image, &trial->input, NULL);
  return check_guards("output", image, error);
}

static gboolean execute(const Trial *trial, GpufftPlan *plan, GError **error) {
  const GpufftBuffers *buffers = &trial->buffers;
  if (trial->c->way != WAY_HOST)
    return gpufft_plan_execute_with(plan, trial->queue, buffers, error);
  g_autoptr(Image) image = image_new((gint64)gpucore_buffer_get_size(buffers->output));
  return (gpufft_private_plan_run_on_host(plan, trial->input_image->bytes + buffers->input_offset,
                                          image->bytes + buffers->output_offset) ||
          tool_fail(error, "the host is out of memory")) &&
         gpucore_queue_write(trial->queue, buffers->output, 0, image->bytes, image->size, error);
}

gboolean trial_run(GpucoreQueue *queue, const Case *c, Outcome *outcome, GError **error) {
  g_auto(Trial) trial = {.c = c,
                         .queue = queue,
                         .context = gpucore_queue_get_context(queue),
                         .buffers.size = sizeof trial.buffers};
  gint64 start = g_get_monotonic_time();
  GpufftPlan *plan =
      c->filter.count ? plan_convolution(&trial, error) : trial_plan(trial.context, c, error);
  *outcome = (Outcome){plan, (double)(g_get_monotonic_time() - start) * 1e-6, NAN};
  return plan && prepare_arrays(&trial, error) && prepare_extras(&trial, plan, error) &&
         execute(&trial, plan, error) && check_output(&trial, outcome, error) &&
         (c->in_place || check_input_intact(&trial, error)) &&
         (!c->own_scratch || check_scratch(&trial, plan, error)) &&
         check_size("input", gpufft_plan_get_input_size(plan), &trial.input, error) &&
         check_size("output", gpufft_plan_get_output_size(plan), &trial.output, error);
}

void trial_report_failure(const Case *c, const Outcome *outcome, const GError *error) {
  g_autofree char *words = case_to_words(c);
  g_autofree char *plan = g_strdup(outcome->plan ? gpufft_plan_get_description(outcome->plan) : "");
  fprintf(stderr, "FAILED fft-check %s\n  %s\n%s\n", words, error->message, g_strchomp(plan));
}
