/* Kernels and their launches. */
#include "ocl.h"
#include "pocl-turns.h"

static gboolean read_limits(const OclDevice *device, GpucoreBackendKernel *kernel, GError **error) {
  size_t largest, required[3];
  cl_ulong local_memory;
#define QUERY(what, value)                                                                         \
  OCL_CALL(device->api, error, clGetKernelWorkGroupInfo, kernel->state, device->id, what,          \
           sizeof(value), &(value), NULL)
  if (!QUERY(CL_KERNEL_WORK_GROUP_SIZE, largest) ||
      !QUERY(CL_KERNEL_COMPILE_WORK_GROUP_SIZE, required) ||
      !QUERY(CL_KERNEL_LOCAL_MEM_SIZE, local_memory))
    return FALSE;
#undef QUERY
  for (guint axis = 0; axis < 3; axis++)
    kernel->required_local_size[axis] = required[axis];
  /* NVIDIA's driver says 256 even of a kernel that it compiled for larger groups. */
  kernel->max_work_group_size = MAX(largest, required[0] * required[1] * required[2]);
  kernel->local_memory = local_memory;
  return TRUE;
}

gboolean ocl_kernel_open(GpucoreBackendContext *context, GpucoreBackendProgram *program,
                         GpucoreBackendKernel *kernel, GError **error) {
  cl_int status;
  kernel->state = ocl_api_of(context)->clCreateKernel(program->state, kernel->name, &status);
  if (!ocl_check(status, "clCreateKernel", error))
    return FALSE;
  if (read_limits(ocl_device_of(context), kernel, error))
    return TRUE;
  ocl_kernel_close(context, kernel);
  return FALSE;
}

void ocl_kernel_close(GpucoreBackendContext *context, GpucoreBackendKernel *kernel) {
  if (ocl_device_of(context)->takes_turns)
    pocl_turn_forget(kernel->name);
  ocl_api_of(context)->clReleaseKernel(kernel->state);
}

/* The sub-buffers of one launch. The driver keeps them for as long as it needs them. */
typedef struct {
  cl_mem buffers[GPUCORE_MAX_PARAMETERS];
  guint count;
} Views;

static gboolean find_memory(const cl_icd_dispatch *api, const GpucoreBackendArg *arg, Views *views,
                            cl_mem *memory, GError **error) {
  const GpucoreBackendBuffer *buffer = arg->buffer;
  if (!buffer || buffer->address + arg->extent == 0) {
    *memory = buffer ? buffer->space : NULL;
    return TRUE;
  }
  cl_buffer_region region = {buffer->address + arg->extent, buffer->size - arg->extent};
  cl_int status;
  *memory =
      api->clCreateSubBuffer(buffer->space, 0, CL_BUFFER_CREATE_TYPE_REGION, &region, &status);
  if (!ocl_check(status, "clCreateSubBuffer", error))
    return FALSE;
  views->buffers[views->count++] = *memory;
  return TRUE;
}

static gboolean set_argument(const cl_icd_dispatch *api, cl_kernel kernel, guint index,
                             const GpucoreBackendArg *arg, Views *views, GError **error) {
  if (arg->type != GPUCORE_TYPE_BUFFER)
    return OCL_CALL(api, error, clSetKernelArg, kernel, index, arg->extent, arg->value);
  cl_mem memory;
  return find_memory(api, arg, views, &memory, error) &&
         OCL_CALL(api, error, clSetKernelArg, kernel, index, sizeof memory, &memory);
}

static gboolean set_arguments(const cl_icd_dispatch *api, const GpucoreBackendKernel *kernel,
                              const GpucoreBackendArg *args, Views *views, GError **error) {
  for (guint i = 0; i < kernel->parameter_count; i++) {
    if (!set_argument(api, kernel->state, i, &args[i], views, error)) {
      g_prefix_error(error, "Argument %u (%s %s) of the kernel '%s' was refused: ", i,
                     kernel->parameters[i].type_name, kernel->parameters[i].name, kernel->name);
      return FALSE;
    }
  }
  return TRUE;
}

static cl_int enqueue_range(const GpucoreBackendContext *context, cl_command_queue queue,
                            const GpucoreBackendKernel *kernel, const GpucoreRange *range) {
  size_t global[3], local[3];
  for (guint axis = 0; axis < 3; axis++) {
    global[axis] = range->global_size[axis];
    local[axis] = range->local_size[axis];
  }
  gboolean takes_turns = ocl_device_of(context)->takes_turns;
  cl_event before = takes_turns ? pocl_turn_begin(kernel->name, context->native, queue) : NULL;
  cl_event launch = NULL;
  cl_int status = ocl_api_of(context)->clEnqueueNDRangeKernel(
      queue, kernel->state, range->dimensions, NULL, global, local, before != NULL,
      before ? &before : NULL, takes_turns ? &launch : NULL);
  if (takes_turns)
    pocl_turn_end(kernel->name, context->native, queue, status == CL_SUCCESS ? launch : NULL);
  return status;
}

static gboolean enqueue(const GpucoreBackendContext *context, cl_command_queue queue,
                        const GpucoreBackendKernel *kernel, const GpucoreRange *range,
                        GError **error) {
  GError *failure = NULL;
  if (ocl_check(enqueue_range(context, queue, kernel, range), "clEnqueueNDRangeKernel", &failure))
    return TRUE;
  if (failure->code == GPUCORE_ERROR_DRIVER)
    failure->code = GPUCORE_ERROR_LAUNCH;
  g_propagate_prefixed_error(error, failure, "The kernel '%s' was not launched: ", kernel->name);
  return FALSE;
}

gboolean ocl_launch(GpucoreBackendContext *context, GpucoreBackendQueue *queue,
                    GpucoreBackendKernel *kernel, const GpucoreRange *range,
                    const GpucoreBackendArg *args, GError **error) {
  const cl_icd_dispatch *api = ocl_api_of(context);
  Views views;
  views.count = 0;
  gboolean queued = set_arguments(api, kernel, args, &views, error) &&
                    enqueue(context, queue->native, kernel, range, error);
  while (views.count > 0)
    api->clReleaseMemObject(views.buffers[--views.count]);
  /* If this fails, so will the next wait. */
  if (queued && ocl_device_of(context)->needs_flush)
    api->clFlush(queue->native);
  return queued;
}
