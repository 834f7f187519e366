/* Makes each call to the driver fail in turn, and checks what is reported and what is left. */
#include "mock-device.h"

#define SIZE 4096

static const char ptx[] = ".version 6.3\n.target sm_70\n.address_size 64\n"
                          ".visible .entry touch(.param .u64 data) { ret; }";

static gboolean move_data(GpucoreQueue *queue, GpucoreBuffer *buffer, GError **error) {
  g_autoptr(GpucoreBuffer) pinned =
      gpucore_buffer_new_pinned(gpucore_queue_get_context(queue), SIZE, error);
  guint32 words[] = {1, 2, 3, 4};
  return pinned && gpucore_queue_write(queue, buffer, 0, words, sizeof words, error) &&
         gpucore_queue_fill(queue, buffer, 0, SIZE, words, sizeof words, error) &&
         gpucore_queue_copy(queue, pinned, 0, buffer, 0, SIZE, error) &&
         gpucore_queue_read(queue, pinned, 0, words, sizeof words, error);
}

static gboolean launch(GpucoreQueue *queue, GpucoreBuffer *buffer, GError **error) {
  g_autoptr(GpucoreProgram) program =
      gpucore_program_new(gpucore_queue_get_context(queue), GPUCORE_LANGUAGE_PTX, ptx, NULL, error);
  g_autoptr(GpucoreKernel) kernel = program ? gpucore_kernel_new(program, "touch", error) : NULL;
  const GpucoreArg arg = gpucore_arg_buffer(buffer);
  const GpucoreRange plain = gpucore_range(512, 32);
  const GpucoreRange large = {sizeof large, 1, 16, {512}, {32}, 100000};
  return kernel && gpucore_queue_launch(queue, kernel, &plain, &arg, 1, error) &&
         gpucore_queue_launch(queue, kernel, &large, &arg, 1, error);
}

static gboolean use_events(GpucoreQueue *queue, GError **error) {
  g_autoptr(GpucoreEvent) event = gpucore_queue_record(queue, error);
  double seconds = 0;
  return event && gpucore_queue_wait_for(queue, event, error) &&
         gpucore_event_elapsed(event, event, &seconds, error);
}

static gboolean use_everything(GError **error) {
  g_autoptr(GpucoreContext) context = gpucore_context_open(H100, 0, error);
  g_autoptr(GpucoreQueue) queue = context ? gpucore_queue_new(context, error) : NULL;
  g_autoptr(GpucoreBuffer) buffer = queue ? gpucore_buffer_new(context, SIZE, error) : NULL;
  return buffer && move_data(queue, buffer, error) && launch(queue, buffer, error) &&
         use_events(queue, error) && gpucore_queue_finish(queue, error);
}

/* `codes` has a bit for each error that `result` may become. */
static void fail_each_call(CUresult result, guint codes) {
  g_autoptr(GpucoreQueue) bystander = open_queue(TESLA_T4);
  guint handles = mock_cuda_count_handles();
  guint reported = 0;
  for (guint nth = 1; !mock_cuda_failure_is_pending(); nth++) {
    g_autoptr(GError) error = NULL;
    mock_cuda_fail_call(nth, result);
    gboolean done = use_everything(&error);
    assert_int_equal(done, error == NULL);
    if (error && !(codes >> error->code & 1))
      fail_msg("Call %u gave error %d: %s", nth, error->code, error->message);
    reported += !done;
    assert_int_equal(mock_cuda_count_handles(), handles);
  }
  mock_cuda_fail_call(0, CUDA_SUCCESS);
  assert_true(reported > 40);
  assert_true(gpucore_queue_finish(bystander, NULL));
}

static void memory_runs_out_at_each_call(void **state G_GNUC_UNUSED) {
  fail_each_call(CUDA_ERROR_OUT_OF_MEMORY,
                 1 << GPUCORE_ERROR_OUT_OF_DEVICE_MEMORY | 1 << GPUCORE_ERROR_OUT_OF_HOST_MEMORY);
}

static void each_call_is_refused(void **state G_GNUC_UNUSED) {
  fail_each_call(CUDA_ERROR_UNKNOWN, 1 << GPUCORE_ERROR_DRIVER | 1 << GPUCORE_ERROR_LAUNCH);
}

static void the_device_is_lost_at_each_call(void **state G_GNUC_UNUSED) {
  fail_each_call(CUDA_ERROR_ILLEGAL_ADDRESS, 1 << GPUCORE_ERROR_DEVICE_LOST);
}

static void a_full_device_gives_both_sizes(void **state) {
  GpucoreContext *context = gpucore_queue_get_context(*state);
  CUcontext native = gpucore_context_get_native(context);
  CUdeviceptr another_librarys = 0;
  cuCtxPushCurrent_v2(native);
  cuMemAlloc_v2(&another_librarys, 3 << 20);
  cuCtxPopCurrent_v2(&native);

  GError *error = NULL;
  assert_null(gpucore_buffer_new(context, 2 << 20, &error));
  expect_error(&error, GPUCORE_ERROR_OUT_OF_DEVICE_MEMORY, "has 1.0");
  cuMemFree_v2(another_librarys);
}

int main(void) {
  g_setenv("MOCK_CUDA_DEVICES", "90,75", TRUE);
  g_setenv("MOCK_CUDA_MEMORY", "4194304", TRUE);
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(memory_runs_out_at_each_call),
      cmocka_unit_test(each_call_is_refused),
      cmocka_unit_test(the_device_is_lost_at_each_call),
      MOCK_DEVICE_TEST(a_full_device_gives_both_sizes),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
