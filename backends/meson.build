# Each plugin adds its target to this list.
plugins = []
subdir('opencl-common')
subdir('opencl')
subdir('pocl')
subdir('cuda')

# The build tree has the layout of an installation: libgpucore finds the plugins beside itself.
run_command('mkdir', '-p', backend_build_dir, check: true)
foreach plugin : plugins
  run_command('ln', '-sfr', plugin.full_path(), backend_build_dir, check: true)
endforeach
