/* The tiled gemm kernels of GPUs, as the tables at the heads of their files list them. */
#ifndef BLAS_TILES_H
#define BLAS_TILES_H

#include "product.h"

/* How a factor lies in memory: see gemm-tile.h. */
typedef enum {
  ORDER_ANY,
  ORDER_DEEP,
  ORDER_WIDE,
  ORDER_PACKED,
} Order;

typedef struct {
  Launch launch;
  GpublasType type;
  Order a_order, b_order;
  gint64 capability;           /* SM: the least that has its instructions; 0 if portable. */
  gint64 rows, columns, depth; /* BM, BN and BK. */
  gint64 groups;               /* GROUPS: how many are meant to share a compute unit. */
  gint64 local_memory;         /* LOCAL, which is in KiB. */
  /* Multiply-adds per clock in one compute unit of an H100, from benchmarks/gemm-tiles. */
  double speed; /* SPEED: with GROUPS groups. */
  double alone; /* ALONE: with one. */
} Tile;

/* A GArray of the Tile that can run a problem in normal form. */
GArray *tiles_for(const Call *call, const Problem *problem);

/* The plan that splits the depth into about `parts`, and the clocks that it should take. */
Plan tile_plan(const Tile *tile, const Problem *problem, gint64 parts);
double tile_estimate(const Call *call, const Tile *tile, const Problem *problem, const Plan *plan);

#endif
