/* The operands of the fft command: named suites and shapes, each with optional words. */
#ifndef FFT_SUITES_H
#define FFT_SUITES_H

#include "fft-task.h"

#define FFT_SUITES_HELP                                                                            \
  "A CASE is a suite or a shape such as 1080x1920, followed by any words, with commas between.\n"  \
  "  Suites: standard harder real double fast-math convolution random single\n"                    \
  "  Words:  real double inverse in-place out-of-place fast-math convolution batch=N seed=N\n"     \
  "Complex transforms are in place and real ones out of place, unless a word says otherwise.\n"    \
  "The default is: standard fast-math"

typedef struct {
  char *name;
  FftTask task; /* Without buffers. Its batch is 0 unless a word gave one. */
} FftCase;

typedef struct {
  char *name;
  GArray *cases; /* Of FftCase. */
} FftSuite;

/* An array of FftSuite pointers, one for each suite. Shapes in a row make one suite. */
GPtrArray *fft_suites_parse(const char *const *operands, GError **error);

#endif
