/* What pocl needs from its host, whichever plugin loads it. Without these it aborts. */
#ifndef OCL_POCL_HOST_H
#define OCL_POCL_HOST_H

#include <gpucore-backend.h>

typedef struct {
  gboolean moved_cache;
  char *old_cache;   /* The host's POCL_CACHE_DIR. */
  size_t stack_size; /* The host's default for new threads. */
} PoclHost;

/* Bracket pocl's start, to give it a cache folder and its threads room for private arrays. */
void pocl_host_enter(PoclHost *host);
void pocl_host_leave(PoclHost *host);

/* pocl 7 reads these settings whenever it compiles, so they stay in the environment. */
void pocl_host_turn_off_faulty_passes(void);

/* Makes sure that pocl will find `ld`. If there is none, reports that and returns why its CPU
 * cannot be used; otherwise NULL. */
const char *pocl_host_find_linker(GpucoreSurvey *survey);

/* Whether pocl can wait for the linker that it runs. */
gboolean pocl_host_check_children(GError **error);

/* Asked before each build from source: whether that one replaces the host's signal handlers. */
gboolean pocl_host_build_sets_handlers(void);

/* The settings in the environment that change what it compiles. */
char *pocl_host_describe_settings(void);

#endif
