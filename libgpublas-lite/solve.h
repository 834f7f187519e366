/* Triangular systems. */
#ifndef BLAS_SOLVE_H
#define BLAS_SOLVE_H

#include "operands.h"

typedef struct {
  View view;
  gboolean lower;
  gboolean unit_diagonal;
} Triangle;

/* `result` becomes op(a), which is n x n. */
gboolean check_triangle(const Call *call, GpublasLayout layout, GpublasTriangle triangle,
                        GpublasTranspose transpose, GpublasDiagonal diagonal, GpublasMatrix a,
                        guint64 n, Triangle *result);

/* B = A^-1 B. */
gboolean solve_run(const Call *call, Triangle a, View b);

#endif
