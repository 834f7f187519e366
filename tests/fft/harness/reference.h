/* What a case should give, by FFTW in long double. */
#ifndef REFERENCE_H
#define REFERENCE_H

#include "case.h"
#include "dense.h"

/* A list of lengths, after an axis of length `batch`. */
Shape reference_shape(gint64 batch, const CaseList *lengths);

Shape reference_input_shape(const Case *c);
Shape reference_output_shape(const Case *c);

Dense *reference_transform(const Case *c, const Dense *input);
Dense *reference_convolve(const Case *c, const Dense *signal, const Dense *filter);

#endif
