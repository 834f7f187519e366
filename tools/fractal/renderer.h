/* Renders pictures on a device, a band of rows at a time. */
#pragma once

#include "plan.h"

typedef struct Renderer Renderer;

/* Opens the device that `selector` names. Precision that the picture insists on is required. */
Renderer *renderer_open(const char *selector, const Picture *picture, GError **error);
Renderer *renderer_new(GpucoreQueue *queue, GError **error);
void renderer_free(Renderer *renderer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Renderer, renderer_free)

const Target *renderer_get_target(const Renderer *renderer);

/* What to tell the user if the device's precision has run out for this picture, or NULL. */
const char *renderer_check_precision(const Renderer *renderer, const Picture *picture);

typedef struct {
  guint top, rows;
  guint32 *pixels; /* 0xRRGGBB, row after row. A sink may change them. */
} Band;

/* Takes each band from the top down. Returning FALSE ends the rendering. */
typedef gboolean (*BandSink)(const Band *band, gpointer data, GError **error);

gboolean renderer_render(Renderer *renderer, const Picture *picture, BandSink sink, gpointer data,
                         GError **error);

/* Queues the work of a whole picture, whose pixels stay on the device in `pixels`. */
gboolean renderer_queue(Renderer *renderer, const Picture *picture, GpucoreBuffer *pixels,
                        GError **error);
