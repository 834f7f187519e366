fftwl_dep = dependency('fftw3l', required: get_option('tests'))
if not fftwl_dep.found()
  test('fft needs FFTW', find_program('sh'), args: ['-c', 'exit 77'], suite: 'fft')
  subdir_done()
endif

inner_headers = [codegen_dep.partial_dependency(includes: true), embedded_dep.partial_dependency(includes: true)]
harness_deps = [gpufft_dep, gpucore_dep, inner_headers, tool_dep, cmocka_dep, fftwl_dep]
fft_harness_dep = declare_dependency(
  link_with: static_library(
    'fft-harness',
    'harness/callbacks.c',
    'harness/case-words.c',
    'harness/case.c',
    'harness/dense.c',
    'harness/image.c',
    'harness/reference.c',
    'harness/suite.c',
    'harness/trial.c',
    dependencies: harness_deps,
  ),
  include_directories: 'harness',
  dependencies: harness_deps,
)

executable('fft-check', 'fft-check.c', dependencies: fft_harness_dep)
executable('fft-sweep', 'fft-sweep.c', dependencies: fft_harness_dep)

# Every plan costs a compile, so the GPU family, which is slow to compile on a CPU, takes a share.
fft_topics = {
  'batches': '0/1',
  'callbacks': '0/3',
  'complex': '0/3',
  'convolution': '0/3',
  'general': '0/1',
  'huge': '',
  'layouts': '1/3',
  'plans': '',
  'properties': '1/3',
  'real': '2/3',
  'refusals': '',
  'trigonometric': '0/5',
}
fft_tests = {}
foreach topic, gpu_family_shard : fft_topics
  program = executable('test-' + topic, 'test-' + topic + '.c', dependencies: fft_harness_dep)
  fft_tests += {topic: program}
  test('fft-' + topic, program, env: test_env, depends: plugins, suite: 'fft', timeout: 600)
  if gpu_family_shard != ''
    test(
      'fft-@0@-gpu-family'.format(topic),
      program,
      env: test_env + {'GPUFFT_FAMILY': 'gpu', 'GPUCORE_TEST_SHARD': gpu_family_shard},
      depends: plugins,
      suite: 'fft',
      timeout: 600,
    )
  endif
endforeach

test(
  'fft-oclgrind',
  find_program('../run-on-oclgrind'),
  args: [fft_tests['properties'], 'random_*'],
  env: test_env,
  depends: plugins,
  suite: ['fft', 'unsanitised'],
  timeout: 600,
)

test(
  'fft-general-oclgrind',
  find_program('../run-on-oclgrind'),
  args: [fft_tests['general'], 'strides'],
  env: test_env,
  depends: plugins,
  suite: ['fft', 'unsanitised'],
  timeout: 600,
)

# The stand-in driver behaves as its file's name says. It runs no transform, but Mesa's does.
no_fp64_driver = custom_target(
  input: stand_in,
  output: 'libnofp64.so',
  command: ['cp', '@INPUT@', '@OUTPUT@'],
)
foreach name, run : {
  'without-fp64': {
    'args': ['plans', 'double_needs_fp64'],
    'env': {'GPUCORE_DEVICE': 'opencl', 'OCL_ICD_VENDORS': no_fp64_driver.full_path()},
  },
  'rusticl': {
    'args': ['plans', '*_fp64'],
    'env': {'GPUCORE_DEVICE': 'llvmpipe', 'RUSTICL_ENABLE': 'llvmpipe'},
  },
  'work-groups-of-32': {
    'args': ['complex', 'mixed_radices'],
    'env': {'GPUCORE_DEVICE': 'pocl', 'GPUFFT_FAMILY': 'gpu', 'POCL_MAX_WORK_GROUP_SIZE': '32'},
  },
}
  test(
    'fft-' + name,
    fft_tests[run['args'][0]],
    args: run['args'][1],
    env: test_env + run['env'],
    depends: [plugins, no_fp64_driver],
    suite: 'fft',
    timeout: 600,
  )
endforeach
