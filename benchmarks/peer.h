/* A peer is a module, peer-NAME.so or peer-NAME-VARIANT.so beside gpucore-compare, so that one
 * whose library this machine lacks stops no other. */
#ifndef PEER_H
#define PEER_H

#include "bench.h"

/* What a module exports. It ends in an entry without a name. */
extern const BenchLibrary bench_peers[];

/* Whether a peer's call returned 0, which is success for all of them. */
static inline gboolean peer_succeeded(int status, const char *call, GError **error) {
  if (status != 0)
    g_set_error(error, GPUCORE_ERROR, GPUCORE_ERROR_DRIVER, "%.*s returned %d",
                (int)strcspn(call, "("), call, status);
  return status == 0;
}

#define PEER_CALL(call, error) peer_succeeded((int)(call), #call, (error))

static inline gpointer peer_decline(const char *what, GError **error) {
  g_set_error(error, GPUCORE_ERROR, GPUCORE_ERROR_UNSUPPORTED, "not compared on %s", what);
  return NULL;
}

/* The device computes in host memory, so the address stays good after the buffer is unmapped. */
static inline void *peer_find_address(GpucoreQueue *queue, GpucoreBuffer *buffer, GError **error) {
  void *address = gpucore_queue_map(queue, buffer, 0, gpucore_buffer_get_size(buffer),
                                    GPUCORE_MAP_READ | GPUCORE_MAP_WRITE, error);
  return address && gpucore_queue_unmap(queue, buffer, address, error) &&
                 gpucore_queue_finish(queue, error)
             ? address
             : NULL;
}

#endif
