/* The Fortran names of netlib-adapter.c's routines, in each type. */

#pragma GCC diagnostic ignored "-Wmissing-prototypes"

#define DEFINE_PAIR(name, type)                                                                    \
  void name##_(Int n, void *x, Int incx, void *y, Int incy) {                                      \
    pair(#name, type, gpublas_real(1), n, x, incx, y, incy);                                       \
  }

#define DEFINE_SCAL(name, type, Scalar)                                                            \
  void name##_(Int n, const Scalar *alpha, void *x, Int incx) {                                    \
    scal(#name, type, n, SCALAR(alpha), x, incx);                                                  \
  }

#define DEFINE_DOT(name, type, Element)                                                            \
  Element name##_(Int n, void *x, Int incx, void *y, Int incy) {                                   \
    Element result = 0;                                                                            \
    dot(#name, type, n, x, incx, y, incy, &result);                                                \
    return result;                                                                                 \
  }

#define DEFINE_MAGNITUDE(name, function, type, Real)                                               \
  Real name##_(Int n, void *x, Int incx) {                                                         \
    Real result = 0;                                                                               \
    magnitude(#name, function, type, n, x, incx, &result);                                         \
    return result;                                                                                 \
  }

#define DEFINE_GER(name, type, Element)                                                            \
  void name##_(Int m, Int n, const Element *alpha, void *x, Int incx, void *y, Int incy, void *a,  \
               Int lda) {                                                                          \
    ger(#name, type, m, n, SCALAR(alpha), x, incx, y, incy, a, lda);                               \
  }

#define DEFINE_RANK_K(name, type, Scalar)                                                          \
  void name##_(Letter uplo, Letter trans, Int n, Int k, const Scalar *alpha, void *a, Int lda,     \
               const Scalar *beta, void *c, Int ldc) {                                             \
    rank_k(#name, type, uplo, trans, n, k, SCALAR(alpha), a, lda, SCALAR(beta), c, ldc);           \
  }

#define DEFINE_COMMON(p, type, Element)                                                            \
  DEFINE_PAIR(p##copy, type)                                                                       \
  DEFINE_PAIR(p##swap, type)                                                                       \
  DEFINE_SCAL(p##scal, type, Element)                                                              \
  DEFINE_RANK_K(p##syrk, type, Element)                                                            \
  void p##axpy_(Int n, const Element *alpha, void *x, Int incx, void *y, Int incy) {               \
    pair(#p "axpy", type, SCALAR(alpha), n, x, incx, y, incy);                                     \
  }                                                                                                \
  int i##p##amax_(Int n, void *x, Int incx) {                                                      \
    gint64 index = 0;                                                                              \
    magnitude("i" #p "amax", gpublas_iamax, type, n, x, incx, &index);                             \
    return (int)index + 1;                                                                         \
  }                                                                                                \
  void p##gemv_(Letter trans, Int m, Int n, const Element *alpha, void *a, Int lda, void *x,       \
                Int incx, const Element *beta, void *y, Int incy) {                                \
    gemv(#p "gemv", type, trans, m, n, SCALAR(alpha), a, lda, x, incx, SCALAR(beta), y, incy);     \
  }                                                                                                \
  void p##trsv_(Letter uplo, Letter trans, Letter diag, Int n, void *a, Int lda, void *x,          \
                Int incx) {                                                                        \
    trsv(#p "trsv", type, uplo, trans, diag, n, a, lda, x, incx);                                  \
  }                                                                                                \
  void p##gemm_(Letter ta, Letter tb, Int m, Int n, Int k, const Element *alpha, void *a, Int lda, \
                void *b, Int ldb, const Element *beta, void *c, Int ldc) {                         \
    gemm(#p "gemm", type, ta, tb, m, n, k, SCALAR(alpha), a, lda, b, ldb, SCALAR(beta), c, ldc);   \
  }                                                                                                \
  void p##trsm_(Letter side, Letter uplo, Letter trans, Letter diag, Int m, Int n,                 \
                const Element *alpha, void *a, Int lda, void *b, Int ldb) {                        \
    trsm(#p "trsm", type, side, uplo, trans, diag, m, n, SCALAR(alpha), a, lda, b, ldb);           \
  }

#define DEFINE_REAL(p, type, Real)                                                                 \
  DEFINE_COMMON(p, type, Real)                                                                     \
  DEFINE_DOT(p##dot, type, Real)                                                                   \
  DEFINE_MAGNITUDE(p##nrm2, gpublas_nrm2, type, Real)                                              \
  DEFINE_MAGNITUDE(p##asum, gpublas_asum, type, Real)                                              \
  DEFINE_GER(p##ger, type, Real)

/* `r` is the letter of the real type. */
#define DEFINE_COMPLEX(p, r, type, Real)                                                           \
  DEFINE_COMMON(p, type, Real complex)                                                             \
  DEFINE_SCAL(p##r##scal, type, Real)                                                              \
  DEFINE_DOT(p##dotu, type, Real complex)                                                          \
  DEFINE_DOT(p##dotc, type, Real complex)                                                          \
  DEFINE_MAGNITUDE(r##p##nrm2, gpublas_nrm2, type, Real)                                           \
  DEFINE_MAGNITUDE(r##p##asum, gpublas_asum, type, Real)                                           \
  DEFINE_GER(p##geru, type, Real complex)                                                          \
  DEFINE_GER(p##gerc, type, Real complex)                                                          \
  DEFINE_RANK_K(p##herk, type, Real)

DEFINE_REAL(s, GPUBLAS_FLOAT, float)
DEFINE_REAL(d, GPUBLAS_DOUBLE, double)
DEFINE_COMPLEX(c, s, GPUBLAS_COMPLEX_FLOAT, float)
DEFINE_COMPLEX(z, d, GPUBLAS_COMPLEX_DOUBLE, double)
