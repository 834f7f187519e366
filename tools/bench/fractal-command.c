/* The fractal command: gpucore-fractal's kernels beside the textbook one. */
#include "bench.h"
#include "commands.h"
#include "definition.h"
#include "embedded.h"
#include "options.h"
#include "renderer.h"

#include <math.h>

extern const EmbeddedFile embedded_plain;

/* Three products, four sums and a doubling. */
#define FLOPS_IN_STEP 8

/* About this many pixels are computed on the host. Fewer where that takes MPFR. */
#define CHECKED_PIXELS 8000
#define CHECKED_DEEP_PIXELS 500

/* Long orbits in float part from those in double, so even a right picture differs in places. */
#define LEAST_AGREEMENT 0.85

#define SEAHORSE_VALLEY "-0.743643887037158704752191506114774,0.131825904205311970493132056385139"

typedef struct {
  const char *name;
  Picture picture;
  GpucoreBuffer *pixels;
} Task;

typedef struct {
  const Task *task;
  GpucoreQueue *queue;
  Renderer *renderer; /* One of these two. */
  GpucoreKernel *plain;
} Contender;

static void contender_free(gpointer data) {
  Contender *contender = data;
  g_clear_pointer(&contender->renderer, renderer_free);
  g_clear_pointer(&contender->plain, gpucore_kernel_unref);
  g_free(contender);
}

static gpointer prepare_own(GpucoreQueue *queue, gconstpointer task, GError **error) {
  Renderer *renderer = renderer_new(queue, error);
  return renderer ? g_memdup2(&(Contender){task, queue, renderer, NULL}, sizeof(Contender)) : NULL;
}

static gboolean run_own(gpointer data, GError **error) {
  const Contender *own = data;
  return renderer_queue(own->renderer, &own->task->picture, own->task->pixels, error);
}

static gpointer prepare_plain(GpucoreQueue *queue, gconstpointer task, GError **error) {
  GpucoreKernel *kernel = embedded_load(gpucore_queue_get_context(queue),
                                        &embedded_plain.variants[0], "plain", NULL, error);
  return kernel ? g_memdup2(&(Contender){task, queue, NULL, kernel}, sizeof(Contender)) : NULL;
}

static gboolean run_plain(gpointer data, GError **error) {
  const Contender *plain = data;
  const Picture *picture = &plain->task->picture;
  Grid z = plane_to_grid(&picture->view.z);
  Grid c = plane_to_grid(&picture->view.c);
  const GpucoreArg args[] = {
      gpucore_arg_buffer(plain->task->pixels), gpucore_arg_uint32(picture->size.width),
      gpucore_arg_float((float)z.re),          gpucore_arg_float((float)z.im),
      gpucore_arg_float((float)z.step),        gpucore_arg_float((float)c.re),
      gpucore_arg_float((float)c.im),          gpucore_arg_float((float)c.step),
      gpucore_arg_int32((int)picture->limit),
  };
  const GpucoreRange range = {.size = sizeof range,
                              .dimensions = 2,
                              .global_size = {picture->size.width, picture->size.height}};
  return gpucore_queue_launch(plain->queue, plain->plain, &range, args, G_N_ELEMENTS(args), error);
}

static const BenchLibrary own_library = {"gpucore", "fractal", .prepare = prepare_own,
                                         .run = run_own, .free = contender_free};
static const BenchLibrary plain_library = {"plain", "fractal", .prepare = prepare_plain,
                                           .run = run_plain, .free = contender_free};

static guint64 count_pixels(const Picture *picture) {
  return (guint64)picture->size.width * picture->size.height;
}

/* Odd, so that the pixels seldom line up in columns. */
static guint choose_stride(const Picture *picture) {
  gboolean is_deep = picture_get_needed_precision(picture) == PRECISION_DEEP;
  return count_pixels(picture) / (is_deep ? CHECKED_DEEP_PIXELS : CHECKED_PIXELS) | 1;
}

static gboolean reset(gpointer data, GpucoreQueue *queue, GError **error) {
  const Task *task = data;
  const guint8 no_colour = 0xff;
  return gpucore_queue_fill(queue, task->pixels, 0, gpucore_buffer_get_size(task->pixels),
                            &no_colour, 1, error);
}

static gboolean check(gpointer data, GpucoreQueue *queue, GError **error) {
  const Task *task = data;
  guint32 *pixels = gpucore_queue_map(queue, task->pixels, 0, gpucore_buffer_get_size(task->pixels),
                                      GPUCORE_MAP_READ, error);
  if (!pixels)
    return FALSE;
  double agreement = definition_compare(&task->picture, pixels, choose_stride(&task->picture));
  return gpucore_queue_unmap(queue, task->pixels, pixels, error) &&
         (agreement >= LEAST_AGREEMENT ||
          tool_fail(error, "only %.1f%% of the pixels match the host's", 100 * agreement));
}

/* Those of the definition, whatever a kernel skips. */
static double estimate_flops(const Picture *picture) {
  guint stride = choose_stride(picture);
  double steps = 0;
  for (guint64 i = 0; i < count_pixels(picture); i += stride)
    steps += definition_count(picture, i % picture->size.width, i / picture->size.width);
  return FLOPS_IN_STEP * steps * stride;
}

static void run_tasks(Bench *bench, const char *title, Task *tasks, guint count) {
  g_autofree BenchCase *cases = g_new(BenchCase, count);
  for (guint i = 0; i < count; i++)
    cases[i] = (BenchCase){.name = tasks[i].name,
                           .batch = 1,
                           .flops = estimate_flops(&tasks[i].picture),
                           .bytes = (double)gpucore_buffer_get_size(tasks[i].pixels),
                           .task = &tasks[i],
                           .reset = reset,
                           .check = check};
  bench_run_table(bench, title, cases, count);
}

static void run_presets(Bench *bench, const Picture *picture, GpucoreBuffer *pixels) {
  Task tasks[] = {{"mandelbrot", *picture, pixels},
                  {"julia (no interior)", *picture, pixels},
                  {"dust (no interior)", *picture, pixels}};
  tasks[1].picture.view = tasks[2].picture.view = view_julia(picture->size);
  /* Just outside the Mandelbrot set, where every orbit escapes but many take hundreds of steps. */
  tasks[2].picture.view.c = plane_new(-0.75, 0.03, 0);
  g_autofree char *title =
      g_strdup_printf("Fractals of %ux%u in float, with a limit of %u", picture->size.width,
                      picture->size.height, picture->limit);
  bench_add_baseline(bench, &plain_library);
  run_tasks(bench, title, tasks, G_N_ELEMENTS(tasks));
}

/* Two zooms towards a small copy of the set, near which samples rebase again and again. */
static void run_zooms(Bench *bench, const Picture *picture, GpucoreBuffer *pixels) {
  Task tasks[] = {{"1e10, double", *picture, pixels}, {"1e30, deep", *picture, pixels}};
  char *const zooms[] = {"1e10", "1e30"};
  for (guint i = 0; i < G_N_ELEMENTS(tasks); i++) {
    const ViewOptions view = {.center = SEAHORSE_VALLEY, .zoom = zooms[i]};
    picture_apply_view_options(&tasks[i].picture, &view, "--", NULL);
  }
  g_autofree char *title =
      g_strdup_printf("Zooms of %ux%u", picture->size.width, picture->size.height);
  run_tasks(bench, title, tasks, G_N_ELEMENTS(tasks));
}

static gboolean run(const ToolCommand *command, int argc, char **argv, GError **error) {
  g_autofree char *size = NULL;
  g_autofree char *iterations = NULL;
  gboolean deep = FALSE;
  const GOptionEntry entries[] = {
      {"size", 0, 0, G_OPTION_ARG_STRING, &size, "The size in pixels (3840x2160)", "WxH"},
      {"iterations", 0, 0, G_OPTION_ARG_STRING, &iterations, "The limit (10000; auto with --deep)",
       "N"},
      {"deep", 0, 0, G_OPTION_ARG_NONE, &deep, "Time a deep zoom beside one in double instead",
       NULL},
      {0},
  };
  g_autoptr(Bench) bench = bench_new(
      command, &argc, &argv, NULL,
      "GFLOPS count the steps of the definition, whether or not they are taken.", entries, error);
  const PictureOptions options = {.view.iterations = iterations ? iterations
                                                     : deep     ? "auto"
                                                                : "10000",
                                  .size = size ? size : "3840x2160",
                                  .palette = "classic",
                                  .precision = deep ? "auto" : "float"};
  Picture picture;
  if (!bench || !picture_from_options(&picture, &options, error))
    return FALSE;
  GpucoreQueue *queue = bench_open(bench, &own_library, error);
  g_autoptr(GpucoreBuffer) pixels =
      queue ? gpucore_buffer_new(gpucore_queue_get_context(queue),
                                 count_pixels(&picture) * sizeof(guint32), error)
            : NULL;
  if (!pixels)
    return FALSE;
  (deep ? run_zooms : run_presets)(bench, &picture, pixels);
  return bench_finish(bench, error);
}

const ToolCommand bench_fractal_commands[] = {
    {"fractal", "Time Mandelbrot and Julia sets beside a plain kernel", run, 0},
    {0},
};
