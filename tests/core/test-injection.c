/* Makes each call to an OpenCL driver fail in turn, from the first that lists platforms. A driver
 * starts once in a process, so each failure gets a child. */
#include "square.h"
#include "stand-in.h"
#include "support.h"

#include <glib/gstdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#define SIZE (SQUARE_COUNT * sizeof(float))

/* A child's exit status. */
enum {
  SURVIVED = 0,
  NO_CALL_LEFT = 42
};

static gboolean use_buffers(GpucoreQueue *queue, GpucoreKernel *kernel, GError **error) {
  GpucoreContext *context = gpucore_queue_get_context(queue);
  g_autoptr(GpucoreBuffer) buffer = gpucore_buffer_new(context, 2 * SIZE, error);
  g_autoptr(GpucoreBuffer) pinned = buffer ? gpucore_buffer_new_pinned(context, SIZE, error) : NULL;
  if (!pinned || !gpucore_queue_fill(queue, buffer, 0, 2 * SIZE, &(float){3}, 4, error) ||
      !square_launch(queue, kernel, buffer, SIZE, 1, error) ||
      !gpucore_queue_copy(queue, pinned, 0, buffer, SIZE, SIZE, error))
    return FALSE;
  float *mapped = gpucore_queue_map(queue, pinned, 0, SIZE, GPUCORE_MAP_READ, error);
  g_assert_true(!mapped || mapped[SQUARE_COUNT - 1] == 10);
  return mapped && gpucore_queue_unmap(queue, pinned, mapped, error);
}

static gboolean use_events(GpucoreQueue *queue, GError **error) {
  g_autoptr(GpucoreEvent) start = gpucore_queue_record(queue, error);
  g_autoptr(GpucoreEvent) end = start ? gpucore_queue_record(queue, error) : NULL;
  gboolean complete;
  double seconds;
  return end && gpucore_queue_wait_for(queue, end, error) &&
         gpucore_event_query(end, &complete, error) &&
         gpucore_event_elapsed(start, end, &seconds, error);
}

/* The second build is from the cache. */
static gboolean use_everything(GError **error) {
  g_autoptr(GpucoreContext) context = gpucore_context_open("opencl", 0, error);
  if (!context || !square_build_and_check(context, NULL, error))
    return FALSE;
  g_autoptr(GpucoreKernel) kernel = square_build(context, NULL, error);
  g_autoptr(GpucoreQueue) queue = kernel ? gpucore_queue_new(context, error) : NULL;
  return queue && use_buffers(queue, kernel, error) && use_events(queue, error);
}

static int run_child(guint nth, cl_int status) {
  gpucore_clear_cache(NULL);
  stand_in_fail_call(nth, status);
  gpucore_find_device("opencl", 0, NULL);
  gboolean started_well = stand_in_failure_is_pending();

  g_autoptr(GError) error = NULL;
  gboolean succeeded = use_everything(&error);
  g_assert_true(succeeded ? !error : error && error->domain == GPUCORE_ERROR && *error->message);
  g_assert_cmpint(stand_in_count_objects(), ==, 0);
  if (stand_in_failure_is_pending()) {
    g_assert_no_error(error);
    return NO_CALL_LEFT;
  }
  g_clear_error(&error);
  if (started_well)
    use_everything(&error);
  g_assert_no_error(error);
  return SURVIVED;
}

static void every_call_may_fail(void **state) {
  cl_int status = *(const cl_int *)*state;
  for (guint nth = 1;; nth++) {
    fflush(NULL);
    pid_t child = fork();
    if (child == 0)
      exit(run_child(nth, status));
    int end;
    waitpid(child, &end, 0);
    if (WIFEXITED(end) && WEXITSTATUS(end) == NO_CALL_LEFT) {
      print_message("%u calls\n", nth - 1);
      assert_true(nth > 80);
      return;
    }
    if (end != SURVIVED)
      fail_msg("The failure of call %u ended the process with status %#x", nth, end);
  }
}

int main(void) {
  g_autofree char *driver = test_build_path("tests/core/stand-in/libstand-in.so");
  g_autofree char *cache = g_dir_make_tmp("gpucore-test-XXXXXX", NULL);
  g_setenv("OCL_ICD_VENDORS", driver, TRUE);
  g_setenv("GPUCORE_OPENCL_LOADER", "none", TRUE);
  g_setenv("GPUCORE_POCL", "none", TRUE);
  g_setenv("GPUCORE_CACHE", "on", TRUE);
  g_setenv("GPUCORE_CACHE_DIR", cache, TRUE);
  g_unsetenv("OCL_ICD_FILENAMES");

  const struct CMUnitTest tests[] = {
      cmocka_unit_test_prestate(every_call_may_fail, &(cl_int){CL_OUT_OF_RESOURCES}),
      cmocka_unit_test_prestate(every_call_may_fail, &(cl_int){CL_OUT_OF_HOST_MEMORY}),
      cmocka_unit_test_prestate(every_call_may_fail, &(cl_int){CL_DEVICE_NOT_AVAILABLE}),
  };
  int failures = cmocka_run_group_tests(tests, NULL, NULL);
  gpucore_clear_cache(NULL);
  g_rmdir(cache);
  return failures != 0;
}
