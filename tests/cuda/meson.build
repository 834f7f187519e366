cuda_toolkit = ['/usr/local/cuda', '/opt/cuda']
cuda_include_args = []
foreach folder : cuda_toolkit
  cuda_include_args += ['-idirafter', folder / 'include']
endforeach

test(
  'facts',
  executable(
    'test-facts',
    'test-facts.c',
    c_args: cuda_include_args,
    include_directories: mock_cuda_includes,
    dependencies: glib_dep,
  ),
  suite: 'cuda',
)

mock_device = static_library(
  'mock-device',
  'mock-device.c',
  dependencies: [gpucore_dep, mock_cuda_dep, cmocka_dep],
)

foreach name : ['faults', 'launch', 'memory']
  test(
    name,
    executable(
      'test-' + name,
      'test-' + name + '.c',
      link_with: mock_device,
      dependencies: [gpucore_dep, mock_cuda_dep, cmocka_dep],
    ),
    env: mock_cuda_env,
    depends: cuda_plugin,
    suite: 'cuda',
  )
endforeach
