/* What every command of gpucore-calc does alike: it reads arrays, opens a device, and writes one
 * array. */
#ifndef CALC_H
#define CALC_H

#include "npy.h"
#include "output-file.h"
#include "tool.h"

#include <gpucore.h>

#define CALC_MAX_INPUTS 2

typedef struct {
  NpyArray *inputs[CALC_MAX_INPUTS];
  GpucoreQueue *queue; /* After calc_open_device(). */
  char *device;
  OutputFile *output;
} Calc;

/* Parses the command line, which has `entries` besides -o and --device, starts the output file, and
 * reads `input_count` arrays. */
Calc *calc_new(const ToolCommand *command, int argc, char **argv, guint input_count,
               const GOptionEntry *entries, GError **error);
void calc_free(Calc *calc);

/* Opens the chosen device, or else the best that can compute in `type`. */
gboolean calc_open_device(Calc *calc, NpyType type, GError **error);

GpucoreBuffer *calc_upload(const Calc *calc, const NpyArray *array, GError **error);

/* Device memory of the array's size. */
GpucoreBuffer *calc_allocate(const Calc *calc, const NpyArray *array, GError **error);
gboolean calc_download(const Calc *calc, GpucoreBuffer *buffer, NpyArray *array, GError **error);

/* Writes the result, and puts the output file in place. */
gboolean calc_finish(Calc *calc, const NpyArray *result, GError **error);

extern const ToolCommand calc_transform_commands[];
extern const ToolCommand calc_convolve_commands[];
extern const ToolCommand calc_matmul_commands[];

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Calc, calc_free)

#endif
