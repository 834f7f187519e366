foreach name : ['npy', 'output-file']
  test(
    name,
    executable('test-' + name, 'test-' + name + '.c', dependencies: [tool_dep, cmocka_dep]),
    suite: 'tools',
  )
endforeach

if not is_variable('gpufft_dep')
  subdir_done()
endif

test(
  'bench-check',
  executable('test-bench-check', 'test-bench-check.c', dependencies: [bench_dep, test_support_dep]),
  env: test_env,
  depends: plugins,
  suite: 'tools',
)

foreach name : ['bench_fft', 'calc_fft']
  test(
    name.replace('_', '-'),
    run_pytest,
    args: files('test_@0@.py'.format(name)),
    env: pytest_env,
    depends: [plugins, gpucore_bench, gpucore_calc],
    suite: 'tools',
    timeout: 300,
  )
endforeach
