/* Helpers that set errors. */
#ifndef GPUCORE_ERROR_H
#define GPUCORE_ERROR_H

#include "gpucore.h"

/* Sets GPUCORE_ERROR_`code` from a format, and is FALSE. */
#define FAIL(error, code, ...)                                                                     \
  (g_set_error(error, GPUCORE_ERROR, GPUCORE_ERROR_##code, __VA_ARGS__), FALSE)

/* Whether `condition` holds. If not, sets GPUCORE_ERROR_INVALID_ARGUMENT from a format. */
#define REQUIRE(condition, error, ...)                                                             \
  (G_LIKELY(condition) || FAIL(error, INVALID_ARGUMENT, __VA_ARGS__))

#define REQUIRE_NOT_NULL(pointer, error)                                                           \
  REQUIRE((pointer) != NULL, error, "The argument '%s' is NULL", #pointer)

#define U64 "%" G_GUINT64_FORMAT

/* "1.5 GiB (1610612736 bytes)", with the same digits in every locale. */
char *describe_size(guint64 bytes);

#endif
