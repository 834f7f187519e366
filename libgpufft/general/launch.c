/* Shares sweeps out among a device's groups, and launches them. */
#include "fft/variants.h"
#include "general.h"

extern const EmbeddedFile embedded_general;

enum {
  CPU_VECTOR_BYTES = 32,
  CPU_TEAM_NUMBERS = 8192, /* That are worth another core. */
  GROUP_SIZE = 256,
  GROUP_NUMBERS = 2048, /* A butterfly of 8 for each work-item. */
  LONGEST_IN_GROUP = 8192,
  WORK_ALIGNMENT = 128,
};

static const EmbeddedVariant *find_variant(const Target *target, IrScalar real) {
  FftSettings settings = {real == IR_DOUBLE ? VARIANT_DOUBLE : VARIANT_FLOAT, 1};
  if (target->family == TARGET_CPU)
    settings.lanes = (int)(CPU_VECTOR_BYTES / ir_bytes(real));
  return embedded_find(&embedded_general, &settings);
}

gboolean fft_general_is_available(const Target *target) {
  return !target->specialises_always && (!target->takes_ptx || find_variant(target, IR_FLOAT)->ptx);
}

static void share_among_cores(GeneralPass *pass, const Target *target, IrScalar real) {
  const Sweep *sweep = &pass->sweep;
  pass->launch.tile_lines = general_cpu_tile_lines(sweep, ir_bytes(real));
  pass->launch.spread = 1;
  gint64 tiles = fft_ceil_div(sweep->line_count, pass->launch.tile_lines);
  pass->teams =
      CLAMP(sweep->line_count * sweep->length / CPU_TEAM_NUMBERS, 1, MIN(target->units, tiles));
}

static void share_among_groups(GeneralPass *pass) {
  const Sweep *sweep = &pass->sweep;
  gint64 lines = 1;
  while (lines < sweep->line_count && 2 * lines * sweep->length <= GROUP_NUMBERS)
    lines *= 2;
  pass->launch.tile_lines = lines;
  pass->launch.spread =
      sweep->length > LONGEST_IN_GROUP ? fft_ceil_div(sweep->length, GROUP_NUMBERS) : 1;
  pass->teams = fft_ceil_div(sweep->line_count, lines);
}

static void share_pass(GeneralPass *pass, const Target *target, IrScalar real) {
  if (target->family == TARGET_CPU)
    share_among_cores(pass, target, real);
  else
    share_among_groups(pass);
  pass->launch.plane = general_plane(&pass->sweep, pass->launch.tile_lines);
}

static gint64 work_bytes(const GeneralPass *pass, IrScalar real) {
  return pass->teams * 4 * pass->launch.plane * ir_bytes(real);
}

gint64 fft_general_share_out(FftGeneral *general, const Target *target) {
  general->variant = find_variant(target, general->real);
  general->options = target->prelude_options;
  general->group_size = target->family == TARGET_CPU ? 1 : GROUP_SIZE;
  while (general->group_size > target->max_group_size)
    general->group_size /= 2;
  gint64 start = fft_ceil_div(general->spectrum_bytes, WORK_ALIGNMENT) * WORK_ALIGNMENT, most = 0;
  for (GeneralPass *pass = general->passes; pass < general->passes + general->pass_count; pass++) {
    share_pass(pass, target, general->real);
    pass->launch.work_offset = start;
    most = MAX(most, work_bytes(pass, general->real));
  }
  if (general->prepared)
    share_pass(&general->preparation, target, general->real);
  return start + most;
}

static gboolean launch_pass(const FftGeneral *general, const GeneralPass *pass, GpucoreQueue *queue,
                            GpucoreKernel *kernel, GpucoreBuffer *tables,
                            const GpufftBuffers *buffers, GError **error) {
  GpucoreBuffer *arrays[] = {buffers->input, buffers->output, buffers->scratch};
  guint64 offsets[] = {buffers->input_offset, buffers->output_offset, buffers->scratch_offset};
  SweepLaunch launch = pass->launch;
  launch.source_offset = (gint64)offsets[pass->source];
  launch.target_offset = (gint64)offsets[pass->target];
  launch.work_offset += (gint64)buffers->scratch_offset;
  GpucoreRange range =
      gpucore_range(pass->teams * launch.spread * general->group_size, general->group_size);
  for (; launch.first_stage < pass->sweep.stage_count; launch.first_stage = launch.end_stage) {
    launch.end_stage = launch.spread > 1 ? launch.first_stage + 1 : pass->sweep.stage_count;
    const GpucoreArg args[] = {gpucore_arg_bytes(&launch, sizeof launch),
                               gpucore_arg_buffer(tables), gpucore_arg_buffer(arrays[pass->source]),
                               gpucore_arg_buffer(arrays[pass->target]),
                               gpucore_arg_buffer(buffers->scratch)};
    if (!gpucore_queue_launch(queue, kernel, &range, args, G_N_ELEMENTS(args), error))
      return FALSE;
  }
  return TRUE;
}

static GpucoreKernel *load(const FftGeneral *general, GpucoreContext *context, GError **error) {
  return embedded_load(context, general->variant, "sweep", general->options, error);
}

gboolean fft_general_prepare(const FftGeneral *general, GpucoreContext *context,
                             GpucoreBuffer *tables, GError **error) {
  if (!general->prepared)
    return TRUE;
  const GeneralPass *pass = &general->preparation;
  g_autoptr(GpucoreKernel) kernel = load(general, context, error);
  g_autoptr(GpucoreQueue) queue = kernel ? gpucore_queue_new(context, error) : NULL;
  g_autoptr(GpucoreBuffer) work =
      queue ? gpucore_buffer_new(context, work_bytes(pass, general->real), error) : NULL;
  GpufftBuffers buffers = {.output = tables, .output_offset = general->prepared, .scratch = work};
  return work && launch_pass(general, pass, queue, kernel, tables, &buffers, error) &&
         gpucore_queue_finish(queue, error);
}

gboolean fft_general_launch(const FftGeneral *general, GpucoreQueue *queue, GpucoreBuffer *tables,
                            const GpufftBuffers *buffers, GError **error) {
  g_autoptr(GpucoreKernel) kernel = load(general, gpucore_queue_get_context(queue), error);
  for (guint i = 0; kernel && i < general->pass_count; i++)
    if (!launch_pass(general, &general->passes[i], queue, kernel, tables, buffers, error))
      return FALSE;
  return kernel != NULL;
}
