stand_in = shared_library(
  'stand-in',
  'platform.c',
  'work.c',
  include_directories: ocl_includes,
  dependencies: dl_dep,
  gnu_symbol_visibility: 'hidden',
)
stand_in_dep = declare_dependency(link_with: stand_in, include_directories: ['.', ocl_includes])

foreign_plugin = shared_module('foreign', 'foreign-plugin.c', name_prefix: '')
