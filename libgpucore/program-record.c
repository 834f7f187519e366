/* A program as the kernel cache holds it: a GVariant of its log, signatures and binary.
 *
 * Signatures are kept because a driver may not know them for a program loaded from a binary. */
#include "handles.h"

#define PARAMETER_FORMAT "(ssut)" /* Name, type's name, GpucoreType, size. */
#define KERNEL_FORMAT "(sa" PARAMETER_FORMAT ")"
#define RECORD_FORMAT "(sa" KERNEL_FORMAT "ay)"

static GVariant *write_kernel(const Signature *signature) {
  GVariantBuilder parameters;
  g_variant_builder_init(&parameters, G_VARIANT_TYPE("a" PARAMETER_FORMAT));
  for (guint i = 0; i < signature->parameter_count; i++) {
    const GpucoreParameter *parameter = &signature->parameters[i];
    g_variant_builder_add(&parameters, PARAMETER_FORMAT, parameter->name, parameter->type_name,
                          (guint32)parameter->type, (guint64)parameter->value_size);
  }
  return g_variant_new(KERNEL_FORMAT, signature->name, &parameters);
}

GBytes *program_record_write(const GpucoreProgram *program, GBytes *binary) {
  GVariantBuilder kernels;
  g_variant_builder_init(&kernels, G_VARIANT_TYPE("a" KERNEL_FORMAT));
  for (guint i = 0; i < program->signatures->len; i++)
    g_variant_builder_add_value(&kernels,
                                write_kernel(&g_array_index(program->signatures, Signature, i)));
  g_autofree char *log = g_utf8_make_valid(gpucore_program_get_log(program), -1);
  g_autoptr(GVariant) record = g_variant_ref_sink(
      g_variant_new("(sa" KERNEL_FORMAT "@ay)", log, &kernels,
                    g_variant_new_from_bytes(G_VARIANT_TYPE_BYTESTRING, binary, TRUE)));
  return g_variant_get_data_as_bytes(record);
}

static gboolean read_kernel(GpucoreProgram *program, GVariant *kernel) {
  const char *name;
  g_autoptr(GVariant) list = NULL;
  g_variant_get(kernel, "(&s@a" PARAMETER_FORMAT ")", &name, &list);
  gsize count = g_variant_n_children(list);
  g_autofree GpucoreParameter *parameters = g_new0(GpucoreParameter, count);
  for (gsize i = 0; i < count; i++) {
    guint32 type;
    guint64 size;
    g_variant_get_child(list, i, "(&s&sut)", &parameters[i].name, &parameters[i].type_name, &type,
                        &size);
    if (type > GPUCORE_TYPE_DOUBLE || size > G_MAXUINT32)
      return FALSE;
    parameters[i].type = type;
    parameters[i].value_size = size;
  }
  gpucore_backend_program_add_kernel(&program->handle, name, parameters, (guint)count);
  return TRUE;
}

GBytes *program_record_read(GpucoreProgram *program, GBytes *record) {
  g_autoptr(GVariant) whole =
      g_variant_ref_sink(g_variant_new_from_bytes(G_VARIANT_TYPE(RECORD_FORMAT), record, FALSE));
  if (!g_variant_is_normal_form(whole))
    return NULL;
  g_autoptr(GVariant) kernels = NULL;
  g_autoptr(GVariant) binary = NULL;
  g_variant_get(whole, "(s@a" KERNEL_FORMAT "@ay)", &program->handle.log, &kernels, &binary);
  for (gsize i = 0; i < g_variant_n_children(kernels); i++) {
    g_autoptr(GVariant) kernel = g_variant_get_child_value(kernels, i);
    if (!read_kernel(program, kernel))
      return NULL;
  }
  /* A copy, for the alignment that a driver expects of an ELF image. */
  gsize size = g_variant_get_size(binary);
  return size > 0 ? g_bytes_new(g_variant_get_data(binary), size) : NULL;
}
