/* gpucore-calc: computes on the arrays in NumPy's .npy files. */
#include "calc.h"

int main(int argc, char **argv) {
  const ToolCommand *const families[] = {calc_transform_commands, calc_convolve_commands,
                                         calc_matmul_commands, NULL};
  return tool_run_commands("gpucore-calc", "Computes on a device with the arrays in .npy files.",
                           families, argc, argv);
}
