/* Turns OpenCL's status codes into typed errors. */
#include "ocl.h"

/* What NVIDIA's driver returns once a kernel has faulted. */
#define NVIDIA_ILLEGAL_ACCESS (-9999)

typedef struct {
  const char *name;
  cl_int status;
  GpucoreError code;
} Status;

#define STATUS(status, code)                                                                       \
  { #status, status, GPUCORE_ERROR_##code }

static const Status statuses[] = {
    STATUS(CL_DEVICE_NOT_AVAILABLE, DEVICE_LOST),
    STATUS(CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST, DEVICE_LOST),
    STATUS(NVIDIA_ILLEGAL_ACCESS, DEVICE_LOST),
    STATUS(CL_MEM_OBJECT_ALLOCATION_FAILURE, OUT_OF_DEVICE_MEMORY),
    STATUS(CL_INVALID_BUFFER_SIZE, OUT_OF_DEVICE_MEMORY),
    STATUS(CL_OUT_OF_HOST_MEMORY, OUT_OF_HOST_MEMORY),
    STATUS(CL_COMPILER_NOT_AVAILABLE, UNSUPPORTED),
    STATUS(CL_PROFILING_INFO_NOT_AVAILABLE, UNSUPPORTED),
    STATUS(CL_BUILD_PROGRAM_FAILURE, BUILD),
    STATUS(CL_INVALID_BUILD_OPTIONS, BUILD),
    STATUS(CL_INVALID_ARG_SIZE, INVALID_ARGUMENT),
    STATUS(CL_INVALID_ARG_VALUE, INVALID_ARGUMENT),
    STATUS(CL_MISALIGNED_SUB_BUFFER_OFFSET, INVALID_ARGUMENT),
    STATUS(CL_OUT_OF_RESOURCES, DRIVER),
    STATUS(CL_MAP_FAILURE, DRIVER),
    STATUS(CL_KERNEL_ARG_INFO_NOT_AVAILABLE, DRIVER),
    STATUS(CL_INVALID_VALUE, DRIVER),
    STATUS(CL_INVALID_DEVICE, DRIVER),
    STATUS(CL_INVALID_CONTEXT, DRIVER),
    STATUS(CL_INVALID_COMMAND_QUEUE, DRIVER),
    STATUS(CL_INVALID_MEM_OBJECT, DRIVER),
    STATUS(CL_INVALID_BINARY, DRIVER),
    STATUS(CL_INVALID_PROGRAM_EXECUTABLE, DRIVER),
    STATUS(CL_INVALID_KERNEL_NAME, DRIVER),
    STATUS(CL_INVALID_KERNEL_ARGS, DRIVER),
    STATUS(CL_INVALID_WORK_GROUP_SIZE, DRIVER),
    STATUS(CL_INVALID_WORK_ITEM_SIZE, DRIVER),
    STATUS(CL_INVALID_GLOBAL_WORK_SIZE, DRIVER),
    STATUS(CL_INVALID_EVENT, DRIVER),
    STATUS(CL_INVALID_OPERATION, DRIVER),
};

static Status find_status(cl_int status) {
  for (gsize i = 0; i < G_N_ELEMENTS(statuses); i++)
    if (statuses[i].status == status)
      return statuses[i];
  return (Status){"an error", status, GPUCORE_ERROR_DRIVER};
}

static const char *advice(GpucoreError code) {
  switch (code) {
  case GPUCORE_ERROR_DEVICE_LOST:
    return "; the device was lost, perhaps to a kernel that left its buffers: open a new context";
  case GPUCORE_ERROR_OUT_OF_DEVICE_MEMORY:
    return "; the device is out of memory: release buffers or work in smaller pieces";
  case GPUCORE_ERROR_OUT_OF_HOST_MEMORY:
    return "; the host is out of memory";
  default:
    return "";
  }
}

static gboolean report(Status status, const char *function, GError **error) {
  g_set_error(error, GPUCORE_ERROR, status.code, "%s returned %s (%d)%s", function, status.name,
              status.status, advice(status.code));
  return FALSE;
}

gboolean ocl_check(cl_int status, const char *function, GError **error) {
  return G_LIKELY(status == CL_SUCCESS) || report(find_status(status), function, error);
}

gboolean ocl_check_wait(cl_int status, const char *function, GError **error) {
  if (G_LIKELY(status == CL_SUCCESS))
    return TRUE;
  Status found = find_status(status);
  if (found.code != GPUCORE_ERROR_OUT_OF_HOST_MEMORY &&
      found.code != GPUCORE_ERROR_OUT_OF_DEVICE_MEMORY)
    found.code = GPUCORE_ERROR_DEVICE_LOST;
  return report(found, function, error);
}
