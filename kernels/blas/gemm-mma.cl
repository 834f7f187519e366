/* gemm on NVIDIA's tensor cores, by inline PTX: double, split float and int32. See mma.h.
 *
 * A warp computes WM x WN of its group's tile, STEP deep at a time. STAGES slabs are on their way
 * to local memory by asynchronous copies, which keep each factor's order. A lane reads squares of
 * V lines by V depths, V elements at once, so either order serves. With AHEAD, it reads each step
 * while it multiplies the last.
 *
 * libgpublas-lite/tiles.c explains the columns from GROUPS on, and chooses among the rows. */
// clang-format off
// VARIANTS TYPE SM A         B         THREADS BM  BN  BK WM WN V STEP AHEAD STAGES GROUPS LOCAL SPEED ALONE
//          F64  90 DEEP,WIDE DEEP,WIDE 128     64  128 16 32 64 1 4    1     3      2      90    120   100
//          F64  90 DEEP,WIDE DEEP,WIDE 128     64  64  16 32 32 1 4    1     2      3      40    110   80
//          F64  90 ANY       ANY       128     64  64  16 32 32 1 4    1     2      3      40    90    60
//          F64  80 ANY       ANY       128     64  64  16 32 32 1 4    1     2      3      40    60    50
//          C64  90 ANY       ANY       128     64  32  8  32 16 1 4    1     2      3      36    28    20
//          F32  80 DEEP,WIDE DEEP,WIDE 128     128 64  32 64 32 4 16   0     3      2      81    140   110
//          F32  80 ANY       ANY       128     64  64  16 32 32 4 16   0     3      3      30    100   70
//          C32  80 ANY       ANY       128     64  64  16 32 32 2 16   0     2      2      40    32    25
//          I32  80 DEEP,WIDE DEEP,WIDE 128     64  64  32 32 32 4 32   0     4      2      72    190   140
//          I32  80 ANY       ANY       128     64  64  32 32 32 4 32   0     2      2      36    140   100
// clang-format on

#define ROWS (WM / 8)
#define COLUMNS (WN / 4)
#define ROW_AT(i) ((i) / V * 8 * V + (i) % V)
#define COLUMN_AT(j) ((j) / (2 * V) * 8 * V + (j) % (2 * V))
#include "gemm-tile.h"
#include "mma.h"

/* An element's place in a slab. The padding keeps the reads of a warp in different banks. */
#define PLACE(order, lines, line, depth)                                                           \
  ((order) == WIDE ? (depth) * (lines) + (depth) / V * (32 / ELEMENT_BYTES) + (line)               \
                   : (line) * (BK + 4) + (depth))
#define SLAB_SIZE(order, lines)                                                                    \
  ((order) == WIDE ? PLACE(order, lines, 0, BK) : PLACE(order, lines, lines, 0))
#define A_SLAB SLAB_SIZE(A, BM)
#define SLAB (A_SLAB + SLAB_SIZE(B, BN))

REQUIRE(tile_is_covered, THREADS / 32 * WM * WN == BM * BN && WM % (8 * V) == 0);
REQUIRE(squares_are_whole, WN % (8 * V) == 0 && STEP % (4 * V) == 0 && 2 * V % RUN == 0);
REQUIRE(pieces_are_evenly_placed, DEPTH_STEP(A, BM) % V == 0 && DEPTH_STEP(B, BN) % V == 0);
REQUIRE(local_is_enough, STAGES *SLAB *ELEMENT_BYTES <= LOCAL * 1024);

/* A predicate in place of a branch lets the copies mingle with the arithmetic. */
INLINE void copy_piece_if(bool condition, local element *target, global const element *source,
                          int order) {
  if (PIECE(order) * ELEMENT_BYTES == 16)
    __asm__ volatile("{ .reg .pred p; setp.ne.b32 p, %0, 0;"
                     " @p cp.async.cg.shared.global [%1], [%2], 16; }"
                     :
                     : "r"((int)condition), "r"((uint)(size_t)target), "l"(source)
                     : "memory");
  else
    __asm__ volatile("{ .reg .pred p; setp.ne.b32 p, %0, 0;"
                     " @p cp.async.ca.shared.global [%1], [%2], %3; }"
                     :
                     : "r"((int)condition), "r"((uint)(size_t)target), "l"(source),
                       "n"(ELEMENT_BYTES)
                     : "memory");
}

#define END_COPIES() __asm__ volatile("cp.async.commit_group;" ::: "memory")
#define AWAIT_ALL_COPIES_BUT(slabs)                                                                \
  __asm__ volatile("cp.async.wait_group %0;" ::"n"(slabs) : "memory")

/* Starts to copy the next slab. Lines beyond the factor's last keep whatever local memory held,
 * which reaches no sum that is stored. */
INLINE void copy_slab(const Product *p, Task task, local element *slab, Reader *reader, bool first,
                      int order, int lines) {
  slab += PLACE(order, lines, reader->line, reader->depth);
  UNROLL for (int i = 0; i < PIECES(order, lines); i++) {
    local element *place =
        slab + PLACE(order, lines, i * LINE_STEP(order), i * DEPTH_STEP(order, lines));
    const bool zero = first && is_leading_zero(p, task, reader, order, lines, i);
    copy_piece_if(is_inside(reader, order, i) && !zero, place,
                  reader->next + i * reader->piece_stride, order);
    UNROLL for (int e = 0; e < PIECE(order); e++) {
      if (zero)
        place[e] = ZERO;
    }
  }
  reader->next += reader->slab_stride;
}

/* One lane's operands for a step, with the real and imaginary parts apart. */
typedef struct {
  real x[PARTS][X_SETS][DEPTHS];
  real y[PARTS][Y_SETS][DEPTHS];
} Operands;

/* `values` is indexed by part, set and depth. */
INLINE void read_sets(real *values, local const element *corner, int sets, bool conjugate,
                      int order, int lines) {
  UNROLL for (int s = 0; s < sets; s += order == WIDE ? V : 1) {
    UNROLL for (int l = 0; l < DEPTHS; l += order == WIDE ? 1 : V) {
      local const element *place = corner + PLACE(order, lines, ROW_AT(s), l / V * 4 * V + l % V);
      Run run;
      if (V == RUN)
        run.whole = *(local const run_vector *)place;
      UNROLL for (int e = 0; e < V; e++) {
        const element value = conjugate_if(conjugate, V == RUN ? run.at[e] : place[e]);
        const int at = order == WIDE ? (s + e) * DEPTHS + l : s * DEPTHS + l + e;
        values[at] = real_part(value);
        if (COMPLEX)
          values[sets * DEPTHS + at] = imaginary_part(value);
      }
    }
  }
}

INLINE void read_step(const Product *p, Operands *operands, local const element *a_corner,
                      local const element *b_corner, int depth) {
  read_sets(operands->x[0][0], a_corner + PLACE(A, BM, 0, depth), X_SETS, p->a.conjugate, A, BM);
  read_sets(operands->y[0][0], b_corner + PLACE(B, BN, 0, depth), Y_SETS, p->b.conjugate, B, BN);
}

INLINE void multiply_step(Piece pieces[PARTS][X_SETS / 2][Y_SETS], Operands *operands) {
  add_products(pieces[0], operands->x[0], operands->y[0]);
#if COMPLEX
  add_products(pieces[1], operands->x[0], operands->y[1]);
  add_products(pieces[1], operands->x[1], operands->y[0]);
  UNROLL for (int e = 0; e < Y_SETS * DEPTHS; e++) {
    operands->y[1][e / DEPTHS][e % DEPTHS] *= -1;
  }
  add_products(pieces[0], operands->x[1], operands->y[1]);
#endif
}

INLINE void gather_sums(element sums[ROWS][COLUMNS], Piece pieces[PARTS][X_SETS / 2][Y_SETS]) {
  UNROLL for (int i = 0; i < ROWS; i++) {
    UNROLL for (int j = 0; j < COLUMNS; j++) {
      const int set = j / (2 * V) * V + j % V, e = i % 2 * 2 + j / V % 2;
      sums[i][j] = make_element(read_piece(&pieces[0][i / 2][set], e),
                                read_piece(&pieces[PARTS - 1][i / 2][set], e));
    }
  }
}

#if TYPE == F32 || TYPE == C32
/* Splitting turns an infinity into NaN. So if one of a lane's sums is not finite, this stores them
 * all by the plain formula. */
INLINE bool redo_unless_finite(const Product *p, Task task, element sums[ROWS][COLUMNS],
                               global const element *a, global const element *b, global element *c,
                               long row, long column, element alpha, element beta) {
  bool finite = true;
  UNROLL for (int e = 0; e < ROWS * COLUMNS; e++) {
    const int i = e / COLUMNS, j = e % COLUMNS;
    const bool inside = (row + ROW_AT(i) < p->m) & (column + COLUMN_AT(j) < p->n);
    finite &= !inside | (bool)isfinite(real_part(sums[i][j]) + imaginary_part(sums[i][j]));
  }
  if (finite)
    return false;

  const long start = task.depth - leading_zeros(p), end = min(start + p->part_depth, p->k);
#pragma unroll 1
  for (int e = 0; e < ROWS * COLUMNS; e++) {
    const long i = row + ROW_AT(e / COLUMNS), j = column + COLUMN_AT(e % COLUMNS);
    if (is_wanted(p, i, j)) {
      const element sum = plain_sum(p, a + task.a + i * p->a.row_stride,
                                    b + task.b + j * p->b.row_stride, max(start, 0L), end);
      store_sum(c + task.c + i * p->c.row_stride + j, alpha, sum, beta);
    }
  }
  return true;
}
#endif

KERNEL(THREADS) void gemm_mma(PRODUCT_PARAMETERS) {
  LAUNCH_BOUNDS(THREADS, GROUPS);
  LARGE_LOCAL_ARRAY(element, slabs, STAGES * SLAB);
  const uint id = get_local_id(0), warp = id / 32;
  const int quad = id % 32 / 4, lane = id % 4;
  const int warp_row = warp / (BN / WN) * WM, warp_column = warp % (BN / WN) * WN;
  local const element *a_corner = slabs + PLACE(A, BM, warp_row + quad * V, lane * V);
  local const element *b_corner = slabs + A_SLAB + PLACE(B, BN, warp_column + quad * V, lane * V);

  const Task task = find_task(&p, get_group_id(0));
  const int slab_count = count_slabs(&p, task, read_scalar(p.alpha, alpha_source));
  Reader a_reader = start_reading(&p, task, a + task.a, p.a, task.row, p.m, A, BM);
  Reader b_reader = start_reading(&p, task, b + task.b, p.b, task.column, p.n, B, BN);
  UNROLL for (int s = 0; s < STAGES; s++) {
    if (s == slab_count)
      a_reader.pieces = b_reader.pieces = 0;
    copy_slab(&p, task, slabs + s * SLAB, &a_reader, s == 0, A, BM);
    copy_slab(&p, task, slabs + s * SLAB + A_SLAB, &b_reader, s == 0, B, BN);
    END_COPIES();
  }
  AWAIT_ALL_COPIES_BUT(STAGES - 1);
  barrier(CLK_LOCAL_MEM_FENCE);

  Piece pieces[PARTS][X_SETS / 2][Y_SETS] = {0};
  Operands now, next;
  if (AHEAD)
    read_step(&p, &next, a_corner, b_corner, 0);
  int slab = 0;
  for (int left = slab_count; left > 0; left--) {
    UNROLL for (int depth = 0; depth < BK; depth += STEP) {
      if (AHEAD)
        now = next;
      else
        read_step(&p, &now, a_corner + slab, b_corner + slab, depth);
      if (depth + STEP == BK) { /* The rest of this slab is in registers, so its place is free. */
        AWAIT_ALL_COPIES_BUT(STAGES - 2);
        barrier(CLK_LOCAL_MEM_FENCE);
        if (left <= STAGES)
          a_reader.pieces = b_reader.pieces = 0;
        copy_slab(&p, task, slabs + slab, &a_reader, false, A, BM);
        copy_slab(&p, task, slabs + slab + A_SLAB, &b_reader, false, B, BN);
        END_COPIES();
        slab = slab == (STAGES - 1) * SLAB ? 0 : slab + SLAB;
      }
      if (AHEAD)
        read_step(&p, &next, a_corner + slab, b_corner + slab, (depth + STEP) % BK);
      multiply_step(pieces, &now);
    }
  }

  element sums[ROWS][COLUMNS];
  gather_sums(sums, pieces);
  const long row = task.row + warp_row + quad * V,
             column = task.column + warp_column + lane * 2 * V;
  const element alpha = read_scalar(p.alpha, alpha_source), beta = read_scalar(p.beta, beta_source);
#if TYPE == F32 || TYPE == C32
  if (redo_unless_finite(&p, task, sums, a, b, c, row, column, alpha, beta))
    return;
#endif
  store_sums(&p, sums, c + task.c, row, column, alpha, beta);
}
