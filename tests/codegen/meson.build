foreach name : ['ir', 'verifier']
  test(
    'codegen-' + name,
    executable('test-' + name, 'test-@0@.c'.format(name), dependencies: [codegen_dep, test_support_dep]),
    suite: 'codegen',
  )
endforeach

subdir('simulator')

ptxas = find_program('ptxas', '/usr/local/cuda/bin/ptxas', required: false)
foreach name, helpers : {'expressions': ['reference.c', 'sheet.c', 'terms.c'], 'statements': []}
  program = executable(
    'test-' + name,
    ['test-@0@.c'.format(name), 'harness.c', helpers],
    c_args: partial_initialiser_args,
    dependencies: [codegen_dep, target_dep, test_support_dep],
  )
  test('ir-' + name, program, env: test_env, depends: plugins, suite: 'codegen', timeout: 300)
  test(
    'ir-@0@-simulated'.format(name),
    program,
    env: simulated_env,
    depends: [plugins, simulator],
    suite: 'codegen',
    timeout: 300,
  )
  # Oclgrind computes some optimised code on vectors of bools wrongly.
  test(
    'ir-@0@-oclgrind'.format(name),
    find_program('../run-on-oclgrind'),
    args: program,
    env: test_env + {'OCLGRIND_BUILD_OPTIONS': '-cl-opt-disable'},
    depends: plugins,
    suite: ['codegen', 'unsanitised'],
    timeout: 300,
  )
  if ptxas.found()
    test(
      'ir-@0@-assemble'.format(name),
      program,
      env: simulated_env + {'MOCK_CUDA_PTXAS': ptxas.full_path()},
      depends: [plugins, simulator],
      suite: ['codegen', 'unsanitised'],
      timeout: 300,
    )
  endif
endforeach

if not is_variable('fft_harness_dep')
  subdir_done()
endif

foreach topic : ['batches', 'complex', 'convolution', 'layouts', 'properties', 'real', 'trigonometric']
  test(
    'fft-@0@-simulated'.format(topic),
    fft_tests[topic],
    args: topic == 'properties' ? 'random_*' : [], # The simulator has no general kernel.
    env: simulated_env,
    depends: [plugins, simulator],
    suite: ['codegen', 'unsanitised'],
    timeout: 300,
  )
endforeach

gpu_plans = executable('test-gpu-plans', 'test-gpu-plans.c', dependencies: fft_harness_dep)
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
    depends: [plugins, simulator],
    suite: name in ['sm_90', '32k'] ? 'codegen' : ['codegen', 'unsanitised'],
    timeout: 300,
  )
endforeach

foreach card : ['75', '90']
  name = 'fft-ptx-assembles-for-sm_' + card
  if ptxas.found()
    test(
      name,
      gpu_plans,
      env: simulated_env + {'MOCK_CUDA_DEVICES': card, 'MOCK_CUDA_PTXAS': ptxas.full_path()},
      depends: [plugins, simulator],
      suite: ['codegen', 'unsanitised'],
      timeout: 300,
    )
  else
    test(name + ' needs ptxas', find_program('sh'), args: ['-c', 'exit 77'], suite: 'codegen')
  endif
endforeach
