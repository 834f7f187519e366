/* Products of real matrices on NVIDIA's tensor cores, for gemm-mma.cl.
 *
 * add_products() adds a warp's x y^T, STEP deep, to its sums. The 32 lanes form 8 teams. Team q
 * holds line q of each set of 8 lines, and its lanes share out the depths, in any way that is the
 * same for x and y. An instruction multiplies two sets of x by one of y. Of the result, lane t of
 * team q holds row q of both sets, in columns 2t and 2t + 1. */

#define X_SETS (WM / 8 * PARTS)
#define Y_SETS (WN / 8 * PARTS)
#define DEPTHS (STEP / 4) /* In one lane. */

#define FOR_EACH_PIECE(i, j)                                                                       \
  UNROLL for (int i = 0; i < X_SETS; i += 2) UNROLL for (int j = 0; j < Y_SETS; j++)

#if TYPE == F64 || TYPE == C64

typedef struct {
  double at[4];
} Piece;

INLINE void mma(double *c, double upper, double lower, double y) {
#if SM >= 90
  __asm__ volatile("mma.sync.aligned.m16n8k4.row.col.f64.f64.f64.f64"
                   " {%0,%1,%2,%3}, {%4,%5}, {%6}, {%0,%1,%2,%3};"
                   : "+d"(c[0]), "+d"(c[1]), "+d"(c[2]), "+d"(c[3])
                   : "d"(upper), "d"(lower), "d"(y));
#else
  UNROLL for (int i = 0; i < 4; i += 2) {
    __asm__ volatile("mma.sync.aligned.m8n8k4.row.col.f64.f64.f64.f64 {%0,%1}, {%2}, {%3}, {%0,%1};"
                     : "+d"(c[i]), "+d"(c[i + 1])
                     : "d"(i == 0 ? upper : lower), "d"(y));
  }
#endif
}

INLINE void add_products(Piece sums[X_SETS / 2][Y_SETS], real x[X_SETS][DEPTHS],
                         real y[Y_SETS][DEPTHS]) {
  UNROLL for (int l = 0; l < DEPTHS; l++) {
    FOR_EACH_PIECE(i, j) mma(sums[i / 2][j].at, x[i][l], x[i + 1][l], y[j][l]);
  }
}

INLINE real read_piece(const Piece *piece, int e) {
  return piece->at[e];
}

#elif TYPE == F32 || TYPE == C32

/* A float is split into two tf32 numbers, high + low, and low times low is dropped. Tensor cores
 * round their sums toward zero, so they add only one step's worth, and ordinary additions the rest.
 * An infinity splits into NaN: gemm-mma.cl looks out for that. */

typedef struct {
  float at[4];
} Piece;

INLINE void mma(float *c, const uint *upper, const uint *lower, const uint *y) {
  __asm__ volatile("mma.sync.aligned.m16n8k8.row.col.f32.tf32.tf32.f32"
                   " {%0,%1,%2,%3}, {%4,%5,%6,%7}, {%8,%9}, {%0,%1,%2,%3};"
                   : "+f"(c[0]), "+f"(c[1]), "+f"(c[2]), "+f"(c[3])
                   : "r"(upper[0]), "r"(lower[0]), "r"(upper[1]), "r"(lower[1]), "r"(y[0]),
                     "r"(y[1]));
}

/* `high` is rounded to 10 bits of fraction. The instruction ignores the last 13 bits of `low`. */
INLINE void split(const float values[DEPTHS], uint high[DEPTHS], uint low[DEPTHS]) {
  UNROLL for (int l = 0; l < DEPTHS; l++) {
    high[l] = (as_uint(values[l]) + 0x1000) & 0xffffe000;
    low[l] = as_uint(values[l] - as_float(high[l]));
  }
}

INLINE void add_products(Piece sums[X_SETS / 2][Y_SETS], real x[X_SETS][DEPTHS],
                         real y[Y_SETS][DEPTHS]) {
  uint y_high[Y_SETS][DEPTHS], y_low[Y_SETS][DEPTHS];
  UNROLL for (int j = 0; j < Y_SETS; j++) {
    split(y[j], y_high[j], y_low[j]);
  }
  UNROLL for (int i = 0; i < X_SETS; i += 2) {
    uint high[2][DEPTHS], low[2][DEPTHS];
    split(x[i], high[0], low[0]);
    split(x[i + 1], high[1], low[1]);
    /* The small terms go first, while the sum is too small to round them away. */
    float step[Y_SETS][4] = {0};
    UNROLL for (int term = 0; term < 3; term++) {
      UNROLL for (int l = 0; l < DEPTHS; l += 2) {
        UNROLL for (int j = 0; j < Y_SETS; j++) {
          mma(step[j], (term == 0 ? low[0] : high[0]) + l, (term == 0 ? low[1] : high[1]) + l,
              (term == 1 ? y_low[j] : y_high[j]) + l);
        }
      }
    }
    UNROLL for (int e = 0; e < 4 * Y_SETS; e++) {
      sums[i / 2][e / 4].at[e % 4] += step[e / 4][e % 4];
    }
  }
}

INLINE real read_piece(const Piece *piece, int e) {
  return piece->at[e];
}

#else

/* An int32 is four bytes, and of the 16 products of bytes the 10 that are shifted by less than 32
 * bits count. Each shift has a sum of its own, which wraps round. STEP is 32. */
#include "bytes.h"

typedef struct {
  uint shifted[4][4];
} Piece;

INLINE void mma(uint *c, const uint *upper, const uint *lower, const uint *y) {
  __asm__ volatile("mma.sync.aligned.m16n8k32.row.col.s32.u8.u8.s32"
                   " {%0,%1,%2,%3}, {%4,%5,%6,%7}, {%8,%9}, {%0,%1,%2,%3};"
                   : "+r"(c[0]), "+r"(c[1]), "+r"(c[2]), "+r"(c[3])
                   : "r"(upper[0]), "r"(lower[0]), "r"(upper[1]), "r"(lower[1]), "r"(y[0]),
                     "r"(y[1]));
}

INLINE void split(uint values[][DEPTHS], uint bytes[][4][2], int sets, bool is_first) {
  UNROLL for (int i = 0; i < sets; i++) {
    if (A != PACKED) {
      split_bytes(values[i], bytes[i]);
      continue;
    }
    UNROLL for (int e = 0; e < 8; e++) {
      const int p = e / 2, w = e % 2;
      bytes[i][p][w] = values[i / 2 * 2 + p / 2][p % 2 * 4 + PACKED_PLACE(is_first, i % 2, w)];
    }
  }
}

INLINE void add_products(Piece sums[X_SETS / 2][Y_SETS], real x[X_SETS][DEPTHS],
                         real y[Y_SETS][DEPTHS]) {
  uint x_bytes[X_SETS][4][2], y_bytes[Y_SETS][4][2];
  split(x, x_bytes, X_SETS, true);
  split(y, y_bytes, Y_SETS, false);
  UNROLL for (int p = 0; p < 4; p++) {
    UNROLL for (int q = 0; q < 4; q++) {
      FOR_EACH_PIECE(i, j) {
        if (p + q < 4)
          mma(sums[i / 2][j].shifted[p + q], x_bytes[i][p], x_bytes[i + 1][p], y_bytes[j][q]);
      }
    }
  }
}

INLINE real read_piece(const Piece *piece, int e) {
  return piece->shifted[0][e] + (piece->shifted[1][e] << 8) + (piece->shifted[2][e] << 16) +
         (piece->shifted[3][e] << 24);
}

#endif
