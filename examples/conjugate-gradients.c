/* Solves A x = b by conjugate gradients. Every scalar stays on the device, so the host queues all
 * the iterations without waiting for one. */
#include "check.h"

#include <gpublas.h>
#include <math.h>

enum {
  N = 500,
  ITERATIONS = 16,
};

/* The places of the scalars in their buffer, in bytes. */
enum {
  OLD_NORM = 0,
  NEW_NORM = 4,
  CURVATURE = 8,
  RATIO = 12,
  SCALARS_SIZE = 16,
};

static GpucoreQueue *queue;
static GpucoreBuffer *scalars;

static GpublasVector whole(GpucoreBuffer *buffer) {
  return gpublas_vector(buffer, 0, 1);
}

static void dot(GpucoreBuffer *x, GpucoreBuffer *y, guint64 place) {
  CHECK(gpublas_dot(queue, GPUBLAS_FLOAT, N, whole(x), whole(y),
                    gpublas_device_result(scalars, place), &error));
}

static void divide(guint64 dividend, guint64 divisor) {
  CHECK(gpublas_elementwise(
      queue, GPUBLAS_FLOAT, GPUBLAS_DIVIDE, 0, NULL, gpublas_array(scalars, dividend, NULL),
      gpublas_array(scalars, divisor, NULL), gpublas_array(scalars, RATIO, NULL), &error));
}

/* y = alpha x + beta y. */
static void combine(GpublasScalar alpha, GpucoreBuffer *x, GpublasScalar beta, GpucoreBuffer *y) {
  CHECK(gpublas_axpby(queue, GPUBLAS_FLOAT, N, alpha, whole(x), beta, whole(y), &error));
}

static void iterate(GpucoreBuffer *a, GpucoreBuffer *x, GpucoreBuffer *r, GpucoreBuffer *p,
                    GpucoreBuffer *ap) {
  const GpublasScalar one = gpublas_real(1);
  const GpublasScalar ratio = gpublas_device_scalar(1, scalars, RATIO);
  dot(r, r, OLD_NORM);
  CHECK(gpublas_gemv(queue, GPUBLAS_FLOAT, GPUBLAS_ROW_MAJOR, GPUBLAS_NO_TRANSPOSE, N, N, one,
                     gpublas_matrix(a, 0, N), whole(p), gpublas_real(0), whole(ap), &error));
  dot(p, ap, CURVATURE);
  divide(OLD_NORM, CURVATURE);
  combine(ratio, p, one, x);
  combine(gpublas_device_scalar(-1, scalars, RATIO), ap, one, r);
  dot(r, r, NEW_NORM);
  divide(NEW_NORM, OLD_NORM);
  combine(one, r, ratio, p);
}

int main(void) {
  /* Symmetric and positive definite, with the solution x[i] = sin i. */
  static float matrix[N][N], b[N], solution[N];
  for (int i = 0; i < N; i++) {
    for (int j = 0; j < N; j++) {
      matrix[i][j] = (float)((i == j) + 1.0 / (1 + (i - j) * (i - j)));
      b[i] += matrix[i][j] * sinf((float)j);
    }
  }

  g_autoptr(GpucoreContext) context = gpucore_context_open(NULL, GPUCORE_CAPABILITY_NONE, &error);
  CHECK(context);
  CHECK(queue = gpucore_queue_new(context, &error));
  CHECK(scalars = gpucore_buffer_new(context, SCALARS_SIZE, &error));
  g_autoptr(GpucoreBuffer) a = NULL, x = NULL, r = NULL, p = NULL, ap = NULL;
  CHECK(a = gpucore_buffer_new_from_data(context, matrix, sizeof matrix, &error));
  CHECK(x = gpucore_buffer_new_from_data(context, solution, sizeof solution, &error));
  CHECK(r = gpucore_buffer_new_from_data(context, b, sizeof b, &error));
  CHECK(p = gpucore_buffer_new_from_data(context, b, sizeof b, &error));
  CHECK(ap = gpucore_buffer_new(context, sizeof b, &error));
  for (int i = 0; i < ITERATIONS; i++)
    iterate(a, x, r, p, ap);
  CHECK(gpucore_queue_read(queue, x, 0, solution, sizeof solution, &error));
  gpucore_buffer_unref(scalars);
  gpucore_queue_unref(queue);

  double worst = 0;
  for (int i = 0; i < N; i++)
    worst = worse(worst, fabs(solution[i] - sin(i)));
  return report("solution", worst, 1e-5);
}
