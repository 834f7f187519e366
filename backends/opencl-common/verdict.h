/* What became of OpenCL libraries in the probe.
 *
 * A verdict is read from a transcript, which is also what the cache holds: records of the form
 * "TAG VALUE", each ending in a zero byte.
 *
 * | from the probe |                                                 |
 * |----------------|-------------------------------------------------|
 * | hello          | it has started                                  |
 * | path           | the file of the library that it has just opened |
 * | file           | any file that it has loaded                     |
 * | device         | a device's name                                 |
 * | ocl-icd        | the loader is ocl-icd                           |
 * | opencl-3       | the loader has the functions of OpenCL 3.0      |
 * | error          | why a library does not load                     |
 * | done           | all went well                                   |
 *
 * | from its parent |                                                |
 * |-----------------|------------------------------------------------|
 * | died            | how it ended without a last word               |
 * | hung            | the time that it was given                     |
 * | time            | when it ran, in seconds since 1970             |
 * | stamp           | the state of its files then                    | */
#ifndef OCL_VERDICT_H
#define OCL_VERDICT_H

#include <glib.h>

typedef enum {
  VERDICT_UNKNOWN, /* The probe did not run. */
  VERDICT_HEALTHY,
  VERDICT_NOT_LOADED,
  VERDICT_DIED,
  VERDICT_HUNG,
} Outcome;

/* Its strings lie in its transcript. */
typedef struct {
  GBytes *transcript;
  Outcome outcome;
  const char *detail; /* The value of "error", "died" or "hung". Never NULL. */
  const char *path;   /* NULL if no library was opened. */
  GPtrArray *files;
  guint device_count;
  gboolean is_ocl_icd;
  gboolean has_opencl_3;
  gint64 time;
  const char *stamp;
} Verdict;

/* Takes any bytes. */
Verdict *verdict_parse(GBytes *transcript);
void verdict_free(Verdict *verdict);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Verdict, verdict_free)

/* Ends a transcript with the time and the state of its files. */
void verdict_seal(GString *transcript, gint64 now);

/* Whether its files are unchanged and, if it is a failure, it is less than ten minutes old. */
gboolean verdict_is_current(const Verdict *verdict, gint64 now);

void transcript_append(GString *transcript, const char *tag, const char *value);

#endif
