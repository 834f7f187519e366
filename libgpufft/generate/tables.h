/* The constants that a plan's kernels read, gathered for one buffer. */
#ifndef FFT_TABLES_H
#define FFT_TABLES_H

#include "numbers.h"
#include "target.h"

typedef struct FftTables FftTables;

FftTables *fft_tables_new(IrScalar real);
void fft_tables_free(FftTables *tables);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FftTables, fft_tables_free)

/* Each of these gives the offset in bytes of a table of `count` complex numbers, and makes the
 * table if it is new. With w = exp(-2 pi i / period), entry n is: */

/* w^(step n) */
gint64 fft_tables_roots(FftTables *tables, gint64 period, gint64 step, gint64 count);

/* w^(n n), for a period of 2 * count. Each `copy` is a table of its own. */
gint64 fft_tables_chirp(FftTables *tables, guint copy, gint64 count);

/* w^n, for a period of `count`. It is made faster than the first, and is a little less exact. */
gint64 fft_tables_circle(FftTables *tables, gint64 count);

/* numbers[n]. This table is never shared. NULL says that memory ran out. */
gint64 fft_tables_add(FftTables *tables, const FftNumber *numbers, gint64 count);
gint64 fft_tables_add_bytes(FftTables *tables, const void *data, gint64 size);

/* term(data, n). Nor is this one shared. */
typedef FftNumber (*FftTerm)(gconstpointer data, gint64 n);
gint64 fft_tables_compute(FftTables *tables, FftTerm term, gconstpointer data, gint64 count);

/* A table of integers: fft_rader_order(). */
gint64 fft_tables_rader(FftTables *tables, gint64 prime, FftRaderOrder order);

/* Leaves room for a table that is written later. All of these come before any other. */
gint64 fft_tables_leave_room(FftTables *tables, gint64 count);

/* All tables but those, or NULL if the host's memory ran out. They end at the size. */
const void *fft_tables_get_data(const FftTables *tables, gint64 *bytes);
gint64 fft_tables_get_size(const FftTables *tables);

#endif
