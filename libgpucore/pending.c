/* The holds that a queue keeps on what its unfinished work uses. */
#include "handles.h"

/* Small enough to search in a few nanoseconds, large enough to make its event's cost vanish. */
#define BATCH_CAPACITY 64
#define MAX_SPARE_BATCHES 4

struct Batch {
  GList link; /* Its data is the batch. */
  guint64 ticket;
  GpucoreEvent *marker; /* Completes after the batch's work. NULL if only a later one does. */
  guint count;
  Object *objects[BATCH_CAPACITY];
};

static Batch *take_empty_batch(Pending *pending) {
  GList *link = g_queue_pop_head_link(&pending->spare);
  Batch *batch = link ? link->data : g_new0(Batch, 1);
  batch->link.data = batch;
  return batch;
}

guint64 pending_seal(GpucoreQueue *queue, GpucoreEvent *marker) {
  Pending *pending = &queue->pending;
  Batch *batch = g_steal_pointer(&pending->open);
  if (batch) {
    batch->ticket = ++pending->sealed_count;
    batch->marker = object_hold(marker);
    g_queue_push_tail_link(&pending->sealed, &batch->link);
  }
  return pending->sealed_count;
}

/* If no event can be recorded, the batch simply waits for a later one. */
static void seal_with_event(GpucoreQueue *queue) {
  g_autoptr(GpucoreEvent) marker = event_record(queue, NULL);
  pending_seal(queue, marker);
}

void pending_add(GpucoreQueue *queue, gpointer object) {
  Pending *pending = &queue->pending;
  if (!object)
    return;
  if (!pending->open)
    pending->open = take_empty_batch(pending);
  Batch *batch = pending->open;
  for (guint i = 0; i < batch->count; i++)
    if (batch->objects[i] == object)
      return;

  batch->objects[batch->count++] = object_hold(object);
  if (batch->count == BATCH_CAPACITY) {
    seal_with_event(queue);
    pending->wants_poll = TRUE;
  }
}

static Batch *take_sealed_batch(GpucoreQueue *queue, guint64 ticket) {
  LOCK_SCOPE(&queue->lock);
  Batch *batch = g_queue_peek_head(&queue->pending.sealed);
  if (!batch || batch->ticket > ticket)
    return NULL;
  g_queue_pop_head_link(&queue->pending.sealed);
  return batch;
}

static void recycle(GpucoreQueue *queue, Batch *batch) {
  LOCK_SCOPE(&queue->lock);
  if (queue->pending.spare.length < MAX_SPARE_BATCHES)
    g_queue_push_head_link(&queue->pending.spare, &batch->link);
  else
    g_free(batch);
}

void pending_release(GpucoreQueue *queue, guint64 ticket) {
  for (Batch *batch; (batch = take_sealed_batch(queue, ticket));) {
    while (batch->count > 0) {
      Object *object = batch->objects[--batch->count];
      if (object->class->completed)
        object->class->completed(object);
      object_release(object);
    }
    object_release(g_steal_pointer(&batch->marker));
    recycle(queue, batch);
  }
}

static guint64 find_completed(GpucoreQueue *queue) {
  LOCK_SCOPE(&queue->lock);
  guint64 ticket = 0;
  for (GList *link = queue->pending.sealed.head; link; link = link->next) {
    Batch *batch = link->data;
    if (!batch->marker)
      continue;
    if (!event_is_complete(batch->marker))
      break;
    ticket = batch->ticket;
  }
  return ticket;
}

void pending_poll(GpucoreQueue *queue) {
  pending_release(queue, find_completed(queue));
}

static gboolean batch_has_orphans(const Batch *batch) {
  for (guint i = 0; batch && i < batch->count; i++)
    if (is_buffer(batch->objects[i]) && atomic_load(&batch->objects[i]->refs) == 0)
      return TRUE;
  return FALSE;
}

void pending_mark_orphans(GpucoreQueue *queue) {
  LOCK_SCOPE(&queue->lock);
  if (batch_has_orphans(queue->pending.open))
    seal_with_event(queue);
}

gboolean pending_has_orphans(GpucoreQueue *queue) {
  LOCK_SCOPE(&queue->lock);
  for (GList *link = queue->pending.sealed.head; link; link = link->next)
    if (batch_has_orphans(link->data))
      return TRUE;
  return batch_has_orphans(queue->pending.open);
}

void pending_clear(GpucoreQueue *queue) {
  pending_release(queue, pending_seal(queue, NULL));
  for (GList *link; (link = g_queue_pop_head_link(&queue->pending.spare));)
    g_free(link->data);
}
