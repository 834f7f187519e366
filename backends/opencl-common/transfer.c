/* Writing, reading, copying, filling and mapping buffers. */
#include "ocl.h"

gboolean ocl_write(GpucoreBackendContext *context, GpucoreBackendQueue *queue,
                   GpucoreBackendBuffer *buffer, guint64 offset, const void *data, guint64 size,
                   GError **error) {
  return OCL_CALL(ocl_api_of(context), error, clEnqueueWriteBuffer, queue->native, buffer->space,
                  CL_FALSE, buffer->address + offset, size, data, 0, NULL, NULL);
}

gboolean ocl_read(GpucoreBackendContext *context, GpucoreBackendQueue *queue,
                  GpucoreBackendBuffer *buffer, guint64 offset, void *data, guint64 size,
                  GError **error) {
  return OCL_CALL(ocl_api_of(context), error, clEnqueueReadBuffer, queue->native, buffer->space,
                  CL_FALSE, buffer->address + offset, size, data, 0, NULL, NULL);
}

gboolean ocl_copy(GpucoreBackendContext *context, GpucoreBackendQueue *queue,
                  GpucoreBackendBuffer *target, guint64 target_offset, GpucoreBackendBuffer *source,
                  guint64 source_offset, guint64 size, GError **error) {
  return OCL_CALL(ocl_api_of(context), error, clEnqueueCopyBuffer, queue->native, source->space,
                  target->space, source->address + source_offset, target->address + target_offset,
                  size, 0, NULL, NULL);
}

gboolean ocl_fill(GpucoreBackendContext *context, GpucoreBackendQueue *queue,
                  GpucoreBackendBuffer *buffer, guint64 offset, guint64 size, const void *pattern,
                  gsize pattern_size, GError **error) {
  return OCL_CALL(ocl_api_of(context), error, clEnqueueFillBuffer, queue->native, buffer->space,
                  pattern, pattern_size, buffer->address + offset, size, 0, NULL, NULL);
}

void *ocl_map(GpucoreBackendContext *context, GpucoreBackendQueue *queue,
              GpucoreBackendBuffer *buffer, guint64 offset, guint64 size, GpucoreMapFlags flags,
              GError **error) {
  cl_map_flags access = flags == GPUCORE_MAP_READ    ? CL_MAP_READ
                        : flags == GPUCORE_MAP_WRITE ? CL_MAP_WRITE_INVALIDATE_REGION
                                                     : CL_MAP_READ | CL_MAP_WRITE;
  cl_int status;
  void *pointer = ocl_api_of(context)->clEnqueueMapBuffer(queue->native, buffer->space, CL_FALSE,
                                                          access, buffer->address + offset, size, 0,
                                                          NULL, NULL, &status);
  return ocl_check(status, "clEnqueueMapBuffer", error) ? pointer : NULL;
}

gboolean ocl_unmap(GpucoreBackendContext *context, GpucoreBackendQueue *queue,
                   GpucoreBackendBuffer *buffer, void *pointer, GError **error) {
  return OCL_CALL(ocl_api_of(context), error, clEnqueueUnmapMemObject, queue->native, buffer->space,
                  pointer, 0, NULL, NULL);
}
