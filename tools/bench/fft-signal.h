/* The input of the FFT benchmarks, and the check of their results. */
#ifndef FFT_SIGNAL_H
#define FFT_SIGNAL_H

#include "fft-task.h"

/* One period of the signal, as a task's input elements. */
GpucoreBuffer *fft_signal_upload(const FftTask *task, GpucoreContext *context, GError **error);

/* Repeats the period over the task's input, on the device. */
gboolean fft_signal_spread(const FftTask *task, GpucoreBuffer *period, GpucoreQueue *queue,
                           GError **error);

/* The filter of a convolution. */
GpucoreBuffer *fft_signal_make_filter(const FftTask *task, GpucoreQueue *queue, GError **error);

/* Compares a sample of the task's output with the exact result. The input of a real inverse
 * is taken to be the signal's forward transform. */
gboolean fft_signal_check(const FftTask *task, GpucoreQueue *queue, GError **error);

#endif
