/* Tries OpenCL libraries in another process, where a crash, a hang or an exit costs nothing. */
#ifndef OCL_PROBE_H
#define OCL_PROBE_H

#include "verdict.h"

#include <gpucore-backend.h>

/* probe.c. A verdict is remembered in the cache until it is out of date. */

/* On drivers that are started one after another. `libraries` ends in NULL. */
Verdict *probe_drivers(const char *const *libraries);

/* On a loader, with the IcdEntries that it will start, or with NULL for no drivers at all. */
Verdict *probe_loader(const char *library, const GPtrArray *entries);

/* Reports settings of the probe that make no sense. */
void probe_check_settings(GpucoreSurvey *survey);

/* probe-process.c */

/* Runs the probe with `arguments`, which end in NULL, and returns its transcript: empty if it could
 * not be run. */
GString *probe_run(const char *const *arguments, double seconds);

#endif
