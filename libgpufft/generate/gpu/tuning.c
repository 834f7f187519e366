/* The figures that the GPU family decides by, fitted to timings on an H100. */
#include "gpu.h"

const GpuTuning gpu_tuning = {
    .min_tile_bytes = 12288,
    .step_bytes = 256,
    .narrow_step = 16,
    .thread_bytes = 128,
    .direct_twiddle_bytes = 2048,
    .spare_registers = 32,
    .prefetch_waves = 0.7,
    .pair_block = 0.33,
    .pair_lag = 0.24,
    .ring_lag = 0.3,
    .pair_share = {0.68, 0.9},
    .step_run_cost = {0, 0.05, 0.4, 1.5, 4, 10},
    .wide_step_cost = 0.3,
    .cut_cost = 0.1,
    .tile_run_cost = {0, 0.01, 0.04, 0.15, 0.8, 2},
    .spread_run_share = 0.5,
    .cluster_cost = {0, 0.05, 0.07, 0.1, 0.2},
    .lone_cost = {0.03, 0.12, 0.16, 0.25, 0.55},
    .twin_cost = {0.005, 0.05, 0.06, 0.08, 0.08},
    .lone_waiting_cost = 0.2,
    .idle_cost = 0.3,
    .uneven_cost = {0.5, 0.17, 0.17},
    .convolution_cost = {0.3, 0.08, 0},
};
