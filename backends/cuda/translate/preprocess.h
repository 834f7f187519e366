/* The C preprocessor. NVRTC cannot run its own alone, and macros would hide what must be rewritten:
 * `(JOIN(float, 2))(a, b)` is a vector, which C++ reads as a cast of b. */
#pragma once

#include "unit.h"

/* The tokens of `source`, with `definitions` read before it and `folders` searched for includes. */
Tokens *preprocess(Unit *unit, const char *definitions, const char *source,
                   const GPtrArray *folders);
