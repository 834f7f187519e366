/* The matmul command, as numpy.matmul. */
#include "calc.h"

#include <gpublas.h>

static const NpyType npy_type_of[] = {
    [GPUBLAS_FLOAT] = NPY_FLOAT32,
    [GPUBLAS_DOUBLE] = NPY_FLOAT64,
    [GPUBLAS_COMPLEX_FLOAT] = NPY_COMPLEX64,
    [GPUBLAS_COMPLEX_DOUBLE] = NPY_COMPLEX128,
    [GPUBLAS_INT32] = NPY_INT32,
};

/* Along one axis of the result's stack: its length, and each array's step in matrices. */
typedef struct {
  guint64 length, a, b, c;
} Axis;

typedef struct {
  GpublasType type;
  GpublasGemmFlags flags;
  guint64 m, n, k;
  Axis axes[NPY_MAX_RANK]; /* The last axis comes first. */
  guint axis_count;
  GpucoreBuffer *a, *b, *c;
} Product;

/* The bytes of the smallest floating type that NumPy lets hold this one, or each of its parts. */
static guint float_size(NpyType type) {
  const NpyTypeInfo *info = &npy_types[type];
  if (info->kind == 'f' || info->kind == 'c')
    return info->kind == 'c' ? info->size / 2 : info->size;
  return MIN(2 * info->size, 8);
}

static gboolean fits_int32(NpyType type) {
  return type == NPY_INT32 || (strchr("biu", npy_types[type].kind) && npy_types[type].size < 4);
}

/* NumPy's result type, if that is one of the five. */
static gboolean promote(NpyType a, NpyType b, GpublasType *type) {
  const char kinds[] = {npy_types[a].kind, npy_types[b].kind, 0};
  guint size = MAX(float_size(a), float_size(b));
  if (strchr(kinds, 'c')) {
    *type = size == 8 ? GPUBLAS_COMPLEX_DOUBLE : GPUBLAS_COMPLEX_FLOAT;
    return TRUE;
  }
  gboolean mixed_signs = strchr(kinds, 'i') && strchr(kinds, 'u');
  if (strchr(kinds, 'f') || (mixed_signs && (a == NPY_UINT64 || b == NPY_UINT64))) {
    *type = size == 8 ? GPUBLAS_DOUBLE : GPUBLAS_FLOAT;
    return size >= 4;
  }
  *type = GPUBLAS_INT32;
  return fits_int32(a) && fits_int32(b) &&
         (a == NPY_INT32 || b == NPY_INT32 ||
          (mixed_signs && (a == NPY_UINT16 || b == NPY_UINT16)));
}

static gboolean choose_type(const char *word, NpyType a, NpyType b, GpublasType *type,
                            GError **error) {
  static const char *const names[] = {"float32",    "float64", "complex64",
                                      "complex128", "int32",   NULL};
  if (!word)
    return promote(a, b, type) ||
           tool_fail(error,
                     "the product of %s and %s has a type that devices lack; choose another, as "
                     "with --dtype int32 or --dtype float64",
                     npy_types[a].name, npy_types[b].name);
  guint choice = 0;
  if (!tool_parse_choice("--dtype", word, names, &choice, error))
    return FALSE;
  *type = choice;
  const char *allowed = *type == GPUBLAS_INT32 ? "biu" : *type <= GPUBLAS_DOUBLE ? "biuf" : "biufc";
  NpyType unfit = strchr(allowed, npy_types[a].kind) ? b : a;
  return strchr(allowed, npy_types[unfit].kind) ||
         tool_fail(error, "%s cannot be taken as %s", npy_types[unfit].name, word);
}

/* The length of the axis that is `place` from the last, or 1 if there is none. */
static guint64 length_from_end(const NpyArray *array, guint place) {
  return place < array->rank ? array->shape[array->rank - 1 - place] : 1;
}

static gboolean refuse_shapes(const NpyArray *a, const NpyArray *b, const char *reason,
                              GError **error) {
  g_autofree char *first = tool_format_shape(a->rank, a->shape);
  g_autofree char *second = tool_format_shape(b->rank, b->shape);
  return tool_fail(error, "cannot multiply %s by %s: %s", first, second, reason);
}

/* A vector is a row on the left and a column on the right. The other axes broadcast. */
static gboolean match_shapes(const NpyArray *a, const NpyArray *b, Product *p, GError **error) {
  if (a->rank == 0 || b->rank == 0)
    return tool_fail(error, "matmul takes vectors and matrices, and not a single number");
  p->m = length_from_end(a, 1);
  p->k = length_from_end(a, 0);
  p->n = b->rank == 1 ? 1 : length_from_end(b, 0);
  if (length_from_end(b, b->rank > 1) != p->k)
    return refuse_shapes(a, b, "the inner lengths differ", error);

  Axis next = {.a = 1, .b = 1, .c = 1};
  for (guint place = 2; place < MAX(a->rank, b->rank); place++) {
    guint64 in_a = length_from_end(a, place), in_b = length_from_end(b, place);
    if (in_a != in_b && in_a != 1 && in_b != 1)
      return refuse_shapes(a, b, "the stacks do not broadcast", error);
    guint64 length = in_a == 1 ? in_b : in_a;
    p->axes[p->axis_count++] = (Axis){length, in_a > 1 ? next.a : 0, in_b > 1 ? next.b : 0, next.c};
    next = (Axis){.a = next.a * in_a, .b = next.b * in_b, .c = next.c * length};
  }
  return TRUE;
}

static NpyArray *make_result(const NpyArray *a, const NpyArray *b, const Product *p,
                             GError **error) {
  guint64 shape[NPY_MAX_RANK];
  guint rank = 0;
  for (guint axis = p->axis_count; axis-- > 0;)
    shape[rank++] = p->axes[axis].length;
  if (a->rank > 1)
    shape[rank++] = p->m;
  if (b->rank > 1)
    shape[rank++] = p->n;
  return npy_new(npy_type_of[p->type], rank, shape, error);
}

/* Merges the axes that continue each other, and puts the longest first: one call covers that. */
static void simplify_axes(Product *p) {
  guint count = 0;
  for (guint i = 0; i < p->axis_count; i++) {
    Axis axis = p->axes[i], *last = &p->axes[count ? count - 1 : 0];
    if (count && axis.a == last->a * last->length && axis.b == last->b * last->length)
      last->length *= axis.length;
    else if (axis.length > 1)
      p->axes[count++] = axis;
  }
  if (count == 0)
    p->axes[count++] = (Axis){.length = 1};
  p->axis_count = count;
  for (guint i = 1; i < count; i++) {
    Axis axis = p->axes[i];
    if (axis.length > p->axes[0].length) {
      p->axes[i] = p->axes[0];
      p->axes[0] = axis;
    }
  }
}

/* Multiplies along `axis` and all before it, from the matrices that `start` counts. */
static gboolean multiply(GpucoreQueue *queue, const Product *p, guint axis, Axis start,
                         GError **error) {
  const Axis *step = &p->axes[axis];
  if (axis == 0) {
    guint64 size = gpublas_type_size(p->type), a = p->m * p->k, b = p->k * p->n, c = p->m * p->n;
    return gpublas_gemm_batched(
        queue, p->type, GPUBLAS_ROW_MAJOR, GPUBLAS_NO_TRANSPOSE, GPUBLAS_NO_TRANSPOSE, p->m, p->n,
        p->k, gpublas_real(1), gpublas_matrix(p->a, start.a * a * size, p->k),
        (gint64)(step->a * a), gpublas_matrix(p->b, start.b * b * size, p->n),
        (gint64)(step->b * b), gpublas_real(0), gpublas_matrix(p->c, start.c * c * size, p->n),
        (gint64)(step->c * c), step->length, p->flags, error);
  }
  for (guint64 i = 0; i < step->length; i++) {
    Axis at = {.a = start.a + i * step->a, .b = start.b + i * step->b, .c = start.c + i * step->c};
    if (!multiply(queue, p, axis - 1, at, error))
      return FALSE;
  }
  return TRUE;
}

static gboolean compute(Calc *calc, Product *p, NpyArray *result, GError **error) {
  if (!npy_convert(calc->inputs[0], result->type, error) ||
      !npy_convert(calc->inputs[1], result->type, error) ||
      !calc_open_device(calc, result->type, error))
    return FALSE;
  g_autoptr(GpucoreBuffer) a = p->a = calc_upload(calc, calc->inputs[0], error);
  g_autoptr(GpucoreBuffer) b = p->b = a ? calc_upload(calc, calc->inputs[1], error) : NULL;
  g_autoptr(GpucoreBuffer) c = p->c = b ? calc_allocate(calc, result, error) : NULL;
  simplify_axes(p);
  return c && multiply(calc->queue, p, p->axis_count - 1, (Axis){0}, error) &&
         calc_download(calc, c, result, error);
}

static gboolean run(const ToolCommand *command, int argc, char **argv, GError **error) {
  g_autofree char *type_word = NULL;
  gboolean split = FALSE;
  const GOptionEntry entries[] = {
      {"dtype", 0, 0, G_OPTION_ARG_STRING, &type_word,
       "Compute in float32, float64, complex64, complex128 or int32", "NAME"},
      {"split-float", 0, 0, G_OPTION_ARG_NONE, &split,
       "Let float products use tensor cores, at float's accuracy", NULL},
      G_OPTION_ENTRY_NULL,
  };
  g_autoptr(Calc) calc = calc_new(command, argc, argv, 2, entries, error);
  if (!calc)
    return FALSE;
  const NpyArray *a = calc->inputs[0], *b = calc->inputs[1];
  Product product = {.flags = split ? GPUBLAS_GEMM_SPLIT_FLOAT : GPUBLAS_GEMM_DEFAULT};
  if (!choose_type(type_word, a->type, b->type, &product.type, error) ||
      !match_shapes(a, b, &product, error))
    return FALSE;
  g_autoptr(NpyArray) result = make_result(a, b, &product, error);
  return result && (result->count == 0 || compute(calc, &product, result, error)) &&
         calc_finish(calc, result, error);
}

const ToolCommand calc_matmul_commands[] = {
    {"matmul", "The product of matrices, vectors or stacks of them, as numpy.matmul", run, 0},
    {0},
};
