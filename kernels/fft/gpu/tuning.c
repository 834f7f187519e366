/* The figures that the GPU family decides by. */
#include "gpu.h"

GpuTuning gpu_tuning = {
    .min_tile_bytes = 16384,
    .step_bytes = 256,
    .thread_bytes = 128,
    .direct_twiddle_bytes = 4096,
    .spare_registers = 32,
    .tile_run_cost = {0, 0.005, 0.04, 0.2, 0.8, 2},
    .step_run_cost = {0, 0.01, 0.3, 1.1, 4, 10},
    .wide_step_cost = 0.3,
    .cut_cost = 0.1,
    .crowding_cost = {0.1, 0.02},
    .cluster_cost = {0, 0.12, 0.2, 0.3, 0.6},
};
