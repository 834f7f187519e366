/* All that decides a picture's pixels, and the options that say it. */
#pragma once

#include "view.h"

#define PICTURE_MAX_SIDE 262144
#define PICTURE_MAX_SAMPLES 8

/* One orbit cannot be split between launches, so this bounds the shortest launch. */
#define PICTURE_MAX_LIMIT 1000000

typedef enum {
  PALETTE_SMOOTH,
  PALETTE_CLASSIC,
} Palette;

typedef enum {
  PRECISION_AUTO,
  PRECISION_FLOAT,
  PRECISION_DOUBLE,
} Precision;

typedef struct {
  View view;
  Size size;
  guint limit;
  guint samples; /* Along each side of a pixel. */
  Palette palette;
  Precision precision;
} Picture;

/* The options' texts. Each is NULL or FALSE unless it was given. */
typedef struct {
  char *params, *constant, *center, *zoom, *iterations;
  gboolean julia;
} ViewOptions;

typedef struct {
  ViewOptions view;
  char *size, *palette, *supersample, *precision, *device;
} PictureOptions;

/* A table that fills `options`. Free it with g_free(). */
GOptionEntry *picture_options_get_entries(PictureOptions *options);

gboolean picture_from_options(Picture *picture, const PictureOptions *options, GError **error);

/* Applies options whose names start with `prefix` to the picture's view and limit. */
gboolean picture_apply_view_options(Picture *picture, const ViewOptions *options,
                                    const char *prefix, GError **error);

/* Parses an option's whole number, from 1 to `max`. NULL text leaves `value` alone. */
gboolean parse_count(const char *option, const char *text, guint max, guint *value, GError **error);

/* The options that give this picture again. */
char *picture_format_options(const Picture *picture);

void view_options_clear(ViewOptions *options);
void picture_options_clear(PictureOptions *options);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PictureOptions, picture_options_clear)
