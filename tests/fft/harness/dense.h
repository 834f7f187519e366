/* Contiguous arrays in long double, on which the reference computes. */
#ifndef DENSE_H
#define DENSE_H

#include <complex.h>
#include <gpufft.h>

/* A case's batch, even of one, is axis 0 of its arrays. */
#define DENSE_MAX_RANK (GPUFFT_MAX_RANK + 1)

typedef long double complex Exact;

typedef struct {
  guint rank;
  gint64 at[DENSE_MAX_RANK];
} Shape;

typedef struct {
  Shape shape;
  gint64 count;
  Exact *data; /* Real data has imaginary parts of zero. */
} Dense;

gint64 shape_count(const Shape *shape);

/* Moves `index` to the next position in C order. */
void shape_advance(const Shape *shape, gint64 *index);

/* Full of zeros. */
Dense *dense_new(const Shape *shape);
void dense_free(Dense *dense);

/* The part of `source` from `start` (NULL for the origin) with this shape, zero past its end. */
Dense *dense_window(const Dense *source, const gint64 *start, const Shape *shape);

long double dense_norm(const Dense *dense);
long double dense_distance(const Dense *a, const Dense *b);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Dense, dense_free)

#endif
