openblas_dep = dependency('openblas', required: false)
if not openblas_dep.found()
  test('blas', find_program('sh'), args: ['-c', 'echo OpenBLAS is not installed; exit 77'], suite: 'blas')
  subdir_done()
endif

blas_harness = static_library(
  'blas-harness',
  'harness.c',
  dependencies: [test_support_dep, openblas_dep, gpublas_dep.partial_dependency(includes: true)],
)
blas_test_deps = [declare_dependency(link_with: blas_harness), test_support_dep, openblas_dep, m_dep]
blas_test_env = test_env + {'OPENBLAS_NUM_THREADS': '1'}

foreach name : ['arrays', 'products', 'solvers', 'vectors']
  program = executable('test-' + name, 'test-' + name + '.c', dependencies: [blas_test_deps, gpublas_dep])
  foreach family : ['cpu', 'gpu']
    env = blas_test_env + {'GPUBLAS_KERNELS': family}
    test(name + '-' + family, program, suite: 'blas', env: env, depends: plugins, timeout: 300)
  endforeach
endforeach

test(
  'tiles',
  executable('test-tiles', 'test-tiles.c', dependencies: [blas_test_deps, gpublas_internals_dep]),
  suite: 'blas',
  env: blas_test_env,
  depends: plugins,
  timeout: 300,
)
