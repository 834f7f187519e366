/* Building programs, and saving and loading their binaries. */
#include "host-state.h"
#include "ocl.h"
#include "pocl-cache.h"
#include "pocl-host.h"
#include "pocl-turns.h"

#include <dirent.h>

static char *read_log(const OclDevice *device, cl_program program) {
  size_t size = 0;
  device->api->clGetProgramBuildInfo(program, device->id, CL_PROGRAM_BUILD_LOG, 0, NULL, &size);
  g_autofree char *log = g_malloc0(size + 1);
  if (size > 0)
    device->api->clGetProgramBuildInfo(program, device->id, CL_PROGRAM_BUILD_LOG, size, log, NULL);
  return g_utf8_make_valid(g_strstrip(log), -1);
}

static void close_folder(gpointer folder) {
  closedir(folder);
}

static gboolean rename_folder(const GMatchInfo *match, GString *options, gpointer folders) {
  g_autofree char *quoted = g_match_info_fetch(match, 1);
  g_autofree char *path = g_shell_unquote(quoted, NULL);
  DIR *folder = NULL;
  if (!path || !strpbrk(path, " \t\n\"'\\")) {
    g_string_append_printf(options, "-I%s", path ? path : quoted);
  } else if ((folder = opendir(path))) {
    g_string_append_printf(options, "-I/proc/self/fd/%d", dirfd(folder));
    g_ptr_array_add(folders, folder);
  }
  return FALSE;
}

/* Drivers disagree on quotes, so an -I folder that needs them is opened, and goes by its number. */
static char *unquote_folders(const char *options, GPtrArray *folders) {
  g_autoptr(GRegex) option = g_regex_new(
      "(?<!\\S)-I\\s*((?:\"[^\"]*\"|'[^']*'|\\\\.|[^\\s\"'\\\\])+)", G_REGEX_RAW, 0, NULL);
  return g_regex_replace_eval(option, options, -1, 0, 0, rename_folder, folders, NULL);
}

static gboolean compile(const OclDevice *device, GpucoreBackendProgram *program, GError **error) {
  g_autofree char *detour = device->is_pocl ? pocl_cache_options_for_source() : NULL;
  g_autoptr(GPtrArray) folders = g_ptr_array_new_with_free_func(close_folder);
  g_autofree char *given = unquote_folders(program->options, folders);
  g_autofree char *options = g_strconcat("-cl-kernel-arg-info ", detour ? detour : "", given, NULL);
  gboolean sets_handlers = device->is_pocl && pocl_host_build_sets_handlers();
  HostState host;
  if (sets_handlers)
    host_state_save(&host);
  cl_int status =
      device->api->clBuildProgram(program->state, 1, &device->id, g_strchomp(options), NULL, NULL);
  if (sets_handlers)
    host_state_restore(&host);
  program->log = read_log(device, program->state);
  if (status == CL_INVALID_BUILD_OPTIONS)
    return OCL_FAIL(error, BUILD, "The compiler does not take the options '%s':\n%s",
                    program->options, program->log);
  /* NVIDIA's driver says CL_INVALID_BINARY when its assembler fails. */
  if (status == CL_BUILD_PROGRAM_FAILURE || status == CL_INVALID_BINARY)
    return OCL_FAIL(error, BUILD, "The program does not compile:\n%s", program->log);
  return ocl_check(status, "clBuildProgram", error);
}

static gboolean check_can_build(const OclDevice *device, GpucoreLanguage language, GError **error) {
  if (language != GPUCORE_LANGUAGE_OPENCL_C)
    return OCL_FAIL(error, UNSUPPORTED,
                    "An OpenCL device builds only OpenCL C; CUDA C and PTX need a cuda device");
  if (!device->has_compiler)
    return OCL_FAIL(error, UNSUPPORTED, "The driver of this device has no compiler");
  return !(device->is_pocl && device->is_cpu) || pocl_host_check_children(error);
}

gboolean ocl_program_build(GpucoreBackendContext *context, GpucoreBackendProgram *program,
                           GError **error) {
  const OclDevice *device = ocl_device_of(context);
  if (!check_can_build(device, program->language, error))
    return FALSE;
  /* Some drivers refuse an empty text. */
  const char *source = *program->source ? program->source : "\n";
  cl_int status;
  program->state =
      device->api->clCreateProgramWithSource(context->native, 1, &source, NULL, &status);
  if (!ocl_check(status, "clCreateProgramWithSource", error))
    return FALSE;
  program->saves_late = device->is_pocl;
  if (compile(device, program, error) && ocl_add_signatures(device->api, program, error))
    return TRUE;
  ocl_program_close(context, program);
  return FALSE;
}

void ocl_program_close(GpucoreBackendContext *context, GpucoreBackendProgram *program) {
  ocl_api_of(context)->clReleaseProgram(program->state);
}

static GBytes *read_binary(GpucoreBackendContext *context, GpucoreBackendProgram *program) {
  const cl_icd_dispatch *api = ocl_api_of(context);
  /* In an adopted context with more devices, drivers disagree on which binary is whose. */
  cl_uint device_count;
  size_t size;
  if (!OCL_CALL(api, NULL, clGetProgramInfo, program->state, CL_PROGRAM_NUM_DEVICES,
                sizeof device_count, &device_count, NULL) ||
      device_count != 1 ||
      !OCL_CALL(api, NULL, clGetProgramInfo, program->state, CL_PROGRAM_BINARY_SIZES, sizeof size,
                &size, NULL))
    return NULL;
  g_autofree unsigned char *binary = g_try_malloc0(size);
  if (!binary || !OCL_CALL(api, NULL, clGetProgramInfo, program->state, CL_PROGRAM_BINARIES,
                           sizeof binary, &binary, NULL))
    return NULL;
  return g_bytes_new_take(g_steal_pointer(&binary), size);
}

GBytes *ocl_program_save(GpucoreBackendContext *context, GpucoreBackendProgram *program) {
  const OclDevice *device = ocl_device_of(context);
  if (!device->is_pocl || !device->is_cpu)
    return read_binary(context, program);
  /* For a binary pocl compiles each kernel again, for any local size. From version 6 on, LLVM
   * aborts on some kernels there ("did not reach a fixpoint"), so pocl's own cache has to do. */
  if (!device->takes_turns)
    return NULL;
  /* A later run will save it. */
  if (!pocl_turns_pause())
    return NULL;
  GBytes *binary = read_binary(context, program);
  pocl_turns_resume();
  return binary;
}

gboolean ocl_program_load(GpucoreBackendContext *context, GpucoreBackendProgram *program,
                          GBytes *binary, GError **error) {
  const OclDevice *device = ocl_device_of(context);
  if (!check_can_build(device, program->language, error))
    return FALSE;
  gsize size;
  const unsigned char *bytes = g_bytes_get_data(binary, &size);
  if (device->is_pocl && !pocl_cache_suits_binary((const char *)bytes, size))
    return OCL_FAIL(error, CACHE, "pocl's own files of this program are damaged");
  cl_int status;
  program->state = device->api->clCreateProgramWithBinary(context->native, 1, &device->id, &size,
                                                          &bytes, NULL, &status);
  if (!ocl_check(status, "clCreateProgramWithBinary", error))
    return FALSE;
  program->saves_late = device->is_pocl;
  if (OCL_CALL(device->api, error, clBuildProgram, program->state, 1, &device->id, program->options,
               NULL, NULL))
    return TRUE;
  ocl_program_close(context, program);
  return FALSE;
}

char *ocl_describe_compiler(GpucoreBackendContext *context,
                            G_GNUC_UNUSED GpucoreLanguage language) {
  return ocl_device_of(context)->is_pocl ? pocl_host_describe_settings() : NULL;
}
