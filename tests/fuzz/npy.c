/* NumPy's files. What is read must survive being written and read again. */
#include "npy.h"
#include "fuzz.h"

#include <stdlib.h>
#include <sys/mman.h>

/* A real file, whose size the reader can check a header against. */
static FILE *open_scratch(void) {
  return fdopen(memfd_create("npy", 0), "w+b");
}

static NpyArray *read_and_close(FILE *file) {
  rewind(file);
  g_autoptr(GError) error = NULL;
  NpyArray *array = npy_read_stream(file, &error);
  g_assert_true(!array != !error);
  fclose(file);
  return array;
}

static void run(const guint8 *data, gsize size) {
  FILE *file = open_scratch();
  fwrite(data, 1, size, file);
  g_autoptr(NpyArray) array = read_and_close(file);
  if (!array)
    return;
  file = open_scratch();
  npy_write(array, file);
  g_autoptr(NpyArray) again = read_and_close(file);
  g_assert_true(again && again->type == array->type && again->rank == array->rank);
  g_assert_cmpmem(again->shape, again->rank * 8, array->shape, array->rank * 8);
  g_assert_cmpmem(again->data, again->size, array->data, array->size);
  npy_convert(array, NPY_COMPLEX128, NULL);
}

static void add_file(guint8 version, const char *header) {
  g_autoptr(GString) file = g_string_new("\x93NUMPY");
  const char numbers[] = {(char)version, 0, (char)strlen(header), 0, 0, 0};
  g_string_append_len(file, numbers, version == 1 ? 4 : 6);
  g_string_append_printf(file, "%s%048d", header, 0);
  add_seed(file->str, file->len);
}

static void seed(void) {
  add_file(1, "{'descr': '<f4', 'fortran_order': False, 'shape': (3, 4), }\n");
  add_file(2, "{'descr': '>c8', 'fortran_order': True, 'shape': (1, 2, 3), }\n");
  add_file(3, "{\"shape\": (24L,), \"descr\": \"<f2\", \"fortran_order\": False}\n");
  add_file(1, "{'descr': '|b1', 'fortran_order': True, 'shape': (0, 4294967296), }\n");
}

const Target npy_target = {"npy", run, seed};
