/* Chooses the kernels that sort, and launches them.
 *
 * Short rows take one launch. Long ones take a radix sort, from the lowest digit up: each pass
 * counts the digits of every tile into a table, scans that down the tiles, and scatters. */
#include "rows.h"
#include "embedded.h"
#include "engine.h"
#include "scan.h"
#include "sort/arguments.h"
#include "sort/variants.h"

extern const EmbeddedFile embedded_merge, embedded_radix, embedded_rank_cpu, embedded_radix_cpu;

GpunumType sort_working_type(GpunumType type) {
  if (type_size(type) >= 4)
    return type;
  return type_is_half(type) ? GPUNUM_FLOAT32 : GPUNUM_INT32;
}

static Order find_order(const RowSort *sort) {
  guint64 flip = sort->descending ? G_MAXUINT64 : 0;
  if (type_is(sort->type, KIND_EXACT)) {
    guint64 least = type_least(sort->type), bias = -least;
    return (Order){G_MAXUINT64, G_MAXUINT64, bias, flip, ~flip - bias};
  }
  gboolean is_double = sort->type == GPUNUM_FLOAT64;
  guint64 magnitude = is_double ? G_MAXINT64 : G_MAXINT32;
  guint64 infinity = is_double ? (guint64)0x7ff << 52 : 0xff << 23;
  guint64 nan = magnitude, minus_infinity = ~magnitude | infinity;
  return (Order){magnitude, infinity, infinity, flip, sort->descending ? minus_infinity : nan};
}

typedef struct {
  const RoutineCall *call;
  const RowSort *sort;
  Rows rows;
} Job;

static gint64 count_local_bytes(const Target *target, const EmbeddedVariant *variant) {
  const SortSettings *settings = variant->settings;
  gint64 tile = (gint64)settings->group * settings->each;
  if (variant->file == &embedded_merge)
    return tile * settings->bits / 8;
  /* `places` for each team, `marks` too where there are no votes, and `moves`. */
  gint64 tables = settings->group / TEAM * (target->takes_ptx ? 1 : 2) + 1;
  return tile * (settings->bits / 8 + 4 * settings->indexed) + tables * DIGITS * 4;
}

static const EmbeddedVariant *find_variant(const Job *job, const EmbeddedFile *file) {
  const Target *target = job->call->engine->target;
  for (guint i = 0; i < file->variant_count; i++) {
    const SortSettings *settings = file->variants[i].settings;
    gboolean fits = target->family == TARGET_GPU && settings->group <= target->max_group_size &&
                    count_local_bytes(target, &file->variants[i]) <= target->local_bytes;
    if (settings->bits == 8 * (int)type_size(job->call->operands[0].type) &&
        settings->indexed == job->sort->indexed && (fits || settings->group == 1))
      return &file->variants[i];
  }
  return NULL;
}

static const EmbeddedVariant *choose_variant(const Job *job, const EmbeddedFile *for_gpus,
                                             const EmbeddedFile *for_cpus) {
  const EmbeddedVariant *variant = find_variant(job, for_gpus);
  return variant ? variant : find_variant(job, for_cpus);
}

static gboolean launch(const Job *job, const EmbeddedVariant *variant, const char *name,
                       guint64 groups, guint count, GpucoreBuffer *const *buffers, GError **error) {
  const SortSettings *settings = variant->settings;
  const Target *target = job->call->engine->target;
  g_autoptr(GpucoreKernel) kernel =
      embedded_load(job->call->engine->context, variant, name, target->prelude_options, error);
  GpucoreArg args[6] = {gpucore_arg_bytes(&job->rows, sizeof job->rows)};
  for (guint i = 0; i < count; i++)
    args[i + 1] = gpucore_arg_buffer(buffers[i]);
  GpucoreRange range = gpucore_range(groups * settings->group, settings->group);
  range.shared_memory = target->takes_ptx ? variant->dynamic_local : 0;
  return kernel && gpucore_queue_launch(job->call->queue, kernel, &range, args, count + 1, error);
}

static gboolean sort_short(Job *job, const EmbeddedVariant *variant, GError **error) {
  const SortSettings *settings = variant->settings;
  Rows *rows = &job->rows;
  guint64 together = (guint64)settings->group * settings->each / rows->length;
  rows->tile = together * rows->length;
  return launch(job, variant, "sort", (rows->count - 1) / together + 1, 2,
                (GpucoreBuffer *[]){job->call->operands[0].buffer, job->call->result.buffer},
                error);
}

/* Where the elements are between two passes. Either may be NULL where it is not needed. */
typedef struct {
  GpucoreBuffer *elements, *indices;
} Stage;

static gboolean run_pass(const Job *job, const EmbeddedVariant *variant, GpucoreBuffer *table,
                         Stage from, Stage to, GError **error) {
  const Rows *rows = &job->rows;
  Stored counts = {.buffer = table, .type = GPUNUM_UINT32};
  Scan sums = {GPUNUM_ADD, counts.type,  (gint64)rows->count, (gint64)rows->tiles,
               DIGITS,     SCAN_RESULTS, .source = counts,    .target = counts};
  guint64 groups = rows->count * rows->tiles;
  return launch(job, variant, "count", groups, 2, (GpucoreBuffer *[]){from.elements, table},
                error) &&
         (rows->tiles == 1 || scan_run(job->call, &sums, error)) &&
         launch(job, variant, "scatter", groups, 5,
                (GpucoreBuffer *[]){table, from.elements, to.elements, from.indices, to.indices},
                error);
}

static gboolean sort_long(Job *job, const EmbeddedVariant *variant, GError **error) {
  const SortSettings *settings = variant->settings;
  Rows *rows = &job->rows;
  rows->tile = (guint64)settings->group * settings->each;
  rows->tiles = (rows->length - 1) / rows->tile + 1;

  GpucoreContext *context = job->call->engine->context;
  guint64 count = rows->count * rows->length, bytes = count * settings->bits / 8;
  gboolean indexed = job->sort->indexed;
  g_autoptr(GpucoreBuffer) table = NULL, spare = NULL, second_spare = NULL, spare_indices = NULL;
  if (!(table = gpucore_buffer_new(context, rows->count * rows->tiles * DIGITS * 4, error)) ||
      !(spare = gpucore_buffer_new(context, bytes, error)) ||
      (indexed && (!(second_spare = gpucore_buffer_new(context, bytes, error)) ||
                   !(spare_indices = gpucore_buffer_new(context, count * 4, error)))))
    return FALSE;
  GpucoreBuffer *result = job->call->result.buffer;
  Stage from = {job->call->operands[0].buffer, NULL};
  Stage stages[] = {{indexed ? second_spare : result, indexed ? result : NULL},
                    {spare, spare_indices}};

  /* A narrow integer has only its low digits, and a half only the high ones of a float. */
  GpunumType type = job->sort->type;
  guint passes = type == GPUNUM_FLOAT16 ? 3 : type_size(type);
  rows->low_bit = type_is_half(type) ? settings->bits - passes * DIGIT_BITS : 0;
  for (; passes > 0; passes--, rows->low_bit += DIGIT_BITS) {
    Stage to = stages[(passes - 1) % 2];
    if (indexed && passes == 1)
      to.elements = NULL;
    if (!run_pass(job, variant, table, from, to, error))
      return FALSE;
    from = to;
    rows->offset = 0;
  }
  return TRUE;
}

static gboolean run(const RoutineCall *call, GError **error) {
  const Stored *source = &call->operands[0];
  Job job = {call, call->data,
             .rows = {.count = tensor_count(source->rank - 1, source->shape),
                      .length = source->shape[source->rank - 1],
                      .offset = source->offset,
                      .order = find_order(call->data)}};
  const EmbeddedVariant *variant = choose_variant(&job, &embedded_merge, &embedded_rank_cpu);
  if (job.rows.length <= (guint64)((const SortSettings *)variant->settings)->longest)
    return sort_short(&job, variant, error);
  return sort_long(&job, choose_variant(&job, &embedded_radix, &embedded_radix_cpu), error);
}

const Routine sort_rows = {"sort", run, g_free, .lazy = TRUE};
