/* Every function of real numbers. The tolerances are twice what OpenCL allows each device. */
#ifdef SINGLE
#define MASK CONVERT(int, )
#else
#define MASK CONVERT(long, )
#endif

kernel void record(global const double *input, global Record *records) {
  input += 3 * N * get_global_id(0);
  records += SLOTS * get_global_id(0);
  V x = JOIN(convert_, V)(LOAD(input));
  V y = JOIN(convert_, V)(LOAD(input + N));
  V z = JOIN(convert_, V)(LOAD(input + 2 * N));
  /* Small whole numbers, whose sums and products are exact whether or not they are fused. */
  V p = rint(fmin(fmax(x * 4, (T)-20), (T)20)), q = rint(fmin(fmax(y * 4, (T)-20), (T)20));
  WIDE(int) n = CONVERT(int, )(q), exponent;
  V second;
  /* A huge angle in one lane spoils the small ones beside it in pocl 5. */
  V angle = N == 1 ? x : fmin(x, (T)100);

  REAL(0, x + y) REAL(0, x * y) REAL(5, x / y) REAL(0, -x) REAL(0, fma(x, y, z))
  REAL(8, acos(x)) REAL(8, asin(x)) REAL(10, atan(x)) REAL(12, atan2(x, y))
  REAL(10, acospi(x)) REAL(10, asinpi(x)) REAL(10, atanpi(x)) REAL(12, atan2pi(x, y))
  REAL(8, acosh(x)) REAL(8, asinh(x)) REAL(10, atanh(x))
  REAL(8, sin(angle)) REAL(8, cos(angle)) REAL(10, tan(angle))
  REAL(8, sinpi(x)) REAL(8, cospi(x))
  REAL(12, tanpi(x))
  REAL(8, sinh(x)) REAL(8, cosh(x)) REAL(10, tanh(x))
  REAL(8, sincos(angle, &second)) REAL(8, second)
  REAL(6, exp(x)) REAL(6, exp2(x)) REAL(6, exp10(x)) REAL(6, expm1(x))
  REAL(6, log(x)) REAL(6, log2(x)) REAL(6, log10(x)) REAL(4, log1p(x))
  REAL(6, sqrt(x)) REAL(4, rsqrt(x)) REAL(4, cbrt(x)) REAL(8, hypot(x, y))
  REAL(32, pow(x, y))
  REAL(32, powr(x, y))
  REAL(32, pown(x, n))
  REAL(32, rootn(x, n))
  REAL(32, erf(x)) REAL(32, erfc(p / 8))
  REAL(32, tgamma(fabs(p) + 1)) REAL(64, lgamma(fabs(p) + 3))
  REAL(0, ceil(x)) REAL(0, floor(x)) REAL(0, rint(x)) REAL(0, round(x)) REAL(0, trunc(x))
  REAL(0, fabs(x)) REAL(0, copysign(x, p)) REAL(0, fdim(x, y)) REAL(0, nextafter(x, y))
  REAL(0, fmod(x, y)) REAL(0, remainder(x, y))
  REAL(0, fmax(x, y)) REAL(0, fmin(x, y)) REAL(0, maxmag(p, q)) REAL(0, minmag(p, q))
  REAL(0, fract(x, &second)) REAL(0, second)
  REAL(0, modf(x, &second)) REAL(0, second)
  REAL(0, frexp(p, &exponent)) INTEGER(exponent)
  REAL(0, ldexp(x, n)) REAL(0, logb(x)) INTEGER(ilogb(fabs(p) + 1))
  REAL(0, min(p, q)) REAL(0, max(p, (T)1)) REAL(0, clamp(p, (T)-3, (T)5)) REAL(0, mad(p, q, p))
  REAL(0, mix(p, q, (T)0.25)) REAL(0, step(p, q)) REAL(0, sign(x))
  REAL(4, smoothstep((T)-8, (T)8, p)) REAL(4, degrees(p)) REAL(4, radians(p))
  REAL(0, select(x, y, MASK(isless(x, z)))) REAL(0, bitselect(p, q, -(V)0))

  INTEGER(x < y) INTEGER(x == y) INTEGER(x != y) INTEGER(x >= y)
  INTEGER(isnan(x)) INTEGER(isinf(x)) INTEGER(isfinite(x)) INTEGER(isnormal(x)) INTEGER(signbit(p))
  INTEGER(isequal(x, y)) INTEGER(isnotequal(x, y)) INTEGER(islessgreater(x, y))
  INTEGER(isgreater(x, y)) INTEGER(isgreaterequal(x, y)) INTEGER(islessequal(x, y))
  INTEGER(isordered(x, y)) INTEGER(isunordered(x, y))
  V number = select(x, (V)1, MASK(isnan(x)));
  INTEGER(CONVERT(int, _sat)(number)) INTEGER(CONVERT(uchar, _sat_rte)(number * 100))
  INTEGER(CONVERT(short, _sat_rtp)(number)) INTEGER(CONVERT(ulong, _sat_rtn)(number))

  REAL(0, (V)dot(p, q)) REAL(8, (V)length(p)) REAL(8, (V)distance(p, q)) REAL(8, normalize(p))
  REAL(8, (V)length(p * (T)1e30))
#if N >= 3
  REAL(0, cross(p, q))
#endif
#ifdef SINGLE
  V mild = fabs(p) / 32 + 0.5f;
  REAL(8192, native_sin(mild)) REAL(8192, native_cos(mild)) REAL(8192, native_tan(mild))
  REAL(8192, native_exp(mild)) REAL(8192, native_exp2(mild)) REAL(8192, native_exp10(mild))
  REAL(8192, native_log(mild + 1)) REAL(8192, native_log2(mild + 1)) REAL(8192, native_log10(mild + 1))
  REAL(8192, native_sqrt(mild)) REAL(8192, native_rsqrt(mild)) REAL(8192, native_recip(mild))
  REAL(8192, native_divide(p, mild)) REAL(8192, native_powr(mild, mild))
  REAL(8192, half_sin(p)) REAL(8192, half_exp(mild)) REAL(8192, half_divide(p, mild))
  REAL(8192, (V)fast_length(p)) REAL(8192, fast_normalize(mild)) REAL(8192, (V)fast_distance(p, q))
  ushort halves[N];
  WIDE(vstore_half)(number, 0, (half *)halves);
  REAL(0, WIDE(vload_half)(0, (half *)halves))
#endif
}
