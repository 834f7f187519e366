/* An OpenCL program that keeps its own context, queue and buffer, and hands two steps to gpucore.
 * Nothing is copied, and nothing waits: all the work is on the program's one queue. */
#define CL_TARGET_OPENCL_VERSION 120
#include "check.h"

#include <CL/cl.h>
#include <complex.h>
#include <gpublas.h>
#include <gpufft.h>

enum {
  N = 1024,
  SIZE = N * sizeof(float complex),
};

/* A real program would keep the wrappers and the plan for the next time. */
static void halve_and_transform(cl_context native_context, cl_command_queue native_queue,
                                cl_mem native_buffer) {
  g_autoptr(GpucoreContext) context = NULL;
  g_autoptr(GpucoreQueue) queue = NULL;
  g_autoptr(GpucoreBuffer) buffer = NULL;
  CHECK(context = gpucore_context_adopt(GPUCORE_NATIVE_OPENCL, native_context, NULL, &error));
  CHECK(queue = gpucore_queue_adopt(context, native_queue, &error));
  CHECK(buffer = gpucore_buffer_adopt(context, native_buffer, SIZE, NULL, NULL, &error));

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
  cl_platform_id platform = NULL;
  cl_device_id device = NULL;
  CHECK(clGetPlatformIDs(1, &platform, NULL) == CL_SUCCESS);
  CHECK(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL) == CL_SUCCESS);
  cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
  cl_command_queue queue = clCreateCommandQueue(context, device, 0, NULL);
  cl_mem buffer = clCreateBuffer(context, CL_MEM_READ_WRITE, SIZE, NULL, NULL);
  CHECK(context && queue && buffer);

  static float complex data[N] = {0, 2}; /* An impulse at 1. */
  CHECK(clEnqueueWriteBuffer(queue, buffer, CL_FALSE, 0, SIZE, data, 0, NULL, NULL) == CL_SUCCESS);
  halve_and_transform(context, queue, buffer);
  CHECK(clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, SIZE, data, 0, NULL, NULL) == CL_SUCCESS);
  clReleaseMemObject(buffer);
  clReleaseCommandQueue(queue);
  clReleaseContext(context);

  double worst = 0;
  for (int k = 0; k < N; k++)
    worst = worse(worst, cabs(data[k] - cexp(-2 * G_PI * I * k / N)));
  return report("spectrum", worst, 2e-6);
}
