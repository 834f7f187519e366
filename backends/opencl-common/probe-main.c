/* gpucore-probe: starts OpenCL libraries in a process that can be lost.
 *
 *     gpucore-probe driver LIBRARY...
 *     gpucore-probe loader LIBRARY
 *     gpucore-probe loader-alone LIBRARY
 *
 * It loads the libraries in order and lists their devices, writing the records that verdict.h
 * describes to descriptor 3 as it goes. Only a last record "done" means success: a driver may call
 * exit(0). */
#include "dispatch.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <link.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <unistd.h>

#define REPLY_FD 3

static void reply(const char *tag, const char *value) {
  dprintf(REPLY_FD, "%s %s%c", tag, value, '\0');
}

static int reply_file(struct dl_phdr_info *object, size_t size, void *data) {
  (void)size;
  (void)data;
  if (strchr(object->dlpi_name, '/'))
    reply("file", object->dlpi_name);
  return 0;
}

static void describe_loader(void *library) {
  void *(CL_API_CALL * look_up)(const char *) = dlsym(library, "clGetExtensionFunctionAddress");
  void *query = look_up ? look_up("clGetICDLoaderInfoOCLICD") : NULL;
  /* Khronos's loader has taken this function over from ocl-icd, so ask for the name. */
  enum {
    LOADER_NAME = 3
  };
  char name[256] = "";
  if (query)
    ((cl_int(CL_API_CALL *)(cl_uint, size_t, void *, size_t *))query)(LOADER_NAME, sizeof name - 1,
                                                                      name, NULL);
  if (strcmp(name, "OpenCL ICD Loader") == 0)
    reply("ocl-icd", "");
  if (dlsym(library, "clCreateBufferWithProperties"))
    reply("opencl-3", "");
}

static void start_platforms(OclListPlatforms entry) {
  cl_platform_id platforms[OCL_MAX_PLATFORMS];
  cl_uint count = ocl_list_platforms(entry, platforms);
  for (cl_uint i = 0; i < count; i++) {
    cl_device_id devices[OCL_MAX_DEVICES];
    cl_uint device_count = ocl_list_devices(platforms[i], devices);
    for (cl_uint j = 0; j < device_count; j++) {
      char name[1024] = "";
      ocl_dispatch(devices[j])
          ->clGetDeviceInfo(devices[j], CL_DEVICE_NAME, sizeof name - 1, name, NULL);
      reply("device", name);
    }
  }
}

static void start(const char *name, int is_loader) {
  void *library = dlopen(name, RTLD_NOW | RTLD_LOCAL);
  struct link_map *map;
  if (!library || dlinfo(library, RTLD_DI_LINKMAP, &map) != 0) {
    reply("error", dlerror());
    _exit(1);
  }
  reply("path", map->l_name);
  dl_iterate_phdr(reply_file, NULL);
  OclListPlatforms entry = is_loader ? ocl_loader_entry(library) : ocl_driver_entry(library);
  if (!entry) {
    reply("error", is_loader ? "it has no clGetPlatformIDs" : "it has no clIcdGetPlatformIDsKHR");
    _exit(1);
  }
  if (is_loader)
    describe_loader(library);
  start_platforms(entry);
}

int main(int argc, char **argv) {
  if (argc < 3 || fcntl(REPLY_FD, F_SETFD, FD_CLOEXEC) != 0) {
    fputs("gpucore-probe is run by gpucore's plugins; try gpucore-info --doctor\n", stderr);
    return 2;
  }
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
  if (strcmp(argv[1], "loader-alone") == 0) {
    setenv("OCL_ICD_VENDORS", "/dev/null", 1);
    unsetenv("OCL_ICD_FILENAMES");
  }
  reply("hello", "");
  for (int i = 2; i < argc; i++)
    start(argv[i], strcmp(argv[1], "driver") != 0);
  dl_iterate_phdr(reply_file, NULL);
  reply("done", "");
  /* A driver's exit handlers are not on trial. */
  _exit(0);
}
