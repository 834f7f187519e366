/* Turns generated kernels into a context's kernels, each only once. */
#include "plan.h"

FftSource fft_source_print(const FftTarget *target, const IrKernel *kernel) {
  char *text = target->prints_ptx ? ir_print_ptx(kernel) : ir_print_c(kernel);
  g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, text, -1);
  return (FftSource){target->prints_ptx ? GPUCORE_LANGUAGE_PTX : GPUCORE_LANGUAGE_OPENCL_C, text,
                     g_strconcat("gpufft ", digest, NULL)};
}

void fft_source_clear(FftSource *source) {
  g_clear_pointer(&source->text, g_free);
  g_clear_pointer(&source->key, g_free);
}

GpucoreKernel *fft_source_compile(GpucoreContext *context, const FftSource *source,
                                  GError **error) {
  GpucoreKernel *kernel = gpucore_context_find_kernel(context, source->key);
  if (kernel)
    return kernel;
  g_autoptr(GpucoreProgram) program =
      gpucore_program_new(context, source->language, source->text, NULL, error);
  kernel = program ? gpucore_kernel_new(program, FFT_KERNEL_NAME, error) : NULL;
  if (kernel)
    gpucore_context_keep_kernel(context, source->key, kernel);
  return kernel;
}
