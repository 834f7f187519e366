opencl_plugin = shared_module(
  'opencl',
  'plugin.c',
  name_prefix: '',
  dependencies: ocl_dep,
  gnu_symbol_visibility: 'hidden',
  install: true,
  install_dir: backend_install_dir,
)
plugins += opencl_plugin
