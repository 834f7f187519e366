/* gpucore-bench: times gpucore alone. */
#include "bench.h"
#include "commands.h"

GPtrArray *(*const bench_load_peers)(const char *const *wanted) = NULL;

int main(int argc, char **argv) {
  return tool_run_commands("gpucore-bench", "Checks and times gpucore's libraries on a device.",
                           bench_commands, argc, argv);
}
