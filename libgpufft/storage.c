/* Finds a place for the data between passes: the output if it can be, and otherwise scratch. */
#include "layout.h"
#include "planner.h"

/* Until their sizes are known, the two parts of the scratch buffer are told apart by these. */
enum {
  FIRST_PART = 0,
  SECOND_PART = 1,
  PART_ALIGNMENT = 256
};

static gboolean gives_reals(const FftOp *op) {
  return op && op->formula && op->formula->gives_reals;
}

FftArray fft_storage_scratch(const FftRecipe *recipe, const gint64 *shape, const FftOp *last) {
  guint order[FFT_MAX_AXES];
  fft_layout_order(&recipe->output, order);
  gint64 real_bytes = ir_bytes(recipe->real);
  if (gives_reals(last))
    return fft_layout_dense(FFT_SCRATCH, recipe->rank, shape, order, FFT_REAL_ELEMENTS, real_bytes);
  return fft_layout_dense(FFT_SCRATCH, recipe->rank, shape, order, FFT_COMPLEX_ELEMENTS,
                          2 * real_bytes);
}

static gboolean can_stand_in(const FftArray *array, const FftArray *scratch) {
  if (fft_array_is_mediated(array) || array->is_window || array->fold.period ||
      fft_array_real_bytes(array) != fft_array_real_bytes(scratch) ||
      (array->elements == FFT_REAL_ELEMENTS && scratch->elements != FFT_REAL_ELEMENTS))
    return FALSE;
  for (guint axis = 0; axis < array->rank; axis++) {
    gboolean is_paired = array->elements == FFT_PAIRED_REALS && axis == array->paired_axis;
    if (array->shape[axis] < scratch->shape[axis] * (is_paired ? 2 : 1))
      return FALSE;
  }
  return TRUE;
}

gboolean fft_storage_is_confined(const FftRecipe *recipe, const FftArray *array) {
  return array->buffer == FFT_SCRATCH && !can_stand_in(&recipe->output, array) &&
         !(recipe->in_place && can_stand_in(&recipe->input, array));
}

static gboolean numbers_are_whole(const FftArray *array) {
  return array->elements != FFT_PAIRED_REALS ||
         array->strides[array->paired_axis] == array->element_bytes;
}

/* Whether each tile writes only over what it has read itself. The steps must agree, except along
 * one axis that tiles cover and both arrays fill, as with a row of reals and its spectrum. */
static gboolean lie_alike(const FftPass *pass, const FftArray *a, const FftArray *b) {
  guint exceptions = 0;
  for (guint axis = 0; axis < pass->rank; axis++) {
    gint64 a_step = fft_array_step(a, axis);
    gint64 b_step = fft_array_step(b, axis);
    if (a_step == b_step || (a->shape[axis] == 1 && b->shape[axis] == 1))
      continue;
    if (!fft_pass_covers(pass, axis) || a_step != fft_array_number_bytes(a) ||
        b_step != fft_array_number_bytes(b))
      return FALSE;
    exceptions++;
  }
  return exceptions <= 1 && numbers_are_whole(a) && numbers_are_whole(b);
}

static gboolean is_safe(const FftPass *pass, const FftArray *source, const FftArray *target) {
  if (source->buffer != target->buffer || source->offset != target->offset)
    return TRUE;
  return !source->fold.period && !target->fold.period && fft_pass_keeps_places(pass) &&
         lie_alike(pass, source, target) && !fft_layout_overlaps(source);
}

/* Where the pass before `pass` should leave its results. */
static FftArray choose_place(const FftRecipe *recipe, const FftPass *pass, gboolean is_second) {
  const FftPass *before = pass - 1;
  const FftOp *last = before->op_count ? &before->ops[before->op_count - 1] : NULL;
  FftArray scratch = fft_storage_scratch(recipe, pass->shape, last);
  const FftArray *arrays[] = {&recipe->output, &recipe->input};
  for (guint i = 0; i < (recipe->in_place ? 2 : 1); i++)
    if (can_stand_in(arrays[i], &scratch) && !fft_layout_overlaps(arrays[i]) &&
        is_safe(pass, arrays[i], &pass->target) &&
        (!is_second || is_safe(before, &recipe->input, arrays[i])))
      return *arrays[i];
  scratch.offset = is_safe(pass, &scratch, &pass->target) ? FIRST_PART : SECOND_PART;
  return scratch;
}

static void add_copy(GArray *passes) {
  const FftPass *only = (const FftPass *)passes->data;
  FftPass copy = {.rank = only->rank, .open_axis = only->open_axis};
  for (guint axis = 0; axis < copy.rank; axis++)
    copy.shape[axis] = fft_pass_length(only, only->op_count, axis);
  g_array_append_val(passes, copy);
}

static void place_second_part(FftPass *passes, guint count) {
  gint64 first_size = 0;
  for (guint i = 1; i < count; i++)
    if (passes[i].source.buffer == FFT_SCRATCH && passes[i].source.offset == FIRST_PART)
      first_size = MAX(first_size, fft_layout_span(&passes[i].source).end);
  for (guint i = 1; i < count; i++)
    if (passes[i].source.buffer == FFT_SCRATCH && passes[i].source.offset == SECOND_PART)
      passes[i].source.offset = passes[i - 1].target.offset =
          fft_ceil_div(first_size, PART_ALIGNMENT) * PART_ALIGNMENT;
}

void fft_storage_assign(const FftRecipe *recipe, GArray *list) {
  if (list->len == 1 && !is_safe((const FftPass *)list->data, &recipe->input, &recipe->output))
    add_copy(list);
  FftPass *passes = (FftPass *)list->data;
  passes[0].source = recipe->input;
  passes[list->len - 1].target = recipe->output;
  for (guint i = list->len - 1; i > 0; i--)
    passes[i].source = passes[i - 1].target = choose_place(recipe, &passes[i], i == 1);
  place_second_part(passes, list->len);
}
