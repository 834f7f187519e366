/* Loads programs into the driver, and packs compiled ones for the kernel cache. */
#include "build.h"
#include "plugin.h"

/* The image, then each kernel's name, symbol and required local size. */
#define SAVED_FORMAT "(aya(ssttt))"

#define JIT_LOG_SIZE 16384
#define LIBRARY_LOG_SIZE 2048

static gboolean fail_to_load(CUresult result, const char *log, GError **error) {
  const char *advice = "";
  switch (result) {
  case CUDA_ERROR_UNSUPPORTED_PTX_VERSION:
    advice = ". Update NVIDIA's driver";
    break;
  case CUDA_ERROR_INVALID_PTX:
  case CUDA_ERROR_INVALID_IMAGE:
  case CUDA_ERROR_INVALID_SOURCE:
  case CUDA_ERROR_NO_BINARY_FOR_GPU:
    break;
  default:
    return driver_check(result, "load the program", error);
  }
  g_autofree char *reason = driver_describe(result);
  g_set_error(error, GPUCORE_ERROR, GPUCORE_ERROR_BUILD, "The driver refused the program: %s%s%s%s",
              reason, advice, *log ? "\n" : "", log);
  return FALSE;
}

/* The driver may load a library into any later context, so its options last as long as it does. */
typedef struct Library {
  CUlibrary handle;
  CUjit_option options[2];
  void *values[2];
  char warnings[LIBRARY_LOG_SIZE + 1];
} Library;

/* The driver compiles modules one at a time, but libraries side by side. */
static gboolean load_library(CudaProgram *loaded, const char *ptx, char **log) {
  if (!cu.LibraryLoadData)
    return FALSE;
  g_autofree Library *library = g_new0(Library, 1);
  void *size = GUINT_TO_POINTER(LIBRARY_LOG_SIZE); // NOLINT(performance-no-int-to-ptr)
  *library = (Library){.options = {CU_JIT_INFO_LOG_BUFFER, CU_JIT_INFO_LOG_BUFFER_SIZE_BYTES},
                       .values = {library->warnings, size}};
  if (cu.LibraryLoadData(&library->handle, ptx, library->options, library->values,
                         G_N_ELEMENTS(library->options), NULL, NULL, 0) != CUDA_SUCCESS)
    return FALSE;
  if (cu.LibraryGetModule(&loaded->module, library->handle) != CUDA_SUCCESS) {
    cu.LibraryUnload(library->handle);
    return FALSE;
  }
  *log = g_strstrip(g_strdup(library->warnings));
  loaded->library = g_steal_pointer(&library);
  return TRUE;
}

static gboolean load_module(CudaProgram *loaded, const void *image, char **log, GError **error) {
  g_autofree char *errors = g_malloc0(JIT_LOG_SIZE + 1);
  g_autofree char *warnings = g_malloc0(JIT_LOG_SIZE + 1);
  void *size = GUINT_TO_POINTER(JIT_LOG_SIZE); // NOLINT(performance-no-int-to-ptr)
  CUjit_option options[] = {CU_JIT_ERROR_LOG_BUFFER, CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES,
                            CU_JIT_INFO_LOG_BUFFER, CU_JIT_INFO_LOG_BUFFER_SIZE_BYTES};
  void *values[] = {errors, size, warnings, size};
  CUresult result =
      cu.ModuleLoadDataEx(&loaded->module, image, G_N_ELEMENTS(options), options, values);
  if (result != CUDA_SUCCESS)
    return fail_to_load(result, g_strstrip(errors), error);
  *log = g_strdup(g_strstrip(warnings));
  return TRUE;
}

/* `image` is a cubin, or PTX text. What fails as a library is tried as a module, which gives the
 * reason. The driver's warnings become the log if there is none yet. */
static gboolean load(GpucoreBackendContext *context, GpucoreBackendProgram *program,
                     const void *image, Build *build, GError **error) {
  g_auto(DriverScope) scope = FALSE;
  if (!driver_enter(&scope, context->native, error))
    return FALSE;
  g_autofree CudaProgram *loaded = g_new0(CudaProgram, 1);
  g_autofree char *log = NULL;
  if ((build->image || !load_library(loaded, image, &log)) &&
      !load_module(loaded, image, &log, error))
    return FALSE;
  loaded->signatures = g_ptr_array_ref(build->signatures);
  loaded->image = build->image ? g_bytes_ref(build->image) : NULL;
  program->state = g_steal_pointer(&loaded);
  if (!build->log)
    build->log = g_steal_pointer(&log);
  return TRUE;
}

gboolean cuda_program_build(GpucoreBackendContext *context, GpucoreBackendProgram *program,
                            GError **error) {
  const CudaDevice *device = context->state;
  g_auto(Build) build = {0};
  if (!build_run(&build, program->language, program->source, program->options, &device->nvrtc,
                 error))
    return FALSE;
  const void *image = build.image ? g_bytes_get_data(build.image, NULL) : program->source;
  if (!load(context, program, image, &build, error))
    return FALSE;

  program->log = g_steal_pointer(&build.log);
  for (guint i = 0; i < build.signatures->len; i++) {
    const Signature *signature = build.signatures->pdata[i];
    gpucore_backend_program_add_kernel(program, signature->name,
                                       (const void *)signature->parameters->data,
                                       signature->parameters->len);
  }
  return TRUE;
}

void cuda_program_close(GpucoreBackendContext *context, GpucoreBackendProgram *program) {
  CudaProgram *loaded = program->state;
  g_auto(DriverScope) scope = driver_enter_to_release(context->native);
  if (loaded->library)
    cu.LibraryUnload(loaded->library->handle);
  else
    cu.ModuleUnload(loaded->module);
  g_free(loaded->library);
  g_ptr_array_unref(loaded->signatures);
  g_bytes_unref(loaded->image);
  g_free(loaded);
}

/* PTX is not saved: the driver caches what it compiles. */
GBytes *cuda_program_save(GpucoreBackendContext *context G_GNUC_UNUSED,
                          GpucoreBackendProgram *program) {
  const CudaProgram *loaded = program->state;
  if (!loaded->image)
    return NULL;
  GVariantBuilder kernels = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("a(ssttt)"));
  for (guint i = 0; i < loaded->signatures->len; i++) {
    const Signature *signature = loaded->signatures->pdata[i];
    const guint64 *size = signature->required_local_size;
    g_variant_builder_add(&kernels, "(ssttt)", signature->name, signature->symbol, size[0], size[1],
                          size[2]);
  }
  GVariant *image = g_variant_new_from_bytes(G_VARIANT_TYPE_BYTESTRING, loaded->image, TRUE);
  g_autoptr(GVariant) saved = g_variant_ref_sink(g_variant_new("(@aya(ssttt))", image, &kernels));
  return g_variant_get_data_as_bytes(saved);
}

gboolean cuda_program_load(GpucoreBackendContext *context, GpucoreBackendProgram *program,
                           GBytes *binary, GError **error) {
  g_autoptr(GVariant) saved =
      g_variant_ref_sink(g_variant_new_from_bytes(G_VARIANT_TYPE(SAVED_FORMAT), binary, FALSE));
  g_autoptr(GVariant) image = NULL;
  g_autoptr(GVariantIter) kernels = NULL;
  g_variant_get(saved, "(@aya(ssttt))", &image, &kernels);
  if (g_variant_get_size(image) == 0)
    return fail_to_load(CUDA_ERROR_INVALID_IMAGE, "", error);

  g_auto(Build) build = {g_variant_get_data_as_bytes(image), signature_list_new(), NULL};
  const char *name = NULL;
  const char *symbol = NULL;
  guint64 size[3];
  while (g_variant_iter_next(kernels, "(&s&sttt)", &name, &symbol, &size[0], &size[1], &size[2])) {
    Signature *signature = signature_new(name, symbol);
    for (guint i = 0; i < 3; i++)
      signature->required_local_size[i] = size[i];
    g_ptr_array_add(build.signatures, signature);
  }
  return load(context, program, g_bytes_get_data(build.image, NULL), &build, error);
}

char *cuda_describe_compiler(GpucoreBackendContext *context, GpucoreLanguage language) {
  const CudaDevice *device = context->state;
  return g_strdup(language == GPUCORE_LANGUAGE_PTX ? ""
                                                   : compiler_describe(device->nvrtc.compiler));
}
