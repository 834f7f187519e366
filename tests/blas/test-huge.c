/* Operands of more than 2^31 elements, on a GPU that can hold them. */
#include "harness.h"

#define SIDE G_GUINT64_CONSTANT(46400)
#define COUNT (SIDE * SIDE)
#define ROWS GPUBLAS_ROW_MAJOR
#define PLAIN GPUBLAS_NO_TRANSPOSE

static float read_float(const TestDevice *device, GpucoreBuffer *buffer, guint64 index) {
  float value = 0;
  assert_ok(gpucore_queue_read(device->queue, buffer, index * 4, &value, 4, TEST_ERROR));
  return value;
}

static void indices_have_64_bits(void **state) {
  const TestDevice *device = *state;
  GpucoreQueue *queue = device->queue;
  GpublasScalar one = gpublas_real(1), zero = gpublas_real(0);
  g_autoptr(GpucoreBuffer) square = gpucore_buffer_new(device->context, COUNT * 4, NULL);
  g_autoptr(GpucoreBuffer) line = gpucore_buffer_new(device->context, SIDE * 4, NULL);
  g_autoptr(GpucoreBuffer) sums = gpucore_buffer_new(device->context, SIDE * 4, NULL);
  assert_ok(gpucore_queue_fill(queue, line, 0, SIDE * 4, &(float){1}, 4, TEST_ERROR));
  assert_ok(gpucore_queue_write(queue, line, (SIDE - 1) * 4, &(float){2}, 4, TEST_ERROR));

  assert_ok(gpublas_gemm(queue, GPUBLAS_FLOAT, ROWS, PLAIN, PLAIN, SIDE, SIDE, 1, one,
                         gpublas_matrix(line, 0, 1), gpublas_matrix(line, 0, SIDE), zero,
                         gpublas_matrix(square, 0, SIDE), GPUBLAS_GEMM_DEFAULT, TEST_ERROR));
  GpublasVector all = gpublas_vector(square, 0, 1);
  assert_ok(gpublas_scal(queue, GPUBLAS_FLOAT, COUNT, gpublas_real(3), all, TEST_ERROR));
  assert_true(read_float(device, square, COUNT - 1) == 12);
  gint64 index = 0;
  assert_ok(
      gpublas_iamax(queue, GPUBLAS_FLOAT, COUNT, all, gpublas_host_result(&index), TEST_ERROR));
  assert_int_equal(index, COUNT - 1);

  for (GpublasTranspose op = PLAIN; op <= GPUBLAS_TRANSPOSE; op++) {
    assert_ok(gpublas_gemv(queue, GPUBLAS_FLOAT, ROWS, op, SIDE, SIDE, one,
                           gpublas_matrix(square, 0, SIDE), gpublas_vector(line, 0, 1), zero,
                           gpublas_vector(sums, 0, 1), TEST_ERROR));
    assert_true(read_float(device, sums, SIDE - 1) == 6 * (SIDE + 3));
  }
}

int main(void) {
  GpucoreDevice *device = gpucore_find_device(NULL, GPUCORE_CAPABILITY_NONE, NULL);
  const GpucoreDeviceInfo *info = device ? gpucore_device_get_info(device) : NULL;
  if (!info || info->type != GPUCORE_DEVICE_GPU || info->max_allocation < COUNT * 4 ||
      info->global_memory < COUNT * 6) {
    print_message("This needs a GPU with 13 GB.\n");
    return TEST_SKIPPED;
  }
  const struct CMUnitTest tests[] = {cmocka_unit_test(indices_have_64_bits)};
  return test_run(TEST_ONE_DEVICE, tests);
}
