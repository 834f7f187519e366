/* Neighbouring axes that a stage does not transform count as one, so nearly every transform is one
 * stage. The others take their axes a few at a time. */
#include "stages.h"

/* The transform along `count` of the listed axes, from the `first`. NULL if its rank is too high.
 */
static GpufftDescriptor *describe_stage(const Transform *t, guint first, guint count) {
  gboolean is_last = first + count == t->axis_count;
  guint halved = t->axes[t->axis_count - 1];
  gboolean transformed[NPY_MAX_RANK + 1] = {FALSE};
  for (guint i = 0; i < count; i++)
    transformed[t->axes[first + i]] = TRUE;

  guint64 shape[NPY_MAX_RANK + 1];
  guint merged[NPY_MAX_RANK + 1];
  guint rank = 0;
  for (guint axis = 0; axis < t->rank; axis++) {
    if (axis == 0 || transformed[axis] || transformed[axis - 1])
      shape[rank++] = 1;
    gboolean half = t->kind == GPUFFT_REAL && axis == halved && !is_last;
    shape[rank - 1] *= half ? t->shape[axis] / 2 + 1 : t->shape[axis];
    merged[axis] = rank - 1;
  }
  if (rank > GPUFFT_MAX_RANK)
    return NULL;

  guint axes[GPUFFT_MAX_RANK];
  for (guint i = 0; i < count; i++)
    axes[i] = merged[t->axes[first + i]];
  GpufftKind kind = t->kind == GPUFFT_REAL && !is_last ? GPUFFT_COMPLEX : t->kind;
  GpufftDescriptor *descriptor = gpufft_descriptor_new(kind, t->precision, rank, shape);
  gpufft_descriptor_set_axes(descriptor, count, axes);
  gpufft_descriptor_set_direction(descriptor, t->direction);
  gpufft_descriptor_set_norm(descriptor, t->norm);
  gpufft_descriptor_set_in_place(descriptor, kind != GPUFFT_REAL);
  return descriptor;
}

/* The stage with the last listed axis, which a real transform halves, comes first. */
static GPtrArray *describe_stages(const Transform *t) {
  GPtrArray *stages = g_ptr_array_new_with_free_func((GDestroyNotify)gpufft_descriptor_unref);
  for (guint end = t->axis_count; end > 0;) {
    guint first = 0;
    GpufftDescriptor *stage = NULL;
    while (!(stage = describe_stage(t, first, end - first)))
      first++;
    g_ptr_array_add(stages, stage);
    end = first;
  }
  return stages;
}

gboolean stages_run(const Transform *transform, GpucoreQueue *queue, GpucoreBuffer *input,
                    GpucoreBuffer *output, GError **error) {
  g_autoptr(GPtrArray) stages = describe_stages(transform);
  GpucoreBuffer *data = input;
  for (guint i = 0; i < stages->len; i++) {
    guint stage = transform->direction == GPUFFT_FORWARD ? i : stages->len - 1 - i;
    GpucoreBuffer *result = transform->kind == GPUFFT_REAL && stage == 0 ? output : data;
    g_autoptr(GpufftPlan) plan =
        gpufft_plan_new(gpucore_queue_get_context(queue), stages->pdata[stage], error);
    if (!plan || !gpufft_plan_execute(plan, queue, data, result, error))
      return FALSE;
    data = result;
  }
  return TRUE;
}
