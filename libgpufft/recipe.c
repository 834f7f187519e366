/* Writes Fourier transforms of any length, complex or real, as ops. */
#include "recipe.h"
#include "lengths.h"
#include "require.h"
#include "tensor/tensor.h"

/* Bluestein's chirp needs the square of an index. */
#define MAX_ROUGH_LENGTH ((gint64)1 << 30)

enum {
  LEAST_RADER_LINES = 16
};

/* Where gathers are slow, Bluestein's algorithm wins if it pads to a power of two within this. */
static const double TIGHT_PADDING = 2.05;

FftRecipe *fft_recipe_new(const GpucoreContext *context, IrScalar real, const FftArray *input,
                          const FftArray *output, const gint64 *shape) {
  FftRecipe *recipe = g_new(FftRecipe, 1);
  *recipe = (FftRecipe){.real = real,
                        .rank = input->rank,
                        .device = gpucore_device_get_info(gpucore_context_get_device(context)),
                        .input = *input,
                        .output = *output,
                        .ops = g_array_new(FALSE, FALSE, sizeof(FftOp)),
                        .filters = g_ptr_array_new_with_free_func(g_free),
                        .spectra = g_array_new(FALSE, FALSE, sizeof(FftSpectrum)),
                        .tables = fft_tables_new(real)};
  for (guint axis = 0; axis < recipe->rank; axis++)
    recipe->shape[axis] = recipe->result[axis] = shape[axis];
  return recipe;
}

void fft_recipe_free(FftRecipe *recipe) {
  g_array_unref(recipe->ops);
  g_ptr_array_unref(recipe->filters);
  g_array_unref(recipe->spectra);
  fft_tables_free(recipe->tables);
  g_clear_error(&recipe->error);
  g_free(recipe);
}

FftOp *fft_recipe_add(FftRecipe *recipe, const FftFormula *formula, guint axis, gint64 to) {
  FftOp op = {.formula = formula, .axis = axis, .from = recipe->result[axis], .to = to};
  recipe->result[axis] = to;
  g_array_append_val(recipe->ops, op);
  return &g_array_index(recipe->ops, FftOp, recipe->ops->len - 1);
}

FftOp *fft_recipe_apply(FftRecipe *recipe, const FftFormula *formula, guint axis) {
  return fft_recipe_add(recipe, formula, axis, recipe->result[axis]);
}

void fft_recipe_scale(FftRecipe *recipe, double factor) {
  if (factor != 1)
    fft_recipe_apply(recipe, &fft_scale, 0)->factor = factor;
}

void fft_recipe_multiply(FftRecipe *recipe, const FftArray *filter, int sign) {
  FftArray *copy = g_memdup2(filter, sizeof *filter);
  g_ptr_array_add(recipe->filters, copy);
  FftOp *op = fft_recipe_apply(recipe, &fft_multiply, 0);
  op->filter = copy;
  op->sign = sign;
}

static FftOp *add_smooth(FftRecipe *recipe, guint axis, int sign, gboolean reorders_last) {
  FftOp *op = fft_recipe_apply(recipe, NULL, axis);
  op->sign = sign;
  op->reorders_last = reorders_last;
  return op;
}

static gboolean check_rough_length(FftRecipe *recipe, gint64 length, gint64 padded) {
  if (length > MAX_ROUGH_LENGTH)
    return FAIL(&recipe->error, UNSUPPORTED,
                "a length with a prime factor above %d must be at most 2^30, unlike " I64
                "; pad it to gpufft_next_fast_length()",
                FFT_MAX_PRIME, length);
  gint64 bytes = padded * 2 * ir_bytes(recipe->real);
  return (guint64)bytes <= recipe->device->max_allocation ||
         FAIL(&recipe->error, OUT_OF_DEVICE_MEMORY,
              "length " I64 " has a prime factor above %d, and so needs a table of " I64
              " bytes, more than a buffer on %s holds; pad it to gpufft_next_fast_length()",
              length, FFT_MAX_PRIME, bytes, recipe->device->name);
}

static gint64 reserve_spectrum(FftRecipe *recipe, FftSpectrum wanted) {
  for (guint i = 0; i < recipe->spectra->len; i++) {
    const FftSpectrum *known = &g_array_index(recipe->spectra, FftSpectrum, i);
    if (known->length == wanted.length && known->outputs == wanted.outputs)
      return known->offset;
  }
  wanted.offset = fft_tables_leave_room(recipe->tables, wanted.padded);
  g_array_append_val(recipe->spectra, wanted);
  return wanted.offset;
}

static void add_chirp(FftRecipe *recipe, const FftFormula *formula, guint axis, gint64 to,
                      gint64 period, int sign) {
  FftOp *op = fft_recipe_add(recipe, formula, axis, to);
  op->period = period;
  op->sign = sign;
}

/* Takes the line to `outputs` frequencies of `length`. A forward transform may leave some out, and
 * a backward one may start from as many, and both then pad less. The conjugate of the one's
 * spectrum serves the other. With all, the two longest lags are equal and can share a place. */
static void add_bluestein(FftRecipe *recipe, guint axis, int sign, gint64 length, gint64 outputs) {
  gint64 fewer = MIN(recipe->result[axis], outputs);
  gint64 padded = fft_padded_length(length + fewer - 1 - (fewer == length));
  if (recipe->error || !check_rough_length(recipe, length, padded)) {
    recipe->result[axis] = outputs;
    return;
  }
  FftArray spectrum = {FFT_TABLES, reserve_spectrum(recipe, (FftSpectrum){length, fewer, padded}),
                       recipe->rank, .element_bytes = 2 * ir_bytes(recipe->real)};
  spectrum.strides[axis] = spectrum.element_bytes;

  add_chirp(recipe, &fft_chirp_in, axis, padded, length, sign);
  add_smooth(recipe, axis, -1, FALSE);
  fft_recipe_multiply(recipe, &spectrum, sign);
  add_smooth(recipe, axis, 1, TRUE);
  add_chirp(recipe, &fft_chirp_out, axis, outputs, length, sign);
}

static gboolean pads_tightly(gint64 length) {
  gint64 padded = fft_padded_length(2 * length - 2);
  return (padded & (padded - 1)) == 0 && (double)padded < TIGHT_PADDING * (double)length;
}

/* Its transforms cannot be spread over passes, so it takes enough lines to fill a vector. */
static gboolean suits_rader(const FftRecipe *recipe, guint axis, gint64 length) {
  return 2 * length <= recipe->longest_in_pass && fft_suits_rader(length) &&
         tensor_count(recipe->rank, recipe->result) / recipe->result[axis] >= LEAST_RADER_LINES &&
         !(recipe->gathers_slowly && pads_tightly(length));
}

static void add_rader(FftRecipe *recipe, guint axis, int sign) {
  gint64 prime = recipe->result[axis];
  gint64 spectrum = reserve_spectrum(recipe, (FftSpectrum){prime, 0, prime - 1});
  fft_recipe_apply(recipe, &fft_rader_in, axis);
  add_smooth(recipe, axis, -1, FALSE)->spares_last = TRUE;
  fft_recipe_apply(recipe, &fft_rader_product, axis)->position = spectrum;
  add_smooth(recipe, axis, -1, FALSE)->spares_last = TRUE;
  fft_recipe_apply(recipe, &fft_rader_out, axis)->sign = sign;
}

static gboolean needs_bluestein(const FftRecipe *recipe, guint axis, gint64 length) {
  return !fft_is_smooth(length) && !suits_rader(recipe, axis, length);
}

static void add_transform(FftRecipe *recipe, guint axis, int sign) {
  gint64 length = recipe->result[axis];
  if (fft_is_smooth(length))
    add_smooth(recipe, axis, sign, recipe->reorders_last);
  else if (needs_bluestein(recipe, axis, length))
    add_bluestein(recipe, axis, sign, length, length);
  else
    add_rader(recipe, axis, sign);
}

void fft_recipe_transform(FftRecipe *recipe, guint axis, int sign) {
  if (recipe->result[axis] > 1)
    add_transform(recipe, axis, sign);
}

static void pair_reals(FftArray *array, guint axis) {
  array->elements = FFT_PAIRED_REALS;
  array->paired_axis = axis;
}

static void add_odd_real(FftRecipe *recipe, guint axis, int sign) {
  add_transform(recipe, axis, sign);
  if (fft_is_smooth(recipe->result[axis]))
    g_array_index(recipe->ops, FftOp, recipe->ops->len - 1).is_real = TRUE;
}

/* These keep a transform of length 1: it stops the formulas of many axes from nesting. */

void fft_recipe_real_forward(FftRecipe *recipe, guint axis, gboolean on_array) {
  gint64 length = recipe->result[axis];
  if (length % 2 != 0 && needs_bluestein(recipe, axis, length)) {
    add_bluestein(recipe, axis, -1, length, length / 2 + 1);
    return;
  }
  if (length % 2 != 0) {
    add_odd_real(recipe, axis, -1);
    fft_recipe_add(recipe, &fft_crop, axis, length / 2 + 1);
    return;
  }
  if (on_array) {
    pair_reals(&recipe->input, axis);
    recipe->shape[axis] = recipe->result[axis] = length / 2;
  } else {
    fft_recipe_add(recipe, &fft_pack, axis, length / 2);
  }
  add_transform(recipe, axis, -1);
  fft_recipe_add(recipe, &fft_untangle, axis, length / 2 + 1);
}

void fft_recipe_real_inverse(FftRecipe *recipe, guint axis, gint64 length, gboolean on_array) {
  if (length % 2 != 0 && needs_bluestein(recipe, axis, length)) {
    fft_recipe_apply(recipe, &fft_doubled, axis);
    add_bluestein(recipe, axis, 1, length, length);
    return;
  }
  if (length % 2 != 0) {
    fft_recipe_add(recipe, &fft_symmetric, axis, length);
    add_odd_real(recipe, axis, 1);
    return;
  }
  fft_recipe_add(recipe, &fft_tangle, axis, length / 2);
  add_transform(recipe, axis, 1);
  if (on_array)
    pair_reals(&recipe->output, axis);
  else
    fft_recipe_add(recipe, &fft_unpack, axis, length);
}
