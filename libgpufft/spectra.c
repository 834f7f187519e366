/* Writes the spectra that Bluestein's and Rader's algorithms multiply by. They are computed in
 * double where that is possible, since their error adds to the transform's. */
#include "plan.h"

/* From these lengths the device makes a chirp's spectrum, although it must compile for that. */
enum {
  LEAST_ON_GPU = 1 << 19,
  LEAST_ON_ANY_DEVICE = 1 << 22,
};

static gboolean write_from_host(GpucoreQueue *queue, GpucoreBuffer *buffer, IrScalar real,
                                const FftSpectrum *wanted, GError **error) {
  g_autofree FftNumber *numbers = wanted->outputs
                                      ? general_chirp_spectrum(wanted->length, -1, wanted->length,
                                                               wanted->outputs, wanted->padded)
                                      : general_rader_spectrum(wanted->length, -1);
  g_autoptr(FftTables) rounded = fft_tables_new(real);
  fft_tables_add(rounded, numbers, wanted->padded);
  return fft_plan_write_tables(queue, buffer, wanted->offset, rounded, error);
}

static gboolean write_on_device(GpucoreQueue *queue, GpucoreBuffer *buffer, IrScalar real,
                                IrScalar arithmetic, const FftSpectrum *wanted, GError **error) {
  GpucoreContext *context = gpucore_queue_get_context(queue);
  FftArray spectrum = fft_layout_dense(FFT_OUTPUT, 1, &wanted->padded, NULL, FFT_COMPLEX_ELEMENTS,
                                       2 * ir_bytes(real));
  FftArray unread = spectrum;
  unread.buffer = FFT_INPUT;
  g_autoptr(FftRecipe) recipe =
      fft_recipe_new(context, arithmetic, &unread, &spectrum, &wanted->padded);
  FftOp *chirp = fft_recipe_apply(recipe, &fft_chirp_wrapped, 0);
  chirp->period = wanted->length;
  chirp->position = wanted->outputs;
  fft_recipe_transform(recipe, 0, -1);
  fft_recipe_scale(recipe, 1 / (double)wanted->padded);
  g_autoptr(GpufftPlan) plan = fft_plan_new(context, recipe, error);
  GpufftBuffers buffers = {.output = buffer, .output_offset = wanted->offset};
  return plan && gpufft_private_plan_execute(plan, queue, &buffers, NULL, error);
}

static gboolean write_spectra(GpucoreQueue *queue, GpucoreBuffer *buffer, const FftRecipe *recipe,
                              const FftTarget *target, GError **error) {
  for (guint i = 0; i < recipe->spectra->len; i++) {
    const FftSpectrum *wanted = &g_array_index(recipe->spectra, FftSpectrum, i);
    gboolean in_double = target->machine.has_fp64 &&
                         wanted->padded * sizeof(FftNumber) <= recipe->device->max_allocation;
    gint64 least =
        in_double && target->machine.family == TARGET_GPU ? LEAST_ON_GPU : LEAST_ON_ANY_DEVICE;
    if (!(wanted->padded < least
              ? write_from_host(queue, buffer, recipe->real, wanted, error)
              : write_on_device(queue, buffer, recipe->real, in_double ? IR_DOUBLE : recipe->real,
                                wanted, error)))
      return FALSE;
  }
  return TRUE;
}

gboolean fft_plan_make_tables(GpufftPlan *plan, const FftRecipe *recipe, const FftTarget *target,
                              GError **error) {
  if (recipe->spectra->len == 0)
    return fft_plan_upload_tables(plan, recipe->tables, error);
  g_autoptr(GpucoreQueue) queue = gpucore_queue_new(plan->context, error);
  if (queue)
    plan->tables = gpucore_buffer_new(plan->context, fft_tables_get_size(recipe->tables), error);
  return plan->tables && fft_plan_write_tables(queue, plan->tables, 0, recipe->tables, error) &&
         write_spectra(queue, plan->tables, recipe, target, error) &&
         gpucore_queue_finish(queue, error);
}
