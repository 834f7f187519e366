/* Shared libraries as files: where they may lie, and whether they have changed. */
#ifndef OCL_LIBRARY_FILES_H
#define OCL_LIBRARY_FILES_H

#include <glib.h>

/* The files that dlopen() could take for `name`, in its order, without loading any. Those that only
 * ld.so.cache knows of are missed. */
GPtrArray *library_find_files(const char *name);

/* Whether this process has loaded the library. If so, and `path` is not NULL, that is its file. */
gboolean library_is_loaded(const char *name, const char **path);

gboolean library_is_same_file(const char *path, const char *other);

/* Adds a file's identity, size and times, or its absence, to a digest. */
void library_add_stamp(GChecksum *digest, const char *path);

#endif
