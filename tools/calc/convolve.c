/* The convolve command, as scipy.signal.fftconvolve. */
#include "precision.h"

static guint64 get_result_length(GpufftMode mode, guint64 signal, guint64 filter) {
  if (mode == GPUFFT_MODE_VALID)
    return MAX(signal, filter) - MIN(signal, filter) + 1;
  return mode == GPUFFT_MODE_FULL ? signal + filter - 1 : signal;
}

/* Whether `a` is as long as `b` along every axis, leaving out those where it has length `except`.
 */
static gboolean covers(const NpyArray *a, const NpyArray *b, guint64 except) {
  for (guint axis = 0; axis < a->rank; axis++)
    if (a->shape[axis] < b->shape[axis] && a->shape[axis] != except)
      return FALSE;
  return TRUE;
}

/* Leaves out the axes along which both arrays have one element, but keeps one axis at least. */
static gboolean describe_shapes(GpufftConvolution *c, const NpyArray *a, const NpyArray *b,
                                GError **error) {
  c->signal_shape[0] = c->filter_shape[0] = 1;
  for (guint axis = 0; axis < a->rank; axis++) {
    if (a->shape[axis] == 1 && b->shape[axis] == 1)
      continue;
    if (c->rank == GPUFFT_MAX_RANK)
      return tool_fail(error, "a convolution can have %d axes longer than 1, and this has more",
                       GPUFFT_MAX_RANK);
    c->signal_shape[c->rank] = a->shape[axis];
    c->filter_shape[c->rank++] = b->shape[axis];
  }
  c->rank = MAX(c->rank, 1);
  return TRUE;
}

static NpyArray *compute(Calc *calc, GpufftPrecision precision, GpufftMode mode, GError **error) {
  const NpyArray *a = calc->inputs[0];
  const NpyArray *b = calc->inputs[1];
  GpufftConvolution convolution = {.size = sizeof convolution,
                                   .kind = holds_complex(a) ? GPUFFT_COMPLEX : GPUFFT_REAL,
                                   .precision = precision,
                                   .mode = mode};
  guint64 shape[NPY_MAX_RANK];
  for (guint axis = 0; axis < a->rank; axis++)
    shape[axis] = get_result_length(mode, a->shape[axis], b->shape[axis]);
  g_autoptr(NpyArray) result = npy_new(a->type, a->rank, shape, error);
  if (!result || !describe_shapes(&convolution, a, b, error) ||
      !calc_open_device(calc, a->type, error))
    return NULL;
  g_autoptr(GpucoreBuffer) filter = calc_upload(calc, b, error);
  g_autoptr(GpufftPlan) plan =
      filter ? gpufft_plan_new_convolution(calc->queue, &convolution, filter, 0, error) : NULL;
  g_autoptr(GpucoreBuffer) signal = plan ? calc_upload(calc, a, error) : NULL;
  g_autoptr(GpucoreBuffer) output = signal ? calc_allocate(calc, result, error) : NULL;
  if (!output || !gpufft_plan_execute(plan, calc->queue, signal, output, error) ||
      !calc_download(calc, output, result, error))
    return NULL;
  return g_steal_pointer(&result);
}

/* SciPy broadcasts an axis of length 1, and so takes pairs of which neither covers the other. Their
 * valid part is cut from the full result. */
static NpyArray *compute_valid_part(Calc *calc, GpufftPrecision precision, GError **error) {
  const NpyArray *a = calc->inputs[0];
  const NpyArray *b = calc->inputs[1];
  if (!covers(a, b, 1) && !covers(b, a, 1)) {
    tool_fail(error, "in valid mode, one array must be at least as long along every axis");
    return NULL;
  }
  guint64 start[NPY_MAX_RANK];
  guint64 shape[NPY_MAX_RANK];
  for (guint axis = 0; axis < a->rank; axis++) {
    start[axis] = MIN(a->shape[axis], b->shape[axis]) - 1;
    shape[axis] = get_result_length(GPUFFT_MODE_VALID, a->shape[axis], b->shape[axis]);
  }
  g_autoptr(NpyArray) result = compute(calc, precision, GPUFFT_MODE_FULL, error);
  return result && npy_crop(result, start, shape, error) ? g_steal_pointer(&result) : NULL;
}

static NpyArray *convolve(Calc *calc, GpufftPrecision precision, GpufftMode mode, GError **error) {
  NpyArray *a = calc->inputs[0];
  NpyArray *b = calc->inputs[1];
  if (a->rank != b->rank) {
    tool_fail(error, "the arrays have %u and %u dimensions, and need the same number", a->rank,
              b->rank);
    return NULL;
  }
  if (a->count == 0 || b->count == 0)
    return npy_new(NPY_FLOAT64, 1, &(guint64){0}, error);
  NpyType type = precision_get_type(precision, holds_complex(a) || holds_complex(b));
  if (!npy_convert(a, type, error) || !npy_convert(b, type, error))
    return NULL;
  if (mode == GPUFFT_MODE_VALID && !covers(a, b, 0) && !covers(b, a, 0))
    return compute_valid_part(calc, precision, error);
  return compute(calc, precision, mode, error);
}

static gboolean run(const ToolCommand *command, int argc, char **argv, GError **error) {
  static const char *const modes[] = {"full", "same", "valid", NULL};
  g_autofree char *mode_word = NULL;
  g_autofree char *precision_word = NULL;
  const GOptionEntry entries[] = {
      {"mode", 0, 0, G_OPTION_ARG_STRING, &mode_word, "full (the default), same or valid", "NAME"},
      PRECISION_OPTION(&precision_word),
      G_OPTION_ENTRY_NULL,
  };
  g_autoptr(Calc) calc = calc_new(command, argc, argv, 2, entries, error);
  guint mode = GPUFFT_MODE_FULL;
  GpufftPrecision precision = GPUFFT_FLOAT;
  if (!calc || (mode_word && !tool_parse_choice("--mode", mode_word, modes, &mode, error)) ||
      !precision_choose(calc, precision_word, &precision, error))
    return FALSE;
  g_autoptr(NpyArray) result = convolve(calc, precision, mode, error);
  return result && calc_finish(calc, result, error);
}

const ToolCommand calc_convolve_commands[] = {
    {"convolve", "The convolution of two arrays, as scipy.signal.fftconvolve", run, 0},
    {0},
};
