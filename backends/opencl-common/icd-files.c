/* Finds and reads .icd files. The variables mean what they do to ocl-icd and to Khronos's loader.
 */
#include "icd-files.h"

#include <glib/gstdio.h>
#include <stdlib.h>

/* Many times the longest path. */
#define MAX_FILE_SIZE 65536

static char *decode(const char *contents, gsize size) {
  if (size >= 2 && (memcmp(contents, "\xFF\xFE", 2) == 0 || memcmp(contents, "\xFE\xFF", 2) == 0))
    return g_convert(contents, (gssize)size, "UTF-8", "UTF-16", NULL, NULL, NULL);
  gsize mark = size >= 3 && memcmp(contents, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
  return g_strndup(contents + mark, size - mark);
}

char *icd_parse(const char *contents, gsize size, gboolean *untidy) {
  g_autofree char *text = decode(contents, size);
  if (!text)
    return NULL;
  g_strchug(text);
  text[strcspn(text, "\r\n")] = '\0';
  gsize length = strlen(g_strchomp(text));
  *untidy = length > size || memcmp(contents, text, length) != 0 ||
            (length < size && contents[length] != '\n');
  return length > 0 ? g_steal_pointer(&text) : NULL;
}

static void free_entry(gpointer entry) {
  IcdEntry *self = entry;
  g_free(self->origin);
  g_free(self->library);
  g_free(self);
}

static void add(GPtrArray *entries, const char *origin, const char *library, gboolean untidy) {
  for (guint i = 0; library && i < entries->len; i++)
    if (g_strcmp0(((IcdEntry *)entries->pdata[i])->library, library) == 0)
      return;
  IcdEntry *entry = g_new(IcdEntry, 1);
  *entry = (IcdEntry){g_strdup(origin), g_strdup(library), untidy};
  g_ptr_array_add(entries, entry);
}

static void add_file(GPtrArray *entries, const char *path) {
  GStatBuf status;
  g_autofree char *contents = NULL;
  g_autofree char *library = NULL;
  gsize size;
  gboolean untidy = FALSE;
  if (g_stat(path, &status) == 0 && S_ISREG(status.st_mode) && status.st_size <= MAX_FILE_SIZE &&
      g_file_get_contents(path, &contents, &size, NULL))
    library = icd_parse(contents, size, &untidy);
  add(entries, path, library, untidy);
}

static int compare_paths(gconstpointer a, gconstpointer b) {
  return strcmp(*(char *const *)a, *(char *const *)b);
}

static void add_folder(GPtrArray *entries, const char *folder) {
  g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
  g_autoptr(GDir) directory = g_dir_open(folder, 0, NULL);
  for (const char *name; directory && (name = g_dir_read_name(directory));)
    if (g_str_has_suffix(name, ".icd"))
      g_ptr_array_add(paths, g_build_filename(folder, name, NULL));
  g_ptr_array_sort(paths, compare_paths);
  for (guint i = 0; i < paths->len; i++)
    add_file(entries, paths->pdata[i]);
}

static void add_system_folders(GPtrArray *entries) {
  add_folder(entries, ICD_FOLDER);
  /* openSUSE's. */
  add_folder(entries, "/usr/etc/OpenCL/vendors");
  add_folder(entries, "/usr/share/OpenCL/vendors");
}

static const char *get_setting(const char *name) {
  const char *value = secure_getenv(name);
  return value && *value ? value : NULL;
}

/* OCL_ICD_VENDORS is a folder, an .icd file or a library. */
static void add_vendors(GPtrArray *entries, const char *vendors, const char *usual_folder) {
  g_autofree char *registered = g_build_filename(usual_folder, vendors, NULL);
  if (g_file_test(vendors, G_FILE_TEST_IS_DIR))
    add_folder(entries, vendors);
  else if (!g_str_has_suffix(vendors, ".icd"))
    add(entries, "OCL_ICD_VENDORS", vendors, FALSE);
  else if (!strchr(vendors, '/') && g_file_test(registered, G_FILE_TEST_EXISTS))
    add_file(entries, registered);
  else
    add_file(entries, vendors);
}

GPtrArray *icd_list(void) {
  GPtrArray *entries = g_ptr_array_new_with_free_func(free_entry);
  const char *filenames = get_setting("OCL_ICD_FILENAMES");
  g_auto(GStrv) libraries = g_strsplit(filenames ? filenames : "", ":", -1);
  for (char **library = libraries; *library; library++)
    if (*g_strstrip(*library))
      add(entries, "OCL_ICD_FILENAMES", *library, FALSE);

  const char *vendors = get_setting("OCL_ICD_VENDORS");
  const char *folder = get_setting("OPENCL_VENDOR_PATH");
  if (vendors)
    add_vendors(entries, vendors, folder ? folder : ICD_FOLDER);
  else if (folder)
    add_folder(entries, folder);
  else
    add_system_folders(entries);
  return entries;
}

GPtrArray *icd_list_system(void) {
  GPtrArray *entries = g_ptr_array_new_with_free_func(free_entry);
  add_system_folders(entries);
  return entries;
}

gboolean icd_is_pocl(const IcdEntry *entry) {
  g_autofree char *name = g_path_get_basename(entry->library ? entry->library : "");
  return g_str_has_prefix(name, "libpocl.");
}
