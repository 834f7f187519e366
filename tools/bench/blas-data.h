/* The operands of BLAS tasks, and the check of a result. */
#ifndef BLAS_DATA_H
#define BLAS_DATA_H

#include "blas-task.h"

/* Gives the task its buffers, with random factors. */
gboolean blas_data_make(BlasTask *task, GpucoreQueue *queue, GError **error);
void blas_data_clear(BlasTask *task);

/* Puts C as it is before a run. */
gboolean blas_data_reset(const BlasTask *task, GpucoreQueue *queue, GError **error);

/* Compares a sample of C with sums in double, and gives the sample's relative L2 error. */
gboolean blas_data_check(const BlasTask *task, GpucoreQueue *queue, double *relative_error,
                         GError **error);

#endif
