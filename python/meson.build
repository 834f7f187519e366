python = import('python').find_installation('python3', required: get_option('python'))
if not python.found()
  subdir_done()
endif

package_dir = get_option('prefix') / python.get_install_dir(pure: true) / 'gpucore'
install_subdir(
  'gpucore',
  install_dir: package_dir,
  strip_directory: true,
  exclude_directories: ['__pycache__', 'fft/__pycache__'],
)

# The package finds the libraries relative to itself, so an installation can be moved.
configure_file(
  output: 'library-path.txt',
  command: [
    'realpath',
    '-sm',
    '--relative-to=' + package_dir,
    get_option('prefix') / get_option('libdir'),
  ],
  capture: true,
  install_dir: package_dir,
)
