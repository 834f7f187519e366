/* Checks an execution's buffers, and queues a plan's kernels. */
#include "plan.h"
#include "require.h"

enum {
  SCRATCH_ALIGNMENT = 16,
  BATCH_ARGS = 4,
};

/* An array in its buffer. */
typedef struct {
  const char *name;
  GpucoreBuffer *buffer;
  guint64 offset;
  TensorView view; /* Counted from `offset`. */
} Placed;

static Placed place(const char *name, GpucoreBuffer *buffer, guint64 offset,
                    const FftArray *array) {
  return (Placed){name, buffer, offset, fft_layout_view(array, array->offset)};
}

gboolean fft_check_placed(GpucoreContext *context, const char *name, const GpucoreBuffer *buffer,
                          guint64 offset, TensorSpan span, gint64 alignment, GError **error) {
  if (!buffer)
    return FAIL(error, INVALID_ARGUMENT, "the %s buffer is NULL", name);
  if (gpucore_buffer_get_context(buffer) != context)
    return FAIL(error, INVALID_ARGUMENT, "the %s buffer belongs to another context", name);
  if (offset % alignment != 0)
    return FAIL(error, INVALID_ARGUMENT,
                "the %s offset, " U64 ", is not a multiple of " I64 " bytes", name, offset,
                alignment);
  if (offset < (guint64)-span.start)
    return FAIL(error, INVALID_ARGUMENT,
                "the %s reaches " I64 " bytes before its element 0, but its offset is "
                "only " U64,
                name, -span.start, offset);
  guint64 size = gpucore_buffer_get_size(buffer);
  if (offset > size || size - offset < (guint64)span.end)
    return FAIL(error, INVALID_ARGUMENT,
                "the %s needs " I64 " bytes from offset " U64 ", but its buffer has " U64 " in all",
                name, span.end, offset, size);
  return TRUE;
}

/* Whether two arrays lie in one address range, and if so where `b` is, counted from `a`. */
static gboolean locate(const Placed *a, const Placed *b, gint64 *distance) {
  if (!gpucore_buffer_locate(a->buffer, b->buffer, distance))
    return FALSE;
  *distance += (gint64)b->offset - (gint64)a->offset;
  return TRUE;
}

static gboolean check_apart(const Placed *a, const Placed *b, const char *advice, GError **error) {
  gint64 distance;
  if (!locate(a, b, &distance))
    return TRUE;
  TensorView moved = b->view;
  moved.offset += distance;
  return REQUIRE(tensor_overlap(&a->view, &moved) == TENSOR_APART, error,
                 "the %s and the %s overlap%s", a->name, b->name, advice);
}

static gboolean check_together(const Placed *input, const Placed *output, GError **error) {
  gint64 distance;
  return REQUIRE(locate(input, output, &distance) && distance == 0, error,
                 "the plan is in place, so pass one buffer and offset for both arrays");
}

static gboolean check_buffers(const GpufftPlan *plan, const GpufftBuffers *buffers,
                              GError **error) {
  Placed input = place("input", buffers->input, buffers->input_offset, &plan->input.array);
  Placed output = place("output", buffers->output, buffers->output_offset, &plan->output.array);
  Placed scratch = {
      "scratch", buffers->scratch, buffers->scratch_offset, {.element_bytes = plan->scratch_bytes}};
  if (!fft_check_placed(plan->context, input.name, input.buffer, input.offset, plan->input.span,
                        input.view.element_bytes, error) ||
      !fft_check_placed(plan->context, output.name, output.buffer, output.offset, plan->output.span,
                        output.view.element_bytes, error) ||
      !(plan->in_place
            ? check_together(&input, &output, error)
            : check_apart(&input, &output, "; only an in-place plan may reuse its input", error)))
    return FALSE;
  if (buffers->user && gpucore_buffer_get_context(buffers->user) != plan->context)
    return FAIL(error, INVALID_ARGUMENT, "the callbacks' buffer belongs to another context");
  if (!scratch.buffer || plan->scratch_bytes == 0)
    return TRUE;
  return fft_check_placed(plan->context, scratch.name, scratch.buffer, scratch.offset,
                          tensor_span(&scratch.view), SCRATCH_ALIGNMENT, error) &&
         check_apart(&input, &scratch, "", error) && check_apart(&output, &scratch, "", error);
}

/* A buffer adopted from CUDA may itself start anywhere. */
static gboolean is_aligned(const GpucoreBuffer *buffer, guint64 offset, gint64 alignment) {
  return !buffer || (gpucore_buffer_get_address(buffer) + offset) % alignment == 0;
}

static GpucoreKernel *kernel_for(const GpufftPlan *plan, const FftLaunch *launch,
                                 const GpufftBuffers *buffers, GError **error) {
  if (!launch->unaligned.text ||
      (is_aligned(buffers->input, buffers->input_offset, plan->input.alignment) &&
       is_aligned(buffers->output, buffers->output_offset, plan->output.alignment)))
    return gpucore_kernel_ref(launch->kernel);
  return fft_source_compile(plan->context, &launch->unaligned, error);
}

static gboolean launch_all(const GpufftPlan *plan, GpucoreQueue *queue,
                           const GpufftBuffers *buffers, const GpufftRiderArgs *riders,
                           GError **error) {
  if (plan->general)
    return fft_general_launch(plan->general, queue, plan->tables, buffers, error);
  gint64 shared = (gint64)buffers->scratch_offset + plan->own_bytes;
  const GpucoreArg common[] = {
      gpucore_arg_buffer(buffers->input),   gpucore_arg_int64((gint64)buffers->input_offset),
      gpucore_arg_buffer(buffers->output),  gpucore_arg_int64((gint64)buffers->output_offset),
      gpucore_arg_buffer(buffers->scratch), gpucore_arg_int64(shared),
      gpucore_arg_buffer(plan->tables),     gpucore_arg_buffer(plan->filter),
      gpucore_arg_buffer(buffers->user),
  };
  GpucoreArg
      args[G_N_ELEMENTS(common) + BATCH_ARGS + (gsize)FFT_RIDER_COUNT * GPUFFT_MAX_RIDER_ARGS + 1];
  memcpy(args, common, sizeof common);
  for (guint i = 0; i < plan->launches->len; i++) {
    const FftLaunch *launch = &g_array_index(plan->launches, FftLaunch, i);
    guint count = G_N_ELEMENTS(common);
    const gint64 batch[BATCH_ARGS] = {launch->count, launch->first, plan->batch.strides[FFT_INPUT],
                                      plan->batch.strides[FFT_OUTPUT]};
    for (guint k = 0; k < BATCH_ARGS; k++)
      args[count++] = gpucore_arg_int64(batch[k]);
    for (FftSeat seat = 0; riders && seat < FFT_RIDER_COUNT; seat++)
      for (guint k = 0; launch->seats >> seat & 1 && k < riders[seat].count; k++)
        args[count++] = riders[seat].args[k];
    if (launch->local_argument > 0)
      args[count++] = gpucore_arg_local(launch->local_argument);
    if (launch->zeroed_bytes > 0 &&
        !gpucore_queue_fill(queue, buffers->scratch, shared - launch->own_bytes,
                            launch->zeroed_bytes, &(guint32){0}, sizeof(guint32), error))
      return FALSE;
    g_autoptr(GpucoreKernel) kernel = kernel_for(plan, launch, buffers, error);
    if (!kernel || !gpucore_queue_launch(queue, kernel, &launch->range, args, count, error))
      return FALSE;
  }
  return TRUE;
}

gboolean gpufft_private_plan_execute(GpufftPlan *plan, GpucoreQueue *queue,
                                     const GpufftBuffers *buffers, const GpufftRiderArgs *args,
                                     GError **error) {
  if (plan->scratch_bytes > 0 && buffers->scratch)
    return launch_all(plan, queue, buffers, args, error);

  GpufftBuffers completed = *buffers;
  completed.scratch = NULL;
  completed.scratch_offset = 0;
  if (plan->scratch_bytes == 0)
    return launch_all(plan, queue, &completed, args, error);
  g_autoptr(GpucoreBuffer) scratch = gpucore_buffer_new(plan->context, plan->scratch_bytes, error);
  completed.scratch = scratch;
  return scratch && launch_all(plan, queue, &completed, args, error);
}

gboolean gpufft_private_plan_suits_host(const GpufftPlan *plan) {
  return plan->general && plan->general->tables;
}

gboolean gpufft_private_plan_run_on_host(const GpufftPlan *plan, const void *input, void *output) {
  return fft_general_run_on_host(plan->general, input, output);
}

gboolean gpufft_plan_execute_with(GpufftPlan *plan, GpucoreQueue *queue,
                                  const GpufftBuffers *buffers, GError **error) {
  if (!plan || !queue)
    return FAIL(error, INVALID_ARGUMENT, "the plan or the queue is NULL");
  if (gpucore_queue_get_context(queue) != plan->context)
    return FAIL(error, INVALID_ARGUMENT, "the queue belongs to another context than the plan");
  if (!buffers || buffers->size < sizeof *buffers)
    return FAIL(error, INVALID_ARGUMENT, "pass a GpufftBuffers whose size is set to its sizeof");
  return check_buffers(plan, buffers, error) &&
         gpufft_private_plan_execute(plan, queue, buffers, NULL, error);
}

gboolean gpufft_plan_execute(GpufftPlan *plan, GpucoreQueue *queue, GpucoreBuffer *input,
                             GpucoreBuffer *output, GError **error) {
  GpufftBuffers buffers = {.size = sizeof buffers, .input = input, .output = output};
  return gpufft_plan_execute_with(plan, queue, &buffers, error);
}
