opencl_plugin = shared_module(
  'opencl',
  'diagnose.c',
  'loader.c',
  'plugin.c',
  name_prefix: '',
  dependencies: ocl_dep,
  gnu_symbol_visibility: 'hidden',
  install: true,
  install_dir: backend_install_dir,
)
plugins += opencl_plugin
