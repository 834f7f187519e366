/* The Fortran BLAS routines that gpublas has, for Netlib's testers to preload.
 *
 * It judges no argument itself, except a transpose that Fortran's syrk and herk lack: a bad one
 * goes to gpublas as it is, and the name in the refusal gives the position for XERBLA. At exit it
 * prints how often each routine was called. */
#include <gpublas.h>

#include <complex.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void xerbla_(const char *routine, const int *position, size_t length);

enum {
  ARENA_SIZE = 1 << 18,
  MAX_OUTPUTS = 2,
};

/* All operands of a call travel together, in one buffer. */
static struct {
  GpucoreQueue *queue;
  GpucoreBuffer *buffer;
  char arena[ARENA_SIZE];
  gsize used;
  struct {
    void *host;
    gsize offset, size;
  } outputs[MAX_OUTPUTS];
  int output_count;
  GHashTable *calls;
  GError *error;
} state;

static void require(gboolean succeeded) {
  if (succeeded)
    return;
  fprintf(stderr, "adapter: %s\n", state.error ? state.error->message : "the arena is too small");
  exit(EXIT_FAILURE);
}

static void print_count(gpointer routine, gpointer count, gpointer data G_GNUC_UNUSED) {
  printf("gpublas ran %s %u times\n", (const char *)routine, GPOINTER_TO_UINT(count));
}

static void print_counts(void) {
  g_hash_table_foreach(state.calls, print_count, NULL);
}

static void begin(const char *routine) {
  if (!state.queue) {
    g_autoptr(GpucoreContext) context = gpucore_context_open(NULL, 0, &state.error);
    require(context && (state.queue = gpucore_queue_new(context, &state.error)) &&
            (state.buffer = gpucore_buffer_new(context, ARENA_SIZE, &state.error)));
    state.calls = g_hash_table_new(g_str_hash, g_str_equal);
    atexit(print_counts);
  }
  guint count = GPOINTER_TO_UINT(g_hash_table_lookup(state.calls, routine));
  g_hash_table_insert(state.calls, (gpointer)routine, GUINT_TO_POINTER(count + 1));
  state.used = state.output_count = 0;
}

typedef enum {
  INPUT,
  OUTPUT,
} Role;

static guint64 stage(GpublasType type, void *host, gsize count, Role role) {
  gsize offset = state.used, size = count * gpublas_type_size(type);
  state.used += size;
  require(state.used <= ARENA_SIZE);
  memcpy(state.arena + offset, host, size);
  if (role == OUTPUT) {
    state.outputs[state.output_count].host = host;
    state.outputs[state.output_count].offset = offset;
    state.outputs[state.output_count++].size = size;
  }
  return offset;
}

static GpublasVector vector(GpublasType type, void *host, int n, int increment, Role role) {
  gsize count = n > 0 ? (n - 1) * ABS(increment) + 1 : 0;
  return gpublas_vector(state.buffer, stage(type, host, count, role), increment);
}

static GpublasMatrix matrix(GpublasType type, void *host, int rows, int columns, int leading,
                            Role role) {
  gsize count = rows > 0 && columns > 0 && leading >= rows ? (columns - 1) * leading + rows : 0;
  return gpublas_matrix(state.buffer, stage(type, host, count, role), leading);
}

static GpucoreQueue *upload(void) {
  require(gpucore_queue_write_async(state.queue, state.buffer, 0, state.arena, state.used,
                                    &state.error));
  return state.queue;
}

/* Reports the argument that gpublas names first. */
static void report_refusal(const char *routine, const char *parameters) {
  g_auto(GStrv) quoted = g_strsplit(state.error->message, "'", 3);
  g_auto(GStrv) names = g_strsplit(parameters, " ", -1);
  int position = 1;
  require(quoted[1] && g_strv_contains((const char *const *)names, quoted[1]));
  while (!g_str_equal(names[position - 1], quoted[1]))
    position++;
  g_autofree char *upper = g_ascii_strup(routine, -1);
  g_autofree char *padded = g_strdup_printf("%-6s", upper);
  g_clear_error(&state.error);
  xerbla_(padded, &position, strlen(padded));
}

/* `parameters` has gpublas's name for each Fortran parameter that can be wrong, and "-" for others.
 */
static void end(const char *routine, const char *parameters, gboolean succeeded) {
  if (!succeeded)
    report_refusal(routine, parameters);
  require(gpucore_queue_read(state.queue, state.buffer, 0, state.arena, state.used, &state.error));
  for (int i = 0; i < state.output_count; i++)
    memcpy(state.outputs[i].host, state.arena + state.outputs[i].offset, state.outputs[i].size);
}

/* The place of a letter among an enum's, or a value that the enum lacks. */
static int choice(const char *letter, const char *letters) {
  const char *found = strchr(letters, g_ascii_toupper(*letter));
  return found ? (int)(found - letters) : -1;
}

#define TRANSPOSE(letter) ((GpublasTranspose)choice(letter, "NT-C"))
#define TRIANGLE(letter) ((GpublasTriangle)choice(letter, "UL"))
#define DIAGONAL(letter) ((GpublasDiagonal)choice(letter, "NU"))
#define SCALAR(pointer) gpublas_complex(creal(*(pointer)), cimag(*(pointer)))
#define COLUMNS GPUBLAS_COLUMN_MAJOR

/* Fortran passes everything by address. */
typedef const int *Int;
typedef const char *Letter;

static void pair(const char *routine, GpublasType type, GpublasScalar alpha, Int n, void *x,
                 Int incx, void *y, Int incy) {
  begin(routine);
  guint64 count = MAX(*n, 0);
  GpublasVector u = vector(type, x, *n, *incx, OUTPUT), v = vector(type, y, *n, *incy, OUTPUT);
  if (g_str_has_suffix(routine, "axpy"))
    end(routine, "", gpublas_axpy(upload(), type, count, alpha, u, v, &state.error));
  else if (g_str_has_suffix(routine, "copy"))
    end(routine, "", gpublas_copy(upload(), type, count, u, v, &state.error));
  else
    end(routine, "", gpublas_swap(upload(), type, count, u, v, &state.error));
}

static void scal(const char *routine, GpublasType type, Int n, GpublasScalar alpha, void *x,
                 Int incx) {
  begin(routine);
  GpublasVector u = vector(type, x, *n, *incx, OUTPUT);
  end(routine, "", gpublas_scal(upload(), type, MAX(*n, 0), alpha, u, &state.error));
}

static void dot(const char *routine, GpublasType type, Int n, void *x, Int incx, void *y, Int incy,
                void *result) {
  begin(routine);
  GpublasVector u = vector(type, x, *n, *incx, INPUT), v = vector(type, y, *n, *incy, INPUT);
  end(routine, "",
      (g_str_has_suffix(routine, "c") ? gpublas_dotc : gpublas_dot)(
          upload(), type, MAX(*n, 0), u, v, gpublas_host_result(result), &state.error));
}

static void magnitude(const char *routine, __typeof__(gpublas_nrm2) *function, GpublasType type,
                      Int n, void *x, Int incx, void *result) {
  begin(routine);
  GpublasVector u = vector(type, x, *n, *incx, INPUT);
  end(routine, "",
      function(upload(), type, MAX(*n, 0), u, gpublas_host_result(result), &state.error));
}

static void gemv(const char *routine, GpublasType type, Letter trans, Int m, Int n,
                 GpublasScalar alpha, void *a, Int lda, void *x, Int incx, GpublasScalar beta,
                 void *y, Int incy) {
  begin(routine);
  gboolean plain = TRANSPOSE(trans) == GPUBLAS_NO_TRANSPOSE;
  GpublasMatrix am = matrix(type, a, *m, *n, *lda, INPUT);
  GpublasVector u = vector(type, x, plain ? *n : *m, *incx, INPUT);
  GpublasVector v = vector(type, y, plain ? *m : *n, *incy, OUTPUT);
  end(routine, "transpose m n - - a - x - - y",
      gpublas_gemv(upload(), type, COLUMNS, TRANSPOSE(trans), *m, *n, alpha, am, u, beta, v,
                   &state.error));
}

static void ger(const char *routine, GpublasType type, Int m, Int n, GpublasScalar alpha, void *x,
                Int incx, void *y, Int incy, void *a, Int lda) {
  begin(routine);
  GpublasVector u = vector(type, x, *m, *incx, INPUT), v = vector(type, y, *n, *incy, INPUT);
  GpublasMatrix am = matrix(type, a, *m, *n, *lda, OUTPUT);
  end(routine, "m n - - x - y - a",
      (g_str_has_suffix(routine, "c") ? gpublas_gerc : gpublas_ger)(upload(), type, COLUMNS, *m, *n,
                                                                    alpha, u, v, am, &state.error));
}

static void trsv(const char *routine, GpublasType type, Letter uplo, Letter trans, Letter diag,
                 Int n, void *a, Int lda, void *x, Int incx) {
  begin(routine);
  GpublasMatrix am = matrix(type, a, *n, *n, *lda, INPUT);
  GpublasVector u = vector(type, x, *n, *incx, OUTPUT);
  end(routine, "triangle transpose diagonal n - a - x",
      gpublas_trsv(upload(), type, COLUMNS, TRIANGLE(uplo), TRANSPOSE(trans), DIAGONAL(diag), *n,
                   am, u, &state.error));
}

/* A matrix X such that op(X) is rows x columns. */
static GpublasMatrix factor(GpublasType type, Letter trans, void *host, int rows, int columns,
                            int leading) {
  gboolean plain = TRANSPOSE(trans) == GPUBLAS_NO_TRANSPOSE;
  return matrix(type, host, plain ? rows : columns, plain ? columns : rows, leading, INPUT);
}

static void gemm(const char *routine, GpublasType type, Letter ta, Letter tb, Int m, Int n, Int k,
                 GpublasScalar alpha, void *a, Int lda, void *b, Int ldb, GpublasScalar beta,
                 void *c, Int ldc) {
  begin(routine);
  GpublasMatrix am = factor(type, ta, a, *m, *k, *lda), bm = factor(type, tb, b, *k, *n, *ldb);
  GpublasMatrix cm = matrix(type, c, *m, *n, *ldc, OUTPUT);
  end(routine, "transpose_a transpose_b m n k - - a - b - - c",
      gpublas_gemm(upload(), type, COLUMNS, TRANSPOSE(ta), TRANSPOSE(tb), *m, *n, *k, alpha, am, bm,
                   beta, cm, GPUBLAS_GEMM_DEFAULT, &state.error));
}

static void rank_k(const char *routine, GpublasType type, Letter uplo, Letter trans, Int n, Int k,
                   GpublasScalar alpha, void *a, Int lda, GpublasScalar beta, void *c, Int ldc) {
  begin(routine);
  gboolean hermitian = g_str_has_suffix(routine, "herk");
  const char *transposes = hermitian ? "N--C" : type >= GPUBLAS_COMPLEX_FLOAT ? "NT" : "NT-C";
  GpublasMatrix am = factor(type, trans, a, *n, *k, *lda);
  GpublasMatrix cm = matrix(type, c, *n, *n, *ldc, OUTPUT);
  end(routine, "triangle transpose n k - - a - - c",
      (hermitian ? gpublas_herk : gpublas_syrk)(upload(), type, COLUMNS, TRIANGLE(uplo),
                                                choice(trans, transposes), *n, *k, alpha, am, beta,
                                                cm, &state.error));
}

static void trsm(const char *routine, GpublasType type, Letter side, Letter uplo, Letter trans,
                 Letter diag, Int m, Int n, GpublasScalar alpha, void *a, Int lda, void *b,
                 Int ldb) {
  begin(routine);
  int order = choice(side, "LR") == GPUBLAS_LEFT ? *m : *n;
  GpublasMatrix am = matrix(type, a, order, order, *lda, INPUT);
  GpublasMatrix bm = matrix(type, b, *m, *n, *ldb, OUTPUT);
  end(routine, "side triangle transpose diagonal m n - - a - b",
      gpublas_trsm(upload(), type, COLUMNS, choice(side, "LR"), TRIANGLE(uplo), TRANSPOSE(trans),
                   DIAGONAL(diag), *m, *n, alpha, am, bm, &state.error));
}

#include "netlib-routines.h"
