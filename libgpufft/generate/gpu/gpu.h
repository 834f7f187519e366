/* The GPU family.
 *
 * A group of threads owns a tile: all of each dimension that the pass transforms, and enough of the
 * others to make its accesses contiguous. The index along a transformed dimension is taken as
 * digits. In each step a thread holds every value of a few digits in registers, transforms along
 * them, and puts the results back in the slots of local memory that it took them from. So a step
 * costs one barrier, and nothing is ever sorted: the last step simply lets consecutive threads run
 * along the digits that are consecutive in the target. The first step reads global memory instead
 * of slots, and the last one writes it.
 *
 * A formula that gathers needs the results of other threads, and starts a new phase, with digits
 * and slots of its own.
 *
 * A tile that is too large for one group is spread over a cluster by a digit of the first step,
 * which stores each result with the group that owns it. Later steps stay within their group. */
#ifndef FFT_GPU_H
#define FFT_GPU_H

#include "generate/family.h"

#define GPU_MAX_STEPS 40
#define GPU_MAX_DIGITS 96
#define GPU_SECTOR 32 /* Bytes: the unit of transfers to and from a compute unit. */

/* Costs that depend on the bytes of a contiguous run are listed for 256, 128, ... 8. */
#define GPU_RUN_CLASSES 6
#define GPU_CLUSTER_CLASSES 5

typedef struct {
  double min_tile_bytes;
  double step_bytes;   /* The most that a thread holds for butterflies, primes aside. */
  double narrow_step;  /* Values, in a brief pass or most pairs: it compiles twice as fast. */
  double thread_bytes; /* The least that it should hold in all. */
  double direct_twiddle_bytes; /* A larger table gives way to products of a few entries. */
  double spare_registers;      /* Of a thread, besides those for its data. */
  double prefetch_waves;       /* How far ahead, as a multiple of the tiles that run at once. */

  /* For two passes in one launch. The first three are fractions of the cache. */
  double pair_block;    /* The largest block. */
  double pair_lag;      /* What lies between the two passes. */
  double ring_lag;      /* The same with a ring, where it is rounded to whole blocks. */
  double pair_share[2]; /* Of the cost of two launches, for the least block and the largest. */

  /* In steps. */
  double step_run_cost[GPU_RUN_CLASSES]; /* For a warp's access to global memory. */
  double wide_step_cost;                 /* For holding step_bytes. */
  double cut_cost;                       /* For the twiddles between two digits. */

  /* In passes. */
  double tile_run_cost[GPU_RUN_CLASSES]; /* For reading a tile, and again for writing it. */
  double spread_run_share; /* The part of that which is due for short runs within a cluster. */
  double cluster_cost[GPU_CLUSTER_CLASSES]; /* For clusters of 1, 2, 4, 8 and 16. */
  double lone_cost[GPU_CLUSTER_CLASSES];    /* For those, when one group fills a compute unit... */
  double twin_cost[GPU_CLUSTER_CLASSES];    /* ...and when two do. */
  double lone_waiting_cost;                 /* For one group of a pair's pass that does. */
  double idle_cost;           /* For a brief pass that leaves all units without work. */
  double uneven_cost[3];      /* More for a cluster whose tile is no power of two... */
  double convolution_cost[3]; /* ...and for a convolution: with 1, 2 or more groups on a unit. */
} GpuTuning;

extern const GpuTuning gpu_tuning;

/* The ops of a phase, as positions in the pass: formulas from `begin`, transforms from `forward`,
 * formulas that read in place from `middle`, and transforms of the same axes from `backward`. Those
 * retrace the steps of the first, so a convolution exchanges nothing in its middle. */
typedef struct {
  guint begin, forward, middle, backward, end;
} GpuOps;

typedef struct {
  const FftTarget *target;
  const FftPass *pass;
  FftDims dims;
  guint target_order[FFT_MAX_DIMS]; /* The dimensions, fastest first. */
  guint phase_count;
  GpuOps phases[FFT_MAX_PASS_OPS + 1];
  gint64 widths[FFT_MAX_DIMS]; /* How much it has of each dimension that is not transformed. */
  gint64 elements;             /* At their most. */
  gint64 count;                /* Of tiles. */
  gint64 cluster_size;
  guint spread;      /* The dimension that a cluster's groups share out. */
  gboolean is_brief; /* The compute units can hold all of the array at once. */
  gint64 most_held;  /* Values of a thread in a step, primes aside. */
  double cost;
} GpuTile;

typedef enum {
  GPU_BEFORE,
  GPU_AFTER
} GpuTime;

/* Stores to another group are fast only in whole sectors, which rules out the padding that later
 * steps need. So what a cluster's first step sends has a layout of its own. */
typedef enum {
  GPU_KEPT,
  GPU_SENT
} GpuLayout;

typedef struct {
  guint dim;
  gint64 size;
  gint64 weights[2]; /* In the index along `dim`, before and after its transform. */
  int stage;         /* The steps of this stage hold it; -1 for none. */
  gint64 groups;     /* Share its values out once its stage is over; 1 for most. */
  gint64 strides[2]; /* In slots, by GpuLayout. */
} GpuDigit;

typedef struct {
  int stage;
  gboolean goes_forward, goes_backward;
  gint64 size;  /* Values that a thread holds at once... */
  gint64 count; /* ...and how many such sets there are, in a cluster's tile or a group's share. */
  guint held_count, lane_count;
  guint8 held[GPU_MAX_DIGITS];  /* The digits that number a set's values, fastest first. */
  guint8 lanes[GPU_MAX_DIGITS]; /* The digits that number the sets. */
} GpuStep;

typedef struct {
  GpuOps ops;
  guint digit_count, step_count;
  GpuDigit digits[GPU_MAX_DIGITS];
  GpuStep steps[GPU_MAX_STEPS];
  GpuTime end_time; /* Which weights hold after the last step. */
  gint64 slots;

  /* Rader's transform leaves out the last number of each line along this dimension, or it is -1.
   * Those numbers have the last slots. */
  int spared;
  gint64 first_spare;
} GpuPhase;

/* tile.c. The cost is infinite if no tile fits. */
void gpu_tile_choose(GpuTile *tile, const FftTarget *target, const FftPass *pass);
void gpu_tile_grow(GpuTile *tile, gint64 most_elements);

/* Fails where that would leave runs that are too short. */
gboolean gpu_tile_halve(GpuTile *tile);
gint64 gpu_tile_capacity(const FftTarget *target);
gint64 gpu_tile_extent(const GpuTile *tile, guint position, guint dim);

/* The part of that which a phase's steps hold. */
gint64 gpu_phase_extent(const GpuTile *tile, const GpuOps *ops, guint dim);
void gpu_tile_origin(const GpuTile *tile, IrValue number, IrValue *origin);
double gpu_run_cost(const double *costs, gint64 bytes);

/* The factor of each dimension that the steps of a stage transform. */
typedef struct {
  gint64 of[FFT_MAX_DIMS];
} GpuRadices;

/* radices.c. Returns the number of stages, at most GPU_MAX_STEPS / 2. */
guint gpu_radices_choose(const GpuTile *tile, guint phase, GpuRadices *stages);

/* The transform of a dimension among ops [begin, end), or NULL. */
const FftOp *gpu_find_transform(const GpuTile *tile, guint begin, guint end, guint dim);

/* phase.c. `previous` is NULL for the first. */
void gpu_phase_build(GpuPhase *phase, const GpuTile *tile, guint number, const GpuPhase *previous);

/* Whether a step writes in another layout than it reads. Then all must be read first. */
gboolean gpu_step_renames(const GpuTile *tile, const GpuPhase *phases, guint phase, guint step);

/* How many values of a digit a step's threads count through. */
gint64 gpu_digit_span(const GpuDigit *digit, const GpuStep *step);

/* slots.c. Sets the strides. `next` is NULL for the last phase. */
void gpu_slots_lay_out(GpuPhase *phase, const GpuTile *tile, const GpuPhase *next);

/* step.c */
typedef struct {
  const FftEmitter *emitter;
  const GpuTile *tile;
  const GpuPhase *phases;
  gint64 group_size;
  IrValue base[FFT_MAX_AXES];   /* Of the block that the pass is shaped for. */
  IrValue origin[FFT_MAX_DIMS]; /* Of the tile, in that. */
  IrValue rank;                 /* Of the group in its cluster. */
} GpuGenerator;

void gpu_step_emit(const GpuGenerator *generator, guint phase, guint step);

/* prefetch.c. For the tile of that number, if there is one. */
void gpu_prefetch_emit(const GpuGenerator *generator, IrValue number);

/* What a kernel does for one pass. */
typedef struct {
  GpuTile tile;
  GpuPhase *phases;
  gint64 local_bytes;
} GpuBody;

/* family.c. The first completes a body that has its tile. Steps are counted through all phases. */
void gpu_body_build(GpuBody *body);
char *gpu_body_describe(const GpuBody *body, const FftKernel *kernel);
guint gpu_body_count_steps(const GpuBody *body);
void gpu_body_emit(const GpuGenerator *generator, guint begin, guint end);

/* pair.c. The first fails if the two passes cannot share a launch after all. */
gboolean gpu_pair_generate(FftEmitter *emitter, FftPass *passes, FftKernel *kernel);
double gpu_pair_share(const FftTarget *target, gint64 block_bytes, gint64 blocks, double room);

/* threads.c. One size for all the bodies of a kernel. */
gint64 gpu_choose_group_size(const GpuBody *bodies, guint count);

/* How many groups should share a compute unit. */
gint64 gpu_choose_residency(const GpuBody *body, const FftKernel *kernel);

#endif
