/* Storage, windows and norms of the reference's arrays. */
#include "dense.h"

#include <math.h>

gint64 shape_count(const Shape *shape) {
  gint64 count = 1;
  for (guint axis = 0; axis < shape->rank; axis++)
    count *= shape->at[axis];
  return count;
}

void shape_advance(const Shape *shape, gint64 *index) {
  for (guint axis = shape->rank; axis-- > 0 && ++index[axis] == shape->at[axis];)
    index[axis] = 0;
}

Dense *dense_new(const Shape *shape) {
  Dense *dense = g_new(Dense, 1);
  *dense = (Dense){*shape, shape_count(shape), g_new0(Exact, shape_count(shape))};
  return dense;
}

void dense_free(Dense *dense) {
  g_free(dense->data);
  g_free(dense);
}

Dense *dense_window(const Dense *source, const gint64 *start, const Shape *shape) {
  Dense *window = dense_new(shape);
  gint64 index[DENSE_MAX_RANK] = {0};
  for (gint64 i = 0; i < window->count; i++, shape_advance(shape, index)) {
    gint64 position = 0;
    gboolean inside = TRUE;
    for (guint axis = 0; axis < shape->rank; axis++) {
      gint64 along = index[axis] + (start ? start[axis] : 0);
      inside = inside && along < source->shape.at[axis];
      position = position * source->shape.at[axis] + along;
    }
    if (inside)
      window->data[i] = source->data[position];
  }
  return window;
}

static long double squared(Exact x) {
  return creall(x) * creall(x) + cimagl(x) * cimagl(x);
}

long double dense_norm(const Dense *dense) {
  long double sum = 0;
  for (gint64 i = 0; i < dense->count; i++)
    sum += squared(dense->data[i]);
  return sqrtl(sum);
}

long double dense_distance(const Dense *a, const Dense *b) {
  long double sum = 0;
  for (gint64 i = 0; i < a->count; i++)
    sum += squared(a->data[i] - b->data[i]);
  return sqrtl(sum);
}
