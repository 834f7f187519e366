/* Writes a real transform that is too long for one pass, on half the numbers.
 *
 * Its A B reals are taken as A rows of B, which gives the array one more axis. The columns are
 * real, so of their transforms only the rows k <= A / 2 are kept. Those are twiddled and
 * transformed, and number j of row k is then frequency k + A j. Half of these lie past the middle,
 * and stand for their mirror images. The inverse retraces this. */
#include "recipe.h"

#include <math.h>

enum {
  LEAST_COLUMNS = 16 /* Of reals in a tile, for whole sectors of memory. */
};

/* Packed reals are untangled at the start of a pass. Where none follows, columns save that pass. */
static gboolean suits_even(const FftRecipe *recipe, gint64 length, gint64 rows, guint others,
                           int sign) {
  return recipe->folds_cheaply && sign < 0 && !others && length / 2 > recipe->longest_in_pass &&
         rows / 2 * LEAST_COLUMNS <= recipe->longest_in_pass;
}

static void split_axis(FftArray *array, guint axis, gint64 length, gint64 stride) {
  array->is_split = TRUE;
  array->split_axis = axis;
  array->shape[array->rank] = length;
  array->strides[array->rank++] = stride;
}

static void add_twiddles(FftRecipe *recipe, guint down, guint along, gint64 length, int sign) {
  FftOp *op = fft_recipe_apply(recipe, &fft_twiddle, down);
  op->position = along;
  op->period = length;
  op->sign = sign;
}

gboolean fft_recipe_split_long_real(FftRecipe *recipe, guint along, guint others, int sign) {
  FftArray *reals = sign < 0 ? &recipe->input : &recipe->output;
  FftArray *spectrum = sign < 0 ? &recipe->output : &recipe->input;
  gint64 length = reals->shape[along];
  if (length <= recipe->longest_in_pass || !fft_is_smooth(length) || recipe->rank == FFT_MAX_AXES ||
      recipe->between)
    return FALSE;
  gint64 rows = fft_largest_divisor(length, (gint64)sqrt((double)length));
  if (length % 2 == 0 && !suits_even(recipe, length, rows, others, sign))
    return FALSE;

  guint down = recipe->rank++;
  reals->shape[along] = length / rows;
  split_axis(reals, along, rows, reals->strides[along] * (length / rows));
  split_axis(spectrum, along, 1, spectrum->strides[along]);
  spectrum->fold = (FftFold){length, rows, others};
  recipe->shape[along] = recipe->result[along] = length / rows;
  recipe->shape[down] = recipe->result[down] = sign < 0 ? rows : rows / 2 + 1;
  return TRUE;
}

void fft_recipe_long_real(FftRecipe *recipe, int sign) {
  const FftArray *spectrum = sign < 0 ? &recipe->output : &recipe->input;
  guint along = spectrum->split_axis, down = recipe->rank - 1;
  if (sign < 0) {
    fft_recipe_real_forward(recipe, down, TRUE);
    add_twiddles(recipe, down, along, spectrum->fold.period, sign);
    fft_recipe_transform(recipe, along, sign);
  } else {
    fft_recipe_transform(recipe, along, sign);
    add_twiddles(recipe, down, along, spectrum->fold.period, sign);
    fft_recipe_real_inverse(recipe, down, spectrum->fold.rows, TRUE);
  }
}
