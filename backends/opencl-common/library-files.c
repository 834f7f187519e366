/* Looks for shared libraries as the dynamic linker does. */
#include "library-files.h"

#include <dlfcn.h>
#include <link.h>
#include <sys/stat.h>

static void add_if_present(GPtrArray *files, const char *folder, const char *name) {
  g_autofree char *path = g_build_filename(folder, name, NULL);
  if (g_file_test(path, G_FILE_TEST_EXISTS))
    g_ptr_array_add(files, g_steal_pointer(&path));
}

GPtrArray *library_find_files(const char *name) {
  GPtrArray *files = g_ptr_array_new_with_free_func(g_free);
  if (strchr(name, '/')) {
    add_if_present(files, name, NULL);
    return files;
  }
  void *program = dlopen(NULL, RTLD_LAZY);
  Dl_serinfo sizes;
  if (dlinfo(program, RTLD_DI_SERINFOSIZE, &sizes) == 0) {
    g_autofree Dl_serinfo *search = g_malloc0(MAX(sizes.dls_size, sizeof sizes));
    *search = sizes;
    const Dl_serpath *folders = search->dls_serpath;
    if (dlinfo(program, RTLD_DI_SERINFO, search) == 0)
      for (guint i = 0; i < search->dls_cnt; i++)
        add_if_present(files, folders[i].dls_name, name);
  }
  dlclose(program);
  return files;
}

gboolean library_is_loaded(const char *name, const char **path) {
  void *library = dlopen(name, RTLD_LAZY | RTLD_LOCAL | RTLD_NOLOAD);
  if (!library)
    return FALSE;
  struct link_map *map;
  if (path)
    *path = dlinfo(library, RTLD_DI_LINKMAP, &map) == 0 ? g_intern_string(map->l_name) : name;
  dlclose(library);
  return TRUE;
}

gboolean library_is_same_file(const char *path, const char *other) {
  struct stat first, second;
  return stat(path, &first) == 0 && stat(other, &second) == 0 && first.st_dev == second.st_dev &&
         first.st_ino == second.st_ino;
}

void library_add_stamp(GChecksum *digest, const char *path) {
  struct stat status = {0};
  stat(path, &status);
  const gint64 stamp[] = {(gint64)status.st_ino,  status.st_size,        status.st_mtim.tv_sec,
                          status.st_mtim.tv_nsec, status.st_ctim.tv_sec, status.st_ctim.tv_nsec};
  g_checksum_update(digest, (const guchar *)path, (gssize)strlen(path) + 1);
  g_checksum_update(digest, (const guchar *)stamp, sizeof stamp);
}
