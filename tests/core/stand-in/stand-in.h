/* A stand-in for an OpenCL driver, and for an old loader. It computes at once, in host memory, and
 * whatever it is asked to build has one kernel:
 *
 *     kernel void square(global float *x, float offset)    x[i] = x[i] * x[i] + offset
 *
 * Each copy of the library is a driver of its own. Words in its file's name, or in its folder's if
 * it is called libOpenCL.so.1, say how it behaves:
 *
 * | gpu, twin          | its device is a GPU and not an accelerator; there are two        |
 * | nofp64, ancient    | it has no doubles; it is of OpenCL 1.1                           |
 * | crash, hang, exit  | it does that when its devices are listed                         |
 * | stillborn          | it crashes when it is loaded                                     |
 * | jealous            | it crashes if another jealous one is loaded                      |
 * | rude               | it takes SIGUSR1 and SIGSEGV, and changes the locale             |
 * | wrong, fragile     | its kernel gives wrong results; its kernel crashes               |
 *
 * If $STAND_IN_LOG names a file, it adds a line "PROGRAM EVENT" to it for "load" and "compile". */
#ifndef STAND_IN_H
#define STAND_IN_H

#include "dispatch.h"

#define STAND_IN_MEMORY (64 << 20)
#define STAND_IN_MAX_ALLOCATION (16 << 20)

#pragma GCC visibility push(default)

/* Makes the `nth` call from now fail with `status`, counting from 1. Calls that retain or release
 * never fail and are not counted. */
void stand_in_fail_call(unsigned nth, cl_int status);
int stand_in_failure_is_pending(void);

/* The contexts, queues, buffers, events, programs and kernels that are alive. */
int stand_in_count_objects(void);

#pragma GCC visibility pop

#endif
