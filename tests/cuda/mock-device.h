/* What the tests that run the plugin on the mock driver share. */
#pragma once

#include "mock-cuda.h"

#include <gpucore.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

/* The cards of mock_device_set_up(). */
#define H100 "cuda:0"
#define TESLA_T4 "cuda:1"

/* The `state` of each test: a queue on the H100. Tearing down checks that no handle is left. */
int mock_device_set_up(void **state);
int mock_device_tear_down(void **state);
#define MOCK_DEVICE_TEST(name)                                                                     \
  cmocka_unit_test_setup_teardown(name, mock_device_set_up, mock_device_tear_down)

GpucoreQueue *open_queue(const char *selector);

/* The program's first kernel. Fails the test if it does not build. */
GpucoreKernel *build_kernel(GpucoreQueue *queue, GpucoreLanguage language, const char *source);

/* Checks the error's code and a part of its message, and clears it. */
void expect_error(GError **error, GpucoreError code, const char *part);

/* The last launch that the driver accepted. */
typedef struct {
  CUlaunchConfig config;
  guint cluster_size;
  guint64 parameters[16];
} SeenLaunch;

/* Launches are copied to `seen` from now on. `sizes` has each parameter's, and ends in 0. */
void watch_launches(SeenLaunch *seen, const gsize *sizes);
