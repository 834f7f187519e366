/* A plain transform on the host, for tables. */
#ifndef FFT_HOST_TRANSFORM_H
#define FFT_HOST_TRANSFORM_H

#include "numbers.h"

/* A new array with the forward transform of a smooth length, or NULL if memory runs out. */
FftNumber *fft_host_transform(const FftNumber *x, gint64 length);

#endif
