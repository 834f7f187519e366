/* The mock driver's modules and launches. It reads PTX its own way, not with the plugin's code. */
#include "state.h"

#include <glib/gstdio.h>
#include <string.h>

#define DEFAULT_SHARED_MEMORY (48 * 1024)

struct CUmod_st {
  char *ptx;    /* NULL for a cubin. */
  char *report; /* From `ptxas -v`, or NULL. */
  GHashTable *functions;
};

struct CUfunc_st {
  CUmodule module;
  const char *name;
  guint max_threads;
  guint static_size;
  guint max_dynamic_size;
  gboolean allows_large_clusters;
};

static void (*launch_hook)(const MockCudaLaunch *launch, gpointer data);
static gpointer launch_hook_data;

/* The first group of the first match in `text`, or NULL. */
G_GNUC_PRINTF(2, 3) static char *search(const char *text, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *pattern = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW | G_REGEX_DOTALL, 0, NULL);
  g_autoptr(GMatchInfo) match = NULL;
  return text && g_regex_match(regex, text, 0, &match) ? g_match_info_fetch(match, 1) : NULL;
}

/* The product of a list such as "16, 16, 1", which is freed. */
static guint take_product(char *list, guint fallback) {
  g_autofree char *owned = list;
  if (!owned)
    return fallback;
  g_auto(GStrv) factors = g_strsplit(owned, ",", 0);
  guint product = 1;
  for (char **factor = factors; *factor; factor++)
    product *= g_ascii_strtoull(*factor, NULL, 10);
  return product;
}

static void keep_ptx(const char *folder, const char *ptx) {
  g_autofree char *kernel = search(ptx, "\\.entry\\s+(\\w{1,100})");
  g_autofree char *checksum = g_compute_checksum_for_string(G_CHECKSUM_SHA1, ptx, -1);
  g_autofree char *path = g_strdup_printf("%s/%s-%.8s.ptx", folder, kernel ? kernel : "", checksum);
  if (!g_file_set_contents_full(path, ptx, -1, G_FILE_SET_CONTENTS_NONE, 0644, NULL))
    g_error("The mock libcuda cannot write %s", path);
}

static gboolean assemble(const char *ptxas, const char *ptx, char **report) {
  g_autofree char *path = NULL;
  g_close(g_file_open_tmp("mock-cuda-XXXXXX.ptx", &path, NULL), NULL);
  g_file_set_contents_full(path, ptx, -1, G_FILE_SET_CONTENTS_NONE, 0600, NULL);
  g_autofree char *variant = search(ptx, "\\.target\\s+sm_\\d+(a?)");
  g_autofree char *target =
      g_strdup_printf("-arch=sm_%d%s", current_context()->card.compute_capability, variant);
  const char *command[] = {ptxas, "-v", target, "-o", "/dev/null", path, NULL};
  int status = 0;
  if (!g_spawn_sync(NULL, (char **)command, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, NULL, report,
                    &status, NULL))
    g_error("The mock libcuda cannot run %s", ptxas);
  g_unlink(path);
  return g_spawn_check_exit_status(status, NULL);
}

static gboolean check_ptx(const char *ptx, char **report) {
  if (g_getenv("MOCK_CUDA_PTX_DIR"))
    keep_ptx(g_getenv("MOCK_CUDA_PTX_DIR"), ptx);
  guint target = take_product(search(ptx, "\\.target\\s+sm_(\\d+)"), G_MAXUINT);
  guint card = current_context()->card.compute_capability;
  g_autofree char *only_for_it = search(ptx, "\\.target\\s+sm_\\d+(a)");
  if (only_for_it ? target != card : target > card) {
    *report = g_strdup("ptxas fatal   : the module has no .target that this card runs");
    return FALSE;
  }
  const char *ptxas = g_getenv("MOCK_CUDA_PTXAS");
  return !ptxas || !*ptxas || assemble(ptxas, ptx, report);
}

static void write_error_log(const char *log, unsigned option_count, const CUjit_option *options,
                            void **values) {
  char *buffer = NULL;
  gsize size = 0;
  for (unsigned i = 0; i < option_count; i++) {
    if (options[i] == CU_JIT_ERROR_LOG_BUFFER)
      buffer = values[i];
    if (options[i] == CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES)
      size = GPOINTER_TO_SIZE(values[i]);
  }
  if (buffer)
    g_strlcpy(buffer, log, size);
}

CUresult cuModuleLoadDataEx(CUmodule *module, const void *image, unsigned option_count,
                            CUjit_option *options, void **values) {
  BEGIN_CALL(CALL_IN_CONTEXT);
  const char *ptx = strncmp(image, "\177ELF", 4) == 0 ? NULL : image;
  g_autofree char *report = NULL;
  if (ptx && !check_ptx(ptx, &report)) {
    write_error_log(report, option_count, options, values);
    return CUDA_ERROR_INVALID_PTX;
  }
  *module = g_new(struct CUmod_st, 1);
  **module = (struct CUmod_st){g_strdup(ptx), g_steal_pointer(&report),
                               g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free)};
  handle_add(*module);
  return CUDA_SUCCESS;
}

CUresult cuModuleUnload(CUmodule module) {
  BEGIN_CALL(CALL_RELEASE);
  handle_remove(module);
  g_hash_table_unref(module->functions);
  g_free(module->ptx);
  g_free(module->report);
  g_free(module);
  return CUDA_SUCCESS;
}

/* A library is its module in the context that loaded it. */
CUresult cuLibraryLoadData(CUlibrary *library, const void *image, CUjit_option *options,
                           void **values, unsigned option_count,
                           CUlibraryOption *load_options G_GNUC_UNUSED,
                           void **load_values G_GNUC_UNUSED,
                           unsigned load_option_count G_GNUC_UNUSED) {
  CUmodule module = NULL;
  CUresult result = cuModuleLoadDataEx(&module, image, option_count, options, values);
  *library = (CUlibrary)module;
  return result;
}

CUresult cuLibraryGetModule(CUmodule *module, CUlibrary library) {
  BEGIN_CALL(CALL_IN_CONTEXT);
  *module = (CUmodule)library;
  return CUDA_SUCCESS;
}

CUresult cuLibraryUnload(CUlibrary library) {
  return cuModuleUnload((CUmodule)library);
}

/* Each quarter of a unit has 512 registers a lane, and hands them to warps in eights. */
static guint threads_for_registers(guint registers) {
  return 512 / ((registers + 7) / 8 * 8) * 4 * 32;
}

CUresult cuModuleGetFunction(CUfunction *function, CUmodule module, const char *name) {
  BEGIN_CALL(CALL_IN_CONTEXT);
  if (handle_get_context(module) != current_context())
    return CUDA_ERROR_INVALID_HANDLE;
  *function = g_hash_table_lookup(module->functions, name);
  if (*function)
    return CUDA_SUCCESS;
  g_autofree char *heading = search(module->ptx, "\\.entry\\s+\\Q%s\\E\\b([^{]*)", name);
  if (module->ptx && !heading)
    return CUDA_ERROR_NOT_FOUND;

  g_autofree char *usage = search(module->report, "function '\\Q%s\\E'.*?Used ([^\\n]*)", name);
  guint registers = take_product(search(usage, "(\\d+) registers"), 32);
  guint bound = take_product(search(heading, "\\.(?:max|req)ntid([\\s\\d,]+)"), 1024);
  guint static_size = take_product(search(usage, "(\\d+) bytes smem"), 0);
  char *key = g_strdup(name);
  *function = g_new(struct CUfunc_st, 1);
  **function = (struct CUfunc_st){module,
                                  key,
                                  MIN(bound, threads_for_registers(registers)),
                                  static_size,
                                  DEFAULT_SHARED_MEMORY - static_size,
                                  FALSE};
  g_hash_table_insert(module->functions, key, *function);
  return CUDA_SUCCESS;
}

CUresult cuFuncGetAttribute(int *value, CUfunction_attribute attribute, CUfunction function) {
  BEGIN_CALL(CALL_IN_CONTEXT);
  if (attribute == CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK)
    *value = (int)function->max_threads;
  else if (attribute == CU_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES)
    *value = (int)function->static_size;
  else
    return CUDA_ERROR_INVALID_VALUE;
  return CUDA_SUCCESS;
}

CUresult cuFuncSetAttribute(CUfunction function, CUfunction_attribute attribute, int value) {
  BEGIN_CALL(CALL_IN_CONTEXT);
  if (attribute == CU_FUNC_ATTRIBUTE_NON_PORTABLE_CLUSTER_SIZE_ALLOWED)
    function->allows_large_clusters = value;
  else if (attribute == CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES && value >= 0 &&
           value + (int)function->static_size <= current_context()->card.shared_per_block)
    function->max_dynamic_size = value;
  else
    return CUDA_ERROR_INVALID_VALUE;
  return CUDA_SUCCESS;
}

static guint max_cluster_size(CUfunction function) {
  guint largest = current_context()->card.max_cluster_size;
  return function->allows_large_clusters ? largest : MIN(largest, 8);
}

CUresult cuOccupancyMaxPotentialClusterSize(int *size, CUfunction function,
                                            const CUlaunchConfig *config) {
  BEGIN_CALL(CALL_IN_CONTEXT);
  *size = (int)max_cluster_size(function);
  return config->sharedMemBytes <= function->max_dynamic_size ? CUDA_SUCCESS
                                                              : CUDA_ERROR_INVALID_VALUE;
}

static CUresult launch(CUfunction function, const CUlaunchConfig *config, guint cluster_size,
                       void **parameters) {
  if (handle_get_context(function->module) != current_context() ||
      !stream_is_usable(config->hStream))
    return CUDA_ERROR_INVALID_HANDLE;
  guint threads = config->blockDimX * config->blockDimY * config->blockDimZ;
  if (threads == 0 || threads > function->max_threads || config->gridDimX == 0 ||
      config->gridDimY > G_MAXUINT16 || config->gridDimZ > G_MAXUINT16 ||
      config->sharedMemBytes > function->max_dynamic_size)
    return CUDA_ERROR_INVALID_VALUE;
  if (cluster_size > 0 &&
      (config->gridDimX % cluster_size != 0 || cluster_size > max_cluster_size(function)))
    return CUDA_ERROR_INVALID_CLUSTER_SIZE;
  if (launch_hook)
    launch_hook(
        &(MockCudaLaunch){function->name, config, cluster_size, parameters, function->module->ptx},
        launch_hook_data);
  return CUDA_SUCCESS;
}

CUresult cuLaunchKernel(CUfunction function, unsigned grid_x, unsigned grid_y, unsigned grid_z,
                        unsigned block_x, unsigned block_y, unsigned block_z, unsigned shared_size,
                        CUstream stream, void **parameters, void **extra) {
  BEGIN_CALL(CALL_IN_CONTEXT);
  CUlaunchConfig config = {grid_x,  grid_y,      grid_z, block_x, block_y,
                           block_z, shared_size, stream, NULL,    0};
  return extra ? CUDA_ERROR_INVALID_VALUE : launch(function, &config, 0, parameters);
}

CUresult cuLaunchKernelEx(const CUlaunchConfig *config, CUfunction function, void **parameters,
                          void **extra) {
  BEGIN_CALL(CALL_IN_CONTEXT);
  guint cluster_size = 0;
  for (unsigned i = 0; i < config->numAttrs; i++)
    if (config->attrs[i].id == CU_LAUNCH_ATTRIBUTE_CLUSTER_DIMENSION)
      cluster_size = config->attrs[i].value.clusterDim.x;
  return extra ? CUDA_ERROR_INVALID_VALUE : launch(function, config, cluster_size, parameters);
}

void mock_cuda_on_launch(void (*hook)(const MockCudaLaunch *launch, gpointer data), gpointer data) {
  g_auto(Call) call = call_begin(__func__, CALL_RELEASE);
  launch_hook = hook;
  launch_hook_data = data;
}
