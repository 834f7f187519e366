pocl_plugin = shared_module(
  'pocl',
  'plugin.c',
  name_prefix: '',
  dependencies: ocl_dep,
  gnu_symbol_visibility: 'hidden',
  install: true,
  install_dir: backend_install_dir,
)
plugins += pocl_plugin
