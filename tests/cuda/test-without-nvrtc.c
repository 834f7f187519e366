/* With NVRTC hidden, PTX still loads, and source is refused with a way out. */
#include "mock-device.h"
#include "support.h"

static void ptx_loads(void **state) {
  g_autoptr(GpucoreKernel) kernel = build_kernel(
      *state, GPUCORE_LANGUAGE_PTX, ".version 6.0\n.target sm_50\n.visible .entry k() { ret; }");
  const GpucoreRange range = gpucore_range(1, 1);
  assert_ok(gpucore_queue_launch(*state, kernel, &range, NULL, 0, TEST_ERROR));
}

static void source_is_refused(void **state) {
  GpucoreContext *context = gpucore_queue_get_context(*state);
  assert_fails(gpucore_program_new(context, GPUCORE_LANGUAGE_OPENCL_C, "", NULL, TEST_ERROR),
               GPUCORE_ERROR_UNSUPPORTED, "GPUCORE_DEVICE=opencl");
  assert_fails(gpucore_program_new(context, GPUCORE_LANGUAGE_CUDA_C, "", NULL, TEST_ERROR),
               GPUCORE_ERROR_UNSUPPORTED, "GPUCORE_NVRTC=none");
  assert_fails(gpucore_find_device("cuda", GPUCORE_CAPABILITY_COMPILER, TEST_ERROR),
               GPUCORE_ERROR_NO_DEVICE, "cuda:0");
}

int main(void) {
  g_setenv("GPUCORE_NVRTC", "none", TRUE);
  const struct CMUnitTest tests[] = {
      MOCK_DEVICE_TEST(ptx_loads),
      MOCK_DEVICE_TEST(source_is_refused),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
