/* The OpenCL drivers that are registered on this machine, by .icd files or by the environment. */
#ifndef OCL_ICD_FILES_H
#define OCL_ICD_FILES_H

#include <glib.h>

#define ICD_FOLDER "/etc/OpenCL/vendors"

typedef struct {
  char *origin;    /* The .icd file, or the name of a variable. */
  char *library;   /* For dlopen(). NULL if the file cannot be read or names nothing. */
  gboolean untidy; /* The file has marks or blanks that hide its driver from loaders. */
} IcdEntry;

/* The IcdEntries in force, each library's name once. */
GPtrArray *icd_list(void);

/* Those of the system's folders, whatever the environment says. */
GPtrArray *icd_list_system(void);

/* The library that the contents of an .icd file name, or NULL. */
char *icd_parse(const char *contents, gsize size, gboolean *untidy);

gboolean icd_is_pocl(const IcdEntry *entry);

#endif
