/* What the library does when its process forks or exits. */
#ifndef GPUCORE_PROCESS_H
#define GPUCORE_PROCESS_H

#include <glib.h>

/* From now on a child of this process is refused: drivers' threads do not survive a fork. */
void process_watch_forks(void);
gboolean process_is_forked(void);

/* FALSE, with GPUCORE_ERROR_FORKED, in such a child. */
gboolean process_check(GError **error);

/* Arranges for queues_drain() to run when the process exits. */
void process_watch_exit(void);

/* The same, in good time, should it be this thread that calls exit(). The price is that the thread
 * also drains the queues when it merely ends. */
void process_watch_thread(void);

#endif
