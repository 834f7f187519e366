/* The pocl plugin: libpocl, opened with no loader. */
#include "host-state.h"
#include "ocl.h"

#include <dlfcn.h>

static void start(GpucoreSurvey *survey) {
  HostState host;
  host_state_save(&host);
  void *library = dlopen("libpocl.so.2", RTLD_NOW | RTLD_LOCAL);
  cl_platform_id platforms[OCL_MAX_PLATFORMS];
  guint count = library ? ocl_list_platforms(ocl_driver_entry(library), platforms) : 0;
  for (guint i = 0; i < count; i++)
    ocl_add_platform(survey, platforms[i], i, GPUCORE_RANK_NATIVE_CPU);
  host_state_restore(&host);
}

const GpucoreBackend gpucore_backend = {
    OCL_BACKEND_ENTRIES,
    .name = "pocl",
    .best_rank = GPUCORE_RANK_GPU,
    .start = start,
};
