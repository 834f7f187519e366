/* The OpenCL headers, and the way from a driver's library to its dispatch tables. Needs no GLib, so
 * that the probe can share it. */
#ifndef OCL_DISPATCH_H
#define OCL_DISPATCH_H

#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl_icd.h>

/* More than any machine has. */
#define OCL_MAX_PLATFORMS 64
#define OCL_MAX_DEVICES 256

static inline const cl_icd_dispatch *ocl_dispatch(const void *object) {
  return *(const cl_icd_dispatch *const *)object;
}

typedef cl_int(CL_API_CALL *OclListPlatforms)(cl_uint capacity, cl_platform_id *platforms,
                                              cl_uint *count);

/* The function that lists the platforms of a driver or of a loader, or NULL. `library` is from
 * dlopen(). */
OclListPlatforms ocl_driver_entry(void *library);
OclListPlatforms ocl_loader_entry(void *library);

/* These fill an array of OCL_MAX_PLATFORMS or OCL_MAX_DEVICES, and return the count: 0 if the
 * driver fails. Listing its devices is what starts a driver. */
cl_uint ocl_list_platforms(OclListPlatforms entry, cl_platform_id *platforms);
cl_uint ocl_list_devices(cl_platform_id platform, cl_device_id *devices);

#endif
