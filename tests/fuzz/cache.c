/* The kernel cache's files. No mutation gets past the checksum, so an input is tried both as a
 * whole file and as the record inside one. */
#include "cache-format.h"
#include "fuzz.h"
#include "handles.h"

static void run(const guint8 *data, gsize size) {
  g_autoptr(GBytes) input = g_bytes_new(data, size);
  g_autoptr(GBytes) opened = cache_format_open("key", input);
  g_autoptr(GBytes) resealed = opened ? cache_format_seal("key", opened) : NULL;
  g_assert_true(!opened || g_bytes_equal(resealed, input));

  GpucoreProgram *program = program_allocate();
  g_autoptr(GBytes) binary = program_record_read(program, input);
  g_autoptr(GBytes) rewritten = binary ? program_record_write(program, binary) : NULL;
  g_assert_true(!binary || g_bytes_equal(rewritten, input));
  program_free(program);
}

static void seed(void) {
  const GpucoreParameter parameters[] = {{0, "x", "float*", GPUCORE_TYPE_BUFFER, 0},
                                         {0, "n", "int", GPUCORE_TYPE_INT32, 4}};
  GpucoreProgram *program = program_allocate();
  program->handle.log = g_strdup("warning");
  gpucore_backend_program_add_kernel(&program->handle, "first", parameters, 2);
  gpucore_backend_program_add_kernel(&program->handle, "second", NULL, 0);
  g_autoptr(GBytes) binary = g_bytes_new_static("binary", 6);
  g_autoptr(GBytes) record = program_record_write(program, binary);
  g_autoptr(GBytes) file = cache_format_seal("key", record);
  add_seed(g_bytes_get_data(record, NULL), g_bytes_get_size(record));
  add_seed(g_bytes_get_data(file, NULL), g_bytes_get_size(file));
  program_free(program);
}

const Target cache_target = {"cache", run, seed};
