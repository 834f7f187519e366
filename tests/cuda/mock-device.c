/* What the tests that run the plugin on the mock driver share. */
#include "mock-device.h"

#include <string.h>

static const gsize *parameter_sizes;

GpucoreQueue *open_queue(const char *selector) {
  g_autoptr(GError) error = NULL;
  g_autoptr(GpucoreContext) context = gpucore_context_open(selector, 0, &error);
  GpucoreQueue *queue = context ? gpucore_queue_new(context, &error) : NULL;
  if (!queue)
    fail_msg("%s", error->message);
  return queue;
}

int mock_device_set_up(void **state) {
  g_setenv("MOCK_CUDA_DEVICES", "90,75", FALSE);
  *state = open_queue(H100);
  return 0;
}

int mock_device_tear_down(void **state) {
  mock_cuda_on_launch(NULL, NULL);
  gpucore_queue_unref(*state);
  assert_int_equal(mock_cuda_count_handles(), 0);
  return 0;
}

GpucoreKernel *build_kernel(GpucoreQueue *queue, GpucoreLanguage language, const char *source) {
  g_autoptr(GError) error = NULL;
  g_autoptr(GpucoreProgram) program =
      gpucore_program_new(gpucore_queue_get_context(queue), language, source, NULL, &error);
  GpucoreKernel *kernel =
      program ? gpucore_kernel_new(program, gpucore_program_get_kernel_names(program)[0], &error)
              : NULL;
  if (!kernel)
    fail_msg("%s", error->message);
  return kernel;
}

void expect_error(GError **error, GpucoreError code, const char *part) {
  g_autoptr(GError) found = g_steal_pointer(error);
  if (!g_error_matches(found, GPUCORE_ERROR, code) || !strstr(found->message, part))
    fail_msg("Expected error %d with \"%s\", and got: %s", code, part,
             found ? found->message : "none");
}

static void copy_launch(const MockCudaLaunch *launch, gpointer data) {
  SeenLaunch *seen = data;
  *seen = (SeenLaunch){*launch->config, launch->cluster_size, {0}};
  for (guint i = 0; parameter_sizes[i] > 0; i++)
    memcpy(&seen->parameters[i], launch->parameters[i], parameter_sizes[i]);
}

void watch_launches(SeenLaunch *seen, const gsize *sizes) {
  parameter_sizes = sizes;
  mock_cuda_on_launch(copy_launch, seen);
}
