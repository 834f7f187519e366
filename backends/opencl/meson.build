# All but the table is a library of its own, so that tests can reach it.
opencl_private_dep = declare_dependency(
  link_with: static_library(
    'opencl-private',
    'diagnose.c',
    'loader.c',
    dependencies: ocl_dep,
    gnu_symbol_visibility: 'hidden',
  ),
  include_directories: '.',
  dependencies: ocl_dep,
)

plugins += shared_module(
  'opencl',
  'plugin.c',
  name_prefix: '',
  dependencies: opencl_private_dep,
  gnu_symbol_visibility: 'hidden',
  install: true,
  install_dir: backend_install_dir,
)
