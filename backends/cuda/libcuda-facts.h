/* The constants and functions of the CUDA driver that the plugin uses, as lists.
 *
 * libcuda.h makes declarations of them, so that no CUDA toolkit is needed to build, and
 * tests/cuda/test-headers.c checks them against the toolkit's header where there is one. */
#pragma once

#define LIBCUDA_RESULTS(X)                                                                         \
  X(CUDA_SUCCESS, 0)                                                                               \
  X(CUDA_ERROR_INVALID_VALUE, 1)                                                                   \
  X(CUDA_ERROR_OUT_OF_MEMORY, 2)                                                                   \
  X(CUDA_ERROR_NOT_INITIALIZED, 3)                                                                 \
  X(CUDA_ERROR_DEINITIALIZED, 4)                                                                   \
  X(CUDA_ERROR_STUB_LIBRARY, 34)                                                                   \
  X(CUDA_ERROR_DEVICE_UNAVAILABLE, 46)                                                             \
  X(CUDA_ERROR_NO_DEVICE, 100)                                                                     \
  X(CUDA_ERROR_INVALID_DEVICE, 101)                                                                \
  X(CUDA_ERROR_INVALID_IMAGE, 200)                                                                 \
  X(CUDA_ERROR_INVALID_CONTEXT, 201)                                                               \
  X(CUDA_ERROR_NO_BINARY_FOR_GPU, 209)                                                             \
  X(CUDA_ERROR_ECC_UNCORRECTABLE, 214)                                                             \
  X(CUDA_ERROR_INVALID_PTX, 218)                                                                   \
  X(CUDA_ERROR_NVLINK_UNCORRECTABLE, 220)                                                          \
  X(CUDA_ERROR_JIT_COMPILER_NOT_FOUND, 221)                                                        \
  X(CUDA_ERROR_UNSUPPORTED_PTX_VERSION, 222)                                                       \
  X(CUDA_ERROR_INVALID_SOURCE, 300)                                                                \
  X(CUDA_ERROR_OPERATING_SYSTEM, 304)                                                              \
  X(CUDA_ERROR_INVALID_HANDLE, 400)                                                                \
  X(CUDA_ERROR_NOT_FOUND, 500)                                                                     \
  X(CUDA_ERROR_NOT_READY, 600)                                                                     \
  X(CUDA_ERROR_ILLEGAL_ADDRESS, 700)                                                               \
  X(CUDA_ERROR_LAUNCH_OUT_OF_RESOURCES, 701)                                                       \
  X(CUDA_ERROR_LAUNCH_TIMEOUT, 702)                                                                \
  X(CUDA_ERROR_CONTEXT_IS_DESTROYED, 709)                                                          \
  X(CUDA_ERROR_ASSERT, 710)                                                                        \
  X(CUDA_ERROR_HARDWARE_STACK_ERROR, 714)                                                          \
  X(CUDA_ERROR_ILLEGAL_INSTRUCTION, 715)                                                           \
  X(CUDA_ERROR_MISALIGNED_ADDRESS, 716)                                                            \
  X(CUDA_ERROR_INVALID_ADDRESS_SPACE, 717)                                                         \
  X(CUDA_ERROR_INVALID_PC, 718)                                                                    \
  X(CUDA_ERROR_LAUNCH_FAILED, 719)                                                                 \
  X(CUDA_ERROR_NOT_SUPPORTED, 801)                                                                 \
  X(CUDA_ERROR_SYSTEM_DRIVER_MISMATCH, 803)                                                        \
  X(CUDA_ERROR_COMPAT_NOT_SUPPORTED_ON_DEVICE, 804)                                                \
  X(CUDA_ERROR_INVALID_CLUSTER_SIZE, 912)                                                          \
  X(CUDA_ERROR_UNKNOWN, 999)

#define LIBCUDA_DEVICE_ATTRIBUTES(X)                                                               \
  X(CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_BLOCK, 1)                                                  \
  X(CU_DEVICE_ATTRIBUTE_MAX_BLOCK_DIM_X, 2)                                                        \
  X(CU_DEVICE_ATTRIBUTE_MAX_BLOCK_DIM_Y, 3)                                                        \
  X(CU_DEVICE_ATTRIBUTE_MAX_BLOCK_DIM_Z, 4)                                                        \
  X(CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_X, 5)                                                         \
  X(CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_Y, 6)                                                         \
  X(CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_Z, 7)                                                         \
  X(CU_DEVICE_ATTRIBUTE_TOTAL_CONSTANT_MEMORY, 9)                                                  \
  X(CU_DEVICE_ATTRIBUTE_WARP_SIZE, 10)                                                             \
  X(CU_DEVICE_ATTRIBUTE_CLOCK_RATE, 13)                                                            \
  X(CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT, 16)                                                  \
  X(CU_DEVICE_ATTRIBUTE_COMPUTE_MODE, 20)                                                          \
  X(CU_DEVICE_ATTRIBUTE_L2_CACHE_SIZE, 38)                                                         \
  X(CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR, 75)                                              \
  X(CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR, 76)                                              \
  X(CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_MULTIPROCESSOR, 81)                                  \
  X(CU_DEVICE_ATTRIBUTE_MAX_REGISTERS_PER_MULTIPROCESSOR, 82)                                      \
  X(CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN, 97)                                     \
  X(CU_DEVICE_ATTRIBUTE_CLUSTER_LAUNCH, 120)                                                       \
  X(CU_DEVICE_ATTRIBUTE_TENSOR_MAP_ACCESS_SUPPORTED, 127)

#define LIBCUDA_FUNCTION_ATTRIBUTES(X)                                                             \
  X(CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK, 0)                                                    \
  X(CU_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES, 1)                                                        \
  X(CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES, 8)                                            \
  X(CU_FUNC_ATTRIBUTE_NON_PORTABLE_CLUSTER_SIZE_ALLOWED, 14)

#define LIBCUDA_POINTER_ATTRIBUTES(X) X(CU_POINTER_ATTRIBUTE_DEVICE_POINTER, 3)

#define LIBCUDA_JIT_OPTIONS(X)                                                                     \
  X(CU_JIT_INFO_LOG_BUFFER, 3)                                                                     \
  X(CU_JIT_INFO_LOG_BUFFER_SIZE_BYTES, 4)                                                          \
  X(CU_JIT_ERROR_LOG_BUFFER, 5)                                                                    \
  X(CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES, 6)

#define LIBCUDA_OTHER_CONSTANTS(X)                                                                 \
  X(CU_COMPUTEMODE_PROHIBITED, 2)                                                                  \
  X(CU_EVENT_DEFAULT, 0)                                                                           \
  X(CU_LAUNCH_ATTRIBUTE_CLUSTER_DIMENSION, 4)                                                      \
  X(CU_MEMHOSTALLOC_DEVICEMAP, 2)                                                                  \
  X(CU_STREAM_DEFAULT, 0)                                                                          \
  X(CU_TENSOR_MAP_DATA_TYPE_UINT8, 0)                                                              \
  X(CU_TENSOR_MAP_DATA_TYPE_UINT16, 1)                                                             \
  X(CU_TENSOR_MAP_DATA_TYPE_UINT32, 2)                                                             \
  X(CU_TENSOR_MAP_DATA_TYPE_UINT64, 4)                                                             \
  X(CU_TENSOR_MAP_FLOAT_OOB_FILL_NONE, 0)                                                          \
  X(CU_TENSOR_MAP_INTERLEAVE_NONE, 0)                                                              \
  X(CU_TENSOR_MAP_L2_PROMOTION_L2_128B, 2)                                                         \
  X(CU_TENSOR_MAP_SWIZZLE_NONE, 0)                                                                 \
  X(CU_TENSOR_MAP_SWIZZLE_32B, 1)                                                                  \
  X(CU_TENSOR_MAP_SWIZZLE_64B, 2)                                                                  \
  X(CU_TENSOR_MAP_SWIZZLE_128B, 3)

/* Handles that stand for default streams. */
#define LIBCUDA_STREAMS(X) X(CU_STREAM_LEGACY, 1) X(CU_STREAM_PER_THREAD, 2)

/* Both libcuda.h and the toolkit's header must lay their structs out like this. */
#define LIBCUDA_LAYOUTS(X)                                                                         \
  X(sizeof(CUdeviceptr), 8)                                                                        \
  X(sizeof(CUtensorMap), 128)                                                                      \
  X(sizeof(CUlaunchAttribute), 72)                                                                 \
  X(offsetof(CUlaunchAttribute, value.clusterDim.x), 8)                                            \
  X(offsetof(CUlaunchAttribute, value.clusterDim.z), 16)                                           \
  X(sizeof(CUlaunchConfig), 56)                                                                    \
  X(offsetof(CUlaunchConfig, blockDimX), 12)                                                       \
  X(offsetof(CUlaunchConfig, sharedMemBytes), 24)                                                  \
  X(offsetof(CUlaunchConfig, hStream), 32)                                                         \
  X(offsetof(CUlaunchConfig, attrs), 40)                                                           \
  X(offsetof(CUlaunchConfig, numAttrs), 48)

/* X(name after "cu", suffix of the symbol, parameters). Every driver since CUDA 11.0 has these. */
// clang-format off
#define LIBCUDA_FUNCTIONS(X)                                                                       \
  X(Init, , (unsigned flags))                                                                      \
  X(DriverGetVersion, , (int *version))                                                            \
  X(GetErrorName, , (CUresult result, const char **name))                                          \
  X(GetErrorString, , (CUresult result, const char **text))                                        \
  X(DeviceGetCount, , (int *count))                                                                \
  X(DeviceGet, , (CUdevice *device, int ordinal))                                                  \
  X(DeviceGetName, , (char *name, int size, CUdevice device))                                      \
  X(DeviceGetAttribute, , (int *value, CUdevice_attribute attribute, CUdevice device))             \
  X(DeviceTotalMem, _v2, (size_t *size, CUdevice device))                                          \
  X(DevicePrimaryCtxRetain, , (CUcontext *context, CUdevice device))                               \
  X(DevicePrimaryCtxRelease, _v2, (CUdevice device))                                               \
  X(CtxGetCurrent, , (CUcontext *context))                                                         \
  X(CtxPushCurrent, _v2, (CUcontext context))                                                      \
  X(CtxPopCurrent, _v2, (CUcontext *context))                                                      \
  X(CtxGetDevice, , (CUdevice *device))                                                            \
  X(CtxSynchronize, , (void))                                                                      \
  X(CtxEnablePeerAccess, , (CUcontext peer, unsigned flags))                                       \
  X(MemAlloc, _v2, (CUdeviceptr *address, size_t size))                                            \
  X(MemFree, _v2, (CUdeviceptr address))                                                           \
  X(MemGetInfo, _v2, (size_t *free_size, size_t *total_size))                                      \
  X(MemHostAlloc, , (void **pointer, size_t size, unsigned flags))                                 \
  X(MemHostGetDevicePointer, _v2, (CUdeviceptr *address, void *pointer, unsigned flags))           \
  X(MemFreeHost, , (void *pointer))                                                                \
  X(MemcpyAsync, , (CUdeviceptr target, CUdeviceptr source, size_t size, CUstream stream))         \
  X(MemcpyPeerAsync, , (CUdeviceptr target, CUcontext target_context, CUdeviceptr source,          \
                        CUcontext source_context, size_t size, CUstream stream))                   \
  X(MemsetD8Async, , (CUdeviceptr target, unsigned char value, size_t count, CUstream stream))     \
  X(MemsetD16Async, , (CUdeviceptr target, unsigned short value, size_t count, CUstream stream))   \
  X(MemsetD32Async, , (CUdeviceptr target, unsigned value, size_t count, CUstream stream))         \
  X(PointerGetAttribute, , (void *value, CUpointer_attribute attribute, CUdeviceptr address))      \
  X(StreamCreate, , (CUstream *stream, unsigned flags))                                            \
  X(StreamDestroy, _v2, (CUstream stream))                                                         \
  X(StreamGetCtx, , (CUstream stream, CUcontext *context))                                         \
  X(StreamQuery, , (CUstream stream))                                                              \
  X(StreamSynchronize, , (CUstream stream))                                                        \
  X(StreamWaitEvent, , (CUstream stream, CUevent event, unsigned flags))                           \
  X(EventCreate, , (CUevent *event, unsigned flags))                                               \
  X(EventDestroy, _v2, (CUevent event))                                                            \
  X(EventRecord, , (CUevent event, CUstream stream))                                               \
  X(EventQuery, , (CUevent event))                                                                 \
  X(EventSynchronize, , (CUevent event))                                                           \
  X(EventElapsedTime, , (float *milliseconds, CUevent start, CUevent end))                         \
  X(ModuleLoadDataEx, , (CUmodule *module, const void *image, unsigned option_count,               \
                         CUjit_option *options, void **values))                                    \
  X(ModuleUnload, , (CUmodule module))                                                             \
  X(ModuleGetFunction, , (CUfunction *function, CUmodule module, const char *name))                \
  X(FuncGetAttribute, , (int *value, CUfunction_attribute attribute, CUfunction function))         \
  X(FuncSetAttribute, , (CUfunction function, CUfunction_attribute attribute, int value))          \
  X(LaunchKernel, , (CUfunction function, unsigned grid_x, unsigned grid_y, unsigned grid_z,       \
                     unsigned block_x, unsigned block_y, unsigned block_z, unsigned shared_size,   \
                     CUstream stream, void **parameters, void **extra))

/* Since CUDA 11.8; libraries and tensor maps since 12.0. */
#define LIBCUDA_OPTIONAL_FUNCTIONS(X)                                                              \
  X(LibraryLoadData, ,                                                                             \
    (CUlibrary *library, const void *image, CUjit_option *options, void **values,                  \
     unsigned option_count, CUlibraryOption *load_options, void **load_values,                     \
     unsigned load_option_count))                                                                  \
  X(LibraryGetModule, , (CUmodule *module, CUlibrary library))                                     \
  X(LibraryUnload, , (CUlibrary library))                                                          \
  X(LaunchKernelEx, , (const CUlaunchConfig *config, CUfunction function, void **parameters,       \
                       void **extra))                                                              \
  X(OccupancyMaxPotentialClusterSize, ,                                                            \
    (int *size, CUfunction function, const CUlaunchConfig *config))                                \
  X(TensorMapEncodeTiled, ,                                                                        \
    (CUtensorMap *map, CUtensorMapDataType type, uint32_t rank, void *address,                     \
     const uint64_t *extents, const uint64_t *strides, const uint32_t *box, const uint32_t *steps, \
     CUtensorMapInterleave interleave, CUtensorMapSwizzle swizzle,                                 \
     CUtensorMapL2promotion promotion, CUtensorMapFloatOOBfill fill))
// clang-format on
