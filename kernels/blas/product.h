/* What the kernels that compute a Product share: their parameters, their tasks, and writing C. */
#include "element.h"

#define PRODUCT_PARAMETERS                                                                         \
  Product p, global const element *restrict a, global const element *restrict b,                   \
      global element *restrict c, global const real *alpha_source, global const real *beta_source

/* Where a task starts, and where its matrices do. */
typedef struct {
  long row, column, depth;
  long a, b, c;
} Task;

/* Tasks go down bands of this many blocks, so that those which run together share lines of both
 * factors in the cache. */
#define BAND 8

INLINE Task find_task(const Product *p, uint number) {
  const uint across = p->column_blocks, blocks = (uint)p->row_blocks * across;
  const uint block = number % blocks, layer = number / blocks;
  const uint part = layer % (uint)p->parts, batch = layer / (uint)p->parts;
  const uint top = block / across / BAND * BAND, place = block - top * across;
  const uint height = min((uint)p->row_blocks - top, (uint)BAND);
  return (Task){
      .row = (top + place % height) * p->block_rows,
      .column = place / height * p->block_columns,
      .depth = part * p->part_depth,
      .a = p->a.offset + batch * p->a.batch_stride,
      .b = p->b.offset + batch * p->b.batch_stride,
      .c = p->c.offset + batch * p->c.batch_stride + part * p->part_stride,
  };
}

INLINE bool is_wanted(const Product *p, long row, long column) {
  return row < p->m && column < p->n && (column - row) * p->triangle >= 0;
}

/* Whether the triangle holds some, and whether C wants all, of a block that starts inside C. */
INLINE bool some_wanted(const Product *p, long row, long column, long rows, long columns) {
  return p->triangle > 0 ? column + columns > row : p->triangle == 0 || row + rows > column;
}

INLINE bool all_wanted(const Product *p, long row, long column, long rows, long columns) {
  return is_wanted(p, row + rows - 1, column) && is_wanted(p, row, column + columns - 1);
}

/* *c = alpha sum + beta *c, where a factor of 0 hides a NaN. */
INLINE void store_sum(global element *c, element alpha, element sum, element beta) {
  const element value = equals(alpha, 0) ? ZERO : scale(alpha, sum);
  *c = equals(beta, 0) ? value : value + scale(beta, *c);
}

/* One element of the product, by the plain formula. The factors point to the lines. */
INLINE element plain_sum(const Product *p, global const element *a, global const element *b,
                         long first, long end) {
  element sum = ZERO;
  for (long l = first; l < end; l++)
    sum = multiply_add(conjugate_if(p->a.conjugate, a[l * p->a.column_stride]),
                       conjugate_if(p->b.conjugate, b[l * p->b.column_stride]), sum);
  return sum;
}
