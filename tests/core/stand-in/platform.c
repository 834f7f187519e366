/* The stand-in's platform and devices, its misbehaviour at the start, and its injected failures. */
#include "objects.h"

#include <dlfcn.h>
#include <errno.h>
#include <locale.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define EXPORT __attribute__((visibility("default")))

cl_icd_dispatch table;
static const cl_icd_dispatch *platform = &table;
static const cl_icd_dispatch *devices[] = {&table, &table};
static char name[256];
static atomic_uint calls_to_failure;
static cl_int failure;

bool behaves(const char *word) {
  return strstr(name, word) != NULL;
}

void log_event(const char *event) {
  const char *path = getenv("STAND_IN_LOG");
  FILE *log = path ? fopen(path, "ae") : NULL;
  if (log) {
    fprintf(log, "%s %s\n", program_invocation_short_name, event);
    fclose(log);
  }
}

void stand_in_fail_call(unsigned nth, cl_int status) {
  failure = status;
  calls_to_failure = nth;
}

int stand_in_failure_is_pending(void) {
  return calls_to_failure > 0;
}

cl_int next_status(void) {
  return calls_to_failure > 0 && --calls_to_failure == 0 ? failure : CL_SUCCESS;
}

cl_int answer(const void *value, size_t size, size_t room, void *target, size_t *size_target) {
  cl_int status = target && room < size ? CL_INVALID_VALUE : next_status();
  if (status == CL_SUCCESS && target)
    memcpy(target, value, size);
  if (status == CL_SUCCESS && size_target)
    *size_target = size;
  return status;
}

static const char *version(void) {
  return behaves("ancient") ? "OpenCL 1.1 stand-in" : "OpenCL 1.2 stand-in";
}

static cl_int get_platform_info(cl_platform_id id, cl_platform_info what, size_t room, void *target,
                                size_t *size) {
  switch (what) {
  case CL_PLATFORM_VERSION:
    return ANSWER_TEXT(version());
  case CL_PLATFORM_EXTENSIONS:
    return ANSWER_TEXT("cl_khr_icd");
  default:
    return ANSWER_TEXT("Stand-in");
  }
}

static cl_device_type device_type(void) {
  return behaves("gpu") ? CL_DEVICE_TYPE_GPU : CL_DEVICE_TYPE_ACCELERATOR;
}

static cl_int get_device_info(cl_device_id id, cl_device_info what, size_t room, void *target,
                              size_t *size) {
  static const size_t item_sizes[] = {256, 256, 64};
  switch (what) {
  case CL_DEVICE_NAME:
    return ANSWER_TEXT(name);
  case CL_DEVICE_VERSION:
  case CL_DRIVER_VERSION:
    return ANSWER_TEXT(version());
  case CL_DEVICE_EXTENSIONS:
    return ANSWER_TEXT(behaves("nofp64") ? "" : "cl_khr_fp64");
  case CL_DEVICE_TYPE:
    return ANSWER(cl_device_type, device_type());
  case CL_DEVICE_AVAILABLE:
  case CL_DEVICE_COMPILER_AVAILABLE:
    return ANSWER(cl_bool, CL_TRUE);
  case CL_DEVICE_ENDIAN_LITTLE:
    return ANSWER(cl_bool, __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__);
  case CL_DEVICE_GLOBAL_MEM_SIZE:
    return ANSWER(cl_ulong, STAND_IN_MEMORY);
  case CL_DEVICE_MAX_MEM_ALLOC_SIZE:
    return ANSWER(cl_ulong, STAND_IN_MAX_ALLOCATION);
  case CL_DEVICE_MAX_WORK_ITEM_SIZES:
    return answer(item_sizes, sizeof item_sizes, room, target, size);
  default:
    return CL_INVALID_VALUE;
  }
}

static void on_signal(int number) {
}

static void misbehave(void) {
  if (behaves("crash"))
    abort();
  if (behaves("exit"))
    exit(EXIT_SUCCESS);
  while (behaves("hang"))
    pause();
  if (behaves("rude")) {
    signal(SIGUSR1, on_signal);
    signal(SIGSEGV, on_signal);
    setlocale(LC_ALL, "C.UTF-8");
  }
}

static cl_int get_device_ids(cl_platform_id id, cl_device_type type, cl_uint room,
                             cl_device_id *target, cl_uint *count) {
  misbehave();
  cl_uint present = behaves("twin") ? 2 : 1;
  cl_int status = type & device_type() ? next_status() : CL_DEVICE_NOT_FOUND;
  for (cl_uint i = 0; status == CL_SUCCESS && i < present && i < room; i++)
    target[i] = (cl_device_id)&devices[i];
  if (count)
    *count = status == CL_SUCCESS ? present : 0;
  return status;
}

static cl_int get_platform_ids(cl_uint room, cl_platform_id *target, cl_uint *count) {
  cl_int status = next_status();
  if (status == CL_SUCCESS && room > 0)
    *target = (cl_platform_id)&platform;
  if (status == CL_SUCCESS && count)
    *count = 1;
  return status;
}

EXPORT void *clGetExtensionFunctionAddress(const char *func_name) {
  if (strcmp(func_name, "clGetPlatformInfo") == 0)
    return get_platform_info;
  return strcmp(func_name, "clIcdGetPlatformIDsKHR") == 0 ? get_platform_ids : NULL;
}

/* As a loader it finds nothing. */
EXPORT cl_int clGetPlatformIDs(cl_uint num_entries, cl_platform_id *platforms,
                               cl_uint *num_platforms) {
  misbehave();
  return CL_PLATFORM_NOT_FOUND_KHR;
}

static void read_name(void) {
  Dl_info library;
  dladdr(name, &library);
  char *path = strdupa(library.dli_fname);
  char *file = strrchr(path, '/');
  if (strcmp(file, "/libOpenCL.so.1") == 0) {
    *file = '\0';
    file = strrchr(path, '/');
  }
  snprintf(name, sizeof name, "%s", file + 1);
}

/* The environment is the one thing that copies of this library share. */
static void be_jealous(void) {
  char mark[64];
  snprintf(mark, sizeof mark, "STAND_IN_JEALOUS_%d", (int)getpid());
  if (getenv(mark))
    abort();
  setenv(mark, "1", 1);
}

__attribute__((constructor)) static void load(void) {
  read_name();
  log_event("load");
  if (behaves("stillborn"))
    abort();
  if (behaves("jealous"))
    be_jealous();
  table.clGetPlatformInfo = get_platform_info;
  table.clGetDeviceIDs = get_device_ids;
  table.clGetDeviceInfo = get_device_info;
  add_work_entries();
}
