/* Contexts and their queues. */
#include "host-state.h"
#include "ocl.h"

gboolean ocl_context_open(GpucoreBackendContext *context, gpointer device, GError **error) {
  const OclDevice *self = context->state = device;
  if (context->adopted)
    return OCL_CALL(self->api, error, clRetainContext, context->native);

  const cl_context_properties properties[] = {CL_CONTEXT_PLATFORM,
                                              (cl_context_properties)self->platform, 0};
  cl_int status;
  HostState host;
  host_state_save(&host);
  context->native = self->api->clCreateContext(properties, 1, &self->id, NULL, NULL, &status);
  host_state_restore(&host);
  return ocl_check(status, "clCreateContext", error);
}

void ocl_context_close(GpucoreBackendContext *context) {
  ocl_api_of(context)->clReleaseContext(context->native);
}

static gboolean adopt_queue(GpucoreBackendContext *context, cl_command_queue queue,
                            GError **error) {
  if (!queue)
    return OCL_FAIL(error, INVALID_ARGUMENT,
                    "OpenCL has no default queue; pass a cl_command_queue");
  const cl_icd_dispatch *api = ocl_dispatch(queue);
  cl_context owner;
  cl_device_id device;
  cl_command_queue_properties properties;
  if (!OCL_CALL(api, error, clGetCommandQueueInfo, queue, CL_QUEUE_CONTEXT, sizeof owner, &owner,
                NULL) ||
      !OCL_CALL(api, error, clGetCommandQueueInfo, queue, CL_QUEUE_DEVICE, sizeof device, &device,
                NULL) ||
      !OCL_CALL(api, error, clGetCommandQueueInfo, queue, CL_QUEUE_PROPERTIES, sizeof properties,
                &properties, NULL))
    return FALSE;
  if (owner != context->native || device != ocl_device_of(context)->id)
    return OCL_FAIL(error, INVALID_ARGUMENT,
                    "The cl_command_queue belongs to another context or device");
  if (properties & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE)
    return OCL_FAIL(error, INVALID_ARGUMENT,
                    "The cl_command_queue is out of order; only an in-order one can be adopted");
  return OCL_CALL(api, error, clRetainCommandQueue, queue);
}

gboolean ocl_queue_open(GpucoreBackendContext *context, GpucoreBackendQueue *queue,
                        GError **error) {
  if (queue->adopted)
    return adopt_queue(context, queue->native, error);
  cl_int status;
  queue->native = ocl_api_of(context)->clCreateCommandQueue(
      context->native, ocl_device_of(context)->id, CL_QUEUE_PROFILING_ENABLE, &status);
  return ocl_check(status, "clCreateCommandQueue", error);
}

void ocl_queue_close(GpucoreBackendContext *context, GpucoreBackendQueue *queue) {
  ocl_api_of(context)->clReleaseCommandQueue(queue->native);
}

gboolean ocl_finish(GpucoreBackendContext *context, GpucoreBackendQueue *queue, GError **error) {
  return ocl_check_wait(ocl_api_of(context)->clFinish(queue->native), "clFinish", error);
}
