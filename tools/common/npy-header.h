/* The Python dictionary at the start of a .npy file. */
#ifndef NPY_HEADER_H
#define NPY_HEADER_H

#include "npy.h"

typedef struct {
  NpyType type;
  gboolean swapped; /* The byte order is not the host's. */
  gboolean fortran_order;
  guint rank;
  guint64 shape[NPY_MAX_RANK];
} NpyHeader;

gboolean npy_header_parse(const char *text, NpyHeader *header, GError **error);

/* The dictionary for `array`, with no padding. */
char *npy_header_format(const NpyArray *array);

#endif
