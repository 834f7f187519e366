# Each peer is a module, built if its library is found. Nothing here is installed.
opencl_loader_dep = dependency('OpenCL', required: false)
opencl_version = '-DCL_TARGET_OPENCL_VERSION=120'
absent = dependency('', required: false)
vkfft_dep = cc.has_header('vkFFT.h') ? declare_dependency() : absent
vkfft_1_3_dep = cc.has_header('vkFFT/vkFFT_Structs/vkFFT_Structs.h') ? vkfft_dep : absent

peers = {
  'cublas': {'source': 'cublas.c', 'needs': [cuda_toolkit_dep], 'link': ['-Wl,-lcublas']},
  'clblast': {
    'source': 'clblast.c',
    'needs': [cc.find_library('clblast', required: false), opencl_loader_dep],
    'args': [opencl_version],
  },
  'openblas': {'source': 'openblas.c', 'needs': [openblas_dep, gpublas_dep]},
  'cufft': {'source': 'cufft.c', 'needs': [cuda_toolkit_dep], 'link': ['-Wl,-lcufft']},
  'fftw': {
    'source': 'fftw.c',
    'needs': [
      dependency('fftw3', required: false),
      dependency('fftw3f', required: false),
      cc.find_library('fftw3_threads', required: false),
      cc.find_library('fftw3f_threads', required: false),
    ],
  },
  'mkl': {
    'source': 'fftw.c',
    'needs': [
      dependency('mkl-sdl', required: false),
      dependency('fftw3', required: false).partial_dependency(includes: true),
    ],
    'args': ['-DPEER_NAME="MKL"'],
  },
  'clfft': {
    'source': 'clfft.c',
    'needs': [dependency('clFFT', required: false), opencl_loader_dep],
    'args': [opencl_version],
  },
  # VkFFT is a 30,000-line generator of kernels, which optimising would only make slow to build.
  # On CUDA, version 1.2 copies its constants outside the stream, and so gives wrong results.
  'vkfft-cuda': {
    'source': 'vkfft.c',
    'needs': [vkfft_1_3_dep, cuda_toolkit_dep],
    'args': ['-DVKFFT_BACKEND=1', '-O0', '-g0'],
    'link': ['-Wl,-lnvrtc,-lcudart'],
  },
  'vkfft-opencl': {
    'source': 'vkfft.c',
    'needs': [vkfft_dep, opencl_loader_dep],
    'args': ['-DVKFFT_BACKEND=3', '-O0', '-g0', opencl_version],
  },
}

peer_files = []
peer_modules = []
foreach name, peer : peers
  found = true
  foreach need : peer['needs']
    found = found and need.found()
  endforeach
  if found
    peer_files += 'peer-@0@.so'.format(name)
    peer_modules += shared_module(
      'peer-' + name,
      peer['source'],
      name_prefix: '',
      c_args: peer.get('args', []),
      link_args: peer.get('link', []),
      dependencies: [
        bench_dep.partial_dependency(compile_args: true, includes: true),
        gpucore_dep,
        m_dep,
        peer['needs'],
      ],
    )
  endif
endforeach

gpucore_compare = executable(
  'gpucore-compare',
  'gpucore-compare.c',
  c_args: '-DPEER_MODULES="@0@"'.format(' '.join(peer_files)),
  dependencies: [bench_dep, gmodule_dep],
  link_depends: peer_modules,
)

if 'peer-fftw.so' in peer_files and openblas_dep.found()
  executable('unchanged-calls', 'unchanged-calls.c', dependencies: [peers['fftw']['needs'], openblas_dep, dl_dep, m_dep])
endif

executable('first-result', 'first-result.c', dependencies: [gpufft_dep, dl_dep])
executable('gemm-tiles', 'gemm-tiles.c', dependencies: [bench_dep, gpublas_internals_dep])
