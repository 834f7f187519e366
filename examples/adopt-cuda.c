/* A CUDA program that keeps its own stream and memory, and hands two steps to gpucore. Nothing is
 * copied, and nothing waits: all the work is on the program's one stream. */
#include "check.h"

#include <complex.h>
#include <cuda.h>
#include <cuda_runtime_api.h>
#include <gpublas.h>
#include <gpufft.h>

enum {
  N = 1024,
  SIZE = N * sizeof(float complex),
};

/* A real program would keep the wrappers and the plan for the next time. */
static void halve_and_transform(cudaStream_t stream, void *memory) {
  CUcontext current = NULL;
  CHECK(cuCtxGetCurrent(&current) == CUDA_SUCCESS);
  g_autoptr(GpucoreContext) context = NULL;
  g_autoptr(GpucoreQueue) queue = NULL;
  g_autoptr(GpucoreBuffer) buffer = NULL;
  CHECK(context = gpucore_context_adopt(GPUCORE_NATIVE_CUDA, current, NULL, &error));
  CHECK(queue = gpucore_queue_adopt(context, stream, &error));
  CHECK(buffer = gpucore_buffer_adopt(context, memory, SIZE, NULL, NULL, &error));

  CHECK(gpublas_scal(queue, GPUBLAS_COMPLEX_FLOAT, N, gpublas_real(0.5),
                     gpublas_vector(buffer, 0, 1), &error));
  g_autoptr(GpufftDescriptor) descriptor =
      gpufft_descriptor_new(GPUFFT_COMPLEX, GPUFFT_FLOAT, 1, (guint64[]){N});
  gpufft_descriptor_set_in_place(descriptor, TRUE);
  g_autoptr(GpufftPlan) plan = NULL;
  CHECK(plan = gpufft_plan_new(context, descriptor, &error));
  CHECK(gpufft_plan_execute(plan, queue, buffer, buffer, &error));
}

int main(void) {
  cudaStream_t stream = NULL;
  void *memory = NULL;
  float complex *data = NULL;
  CHECK(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking) == cudaSuccess);
  CHECK(cudaMalloc(&memory, SIZE) == cudaSuccess);
  CHECK(cudaMallocHost((void **)&data, SIZE) == cudaSuccess);
  for (int i = 0; i < N; i++)
    data[i] = i == 1 ? 2 : 0;

  CHECK(cudaMemcpyAsync(memory, data, SIZE, cudaMemcpyHostToDevice, stream) == cudaSuccess);
  halve_and_transform(stream, memory);
  CHECK(cudaMemcpyAsync(data, memory, SIZE, cudaMemcpyDeviceToHost, stream) == cudaSuccess);
  CHECK(cudaStreamSynchronize(stream) == cudaSuccess);

  double worst = 0;
  for (int k = 0; k < N; k++)
    worst = worse(worst, cabs(data[k] - cexp(-2 * G_PI * I * k / N)));
  cudaFreeHost(data);
  cudaFree(memory);
  cudaStreamDestroy(stream);
  return report("spectrum", worst, 2e-6);
}
