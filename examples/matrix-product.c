/* Multiplies 1024x1024 matrices in float and in int32, by the library and by a plain kernel. */
#include "check.h"

#include <gpublas.h>

enum {
  N = 1024,
  SIZE = N * N * 4,
};

static const char source[] =
    "kernel void multiply(global const T *a, global const T *b, global T *c, int n) {\n"
    "  int row = get_global_id(0) / n, column = get_global_id(0) % n;\n"
    "  T sum = 0;\n"
    "  for (int k = 0; k < n; k++)\n"
    "    sum += a[row * n + k] * b[k * n + column];\n"
    "  c[row * n + column] = sum;\n"
    "}\n";

/* Small whole numbers, so that float is exact too. */
static GpucoreBuffer *make_matrix(GpucoreContext *context, GpublasType type) {
  g_autofree void *data = g_malloc(SIZE);
  for (int i = 0; i < N * N; i++) {
    if (type == GPUBLAS_FLOAT)
      ((float *)data)[i] = (float)g_random_int_range(1, 10);
    else
      ((gint32 *)data)[i] = g_random_int_range(1, 10);
  }
  GpucoreBuffer *matrix = gpucore_buffer_new_from_data(context, data, SIZE, &error);
  CHECK(matrix);
  return matrix;
}

static int compare(GpucoreQueue *queue, GpublasType type, const char *name) {
  GpucoreContext *context = gpucore_queue_get_context(queue);
  g_autoptr(GpucoreBuffer) a = make_matrix(context, type), b = make_matrix(context, type), c = NULL;
  CHECK(c = gpucore_buffer_new(context, SIZE, &error));
  g_autofree guint32 *by_library = g_malloc(SIZE);
  g_autofree guint32 *by_kernel = g_malloc(SIZE);

  CHECK(gpublas_gemm(queue, type, GPUBLAS_ROW_MAJOR, GPUBLAS_NO_TRANSPOSE, GPUBLAS_NO_TRANSPOSE, N,
                     N, N, gpublas_real(1), gpublas_matrix(a, 0, N), gpublas_matrix(b, 0, N),
                     gpublas_real(0), gpublas_matrix(c, 0, N), GPUBLAS_GEMM_DEFAULT, &error));
  CHECK(gpucore_queue_read(queue, c, 0, by_library, SIZE, &error));
  CHECK(gpucore_queue_fill(queue, c, 0, SIZE, &(guint32){0}, sizeof(guint32), &error));

  g_autofree char *option = g_strconcat("-DT=", name, NULL);
  g_autoptr(GpucoreProgram) program = NULL;
  g_autoptr(GpucoreKernel) kernel = NULL;
  CHECK(program = gpucore_program_new(context, GPUCORE_LANGUAGE_OPENCL_C, source, option, &error));
  CHECK(kernel = gpucore_kernel_new(program, "multiply", &error));
  GpucoreRange range = gpucore_range(N * N, 0);
  GpucoreArg args[] = {gpucore_arg_buffer(a), gpucore_arg_buffer(b), gpucore_arg_buffer(c),
                       gpucore_arg_int32(N)};
  CHECK(gpucore_queue_launch(queue, kernel, &range, args, G_N_ELEMENTS(args), &error));
  CHECK(gpucore_queue_read(queue, c, 0, by_kernel, SIZE, &error));

  int different = 0;
  for (int i = 0; i < N * N; i++)
    different += by_library[i] != by_kernel[i];
  return report(name, different, 0);
}

int main(void) {
  g_autoptr(GpucoreContext) context =
      gpucore_context_open(NULL, GPUCORE_CAPABILITY_COMPILER, &error);
  CHECK(context);
  g_autoptr(GpucoreQueue) queue = gpucore_queue_new(context, &error);
  CHECK(queue);
  int status = compare(queue, GPUBLAS_FLOAT, "float");
  return status | compare(queue, GPUBLAS_INT32, "int");
}
