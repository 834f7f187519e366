/* The system's OpenCL loader, which gpucore can do without and other programs cannot. */
#ifndef OPENCL_LOADER_H
#define OPENCL_LOADER_H

#include <gpucore-backend.h>

#define LOADER_SONAME "libOpenCL.so.1"

/* Adds the loader's platforms if it is a healthy ocl-icd. `entries` are the registered drivers. */
void loader_add_platforms(const GPtrArray *entries, GPtrArray *platforms);

/* Reports a loader that is missing, broken, old or in the way of a better one. It is tried
 * with the drivers of `entries`, or with none if that is NULL. */
void loader_diagnose(GpucoreSurvey *survey, const GPtrArray *entries);

#endif
