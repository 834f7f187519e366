/* A scoped lock. Locks here are pthread's, because ThreadSanitizer does not understand GMutex. */
#ifndef GPUCORE_LOCK_H
#define GPUCORE_LOCK_H

#include <glib.h>
#include <pthread.h>

static inline pthread_mutex_t *scope_lock(pthread_mutex_t *mutex) {
  pthread_mutex_lock(mutex);
  return mutex;
}

static inline void scope_unlock(pthread_mutex_t **mutex) {
  pthread_mutex_unlock(*mutex);
}

/* Holds `mutex` until the end of the enclosing block. */
#define LOCK_SCOPE(mutex)                                                                          \
  pthread_mutex_t *G_PASTE(locked_, __LINE__) __attribute__((cleanup(scope_unlock), unused)) =     \
      scope_lock(mutex)

#endif
