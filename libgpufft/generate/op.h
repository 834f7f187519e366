/* The operations that every problem is made of. Each works along one axis of a complex array.
 *
 * Besides the transform there are only formulas, which give element k of their result in terms of
 * the elements before them. A formula costs no pass: a generator evaluates it wherever the data
 * already is, in a load, between two transforms or in a store. */
#ifndef FFT_OP_H
#define FFT_OP_H

#include "array.h"

#define FFT_MAX_FACTORS 24

typedef struct FftOp FftOp;

/* The line along an op's axis that a formula is evaluated on. */
typedef struct FftLine FftLine;
struct FftLine {
  const FftEmitter *emitter;
  guint rank;
  const IrValue *index; /* Of the element that is wanted, along every axis. */
  Complex (*read)(const FftLine *line, IrValue k);
};

typedef enum {
  FFT_READS_ANYWHERE, /* Along its line. */
  FFT_READS_IN_PLACE, /* Element k alone. The line may get shorter. */
  FFT_READS_BLINDLY,  /* The same, and it does not look at k. */
} FftReach;

typedef struct {
  const char *name;
  FftReach reach;
  gboolean gives_reals;
  Complex (*evaluate)(const FftOp *op, const FftLine *line, IrValue k);
  gboolean sees_other_axes; /* It depends on which line it is in. */
} FftFormula;

struct FftOp {
  const FftFormula *formula; /* NULL for a transform. */
  guint axis;
  gint64 from, to; /* The length of the axis before and after. */
  int sign;        /* Of the exponent. */
  gboolean
      is_real; /* Of a transform of odd length: one side is real, so half of the other serves. */
  gboolean spares_last; /* Of a transform: the line's last number is only carried along. */
  double factor;
  gint64 position, period;
  const FftArray *filter;

  /* A transform that is spread over passes is in each of them, with another `part`. One of those
   * passes must reorder the axis, and so cannot work in place: the first or, if asked, the last. */
  guint part, part_count;
  gint64 factors[FFT_MAX_FACTORS];
  gboolean reorders_last;
};

static inline gboolean fft_op_is_transform(const FftOp *op) {
  return !op->formula;
}

static inline gboolean fft_op_gathers(const FftOp *op) {
  return op->formula && op->formula->reach == FFT_READS_ANYWHERE;
}

static inline Complex fft_read(const FftLine *line, IrValue k) {
  return line->read(line, k);
}

/* formulas.c; x is the line before, of length `from`. */
extern const FftFormula fft_scale;     /* factor x[k] */
extern const FftFormula fft_conjugate; /* conj x[k] */
extern const FftFormula fft_multiply;  /* x[k] times the same element of `filter` */
extern const FftFormula fft_ride;      /* What the rider between two transforms makes of x[k] */
extern const FftFormula fft_pad;       /* x[k], then zeros */
extern const FftFormula fft_crop;      /* x[k] */

/* formulas-primes.c */
extern const FftFormula fft_chirp_in;      /* x[k] times the chirp of `period`, then zeros */
extern const FftFormula fft_chirp_out;     /* x[k] times the chirp */
extern const FftFormula fft_chirp_wrapped; /* What is convolved with, for `position` outputs */
extern const FftFormula fft_rader_in, fft_rader_out;
extern const FftFormula fft_rader_product; /* With the spectrum at `position` among the tables */

/* formulas-real.c */
extern const FftFormula fft_pack;      /* x[2k] + i x[2k + 1] */
extern const FftFormula fft_unpack;    /* The reverse. */
extern const FftFormula fft_untangle;  /* From the transform of packed reals to half of theirs. */
extern const FftFormula fft_tangle;    /* The reverse, times 2. */
extern const FftFormula fft_symmetric; /* From half of a real line's transform to all of it. */
extern const FftFormula fft_doubled;   /* Half of it, whose real transform back is that of all. */
extern const FftFormula fft_real_part;
extern const FftFormula
    fft_twiddle;                   /* x[k] exp(sign 2 pi i k n / period); n is on axis `position` */
extern const FftFormula fft_twist; /* x[k] exp(sign pi i k / (2 from)) */

/* formulas-trigonometric.c */
extern const FftFormula fft_weigh;     /* x[k], times `factor` where k is `position` */
extern const FftFormula fft_reverse;   /* x[from - 1 - k] */
extern const FftFormula fft_alternate; /* (-1)^k x[k] */
extern const FftFormula fft_odd_terms; /* x[2k + 1] */
extern const FftFormula fft_dct1_in, fft_dst1_in, fft_dst1_out;
extern const FftFormula fft_dct2_in, fft_dct2_out;
extern const FftFormula fft_dct3_in, fft_dct3_out;
extern const FftFormula fft_dct4_in, fft_dct4_out;

/* Whether it works along its axis. A filter or a rider goes by the index along every axis. */
static inline gboolean fft_op_needs_its_axis(const FftOp *op) {
  return fft_op_is_transform(op) ||
         (op->formula->reach != FFT_READS_BLINDLY && !op->filter && op->formula != &fft_ride);
}

/* Whether its formula depends on the index along an axis. A filter has addresses of its own. */
static inline gboolean fft_op_sees(const FftOp *op, guint axis) {
  return op->formula &&
         (op->formula->sees_other_axes || (op->axis == axis && fft_op_needs_its_axis(op)));
}

#endif
