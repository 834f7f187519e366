/* Sizes the teams of a launch, finds room for their tiles, and launches it. */
#include "job.h"
#include "linalg/variants.h"

enum {
  WARP = 32,
  LEAST_GROUP = 64,     /* In PTX. */
  PORTABLE_GROUP = 256, /* One size for all launches, since pocl compiles each again. */
  PORTABLE_LANES = 16,  /* Without shuffles, each lane adds up all its crew's terms. */
  RUN_BYTES = 16,
  MEMBER_ELEMENTS = 32, /* Of a tile. With more, a compute unit has too few work-items. */
  UNIT_MEMBERS = 1024,  /* That keep a compute unit busy. */
  DRIVER_SHARE = 16,    /* OpenCL drivers keep a little of the local memory that they report. */
  CPU_UNIT_GROUPS = 8,
  CPU_LINE_ELEMENTS = 16, /* At least a cache line. */
  CPU_PACK = 8,
};

static gint64 power_of_two_below(gint64 x) {
  return (gint64)1 << (g_bit_storage(MAX(x, 1)) - 1);
}

static gint64 power_of_two_above(gint64 x) {
  return power_of_two_below(2 * MAX(x, 1) - 1);
}

static gboolean is_portable(const Target *target) {
  return target->family == TARGET_GPU && !target->takes_ptx;
}

static gint64 largest_group(const Target *target) {
  if (target->takes_ptx)
    return power_of_two_below(CLAMP(target->max_group_size, LEAST_GROUP, LARGEST_TEAM));
  gint64 room = target->local_bytes / 8 / (MAX_COMBINED * sizeof(float));
  return power_of_two_below(MIN(MIN(target->max_group_size, room), PORTABLE_GROUP));
}

/* In elements. No device that takes PTX has less than 48 KB, whatever the settings say. */
static gint64 capacity(const Job *job) {
  gint64 bytes = job->target->local_bytes;
  if (job->target->takes_ptx)
    bytes = MAX(bytes, 48 << 10);
  else
    bytes -= bytes / DRIVER_SHARE;
  return bytes / type_size(job->type);
}

gint64 run_elements(const Job *job) {
  return job->target->family == TARGET_CPU ? CPU_PACK : RUN_BYTES / type_size(job->type);
}

/* An odd number of elements, or of runs, spreads a row over the banks or the cache's sets. */
static gint64 make_odd(const Job *job, Tile tile, gint64 length) {
  gint64 unit = tile.in_runs || job->target->family == TARGET_CPU ? run_elements(job) : 1;
  return round_up(length, unit) | unit;
}

static gint64 find_pitch(const Job *job, Tile tile) {
  return make_odd(job, tile, tile.length);
}

static gint64 find_room(const Job *job, Tile tile, gint64 members) {
  gint64 room = tile.lines * find_pitch(job, tile) + tile.notes;
  if (job->target->family == TARGET_CPU)
    return round_up(room + 1, CPU_LINE_ELEMENTS);
  gint64 spare = members * MAX_COMBINED / (type_is(job->type, KIND_COMPLEX) ? 2 : 1);
  return make_odd(job, tile, room + (is_portable(job->target) ? spare : 0));
}

gboolean tile_fits(const Job *job, Tile tile) {
  return find_room(job, tile, largest_group(job->target)) <= capacity(job);
}

/* A team is as small as keeps the device busy, since its members spend time on meeting. Returns the
 * size of a group. */
static gint64 size_teams(const Job *job, const Launch *launch, Teams *teams) {
  const Target *target = job->target;
  gint64 largest = largest_group(target), least = target->takes_ptx ? LEAST_GROUP : largest;
  gint64 most_lanes = MIN(target->takes_ptx ? WARP : PORTABLE_LANES, largest);
  gint64 crews = power_of_two_above(launch->crews);
  gint64 lanes = launch->clustered ? WARP : MIN(power_of_two_above(launch->lanes), most_lanes);
  most_lanes = CLAMP(power_of_two_above(launch->most_lanes), lanes, most_lanes);

  gint64 members = crews * most_lanes;
  if (launch->tile.lines > 0) {
    gint64 enough = MAX(find_room(job, launch->tile, 0) / MEMBER_ELEMENTS,
                        target->units * UNIT_MEMBERS / teams->tasks);
    members = MIN(members, MAX(power_of_two_below(enough), lanes));
  }
  members = CLAMP(members, launch->clustered ? least : 1, largest);
  lanes = CLAMP(members / crews, lanes, most_lanes);
  while (members < least && least / members * find_room(job, launch->tile, members) > capacity(job))
    members *= 2;

  teams->team_bits = g_bit_storage(members) - 1;
  teams->lane_bits = g_bit_storage(lanes) - 1;
  return MAX(members, least);
}

static GpucoreKernel *load(const Job *job, const Launch *launch, gboolean on_chip) {
  const Target *target = job->target;
  LinalgSettings settings = {VARIANT_F32 + (job->type - GPUNUM_FLOAT32), on_chip,
                             launch->clustered ? 90 : 0};
  g_autofree char *options =
      g_strconcat(target->family == TARGET_CPU ? "-DALONE " : "", target->prelude_options, NULL);
  return embedded_load(job->call->engine->context, embedded_find(launch->file, &settings),
                       launch->kernel, options, job->error);
}

gboolean job_launch(Job *job, const Launch *launch, const GpucoreArg *args, guint count) {
  const Target *target = job->target;
  gboolean is_cpu = target->family == TARGET_CPU, on_chip = !is_cpu && tile_fits(job, launch->tile);
  gint64 parts = MAX(launch->parts, 1);
  Teams teams = {launch->rows,
                 launch->columns,
                 parts,
                 launch->parts ? launch->share : launch->rows,
                 .tasks = job->count * parts,
                 .pitch = find_pitch(job, launch->tile)};
  gint64 group = is_cpu ? 1 : size_teams(job, launch, &teams), together = group >> teams.team_bits;
  teams.turns = is_cpu ? divide_up(teams.tasks, target->units * CPU_UNIT_GROUPS) : 1;
  teams.room = find_room(job, launch->tile, (gint64)1 << teams.team_bits);
  gint64 groups = divide_up(teams.tasks, together * teams.turns);
  guint64 bytes = (guint64)(together * teams.room) * type_size(job->type);

  GpucoreRange range = gpucore_range(groups * group, group);
  range.cluster_size = launch->clustered ? parts : 0;
  GpucoreArg all[16] = {STRUCT_ARG(teams), gpucore_arg_local(bytes)};
  memcpy(all + 2, args, count * sizeof *args);
  g_autoptr(GpucoreBuffer) tiles = NULL;
  if (!on_chip) {
    if (!(tiles = gpucore_buffer_new(job->call->engine->context, groups * bytes, job->error)))
      return FALSE;
    all[1] = gpucore_arg_buffer(tiles);
  } else if (target->takes_ptx) {
    range.shared_memory = bytes;
    all[1] = gpucore_arg_int32(0);
  }
  g_autoptr(GpucoreKernel) kernel = load(job, launch, on_chip);
  return kernel &&
         gpucore_queue_launch(job->call->queue, kernel, &range, all, count + 2, job->error);
}
