/* How arrays lie in memory. */
#include "layout.h"

enum {
  SEARCH_BUDGET = 1 << 22
};

gint64 fft_size_product(guint64 a, guint64 b) {
  guint64 product;
  return g_uint64_checked_mul(&product, a, b) ? (gint64)MIN(product, FFT_SIZE_LIMIT)
                                              : FFT_SIZE_LIMIT;
}

FftArray fft_layout_dense(FftBuffer buffer, guint rank, const gint64 *shape, const guint *order,
                          FftElements elements, gint64 element_bytes) {
  FftArray array = {buffer, .rank = rank, .elements = elements, .element_bytes = element_bytes};
  gint64 stride = element_bytes;
  for (guint i = 0; i < rank; i++) {
    guint axis = order ? order[i] : rank - 1 - i;
    array.shape[axis] = shape[axis];
    array.strides[axis] = stride;
    stride = fft_size_product(stride, shape[axis]);
  }
  return array;
}

FftSpan fft_layout_span(const FftArray *array) {
  FftSpan span = {0, array->element_bytes};
  for (guint axis = 0; axis < array->rank; axis++) {
    gint64 reach = fft_size_product(ABS(array->strides[axis]), array->shape[axis] - 1);
    if (array->strides[axis] < 0)
      span.start -= reach;
    else
      span.end += reach;
  }
  return span;
}

void fft_layout_order(const FftArray *array, guint *order) {
  for (guint i = 0; i < array->rank; i++) {
    guint axis = array->rank - 1 - i;
    guint place = i;
    for (; place > 0 && ABS(array->strides[order[place - 1]]) > ABS(array->strides[axis]); place--)
      order[place] = order[place - 1];
    order[place] = axis;
  }
}

typedef struct {
  gint64 strides[FFT_MAX_AXES]; /* Rising, and positive. */
  gint64 limits[FFT_MAX_AXES];  /* The longest move along each axis. */
  gint64 reach[FFT_MAX_AXES];   /* How far the axes before it can move together. */
  gint64 budget;
} Search;

/* Whether moves along the first `count` axes can make up for `distance`. */
static gboolean can_return(Search *search, guint count, gint64 distance, gboolean has_moved) {
  if (count == 0)
    return has_moved && distance == 0;
  gint64 stride = search->strides[count - 1];
  gint64 reach = search->reach[count - 1];
  gint64 limit = search->limits[count - 1];
  gint64 first = has_moved ? MAX(-limit, (-reach - distance) / stride) : 0;
  gint64 last = MIN(limit, (reach - distance) / stride);
  for (gint64 move = first; move <= last; move++)
    if (--search->budget < 0 ||
        can_return(search, count - 1, distance + move * stride, has_moved || move != 0))
      return TRUE;
  return FALSE;
}

gboolean fft_layout_overlaps(const FftArray *array) {
  guint order[FFT_MAX_AXES];
  fft_layout_order(array, order);
  Search search = {.budget = SEARCH_BUDGET};
  guint count = 0;
  gint64 reach = 0;
  for (guint i = 0; i < array->rank; i++) {
    if (array->shape[order[i]] == 1)
      continue;
    if (array->strides[order[i]] == 0)
      return TRUE;
    search.strides[count] = ABS(array->strides[order[i]]);
    search.limits[count] = array->shape[order[i]] - 1;
    search.reach[count] = reach;
    reach += search.strides[count] * search.limits[count];
    count++;
  }
  return can_return(&search, count, 0, FALSE);
}
