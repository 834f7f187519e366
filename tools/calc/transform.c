/* The commands that transform one array, as scipy.fft's n-dimensional functions do. */
#include "precision.h"
#include "stages.h"

/* A command's variant is its kind (type 1 of a cosine or sine transform), plus this. */
enum {
  INVERSE = 0x100,
};

typedef struct {
  char *axes, *norm, *precision, *length, *type;
} Options;

static void options_clear(Options *options) {
  g_free(options->axes);
  g_free(options->norm);
  g_free(options->precision);
  g_free(options->length);
  g_free(options->type);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Options, options_clear)

static Calc *start(const ToolCommand *command, int argc, char **argv, Options *options,
                   GError **error) {
  GOptionEntry entries[] = {
      {"axes", 0, 0, G_OPTION_ARG_STRING, &options->axes,
       "Transform only these axes; -1 is the last", "A,B"},
      {"norm", 0, 0, G_OPTION_ARG_STRING, &options->norm,
       "backward (the default), ortho or forward", "NAME"},
      PRECISION_OPTION(&options->precision),
      G_OPTION_ENTRY_NULL,
      G_OPTION_ENTRY_NULL,
  };
  GOptionEntry *own = &entries[G_N_ELEMENTS(entries) - 2];
  if (command->variant == (GPUFFT_REAL | INVERSE))
    *own = (GOptionEntry){"length",
                          0,
                          0,
                          G_OPTION_ARG_STRING,
                          &options->length,
                          "The result's length along the last transformed axis",
                          "N"};
  else if ((command->variant & ~INVERSE) > GPUFFT_REAL)
    *own = (GOptionEntry){
        "type", 0, 0, G_OPTION_ARG_STRING, &options->type, "1, 2 (the default), 3 or 4", "T"};
  return calc_new(command, argc, argv, 1, entries, error);
}

static gboolean choose_axes(Transform *t, const char *text, GError **error) {
  gint64 given[NPY_MAX_RANK];
  t->axis_count = t->rank;
  if (text && !tool_parse_integers("--axes", text, ',', G_MININT32, G_MAXINT32, given, NPY_MAX_RANK,
                                   &t->axis_count, error))
    return FALSE;
  guint64 seen = 0;
  for (guint i = 0; i < t->axis_count; i++) {
    gint64 axis = !text ? i : given[i] < 0 ? given[i] + t->rank : given[i];
    if (axis < 0 || axis >= t->rank)
      return tool_fail_usage(error, "--axes: an array of %u dimensions has no axis %d", t->rank,
                             (int)given[i]);
    if (seen >> axis & 1)
      return tool_fail_usage(error, "--axes: axis %d is given twice", (int)axis);
    if (t->shape[axis] == 0)
      return tool_fail(error, "axis %d is empty, and a transform needs a length", (int)axis);
    seen |= G_GUINT64_CONSTANT(1) << axis;
    t->axes[i] = (guint)axis;
  }
  return t->axis_count || t->kind != GPUFFT_REAL ||
         tool_fail(error, "a real transform needs an axis, and the input is a single number");
}

/* Sets the length of the real array that a half spectrum stands for. */
static gboolean choose_length(Transform *t, const char *text, GError **error) {
  guint64 *length = &t->shape[t->axes[t->axis_count - 1]];
  guint count = 0;
  if (text)
    return tool_parse_integers("--length", text, ',', 1, G_MAXINT64, (gint64 *)length, 1, &count,
                               error);
  *length = 2 * (*length - 1);
  return *length || tool_fail(error, "the last transformed axis has one element; give --length");
}

static gboolean describe(Transform *t, int variant, const Options *options, const Calc *calc,
                         GError **error) {
  static const char *const norms[] = {"backward", "forward", "ortho", NULL};
  static const char *const types[] = {"1", "2", "3", "4", NULL};
  const NpyArray *input = calc->inputs[0];
  guint norm = GPUFFT_NORM_BACKWARD;
  guint type = 1;
  if ((options->norm && !tool_parse_choice("--norm", options->norm, norms, &norm, error)) ||
      (options->type && !tool_parse_choice("--type", options->type, types, &type, error)))
    return FALSE;
  *t = (Transform){.kind = variant & ~INVERSE, .norm = norm, .rank = input->rank};
  t->kind += t->kind > GPUFFT_REAL ? type : 0;
  t->direction = variant & INVERSE ? GPUFFT_INVERSE : GPUFFT_FORWARD;
  memcpy(t->shape, input->shape, sizeof input->shape);
  if (variant == GPUFFT_REAL && holds_complex(input))
    return tool_fail(error, "the input is complex, and rfft takes real numbers; use fft");
  return precision_choose(calc, options->precision, &t->precision, error) &&
         choose_axes(t, options->axes, error) &&
         (variant != (GPUFFT_REAL | INVERSE) || choose_length(t, options->length, error));
}

/* Queues the transform of `input`, and reads the result into `output`, which may be the same. */
static gboolean compute(Calc *calc, const Transform *t, const NpyArray *input, NpyArray *output,
                        GError **error) {
  if (!calc_open_device(calc, output->type, error))
    return FALSE;
  if (output->count == 0)
    return TRUE;
  g_autoptr(GpucoreBuffer) data = calc_upload(calc, input, error);
  if (!data)
    return FALSE;
  g_autoptr(GpucoreBuffer) result =
      output == input ? gpucore_buffer_ref(data) : calc_allocate(calc, output, error);
  return result && stages_run(t, calc->queue, data, result, error) &&
         calc_download(calc, result, output, error);
}

static gboolean transform_real(Calc *calc, const Transform *t, GError **error) {
  gboolean inverse = t->direction == GPUFFT_INVERSE;
  guint64 half[NPY_MAX_RANK];
  memcpy(half, t->shape, sizeof half);
  guint halved = t->axes[t->axis_count - 1];
  half[halved] = half[halved] / 2 + 1;
  g_autoptr(NpyArray) output = npy_new(precision_get_type(t->precision, !inverse), t->rank,
                                       inverse ? t->shape : half, error);
  NpyArray *input = calc->inputs[0];
  return output && npy_convert(input, precision_get_type(t->precision, inverse), error) &&
         (!inverse || npy_crop(input, NULL, half, error)) &&
         compute(calc, t, input, output, error) && calc_finish(calc, output, error);
}

static gboolean transform_in_place(Calc *calc, Transform *t, GError **error) {
  NpyArray *array = calc->inputs[0];
  gboolean is_complex = holds_complex(array) || t->kind == GPUFFT_COMPLEX;
  /* A cosine or sine transform takes the real and the imaginary parts apart. */
  if (is_complex && t->kind != GPUFFT_COMPLEX)
    t->shape[t->rank++] = 2;
  /* With no axis to transform, SciPy returns the input as it is. */
  return (t->axis_count == 0 ||
          (npy_convert(array, precision_get_type(t->precision, is_complex), error) &&
           compute(calc, t, array, array, error))) &&
         calc_finish(calc, array, error);
}

static gboolean run(const ToolCommand *command, int argc, char **argv, GError **error) {
  g_auto(Options) options = {0};
  g_autoptr(Calc) calc = start(command, argc, argv, &options, error);
  Transform t;
  if (!calc || !describe(&t, command->variant, &options, calc, error))
    return FALSE;
  return t.kind == GPUFFT_REAL ? transform_real(calc, &t, error)
                               : transform_in_place(calc, &t, error);
}

const ToolCommand calc_transform_commands[] = {
    {"fft", "The Fourier transform, as scipy.fft.fftn", run, GPUFFT_COMPLEX},
    {"ifft", "Its inverse, as scipy.fft.ifftn", run, GPUFFT_COMPLEX | INVERSE},
    {"rfft", "Half the spectrum of real data, as scipy.fft.rfftn", run, GPUFFT_REAL},
    {"irfft", "Its inverse, as scipy.fft.irfftn", run, GPUFFT_REAL | INVERSE},
    {"dct", "A cosine transform, as scipy.fft.dctn", run, GPUFFT_DCT_1},
    {"idct", "Its inverse, as scipy.fft.idctn", run, GPUFFT_DCT_1 | INVERSE},
    {"dst", "A sine transform, as scipy.fft.dstn", run, GPUFFT_DST_1},
    {"idst", "Its inverse, as scipy.fft.idstn", run, GPUFFT_DST_1 | INVERSE},
    {0},
};
