/* The stand-in's objects, and the work that it does on them. */
#include "objects.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#define WAITS cl_uint wait_count, const cl_event *waits, cl_event *event
#define QUERY size_t room, void *target, size_t *size

static const char binary[] = "a stand-in's binary";

/* Every kind of object. */
typedef struct Object {
  const cl_icd_dispatch *dispatch;
  char *memory; /* A buffer's. */
  bool is_view; /* A sub-buffer, which does not own its memory. */
  float *x;     /* A kernel's arguments. */
  float offset;
} Object;

static atomic_int object_count;

int stand_in_count_objects(void) {
  return object_count;
}

static void *create(cl_int *status) {
  if ((*status = next_status()) != CL_SUCCESS)
    return NULL;
  Object *object = calloc(1, sizeof *object);
  object->dispatch = &table;
  object_count++;
  return object;
}

static cl_int destroy(void *handle) {
  Object *object = handle;
  if (!object->is_view)
    free(object->memory);
  free(object);
  object_count--;
  return CL_SUCCESS;
}

#define DEFINE_RELEASE(type)                                                                       \
  static cl_int release_##type(cl_##type handle) {                                                 \
    return destroy(handle);                                                                        \
  }
DEFINE_RELEASE(context)
DEFINE_RELEASE(command_queue)
DEFINE_RELEASE(mem)
DEFINE_RELEASE(event)
DEFINE_RELEASE(program)
DEFINE_RELEASE(kernel)

/* Queues and events */

static cl_context create_context(const cl_context_properties *properties, cl_uint count,
                                 const cl_device_id *ids,
                                 void (*notify)(const char *, const void *, size_t, void *),
                                 void *data, cl_int *status) {
  return create(status);
}

static cl_command_queue create_queue(cl_context context, cl_device_id id,
                                     cl_command_queue_properties properties, cl_int *status) {
  return create(status);
}

static cl_int finish(cl_command_queue queue) {
  return next_status();
}

static cl_int enqueue_marker(cl_command_queue queue, WAITS) {
  cl_int status;
  if (!event)
    return next_status();
  *event = create(&status);
  return status;
}

static cl_int wait_for_events(cl_uint count, const cl_event *events) {
  return next_status();
}

static cl_int get_event_info(cl_event event, cl_event_info what, QUERY) {
  return ANSWER(cl_int, CL_COMPLETE);
}

static cl_int get_event_time(cl_event event, cl_profiling_info what, QUERY) {
  return ANSWER(cl_ulong, 1);
}

/* Buffers */

static char *memory_of(cl_mem buffer) {
  return ((Object *)buffer)->memory;
}

static cl_mem create_buffer(cl_context context, cl_mem_flags flags, size_t size, void *host,
                            cl_int *status) {
  Object *buffer = create(status);
  if (buffer)
    buffer->memory = malloc(size);
  return (cl_mem)buffer;
}

static cl_mem create_sub_buffer(cl_mem parent, cl_mem_flags flags, cl_buffer_create_type type,
                                const void *region, cl_int *status) {
  Object *view = create(status);
  if (view) {
    view->memory = memory_of(parent) + ((const cl_buffer_region *)region)->origin;
    view->is_view = true;
  }
  return (cl_mem)view;
}

static cl_int move(void *target, const void *source, size_t size) {
  return answer(source, size, size, target, NULL);
}

static cl_int write_buffer(cl_command_queue queue, cl_mem buffer, cl_bool blocks, size_t offset,
                           size_t size, const void *data, WAITS) {
  return move(memory_of(buffer) + offset, data, size);
}

static cl_int read_buffer(cl_command_queue queue, cl_mem buffer, cl_bool blocks, size_t offset,
                          size_t size, void *data, WAITS) {
  return move(data, memory_of(buffer) + offset, size);
}

static cl_int copy_buffer(cl_command_queue queue, cl_mem source, cl_mem target,
                          size_t source_offset, size_t target_offset, size_t size, WAITS) {
  return move(memory_of(target) + target_offset, memory_of(source) + source_offset, size);
}

static cl_int fill_buffer(cl_command_queue queue, cl_mem buffer, const void *pattern,
                          size_t pattern_size, size_t offset, size_t size, WAITS) {
  cl_int status = next_status();
  for (size_t at = 0; status == CL_SUCCESS && at < size; at += pattern_size)
    memcpy(memory_of(buffer) + offset + at, pattern, pattern_size);
  return status;
}

static void *map_buffer(cl_command_queue queue, cl_mem buffer, cl_bool blocks, cl_map_flags flags,
                        size_t offset, size_t size, WAITS, cl_int *status) {
  return (*status = next_status()) == CL_SUCCESS ? memory_of(buffer) + offset : NULL;
}

static cl_int unmap_buffer(cl_command_queue queue, cl_mem buffer, void *pointer, WAITS) {
  return next_status();
}

/* Programs and kernels */

static cl_program create_from_source(cl_context context, cl_uint count, const char **texts,
                                     const size_t *lengths, cl_int *status) {
  log_event("compile");
  return create(status);
}

/* Like pocl, it does not survive a damaged binary. */
static cl_program create_from_binary(cl_context context, cl_uint count, const cl_device_id *ids,
                                     const size_t *sizes, const unsigned char **binaries,
                                     cl_int *statuses, cl_int *status) {
  if (*sizes != sizeof binary || memcmp(*binaries, binary, sizeof binary) != 0)
    abort();
  return create(status);
}

static cl_int build_program(cl_program program, cl_uint count, const cl_device_id *ids,
                            const char *options, void (*notify)(cl_program, void *), void *data) {
  return next_status();
}

static cl_int get_build_info(cl_program program, cl_device_id id, cl_program_build_info what,
                             QUERY) {
  return ANSWER_TEXT("a stand-in's warning");
}

static cl_int get_program_info(cl_program program, cl_program_info what, QUERY) {
  switch (what) {
  case CL_PROGRAM_NUM_DEVICES:
    return ANSWER(cl_uint, 1);
  case CL_PROGRAM_NUM_KERNELS:
    return ANSWER(size_t, 1);
  case CL_PROGRAM_KERNEL_NAMES:
    return ANSWER_TEXT("square");
  case CL_PROGRAM_BINARY_SIZES:
    return ANSWER(size_t, sizeof binary);
  default:
    return move(*(void **)target, binary, sizeof binary);
  }
}

static cl_kernel create_kernel(cl_program program, const char *name, cl_int *status) {
  return create(status);
}

static cl_int get_kernel_info(cl_kernel kernel, cl_kernel_info what, QUERY) {
  return ANSWER(cl_uint, 2);
}

static cl_int get_argument_info(cl_kernel kernel, cl_uint index, cl_kernel_arg_info what, QUERY) {
  if (what == CL_KERNEL_ARG_NAME)
    return ANSWER_TEXT(index ? "offset" : "x");
  if (what == CL_KERNEL_ARG_TYPE_NAME)
    return ANSWER_TEXT(index ? "float" : "float*");
  return ANSWER(cl_uint, index ? CL_KERNEL_ARG_ADDRESS_PRIVATE : CL_KERNEL_ARG_ADDRESS_GLOBAL);
}

static cl_int get_group_info(cl_kernel kernel, cl_device_id id, cl_kernel_work_group_info what,
                             QUERY) {
  static const size_t zeros[3];
  return what == CL_KERNEL_WORK_GROUP_SIZE ? ANSWER(size_t, 256)
                                           : answer(zeros, room, room, target, size);
}

static cl_int set_argument(cl_kernel kernel, cl_uint index, size_t size, const void *value) {
  Object *self = (Object *)kernel;
  if (index == 1)
    return move(&self->offset, value, sizeof self->offset);
  self->x = (float *)memory_of(*(const cl_mem *)value);
  return next_status();
}

static cl_int launch(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions,
                     const size_t *origin, const size_t *global, const size_t *local, WAITS) {
  const Object *self = (Object *)kernel;
  if (behaves("fragile"))
    abort();
  cl_int status = next_status();
  float offset = behaves("wrong") ? 0 : self->offset;
  for (size_t i = 0; status == CL_SUCCESS && i < *global; i++)
    self->x[i] = self->x[i] * self->x[i] + offset;
  return status;
}

void add_work_entries(void) {
  table.clCreateContext = create_context;
  table.clReleaseContext = release_context;
  table.clCreateCommandQueue = create_queue;
  table.clReleaseCommandQueue = release_command_queue;
  table.clFlush = table.clFinish = finish;
  table.clEnqueueMarkerWithWaitList = table.clEnqueueBarrierWithWaitList = enqueue_marker;
  table.clWaitForEvents = wait_for_events;
  table.clGetEventInfo = get_event_info;
  table.clGetEventProfilingInfo = get_event_time;
  table.clReleaseEvent = release_event;
  table.clCreateBuffer = create_buffer;
  table.clCreateSubBuffer = create_sub_buffer;
  table.clReleaseMemObject = release_mem;
  table.clEnqueueWriteBuffer = write_buffer;
  table.clEnqueueReadBuffer = read_buffer;
  table.clEnqueueCopyBuffer = copy_buffer;
  table.clEnqueueFillBuffer = fill_buffer;
  table.clEnqueueMapBuffer = map_buffer;
  table.clEnqueueUnmapMemObject = unmap_buffer;
  table.clCreateProgramWithSource = create_from_source;
  table.clCreateProgramWithBinary = create_from_binary;
  table.clBuildProgram = build_program;
  table.clGetProgramBuildInfo = get_build_info;
  table.clGetProgramInfo = get_program_info;
  table.clReleaseProgram = release_program;
  table.clCreateKernel = create_kernel;
  table.clGetKernelInfo = get_kernel_info;
  table.clGetKernelArgInfo = get_argument_info;
  table.clGetKernelWorkGroupInfo = get_group_info;
  table.clSetKernelArg = set_argument;
  table.clEnqueueNDRangeKernel = launch;
  table.clReleaseKernel = release_kernel;
}
