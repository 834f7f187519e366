/* The checks of a launch. They run on every launch, so they allocate only to report an error. */
#ifndef GPUCORE_LAUNCH_H
#define GPUCORE_LAUNCH_H

#include "handles.h"

static inline gboolean range_is_empty(const GpucoreRange *range) {
  return !range->global_size[0] || !range->global_size[1] || !range->global_size[2];
}

/* launch-arguments.c: checks `args` against the signature, and puts them as backends take them. */
gboolean launch_prepare_arguments(const GpucoreKernel *kernel, const GpucoreArg *args,
                                  guint arg_count, GpucoreBackendArg *prepared, GError **error);

/* launch-range.c: checks `range` against the kernel and the device, and fills in what it omits. */
gboolean launch_prepare_range(const GpucoreKernel *kernel, const GpucoreRange *range,
                              GpucoreRange *prepared, GError **error);

#endif
