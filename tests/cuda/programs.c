/* Reads the programs in kernels/, which the build copies beside the tests. */
#include "programs.h"

#include "support.h"

char *read_program(const char *file) {
  g_autofree char *relative = g_build_filename("tests", "cuda", file, NULL);
  g_autofree char *path = test_build_path(relative);
  char *text = NULL;
  assert_ok(g_file_get_contents(path, &text, NULL, TEST_ERROR));
  return text;
}

char *read_recording_program(const char *file) {
  g_autofree char *start = read_program("records.cl");
  g_autofree char *text = read_program(file);
  return g_strdup_printf("#define SLOTS %d\n%s#line 1\n%s", RECORD_SLOTS, start, text);
}
