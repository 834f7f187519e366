/* Reports a wrong call. */
#ifndef GPUFFT_REFUSE_H
#define GPUFFT_REFUSE_H

#include <gpucore.h>
#include <inttypes.h>

/* Each sets `error`, and is FALSE. */
#define fft_fail(error, code, ...) (g_set_error(error, GPUCORE_ERROR, code, __VA_ARGS__), FALSE)
#define fft_refuse(error, ...) fft_fail(error, GPUCORE_ERROR_INVALID_ARGUMENT, __VA_ARGS__)

#endif
