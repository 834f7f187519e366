/* The types of the CUDA driver API under NVIDIA's names, and a table of its functions. */
#pragma once

#include "libcuda-facts.h"

#include <stddef.h>
#include <stdint.h>

#define LIBCUDA_ENUMERATOR(name, value) name = (value),
typedef enum {
  LIBCUDA_RESULTS(LIBCUDA_ENUMERATOR)
} CUresult;
typedef enum {
  LIBCUDA_DEVICE_ATTRIBUTES(LIBCUDA_ENUMERATOR)
} CUdevice_attribute;
typedef enum {
  LIBCUDA_FUNCTION_ATTRIBUTES(LIBCUDA_ENUMERATOR)
} CUfunction_attribute;
typedef enum {
  LIBCUDA_POINTER_ATTRIBUTES(LIBCUDA_ENUMERATOR)
} CUpointer_attribute;
typedef enum {
  LIBCUDA_JIT_OPTIONS(LIBCUDA_ENUMERATOR)
} CUjit_option;
enum {
  LIBCUDA_OTHER_CONSTANTS(LIBCUDA_ENUMERATOR) LIBCUDA_STREAMS(LIBCUDA_ENUMERATOR)
};

typedef int CUdevice;
typedef unsigned long long CUdeviceptr;
typedef struct CUctx_st *CUcontext;
typedef struct CUstream_st *CUstream;
typedef struct CUevent_st *CUevent;
typedef struct CUmod_st *CUmodule;
typedef struct CUlib_st *CUlibrary;
typedef unsigned CUlibraryOption;
typedef struct CUfunc_st *CUfunction;

typedef struct {
  unsigned id;
  union {
    _Alignas(8) char pad[64];
    struct {
      unsigned x, y, z;
    } clusterDim;
  } value;
} CUlaunchAttribute;

typedef struct {
  unsigned gridDimX, gridDimY, gridDimZ;
  unsigned blockDimX, blockDimY, blockDimZ;
  unsigned sharedMemBytes;
  CUstream hStream;
  CUlaunchAttribute *attrs;
  unsigned numAttrs;
} CUlaunchConfig;

typedef struct {
  _Alignas(128) uint64_t opaque[16];
} CUtensorMap;
typedef unsigned CUtensorMapDataType, CUtensorMapInterleave, CUtensorMapSwizzle,
    CUtensorMapL2promotion, CUtensorMapFloatOOBfill;

#define LIBCUDA_ASSERT_LAYOUT(expression, value)                                                   \
  _Static_assert((expression) == (value), #expression);
LIBCUDA_LAYOUTS(LIBCUDA_ASSERT_LAYOUT)

// NOLINTNEXTLINE(bugprone-macro-parentheses): the arguments are a declarator's parts
#define LIBCUDA_MEMBER(name, suffix, parameters) CUresult(*name) parameters;
typedef struct {
  LIBCUDA_FUNCTIONS(LIBCUDA_MEMBER)
  LIBCUDA_OPTIONAL_FUNCTIONS(LIBCUDA_MEMBER)
} Libcuda;
