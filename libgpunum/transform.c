/* SciPy's rules for the lengths, axes and types of a transform, around one plan of libgpufft. */
#include "transform.h"
#include "engine.h"
#include "for-python.h"

/* A transform, worked out for its operand. The two shapes differ where a real one is halved. */
typedef struct {
  const GpunumTransform *asked;
  guint rank;
  guint64 axes; /* A bit for each. */
  guint last_axis;
  gint64 input_shape[GPUNUM_MAX_RANK], output_shape[GPUNUM_MAX_RANK];
  GpunumType input_type, output_type;
} Request;

/* What its node keeps. The plan is made when it runs, since riders may have joined by then. */
typedef struct {
  FourierProblem merged;
  FourierProblem whole; /* Of rank 0 if it can carry no riders. */
} Pending;

static gboolean is_to_reals(const GpunumTransform *asked) {
  return asked->kind == GPUFFT_REAL && asked->direction == GPUFFT_INVERSE;
}

/* A cosine or sine transform takes the two parts of complex numbers one after the other. */
static guint count_parts(GpufftKind kind, GpunumType type) {
  return kind >= GPUFFT_DCT_1 && type_is(type, KIND_COMPLEX) ? 2 : 1;
}

static gboolean check_transform(const GpunumTransform *asked, GError **error) {
  return REQUIRE(asked && asked->size >= sizeof *asked, error,
                 "pass a GpunumTransform whose size is set to its sizeof") &&
         REQUIRE(asked->axes || asked->axis_count == 0, error, "the transform's axes are NULL") &&
         REQUIRE(asked->axis_count > 0 || asked->kind != GPUFFT_REAL, error,
                 "at least 1 axis must be transformed");
}

static gboolean choose_types(Request *request, const GpunumInfo *input, GError **error) {
  GpunumType given = input->type;
  gboolean single = (type_is(given, KIND_EXACT) ? input->engine->widest_real : type_part(given)) !=
                    GPUNUM_FLOAT64;
  GpunumType real = single ? GPUNUM_FLOAT32 : GPUNUM_FLOAT64;
  GpunumType pair = single ? GPUNUM_COMPLEX64 : GPUNUM_COMPLEX128;
  GpufftKind kind = request->asked->kind;
  gboolean to_reals = is_to_reals(request->asked), is_complex = type_is(given, KIND_COMPLEX);
  if (kind == GPUFFT_REAL && !to_reals && is_complex) {
    g_set_error(error, GPUNUM_ERROR, GPUNUM_ERROR_TYPE, "x must be a real sequence");
    return FALSE;
  }
  request->input_type = kind == GPUFFT_COMPLEX || to_reals || is_complex ? pair : real;
  request->output_type = kind != GPUFFT_REAL ? request->input_type : to_reals ? real : pair;
  return TRUE;
}

static gboolean choose_shapes(Request *request, const gint64 *given, GError **error) {
  const GpunumTransform *asked = request->asked;
  gint64 *shape = request->input_shape;
  memcpy(shape, given, request->rank * sizeof *shape);
  for (guint i = 0; i < asked->axis_count; i++) {
    guint axis;
    if (!shape_find_axis(request->rank, asked->axes[i], &axis, error) ||
        !REQUIRE(!(request->axes >> axis & 1), error, "the axes repeat axis %u", axis))
      return FALSE;
    if (asked->lengths && asked->lengths[i] != -1)
      shape[axis] = asked->lengths[i];
    if (!REQUIRE(shape[axis] >= 1, error, "invalid number of data points (" I64 ")", shape[axis]))
      return FALSE;
    request->axes |= (guint64)1 << axis;
    request->last_axis = axis;
  }

  gint64 *last = &shape[request->last_axis];
  if (is_to_reals(asked) && !asked->lengths)
    *last = MAX(2 * (*last - 1), 1);
  memcpy(request->output_shape, shape, request->rank * sizeof *shape);
  if (asked->kind == GPUFFT_REAL)
    (is_to_reals(asked) ? shape : request->output_shape)[request->last_axis] = *last / 2 + 1;
  return shape_check(request->rank, request->output_shape, error);
}

/* Cuts an axis, or pads it with zeros. It takes the array. */
static GpunumArray *resize(GpunumArray *array, guint axis, gint64 length) {
  if (array->error || array->info.shape[axis] == length)
    return array;
  g_autoptr(GpunumArray) taken = array;
  const GpunumInfo *info = &taken->info;
  if (length < info->shape[axis])
    return array_slice(taken, axis, 0, length);
  gint64 shape[GPUNUM_MAX_RANK];
  memcpy(shape, info->shape, info->rank * sizeof *shape);
  shape[axis] = length - shape[axis];
  g_autoptr(GpunumArray) zeros =
      gpunum_full(info->engine, info->type, info->rank, shape, gpunum_int(0));
  return gpunum_concatenate(2, (GpunumArray *[]){taken, zeros}, (int)axis);
}

/* The axes that are not `kept` are merged, so any rank will do, and more plans are shared. */
static gboolean pose(const Request *request, const GpunumInfo *input, guint64 kept,
                     FourierProblem *problem, GError **error) {
  const GpunumTransform *asked = request->asked;
  guint parts = count_parts(asked->kind, request->input_type), origins[GPUNUM_MAX_RANK];
  gint64 shape[GPUNUM_MAX_RANK], from[GPUNUM_MAX_RANK], to[GPUNUM_MAX_RANK];
  memcpy(shape, is_to_reals(asked) ? request->output_shape : request->input_shape,
         request->rank * sizeof *shape);
  memcpy(from, input->strides, request->rank * sizeof *from);
  tensor_contiguous_strides(request->rank, request->output_shape, 1, to);
  guint rank =
      tensor_merge_axes_except(kept, request->rank, shape, 2, (gint64 *[]){from, to}, origins);
  if (rank > GPUFFT_MAX_RANK)
    return FAIL(error, UNSUPPORTED,
                "this transform has %u dimensions, and at most %d are supported; transform fewer "
                "axes at a time",
                rank, GPUFFT_MAX_RANK);

  *problem = (FourierProblem){
      .context = gpucore_queue_get_context(gpunum_engine_get_queue(input->engine)),
      .rank = rank,
      .axis_count = asked->axis_count,
      .kind = asked->kind,
      .precision = type_part(request->input_type) == GPUNUM_FLOAT64 ? GPUFFT_DOUBLE : GPUFFT_FLOAT,
      .direction = asked->direction,
      .norm = asked->norm,
  };
  for (guint d = 0, listed = 0; d < rank; d++) {
    problem->shape[d] = shape[d];
    problem->input_strides[d] = from[d] * parts;
    problem->output_strides[d] = to[d] * parts;
    if (request->axes >> origins[d] & 1)
      problem->axes[origins[d] == request->last_axis ? asked->axis_count - 1 : listed++] = d;
  }
  return TRUE;
}

static gboolean run(const RoutineCall *call, GError **error) {
  const FourierProblem *problem = &((const Pending *)call->data)->merged;
  const Stored *input = &call->operands[0];
  g_autoptr(GpufftPlan) plan = plans_get(problem, error);
  for (guint64 part = 0; plan && part < count_parts(problem->kind, input->type); part++) {
    guint64 shift = part * type_size(type_part(input->type));
    GpufftBuffers buffers = {
        .size = sizeof buffers,
        .input = input->buffer,
        .input_offset = input->offset * type_size(input->type) + shift,
        .output = call->result.buffer,
        .output_offset = shift,
    };
    if (!gpufft_plan_execute_with(plan, call->queue, &buffers, error))
      return FALSE;
  }
  return plan != NULL;
}

static const Routine routine = {"transform", run, g_free, .lazy = TRUE};

const FourierProblem *transform_get_problem(const Node *node) {
  const Pending *pending =
      node->kind == NODE_ROUTINE && node->routine == &routine ? node->data : NULL;
  return pending && pending->whole.rank > 0 ? &pending->whole : NULL;
}

/* A CPU's kernels move whole vectors, and a rider would make them move single elements. */
static gboolean can_carry(const Request *request, const GpunumEngine *engine) {
  return engine->target->family == TARGET_GPU && request->rank <= GPUFFT_MAX_RANK &&
         count_parts(request->asked->kind, request->input_type) == 1;
}

static gint64 count_elements(const Request *request) {
  return MAX(tensor_count(request->rank, request->input_shape),
             tensor_count(request->rank, request->output_shape));
}

GpunumArray *gpunum_transform(GpunumArray *array, const GpunumTransform *transform) {
  OPERAND(array);
  GError *error = NULL;
  if (!array_check(array, &error) || !check_transform(transform, &error))
    return array_poison(error);
  if (transform->axis_count == 0)
    return gpunum_array_ref(array);
  Request request = {.asked = transform, .rank = array->info.rank};
  if (!choose_types(&request, &array->info, &error) ||
      !choose_shapes(&request, array->info.shape, &error))
    return array_poison(error);
  if (tensor_count(request.rank, request.output_shape) == 0)
    return gpunum_empty(array->info.engine, request.output_type, request.rank,
                        request.output_shape);

  GpunumArray *resized = gpunum_array_ref(array);
  for (guint axis = 0; axis < request.rank; axis++)
    resized = resize(resized, axis, request.input_shape[axis]);
  if (!resized->error && resized->info.type != request.input_type)
    resized = gpunum_astype(gpunum_give(resized), request.input_type);
  g_autoptr(GpunumArray) input = resized;

  g_autofree Pending *pending = g_new0(Pending, 1);
  if (!array_check(input, &error) ||
      !engine_check_type(input->info.engine, request.input_type, &error) ||
      !pose(&request, &input->info, request.axes, &pending->merged, &error))
    return array_poison(error);
  if (can_carry(&request, input->info.engine))
    pose(&request, &input->info, GPUNUM_ALL, &pending->whole, NULL);
  return routine_apply(&routine, g_steal_pointer(&pending), 1, &input, request.output_type,
                       request.rank, request.output_shape);
}

GpufftPlan *gpunum_private_plan_for_host(GpunumEngine *engine, const GpunumTransform *transform,
                                         const GpunumForm *given, GpunumForm *input,
                                         GpunumForm *output) {
  Request request = {.asked = transform, .rank = given->rank};
  gint64 strides[GPUNUM_MAX_RANK];
  GpunumInfo info = {.engine = engine, .type = given->type, .strides = strides};
  /* SciPy transforms integers in double, whatever the device has. */
  if (type_is(given->type, KIND_EXACT))
    info.type = GPUNUM_FLOAT64;
  if (transform->axis_count == 0 || !choose_types(&request, &info, NULL) ||
      !choose_shapes(&request, given->shape, NULL) ||
      count_elements(&request) > GPUFFT_HOST_LIMIT ||
      count_parts(transform->kind, request.input_type) > 1)
    return NULL;
  *input = (GpunumForm){request.input_type, request.rank};
  *output = (GpunumForm){request.output_type, request.rank};
  memcpy(input->shape, request.input_shape, request.rank * sizeof *input->shape);
  memcpy(output->shape, request.output_shape, request.rank * sizeof *output->shape);
  tensor_contiguous_strides(request.rank, input->shape, 1, strides);
  FourierProblem problem;
  g_autoptr(GpufftPlan) plan =
      pose(&request, &info, request.axes, &problem, NULL) ? plans_get(&problem, NULL) : NULL;
  return plan && gpufft_private_plan_suits_host(plan) ? g_steal_pointer(&plan) : NULL;
}
