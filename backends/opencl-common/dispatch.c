/* Finds the platforms of a library, and the devices of a platform. */
#include "dispatch.h"

#include <dlfcn.h>

OclListPlatforms ocl_driver_entry(void *library) {
  /* The ICD specification's way. Some drivers export the function too, and a few only that. */
  void *(CL_API_CALL * look_up)(const char *) = dlsym(library, "clGetExtensionFunctionAddress");
  void *entry = look_up ? look_up("clIcdGetPlatformIDsKHR") : NULL;
  return entry ? entry : dlsym(library, "clIcdGetPlatformIDsKHR");
}

OclListPlatforms ocl_loader_entry(void *library) {
  return dlsym(library, "clGetPlatformIDs");
}

cl_uint ocl_list_platforms(OclListPlatforms entry, cl_platform_id *platforms) {
  cl_uint count = 0;
  if (!entry || entry(0, NULL, &count) != CL_SUCCESS || count == 0)
    return 0;
  count = count < OCL_MAX_PLATFORMS ? count : OCL_MAX_PLATFORMS;
  return entry(count, platforms, NULL) == CL_SUCCESS ? count : 0;
}

cl_uint ocl_list_devices(cl_platform_id platform, cl_device_id *devices) {
  const cl_icd_dispatch *api = ocl_dispatch(platform);
  cl_uint count = 0;
  if (api->clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 0, NULL, &count) != CL_SUCCESS || !count)
    return 0;
  count = count < OCL_MAX_DEVICES ? count : OCL_MAX_DEVICES;
  cl_int status = api->clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, count, devices, NULL);
  return status == CL_SUCCESS ? count : 0;
}
