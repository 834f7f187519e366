/* Assertions that show a GError's message when they fail. */
#include "support.h"

static _Thread_local GError *last_error;

GError **test_error_slot(void) {
  g_clear_error(&last_error);
  return &last_error;
}

void test_check_ok(gboolean succeeded, const char *call, const char *file, int line) {
  if (succeeded && !last_error)
    return;
  print_error("%s\n  failed: %s\n", call, last_error ? last_error->message : "no error was set");
  g_clear_error(&last_error);
  _fail(file, line);
}

void test_check_fails(gboolean succeeded, GpucoreError code, const char *message_part,
                      const char *call, const char *file, int line) {
  gboolean expected = !succeeded && g_error_matches(last_error, GPUCORE_ERROR, (int)code) &&
                      (!message_part || strstr(last_error->message, message_part));
  if (!expected)
    print_error("%s\n  should fail with error %d and '%s', but gave %d: %s\n", call, code,
                message_part ? message_part : "", last_error ? last_error->code : -1,
                last_error ? last_error->message : "no error");
  g_clear_error(&last_error);
  if (!expected)
    _fail(file, line);
}

void test_check_contains(const char *text, const char *part, const char *file, int line) {
  if (text && strstr(text, part))
    return;
  print_error("'%s' is not in:\n%s\n", part, text ? text : "NULL");
  _fail(file, line);
}

GpucoreKernel *test_build_kernel(const TestDevice *device, const char *source, const char *name) {
  g_autoptr(GpucoreProgram) program =
      gpucore_program_new(device->context, GPUCORE_LANGUAGE_OPENCL_C, source, NULL, TEST_ERROR);
  assert_ok(program);
  GpucoreKernel *kernel = gpucore_kernel_new(program, name, TEST_ERROR);
  assert_ok(kernel);
  return kernel;
}
