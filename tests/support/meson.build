test_support_lib = static_library(
  'test-support',
  'assertions.c',
  'guards.c',
  'runner.c',
  'sanitizers.c',
  dependencies: [gpucore_dep, cmocka_dep],
)
test_support_dep = declare_dependency(
  link_whole: test_support_lib,
  include_directories: '.',
  dependencies: [gpucore_dep, cmocka_dep, m_dep],
)

# For tests that use a device: test(..., env: test_env, depends: plugins). Kernels are cached in the
# build folder, by the driver alone: pocl compiles a program again to hand over its binary.
test_env = {
  'GPUCORE_CACHE': 'off',
  'GPUCORE_PROBE': 'off',
  'XDG_CACHE_HOME': meson.project_build_root() / 'test-cache',
}
