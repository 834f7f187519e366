/* Short forms of json-glib's builder calls, which never make an invalid document. */
#include "tool.h"

#include <math.h>
#include <stdio.h>

void tool_json_string(JsonBuilder *json, const char *key, const char *value) {
  g_autofree char *valid = g_utf8_make_valid(value, -1);
  /* json-glib 1.6 leaves this one control character unescaped. */
  g_strdelimit(valid, "\x1f", ' ');
  json_builder_add_string_value(json_builder_set_member_name(json, key), valid);
}

void tool_json_integer(JsonBuilder *json, const char *key, gint64 value) {
  json_builder_add_int_value(json_builder_set_member_name(json, key), value);
}

void tool_json_number(JsonBuilder *json, const char *key, double value) {
  json_builder_set_member_name(json, key);
  if (isfinite(value))
    json_builder_add_double_value(json, value);
  else
    json_builder_add_null_value(json);
}

void tool_json_boolean(JsonBuilder *json, const char *key, gboolean value) {
  json_builder_add_boolean_value(json_builder_set_member_name(json, key), value);
}

void tool_json_print(JsonBuilder *json) {
  g_autoptr(JsonNode) root = json_builder_get_root(json);
  g_autofree char *text = json_to_string(root, TRUE);
  puts(text);
}
