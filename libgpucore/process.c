/* What the library does when its process forks or exits. */
#include "process.h"
#include "handles.h"

#include <stdlib.h>
#include <unistd.h>

static gboolean forked;

static void mark_forked(void) {
  forked = TRUE;
}

void process_watch_forks(void) {
  pthread_atfork(NULL, NULL, mark_forked);
}

gboolean process_is_forked(void) {
  return forked;
}

gboolean process_check(GError **error) {
  return !forked || FAIL(error, FORKED,
                         "gpucore cannot be used in a process that was forked after its first "
                         "use; fork earlier, or start the child with exec or spawn");
}

static void drain(void) {
  if (!forked)
    queues_drain();
}

/* A driver that compiles on its own threads registers LLVM's destructors as it goes, so they run
 * before any atexit handler of ours, under the feet of the compiler. Only the destructors of the
 * exiting thread's thread-local variables run sooner, and this is how C++ registers those. */
/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
extern int __cxa_thread_atexit_impl(void (*destructor)(void *), void *object, void *library)
    __attribute__((weak));
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

static void drain_first(G_GNUC_UNUSED void *unused) {
  drain();
}

void process_watch_thread(void) {
  static _Thread_local gboolean watching;
  if (watching || !__cxa_thread_atexit_impl)
    return;
  watching = TRUE;
  __cxa_thread_atexit_impl(drain_first, NULL, &forked);
}

__attribute__((constructor)) static void watch_main_thread(void) {
  if (gettid() == getpid())
    process_watch_thread();
}

/* For exit() on another thread, and for work queued by later exit handlers. */
static void register_atexit(void) {
  (void)atexit(drain);
}

void process_watch_exit(void) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, register_atexit);
  watch_main_thread();
}
