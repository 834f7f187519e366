/* What NVIDIA's driver tells beyond standard OpenCL. */
#include "ocl.h"

#include <dlfcn.h>

/* Of cl_nv_device_attribute_query; the Khronos headers lack these. */
enum {
  PCI_BUS_ID_NV = 0x4008,
  PCI_SLOT_ID_NV = 0x4009,
  PCI_DOMAIN_ID_NV = 0x400A
};

/* Of CUdevice_attribute. */
enum {
  L2_CACHE_SIZE = 38,
  SHARED_MEMORY_PER_MULTIPROCESSOR = 81,
  REGISTERS_PER_MULTIPROCESSOR = 82
};

static cl_uint query(const OclDevice *device, cl_device_info what) {
  cl_uint value = 0;
  device->api->clGetDeviceInfo(device->id, what, sizeof value, &value, NULL);
  return value;
}

/* Its OpenCL gives the sum of the L1 caches as the cache, and no figures for a whole compute unit.
 * The same driver's CUDA half knows them, and asking opens no context. */
static void ask_cuda(const OclDevice *device, GpucoreDeviceInfo *info) {
  void *cuda = dlopen("libcuda.so.1", RTLD_NOW | RTLD_LOCAL | RTLD_NODELETE);
  if (!cuda)
    return;
  int (*init)(unsigned) = dlsym(cuda, "cuInit");
  int (*find)(int *, const char *) = dlsym(cuda, "cuDeviceGetByPCIBusId");
  int (*get)(int *, int, int) = dlsym(cuda, "cuDeviceGetAttribute");
  g_autofree char *address =
      g_strdup_printf("%04x:%02x:%02x.0", query(device, PCI_DOMAIN_ID_NV),
                      query(device, PCI_BUS_ID_NV), query(device, PCI_SLOT_ID_NV));
  int gpu, value;
  if (init && find && get && init(0) == 0 && find(&gpu, address) == 0) {
    if (get(&value, L2_CACHE_SIZE, gpu) == 0)
      info->cache_size = (guint64)value;
    if (get(&value, SHARED_MEMORY_PER_MULTIPROCESSOR, gpu) == 0)
      info->local_memory_per_unit = (guint64)value;
    if (get(&value, REGISTERS_PER_MULTIPROCESSOR, gpu) == 0)
      info->registers_per_unit = (guint)value;
  }
  dlclose(cuda);
}

void ocl_describe_nvidia(const OclDevice *device, GpucoreDeviceInfo *info) {
  info->capabilities |= GPUCORE_CAPABILITY_INLINE_PTX;
  info->compute_capability = 10 * query(device, CL_DEVICE_COMPUTE_CAPABILITY_MAJOR_NV) +
                             query(device, CL_DEVICE_COMPUTE_CAPABILITY_MINOR_NV);
  info->warp_size = query(device, CL_DEVICE_WARP_SIZE_NV);
  info->registers_per_unit = query(device, CL_DEVICE_REGISTERS_PER_BLOCK_NV);
  ask_cuda(device, info);
}
