if not cc.has_header('CL/cl_icd.h', args: '-DCL_TARGET_OPENCL_VERSION=120')
  error('The OpenCL headers are needed (Debian: opencl-c-headers)')
endif

ocl_lib = static_library(
  'ocl',
  'buffer.c',
  'devices.c',
  'dispatch.c',
  'error.c',
  'event.c',
  'host-state.c',
  'kernel.c',
  'nvidia.c',
  'pocl-host.c',
  'program.c',
  'queue.c',
  'signature.c',
  'transfer.c',
  dependencies: [gpucore_dep, dl_dep, threads_dep],
  gnu_symbol_visibility: 'hidden',
)
ocl_dep = declare_dependency(
  link_with: ocl_lib,
  include_directories: '.',
  dependencies: [gpucore_dep, dl_dep, threads_dep],
)
