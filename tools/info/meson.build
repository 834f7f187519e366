gpucore_info = executable(
  'gpucore-info',
  'choose.c',
  'describe.c',
  'doctor.c',
  'known-answer.c',
  'main.c',
  dependencies: [gpucore_dep, tool_dep],
  install: true,
  install_rpath: tool_rpath,
)
