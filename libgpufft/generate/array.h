/* An array in memory, which a pass sees as complex numbers. */
#ifndef FFT_ARRAY_H
#define FFT_ARRAY_H

#include "emitter.h"

#define FFT_MAX_AXES 9 /* The user's eight, and a batch. */

typedef enum {
  FFT_COMPLEX_ELEMENTS,
  FFT_REAL_ELEMENTS, /* Read with no imaginary part, and written without it. */
  FFT_PAIRED_REALS,  /* Reals 2n and 2n + 1 along `paired_axis` are the parts of number n. */
  FFT_DISTANT_REALS, /* So are reals n and n + `pair_distance`, in a window. */
} FftElements;

/* Half of the spectrum of `period` reals, which a pass sees as rows: number j along the split axis
 * in row k is frequency k + `rows` j. The array's own length along the axis of rows is 1. */
typedef struct {
  gint64 period; /* 0 for any other array. */
  gint64 rows;
  guint others; /* A bit for each other axis of frequencies. Mirror images negate those too. */
} FftFold;

typedef struct {
  FftBuffer buffer;
  gint64 offset; /* In bytes, as are the strides. */
  guint rank;
  gint64 shape[FFT_MAX_AXES];
  gint64 strides[FFT_MAX_AXES];
  FftElements elements;
  guint paired_axis;
  gint64 pair_distance;
  gint64 element_bytes;

  /* The last axis may be none of the caller's, but count the rows that `split_axis` is cut into. */
  gboolean is_split;
  guint split_axis;
  FftFold fold;

  /* A window is part of a larger array, starting at `origin`. The rest of that reads as zero, and
   * is not written. */
  gboolean is_window;
  gint64 origin[FFT_MAX_AXES];

  /* OpenCL C that defines `load` or `store`, and the type that memory holds; or NULL. */
  const char *callback;
  const char *element_type;

  const FftRider *rider; /* It takes the place of memory; or NULL. */
} FftArray;

/* Whether the elements pass through code of the caller's. */
static inline gboolean fft_array_is_mediated(const FftArray *array) {
  return array->callback || array->rider;
}

/* The bytes from one of the numbers that a pass sees to the next along an axis, and their size. */
gint64 fft_array_step(const FftArray *array, guint axis);
gint64 fft_array_number_bytes(const FftArray *array);

/* What memory holds a real as, which may be narrower than the arithmetic. */
gint64 fft_array_real_bytes(const FftArray *array);
IrScalar fft_array_scalar(const FftTarget *target, const FftArray *array);

/* Whether each number is one piece of memory, read and written as it is. */
gboolean fft_array_is_plain(const FftArray *array);

/* The address of a plain array's number. An index has an entry for each axis. */
IrValue fft_array_address(const FftEmitter *emitter, const FftArray *array, const IrValue *index);

/* The guard may be NULL. */
Complex fft_array_read(const FftEmitter *emitter, const FftArray *array, const IrValue *index,
                       IrValue guard);
void fft_array_write(const FftEmitter *emitter, const FftArray *array, const IrValue *index,
                     Complex value, IrValue guard);

#endif
