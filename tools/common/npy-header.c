/* Parses and prints {'descr': '<f4', 'fortran_order': False, 'shape': (2, 3), }. */
#include "npy-header.h"

#include "tool.h"

#define HOST_ORDER (G_BYTE_ORDER == G_LITTLE_ENDIAN ? '<' : '>')

static void skip_blanks(const char **cursor) {
  while (g_ascii_isspace(**cursor))
    ++*cursor;
}

static gboolean take(const char **cursor, const char *token) {
  skip_blanks(cursor);
  if (strncmp(*cursor, token, strlen(token)) != 0)
    return FALSE;
  *cursor += strlen(token);
  return TRUE;
}

static char *take_string(const char **cursor) {
  if (!take(cursor, "'") && !take(cursor, "\""))
    return NULL;
  const char *start = *cursor;
  const char *end = strchr(start, start[-1]);
  if (!end)
    return NULL;
  *cursor = end + 1;
  return g_strndup(start, end - start);
}

static gboolean fail_damaged(GError **error) {
  return tool_fail(error, "its header is damaged");
}

static gboolean parse_type(const char **cursor, NpyHeader *header, GError **error) {
  if (take(cursor, "["))
    return tool_fail(error, "it holds records; save one numeric field of them");
  g_autofree char *descr = take_string(cursor);
  if (!descr || !*descr)
    return fail_damaged(error);
  const char *code = descr + (strchr("<>|=", *descr) ? 1 : 0);
  header->swapped = strchr("<>", *descr) && *descr != HOST_ORDER;
  for (NpyType type = 0; type < NPY_TYPE_COUNT; type++) {
    g_autofree char *known = g_strdup_printf("%c%u", npy_types[type].kind, npy_types[type].size);
    header->type = type;
    if (g_str_equal(code, known))
      return TRUE;
  }
  if (*code == 'O')
    return tool_fail(error, "it holds Python objects; save an array of numbers");
  if (g_strv_contains((const char *[]){"f12", "f16", "c24", "c32", NULL}, code))
    return tool_fail(error, "it holds long doubles, which no device computes in; save it as %s",
                     *code == 'f' ? "float64" : "complex128");
  g_autofree char *shown = g_strescape(descr, NULL);
  return tool_fail(error, "its type '%.20s' is not boolean, integer, float or complex", shown);
}

static gboolean parse_order(const char **cursor, NpyHeader *header, GError **error) {
  header->fortran_order = take(cursor, "True");
  return header->fortran_order || take(cursor, "False") || fail_damaged(error);
}

static gboolean parse_shape(const char **cursor, NpyHeader *header, GError **error) {
  if (!take(cursor, "("))
    return fail_damaged(error);
  for (header->rank = 0; !take(cursor, ")"); header->rank++) {
    if (header->rank == NPY_MAX_RANK)
      return tool_fail(error, "its shape has more than %d dimensions", NPY_MAX_RANK);
    if (header->rank > 0 && !take(cursor, ","))
      return fail_damaged(error);
    if (take(cursor, ")"))
      break;
    g_autofree char *digits = g_strndup(*cursor, strspn(*cursor, "0123456789"));
    if (!g_ascii_string_to_unsigned(digits, 10, 0, G_MAXINT64, &header->shape[header->rank], NULL))
      return tool_fail(error, "its shape has an impossible length");
    *cursor += strlen(digits);
    take(cursor, "L"); /* Python 2's long integers. */
  }
  return TRUE;
}

gboolean npy_header_parse(const char *text, NpyHeader *header, GError **error) {
  static const struct {
    const char *name;
    gboolean (*parse)(const char **cursor, NpyHeader *header, GError **error);
  } keys[] = {{"descr", parse_type}, {"fortran_order", parse_order}, {"shape", parse_shape}};

  guint seen = 0;
  if (!take(&text, "{"))
    return fail_damaged(error);
  while (!take(&text, "}")) {
    if (seen && !take(&text, ","))
      return fail_damaged(error);
    if (take(&text, "}"))
      break;
    g_autofree char *name = take_string(&text);
    guint key = 0;
    while (key < G_N_ELEMENTS(keys) && g_strcmp0(name, keys[key].name) != 0)
      key++;
    if (key == G_N_ELEMENTS(keys) || !take(&text, ":"))
      return fail_damaged(error);
    if (!keys[key].parse(&text, header, error))
      return FALSE;
    seen |= 1U << key;
  }
  skip_blanks(&text);
  return (seen == (1U << G_N_ELEMENTS(keys)) - 1 && !*text) || fail_damaged(error);
}

char *npy_header_format(const NpyArray *array) {
  const NpyTypeInfo *type = &npy_types[array->type];
  GString *text = g_string_new(NULL);
  g_string_printf(text, "{'descr': '%c%c%u', 'fortran_order': False, 'shape': (",
                  type->size == 1 ? '|' : HOST_ORDER, type->kind, type->size);
  for (guint axis = 0; axis < array->rank; axis++)
    g_string_append_printf(text, "%s%" G_GUINT64_FORMAT, axis ? ", " : "", array->shape[axis]);
  g_string_append(text, array->rank == 1 ? ",), }" : "), }");
  return g_string_free(text, FALSE);
}
