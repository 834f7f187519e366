/* Plans for libgpunum and the Python package alone, which must be of the same version. */
#ifndef GPUFFT_PRIVATE_H
#define GPUFFT_PRIVATE_H

#include "generate/rider.h"
#include "gpufft.h"

typedef struct {
  const FftRider *seats[FFT_RIDER_COUNT]; /* Any may be NULL. */

  /* With a rider between, the transform is followed by its opposite, with this norm. The output is
   * then contiguous, and the descriptor's output strides are not used. */
  GpufftNorm second_norm;
} GpufftRiders;

/* Arrays with fewer elements than this are transformed by the general kernel, so that a new shape
 * waits for no compiler. */
#define GPUFFT_GENERAL_LIMIT (1 << 18)

/* A plan that the user did not ask for. It is general if it is small and has no riders.
 *
 * Riders take a device whose kernels are GPU-shaped, and a descriptor with neither a batch nor
 * callbacks that is out of place. They are not kept. */
GPUCORE_API GpufftPlan *gpufft_private_plan_new(GpucoreContext *context,
                                                const GpufftDescriptor *descriptor,
                                                const GpufftRiders *riders, GError **error);

/* Up to this many elements, the host has transformed its own array before a device would answer. */
#define GPUFFT_HOST_LIMIT (1 << 14)

/* Whether it is general, and within that limit. */
GPUCORE_API gboolean gpufft_private_plan_suits_host(const GpufftPlan *plan);

/* Runs such a plan in this thread, on the host's memory. It fails only if memory runs out. */
GPUCORE_API gboolean gpufft_private_plan_run_on_host(const GpufftPlan *plan, const void *input,
                                                     void *output);

#define GPUFFT_MAX_RIDER_ARGS 36

typedef struct {
  guint count;
  GpucoreArg args[GPUFFT_MAX_RIDER_ARGS];
} GpufftRiderArgs;

/* `args` has an entry for each seat. Nothing is checked, and a buffer whose place a rider takes is
 * NULL. */
GPUCORE_API gboolean gpufft_private_plan_execute(GpufftPlan *plan, GpucoreQueue *queue,
                                                 const GpufftBuffers *buffers,
                                                 const GpufftRiderArgs *args, GError **error);

#endif
