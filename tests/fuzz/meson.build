test(
  'fuzz',
  find_program('run'),
  args: meson.project_build_root(),
  depends: cuda_plugin,
  suite: ['core', 'unsanitised'],
  timeout: 300,
)
