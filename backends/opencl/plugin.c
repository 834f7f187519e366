/* The opencl plugin: every installed OpenCL driver. */
#include "host-state.h"
#include "ocl.h"

#include <dlfcn.h>

static void start(GpucoreSurvey *survey) {
  HostState host;
  host_state_save(&host);
  void *library = dlopen("libOpenCL.so.1", RTLD_NOW | RTLD_LOCAL);
  cl_platform_id platforms[OCL_MAX_PLATFORMS];
  guint count = library ? ocl_list_platforms(ocl_loader_entry(library), platforms) : 0;
  for (guint i = 0; i < count; i++)
    ocl_add_platform(survey, platforms[i], i, GPUCORE_RANK_OTHER);
  host_state_restore(&host);
}

const GpucoreBackend gpucore_backend = {
    OCL_BACKEND_ENTRIES,
    .name = "opencl",
    .best_rank = GPUCORE_RANK_GPU,
    .start = start,
};
