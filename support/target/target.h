/* What kernels are made for: the one description of a device that planners and generators read.
 *
 * $GPUCORE_TARGET makes every library take a device for a lesser one, so that a CPU can test the
 * kernels of a GPU. It is a list such as "gpu,local=32768,group=64", of these items:
 *
 *   cpu, gpu     the family of kernels; a GPU keeps its own
 *   portable     the GPU family without tensor cores
 *   specialised  no transform takes the general kernel
 *   local=BYTES, group=N, cluster=N, cache=BYTES    lower limits than the device's
 *   vector=BYTES, registers=N          another CPU's vectors: NEON is "vector=16,registers=32"
 *   wave=N       another warp size */
#ifndef SUPPORT_TARGET_H
#define SUPPORT_TARGET_H

#include <gpucore.h>

typedef enum {
  TARGET_CPU, /* Lone work-items, with explicit vectors and long loops. */
  TARGET_GPU, /* Work-groups that share local memory. */
} TargetFamily;

typedef struct {
  const GpucoreDeviceInfo *device;
  TargetFamily family;
  gboolean is_native_cpu; /* Whatever the family: the device compiles for a CPU's vector units. */
  gboolean is_simulator;
  gboolean is_llvmpipe; /* Mesa's CPU driver ends a work-item's loops after 65,535 rounds in all. */
  gboolean is_data_centre; /* An NVIDIA card that does double at half the rate of float. */
  gboolean
      fuses_wrongly;  /* Intel's CPU runtime miscompiles some sums of products that it may fuse. */
  gboolean takes_ptx; /* Or else OpenCL C. */
  gboolean has_fp64;
  gboolean has_wide_atomics; /* On 64 bits. */
  gboolean specialises_always;
  guint tensor_cores; /* NVIDIA's compute capability if kernels can reach them, or else 0. */
  const char *prelude_options; /* What kernels/prelude.h must be told. */

  gint64 units;       /* Compute units. */
  gint64 cache_bytes; /* The last cache before global memory. */
  gint64 local_bytes; /* Of one group. In the CPU family, the private memory of a work-item. */
  gint64 max_group_size;

  /* For the GPU family. */
  gint64 unit_local_bytes;
  gint64 unit_registers;
  gint64 warp_size; /* What to plan for: nothing may rely on lock step unless it takes PTX. */
  gint64 max_cluster_size;

  /* For the CPU family. */
  gint64 vector_bytes;     /* 16, 32 or 64. */
  gint64 vector_registers; /* 8, 16 or 32. */
} Target;

/* Describes a device under $GPUCORE_TARGET, and then under a library's own `settings`: NULL, or the
 * names of more such variables, ending in NULL. Fails if one of them is wrong. */
gboolean target_describe(const GpucoreDeviceInfo *device, const char *const *settings,
                         Target *target, GError **error);

/* The same, for use in every call: the description is made once for each device and `settings`
 * pointer, and lasts as long as the process. */
const Target *target_get(const GpucoreDeviceInfo *device, const char *const *settings,
                         GError **error);

#endif
