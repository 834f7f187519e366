/* How a device is to render a picture: in which precision, in which bands, with which launches. */
#pragma once

#include "picture.h"
#include "target/target.h"

typedef struct {
  Precision precision; /* Never PRECISION_AUTO. */
  gboolean is_blurred; /* The precision cannot tell neighbouring samples apart. */
  /* The view in which each sample is a pixel. In PRECISION_DEEP, less the picture's centre. */
  Grid z, c;
  guint tiles_across;
  guint band_rows; /* Of pixels. */
  guint launch_tiles;
} Plan;

Plan plan_make(const Picture *picture, const Target *target);

/* The tiles that cover so many rows of pixels. */
guint plan_count_tiles(const Plan *plan, const Picture *picture, guint rows);
