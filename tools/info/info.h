/* The parts of gpucore-info. */
#ifndef INFO_H
#define INFO_H

#include "tool.h"

#include <gpucore.h>

/* describe.c. `devices` ends in NULL. */

void describe_briefly(GpucoreDevice *const *devices);
void describe_fully(GpucoreDevice *const *devices);

/* Adds "backends" and "devices" to the object being built. `checks` is NULL, or has for each device
 * why it failed its check, or NULL. */
void describe_in_json(JsonBuilder *json, GpucoreDevice *const *devices, const GPtrArray *checks);

/* doctor.c: fails unless one of the devices computes correctly. */
gboolean doctor_run(GpucoreDevice *const *devices, gboolean as_json, GError **error);

/* known-answer.c: runs a kernel on the device, and checks its results. Prints this if they are
 * right. */
#define KNOWN_ANSWER_PASSED "The results are right"
gboolean known_answer_check(GpucoreDevice *device, GError **error);

/* choose.c: asks for one of the devices on the terminal, and prints its setting. */
gboolean choose_device(GpucoreDevice *const *devices, GError **error);

#endif
