# The examples are built here for the compiler's and the linter's checks. Users, and the tests, build
# them against an installation with the Makefile.
example_deps = [gpucore_dep, gpufft_dep, gpublas_dep, m_dep]
foreach name, needs : {
  'adopt-cuda': cuda_toolkit_dep,
  'adopt-opencl': dependency('OpenCL', required: false),
  'conjugate-gradients': gpucore_dep,
  'fft-round-trip': gpucore_dep,
  'image-convolution': gpucore_dep,
  'matrix-product': gpucore_dep,
  'mpi-fft': dependency('ompi-c', include_type: 'system', required: false),
  'poisson': gpucore_dep,
  'vector-add': gpucore_dep,
}
  if needs.found()
    executable(
      name,
      name + '.c',
      dependencies: [example_deps, needs],
      link_args: name == 'adopt-cuda' ? '-Wl,-lcudart' : [],
    )
  endif
endforeach

shared_module('host', 'plugin/host.c', name_prefix: '', dependencies: gpucore_dep)
