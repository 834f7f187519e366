/* Forward substitution on a CPU, for a small triangle. A work-item takes a strip of B's columns,
 * and keeps one of its rows in vector registers while the rows above are taken out. */
#include "element.h"

#define STRIP SOLVE_CPU_COLUMNS

typedef JOIN(REAL, 16) strip;

typedef union {
  strip whole;
  real at[STRIP];
} Row;

KERNEL(1) void solve_cpu(Solve s, global const element *a, global element *b) {
  Row re[SOLVE_CPU_ROWS], im[SOLVE_CPU_ROWS];
  const long first = get_group_id(0) * STRIP;
  const int columns = min(s.n - first, (long)STRIP);
  a += s.a.offset;
  b += s.b.offset + first * s.b.column_stride;

  for (int i = 0; i < s.m; i++) {
    re[i].whole = im[i].whole = 0;
    for (int c = 0; c < columns; c++) {
      const element value = b[i * s.b.row_stride + c * s.b.column_stride];
      re[i].at[c] = real_part(value);
      im[i].at[c] = imaginary_part(value);
    }
  }

  for (int i = 0; i < s.m; i++, a += s.a.row_stride, b += s.b.row_stride) {
    strip rest_re = re[i].whole, rest_im = im[i].whole;
    for (int j = 0; j < i; j++) {
      const element factor = conjugate_if(s.a.conjugate, a[j * s.a.column_stride]);
      rest_re -= real_part(factor) * re[j].whole;
      if (COMPLEX) {
        rest_re += imaginary_part(factor) * im[j].whole;
        rest_im -= real_part(factor) * im[j].whole + imaginary_part(factor) * re[j].whole;
      }
    }
    re[i].whole = rest_re;
    im[i].whole = rest_im;
    for (int c = 0; c < columns; c++) {
      element unknown = make_element(re[i].at[c], im[i].at[c]);
      if (!s.unit_diagonal)
        unknown = divide(unknown, conjugate_if(s.a.conjugate, a[i * s.a.column_stride]));
      re[i].at[c] = real_part(unknown);
      im[i].at[c] = imaginary_part(unknown);
      b[c * s.b.column_stride] = unknown;
    }
  }
}
