/* Writes cosine and sine transforms as ops, by SciPy's definitions. */
#include "recipe.h"

static void weigh(FftRecipe *recipe, guint axis, gint64 position, double factor) {
  FftOp *op = fft_recipe_apply(recipe, &fft_weigh, axis);
  op->position = position;
  op->factor = factor;
}

static void add_dct1(FftRecipe *recipe, guint axis, gboolean orthogonal) {
  gint64 last = recipe->result[axis] - 1;
  if (orthogonal) {
    weigh(recipe, axis, 0, G_SQRT2);
    weigh(recipe, axis, last, G_SQRT2);
  }
  fft_recipe_add(recipe, &fft_dct1_in, axis, 2 * last);
  fft_recipe_real_forward(recipe, axis, FALSE);
  fft_recipe_apply(recipe, &fft_real_part, axis);
  if (orthogonal) {
    weigh(recipe, axis, 0, 1 / G_SQRT2);
    weigh(recipe, axis, last, 1 / G_SQRT2);
  }
}

static void add_dst1(FftRecipe *recipe, guint axis) {
  gint64 length = recipe->result[axis];
  fft_recipe_add(recipe, &fft_dst1_in, axis, 2 * length + 2);
  fft_recipe_real_forward(recipe, axis, FALSE);
  fft_recipe_add(recipe, &fft_dst1_out, axis, length);
}

static void add_dct2(FftRecipe *recipe, guint axis, gboolean orthogonal) {
  gint64 length = recipe->result[axis];
  fft_recipe_apply(recipe, &fft_dct2_in, axis);
  fft_recipe_real_forward(recipe, axis, FALSE);
  fft_recipe_add(recipe, &fft_dct2_out, axis, length);
  if (orthogonal)
    weigh(recipe, axis, 0, 1 / G_SQRT2);
}

static void add_dct3(FftRecipe *recipe, guint axis, gboolean orthogonal) {
  gint64 length = recipe->result[axis];
  if (orthogonal)
    weigh(recipe, axis, 0, G_SQRT2);
  fft_recipe_add(recipe, &fft_dct3_in, axis, length / 2 + 1);
  fft_recipe_real_inverse(recipe, axis, length, FALSE);
  fft_recipe_apply(recipe, &fft_dct3_out, axis);
}

static void add_dct4(FftRecipe *recipe, guint axis) {
  gint64 length = recipe->result[axis];
  if (length % 2 == 0 && length > 2) {
    fft_recipe_add(recipe, &fft_dct4_in, axis, length / 2);
    fft_recipe_transform(recipe, axis, -1);
    fft_recipe_add(recipe, &fft_dct4_out, axis, length);
    return;
  }
  fft_recipe_add(recipe, &fft_pad, axis, 2 * length);
  add_dct2(recipe, axis, FALSE);
  fft_recipe_add(recipe, &fft_odd_terms, axis, length);
}

static void add_cosines(FftRecipe *recipe, guint axis, guint type, gboolean orthogonal) {
  if (type == 2)
    add_dct2(recipe, axis, orthogonal);
  else if (type == 3)
    add_dct3(recipe, axis, orthogonal);
  else
    add_dct4(recipe, axis);
}

gint64 fft_recipe_trigonometric(FftRecipe *recipe, guint axis, GpufftKind kind, gboolean inverse,
                                gboolean orthogonal) {
  gint64 length = recipe->result[axis];
  if (kind == GPUFFT_DCT_1) {
    add_dct1(recipe, axis, orthogonal);
    return 2 * length - 2;
  }
  if (kind == GPUFFT_DST_1) {
    add_dst1(recipe, axis);
    return 2 * length + 2;
  }
  gboolean sines = kind >= GPUFFT_DST_1;
  guint type = kind - (sines ? GPUFFT_DST_1 : GPUFFT_DCT_1) + 1;
  if (inverse && type < 4)
    type = 5 - type;
  /* A sine transform is the cosine transform with one side reversed and the other alternating. */
  if (sines)
    fft_recipe_apply(recipe, type == 2 ? &fft_alternate : &fft_reverse, axis);
  add_cosines(recipe, axis, type, orthogonal);
  if (sines)
    fft_recipe_apply(recipe, type == 2 ? &fft_reverse : &fft_alternate, axis);
  return 2 * length;
}
