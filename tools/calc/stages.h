/* Runs a transform of an array of any rank, though a plan has at most GPUFFT_MAX_RANK axes. */
#ifndef STAGES_H
#define STAGES_H

#include "npy.h"

#include <gpufft.h>

typedef struct {
  GpufftKind kind;
  GpufftPrecision precision;
  GpufftDirection direction;
  GpufftNorm norm;
  guint rank;
  guint64 shape[NPY_MAX_RANK + 1]; /* For GPUFFT_REAL, the real array's. */
  guint axis_count;
  guint axes[NPY_MAX_RANK];
} Transform;

/* Queues the transform. Only GPUFFT_REAL uses `output`, and may change `input`; the other kinds
 * work in place. */
gboolean stages_run(const Transform *transform, GpucoreQueue *queue, GpucoreBuffer *input,
                    GpucoreBuffer *output, GError **error);

#endif
