/* The .npy reader and writer on files built byte by byte. test_calc.py uses NumPy's own files. */
#include "npy.h"

#include <math.h>
#include <setjmp.h>
#include <stdlib.h>

#include <cmocka.h>

#define HEADER(descr, order, shape)                                                                \
  "{'descr': " descr ", 'fortran_order': " order ", 'shape': " shape ", }\n"

static GString *build_file(guint8 version, const char *header, const void *data, gsize size) {
  GString *file = g_string_new("\x93NUMPY");
  guint32 length = GUINT32_TO_LE(strlen(header));
  const char numbers[] = {(char)version, 0};
  g_string_append_len(file, numbers, 2);
  g_string_append_len(file, (const char *)&length, version == 1 ? 2 : 4);
  g_string_append(file, header);
  return g_string_append_len(file, data, (gssize)size);
}

static NpyArray *read_bytes(const char *bytes, gsize size, GError **error) {
  FILE *stream = tmpfile();
  assert_non_null(stream);
  fwrite(bytes, 1, size, stream);
  rewind(stream);
  NpyArray *array = npy_read_stream(stream, error);
  fclose(stream);
  return array;
}

static NpyArray *read_built(guint8 version, const char *header, const void *data, gsize size) {
  g_autoptr(GString) file = build_file(version, header, data, size);
  NpyArray *array = read_bytes(file->str, file->len, NULL);
  assert_non_null(array);
  return array;
}

static void reads_every_version_and_spelling(void **state G_GNUC_UNUSED) {
  const char *const headers[] = {
      HEADER("'|u1'", "False", "(2, 3)"),
      HEADER("'u1'", "False", "(2L, 3L)"),
      "{ \"shape\" : ( 2,3, ),\"fortran_order\":False,\"descr\":\"<u1\"}   \n",
  };
  for (guint i = 0; i < G_N_ELEMENTS(headers); i++) {
    g_autoptr(NpyArray) array = read_built(i + 1, headers[i], "abcdef", 6);
    assert_int_equal(array->type, NPY_UINT8);
    assert_int_equal(array->rank, 2);
    assert_memory_equal(array->shape, ((guint64[]){2, 3}), 2 * sizeof(guint64));
    assert_memory_equal(array->data, "abcdef", 6);
  }
}

static void reorders_fortran_arrays(void **state G_GNUC_UNUSED) {
  g_autoptr(NpyArray) array =
      read_built(1, HEADER("'|i1'", "True", "(2, 3, 2)"), "agciekbhdjfl", 12);
  assert_memory_equal(array->data, "abcdefghijkl", 12);
}

static void swaps_each_part_of_a_complex_number(void **state G_GNUC_UNUSED) {
  g_autoptr(NpyArray) array =
      read_built(1, HEADER("'>c8'", "False", "()"), "\x3f\x80\0\0\xc0\0\0\0", 8);
  assert_memory_equal(array->data, ((float[]){1, -2}), 8);
}

static void converts_halves(void **state G_GNUC_UNUSED) {
  const guint16 halves[] = {0x3c00, 0xc100, 0x0001, 0x7bff, 0xfc00};
  g_autoptr(NpyArray) array = read_built(1, HEADER("'=f2'", "False", "(5,)"), halves, 10);
  assert_true(npy_convert(array, NPY_COMPLEX64, NULL));
  const float expected[] = {1, 0, -2.5F, 0, 0x1p-24F, 0, 65504, 0, -INFINITY, 0};
  assert_int_equal(array->size, sizeof expected);
  assert_memory_equal(array->data, expected, sizeof expected);
}

static void refuses_what_it_cannot_read(void **state G_GNUC_UNUSED) {
  const char *const cases[][2] = {
      {HEADER("'|O'", "False", "(1,)"), "Python objects"},
      {HEADER("[('a', '<f4')]", "False", "(1,)"), "records"},
      {HEADER("'<U3'", "False", "(1,)"), "'<U3'"},
      {HEADER("'<f16'", "False", "(1,)"), "long doubles"},
      {HEADER("'<f4'", "False", "(5,)"), "truncated"},
      {HEADER("'<f4'", "False", "(4294967296, 4294967296)"), "truncated"},
      {HEADER("'<f4'", "False", "(0, 4294967296, 4294967296)"), "does not fit"},
      {HEADER("'<f4'", "False", "(-1,)"), "impossible"},
      {HEADER("'<f4'", "False", "(99999999999999999999999,)"), "impossible"},
      {HEADER("'<f4'", "False", "(1 1)"), "damaged"},
      {HEADER("'<f4'", "maybe", "(1,)"), "damaged"},
      {"{'descr': '<f4', 'shape': (1,)}", "damaged"},
      {"{'descr", "damaged"},
  };
  for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(GString) file = build_file(1, cases[i][0], "0123456789abcdef", 16);
    g_autoptr(GError) error = NULL;
    assert_null(read_bytes(file->str, file->len, &error));
    if (!strstr(error->message, cases[i][1]))
      fail_msg("%s gave: %s", cases[i][0], error->message);
  }
}

static void survives_truncation_and_damage(void **state G_GNUC_UNUSED) {
  g_autoptr(GString) file = build_file(2, HEADER("'>i2'", "True", "(2, 3)"), "aabbccddeeff", 12);
  for (gsize size = 0; size < file->len; size++)
    assert_null(read_bytes(file->str, size, NULL));
  g_autoptr(GRand) random = g_rand_new_with_seed(1);
  for (guint round = 0; round < 3000; round++) {
    g_autofree char *bytes = g_memdup2(file->str, file->len);
    for (guint i = 0; i <= round % 3; i++)
      bytes[g_rand_int(random) % file->len] = file->str[g_rand_int(random) % file->len];
    g_autoptr(GError) error = NULL;
    g_autoptr(NpyArray) array = read_bytes(bytes, file->len, &error);
    assert_true(array ? !error && array->size < file->len : error != NULL);
  }
}

static void reads_what_it_writes(void **state G_GNUC_UNUSED) {
  const guint64 shape[] = {3, 2, 0};
  for (NpyType type = 0; type < NPY_TYPE_COUNT; type++) {
    g_autoptr(NpyArray) array = npy_new(type, type % 4, shape, NULL);
    for (guint64 i = 0; i < array->size; i++)
      ((guint8 *)array->data)[i] = (guint8)i;
    char *bytes = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&bytes, &size);
    npy_write(array, stream);
    fclose(stream);
    assert_int_equal((size - array->size) % 64, 0);
    g_autoptr(NpyArray) copy = read_bytes(bytes, size, NULL);
    free(bytes);
    assert_non_null(copy);
    assert_memory_equal(copy, array, offsetof(NpyArray, data));
    assert_memory_equal(copy->data, array->data, array->size);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(reads_every_version_and_spelling),
      cmocka_unit_test(reorders_fortran_arrays),
      cmocka_unit_test(swaps_each_part_of_a_complex_number),
      cmocka_unit_test(converts_halves),
      cmocka_unit_test(refuses_what_it_cannot_read),
      cmocka_unit_test(survives_truncation_and_damage),
      cmocka_unit_test(reads_what_it_writes),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
