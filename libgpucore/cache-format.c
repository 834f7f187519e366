/* Writes and checks the file of one cache entry. */
#include "cache-format.h"

typedef struct {
  char magic[8];
  guint8 digest[32];
} Header;

static Header make_header(const char *key, GBytes *value) {
  /* Values hold numbers in the writer's byte order, and home folders are shared. */
  Header header = {
      .magic = {'g', 'p', 'u', 'c', 'o', 'r', 'e', G_BYTE_ORDER == G_LITTLE_ENDIAN ? 1 : 2}};
  g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
  g_checksum_update(checksum, (const guchar *)key, (gssize)strlen(key) + 1);
  g_checksum_update(checksum, g_bytes_get_data(value, NULL), (gssize)g_bytes_get_size(value));
  gsize length = sizeof header.digest;
  g_checksum_get_digest(checksum, header.digest, &length);
  return header;
}

GBytes *cache_format_seal(const char *key, GBytes *value) {
  Header header = make_header(key, value);
  GByteArray *file = g_byte_array_new();
  g_byte_array_append(file, (const guint8 *)&header, sizeof header);
  g_byte_array_append(file, g_bytes_get_data(value, NULL), (guint)g_bytes_get_size(value));
  return g_byte_array_free_to_bytes(file);
}

GBytes *cache_format_open(const char *key, GBytes *file) {
  gsize size = g_bytes_get_size(file);
  if (size < sizeof(Header))
    return NULL;
  g_autoptr(GBytes) value = g_bytes_new_from_bytes(file, sizeof(Header), size - sizeof(Header));
  Header expected = make_header(key, value);
  if (memcmp(&expected, g_bytes_get_data(file, NULL), sizeof expected) != 0)
    return NULL;
  return g_steal_pointer(&value);
}
