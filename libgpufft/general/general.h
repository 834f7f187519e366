/* Plans that compile nothing of their own: a sweep of the general kernel for each axis.
 *
 * kernels/fft/arguments.h explains sweeps. The same code runs on the host. */
#ifndef GPUFFT_GENERAL_H
#define GPUFFT_GENERAL_H

#include "descriptor.h"
#include "embedded.h"
#include "fft/arguments.h"
#include "generate/array.h"
#include "private.h"

/* What a sweep does to a line, before a way is chosen. The weights are NULL where all are 1, and
 * the mirror's where all are 0. */
typedef struct {
  gint64 count;
  gboolean is_paired; /* Each number is two reals of the array: successive ones, or by the order. */
  gint32 *order;
  FftNumber *weights, *mirror_weights;
} GeneralSide;

typedef struct {
  gint64 period;
  gint64 logical_length; /* What a norm divides by. */
  int sign;
  gboolean starts_real;
  GeneralSide source, target;
} GeneralLine;

/* lines.c and lines-trigonometric.c. `length` is the descriptor's. */
GeneralLine general_line_new(GpufftKind kind, gint64 length, gboolean inverse, gboolean orthogonal);
GeneralLine general_line_trigonometric(GpufftKind kind, gint64 length, gboolean inverse,
                                       gboolean orthogonal);
void general_line_clear(GeneralLine *line);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(GeneralLine, general_line_clear)

/* sweep.c. All of a sweep but its layout. The tables must have one already, since 0 means none. */
void general_sweep_init(Sweep *sweep, GeneralLine *line, double scale, FftTables *tables);

void general_choose_stages(Sweep *sweep, gint64 length, FftTables *tables);

/* primes.c. Makes the sweep a convolution, and returns the length of that. */
gint64 general_convolve(Sweep *sweep, GeneralLine *line, FftTables *tables);

/* The host makes a spectrum in double, which is more exact. Past the lines that it transforms
 * itself, that takes too long: the table then holds the filter until the device transforms it. */
static inline gboolean general_device_makes_spectrum(const Sweep *sweep) {
  return sweep->period > 2 * (GPUFFT_HOST_LIMIT + 1) && !fft_is_smooth(sweep->period);
}

/* From a filter to its spectrum, in place. */
Sweep general_spectrum_sweep(gint64 length, FftTables *tables);

/* What a convolution multiplies by, or NULL if memory runs out. The first takes `inputs` numbers to
 * the first `outputs` frequencies of `period`. */
FftNumber *general_chirp_spectrum(gint64 period, int sign, gint64 inputs, gint64 outputs,
                                  gint64 padded);
FftNumber *general_rader_spectrum(gint64 prime, int sign);

/* host-float.c and host-double.c. They fail if memory runs out. */
gboolean general_sweep_floats(const Sweep *sweep, const void *tables, const void *from, void *to);
gboolean general_sweep_doubles(const Sweep *sweep, const void *tables, const void *from, void *to);

/* The lines that a CPU's tile has, and the size of a plane for so many. */
gint64 general_cpu_tile_lines(const Sweep *sweep, gint64 real_bytes);
gint64 general_plane(const Sweep *sweep, gint64 tile_lines);

typedef struct {
  Sweep sweep;
  FftBuffer source, target;
  SweepLaunch launch; /* But for the offsets of the arrays. */
  gint64 teams;
} GeneralPass;

typedef struct {
  FftTables *tables; /* Kept only where the host may run the plan. */
  IrScalar real;
  gint64 spectrum_bytes; /* Of scratch, for what comes before the last sweep to reals. */
  guint pass_count;
  GeneralPass passes[GPUFFT_MAX_RANK];
  GeneralPass preparation; /* Makes a spectrum on the device. Only one axis can be so long. */
  gint64 prepared;         /* That table, or 0. */
  const EmbeddedVariant *variant;
  const char *options;
  gint64 group_size;
} FftGeneral;

/* passes.c. The transform is out of place, and has no callbacks. */
FftGeneral *fft_general_new(const GpufftDescriptor *descriptor, const FftArray *input,
                            const FftArray *output);
void fft_general_free(FftGeneral *general);
void fft_general_describe(const FftGeneral *general, GString *text);
gboolean fft_general_run_on_host(const FftGeneral *general, const void *input, void *output);

/* launch.c */
gboolean fft_general_is_available(const Target *target);

/* Returns the bytes of scratch that an execution needs. */
gint64 fft_general_share_out(FftGeneral *general, const Target *target);

/* Completes the tables once they are on the device. */
gboolean fft_general_prepare(const FftGeneral *general, GpucoreContext *context,
                             GpucoreBuffer *tables, GError **error);
gboolean fft_general_launch(const FftGeneral *general, GpucoreQueue *queue, GpucoreBuffer *tables,
                            const GpufftBuffers *buffers, GError **error);

#endif
