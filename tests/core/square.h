/* The kernel that real drivers and the stand-in can both run. */
#ifndef SQUARE_H
#define SQUARE_H

#include <gpucore.h>

#define SQUARE_COUNT 64

/* `options` changes nothing but the program's place in the cache. */
GpucoreKernel *square_build(GpucoreContext *context, const char *options, GError **error);

/* Queues x[i] = x[i] * x[i] + offset for SQUARE_COUNT floats, from byte `start` of the buffer. */
gboolean square_launch(GpucoreQueue *queue, GpucoreKernel *kernel, GpucoreBuffer *buffer,
                       guint64 start, float offset, GError **error);

/* Runs it on a new buffer and a new queue. Aborts if the results are wrong. */
gboolean square_check(GpucoreContext *context, GpucoreKernel *kernel, float offset, GError **error);

/* Builds it, and does the same. */
gboolean square_build_and_check(GpucoreContext *context, const char *options, GError **error);

#endif
