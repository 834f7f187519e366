/* libgpufft as a library to time. */
#ifndef FFT_GPUCORE_H
#define FFT_GPUCORE_H

#include "bench.h"

extern const BenchLibrary fft_gpucore;

#endif
