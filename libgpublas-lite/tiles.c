/* Reads the tile tables, and says which tiles can run a product, and how fast. */
#include "tiles.h"

#include "packed.h"

#include <pthread.h>
#include <string.h>

extern const EmbeddedFile embedded_gemm_fma, embedded_gemm_mma;

#define RUN_BYTES 16

#define GROUP_CLOCKS 2500.0  /* To start a work-group, and to store its tile. */
#define LAUNCH_CLOCKS 8000.0 /* For one more kernel, which packs or sums. */
#define SUM_BYTES 5.0        /* Of a split depth's parts, per clock and compute unit. */
#define PACK_BYTES 5.0       /* The same of a packed factor. */

#define PACKED_SHARE 16 /* Packed factors may take one part in this of the device's memory. */

static GArray *all_tiles;

/* The value of a setting such as "-DBM=", or "". */
static const char *find_setting(const EmbeddedVariant *variant, const char *setting) {
  const char *found = strstr(variant->options, setting);
  return found ? found + strlen(setting) : "";
}

static gint64 read_number(const EmbeddedVariant *variant, const char *setting) {
  return g_ascii_strtoll(find_setting(variant, setting), NULL, 10);
}

static Order read_order(const EmbeddedVariant *variant, const char *setting) {
  static const char *const names[] = {"ANY", "DEEP", "WIDE", "PACKED"};
  Order order = ORDER_ANY;
  while (!g_str_has_prefix(find_setting(variant, setting), names[order]))
    order++;
  return order;
}

static GpublasType read_type(const EmbeddedVariant *variant) {
  GpublasType type = GPUBLAS_FLOAT;
  while (!g_str_has_prefix(find_setting(variant, "-DTYPE="), type_macro(type)))
    type++;
  return type;
}

static void read_table(const EmbeddedFile *file, const char *kernel) {
  for (guint i = 0; i < file->variant_count; i++) {
    const EmbeddedVariant *variant = &file->variants[i];
    Tile tile = {
        .launch = {file, kernel, .settings = strchr(variant->options, ' ') + 1,
                   .group_size = read_number(variant, "-DTHREADS="),
                   .dynamic_local = variant->dynamic_local},
        .type = read_type(variant),
        .a_order = read_order(variant, "-DA="),
        .b_order = read_order(variant, "-DB="),
        .capability = read_number(variant, "-DSM="),
        .rows = read_number(variant, "-DBM="),
        .columns = read_number(variant, "-DBN="),
        .depth = read_number(variant, "-DBK="),
        .groups = read_number(variant, "-DGROUPS="),
        .local_memory = read_number(variant, "-DLOCAL=") * 1024,
        .speed = (double)read_number(variant, "-DSPEED="),
        .alone = (double)read_number(variant, "-DALONE="),
    };
    g_array_append_val(all_tiles, tile);
  }
}

static void read_tables(void) {
  all_tiles = g_array_new(FALSE, FALSE, sizeof(Tile));
  read_table(&embedded_gemm_fma, "gemm_fma");
  read_table(&embedded_gemm_mma, "gemm_mma");
}

/* `lines` has a row for each line of the factor. */
static Order find_order(View lines) {
  gint64 run = RUN_BYTES / lines.element_size;
  gboolean deep = lines.at.column_stride == 1;
  View runs = deep ? lines : view_transposed(lines);
  if (runs.at.column_stride != 1 || runs.columns % run != 0 || runs.at.row_stride % run != 0 ||
      runs.at.batch_stride % run != 0 || !view_is_aligned(&runs, RUN_BYTES))
    return ORDER_ANY;
  return deep ? ORDER_DEEP : ORDER_WIDE;
}

/* The compute capability whose tensor cores may be used, or 0. */
static gint64 tensor_capability(const Call *call, const Problem *problem) {
  GpucoreCapabilities takes_ptx = GPUCORE_CAPABILITY_PTX | GPUCORE_CAPABILITY_INLINE_PTX;
  gboolean allowed = type_real(call->type) != GPUBLAS_FLOAT || problem->split_float;
  if (call->family != FAMILY_GPU || !(call->device->capabilities & takes_ptx) || !allowed)
    return 0;
  return call->device->compute_capability;
}

static gboolean suits(const Call *call, const Problem *problem, Order taken, Order given) {
  if (taken != ORDER_PACKED)
    return taken == ORDER_ANY || taken == given;
  return problem->a.columns > 0 &&
         (guint64)packed_size(problem) <= call->device->global_memory / PACKED_SHARE;
}

GArray *tiles_for(const Call *call, const Problem *problem) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, read_tables);

  Order a_order = find_order(problem->a), b_order = find_order(view_transposed(problem->b));
  gint64 capability = tensor_capability(call, problem);
  GArray *tiles = g_array_sized_new(FALSE, FALSE, sizeof(Tile), 8);
  for (guint i = 0; i < all_tiles->len; i++) {
    const Tile *tile = &g_array_index(all_tiles, Tile, i);
    if (tile->type == call->type && tile->capability <= capability &&
        suits(call, problem, tile->a_order, a_order) &&
        suits(call, problem, tile->b_order, b_order) &&
        (guint64)tile->launch.group_size <= call->device->max_work_group_size &&
        tile->local_memory <= call->local_memory)
      g_array_append_vals(tiles, tile, 1);
  }
  return tiles;
}

Plan tile_plan(const Tile *tile, const Problem *problem, gint64 parts) {
  return (Plan){tile->launch, tile->rows, tile->columns,
                .part_depth = product_part_depth(problem, parts, tile->depth),
                .packs = tile->a_order == ORDER_PACKED};
}

/* The clocks for `groups` that share a compute unit. */
static double estimate_round(const Tile *tile, const Plan *plan, gint64 groups) {
  double work = (double)(tile->rows * tile->columns * plan->part_depth);
  double share = tile->groups > 1 ? (double)(groups - 1) / (double)(tile->groups - 1) : 0;
  double alone = work / tile->alone, full = (double)tile->groups * work / tile->speed;
  return groups ? GROUP_CLOCKS + alone + share * (full - alone) : 0;
}

/* The busiest compute unit works through its groups in rounds, as many at once as fit. */
double tile_estimate(const Call *call, const Tile *tile, const Problem *problem, const Plan *plan) {
  const View *c = &problem->c;
  gint64 parts = MAX(divide_up(problem->a.columns, plan->part_depth), 1);
  gint64 down = divide_up(c->rows, tile->rows), across = divide_up(c->columns, tile->columns);
  gint64 blocks = problem->triangle ? (down * across + MAX(down, across)) / 2 : down * across;
  gint64 groups = divide_up(blocks * parts * problem->count, call->units);
  gint64 room = (gint64)MAX(call->device->local_memory_per_unit, call->device->local_memory);
  gint64 together = MIN(tile->groups, room / tile->local_memory), rounds = groups / together;

  double clocks = (double)rounds * estimate_round(tile, plan, together) +
                  estimate_round(tile, plan, groups % together);
  if (parts > 1) {
    double bytes = (double)parts * (double)(c->rows * c->columns * problem->count * call->size);
    clocks += LAUNCH_CLOCKS + bytes / (SUM_BYTES * (double)call->units);
  }
  if (plan->packs)
    clocks += LAUNCH_CLOCKS + (double)packed_size(problem) / (PACK_BYTES * (double)call->units);
  return clocks;
}
