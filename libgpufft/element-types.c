/* The types that a callback's array may hold. */
#include "element-types.h"

#include <string.h>

static const struct {
  const char *name;
  gint64 bytes;
} scalars[] = {{"char", 1}, {"uchar", 1}, {"short", 2}, {"ushort", 2}, {"int", 4},
               {"uint", 4}, {"long", 8},  {"ulong", 8}, {"float", 4},  {"double", 8}};

gint64 fft_element_type_bytes(const char *name) {
  for (guint i = 0; i < G_N_ELEMENTS(scalars); i++) {
    if (!g_str_has_prefix(name, scalars[i].name))
      continue;
    const char *lanes = name + strlen(scalars[i].name);
    if (!*lanes || g_str_equal(lanes, "2"))
      return scalars[i].bytes * (*lanes ? 2 : 1);
  }
  return 0;
}
