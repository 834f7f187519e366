/* Makes and frees kernel signatures. */
#include "signature.h"

static void clear_parameter(gpointer data) {
  GpucoreParameter *parameter = data;
  g_free((char *)parameter->name);
  g_free((char *)parameter->type_name);
}

Signature *signature_new(const char *name, const char *symbol) {
  Signature *signature = g_new0(Signature, 1);
  signature->name = g_strdup(name);
  signature->symbol = g_strdup(symbol);
  signature->parameters = g_array_new(FALSE, FALSE, sizeof(GpucoreParameter));
  g_array_set_clear_func(signature->parameters, clear_parameter);
  return signature;
}

void signature_free(Signature *signature) {
  g_free(signature->name);
  g_free(signature->symbol);
  g_array_unref(signature->parameters);
  g_free(signature);
}

void signature_add_parameter(Signature *signature, const char *name, const char *type_name,
                             GpucoreType type, gsize value_size) {
  GpucoreParameter parameter = {sizeof parameter, g_strdup(name), g_strdup(type_name), type,
                                value_size};
  g_array_append_val(signature->parameters, parameter);
}

GPtrArray *signature_list_new(void) {
  return g_ptr_array_new_with_free_func((GDestroyNotify)signature_free);
}

Signature *signature_list_find(const GPtrArray *signatures, const char *name) {
  for (guint i = 0; i < signatures->len; i++) {
    Signature *signature = signatures->pdata[i];
    if (g_str_equal(signature->name, name))
      return signature;
  }
  return NULL;
}
