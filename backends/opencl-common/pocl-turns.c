/* The last launch of each kernel on pocl. */
#include "pocl-turns.h"

#include <pthread.h>

typedef struct {
  cl_event event; /* Keeps the other two alive. */
  cl_context context;
  cl_command_queue queue;
} Launch;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static GHashTable *last_launches;

static void free_launch(gpointer launch) {
  cl_event event = ((Launch *)launch)->event;
  ocl_dispatch(event)->clReleaseEvent(event);
  g_free(launch);
}

static void enter(void) {
  pthread_mutex_lock(&lock);
  if (!last_launches)
    last_launches = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_launch);
}

static gboolean is_unfinished(const Launch *launch) {
  cl_int state = CL_COMPLETE;
  ocl_dispatch(launch->event)
      ->clGetEventInfo(launch->event, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof state, &state,
                       NULL);
  return state > CL_COMPLETE;
}

cl_event pocl_turn_begin(const char *name, cl_context context, cl_command_queue queue) {
  enter();
  const Launch *last = g_hash_table_lookup(last_launches, name);
  if (!last || last->queue == queue || !is_unfinished(last))
    return NULL;
  if (last->context == context)
    return last->event;
  /* Only the host can wait across contexts. */
  ocl_dispatch(last->event)->clWaitForEvents(1, &last->event);
  return NULL;
}

void pocl_turn_end(const char *name, cl_context context, cl_command_queue queue, cl_event launch) {
  if (launch) {
    Launch *last = g_hash_table_lookup(last_launches, name);
    if (last)
      ocl_dispatch(last->event)->clReleaseEvent(last->event);
    else
      g_hash_table_insert(last_launches, g_strdup(name), last = g_new(Launch, 1));
    *last = (Launch){launch, context, queue};
  }
  pthread_mutex_unlock(&lock);
}

void pocl_turn_forget(const char *name) {
  enter();
  const Launch *last = g_hash_table_lookup(last_launches, name);
  if (last && !is_unfinished(last))
    g_hash_table_remove(last_launches, name);
  pthread_mutex_unlock(&lock);
}

gboolean pocl_turns_pause(void) {
  enter();
  GHashTableIter each;
  g_hash_table_iter_init(&each, last_launches);
  for (gpointer launch; g_hash_table_iter_next(&each, NULL, &launch);) {
    if (is_unfinished(launch)) {
      pthread_mutex_unlock(&lock);
      return FALSE;
    }
  }
  return TRUE;
}

void pocl_turns_resume(void) {
  pthread_mutex_unlock(&lock);
}
