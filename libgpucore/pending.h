/* The holds that a queue keeps on what its unfinished work uses.
 *
 * Holds gather in batches, each object once. A loop over the same buffers and kernels therefore
 * adds nothing after its first round, and costs no event. A batch is sealed when it is full, when
 * the caller records an event or waits, and when memory is wanted; it is released once a later
 * event or wait shows its work to be complete. */
#ifndef GPUCORE_PENDING_H
#define GPUCORE_PENDING_H

#include "object.h"

typedef struct Batch Batch;

typedef struct {
  Batch *open;
  GQueue sealed; /* Oldest first. */
  GQueue spare;
  guint64 sealed_count; /* Batches sealed so far. */
  gboolean wants_poll;  /* A batch filled up, so older ones may be complete. */
} Pending;

/* The caller of these holds the queue's lock. */

/* Holds `object`, which may be NULL, for work that has just been enqueued. */
void pending_add(GpucoreQueue *queue, gpointer object);

/* Seals the open batch. `marker` is NULL, or an event that follows all work so far. Returns a
 * ticket for that work. */
guint64 pending_seal(GpucoreQueue *queue, GpucoreEvent *marker);

/* The caller of these does not, since releasing a buffer can call the user's code. */

/* Releases what the work up to `ticket` used. */
void pending_release(GpucoreQueue *queue, guint64 ticket);

/* Releases what completed work used, without waiting. */
void pending_poll(GpucoreQueue *queue);

/* Makes sure that polling will release what the caller has let go of. */
void pending_mark_orphans(GpucoreQueue *queue);

/* Whether anything that the caller has let go of is held. */
gboolean pending_has_orphans(GpucoreQueue *queue);

/* Releases everything, when the queue is destroyed. */
void pending_clear(GpucoreQueue *queue);

#endif
