/* A product with one column, on a CPU. A work-item streams through its block of A in memory order,
 * several lines or several depths at a time, and gathers the block's sums in private memory. */
#include "cpu-vector.h"
#include "product.h"

#define STREAMS 8
#define CHUNK 4096 /* Reals of the vector that are kept at hand. */

INLINE real add_lanes(lanes x) {
  const union {
    lanes whole;
    real at[LANES];
  } parts = {x};
  real sum = 0;
  UNROLL for (int i = 0; i < LANES; i++) {
    sum += parts.at[i];
  }
  return sum;
}

/* Adds the products of `streams` lines of reals with each of the PARTS vectors `x`. */
INLINE void add_dot_products(element *sums, global const real *lines, long stride, int streams,
                             real x[PARTS][CHUNK], int length) {
  lanes totals[STREAMS][PARTS] = {0};
  const int whole = length / LANES * LANES;
  for (int l = 0; l < whole; l += LANES) {
    UNROLL for (int e = 0; e < streams * PARTS; e++) {
      const int i = e / PARTS, part = e % PARTS;
      totals[i][part] = multiply_add_lanes(*(global const unaligned_lanes *)&lines[i * stride + l],
                                           *(const unaligned_lanes *)&x[part][l], totals[i][part]);
    }
  }
  UNROLL for (int i = 0; i < streams; i++) {
    element sum = make_element(add_lanes(totals[i][0]), add_lanes(totals[i][PARTS - 1]));
#pragma unroll 1
    for (int l = whole; l < length; l++)
      sum += lines[i * stride + l] * make_element(x[0][l], x[PARTS - 1][l]);
    sums[i] += sum;
  }
}

/* For contiguous lines. A complex line is read as reals: its product with (re, -im) of the vector
 * is the sum's real part, and with (im, re) the imaginary part. */
INLINE void sum_deep(const Product *p, element *sums, global const element *a,
                     global const element *b, int rows, long depth) {
  real x[PARTS][CHUNK] __attribute__((aligned(VECTOR_BYTES)));
  for (long first = 0; first < depth; first += CHUNK / PARTS) {
    const int count = min(depth - first, (long)CHUNK / PARTS);
    for (int l = 0; l < count; l++) {
      const element value =
          conjugate_if(p->a.conjugate != p->b.conjugate, b[(first + l) * p->b.column_stride]);
      x[0][l * PARTS] = real_part(value);
#if COMPLEX
      x[0][2 * l + 1] = -value.y;
      x[1][2 * l] = value.y;
      x[1][2 * l + 1] = value.x;
#endif
    }
    global const real *lines = (global const real *)(a + first);
    const long stride = p->a.row_stride * PARTS;
    int i = 0;
    for (; i + STREAMS <= rows; i += STREAMS)
      add_dot_products(sums + i, lines + i * stride, stride, STREAMS, x, count * PARTS);
    for (; i < rows; i++)
      add_dot_products(sums + i, lines + i * stride, stride, 1, x, count * PARTS);
  }
}

INLINE void add_columns(const Product *p, element *restrict sums, global const element *a,
                        global const element *b, int rows, int streams) {
  element x[STREAMS];
  UNROLL for (int l = 0; l < streams; l++) {
    x[l] = conjugate_if(p->a.conjugate != p->b.conjugate, b[l * p->b.column_stride]);
  }
  for (int i = 0; i < rows; i++) {
    element sum = sums[i];
    UNROLL for (int l = 0; l < streams; l++) {
      sum = multiply_add(a[i + l * p->a.column_stride], x[l], sum);
    }
    sums[i] = sum;
  }
}

/* For lines that lie side by side. */
INLINE void sum_wide(const Product *p, element *sums, global const element *a,
                     global const element *b, int rows, long depth) {
  long l = 0;
  for (; l + STREAMS <= depth; l += STREAMS)
    add_columns(p, sums, a + l * p->a.column_stride, b + l * p->b.column_stride, rows, STREAMS);
  for (; l < depth; l++)
    add_columns(p, sums, a + l * p->a.column_stride, b + l * p->b.column_stride, rows, 1);
}

KERNEL(1) void gemv_cpu(PRODUCT_PARAMETERS) {
  const Task task = find_task(&p, get_group_id(0));
  const int rows = min(p.m - task.row, p.block_rows);
  const long depth = min(p.k - task.depth, p.part_depth);
  a += task.a + task.row * p.a.row_stride + task.depth * p.a.column_stride;
  b += task.b + task.depth * p.b.column_stride;
  c += task.c + task.row * p.c.row_stride;

  element sums[GEMV_CPU_BLOCK] __attribute__((aligned(VECTOR_BYTES)));
  for (int i = 0; i < rows; i++)
    sums[i] = ZERO;
  if (p.a.column_stride == 1)
    sum_deep(&p, sums, a, b, rows, depth);
  else
    sum_wide(&p, sums, a, b, rows, depth);

  const element alpha = read_scalar(p.alpha, alpha_source), beta = read_scalar(p.beta, beta_source);
  for (int i = 0; i < rows; i++)
    store_sum(c + i * p.c.row_stride, alpha, conjugate_if(p.a.conjugate, sums[i]), beta);
}
