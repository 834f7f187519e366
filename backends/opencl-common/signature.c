/* Reads the signatures of a program's kernels from the driver. */
#include "ocl.h"

static const struct {
  const char *name;
  GpucoreType type;
  guint size;
} scalars[] = {
    {"char", GPUCORE_TYPE_INT8, 1},   {"uchar", GPUCORE_TYPE_UINT8, 1},
    {"short", GPUCORE_TYPE_INT16, 2}, {"ushort", GPUCORE_TYPE_UINT16, 2},
    {"int", GPUCORE_TYPE_INT32, 4},   {"uint", GPUCORE_TYPE_UINT32, 4},
    {"long", GPUCORE_TYPE_INT64, 8},  {"ulong", GPUCORE_TYPE_UINT64, 8},
    {"float", GPUCORE_TYPE_FLOAT, 4}, {"double", GPUCORE_TYPE_DOUBLE, 8},
    {"half", GPUCORE_TYPE_BYTES, 2},
};

/* Sets the type and size if `name` is a built-in scalar or vector. */
static gboolean resolve_built_in(const char *name, GpucoreParameter *parameter) {
  static const char *const widths[] = {"2", "3", "4", "8", "16", NULL};
  g_autofree char *short_name = g_str_has_prefix(name, "unsigned ")
                                    ? g_strconcat("u", name + strlen("unsigned "), NULL)
                                    : g_strdup(name);
  for (gsize i = 0; i < G_N_ELEMENTS(scalars); i++) {
    if (!g_str_has_prefix(short_name, scalars[i].name))
      continue;
    const char *width = short_name + strlen(scalars[i].name);
    if (*width && !g_strv_contains(widths, width))
      continue;
    guint64 lanes = *width ? g_ascii_strtoull(width, NULL, 10) : 1;
    parameter->type = *width ? GPUCORE_TYPE_BYTES : scalars[i].type;
    parameter->value_size = scalars[i].size * (lanes == 3 ? 4 : lanes);
    return TRUE;
  }
  return FALSE;
}

/* Drivers give a typedef's name and not its meaning. That is plain to see only if the source has
 * one declaration of the name, which no #if or #include can then overrule. */
static void resolve_typedef(const char *source, GpucoreParameter *parameter) {
  if (strstr(source, "include"))
    return;
  g_autofree char *name = g_regex_escape_string(parameter->type_name, -1);
  g_autofree char *pattern =
      g_strdup_printf("(?:\\btypedef\\s+((?:unsigned )?\\w+)\\s+)?\\b%s\\s*;", name);
  g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW, 0, NULL);
  g_autoptr(GMatchInfo) match = NULL;
  if (!regex || !g_regex_match(regex, source, 0, &match))
    return;
  g_autofree char *meaning = g_match_info_fetch(match, 1);
  if (meaning && !g_match_info_next(match, NULL))
    resolve_built_in(meaning, parameter);
}

static void resolve(const char *source, cl_kernel_arg_address_qualifier space,
                    GpucoreParameter *parameter) {
  const char *name = parameter->type_name;
  if (g_str_has_prefix(name, "image") && g_str_has_suffix(name, "_t"))
    parameter->value_size = sizeof(cl_mem);
  else if (space == CL_KERNEL_ARG_ADDRESS_LOCAL)
    parameter->type = GPUCORE_TYPE_LOCAL;
  else if (space != CL_KERNEL_ARG_ADDRESS_PRIVATE)
    parameter->type = GPUCORE_TYPE_BUFFER;
  else if (!resolve_built_in(name, parameter))
    resolve_typedef(source, parameter);
}

typedef struct {
  const cl_icd_dispatch *api;
  GpucoreBackendProgram *program;
  GStringChunk *strings;
} Reader;

static const char *read_text(const Reader *reader, cl_kernel kernel, cl_uint index,
                             cl_kernel_arg_info what, GError **error) {
  size_t size;
  if (!OCL_CALL(reader->api, error, clGetKernelArgInfo, kernel, index, what, 0, NULL, &size))
    return NULL;
  g_autofree char *text = g_malloc0(size + 1);
  if (!OCL_CALL(reader->api, error, clGetKernelArgInfo, kernel, index, what, size, text, NULL))
    return NULL;
  return g_string_chunk_insert(reader->strings, text);
}

static gboolean read_parameter(const Reader *reader, cl_kernel kernel, cl_uint index,
                               GpucoreParameter *parameter, GError **error) {
  cl_kernel_arg_address_qualifier space;
  if (!(parameter->name = read_text(reader, kernel, index, CL_KERNEL_ARG_NAME, error)) ||
      !(parameter->type_name = read_text(reader, kernel, index, CL_KERNEL_ARG_TYPE_NAME, error)) ||
      !OCL_CALL(reader->api, error, clGetKernelArgInfo, kernel, index,
                CL_KERNEL_ARG_ADDRESS_QUALIFIER, sizeof space, &space, NULL))
    return FALSE;
  resolve(reader->program->source, space, parameter);
  return TRUE;
}

static gboolean read_kernel(const Reader *reader, cl_kernel kernel, const char *name,
                            GError **error) {
  cl_uint count;
  if (!OCL_CALL(reader->api, error, clGetKernelInfo, kernel, CL_KERNEL_NUM_ARGS, sizeof count,
                &count, NULL))
    return FALSE;
  g_autofree GpucoreParameter *parameters = g_new0(GpucoreParameter, count);
  for (cl_uint i = 0; i < count; i++)
    if (!read_parameter(reader, kernel, i, &parameters[i], error))
      return FALSE;
  gpucore_backend_program_add_kernel(reader->program, name, parameters, count);
  return TRUE;
}

static gboolean add_kernel(const Reader *reader, const char *name, GError **error) {
  cl_int status;
  cl_kernel kernel = reader->api->clCreateKernel(reader->program->state, name, &status);
  if (!ocl_check(status, "clCreateKernel", error))
    return FALSE;
  gboolean added = read_kernel(reader, kernel, name, error);
  reader->api->clReleaseKernel(kernel);
  return added;
}

static GStrv read_kernel_names(const cl_icd_dispatch *api, cl_program program, GError **error) {
  size_t count, size = 0;
  if (!OCL_CALL(api, error, clGetProgramInfo, program, CL_PROGRAM_NUM_KERNELS, sizeof count, &count,
                NULL) ||
      (count > 0 &&
       !OCL_CALL(api, error, clGetProgramInfo, program, CL_PROGRAM_KERNEL_NAMES, 0, NULL, &size)))
    return NULL;
  g_autofree char *names = g_malloc0(size + 1);
  if (size > 0 &&
      !OCL_CALL(api, error, clGetProgramInfo, program, CL_PROGRAM_KERNEL_NAMES, size, names, NULL))
    return NULL;
  return g_strsplit(names, ";", -1);
}

gboolean ocl_add_signatures(const cl_icd_dispatch *api, GpucoreBackendProgram *program,
                            GError **error) {
  g_autoptr(GStringChunk) strings = g_string_chunk_new(1024);
  const Reader reader = {api, program, strings};
  g_auto(GStrv) names = read_kernel_names(api, program->state, error);
  for (char **name = names; names && *name; name++)
    if (**name && !add_kernel(&reader, *name, error))
      return FALSE;
  return names != NULL;
}
