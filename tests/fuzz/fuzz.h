/* The libFuzzer targets: one for each parser of ours. `run` builds and runs them. */
#ifndef FUZZ_H
#define FUZZ_H

#include <glib.h>

typedef struct {
  const char *name;
  /* Aborts if the parser breaks a promise. */
  void (*run)(const guint8 *data, gsize size);
  /* Calls add_seed() with valid inputs to start from. */
  void (*seed)(void);
} Target;

extern const Target cache_target, icd_target, npy_target, opencl_c_target, pocl_cache_target,
    ptx_target, verdict_target;

void add_seed(const void *data, gsize size);

/* For a string literal, which may hold zero bytes. */
#define ADD_TEXT(text) add_seed(text, sizeof(text) - 1)

#endif
