/* Launches the fractal kernels. While the host takes one band, the device works on the next. */
#include "renderer.h"

#include "embedded.h"
#include "fractal/variants.h"
#include "layout.h"
#include "reference.h"

extern const EmbeddedFile embedded_deep, embedded_escape, embedded_paint;

struct Renderer {
  GpucoreQueue *queue;
  GpucoreContext *context;
  const Target *target;
  GpucoreBuffer *levels; /* These grow to the largest so far. */
  GpucoreBuffer *pixels;
  GpucoreBuffer *waypoints;
};

/* One picture in progress. */
typedef struct {
  Renderer *renderer;
  const Picture *picture;
  Plan plan;
  Reference reference; /* Of a deep picture. */
  gboolean has_vector_kernel;
  GpucoreKernel *escape, *paint;
} Job;

static void job_clear(Job *job) {
  reference_clear(&job->reference);
  g_clear_pointer(&job->escape, gpucore_kernel_unref);
  g_clear_pointer(&job->paint, gpucore_kernel_unref);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Job, job_clear)

Renderer *renderer_new(GpucoreQueue *queue, GError **error) {
  static const char *const settings[] = {"GPUCORE_FRACTAL_KERNELS", NULL};
  GpucoreContext *context = gpucore_queue_get_context(queue);
  const Target *target =
      target_get(gpucore_device_get_info(gpucore_context_get_device(context)), settings, error);
  if (!target)
    return NULL;
  Renderer renderer = {.queue = gpucore_queue_ref(queue), .context = context, .target = target};
  return g_memdup2(&renderer, sizeof renderer);
}

Renderer *renderer_open(const char *selector, const Picture *picture, GError **error) {
  GpucoreCapabilities required =
      picture->precision >= PRECISION_DOUBLE ? GPUCORE_CAPABILITY_FP64 : GPUCORE_CAPABILITY_NONE;
  g_autoptr(GpucoreContext) context = gpucore_context_open(selector, required, error);
  g_autoptr(GpucoreQueue) queue = context ? gpucore_queue_new(context, error) : NULL;
  return queue ? renderer_new(queue, error) : NULL;
}

void renderer_free(Renderer *renderer) {
  g_clear_pointer(&renderer->levels, gpucore_buffer_unref);
  g_clear_pointer(&renderer->pixels, gpucore_buffer_unref);
  g_clear_pointer(&renderer->waypoints, gpucore_buffer_unref);
  gpucore_queue_unref(renderer->queue);
  g_free(renderer);
}

const Target *renderer_get_target(const Renderer *renderer) {
  return renderer->target;
}

const char *renderer_check_precision(const Renderer *renderer, const Picture *picture) {
  if (renderer->target->is_llvmpipe && picture->limit > G_MAXUINT16 / TILE_HEIGHT / 2)
    return "llvmpipe cuts long loops short, so high counts may be wrong; use pocl";
  Plan plan = plan_make(picture, renderer->target);
  if (!plan.is_blurred)
    return NULL;
  if (plan.precision == PRECISION_DEEP)
    return "the zoom is past 1e300, where precision runs out";
  if (plan.precision == PRECISION_DOUBLE)
    return "double precision has run out at this zoom; leave --precision out to go deeper";
  return picture->precision == PRECISION_FLOAT
             ? "float precision has run out at this zoom; leave --precision out to go deeper"
             : "float precision has run out at this zoom, and this device has no double";
}

static gboolean grow(Renderer *renderer, GpucoreBuffer **buffer, guint64 size, GError **error) {
  if (*buffer && gpucore_buffer_get_size(*buffer) >= size)
    return TRUE;
  g_clear_pointer(buffer, gpucore_buffer_unref);
  return (*buffer = gpucore_buffer_new(renderer->context, size, error)) != NULL;
}

static gboolean upload_reference(Job *job, GError **error) {
  Renderer *renderer = job->renderer;
  const Reference reference = job->reference = reference_make(job->picture);
  const GArray *waypoints = reference.waypoints;
  gsize size = waypoints->len * sizeof(Waypoint);
  return grow(renderer, &renderer->waypoints, size, error) &&
         gpucore_queue_write(renderer->queue, renderer->waypoints, 0, waypoints->data, size, error);
}

static gboolean job_start(Job *job, Renderer *renderer, const Picture *picture, GError **error) {
  const Target *target = renderer->target;
  *job = (Job){renderer, picture, .plan = plan_make(picture, target)};
  /* llvmpipe miscounts where neighbouring work-items leave a loop at different times. */
  job->has_vector_kernel = target->family == TARGET_CPU || target->is_llvmpipe;
  Precision precision = job->plan.precision;
  const EmbeddedVariant *escape = embedded_find(
      precision == PRECISION_DEEP ? &embedded_deep : &embedded_escape,
      &(FractalSettings){.real = precision == PRECISION_FLOAT ? VARIANT_FLOAT : VARIANT_DOUBLE,
                         .lanes = job->has_vector_kernel ? TILE_WIDTH : 1});
  const EmbeddedVariant *paint = embedded_find(
      &embedded_paint, &(FractalSettings){.smooth = picture->palette == PALETTE_SMOOTH});
  guint64 tiles = plan_count_tiles(&job->plan, picture, job->plan.band_rows);
  return (job->escape =
              embedded_load(renderer->context, escape,
                            precision == PRECISION_DEEP ? "deep" : "escape", NULL, error)) &&
         (job->paint = embedded_load(renderer->context, paint, "paint", NULL, error)) &&
         grow(renderer, &renderer->levels, tiles * TILE_SAMPLES * sizeof(float), error) &&
         (precision != PRECISION_DEEP || upload_reference(job, error));
}

/* A power of two up to a tile's samples. pocl compiles again for each size, so it never varies. */
static guint choose_group_size(const GpucoreKernel *kernel) {
  guint size = TILE_SAMPLES;
  while (size > gpucore_kernel_get_max_work_group_size(kernel))
    size /= 2;
  return size;
}

static GpucoreArg real(const Job *job, double value) {
  return job->plan.precision == PRECISION_FLOAT ? gpucore_arg_float((float)value)
                                                : gpucore_arg_double(value);
}

static gboolean queue_escape(const Job *job, guint top, guint first_tile, guint tiles,
                             GError **error) {
  enum {
    DEEP_ARGS = 4
  }; /* The last ones, which only the deep kernel takes. */
  const Plan *plan = &job->plan;
  const GpucoreArg args[] = {
      gpucore_arg_buffer(job->renderer->levels),
      gpucore_arg_uint32(job->plan.tiles_across),
      gpucore_arg_uint32(first_tile),
      gpucore_arg_uint32(top * job->picture->samples),
      real(job, plan->z.re),
      real(job, plan->z.im),
      real(job, plan->z.step),
      real(job, plan->c.re),
      real(job, plan->c.im),
      real(job, plan->c.step),
      gpucore_arg_int32((gint32)job->picture->limit),
      gpucore_arg_int32(job->picture->palette == PALETTE_SMOOTH),
      gpucore_arg_buffer(job->renderer->waypoints),
      gpucore_arg_uint32(job->reference.start),
      real(job, job->reference.c.x),
      real(job, job->reference.c.y),
  };
  guint count = G_N_ELEMENTS(args) - (plan->precision == PRECISION_DEEP ? 0 : DEEP_ARGS);
  const GpucoreRange range =
      job->has_vector_kernel ? gpucore_range(tiles, 1)
                             : gpucore_range(tiles * TILE_SAMPLES, choose_group_size(job->escape));
  return gpucore_queue_launch(job->renderer->queue, job->escape, &range, args, count, error);
}

static guint count_rows(const Job *job, guint top) {
  return MIN(job->plan.band_rows, job->picture->size.height - top);
}

static gboolean queue_levels(const Job *job, guint top, GError **error) {
  guint tiles = plan_count_tiles(&job->plan, job->picture, count_rows(job, top));
  for (guint first = 0; first < tiles; first += job->plan.launch_tiles)
    if (!queue_escape(job, top, first, MIN(job->plan.launch_tiles, tiles - first), error))
      return FALSE;
  return TRUE;
}

/* The band that starts at row `top` of the picture goes to row `target_row` of `pixels`. */
static gboolean queue_band(const Job *job, guint top, GpucoreBuffer *pixels, guint target_row,
                           GError **error) {
  guint width = job->picture->size.width;
  guint group = choose_group_size(job->paint);
  const GpucoreArg args[] = {
      gpucore_arg_buffer(pixels),
      gpucore_arg_uint32(target_row),
      gpucore_arg_uint32(width),
      gpucore_arg_buffer(job->renderer->levels),
      gpucore_arg_uint32(job->plan.tiles_across * TILE_WIDTH),
      gpucore_arg_uint32(job->picture->samples),
  };
  const GpucoreRange range = {
      .size = sizeof range,
      .dimensions = 2,
      .global_size = {(width + group - 1) / group * group, count_rows(job, top)},
      .local_size = {group, 1},
  };
  return queue_levels(job, top, error) &&
         gpucore_queue_launch(job->renderer->queue, job->paint, &range, args, G_N_ELEMENTS(args),
                              error);
}

gboolean renderer_render(Renderer *renderer, const Picture *picture, BandSink sink, gpointer data,
                         GError **error) {
  g_auto(Job) job = {0};
  if (!job_start(&job, renderer, picture, error))
    return FALSE;
  gsize row_size = picture->size.width * sizeof(guint32);
  g_autofree guint32 *pixels = g_malloc(row_size * job.plan.band_rows);
  if (!grow(renderer, &renderer->pixels, row_size * job.plan.band_rows, error) ||
      !queue_band(&job, 0, renderer->pixels, 0, error))
    return FALSE;

  for (guint top = 0; top < picture->size.height; top += job.plan.band_rows) {
    const Band band = {top, count_rows(&job, top), pixels};
    guint next = top + band.rows;
    if (!gpucore_queue_read(renderer->queue, renderer->pixels, 0, pixels, row_size * band.rows,
                            error) ||
        (next < picture->size.height && !queue_band(&job, next, renderer->pixels, 0, error)) ||
        !sink(&band, data, error))
      return FALSE;
  }
  return TRUE;
}

gboolean renderer_queue(Renderer *renderer, const Picture *picture, GpucoreBuffer *pixels,
                        GError **error) {
  g_auto(Job) job = {0};
  gboolean queued = job_start(&job, renderer, picture, error);
  for (guint top = 0; queued && top < picture->size.height; top += job.plan.band_rows)
    queued = queue_band(&job, top, pixels, top, error);
  return queued;
}
