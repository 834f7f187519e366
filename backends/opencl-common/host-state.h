/* Undoes what a driver does to its host while it starts: pocl alone takes fifteen signals. */
#ifndef OCL_HOST_STATE_H
#define OCL_HOST_STATE_H

#include <signal.h>

/* The real-time signals are left out: a driver that takes one uses it for itself. */
#define HOST_STATE_SIGNALS 32

typedef struct {
  struct sigaction actions[HOST_STATE_SIGNALS];
  stack_t signal_stack;
  char *locale;
} HostState;

/* Each save is followed by one restore, on the same thread. Other threads' saves wait for it. */
void host_state_save(HostState *state);
void host_state_restore(HostState *state);

#endif
