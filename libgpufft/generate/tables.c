/* The constants that a plan's kernels read, gathered for one buffer. */
#include "tables.h"

enum {
  ALIGNMENT = 128, /* Bytes: a GPU's cache line. */
};

struct FftTables {
  IrScalar real;
  GHashTable *offsets;
  gint64 start; /* Of `data`, after the room that is left. */
  guint8 *data; /* NULL once an allocation has failed. */
  gint64 size, capacity;
};

FftTables *fft_tables_new(IrScalar real) {
  FftTables *tables = g_new(FftTables, 1);
  *tables = (FftTables){real, g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                        .data = g_malloc0(ALIGNMENT), .capacity = ALIGNMENT};
  return tables;
}

void fft_tables_free(FftTables *tables) {
  g_hash_table_unref(tables->offsets);
  g_free(tables->data);
  g_free(tables);
}

const void *fft_tables_get_data(const FftTables *tables, gint64 *bytes) {
  *bytes = tables->size;
  return tables->data;
}

gint64 fft_tables_get_size(const FftTables *tables) {
  return tables->start + tables->size;
}

static gint64 aligned(gint64 bytes) {
  return fft_ceil_div(bytes, ALIGNMENT) * ALIGNMENT;
}

static gint64 table_bytes(const FftTables *tables, gint64 count) {
  return count * 2 * ir_bytes(tables->real);
}

gint64 fft_tables_leave_room(FftTables *tables, gint64 count) {
  g_assert(tables->size == 0);
  gint64 offset = tables->start;
  tables->start += aligned(table_bytes(tables, count));
  return offset;
}

/* Returns the new table's bytes, or NULL. */
static void *append(FftTables *tables, gint64 bytes, gint64 *offset) {
  gint64 used = tables->size;
  *offset = tables->start + used;
  tables->size += aligned(bytes);
  if (tables->data && tables->size > tables->capacity) {
    tables->capacity = MAX(tables->size, tables->capacity + tables->capacity / 4);
    guint8 *data = g_try_realloc(tables->data, tables->capacity);
    if (!data)
      g_free(tables->data);
    tables->data = data;
  }
  if (!tables->data)
    return NULL;
  memset(tables->data + used + bytes, 0, aligned(bytes) - bytes);
  return tables->data + used;
}

/* Finds or appends a table. Returns its bytes if it is yet to be filled. */
static void *reserve(FftTables *tables, const char *kind, gint64 a, gint64 b, gint64 count,
                     gint64 *offset) {
  g_autofree char *key = g_strdup_printf(
      "%s %" G_GINT64_FORMAT " %" G_GINT64_FORMAT " %" G_GINT64_FORMAT, kind, a, b, count);
  gpointer known;
  if (g_hash_table_lookup_extended(tables->offsets, key, NULL, &known)) {
    *offset = (gint64)GPOINTER_TO_SIZE(known);
    return NULL;
  }
  void *table = append(tables, table_bytes(tables, count), offset);
  g_hash_table_insert(tables->offsets, g_steal_pointer(&key), GSIZE_TO_POINTER(*offset));
  return table;
}

static void set(const FftTables *tables, void *table, gint64 n, FftNumber value) {
  if (tables->real == IR_DOUBLE) {
    ((FftNumber *)table)[n] = value;
    return;
  }
  float *parts = (float *)table + 2 * n;
  parts[0] = (float)value.re;
  parts[1] = (float)value.im;
}

gint64 fft_tables_roots(FftTables *tables, gint64 period, gint64 step, gint64 count) {
  gint64 offset;
  void *table = reserve(tables, "roots", period, step, count, &offset);
  for (gint64 n = 0; table && n < count; n++)
    set(tables, table, n, fft_root_of_unity(step * n, period));
  return offset;
}

gint64 fft_tables_chirp(FftTables *tables, guint copy, gint64 count) {
  gint64 offset;
  void *table = reserve(tables, "chirp", copy, 0, count, &offset);
  for (gint64 n = 0; table && n < count; n++)
    set(tables, table, n, fft_root_of_unity(n * n, 2 * count));
  return offset;
}

gint64 fft_tables_circle(FftTables *tables, gint64 count) {
  gint64 offset;
  void *table = reserve(tables, "circle", 0, 0, count, &offset);
  g_autoptr(FftCircle) circle = table ? fft_circle_new(count) : NULL;
  for (gint64 n = 0; table && n < count; n++)
    set(tables, table, n, fft_circle_root(circle, n));
  return offset;
}

gint64 fft_tables_add(FftTables *tables, const FftNumber *numbers, gint64 count) {
  if (!numbers)
    g_clear_pointer(&tables->data, g_free);
  gint64 offset;
  void *table = append(tables, table_bytes(tables, count), &offset);
  for (gint64 n = 0; numbers && table && n < count; n++)
    set(tables, table, n, numbers[n]);
  return offset;
}

gint64 fft_tables_compute(FftTables *tables, FftTerm term, gconstpointer data, gint64 count) {
  gint64 offset;
  void *table = append(tables, table_bytes(tables, count), &offset);
  for (gint64 n = 0; table && n < count; n++)
    set(tables, table, n, term(data, n));
  return offset;
}

gint64 fft_tables_add_bytes(FftTables *tables, const void *data, gint64 size) {
  gint64 offset;
  void *table = append(tables, size, &offset);
  if (table)
    memcpy(table, data, size);
  return offset;
}

gint64 fft_tables_rader(FftTables *tables, gint64 prime, FftRaderOrder order) {
  gint64 offset;
  void *table = reserve(tables, "rader", order, 0, prime, &offset);
  g_autofree gint32 *list = table ? fft_rader_order(prime, order) : NULL;
  if (table)
    memcpy(memset(table, 0, table_bytes(tables, prime)), list, prime * sizeof *list);
  return offset;
}
