/* The types that a callback's array may hold. */
#ifndef GPUFFT_ELEMENT_TYPES_H
#define GPUFFT_ELEMENT_TYPES_H

#include <glib.h>

/* The size of one of OpenCL's integer or floating types, or of a pair; 0 for any other text. */
gint64 fft_element_type_bytes(const char *name);

#endif
