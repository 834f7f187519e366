/* Faults of OpenCL drivers that do not show when the plugin starts. */
#ifndef OPENCL_DIAGNOSE_H
#define OPENCL_DIAGNOSE_H

#include <gpucore-backend.h>

/* `entries` are the registered drivers. */
void diagnose_drivers(GpucoreSurvey *survey, const GPtrArray *entries);

/* Reports the first node under `dev` that AMD's, Intel's and Mesa's drivers need and this user may
 * not open. */
void diagnose_device_nodes(GpucoreSurvey *survey, const char *dev);

#endif
