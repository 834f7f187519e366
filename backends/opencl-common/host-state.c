/* Saves and restores the process's signal handlers and locale. */
#include "host-state.h"

#include <glib.h>
#include <locale.h>
#include <pthread.h>

/* Without it, one thread could save what a driver has just done on another. */
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

void host_state_save(HostState *state) {
  pthread_mutex_lock(&lock);
  for (int number = 1; number < HOST_STATE_SIGNALS; number++)
    sigaction(number, NULL, &state->actions[number]);
  sigaltstack(NULL, &state->signal_stack);
  state->locale = g_strdup(setlocale(LC_ALL, NULL));
}

/* Only what changed is set: setting an action can discard a pending signal, and setlocale() races
 * with every other thread. */
void host_state_restore(HostState *state) {
  for (int number = 1; number < HOST_STATE_SIGNALS; number++) {
    const struct sigaction *saved = &state->actions[number];
    struct sigaction now;
    if (sigaction(number, NULL, &now) == 0 && now.sa_handler != saved->sa_handler)
      sigaction(number, saved, NULL);
  }
  stack_t stack;
  if (sigaltstack(NULL, &stack) == 0 && stack.ss_sp != state->signal_stack.ss_sp)
    sigaltstack(&state->signal_stack, NULL);
  if (g_strcmp0(setlocale(LC_ALL, NULL), state->locale) != 0)
    setlocale(LC_ALL, state->locale);
  g_clear_pointer(&state->locale, g_free);
  pthread_mutex_unlock(&lock);
}
