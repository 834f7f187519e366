/* Lays a sweep along each axis of a transform, and runs them on the host. */
#include "general.h"
#include "layout.h"
#include "require.h"

static void lay_side(SweepSide *side, const FftArray *array, guint axis, gboolean is_paired,
                     gint64 real_bytes) {
  side->step = array->strides[axis] / real_bytes;
  side->is_complex = is_paired || array->elements == FFT_COMPLEX_ELEMENTS;
  side->imaginary = is_paired ? side->step : side->is_complex;
  side->step *= is_paired && !side->order ? 2 : 1;
}

/* The lines of a tile are neighbours in the target. */
static void lay_lines(Sweep *sweep, const FftArray *source, const FftArray *target, guint axis,
                      gint64 real_bytes) {
  guint order[FFT_MAX_AXES];
  fft_layout_order(target, order);
  sweep->line_count = 1;
  for (const guint *other = order; other < order + target->rank; other++) {
    if (*other == axis || target->shape[*other] == 1)
      continue;
    sweep->source.strides[sweep->rank] = source->strides[*other] / real_bytes;
    sweep->target.strides[sweep->rank] = target->strides[*other] / real_bytes;
    sweep->line_count *= sweep->shape[sweep->rank++] = target->shape[*other];
  }
}

static void add_preparation(FftGeneral *general, const Sweep *convolution) {
  GeneralPass *pass = &general->preparation;
  *pass = (GeneralPass){general_spectrum_sweep(convolution->length, general->tables), FFT_OUTPUT,
                        FFT_OUTPUT};
  pass->launch.sweep_offset = fft_tables_add_bytes(general->tables, &pass->sweep, sizeof(Sweep));
  general->prepared = convolution->spectrum;
}

static void add_pass(FftGeneral *general, const GpufftDescriptor *descriptor, guint listed,
                     const FftArray *source, const FftArray *target) {
  gboolean is_last = listed + 1 == descriptor->axis_count;
  GpufftKind kind = descriptor->kind == GPUFFT_REAL && !is_last ? GPUFFT_COMPLEX : descriptor->kind;
  g_auto(GeneralLine) line =
      general_line_new(kind, (gint64)descriptor->shape[descriptor->axes[listed]],
                       descriptor->direction == GPUFFT_INVERSE, //
                       descriptor->norm == GPUFFT_NORM_ORTHO);
  GeneralPass *pass = &general->passes[general->pass_count++];
  *pass = (GeneralPass){.source = source->buffer, .target = target->buffer};
  Sweep *sweep = &pass->sweep;
  general_sweep_init(sweep, &line, fft_descriptor_scale(descriptor, (double)line.logical_length),
                     general->tables);
  guint axis = descriptor->axes[listed] + descriptor->has_batch;
  gint64 real_bytes = ir_bytes(general->real);
  lay_side(&sweep->source, source, axis, line.source.is_paired, real_bytes);
  lay_side(&sweep->target, target, axis, line.target.is_paired, real_bytes);
  lay_lines(sweep, source, target, axis, real_bytes);
  pass->launch.sweep_offset = fft_tables_add_bytes(general->tables, sweep, sizeof *sweep);
  if (general_device_makes_spectrum(sweep))
    add_preparation(general, sweep);
}

/* The halved axis of a real transform is next to the reals. */
FftGeneral *fft_general_new(const GpufftDescriptor *descriptor, const FftArray *input,
                            const FftArray *output) {
  FftGeneral *general = g_new0(FftGeneral, 1);
  general->real = fft_descriptor_real(descriptor);
  general->tables = fft_tables_new(general->real);
  fft_tables_add(general->tables, &(FftNumber){0}, 1);
  guint count = descriptor->axis_count;
  gboolean to_reals = descriptor->kind == GPUFFT_REAL && descriptor->direction == GPUFFT_INVERSE;
  FftArray between = *output;
  if (to_reals && count > 1) {
    between = fft_layout_dense(FFT_SCRATCH, input->rank, input->shape, NULL, input->elements,
                               input->element_bytes);
    general->spectrum_bytes = fft_layout_span(&between).end;
  }
  for (guint i = 0; i < count; i++)
    add_pass(general, descriptor, to_reals ? i : count - 1 - i, i == 0 ? input : &between,
             i + 1 == count ? output : &between);
  return general;
}

void fft_general_free(FftGeneral *general) {
  g_clear_pointer(&general->tables, fft_tables_free);
  g_free(general);
}

void fft_general_describe(const FftGeneral *general, GString *text) {
  for (guint i = 0; i < general->pass_count; i++) {
    const Sweep *sweep = &general->passes[i].sweep;
    g_string_append_printf(text, "pass %u: the general kernel on " I64 " lines of " I64 "%s\n",
                           i + 1, sweep->line_count, sweep->length,
                           sweep->spectrum ? ", there and back" : "");
  }
}

gboolean fft_general_run_on_host(const FftGeneral *general, const void *input, void *output) {
  g_autofree void *spectrum = g_malloc(general->spectrum_bytes);
  void *arrays[] = {[FFT_INPUT] = (void *)input, [FFT_OUTPUT] = output, [FFT_SCRATCH] = spectrum};
  gint64 bytes;
  const void *tables = fft_tables_get_data(general->tables, &bytes);
  for (const GeneralPass *pass = general->passes; pass < general->passes + general->pass_count;
       pass++)
    if (!(general->real == IR_DOUBLE ? general_sweep_doubles : general_sweep_floats)(
            &pass->sweep, tables, arrays[pass->source], arrays[pass->target]))
      return FALSE;
  return TRUE;
}
