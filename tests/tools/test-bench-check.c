/* The benchmark's check accepts a right transform, and notices each way of being wrong. */
#include "fft-gpucore.h"
#include "fft-signal.h"
#include "support.h"

enum {
  LENGTH = 16,
  BATCH = 512,
  SIZE = LENGTH * BATCH * 8,
};

typedef enum {
  RIGHT,
  NOT_RUN,
  RUN_TWICE,
  LAST_INPUT_LOST,
  ZEROS,
  NOT_NUMBERS,
} Fault;

static gboolean passes_with(const TestDevice *device, Fault fault) {
  GpucoreQueue *queue = device->queue;
  g_autoptr(GpucoreBuffer) data = gpucore_buffer_new(device->context, SIZE, NULL);
  FftTask task = {1, {LENGTH}, BATCH, .in_place = TRUE, .input = data, .output = data};
  g_autoptr(GpucoreBuffer) period = fft_signal_upload(&task, device->context, NULL);
  assert_ok(fft_signal_spread(&task, period, queue, TEST_ERROR));
  if (fault == LAST_INPUT_LOST)
    assert_ok(gpucore_queue_fill(queue, data, SIZE - 8, 8, "", 1, TEST_ERROR));

  gpointer plan = NULL;
  assert_ok(plan = fft_gpucore.prepare(queue, &task, TEST_ERROR));
  for (int runs = 1 - (fault == NOT_RUN) + (fault == RUN_TWICE); runs > 0; runs--)
    assert_ok(fft_gpucore.run(plan, TEST_ERROR));
  fft_gpucore.free(plan);

  if (fault >= ZEROS)
    assert_ok(
        gpucore_queue_fill(queue, data, 0, SIZE, fault == ZEROS ? "" : "\xff", 1, TEST_ERROR));
  return fft_signal_check(&task, queue, NULL);
}

static void only_the_right_result_passes(void **state) {
  for (Fault fault = RIGHT; fault <= NOT_NUMBERS; fault++)
    assert_int_equal(passes_with(*state, fault), fault == RIGHT);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(only_the_right_result_passes)};
  return test_run(TEST_ONE_DEVICE, tests);
}
