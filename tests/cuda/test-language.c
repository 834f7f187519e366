/* Runs kernels/facts.cl on the default device. On pocl, that shows that they are facts. */
#include "programs.h"
#include "support.h"

static void the_facts_hold(void **state) {
  const TestDevice *device = *state;
  test_require(device, GPUCORE_CAPABILITY_COMPILER | GPUCORE_CAPABILITY_FP64);
  g_autofree char *source = read_program("facts.cl");
  g_autoptr(GpucoreKernel) kernel = test_build_kernel(device, source, "facts");
  gint32 failures[256] = {0};
  g_autoptr(GpucoreBuffer) buffer =
      gpucore_buffer_new_from_data(device->context, failures, sizeof failures, NULL);
  const GpucoreArg arg = gpucore_arg_buffer(buffer);
  const GpucoreRange range = gpucore_range(1, 1);
  assert_ok(gpucore_queue_launch(device->queue, kernel, &range, &arg, 1, TEST_ERROR));
  assert_ok(gpucore_queue_read(device->queue, buffer, 0, failures, sizeof failures, TEST_ERROR));
  for (int i = 1; i <= failures[0]; i++)
    print_error("facts.cl:%d does not hold\n", failures[i]);
  assert_int_equal(failures[0], 0);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(the_facts_hold)};
  return test_run(TEST_ONE_DEVICE, tests);
}
