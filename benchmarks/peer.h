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

#endif
