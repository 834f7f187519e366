/* Finds operands that share elements. Blocks of one matrix may interleave, as in LAPACK, so it is
 * not enough that their extents meet. */
#include "operands.h"

/* `count` runs of `length` bytes, each `pitch` after the last. */
typedef struct {
  gint64 start, length, pitch, count;
} Runs;

static Runs find_runs(const View *view) {
  View by_rows = view->columns > 1 && view->at.column_stride != 1 ? view_transposed(*view) : *view;
  gint64 size = view->element_size, stride = by_rows.at.row_stride;
  gint64 lowest = by_rows.at.offset + MIN(stride, 0) * (by_rows.rows - 1);
  Runs runs = {lowest * size, by_rows.columns * size, ABS(stride) * size, by_rows.rows};
  if (runs.pitch > runs.length)
    return runs;
  gint64 length = runs.length + runs.pitch * (runs.count - 1);
  return (Runs){runs.start, length, length, 1};
}

static gboolean first_run_meets(Runs one, Runs other) {
  /* The first of the other's runs that ends after this one starts. */
  gint64 gap = one.start - (other.start + other.length);
  gint64 index = gap < 0 ? 0 : gap / other.pitch + 1;
  return index < other.count && other.start + index * other.pitch < one.start + one.length;
}

/* Exact where both have one pitch, or one is contiguous. Otherwise, and beyond the first matrices
 * of stacks, it may miss an overlap; it never invents one. */
static gboolean views_overlap(const View *one, const View *other) {
  gint64 distance = 0;
  if (!one->buffer || !other->buffer ||
      !gpucore_buffer_locate(one->buffer, other->buffer, &distance))
    return FALSE;
  Runs first = find_runs(one), second = find_runs(other);
  second.start += distance;
  return first_run_meets(first, second) || first_run_meets(second, first);
}

gboolean views_are_same(const View *one, const View *other) {
  gint64 distance = 0;
  return one->buffer && other->buffer &&
         gpucore_buffer_locate(one->buffer, other->buffer, &distance) &&
         (one->at.offset - other->at.offset) * one->element_size == distance &&
         one->at.row_stride == other->at.row_stride;
}

gboolean check_apart(const Call *call, const View *output, ...) {
  va_list inputs;
  va_start(inputs, output);
  const View *input = va_arg(inputs, const View *);
  while (input && !views_overlap(output, input))
    input = va_arg(inputs, const View *);
  va_end(inputs);
  return REQUIRE(call, !input, "'%s' is written, but shares elements with '%s'; copy that first",
                 output->name, input->name);
}
