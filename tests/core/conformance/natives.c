/* Native handles, in and out. */
#include "conformance.h"
#include "dispatch.h"

static void count_call(gpointer calls) {
  ++*(guint *)calls;
}

static void handles_go_out_and_come_back(void **state) {
  const TestDevice *device = *state;
  g_autoptr(GpucoreBuffer) original = new_ramp(device, 64);
  g_autoptr(GpucoreEvent) recorded = gpucore_queue_record(device->queue, NULL);
  g_autoptr(GpucoreContext) context =
      gpucore_context_adopt(gpucore_context_get_native_api(device->context),
                            gpucore_context_get_native(device->context), NULL, TEST_ERROR);
  assert_ok(context);
  assert_string_equal(gpucore_device_get_info(gpucore_context_get_device(context))->name,
                      device->info->name);
  g_autoptr(GpucoreQueue) queue =
      gpucore_queue_adopt(context, gpucore_queue_get_native(device->queue), TEST_ERROR);
  assert_ok(queue);
  g_autoptr(GpucoreEvent) event =
      gpucore_event_adopt(context, gpucore_event_get_native(recorded), TEST_ERROR);
  assert_ok(event);
  guint calls = 0;
  GpucoreBuffer *buffer = gpucore_buffer_adopt(context, gpucore_buffer_get_native(original), 256,
                                               count_call, &calls, TEST_ERROR);
  assert_ok(buffer);

  assert_ok(gpucore_queue_wait_for(queue, event, TEST_ERROR));
  assert_ok(gpucore_queue_fill(queue, buffer, 0, 256, &(gint32){9}, 4, TEST_ERROR));
  gpucore_buffer_unref(buffer);
  assert_int_equal(calls, 0);
  assert_ok(gpucore_queue_finish(queue, TEST_ERROR));
  assert_int_equal(calls, 1);
  assert_ramp(device->queue, original, 9, 0);
}

static void require_opencl(const TestDevice *device) {
  if (gpucore_context_get_native_api(device->context) != GPUCORE_NATIVE_OPENCL)
    skip();
}

static void a_sub_buffer_is_known_to_lie_in_its_parent(void **state) {
  const TestDevice *device = *state;
  require_opencl(device);
  enum {
    STEP = TEST_GUARD / sizeof(gint32)
  };
  g_autoptr(GpucoreBuffer) whole = new_ramp(device, 4 * STEP);
  cl_mem parent = gpucore_buffer_get_native(whole);
  const cl_icd_dispatch *api = ocl_dispatch(parent);
  cl_buffer_region region = {TEST_GUARD, 2 * TEST_GUARD};
  cl_mem native = api->clCreateSubBuffer(parent, 0, CL_BUFFER_CREATE_TYPE_REGION, &region, NULL);
  g_autoptr(GpucoreBuffer) part =
      gpucore_buffer_adopt(device->context, native, region.size, NULL, NULL, NULL);
  assert_fails(
      gpucore_buffer_adopt(device->context, native, region.size + 1, NULL, NULL, TEST_ERROR),
      INVALID, "has 2048 bytes");
  api->clReleaseMemObject(native);

  gint64 distance;
  assert_true(gpucore_buffer_locate(whole, part, &distance));
  assert_int_equal(distance, TEST_GUARD);
  assert_fails(gpucore_queue_copy(device->queue, whole, TEST_GUARD, part, 0, 4, TEST_ERROR),
               INVALID, "overlap");
  assert_ramp(device->queue, part, STEP, 1);

  assert_ok(LAUNCH(device->queue, get_kernel(device, "add"), gpucore_range(16, 16),
                   gpucore_arg_view(part, TEST_GUARD), gpucore_arg_int32(1000)));
  gint32 edge[2];
  assert_ok(gpucore_queue_read(device->queue, whole, 2 * TEST_GUARD - 4, edge, 8, TEST_ERROR));
  assert_int_equal(edge[0], 2 * STEP - 1);
  assert_int_equal(edge[1], 2 * STEP + 1000);
}

static void foreign_and_unordered_handles_are_refused(void **state) {
  const TestDevice *device = *state;
  require_opencl(device);
  g_autoptr(GpucoreContext) other =
      gpucore_context_new(gpucore_context_get_device(device->context), NULL);
  g_autoptr(GpucoreBuffer) buffer = new_ramp(device, 16);
  assert_fails(gpucore_queue_adopt(other, gpucore_queue_get_native(device->queue), TEST_ERROR),
               INVALID, "another context");
  assert_fails(
      gpucore_buffer_adopt(other, gpucore_buffer_get_native(buffer), 4, NULL, NULL, TEST_ERROR),
      INVALID, "another context");
  assert_fails(gpucore_queue_adopt(other, NULL, TEST_ERROR), INVALID, "no default queue");

  cl_context context = gpucore_context_get_native(other);
  const cl_icd_dispatch *api = ocl_dispatch(context);
  cl_device_id id;
  api->clGetContextInfo(context, CL_CONTEXT_DEVICES, sizeof id, &id, NULL);
  cl_command_queue unordered =
      api->clCreateCommandQueue(context, id, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE, NULL);
  if (unordered) {
    assert_fails(gpucore_queue_adopt(other, unordered, TEST_ERROR), INVALID, "out of order");
    api->clReleaseCommandQueue(unordered);
  }
}

DEFINE_CHAPTER(natives, cmocka_unit_test(handles_go_out_and_come_back),
               cmocka_unit_test(a_sub_buffer_is_known_to_lie_in_its_parent),
               cmocka_unit_test(foreign_and_unordered_handles_are_refused));
