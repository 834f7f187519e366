/* Finds NVRTC, and compiles with it. */
#include "compiler.h"

#include "libcuda.h"
#include "libnvrtc-facts.h"

#include <dlfcn.h>
#include <gpucore-backend.h>
#include <stdlib.h>

GPUCORE_DLOPEN_NOTE(libnvrtc_note,
                    "[{\"soname\":[\"libnvrtc.so.13\",\"libnvrtc.so.12\",\"libnvrtc.so.11.2\"],"
                    "\"feature\":\"nvrtc\",\"description\":\"Build your own kernels for CUDA\","
                    "\"priority\":\"suggested\"}]");

typedef enum {
  LIBNVRTC_RESULTS(LIBCUDA_ENUMERATOR)
} nvrtcResult;
typedef struct NvrtcProgram *nvrtcProgram;

// NOLINTNEXTLINE(bugprone-macro-parentheses): the arguments are a declarator's parts
#define MEMBER(name, parameters) nvrtcResult(*name) parameters;
static struct { LIBNVRTC_FUNCTIONS(MEMBER) } nvrtc;

static struct {
  char *description; /* NULL if there is none. */
  char *absence;
  int major, minor;
  int *architectures; /* In ascending order. */
  int architecture_count;
} compiler;

static gboolean bind_functions(void *library) {
  guint missing = 0;
#define BIND(name, parameters)                                                                     \
  *(void **)&nvrtc.name = dlsym(library, "nvrtc" #name);                                           \
  missing += nvrtc.name == NULL;
  LIBNVRTC_FUNCTIONS(BIND)
  return missing == 0;
}

/* NVRTC opens this by its bare name, which fails in a folder that is off the search path. */
static void preload_builtins(const char *path) {
  g_autofree char *folder = g_path_get_dirname(path);
  g_autofree char *builtins =
      g_strdup_printf("%s/libnvrtc-builtins.so.%d.%d", folder, compiler.major, compiler.minor);
  dlopen(builtins, RTLD_LAZY | RTLD_LOCAL);
}

static gboolean try_library(const char *path) {
  void *library = dlopen(path, RTLD_LAZY | RTLD_LOCAL);
  if (!library)
    return FALSE;
  if (!bind_functions(library) ||
      nvrtc.Version(&compiler.major, &compiler.minor) != NVRTC_SUCCESS ||
      nvrtc.GetNumSupportedArchs(&compiler.architecture_count) != NVRTC_SUCCESS) {
    dlclose(library);
    return FALSE;
  }
  compiler.architectures = g_new0(int, compiler.architecture_count);
  nvrtc.GetSupportedArchs(compiler.architectures);
  compiler.description = g_strdup_printf("NVRTC %d.%d (%s)", compiler.major, compiler.minor, path);
  if (g_path_is_absolute(path))
    preload_builtins(path);
  return TRUE;
}

static gboolean try_version(int major) {
  g_autofree char *name = g_strdup_printf("libnvrtc.so.%d%s", major, major == 11 ? ".2" : "");
  if (try_library(name))
    return TRUE;
  const char *toolkits[] = {secure_getenv("CUDA_HOME"), secure_getenv("CUDA_PATH"),
                            "/usr/local/cuda", "/opt/cuda"};
  for (guint i = 0; i < G_N_ELEMENTS(toolkits); i++) {
    if (!toolkits[i] || !g_path_is_absolute(toolkits[i]))
      continue;
    g_autofree char *path = g_build_filename(toolkits[i], "lib64", name, NULL);
    if (try_library(path))
      return TRUE;
  }
  return FALSE;
}

void compiler_load(int driver_version) {
  const char *chosen = secure_getenv("GPUCORE_NVRTC");
  if (chosen && g_str_equal(chosen, "none")) {
    compiler.absence = g_strdup("GPUCORE_NVRTC=none turns NVRTC off");
  } else if (chosen && *chosen) {
    if (!try_library(chosen))
      compiler.absence = g_strdup_printf(
          "GPUCORE_NVRTC names %s, which does not load as NVRTC 11.2 or newer", chosen);
  } else {
    /* A driver loads cubins from its own major version and from older ones. */
    int newest = driver_version / 1000;
    for (int major = newest; major >= 11; major--)
      if (try_version(major))
        return;
    compiler.absence = g_strdup_printf("no NVRTC (libnvrtc) of CUDA 11.2 to %d was found", newest);
  }
}

/* The newest architecture that NVRTC knows and the device runs, or 0. */
static guint choose_architecture(guint compute_capability) {
  guint best = 0;
  for (int i = 0; i < compiler.architecture_count; i++)
    if ((guint)compiler.architectures[i] <= compute_capability)
      best = MAX(best, (guint)compiler.architectures[i]);
  return best;
}

char *compiler_explain_absence(guint compute_capability) {
  if (!compiler.description)
    return g_strdup(compiler.absence);
  if (choose_architecture(compute_capability) == 0)
    return g_strdup_printf("%s is too new for a GPU of compute capability %u.%u",
                           compiler.description, compute_capability / 10, compute_capability % 10);
  return NULL;
}

const char *compiler_describe(void) {
  return compiler.description ? compiler.description : "no NVRTC";
}

gboolean compiler_has_cxx20(void) {
  return compiler.major >= 12;
}

static void destroy_program(nvrtcProgram program) {
  nvrtc.DestroyProgram(&program);
}
G_DEFINE_AUTO_CLEANUP_FREE_FUNC(nvrtcProgram, destroy_program, NULL)

/* One of a program's products, with a NUL after it. An absent one is empty. */
static GString *fetch(nvrtcProgram program, nvrtcResult (*get_size)(nvrtcProgram, size_t *),
                      nvrtcResult (*get)(nvrtcProgram, char *)) {
  GString *product = g_string_new(NULL);
  size_t size = 0;
  if (get_size(program, &size) == NVRTC_SUCCESS && size > 0 &&
      get(program, g_string_set_size(product, size)->str) != NVRTC_SUCCESS)
    g_string_truncate(product, 0);
  return product;
}

static nvrtcResult create_program(const CompilerInput *input, nvrtcProgram *program) {
  g_autofree const char **texts = g_new(const char *, input->header_count);
  g_autofree const char **names = g_new(const char *, input->header_count);
  for (guint i = 0; i < input->header_count; i++) {
    texts[i] = input->headers[i].text;
    names[i] = input->headers[i].name;
  }
  return nvrtc.CreateProgram(program, input->source.text, input->source.name,
                             (int)input->header_count, texts, names);
}

static nvrtcResult run(const CompilerInput *input, nvrtcProgram program) {
  guint architecture = choose_architecture(input->compute_capability);
  g_autoptr(GPtrArray) options = g_ptr_array_new_with_free_func(g_free);
  g_ptr_array_add(options,
                  g_strdup_printf("--gpu-architecture=%s_%u",
                                  architecture == input->compute_capability ? "sm" : "compute",
                                  architecture));
  /* From 12.9 on NVRTC has a cache, which would only repeat libgpucore's. */
  if (compiler.major * 100 + compiler.minor >= 1209)
    g_ptr_array_add(options, g_strdup("--no-cache"));
  for (char *const *option = input->options; *option; option++)
    g_ptr_array_add(options, g_strdup(*option));
  return nvrtc.CompileProgram(program, (int)options->len, (const char *const *)options->pdata);
}

static gboolean fail(nvrtcResult result, const char *log, GError **error) {
  if (result == NVRTC_ERROR_COMPILATION || result == NVRTC_ERROR_INVALID_OPTION)
    g_set_error(error, GPUCORE_ERROR, GPUCORE_ERROR_BUILD, "The program did not compile:\n%s", log);
  else if (result == NVRTC_ERROR_OUT_OF_MEMORY)
    g_set_error(error, GPUCORE_ERROR, GPUCORE_ERROR_OUT_OF_HOST_MEMORY,
                "Cannot compile the program: NVRTC ran out of memory");
  else
    g_set_error(error, GPUCORE_ERROR, GPUCORE_ERROR_DRIVER,
                "Cannot compile the program: %s failed with error %d. %s", compiler.description,
                result, log);
  return FALSE;
}

gboolean compiler_compile(const CompilerInput *input, CompilerOutput *output, GError **error) {
  g_auto(nvrtcProgram) program = NULL;
  nvrtcResult result = create_program(input, &program);
  if (result != NVRTC_SUCCESS)
    return fail(result, "", error);

  result = run(input, program);
  GString *log = fetch(program, nvrtc.GetProgramLogSize, nvrtc.GetProgramLog);
  output->log = g_strstrip(g_string_free(log, FALSE));
  if (result != NVRTC_SUCCESS)
    return fail(result, output->log, error);

  output->ptx = g_string_free(fetch(program, nvrtc.GetPTXSize, nvrtc.GetPTX), FALSE);
  GString *image = fetch(program, nvrtc.GetCUBINSize, nvrtc.GetCUBIN);
  if (image->len == 0)
    g_string_append_c(g_string_assign(image, output->ptx), '\0');
  output->image = g_string_free_to_bytes(image);
  return TRUE;
}

void compiler_output_clear(CompilerOutput *output) {
  g_clear_pointer(&output->image, g_bytes_unref);
  g_clear_pointer(&output->ptx, g_free);
  g_clear_pointer(&output->log, g_free);
}
