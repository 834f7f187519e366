/* Making and adopting buffers. */
#include "ocl.h"

#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

/* From here on huge pages save a kernel most of its page faults and TLB misses. */
#define HUGE_BUFFER (4 << 20)

static void CL_CALLBACK free_memory(G_GNUC_UNUSED cl_mem buffer, void *memory) {
  free(memory);
}

/* A CPU's driver would allocate at the first use, where running out of memory is far from its cause
 * and aborts some versions of pocl. */
static cl_mem create_in_host_memory(GpucoreBackendContext *context, gsize size, GError **error) {
  void *memory;
  if (posix_memalign(&memory, (gsize)sysconf(_SC_PAGESIZE), size) != 0) {
    g_set_error(error, GPUCORE_ERROR, GPUCORE_ERROR_OUT_OF_DEVICE_MEMORY,
                "The host, in whose memory this device computes, has no room for a buffer of %zu "
                "bytes; release buffers or work in smaller pieces",
                size);
    return NULL;
  }
  if (size >= HUGE_BUFFER)
    madvise(memory, size, MADV_HUGEPAGE);

  const cl_icd_dispatch *api = ocl_api_of(context);
  cl_int status;
  cl_mem buffer = api->clCreateBuffer(context->native, CL_MEM_READ_WRITE | CL_MEM_USE_HOST_PTR,
                                      size, memory, &status);
  if (ocl_check(status, "clCreateBuffer", error)) {
    if (OCL_CALL(api, error, clSetMemObjectDestructorCallback, buffer, free_memory, memory))
      return buffer;
    api->clReleaseMemObject(buffer);
  }
  free(memory);
  return NULL;
}

static cl_mem create(GpucoreBackendContext *context, const GpucoreBackendBuffer *buffer,
                     GError **error) {
  const OclDevice *device = ocl_device_of(context);
  if (device->has_host_memory && device->is_pocl)
    return create_in_host_memory(context, buffer->size, error);
  cl_mem_flags flags = CL_MEM_READ_WRITE | (buffer->pinned ? CL_MEM_ALLOC_HOST_PTR : 0);
  cl_int status;
  cl_mem created = device->api->clCreateBuffer(context->native, flags, buffer->size, NULL, &status);
  return ocl_check(status, "clCreateBuffer", error) ? created : NULL;
}

static gboolean adopt(GpucoreBackendContext *context, GpucoreBackendBuffer *buffer,
                      GError **error) {
  cl_mem native = buffer->native;
  const cl_icd_dispatch *api = ocl_dispatch(native);
  cl_context owner;
  cl_mem_object_type type;
  cl_mem parent;
  size_t size, offset;
#define QUERY(what, value)                                                                         \
  OCL_CALL(api, error, clGetMemObjectInfo, native, what, sizeof(value), &(value), NULL)
  if (!QUERY(CL_MEM_CONTEXT, owner) || !QUERY(CL_MEM_TYPE, type) || !QUERY(CL_MEM_SIZE, size) ||
      !QUERY(CL_MEM_ASSOCIATED_MEMOBJECT, parent) || !QUERY(CL_MEM_OFFSET, offset))
    return FALSE;
#undef QUERY
  if (owner != context->native)
    return OCL_FAIL(error, INVALID_ARGUMENT, "The cl_mem belongs to another context");
  if (type != CL_MEM_OBJECT_BUFFER)
    return OCL_FAIL(error, INVALID_ARGUMENT, "The cl_mem is not a buffer");
  if (size < buffer->size)
    return OCL_FAIL(error, INVALID_ARGUMENT, "The cl_mem has %zu bytes, not %" G_GUINT64_FORMAT,
                    size, buffer->size);
  buffer->space = parent ? parent : native;
  buffer->address = offset;
  return OCL_CALL(api, error, clRetainMemObject, native);
}

gboolean ocl_buffer_open(GpucoreBackendContext *context, GpucoreBackendBuffer *buffer,
                         GError **error) {
  if (buffer->adopted)
    return adopt(context, buffer, error);
  buffer->space = buffer->native = create(context, buffer, error);
  return buffer->native != NULL;
}

void ocl_buffer_close(GpucoreBackendContext *context, GpucoreBackendBuffer *buffer) {
  ocl_api_of(context)->clReleaseMemObject(buffer->native);
}
