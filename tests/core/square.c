/* Builds, launches and checks the kernel `square`. */
#include "square.h"

GpucoreKernel *square_build(GpucoreContext *context, const char *options, GError **error) {
  static const char source[] = "kernel void square(global float *x, float offset) {\n"
                               "  size_t i = get_global_id(0);\n"
                               "  x[i] = x[i] * x[i] + offset;\n"
                               "}\n";
  g_autoptr(GpucoreProgram) program =
      gpucore_program_new(context, GPUCORE_LANGUAGE_OPENCL_C, source, options, error);
  return program ? gpucore_kernel_new(program, "square", error) : NULL;
}

gboolean square_launch(GpucoreQueue *queue, GpucoreKernel *kernel, GpucoreBuffer *buffer,
                       guint64 start, float offset, GError **error) {
  const GpucoreArg args[] = {gpucore_arg_view(buffer, start), gpucore_arg_float(offset)};
  const GpucoreRange range = gpucore_range(SQUARE_COUNT, 0);
  return gpucore_queue_launch(queue, kernel, &range, args, G_N_ELEMENTS(args), error);
}

gboolean square_check(GpucoreContext *context, GpucoreKernel *kernel, float offset,
                      GError **error) {
  float x[SQUARE_COUNT];
  for (int i = 0; i < SQUARE_COUNT; i++)
    x[i] = (float)i;
  g_autoptr(GpucoreBuffer) buffer = gpucore_buffer_new_from_data(context, x, sizeof x, error);
  g_autoptr(GpucoreQueue) queue = buffer ? gpucore_queue_new(context, error) : NULL;
  if (!queue || !square_launch(queue, kernel, buffer, 0, offset, error) ||
      !gpucore_queue_read(queue, buffer, 0, x, sizeof x, error))
    return FALSE;
  for (int i = 0; i < SQUARE_COUNT; i++)
    g_assert_cmpfloat(x[i], ==, (float)(i * i) + offset);
  return TRUE;
}

gboolean square_build_and_check(GpucoreContext *context, const char *options, GError **error) {
  g_autoptr(GpucoreKernel) kernel = square_build(context, options, error);
  return kernel && square_check(context, kernel, 3, error);
}
