/* A command's files and device. */
#include "calc.h"

static gboolean parse(Calc *calc, const ToolCommand *command, int *argc, char ***argv,
                      const char *operands, const GOptionEntry *entries, char **output,
                      GError **error) {
  const GOptionEntry common[] = {
      {"output", 'o', 0, G_OPTION_ARG_FILENAME, output,
       "Write the result here; - is the standard output", "OUT.npy"},
      TOOL_DEVICE_OPTION(&calc->device),
      G_OPTION_ENTRY_NULL,
  };
  g_autofree GOptionEntry *all = tool_join_options(common, entries);
  return tool_parse_options(argc, argv, operands, command->summary, all, error);
}

Calc *calc_new(const ToolCommand *command, int argc, char **argv, guint input_count,
               const GOptionEntry *entries, GError **error) {
  g_autoptr(Calc) calc = g_new0(Calc, 1);
  g_autofree char *output = NULL;
  const char *operands = input_count == 1 ? "IN.npy -o OUT.npy" : "A.npy B.npy -o OUT.npy";
  if (!parse(calc, command, &argc, &argv, operands, entries, &output, error))
    return NULL;
  if ((guint)argc != 1 + input_count || !output) {
    tool_fail_usage(error, "expected %s; see --help", operands);
    return NULL;
  }
  if (!(calc->output = output_file_open(output, error)))
    return NULL;
  for (guint i = 0; i < input_count; i++)
    if (!(calc->inputs[i] = npy_read(argv[1 + i], error)))
      return NULL;
  return g_steal_pointer(&calc);
}

void calc_free(Calc *calc) {
  for (guint i = 0; i < CALC_MAX_INPUTS; i++)
    g_clear_pointer(&calc->inputs[i], npy_free);
  g_clear_pointer(&calc->queue, gpucore_queue_unref);
  g_clear_pointer(&calc->output, output_file_free);
  g_free(calc->device);
  g_free(calc);
}

gboolean calc_open_device(Calc *calc, NpyType type, GError **error) {
  gboolean fp64 = type == NPY_FLOAT64 || type == NPY_COMPLEX128;
  g_autoptr(GpucoreContext) context = gpucore_context_open(
      calc->device, fp64 ? GPUCORE_CAPABILITY_FP64 : GPUCORE_CAPABILITY_NONE, error);
  calc->queue = context ? gpucore_queue_new(context, error) : NULL;
  return calc->queue != NULL;
}

GpucoreBuffer *calc_upload(const Calc *calc, const NpyArray *array, GError **error) {
  return gpucore_buffer_new_from_data(gpucore_queue_get_context(calc->queue), array->data,
                                      array->size, error);
}

GpucoreBuffer *calc_allocate(const Calc *calc, const NpyArray *array, GError **error) {
  return gpucore_buffer_new(gpucore_queue_get_context(calc->queue), array->size, error);
}

gboolean calc_download(const Calc *calc, GpucoreBuffer *buffer, NpyArray *array, GError **error) {
  return gpucore_queue_read(calc->queue, buffer, 0, array->data, array->size, error);
}

gboolean calc_finish(Calc *calc, const NpyArray *result, GError **error) {
  npy_write(result, output_file_get_stream(calc->output));
  return output_file_commit(calc->output, error);
}
