/* Checks a launch's work-items, and chooses a local size where the caller gave none. */
#include "launch.h"

/* The struct as it was first released. */
#define FIRST_RANGE_SIZE (offsetof(GpucoreRange, shared_memory) + sizeof(guint64))

/* Enough to fill a GPU's compute unit, and few enough to leave a CPU's cores some groups each. */
#define USUAL_GROUP_SIZE 256

/* The largest divisor of `size` up to `limit` that is a multiple of `step`, or 0. */
static guint64 largest_divisor(guint64 size, guint64 limit, guint64 step) {
  guint64 divisor = MIN(size, limit) / step * step;
  while (divisor > 0 && size % divisor != 0)
    divisor -= step;
  return divisor;
}

static void choose_local_size(const GpucoreKernel *kernel, const GpucoreDeviceInfo *info,
                              GpucoreRange *range) {
  if (kernel->handle.required_local_size[0]) {
    memcpy(range->local_size, kernel->handle.required_local_size, sizeof range->local_size);
    return;
  }
  guint64 room = CLAMP(kernel->handle.max_work_group_size, 1, USUAL_GROUP_SIZE);
  for (guint axis = 0; axis < 3; axis++) {
    guint64 size = range->global_size[axis];
    guint64 limit = MIN(room, info->max_work_item_sizes[axis]);
    guint64 chosen = axis == 0 ? largest_divisor(size, limit, info->warp_size) : 0;
    range->local_size[axis] = chosen ? chosen : MAX(largest_divisor(size, limit, 1), 1);
    room /= range->local_size[axis];
  }
}

static gboolean check_local_size(const GpucoreKernel *kernel, const GpucoreDeviceInfo *info,
                                 const GpucoreRange *range, GError **error) {
  const guint64 *local = range->local_size;
  const guint64 *required = kernel->handle.required_local_size;
  for (guint axis = 0; axis < 3; axis++) {
    if (!REQUIRE(local[axis] > 0 && range->global_size[axis] % local[axis] == 0, error,
                 "The local size " U64 " does not divide the global size " U64 " in dimension %u",
                 local[axis], range->global_size[axis], axis) ||
        !REQUIRE(local[axis] <= info->max_work_item_sizes[axis], error,
                 "The local size " U64 " in dimension %u is more than %s allows, which is " U64,
                 local[axis], axis, info->id, info->max_work_item_sizes[axis]))
      return FALSE;
  }
  guint64 group = local[0] * local[1] * local[2];
  return REQUIRE(!required[0] || memcmp(local, required, sizeof range->local_size) == 0, error,
                 "The kernel '%s' requires a local size of " U64 "x" U64 "x" U64,
                 kernel->handle.name, required[0], required[1], required[2]) &&
         REQUIRE(group <= kernel->handle.max_work_group_size, error,
                 "A work-group of " U64 " items is more than the kernel '%s' can have on %s, which "
                 "is " U64,
                 group, kernel->handle.name, info->id, kernel->handle.max_work_group_size);
}

static gboolean check_clusters(const GpucoreDeviceInfo *info, const GpucoreRange *range,
                               GError **error) {
  if (range->cluster_size == 1)
    return TRUE;
  if (range->cluster_size > info->max_cluster_size)
    return FAIL(error, UNSUPPORTED,
                "A cluster of %u work-groups is more than %s allows, which is %u",
                range->cluster_size, info->id, info->max_cluster_size);
  guint64 groups = range->global_size[0] / range->local_size[0];
  return REQUIRE(groups % range->cluster_size == 0, error,
                 "The cluster size %u does not divide the " U64 " work-groups of dimension 0",
                 range->cluster_size, groups);
}

gboolean launch_prepare_range(const GpucoreKernel *kernel, const GpucoreRange *range,
                              GpucoreRange *prepared, GError **error) {
  if (!REQUIRE_NOT_NULL(range, error) ||
      !REQUIRE(range->size >= FIRST_RANGE_SIZE, error, "The range's size is not its sizeof") ||
      !REQUIRE(range->dimensions >= 1 && range->dimensions <= 3, error,
               "A range has 1 to 3 dimensions, not %u", range->dimensions))
    return FALSE;

  *prepared = (GpucoreRange){sizeof *prepared, range->dimensions, MAX(range->cluster_size, 1),
                             {1, 1, 1},        {1, 1, 1},         range->shared_memory};
  gboolean has_local_size = FALSE;
  guint64 total = 1;
  gboolean countable = TRUE;
  for (guint axis = 0; axis < range->dimensions; axis++) {
    prepared->global_size[axis] = range->global_size[axis];
    prepared->local_size[axis] = range->local_size[axis];
    has_local_size |= range->local_size[axis] != 0;
    countable &= g_uint64_checked_mul(&total, total, range->global_size[axis]);
  }
  if (range_is_empty(prepared))
    return TRUE;
  if (!REQUIRE(countable && total <= G_MAXSSIZE, error,
               "The range has too many work-items to count"))
    return FALSE;

  const GpucoreDeviceInfo *info = &kernel->object.context->device->info;
  if (!has_local_size)
    choose_local_size(kernel, info, prepared);
  return check_local_size(kernel, info, prepared, error) && check_clusters(info, prepared, error);
}
