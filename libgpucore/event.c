/* Events: recording, waiting and timing. */
#include "handles.h"

static void destroy(Object *object) {
  GpucoreEvent *event = (GpucoreEvent *)object;
  object->context->backend->event_close(&object->context->handle, &event->handle);
  g_free(event);
}

static const ObjectClass event_class = {.destroy = destroy};

static GpucoreEvent *open_event(GpucoreContext *context, GpucoreBackendQueue *queue,
                                GpucoreBackendEvent handle, GError **error) {
  g_autofree GpucoreEvent *event = g_new0(GpucoreEvent, 1);
  event->handle = handle;
  if (!context->backend->event_open(&context->handle, queue, &event->handle, error))
    return NULL;
  object_init(&event->object, &event_class, context);
  return g_steal_pointer(&event);
}

GpucoreEvent *event_record(GpucoreQueue *queue, GError **error) {
  return open_event(queue->context, &queue->handle, (GpucoreBackendEvent){0}, error);
}

GpucoreEvent *gpucore_queue_record(GpucoreQueue *queue, GError **error) {
  if (!queue_check(queue, error))
    return NULL;
  GError *failure = NULL;
  queue_enter(queue);
  GpucoreEvent *event = event_record(queue, &failure);
  pending_seal(queue, event);
  /* A caller who records after each launch and never waits must not pile up batches. Polling at
   * every record would instead lengthen the interval that two events time. */
  queue->pending.wants_poll = queue->pending.sealed_count % 16 == 0;
  queue_leave(queue, failure, error);
  return event;
}

GpucoreEvent *gpucore_event_adopt(GpucoreContext *context, gpointer native, GError **error) {
  if (!context_check(context, error) || !REQUIRE_NOT_NULL(native, error))
    return NULL;
  GError *failure = NULL;
  GpucoreEvent *event =
      open_event(context, NULL, (GpucoreBackendEvent){.native = native, .adopted = TRUE}, &failure);
  context_settle(context, failure, error);
  return event;
}

gboolean gpucore_queue_wait_for(GpucoreQueue *queue, GpucoreEvent *event, GError **error) {
  if (!queue_check(queue, error) || !context_check_object(queue->context, event, "event", error))
    return FALSE;
  GpucoreContext *context = queue->context;
  GError *failure = NULL;
  queue_enter(queue);
  context->backend->wait_for(&context->handle, &queue->handle, &event->handle, &failure);
  pending_add(queue, event);
  return queue_leave(queue, failure, error);
}

GpucoreEvent *gpucore_event_ref(GpucoreEvent *event) {
  return object_ref(event);
}

void gpucore_event_unref(GpucoreEvent *event) {
  object_unref(event);
}

gpointer gpucore_event_get_native(const GpucoreEvent *event) {
  return event->handle.native;
}

static gboolean poll_driver(GpucoreEvent *event, gboolean wait, gboolean *complete,
                            GError **error) {
  GpucoreContext *context = event->object.context;
  GError *failure = NULL;
  *complete = FALSE;
  context->backend->event_poll(&context->handle, &event->handle, wait, complete, &failure);
  return context_settle(context, failure, error);
}

gboolean event_is_complete(GpucoreEvent *event) {
  gboolean complete;
  return poll_driver(event, FALSE, &complete, NULL) && complete;
}

static gboolean poll_and_reclaim(GpucoreEvent *event, gboolean wait, gboolean *complete,
                                 GError **error) {
  if (!REQUIRE_NOT_NULL(event, error) || !context_check(event->object.context, error) ||
      !poll_driver(event, wait, complete, error))
    return FALSE;
  if (*complete)
    queues_reclaim(event->object.context->device, RECLAIM_COMPLETED);
  return TRUE;
}

gboolean gpucore_event_wait(GpucoreEvent *event, GError **error) {
  gboolean complete;
  return poll_and_reclaim(event, TRUE, &complete, error);
}

gboolean gpucore_event_query(GpucoreEvent *event, gboolean *complete, GError **error) {
  return REQUIRE_NOT_NULL(complete, error) && poll_and_reclaim(event, FALSE, complete, error);
}

gboolean gpucore_event_elapsed(GpucoreEvent *start, GpucoreEvent *end, double *seconds,
                               GError **error) {
  if (!REQUIRE_NOT_NULL(start, error) || !REQUIRE_NOT_NULL(seconds, error) ||
      !context_check_object(start->object.context, end, "second event", error) ||
      !gpucore_event_wait(start, error) || !gpucore_event_wait(end, error))
    return FALSE;
  GpucoreContext *context = start->object.context;
  GError *failure = NULL;
  context->backend->event_elapsed(&context->handle, &start->handle, &end->handle, seconds,
                                  &failure);
  return context_settle(context, failure, error);
}
