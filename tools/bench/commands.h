/* The commands that gpucore-bench and gpucore-compare both have. */
#ifndef COMMANDS_H
#define COMMANDS_H

#include "tool.h"

extern const ToolCommand bench_fft_commands[], bench_blas_commands[];
extern const ToolCommand bench_fractal_commands[];

static const ToolCommand *const bench_commands[] = {bench_fft_commands, bench_blas_commands,
                                                    bench_fractal_commands, NULL};

#endif
