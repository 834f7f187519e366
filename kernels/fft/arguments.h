/* What libgpufft tells the general kernel, read by both compilers. Every member has 64 bits, so
 * that both lay them out alike.
 *
 * A *line* is the numbers along one axis. Each kind of transform does this to each of its lines:
 *
 *     load, weigh, pad -> transform [-> multiply by a spectrum -> transform] -> weigh, store
 *
 * The part in brackets is for large primes. Each arrow is a *stage*, and so is each factor of a
 * transform's length. A table is named by its offset in bytes, and 0 stands for none. */
#ifndef FFT_ARGUMENTS_H
#define FFT_ARGUMENTS_H

#ifdef PRELUDE_H /* In a kernel. */
typedef long gint64;
#else
#include <glib.h>
#endif

#define SWEEP_MAX_AXES 8
#define SWEEP_MAX_RADICES 24
#define SWEEP_MAX_RADIX 31
#define SWEEP_PADDING 16 /* Numbers after a line, which a vector may spill into. */

/* The array that is loaded or stored. Distances are counted in reals. */
typedef struct {
  gint64 count; /* Of numbers in a line. */
  gint64 step;
  gint64 is_complex;
  gint64 imaginary;               /* From a real part to its imaginary part; 0 for real numbers. */
  gint64 strides[SWEEP_MAX_AXES]; /* Between lines. */

  /* If there is one, it tells for each part of each number how many steps along the line that lies.
   * Its ones' complement stands for the same place, and a change of sign. */
  gint64 order;

  /* Number k is weights[k] x[k] + mirror_weights[k] conj x[period - k]. */
  gint64 weights, mirror_weights;
} SweepSide;

/* A transform of all lines along one axis. */
typedef struct {
  SweepSide source, target;
  gint64 starts_real; /* The imaginary parts that the source's number 0 is made of are ignored. */
  gint64 period;      /* Of the transform that is wanted... */
  gint64 length;      /* ...and of those that are done. */
  gint64 is_backward, goes_back; /* The first transform, and the second. */
  gint64 radix_count, radices[SWEEP_MAX_RADICES];
  gint64 roots; /* exp(-2 pi i n / length) */
  gint64 spectrum;
  gint64 places; /* For Rader's algorithm: where each number is put, and each result found. */
  gint64 scale;  /* One number. */
  gint64 stage_count;
  gint64 line_count, rank, shape[SWEEP_MAX_AXES]; /* Of the other axes, fastest first. */
} Sweep;

/* How a launch shares a sweep out. A *team* takes a tile of lines at a time. */
typedef struct {
  gint64 source_offset, target_offset, work_offset; /* In bytes. */
  gint64 sweep_offset;                              /* Among the tables. */
  gint64 tile_lines;                                /* A power of two. */
  gint64 plane;  /* The reals from one of a team's four planes to the next. */
  gint64 spread; /* The groups in a team. Several cannot wait for each other, so get one stage. */
  gint64 first_stage, end_stage;
} SweepLaunch;

#endif
