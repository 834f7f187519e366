/* Keeps launches of one kernel from overlapping, for pocl before version 6.
 *
 * Those versions load a kernel again for a wider range, or to hand over its binary, and then count
 * the end of a running launch against the wrong copy and abort. One launch fills the CPU anyway.
 * Kernels are told apart by name, since pocl shares equal ones between programs and contexts. */
#ifndef OCL_POCL_TURNS_H
#define OCL_POCL_TURNS_H

#include "dispatch.h"

#include <glib.h>

/* These bracket a launch. The first returns an event that it must wait for, or NULL. The second
 * takes over the launch's event, which is NULL if it failed. */
cl_event pocl_turn_begin(const char *name, cl_context context, cl_command_queue queue);
void pocl_turn_end(const char *name, cl_context context, cl_command_queue queue, cl_event launch);

/* Lets go of the kernel's last launch if that is complete, and with it of its context. */
void pocl_turn_forget(const char *name);

/* If no launch is unfinished, holds new ones back until pocl_turns_resume() and returns TRUE. */
gboolean pocl_turns_pause(void);
void pocl_turns_resume(void);

#endif
