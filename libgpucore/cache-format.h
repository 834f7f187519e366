/* The file of one cache entry: 8 bytes of magic, a SHA-256 of the key and the value, the value. */
#ifndef GPUCORE_CACHE_FORMAT_H
#define GPUCORE_CACHE_FORMAT_H

#include <glib.h>

GBytes *cache_format_seal(const char *key, GBytes *value);

/* The value, or NULL if the file is damaged, of another version, or was written for another key. */
GBytes *cache_format_open(const char *key, GBytes *file);

#endif
