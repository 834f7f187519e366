subdir('generate')

gpufft_sources = files(
  'batch.c',
  'check.c',
  'compile.c',
  'convolution.c',
  'describe.c',
  'descriptor.c',
  'device.c',
  'element-types.c',
  'execute.c',
  'general/host-double.c',
  'general/host-float.c',
  'general/launch.c',
  'general/lines-trigonometric.c',
  'general/lines.c',
  'general/passes.c',
  'general/primes.c',
  'general/sweep.c',
  'layout.c',
  'lengths.c',
  'pass-rules.c',
  'plan.c',
  'planner.c',
  'recipe-long-real.c',
  'recipe-trigonometric.c',
  'recipe.c',
  'specialise.c',
  'spectra.c',
  'storage.c',
  'transform.c',
)

libgpufft = shared_library(
  'gpufft',
  gpufft_sources,
  embed_kernels.process(fft_kernel_files),
  c_args: partial_initialiser_args,
  dependencies: [embedded_dep, gpucore_dep, fft_kernels_dep, m_dep],
  gnu_symbol_visibility: 'hidden',
  link_args: '-Wl,--version-script=' + meson.current_source_dir() / 'gpufft.map',
  link_depends: 'gpufft.map',
  kwargs: installed_library,
)

install_headers('gpufft.h', subdir: 'gpucore')
pkgconfig.generate(
  libgpufft,
  description: 'Fourier, cosine and sine transforms and convolution, on any gpucore device',
  requires: libgpucore,
  subdirs: 'gpucore',
)

gpufft_dep = declare_dependency(
  link_with: libgpufft,
  include_directories: '.',
  dependencies: gpucore_dep,
)
meson.override_dependency('gpufft', gpufft_dep)
