/* The CPU family.
 *
 * A pass sweeps one axis. A work-item takes as many lines as a vector has lanes, and copies them
 * into private memory, one line to a lane, real and imaginary parts apart. There every op is a
 * plain loop over vectors, with no shuffles and no barriers. Where the lines lie side by side in
 * the array, a transform's first step reads it and its last writes it, and the copies are spared.
 *
 * Consecutive passes that stay within a block of the array, such as the rows and columns of one
 * image, run in one kernel, a block to a work-item, so that the later ones read from the cache. */
#ifndef FFT_CPU_H
#define FFT_CPU_H

#include "generate/family.h"

#define CPU_MAX_LANES 16

/* How a tile's lines are copied between an array and private memory. */
typedef enum {
  CPU_COLUMNS,  /* The lanes are neighbours in the array. */
  CPU_ROWS,     /* Each line is contiguous: blocks are transposed in registers. */
  CPU_ELEMENTS, /* One at a time, through whatever formulas and callbacks need the lane's index. */
} CpuCopy;

typedef struct {
  const FftTarget *target;
  const FftPass *pass;
  FftDims dims;
  guint line;         /* The transformed dimension; dims.count if there is none. */
  guint lane_dim;     /* The dimension of the lanes; dims.count if they run through all others. */
  guint lanes;        /* In a vector. */
  guint span;         /* Lanes among which complex numbers are split; see cpu_lane_of(). */
  gint64 lane_length; /* How many lines the lanes run through. */
  gint64 tile_count;
  gint64 longest;                 /* The line at its longest. */
  guint vector_begin, vector_end; /* The ops that are done on vectors. */
} CpuSweep;

/* The lanes in 16 bytes, across which x86 shuffles more slowly. */
static inline guint cpu_shuffle_span(const FftTarget *target) {
  return 16 / (guint)fft_real_bytes(target);
}

/* sweep.c */
void cpu_sweep_shape(CpuSweep *sweep, const FftTarget *target, const FftPass *pass);
gint64 cpu_sweep_buffer_bytes(const CpuSweep *sweep);
gint64 cpu_sweep_length(const CpuSweep *sweep, guint position);
gint64 cpu_sweep_lines(const CpuSweep *sweep);
double cpu_sweep_cost(const CpuSweep *sweep);

/* How many elements at once can go through formulas that need each one's own index. */
guint cpu_sweep_formula_lanes(const CpuSweep *sweep);

/* An array as a sweep meets it, before op `position`. */
typedef struct {
  const FftArray *array;
  guint position;
  gboolean has_formulas; /* Ops between the array and `position` are evaluated on the way. */
} CpuSide;

CpuSide cpu_sweep_source(const CpuSweep *sweep);
CpuSide cpu_sweep_target(const CpuSweep *sweep);
CpuCopy cpu_sweep_copy(const CpuSweep *sweep, CpuSide side);

/* Whether every tile has whole columns there. */
gboolean cpu_sweep_is_direct(const CpuSweep *sweep, CpuSide side);

typedef struct {
  IrValue start;
  gint64 bytes;
  gint64 stride; /* From one of its cache lines to the next, or 0 if it has no gaps. */
} CpuRange;

/* A tile whose code is being generated. */
typedef struct {
  const FftEmitter *emitter;
  const CpuSweep *sweep;
  const IrValue *origin; /* Of the block, along each axis. */
  IrValue entries;       /* The length of the sweep's open dimension, if it has one. */
  gboolean is_in_block;  /* Then that may be less than the sweep was shaped for. */
  IrValue number;
  IrValue data, spare; /* The two buffers. */

  CpuRange ahead[2]; /* Of the source and the target: needed next, and fetched meanwhile. */
} CpuTile;

static inline void cpu_tile_swap(CpuTile *tile) {
  IrValue results = tile->spare;
  tile->spare = tile->data;
  tile->data = results;
}

/* place.c. Element k of the tile's nth line. Those beyond the last line repeat it. */
void cpu_tile_place(const CpuTile *tile, IrValue n, IrValue k, IrValue *place);
void cpu_tile_index(const CpuTile *tile, guint position, IrValue n, IrValue k, IrValue *index);
IrValue cpu_tile_used_lanes(const CpuTile *tile);
IrValue cpu_tile_count(const CpuTile *tile);

/* Where the nth line rides. Taking real parts from two vectors of 4 numbers, within spans of 4
 * lanes, leaves the lines in the order 0 1 4 5 2 3 6 7. Nothing needs them sorted. */
IrValue cpu_lane_of(const CpuSweep *sweep, IrValue n);
IrValue cpu_buffer_part(const CpuTile *tile, IrValue buffer, IrValue k, guint part);
Complex cpu_buffer_load(const CpuTile *tile, IrValue buffer, IrValue k);
void cpu_buffer_store(const CpuTile *tile, IrValue buffer, IrValue k, Complex value);

/* ahead.c. These set `ahead`: to the next tile, or to this tile's share of the next block. */
void cpu_look_past_tile(CpuTile *tile);
void cpu_look_past_block(CpuTile *tile, const CpuSweep *first, guint sweep_count);

static inline void cpu_look_no_further(CpuTile *tile) {
  tile->ahead[0].bytes = tile->ahead[1].bytes = 0;
}

/* Prefetches what falls to butterfly `i` of the `count` in one of a transform's `steps`. */
void cpu_prefetch_part(const CpuTile *tile, guint step, guint steps, IrValue i, gint64 count);

/* copy.c */
void cpu_tile_fill(const CpuTile *tile, CpuSide side, IrValue buffer);
void cpu_tile_drain(const CpuTile *tile, CpuSide side);

/* Element k of all lines, straight from or to an array for which cpu_sweep_is_direct(). */
Complex cpu_column_load(const CpuTile *tile, CpuSide side, IrValue k);
void cpu_column_store(const CpuTile *tile, CpuSide side, IrValue k, Complex value);

/* complex-transform.c. Where a side is NULL, the tile's data stands for it. */
gint64 cpu_next_radix(const FftTarget *target, gint64 length);
void cpu_transform_complex(CpuTile *tile, const FftOp *op, const CpuSide *from, const CpuSide *to);

/* real-transform.c */
void cpu_transform_real(CpuTile *tile, const FftOp *op);

/* tile.c */
void cpu_tile_emit(CpuTile tile);

/* Passes that run together on blocks of the array. */
typedef struct {
  guint pass_count;
  gint64 count;
  gint64 widths[FFT_MAX_AXES]; /* Of a block, along the axes that are divided; otherwise 0. */
  gint64 private_bytes;        /* For what the passes hand to each other. */
} CpuBlocks;

/* blocks.c. May move arrays between those passes into private memory. */
CpuBlocks cpu_blocks_choose(const FftTarget *target, FftPass *passes, guint count);

/* Whether they divide the open axis, and the last has as much of it as the others. */
static inline gboolean cpu_blocks_are_full(const CpuBlocks *blocks, const FftPass *pass) {
  guint open = pass->open_axis;
  return open != FFT_NO_AXIS && blocks->widths[open] &&
         pass->shape[open] % blocks->widths[open] == 0;
}

#endif
