test(
  'codegen-ir',
  executable('test-ir', 'test-ir.c', dependencies: [codegen_dep, test_support_dep]),
  suite: 'codegen',
)

if not is_variable('fft_harness_dep')
  subdir_done()
endif

simulator_dep = declare_dependency(
  link_whole: static_library(
    'simulator',
    'simulator/launch.c',
    'simulator/memory.c',
    'simulator/parse.c',
    'simulator/thread.c',
    dependencies: [mock_cuda_dep, m_dep],
  ),
  dependencies: [mock_cuda_dep, m_dep],
)
simulated_deps = [fft_harness_dep, simulator_dep]
simulated_env = test_env + {'GPUCORE_DEVICE': 'cuda'}

executable('fft-check-simulated', '../fft/fft-check.c', dependencies: simulated_deps)

foreach topic : ['complex', 'convolution', 'layouts', 'properties', 'real', 'trigonometric']
  test(
    'fft-@0@-simulated'.format(topic),
    executable('simulated-' + topic, '../fft/test-@0@.c'.format(topic), dependencies: simulated_deps),
    env: simulated_env,
    depends: plugins,
    suite: ['codegen', 'unsanitised'],
    timeout: 300,
  )
endforeach

gpu_plans = executable('test-gpu-plans', 'test-gpu-plans.c', dependencies: simulated_deps)
foreach name, settings : {
  'sm_90': {'MOCK_CUDA_DEVICES': '90'},
  'sm_86': {'MOCK_CUDA_DEVICES': '86'},
  'sm_75': {'MOCK_CUDA_DEVICES': '75'},
  '32k': {'MOCK_CUDA_DEVICES': '75', 'GPUFFT_LIMITS': 'local=32768,group=256'},
  '64k-wave64': {'MOCK_CUDA_DEVICES': '86', 'GPUFFT_LIMITS': 'local=65536,group=256,wave=64'},
}
  test(
    'fft-plans-for-' + name,
    gpu_plans,
    env: simulated_env + settings,
    depends: plugins,
    suite: 'codegen',
    timeout: 300,
  )
endforeach

ptxas = find_program('ptxas', '/usr/local/cuda/bin/ptxas', required: false)
foreach card : ['75', '90']
  name = 'fft-ptx-assembles-for-sm_' + card
  if ptxas.found()
    test(
      name,
      gpu_plans,
      env: simulated_env + {'MOCK_CUDA_DEVICES': card, 'MOCK_CUDA_PTXAS': ptxas.full_path()},
      depends: plugins,
      suite: ['codegen', 'unsanitised'],
      timeout: 300,
    )
  else
    test(name + ' needs ptxas', find_program('sh'), args: ['-c', 'exit 77'], suite: 'codegen')
  endif
endforeach
