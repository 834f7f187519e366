/* Buffers with guard words around their data. */
#include "support.h"

static guint8 guard_byte(gsize offset) {
  static const guint32 word = 0xFFFAC0DE;
  return ((const guint8 *)&word)[offset % sizeof word];
}

GpucoreBuffer *test_guarded_new(const TestDevice *device, const void *data, gsize size) {
  gsize total = size + 2 * TEST_GUARD;
  g_autofree guint8 *bytes = g_malloc(total);
  for (gsize i = 0; i < total; i++)
    bytes[i] = guard_byte(i);
  if (data)
    memcpy(bytes + TEST_GUARD, data, size);
  GpucoreBuffer *buffer = gpucore_buffer_new(device->context, total, TEST_ERROR);
  assert_ok(buffer);
  assert_ok(gpucore_queue_write(device->queue, buffer, 0, bytes, total, TEST_ERROR));
  return buffer;
}

void test_guarded_read(const TestDevice *device, GpucoreBuffer *buffer, void *data) {
  gsize total = gpucore_buffer_get_size(buffer);
  gsize end = total - TEST_GUARD;
  g_autofree guint8 *bytes = g_malloc(total);
  assert_ok(gpucore_queue_read(device->queue, buffer, 0, bytes, total, TEST_ERROR));
  for (gsize i = 0; i < TEST_GUARD; i++) {
    if (bytes[i] != guard_byte(i))
      fail_msg("A guard was overwritten %zu bytes before the data", TEST_GUARD - i);
    if (bytes[end + i] != guard_byte(end + i))
      fail_msg("A guard was overwritten %zu bytes after the data", i);
  }
  if (data)
    memcpy(data, bytes + TEST_GUARD, end - TEST_GUARD);
}
