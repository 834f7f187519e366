/* From a descriptor to its recipe and its plan. */
#include "check.h"
#include "device.h"
#include "element-types.h"
#include "layout.h"
#include "plan.h"
#include "require.h"

static guint halved_axis(const GpufftDescriptor *descriptor) {
  return descriptor->axes[descriptor->axis_count - 1] + descriptor->has_batch;
}

static const char *value_type(const GpufftDescriptor *descriptor, gboolean is_complex) {
  static const char *const names[2][2] = {{"float", "float2"}, {"double", "double2"}};
  return names[descriptor->precision == GPUFFT_DOUBLE][is_complex];
}

static void apply_strides(FftArray *array, const gint64 *strides) {
  for (guint axis = 0; axis < array->rank; axis++) {
    guint64 distance = strides[axis] < 0 ? -(guint64)strides[axis] : (guint64)strides[axis];
    gint64 bytes = tensor_size_product(distance, array->element_bytes);
    if (array->shape[axis] > 1)
      array->strides[axis] = strides[axis] < 0 ? -bytes : bytes;
  }
}

static FftArray describe_array(const GpufftDescriptor *descriptor, gboolean is_output) {
  const GpufftSide *side = is_output ? &descriptor->output : &descriptor->input;
  gboolean is_spectrum = is_output == (descriptor->direction == GPUFFT_FORWARD);
  gboolean is_real_kind = descriptor->kind == GPUFFT_REAL;
  gboolean is_complex = descriptor->kind == GPUFFT_COMPLEX || (is_real_kind && is_spectrum);
  const char *type = side->element_type ? side->element_type : value_type(descriptor, is_complex);

  guint rank = descriptor->rank + descriptor->has_batch;
  gint64 shape[FFT_MAX_AXES] = {(gint64)descriptor->batch};
  for (guint axis = 0; axis < descriptor->rank; axis++)
    shape[axis + descriptor->has_batch] = (gint64)descriptor->shape[axis];
  guint halved = is_real_kind ? halved_axis(descriptor) : 0;
  gint64 length = shape[halved];
  if (is_real_kind && (is_spectrum || descriptor->in_place))
    shape[halved] = (length / 2 + 1) * (is_spectrum ? 1 : 2);

  gboolean holds_halves = descriptor->precision == GPUFFT_HALF && !side->callback;
  FftArray array =
      fft_layout_dense(is_output || descriptor->in_place ? FFT_OUTPUT : FFT_INPUT, rank, shape,
                       NULL, is_complex ? FFT_COMPLEX_ELEMENTS : FFT_REAL_ELEMENTS,
                       fft_element_type_bytes(type) / (holds_halves ? 2 : 1));
  if (!is_complex)
    array.shape[halved] = length;
  if (side->has_strides)
    apply_strides(&array, side->strides);
  array.callback = side->callback;
  array.element_type = type;
  return array;
}

/* A bit for each axis that is transformed, but for a halved one. */
static guint list_whole_axes(const GpufftDescriptor *descriptor) {
  guint axes = 0;
  for (guint i = 0; i < descriptor->axis_count - (descriptor->kind == GPUFFT_REAL); i++)
    axes |= 1U << (descriptor->axes[i] + descriptor->has_batch);
  return axes;
}

/* Axes that are neighbours in memory follow each other, so that they can share a pass. The halved
 * axis of a real transform has to be next to the reals. A transform that undoes another retraces
 * its axes, so that the two can share a pass too. */
static void write_recipe(FftRecipe *recipe, const GpufftDescriptor *descriptor, gboolean retraces) {
  gboolean inverse = descriptor->direction == GPUFFT_INVERSE;
  gboolean is_real = descriptor->kind == GPUFFT_REAL;
  guint halved = is_real ? halved_axis(descriptor) : G_MAXUINT;
  gint64 real_length = is_real ? (gint64)descriptor->shape[halved - descriptor->has_batch] : 1;
  guint order[FFT_MAX_AXES], rank = recipe->rank, whole_axes = list_whole_axes(descriptor);
  fft_layout_order(&recipe->output, order);
  recipe->reorders_last = retraces;

  double length = (double)real_length;
  gboolean is_long_real =
      is_real && fft_recipe_split_long_real(recipe, halved, whole_axes, inverse ? 1 : -1);
  if (is_long_real && !inverse)
    fft_recipe_long_real(recipe, -1);
  else if (is_real && !inverse)
    fft_recipe_real_forward(recipe, halved, TRUE);
  for (guint i = 0; i < rank; i++) {
    guint axis = order[retraces || (is_real && inverse) ? rank - 1 - i : i];
    if (!(whole_axes & 1U << axis))
      continue;
    if (descriptor->kind >= GPUFFT_DCT_1) {
      length *= (double)fft_recipe_trigonometric(recipe, axis, descriptor->kind, inverse,
                                                 descriptor->norm == GPUFFT_NORM_ORTHO);
    } else {
      length *= (double)recipe->result[axis];
      fft_recipe_transform(recipe, axis, inverse ? 1 : -1);
    }
  }
  if (is_long_real && inverse)
    fft_recipe_long_real(recipe, 1);
  else if (is_real && inverse)
    fft_recipe_real_inverse(recipe, halved, real_length, TRUE);
  fft_recipe_scale(recipe, fft_descriptor_scale(descriptor, length));
}

static void seat_rider(FftArray *array, const FftRider *rider) {
  if (!rider)
    return;
  *array = fft_layout_dense(array->buffer, array->rank, array->shape, NULL, array->elements,
                            rider->element_bytes);
  array->rider = rider;
}

static gint64 count_elements(const FftArray *input, const FftArray *output) {
  return MAX(tensor_count(input->rank, input->shape), tensor_count(output->rank, output->shape));
}

static gboolean suits_general_kernel(const GpufftDescriptor *descriptor, const FftArray *input,
                                     const FftArray *output) {
  return !descriptor->in_place && descriptor->axis_count > 0 &&
         descriptor->precision != GPUFFT_HALF && !fft_array_is_mediated(input) &&
         !fft_array_is_mediated(output) && count_elements(input, output) < GPUFFT_GENERAL_LIMIT;
}

static GpufftPlan *plan_general(GpucoreContext *context, const Target *machine,
                                const GpufftDescriptor *descriptor, const FftArray *input,
                                const FftArray *output, GError **error) {
  g_autoptr(GpufftPlan) plan = fft_plan_start(context, input, output);
  plan->general = fft_general_new(descriptor, input, output);
  plan->scratch_bytes = fft_general_share_out(plan->general, machine);
  plan->pass_count = plan->general->pass_count;
  fft_general_describe(plan->general, plan->description);
  if (!fft_plan_upload_tables(plan, plan->general->tables, error) ||
      !fft_general_prepare(plan->general, context, plan->tables, error))
    return NULL;
  if (count_elements(input, output) > GPUFFT_HOST_LIMIT)
    g_clear_pointer(&plan->general->tables, fft_tables_free);
  return g_steal_pointer(&plan);
}

static GpufftPlan *plan_transform(GpucoreContext *context, const GpufftDescriptor *descriptor,
                                  const GpufftRiders *riders, gboolean is_explicit,
                                  GError **error) {
  if (!fft_check_descriptor(descriptor, error))
    return NULL;
  const FftRider *between = riders->seats[FFT_RIDES_BETWEEN];
  GpufftDescriptor second = *descriptor;
  second.direction = descriptor->direction == GPUFFT_FORWARD ? GPUFFT_INVERSE : GPUFFT_FORWARD;
  second.norm = riders->second_norm;
  second.output.has_strides = FALSE;
  FftArray input = describe_array(descriptor, FALSE);
  FftArray output = describe_array(between ? &second : descriptor, TRUE);
  seat_rider(&input, riders->seats[FFT_RIDES_LOAD]);
  seat_rider(&output, riders->seats[FFT_RIDES_STORE]);
  IrScalar real = fft_descriptor_real(descriptor);
  Target machine;
  if (!fft_plan_accepts(context, real, &input, &output, error) ||
      !fft_describe_machine(context, &machine, error))
    return NULL;
  if (!is_explicit && !between && fft_general_is_available(&machine) &&
      suits_general_kernel(descriptor, &input, &output))
    return plan_general(context, &machine, descriptor, &input, &output, error);

  g_autoptr(FftRecipe) recipe = fft_recipe_new(context, real, &input, &output, input.shape);
  recipe->batch_axes = descriptor->has_batch;
  recipe->in_place = descriptor->in_place != FALSE;
  recipe->fast_math = descriptor->fast_math;
  recipe->between = between;
  FftTarget target;
  if (!fft_describe_device(context, recipe, &target, error))
    return NULL;
  target.machine.max_cluster_size = 1;
  recipe->longest_in_pass = target.family->longest(&target);
  recipe->folds_cheaply = machine.family == TARGET_GPU;
  recipe->gathers_slowly = machine.family == TARGET_GPU && real == IR_FLOAT;
  write_recipe(recipe, descriptor, FALSE);
  if (between) {
    fft_recipe_apply(recipe, &fft_ride, 0);
    write_recipe(recipe, &second, TRUE);
  }
  return fft_plan_new(context, recipe, error);
}

GpufftPlan *gpufft_plan_new(GpucoreContext *context, const GpufftDescriptor *descriptor,
                            GError **error) {
  return plan_transform(context, descriptor, &(GpufftRiders){{NULL}}, TRUE, error);
}

GpufftPlan *gpufft_private_plan_new(GpucoreContext *context, const GpufftDescriptor *descriptor,
                                    const GpufftRiders *riders, GError **error) {
  return plan_transform(context, descriptor, riders, FALSE, error);
}
