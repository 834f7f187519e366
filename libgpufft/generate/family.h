/* A family of kernels: one way to carry passes out. */
#ifndef FFT_FAMILY_H
#define FFT_FAMILY_H

#include "pass.h"

typedef struct {
  IrKernel *ir;
  guint pass_count; /* How many of the passes it does. */
  gint64 groups;
  gint64 group_size;
  gint64 cluster_size;
  gint64 local_bytes;
  gint64 own_bytes;    /* That it needs just below the scratch buffer's offset... */
  gint64 zeroed_bytes; /* ...and that must be 0 at their start. */
  char *words;         /* How it works, for the plan's description. */
} FftKernel;

struct FftFamily {
  /* The longest transform that can be in one pass. */
  gint64 (*longest)(const FftTarget *target);

  /* The time that a pass takes, as a multiple of that of copying its data; infinite if the family
   * cannot do it. `is_only` says that the plan would have no other. */
  double (*cost)(const FftTarget *target, const FftPass *pass, gboolean is_only);

  /* One kernel for the first of `count` passes, and for as many more as it gains by. It may move
   * what those passes hand to each other out of the scratch buffer. */
  FftKernel (*generate)(FftEmitter *emitter, FftPass *passes, guint count);

  /* What is left of two passes' cost if they run as a pair, on so many blocks of that size
   * that take `room` times as much of the cache; infinite if they cannot. It may be NULL. */
  double (*pair_share)(const FftTarget *target, gint64 block_bytes, gint64 blocks, double room);
};

extern const FftFamily fft_gpu_family;
extern const FftFamily fft_cpu_family;

#endif
