/* Checks what the driver is given when PTX is loaded and launched. */
#include "mock-device.h"

#define PTX_HEAD ".version 6.3\n.target sm_70\n.address_size 64\n"
#define KIB 1024

static const char empty[] = PTX_HEAD ".visible .entry empty() { ret; }";
static const gsize no_parameters[] = {0};

static const char mixed[] = PTX_HEAD "// .entry commented() { }\n"
                                     ".func helper(.param .b32 ignored) { ret; }\n"
                                     ".visible .entry mixed(\n"
                                     "  .param .u64 .ptr .global .align 4 data,\n"
                                     "  .param .u32 count, /* , .param .u8 no */\n"
                                     "  .param .f64 scale,\n"
                                     "  .param .align 8 .b8 pair[8])\n"
                                     ".reqntid 32, 2\n"
                                     "{ ret; }";

static void parameters_are_read_from_ptx(void **state) {
  g_autoptr(GpucoreKernel) kernel = build_kernel(*state, GPUCORE_LANGUAGE_PTX, mixed);
  static const struct {
    const char *name;
    GpucoreType type;
    gsize size;
  } expected[] = {{"data", GPUCORE_TYPE_UINT64, 8},
                  {"count", GPUCORE_TYPE_UINT32, 4},
                  {"scale", GPUCORE_TYPE_DOUBLE, 8},
                  {"pair", GPUCORE_TYPE_BYTES, 8}};
  assert_string_equal(gpucore_kernel_get_name(kernel), "mixed");
  assert_int_equal(gpucore_kernel_get_parameter_count(kernel), G_N_ELEMENTS(expected));
  for (guint i = 0; i < G_N_ELEMENTS(expected); i++) {
    const GpucoreParameter *parameter = gpucore_kernel_get_parameter(kernel, i);
    assert_string_equal(parameter->name, expected[i].name);
    assert_int_equal(parameter->type, expected[i].type);
    assert_int_equal(parameter->value_size, expected[i].size);
  }
}

static void arguments_and_sizes_reach_the_driver(void **state) {
  g_autoptr(GpucoreKernel) kernel = build_kernel(*state, GPUCORE_LANGUAGE_PTX, mixed);
  g_autoptr(GpucoreBuffer) buffer = gpucore_buffer_new(gpucore_queue_get_context(*state), 64, NULL);
  const double scale = 0.5;
  const float pair[] = {1, 2};
  const GpucoreArg args[] = {gpucore_arg_view(buffer, 16), gpucore_arg_int32(7),
                             gpucore_arg_double(scale), gpucore_arg_bytes(pair, sizeof pair)};
  const GpucoreRange range = {.size = sizeof range, .dimensions = 2, .global_size = {96, 10}};
  SeenLaunch seen;
  static const gsize sizes[] = {8, 4, 8, 8, 0};
  watch_launches(&seen, sizes);
  assert_true(gpucore_queue_launch(*state, kernel, &range, args, G_N_ELEMENTS(args), NULL));

  const unsigned shape[] = {3, 5, 1, 32, 2, 1};
  assert_memory_equal(&seen.config, shape, sizeof shape);
  assert_ptr_equal(seen.config.hStream, gpucore_queue_get_native(*state));
  assert_int_equal(seen.parameters[0], GPOINTER_TO_SIZE(gpucore_buffer_get_native(buffer)) + 16);
  assert_int_equal(seen.parameters[1], 7);
  assert_memory_equal(&seen.parameters[2], &scale, sizeof scale);
  assert_memory_equal(&seen.parameters[3], pair, sizeof pair);
}

static gboolean launch(GpucoreQueue *queue, GpucoreKernel *kernel, guint64 shared_memory,
                       guint cluster_size, GError **error) {
  GpucoreRange range = gpucore_range(KIB, 32);
  range.shared_memory = shared_memory;
  range.cluster_size = cluster_size;
  return gpucore_queue_launch(queue, kernel, &range, NULL, 0, error);
}

static void large_shared_memory_is_opted_into_once(void **state) {
  g_autoptr(GpucoreKernel) kernel = build_kernel(*state, GPUCORE_LANGUAGE_PTX, empty);
  SeenLaunch seen;
  watch_launches(&seen, no_parameters);
  guint before = mock_cuda_count_calls("cuFuncSetAttribute");
  const guint sizes[] = {48 * KIB, 48 * KIB + 1, 227 * KIB, 0};
  for (guint i = 0; i < G_N_ELEMENTS(sizes); i++) {
    assert_true(launch(*state, kernel, sizes[i], 0, NULL));
    assert_int_equal(seen.config.sharedMemBytes, sizes[i]);
    assert_int_equal(mock_cuda_count_calls("cuFuncSetAttribute") - before, i > 0);
  }
  GError *error = NULL;
  assert_false(launch(*state, kernel, 227 * KIB + 1, 0, &error));
  expect_error(&error, GPUCORE_ERROR_INVALID_ARGUMENT, "232448");
}

static void clusters_go_up_to_the_limit(void **state) {
  g_autoptr(GpucoreKernel) kernel = build_kernel(*state, GPUCORE_LANGUAGE_PTX, empty);
  SeenLaunch seen;
  watch_launches(&seen, no_parameters);
  for (guint size = 2; size <= 16; size *= 2) {
    assert_true(launch(*state, kernel, 0, size, NULL));
    assert_int_equal(seen.cluster_size, size);
  }
  GError *error = NULL;
  assert_false(launch(*state, kernel, 0, 32, &error));
  expect_error(&error, GPUCORE_ERROR_UNSUPPORTED, "16");
}

static void an_older_card_has_its_own_limits(void **state G_GNUC_UNUSED) {
  g_autoptr(GpucoreQueue) queue = open_queue(TESLA_T4);
  g_autoptr(GpucoreKernel) kernel = build_kernel(queue, GPUCORE_LANGUAGE_PTX, empty);
  assert_true(launch(queue, kernel, 64 * KIB, 0, NULL));
  assert_false(launch(queue, kernel, 64 * KIB + 1, 0, NULL));
  assert_false(launch(queue, kernel, 0, 2, NULL));

  GError *error = NULL;
  assert_null(gpucore_program_new(gpucore_queue_get_context(queue), GPUCORE_LANGUAGE_PTX,
                                  ".version 7.8\n.target sm_90\n", NULL, &error));
  expect_error(&error, GPUCORE_ERROR_BUILD, "no .target that this card runs");
}

static void too_many_groups_are_refused(void **state) {
  g_autoptr(GpucoreKernel) kernel = build_kernel(*state, GPUCORE_LANGUAGE_PTX, empty);
  const GpucoreRange range = {sizeof range, 2, 0, {1, 65536}, {1, 1}, 0};
  GError *error = NULL;
  assert_false(gpucore_queue_launch(*state, kernel, &range, NULL, 0, &error));
  expect_error(&error, GPUCORE_ERROR_UNSUPPORTED, "65535");
}

static void the_callers_context_stays_current(void **state) {
  g_autoptr(GpucoreQueue) other = open_queue(TESLA_T4);
  CUcontext callers = gpucore_context_get_native(gpucore_queue_get_context(other));
  assert_int_equal(cuCtxPushCurrent_v2(callers), CUDA_SUCCESS);
  g_autoptr(GpucoreKernel) kernel = build_kernel(*state, GPUCORE_LANGUAGE_PTX, empty);
  assert_true(launch(*state, kernel, 0, 0, NULL));
  assert_true(gpucore_queue_finish(*state, NULL));

  CUcontext current = NULL;
  cuCtxPopCurrent_v2(&current);
  assert_ptr_equal(current, callers);
  cuCtxGetCurrent(&current);
  assert_null(current);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      MOCK_DEVICE_TEST(parameters_are_read_from_ptx),
      MOCK_DEVICE_TEST(arguments_and_sizes_reach_the_driver),
      MOCK_DEVICE_TEST(large_shared_memory_is_opted_into_once),
      MOCK_DEVICE_TEST(clusters_go_up_to_the_limit),
      MOCK_DEVICE_TEST(an_older_card_has_its_own_limits),
      MOCK_DEVICE_TEST(too_many_groups_are_refused),
      MOCK_DEVICE_TEST(the_callers_context_stays_current),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
