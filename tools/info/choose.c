/* --choose: the dialogue goes to the standard error, so that `export $(gpucore-info --choose)`
 * works. */
#include "info.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

/* A number from 1 to `count`, or 0 at the end of the input. */
static guint ask(guint count) {
  char *line = NULL;
  size_t capacity = 0;
  guint64 number = 0;
  while (number == 0) {
    fprintf(stderr, "Device (1 to %u) [1]: ", count);
    if (getline(&line, &capacity, stdin) < 0)
      break;
    if (!*g_strstrip(line))
      number = 1;
    else
      g_ascii_string_to_unsigned(line, 10, 1, count, &number, NULL);
  }
  free(line);
  return (guint)number;
}

gboolean choose_device(GpucoreDevice *const *devices, GError **error) {
  if (!isatty(STDIN_FILENO))
    return tool_fail(error, "--choose needs a terminal; -l lists the values for GPUCORE_DEVICE");
  g_autoptr(GPtrArray) ids = g_ptr_array_new();
  for (; *devices; devices++) {
    const GpucoreDeviceInfo *info = gpucore_device_get_info(*devices);
    if (*info->unusable_reason)
      continue;
    g_ptr_array_add(ids, (gpointer)info->id);
    fprintf(stderr, "%2u) %-9s %s\n", ids->len, info->id, info->name);
  }
  if (ids->len == 0)
    return tool_fail(error, "there are no usable devices; --doctor says why");
  guint number = ask(ids->len);
  if (number == 0)
    return tool_fail(error, "no device was chosen");
  printf("GPUCORE_DEVICE=%s\n", (const char *)ids->pdata[number - 1]);
  return TRUE;
}
