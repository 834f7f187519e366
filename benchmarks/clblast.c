/* CLBlast's gemm as packaged, on gpucore's OpenCL queue. Its temporary buffer is made beforehand.
 */
#include "blas-task.h"
#include "peer.h"

#include <clblast_c.h>

typedef struct {
  const BlasTask *task;
  cl_command_queue queue;
  CLBlastTranspose op_a, op_b;
  GpucoreBuffer *temporary;
} Plan;

static void free_plan(Plan *plan) {
  g_clear_pointer(&plan->temporary, gpucore_buffer_unref);
  g_free(plan);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Plan, free_plan)

static gpointer prepare(GpucoreQueue *queue, gconstpointer data, GError **error) {
  const BlasTask *t = data;
  if (t->routine != BLAS_GEMM || t->type > GPUBLAS_DOUBLE || t->batch > 1)
    return peer_decline("anything but one real gemm", error);
  g_autoptr(Plan) plan = g_new(Plan, 1);
  *plan = (Plan){t, gpucore_queue_get_native(queue),
                 t->transpose_a ? CLBlastTransposeYes : CLBlastTransposeNo,
                 t->transpose_b ? CLBlastTransposeYes : CLBlastTransposeNo, NULL};
  size_t size = 0;
  CLBlastStatusCode status =
      (t->type == GPUBLAS_FLOAT ? CLBlastSGemmTempBufferSize : CLBlastDGemmTempBufferSize)(
          CLBlastLayoutRowMajor, plan->op_a, plan->op_b, t->m, t->n, t->k, 0, blas_task_lda(t), 0,
          blas_task_ldb(t), 0, t->n, &plan->queue, &size);
  if (!peer_succeeded(status, "CLBlast", error))
    return NULL;
  plan->temporary = gpucore_buffer_new(gpucore_queue_get_context(queue), MAX(size, 1), error);
  return plan->temporary ? g_steal_pointer(&plan) : NULL;
}

static gboolean run(gpointer data, GError **error) {
  Plan *plan = data;
  const BlasTask *t = plan->task;
#define GEMM(letter)                                                                               \
  CLBlast##letter##gemmWithTempBuffer(                                                             \
      CLBlastLayoutRowMajor, plan->op_a, plan->op_b, t->m, t->n, t->k, 1,                          \
      gpucore_buffer_get_native(t->a), 0, blas_task_lda(t), gpucore_buffer_get_native(t->b), 0,    \
      blas_task_ldb(t), 0, gpucore_buffer_get_native(t->c), 0, t->n, &plan->queue, NULL,           \
      gpucore_buffer_get_native(plan->temporary))
  return peer_succeeded(t->type == GPUBLAS_FLOAT ? GEMM(S) : GEMM(D), "CLBlast", error);
}

const BenchLibrary bench_peers[] = {
    {"CLBlast", "blas", GPUCORE_NATIVE_OPENCL, prepare, run, (GDestroyNotify)free_plan, NULL, NULL},
    {0},
};
