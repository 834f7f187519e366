/* Makes a plan from a recipe, with kernels of its own. */
#include "check.h"
#include "device.h"
#include "plan.h"
#include "require.h"

static void clear_kernel(FftKernel *kernel) {
  ir_kernel_free(kernel->ir);
  g_free(kernel->words);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(FftKernel, clear_kernel)

static gboolean has_pairs(const FftPass *passes, guint count) {
  for (guint i = 0; i < count; i++)
    if ((passes[i].source.elements == FFT_PAIRED_REALS && !passes[i].source.rider) ||
        (passes[i].target.elements == FFT_PAIRED_REALS && !passes[i].target.rider))
      return TRUE;
  return FALSE;
}

static void set_range(FftLaunch *launch, const FftTarget *target, const FftKernel *kernel) {
  launch->range = gpucore_range(kernel->groups * kernel->group_size, kernel->group_size);
  launch->range.cluster_size = kernel->cluster_size > 1 ? (guint)kernel->cluster_size : 0;
  *(target->prints_ptx ? &launch->range.shared_memory : &launch->local_argument) =
      kernel->local_bytes;
}

static FftEmitter emitter_for(const GpufftPlan *plan, const FftRecipe *recipe,
                              const FftTarget *target, const FftPass *pass, gboolean aligned) {
  FftEmitter emitter = {target, recipe->tables, aligned, &plan->batch};
  emitter.riders[FFT_RIDES_LOAD] = pass->source.rider;
  for (const FftPass *last = pass + (pass->pairing == FFT_FIRST_OF_PAIR); pass <= last; pass++) {
    emitter.riders[FFT_RIDES_STORE] = pass->target.rider;
    for (guint i = 0; i < pass->op_count; i++)
      if (pass->ops[i].formula == &fft_ride)
        emitter.riders[FFT_RIDES_BETWEEN] = recipe->between;
  }
  return emitter;
}

static gint64 count_scratch(const FftPass *passes, guint count) {
  gint64 bytes = 0;
  for (const FftPass *pass = passes; pass < passes + count; pass++)
    if (pass->target.buffer == FFT_SCRATCH)
      bytes = MAX(bytes, pass->target.offset + fft_layout_span(&pass->target).end);
  return bytes;
}

/* Fills in the launch for the first of the passes. Returns how many it does, or 0 after an error.
 */
static guint write_launch(GpufftPlan *plan, FftLaunch *launch, const FftRecipe *recipe,
                          const FftTarget *target, FftPass *passes, guint count, GError **error) {
  g_autofree FftPass *untouched = g_memdup2(passes, count * sizeof *passes);
  FftEmitter emitter = emitter_for(plan, recipe, target, passes, TRUE);
  g_auto(FftKernel) kernel = target->family->generate(&emitter, passes, count);
  set_range(launch, target, &kernel);
  launch->own_bytes = kernel.own_bytes;
  launch->zeroed_bytes = kernel.zeroed_bytes;
  plan->own_bytes = MAX(plan->own_bytes, kernel.own_bytes);
  if (!fft_source_print(&launch->source, target, kernel.ir, error))
    return 0;
  for (FftSeat seat = 0; seat < FFT_RIDER_COUNT; seat++)
    launch->seats |= (guint)(emitter.riders[seat] != NULL) << seat;
  if (has_pairs(passes, kernel.pass_count)) {
    emitter = emitter_for(plan, recipe, target, passes, FALSE);
    g_auto(FftKernel) unaligned = target->family->generate(&emitter, untouched, count);
    if (!fft_source_print(&launch->unaligned, target, unaligned.ir, error))
      return 0;
  }
  if (launch->first == 0)
    fft_describe_kernel(plan->description, ++plan->pass_count, recipe, passes, &kernel);
  plan->scratch_bytes = MAX(plan->scratch_bytes, count_scratch(passes, kernel.pass_count));
  return kernel.pass_count;
}

/* The passes for `count` entries of the batch, with a place for the data between them. */
static GArray *place_slice(const GArray *divided, const FftRecipe *recipe, gint64 count) {
  GArray *passes = g_array_copy((GArray *)divided);
  for (guint i = 0; i < passes->len; i++) {
    FftPass *pass = &g_array_index(passes, FftPass, i);
    if (pass->open_axis != FFT_NO_AXIS)
      pass->shape[pass->open_axis] = count;
  }
  fft_storage_assign(recipe, passes);
  return passes;
}

static gboolean add_slice(GpufftPlan *plan, const FftRecipe *recipe, const FftTarget *target,
                          const GArray *divided, FftLaunch model, GError **error) {
  g_autoptr(GArray) list = place_slice(divided, recipe, model.count);
  FftPass *passes = (FftPass *)list->data;
  for (guint i = 1; i < list->len; i++)
    if (!fft_check_array(recipe->device, "the data between passes", &passes[i].source, error))
      return FALSE;
  for (guint done = 0, count; done < list->len; done += count) {
    g_array_append_val(plan->launches, model);
    FftLaunch *launch = &g_array_index(plan->launches, FftLaunch, plan->launches->len - 1);
    count = write_launch(plan, launch, recipe, target, passes + done, list->len - done, error);
    if (count == 0)
      return FALSE;
  }
  return TRUE;
}

static gboolean add_launches(GpufftPlan *plan, const FftRecipe *recipe, const FftTarget *target,
                             GError **error) {
  g_autoptr(GArray) divided = fft_planner_divide(recipe, target);
  if (!divided)
    return FAIL(error, UNSUPPORTED,
                "the work-groups and local memory of %s are too small for this transform",
                recipe->device->name);
  FftBatch *batch = &plan->batch;
  g_autoptr(GArray) whole = place_slice(divided, recipe, batch->count);
  gint64 slice =
      fft_batch_slice(batch, recipe, count_scratch((const FftPass *)whole->data, whole->len));
  batch->is_sliced = slice < batch->count;
  fft_batch_bound(batch, whole);
  for (gint64 first = 0; first < batch->count; first += slice)
    if (!add_slice(plan, recipe, target, divided,
                   (FftLaunch){.first = first, .count = MIN(slice, batch->count - first)}, error))
      return FALSE;
  plan->scratch_bytes += plan->own_bytes;
  if (batch->is_sliced)
    g_string_append_printf(plan->description, "in slices of " I64 "\n", slice);
  return TRUE;
}

/* It comes before the compiling and the tables, which is where the time goes. */
static gboolean check_memory(const GpufftPlan *plan, const FftRecipe *recipe, GError **error) {
  guint64 own = plan->scratch_bytes + fft_tables_get_size(recipe->tables);
  guint64 data = recipe->output.rider ? 0 : gpufft_plan_get_output_size(plan);
  data += plan->in_place || recipe->input.rider ? 0 : gpufft_plan_get_input_size(plan);
  return recipe->spectra->len == 0 || own + data <= recipe->device->global_memory ||
         FAIL(error, OUT_OF_DEVICE_MEMORY,
              "with a prime factor above %d, this transform needs " U64
              " bytes besides its arrays, and %s has " U64
              " in all; pad it to gpufft_next_fast_length()",
              FFT_MAX_PRIME, own, recipe->device->name, recipe->device->global_memory);
}

GpufftPlan *fft_plan_new(GpucoreContext *context, const FftRecipe *recipe, GError **error) {
  if (recipe->error) {
    g_propagate_error(error, g_error_copy(recipe->error));
    return NULL;
  }
  FftTarget target;
  if (!fft_describe_device(context, recipe, &target, error))
    return NULL;
  g_autoptr(GpufftPlan) plan = fft_plan_start(context, &recipe->input, &recipe->output);
  plan->in_place = recipe->in_place;
  plan->batch = fft_batch_find(recipe);
  target.open_axis = plan->batch.axis;
  return add_launches(plan, recipe, &target, error) && check_memory(plan, recipe, error) &&
                 fft_plan_complete(plan, recipe, &target, error)
             ? g_steal_pointer(&plan)
             : NULL;
}
