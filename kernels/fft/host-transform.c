/* A plain transform on the host, for tables. */
#include "host-transform.h"

typedef struct {
  gint64 length;
  FftNumber *roots;
} Transform;

static FftNumber multiply(FftNumber a, FftNumber b) {
  return (FftNumber){a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re};
}

/* Decimation in time: y becomes the transform of every `stride`th element of x. */
static void recurse(const Transform *transform, const FftNumber *x, FftNumber *y, gint64 stride) {
  gint64 n = transform->length / stride;
  if (n == 1) {
    *y = *x;
    return;
  }
  gint64 radix = fft_least_factor(n);
  gint64 part = n / radix;
  for (gint64 j = 0; j < radix; j++)
    recurse(transform, x + j * stride, y + j * part, stride * radix);
  for (gint64 k = 0; k < part; k++) {
    FftNumber terms[FFT_MAX_PRIME];
    terms[0] = y[k];
    for (gint64 j = 1; j < radix; j++)
      terms[j] = multiply(y[j * part + k], transform->roots[j * k * stride]);
    for (gint64 q = 0; q < radix; q++) {
      FftNumber sum = terms[0];
      for (gint64 j = 1; j < radix; j++) {
        FftNumber term = multiply(terms[j], transform->roots[j * q % radix * part * stride]);
        sum = (FftNumber){sum.re + term.re, sum.im + term.im};
      }
      y[q * part + k] = sum;
    }
  }
}

FftNumber *fft_host_transform(const FftNumber *x, gint64 length) {
  g_autofree FftNumber *roots = g_try_new(FftNumber, length);
  FftNumber *y = roots ? g_try_new(FftNumber, length) : NULL;
  if (!y)
    return NULL;
  for (gint64 n = 0; n < length; n++)
    roots[n] = 2 * n <= length ? fft_root_of_unity(n, length)
                               : (FftNumber){roots[length - n].re, -roots[length - n].im};
  recurse(&(Transform){length, roots}, x, y, 1);
  return y;
}
