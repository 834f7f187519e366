/* Reads the headings of the kernels in PTX text. */
#pragma once

#include "signature.h"

/* A Signature for each `.entry` with a body. The driver judges whether the text is valid: this
 * takes any text, and reads what it can. */
GPtrArray *ptx_read_signatures(const char *ptx);
