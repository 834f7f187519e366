/* Every function of integers. U is the unsigned type of T's size. */
kernel void record(global const long *input, global Record *records) {
  input += 3 * N * get_global_id(0);
  records += SLOTS * get_global_id(0);
  V x = JOIN(convert_, V)(LOAD(input));
  V y = JOIN(convert_, V)(LOAD(input + N));
  V z = JOIN(convert_, V)(LOAD(input + 2 * N));
  WIDE(U) a = JOIN(as_, WIDE(U))(x), b = JOIN(as_, WIDE(U))(y);
  V divisor = (y & (T)63) + (T)1;

  INTEGER(a + b) INTEGER(a - b) INTEGER(a * (b & (U)127)) INTEGER(x / divisor) INTEGER(x % divisor)
  INTEGER(x & y) INTEGER(x | y) INTEGER(x ^ y) INTEGER(~x)
  INTEGER(a << b) INTEGER(x >> y) INTEGER(x >> 37)
  INTEGER(x < y) INTEGER(x == y) INTEGER(!x) INTEGER(x && y) INTEGER(x || y)
  INTEGER(abs(x)) INTEGER(abs_diff(x, y))
  INTEGER(add_sat(x, y)) INTEGER(sub_sat(x, y))
  INTEGER(hadd(x, y)) INTEGER(rhadd(x, y))
  INTEGER(min(x, y)) INTEGER(max(x, y)) INTEGER(clamp(x, min(y, z), max(y, z)))
  INTEGER(clz(x)) INTEGER(popcount(x)) INTEGER(rotate(x, y))
  INTEGER(mul_hi(x, y)) INTEGER(mad_hi(a, b, a))
  INTEGER(bitselect(x, y, z)) INTEGER(select(x, y, z))
  INTEGER(mad24(CONVERT(int, )(divisor), CONVERT(int, )(z & (T)127), (WIDE(int))(5)))
  INTEGER(upsample(CONVERT(short, )(x), CONVERT(ushort, )(y)))
  INTEGER(CONVERT(char, _sat)(x)) INTEGER(CONVERT(ushort, _sat)(x)) INTEGER(CONVERT(int, _sat)(x))
  INTEGER(CONVERT(uint, _sat)(x)) INTEGER(CONVERT(long, _sat)(x)) INTEGER(CONVERT(ulong, _sat)(x))
  REAL(0, CONVERT(float, )(x)) REAL(0, CONVERT(double, )(x))
  x >>= y;
  INTEGER(x)
}
