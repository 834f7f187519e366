/* What the plugin knows of a kernel before the driver has loaded it. */
#pragma once

#include <gpucore.h>

typedef struct {
  char *name;
  char *symbol;       /* Its name in the module. */
  GArray *parameters; /* Of GpucoreParameter, which own their strings. */
  guint64 required_local_size[3];
} Signature;

Signature *signature_new(const char *name, const char *symbol);
void signature_free(Signature *signature);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Signature, signature_free)

void signature_add_parameter(Signature *signature, const char *name, const char *type_name,
                             GpucoreType type, gsize value_size);

static inline GpucoreParameter *signature_get_parameter(const Signature *signature, guint index) {
  return &g_array_index(signature->parameters, GpucoreParameter, index);
}

/* An empty array that owns the signatures put in it. */
GPtrArray *signature_list_new(void);

/* The first of this name, or NULL. */
Signature *signature_list_find(const GPtrArray *signatures, const char *name);
