/* Checks and arranges what pocl needs from its host. */
#include "pocl-host.h"

#include <signal.h>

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
