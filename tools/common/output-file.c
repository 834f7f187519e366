/* Writes to a temporary file and renames it. GLib's own ways need the whole contents in one piece
 * of memory, or overwrite a linked file where it stands. */
#include "output-file.h"

#include "tool.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
  MAX_LINKS = 40,
};

struct OutputFile {
  char *path;      /* As the user gave it. */
  char *target;    /* Where its links lead. */
  char *temporary; /* NULL when writing directly, and after the commit. */
  FILE *stream;
};

static char *volatile unfinished_path;

/* Also at exit, since a driver's compiler ends the process when it cannot write its own files. */
__attribute__((destructor)) static void remove_unfinished(void) {
  const char *path = unfinished_path;
  if (path)
    unlink(path);
}

static void remove_and_die(int number) {
  remove_unfinished();
  raise(number);
}

static void remove_on_signal(char *path) {
  static const int numbers[] = {SIGHUP, SIGINT, SIGTERM, SIGABRT};
  unfinished_path = path;
  for (guint i = 0; i < G_N_ELEMENTS(numbers); i++) {
    struct sigaction action;
    if (sigaction(numbers[i], NULL, &action) == 0 && action.sa_handler == SIG_DFL) {
      action = (struct sigaction){.sa_handler = remove_and_die, .sa_flags = SA_RESETHAND};
      sigaction(numbers[i], &action, NULL);
    }
  }
  /* A limit on file sizes then fails the write, like a full disk. */
  signal(SIGXFSZ, SIG_IGN);
}

static gboolean fail_with_errno(const OutputFile *file, GError **error) {
  return tool_fail(error, "cannot write %s: %s", file->path, g_strerror(errno ? errno : EIO));
}

/* Unlike realpath(), this follows a link to a file that does not exist yet. */
static char *follow_links(const char *path) {
  char *target = g_strdup(path);
  for (guint i = 0; i < MAX_LINKS; i++) {
    g_autofree char *link = g_file_read_link(target, NULL);
    if (!link)
      break;
    g_autofree char *folder = g_path_get_dirname(target);
    g_free(target);
    target = g_path_is_absolute(link) ? g_strdup(link) : g_build_filename(folder, link, NULL);
  }
  return target;
}

static FILE *open_temporary(OutputFile *file, const struct stat *replaced) {
  file->target = follow_links(file->path);
  g_autofree char *folder = g_path_get_dirname(file->target);
  g_autofree char *temporary = g_build_filename(folder, ".gpucore-XXXXXX", NULL);
  int descriptor = g_mkstemp_full(temporary, O_WRONLY | O_CLOEXEC, 0666);
  if (descriptor < 0)
    return NULL;
  file->temporary = g_steal_pointer(&temporary);
  remove_on_signal(file->temporary);
  if (replaced)
    fchmod(descriptor, replaced->st_mode & 0777);
  return fdopen(descriptor, "wb");
}

static FILE *open_stream(OutputFile *file) {
  if (g_str_equal(file->path, "-"))
    return fdopen(dup(STDOUT_FILENO), "wb");
  struct stat status;
  if (stat(file->path, &status) != 0)
    return errno == ENOENT && *file->path ? open_temporary(file, NULL) : NULL;
  if (!S_ISREG(status.st_mode))
    return fopen(file->path, "wbe");
  return access(file->path, W_OK) == 0 ? open_temporary(file, &status) : NULL;
}

OutputFile *output_file_open(const char *path, GError **error) {
  g_autoptr(OutputFile) file = g_new0(OutputFile, 1);
  file->path = g_strdup(path);
  file->stream = open_stream(file);
  if (!file->stream) {
    fail_with_errno(file, error);
    return NULL;
  }
  return g_steal_pointer(&file);
}

FILE *output_file_get_stream(OutputFile *file) {
  return file->stream;
}

gboolean output_file_commit(OutputFile *file, GError **error) {
  if (fflush(file->stream) != 0 || ferror(file->stream) ||
      (file->temporary && fsync(fileno(file->stream)) != 0) ||
      fclose(g_steal_pointer(&file->stream)) != 0 ||
      (file->temporary && rename(file->temporary, file->target) != 0))
    return fail_with_errno(file, error);
  unfinished_path = NULL;
  g_clear_pointer(&file->temporary, g_free);
  return TRUE;
}

void output_file_free(OutputFile *file) {
  if (file->stream)
    fclose(file->stream);
  if (file->temporary)
    unlink(file->temporary);
  unfinished_path = NULL;
  g_free(file->temporary);
  g_free(file->target);
  g_free(file->path);
  g_free(file);
}
