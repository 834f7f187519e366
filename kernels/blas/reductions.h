/* What each reduction keeps of the elements seen so far, in a Partial.
 *
 * take() adds an element, merge() joins two partials, and finish() gives the result. A partial of
 * all zeros has seen nothing. */
#include "element.h"

#define DOT 1
#define NRM2 2
#define ASUM 3
#define IAMAX 4

#if REDUCTION == DOT || REDUCTION == ASUM

#if REDUCTION == DOT
typedef element Result;
#else
typedef real Result;
#endif

typedef struct {
  Result sum;
} Partial;

INLINE Partial take(Partial seen, element x, element y, long index) {
#if REDUCTION == DOT
  return (Partial){multiply_add(x, y, seen.sum)};
#else
  return (Partial){seen.sum + (fabs(real_part(x)) + fabs(imaginary_part(x)))};
#endif
}

INLINE Partial merge(Partial one, Partial other) {
  return (Partial){one.sum + other.sum};
}

INLINE Result finish(Partial seen) {
  return seen.sum;
}

#elif REDUCTION == NRM2

/* Blue's method: tiny and huge values are scaled, and their squares summed apart. These powers of
 * two keep every square normal, and leave room to add 2^47 of them. */
#if REAL_BYTES == 4
#define TINY 0x1p-50f
#define TINY_SCALE 0x1p86f
#define HUGE 0x1p40f
#define HUGE_SCALE 0x1p-88f
#else
#define TINY 0x1p-450
#define TINY_SCALE 0x1p563
#define HUGE 0x1p480
#define HUGE_SCALE 0x1p-544
#endif

typedef real Result;

typedef struct {
  real tiny, medium, huge;
} Partial;

INLINE Partial take_real(Partial seen, real x) {
  const bool is_tiny = fabs(x)<TINY, is_huge = fabs(x)> HUGE;
  const real tiny = (is_tiny ? x : 0) * TINY_SCALE, huge = (is_huge ? x : 0) * HUGE_SCALE;
  const real medium = is_tiny || is_huge ? 0 : x;
  return (Partial){tiny * tiny + seen.tiny, medium * medium + seen.medium, huge * huge + seen.huge};
}

INLINE Partial take(Partial seen, element x, element y, long index) {
  seen = take_real(seen, real_part(x));
  return COMPLEX ? take_real(seen, imaginary_part(x)) : seen;
}

INLINE Partial merge(Partial one, Partial other) {
  return (Partial){one.tiny + other.tiny, one.medium + other.medium, one.huge + other.huge};
}

INLINE Result finish(Partial seen) {
  if (seen.huge > 0)
    return sqrt(seen.huge + seen.medium * HUGE_SCALE * HUGE_SCALE) * (1 / HUGE_SCALE);
  if (seen.medium != 0)
    return sqrt(seen.medium + seen.tiny * (1 / TINY_SCALE) * (1 / TINY_SCALE));
  return sqrt(seen.tiny) * (1 / TINY_SCALE);
}

#else

typedef long Result;

typedef struct {
  real largest;
  long index;
} Partial;

INLINE Partial merge(Partial one, Partial other) {
  const bool wins =
      other.largest > one.largest || (other.largest == one.largest && other.index < one.index);
  return (Partial){wins ? other.largest : one.largest, wins ? other.index : one.index};
}

/* As in the reference BLAS, a NaN wins in first place and nowhere else. */
INLINE Partial take(Partial seen, element x, element y, long index) {
  const real size = fabs(real_part(x)) + fabs(imaginary_part(x));
  return merge(seen, (Partial){index == 0 && isnan(size) ? INFINITY : size, index});
}

INLINE Result finish(Partial seen) {
  return seen.index;
}

#endif
