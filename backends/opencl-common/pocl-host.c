/* Checks and arranges what pocl needs from its host. */
#include "pocl-host.h"
#include "pocl-cache.h"

#include <pthread.h>
#include <signal.h>

/* A kernel's private arrays lie on the stack of one of pocl's threads. Its size follows the host's
 * `ulimit -s`, and is only 2 MiB if that is unlimited. */
#define LEAST_STACK_SIZE (8 << 20)

/* Returns the former size. A size of 0 changes nothing. */
static size_t set_default_stack_size(size_t size) {
  pthread_attr_t attributes;
  size_t former = 0;
  if (pthread_getattr_default_np(&attributes) != 0)
    return 0;
  pthread_attr_getstacksize(&attributes, &former);
  if (size > 0 && size != former && pthread_attr_setstacksize(&attributes, size) == 0)
    pthread_setattr_default_np(&attributes);
  pthread_attr_destroy(&attributes);
  return former;
}

void pocl_host_enter(PoclHost *host) {
  *host = (PoclHost){.stack_size = set_default_stack_size(0)};
  set_default_stack_size(MAX(host->stack_size, LEAST_STACK_SIZE));
  g_autofree char *substitute = pocl_cache_find_substitute();
  if (substitute) {
    host->moved_cache = TRUE;
    host->old_cache = g_strdup(g_getenv("POCL_CACHE_DIR"));
    g_setenv("POCL_CACHE_DIR", substitute, TRUE);
  }
}

void pocl_host_leave(PoclHost *host) {
  set_default_stack_size(host->stack_size);
  if (host->old_cache)
    g_setenv("POCL_CACHE_DIR", host->old_cache, TRUE);
  else if (host->moved_cache)
    g_unsetenv("POCL_CACHE_DIR");
  g_clear_pointer(&host->old_cache, g_free);
}

/* Both give wrong results in 7.0 and 7.1. The first repeats a load after its place has been written
 * again. The second puts barriers into loops that only some work-items reach. */
void pocl_host_turn_off_faulty_passes(void) {
  g_setenv("POCL_PREGION_VALUE_REMAT", "0", FALSE);
  g_setenv("POCL_FORCE_PARALLEL_OUTER_LOOP", "0", FALSE);
}

static gboolean folders_have_linker(const char *folders) {
  g_auto(GStrv) list = g_strsplit(folders ? folders : "", ":", -1);
  for (char **folder = list; *folder; folder++) {
    g_autofree char *path = g_build_filename(*folder, "ld", NULL);
    if (g_file_test(path, G_FILE_TEST_IS_EXECUTABLE))
      return TRUE;
  }
  return FALSE;
}

const char *pocl_host_find_linker(GpucoreSurvey *survey) {
  static const char usual[] = "/usr/bin:/bin";
  if (folders_have_linker(g_getenv("PATH")) || folders_have_linker(g_getenv("COMPILER_PATH")))
    return NULL;
  /* pocl links through clang's driver, which reads this. It means less to the host than PATH. */
  if (!g_getenv("COMPILER_PATH") && folders_have_linker(usual)) {
    g_setenv("COMPILER_PATH", usual, FALSE);
    return NULL;
  }
  g_autofree char *hint = gpucore_backend_install_hint(GPUCORE_PACKAGE_LINKER);
  g_autofree char *fix = g_strdup_printf("Put its folder on PATH, or %s.", hint);
  gpucore_survey_add_problem(survey, "missing-linker", NULL,
                             "pocl runs `ld` for every kernel, and there is none on PATH.", fix);
  return "pocl needs the linker `ld`, and there is none on PATH";
}

/* LLVM sets them once. On x86-64, pocl has it do so at the start. */
gboolean pocl_host_build_sets_handlers(void) {
#ifdef __x86_64__
  return FALSE;
#else
  static gint has_built;
  return g_atomic_int_compare_and_exchange(&has_built, FALSE, TRUE);
#endif
}

gboolean pocl_host_check_children(GError **error) {
  struct sigaction action;
  sigaction(SIGCHLD, NULL, &action);
  if (action.sa_handler != SIG_IGN && !(action.sa_flags & SA_NOCLDWAIT))
    return TRUE;
  g_set_error_literal(error, GPUCORE_ERROR, GPUCORE_ERROR_UNSUPPORTED,
                      "pocl cannot wait for its linker, because this process ignores SIGCHLD; call "
                      "signal(SIGCHLD, SIG_DFL), or use another device");
  return FALSE;
}

char *pocl_host_describe_settings(void) {
  static const char *const names[] = {"POCL_EXTRA_BUILD_FLAGS", "POCL_WORK_GROUP_METHOD",
                                      "POCL_KERNELLIB_NAME", "POCL_LLVM_CPU_NAME"};
  GString *text = g_string_new(NULL);
  for (gsize i = 0; i < G_N_ELEMENTS(names); i++)
    if (g_getenv(names[i]))
      g_string_append_printf(text, "%s=%s\n", names[i], g_getenv(names[i]));
  return g_string_free(text, FALSE);
}
