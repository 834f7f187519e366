blas_kernels_include = include_directories('.')
blas_kernel_files = files(
  'arithmetic.cl',
  'convert.cl',
  'gemm-cpu.cl',
  'gemm-direct.cl',
  'gemm-fma.cl',
  'gemm-mma.cl',
  'gemv-cpu.cl',
  'gemv.cl',
  'pack-bytes.cl',
  'reduce.cl',
  'solve-column.cl',
  'solve-cpu.cl',
  'solve.cl',
  'sum-parts.cl',
  'transpose.cl',
  'update.cl',
)
