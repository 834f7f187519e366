/* Fits a picture to a device's precision, memory and speed. */
#include "plan.h"

#include "layout.h"

#include <float.h>
#include <math.h>

/* A 4K picture is one band, and a poster needs no more memory than that. */
#define MAX_BAND_SAMPLES (16 << 20)

/* Display watchdogs wait 2 seconds or more. */
#define LAUNCH_SECONDS 0.5

/* A band is the unit of progress, so it does not take much longer than a launch. */
#define LAUNCHES_IN_BAND 4

#define OPERATIONS_IN_STEP 5

static guint divide_up(guint a, guint b) {
  return (a + b - 1) / b;
}

/* Orbits are of the order of 1, so a small coordinate is rounded as coarsely as they are. */
static double get_reach(Plane plane, Size size) {
  Point corner = plane_get_number(plane, (Point){size.width, size.height});
  return MAX(MAX(MAX(fabs(plane.re), fabs(plane.im)), MAX(fabs(corner.x), fabs(corner.y))), 1);
}

static void choose_precision(Plan *plan, const Picture *picture, const GpucoreDeviceInfo *device) {
  double reach =
      MAX(get_reach(picture->view.z, picture->size), get_reach(picture->view.c, picture->size));
  double step = view_get_step(&plan->samples);
  double spacing = step > 0 ? step / reach : 1;
  /* Rounding shows as noise some while before it shows as blocks. */
  gboolean wants_double = spacing < 32 * FLT_EPSILON;
  plan->is_double = picture->precision == PRECISION_AUTO
                        ? wants_double && (device->capabilities & GPUCORE_CAPABILITY_FP64)
                        : picture->precision == PRECISION_DOUBLE;
  plan->is_blurred = spacing < (plan->is_double ? DBL_EPSILON : FLT_EPSILON);
}

/* Spreads a pixel's samples evenly around its own point. */
static Plane subdivide(Plane plane, guint samples) {
  double step = plane.step / samples;
  double shift = (step - plane.step) / 2;
  return (Plane){plane.re + shift, plane.im + shift, step};
}

/* Takes every orbit to reach the limit, and every compute unit to be of the slowest kind: one that
 * does eight float operations in a cycle, or one in double. */
static guint count_launch_tiles(const Plan *plan, const Picture *picture,
                                const GpucoreDeviceInfo *device) {
  double cycles =
      1e6 * MAX(device->clock_mhz, 100) * MAX(device->compute_units, 1) * LAUNCH_SECONDS;
  double steps = cycles * (plan->is_double ? 1 : 8) / OPERATIONS_IN_STEP;
  double tiles = steps / picture->limit / TILE_SAMPLES;
  return (guint)CLAMP(tiles, MAX(device->compute_units, 1), MAX_BAND_SAMPLES);
}

Plan plan_make(const Picture *picture, const GpucoreDeviceInfo *device) {
  guint samples = picture->samples;
  Plan plan = {
      .samples = {subdivide(picture->view.z, samples), subdivide(picture->view.c, samples)},
      .tiles_across = divide_up(picture->size.width * samples, TILE_WIDTH),
  };
  choose_precision(&plan, picture, device);
  plan.launch_tiles = count_launch_tiles(&plan, picture, device);

  guint64 room = MIN(MAX_BAND_SAMPLES, device->max_allocation / 4 / sizeof(float));
  guint tiles = MIN(room / TILE_SAMPLES, LAUNCHES_IN_BAND * plan.launch_tiles);
  guint rows = MAX(tiles / plan.tiles_across, 1) * TILE_HEIGHT / samples;
  /* Painting has a row of work-groups for each, and GPUs allow 65535. */
  plan.band_rows = MIN(MIN(rows, picture->size.height), 32768);
  return plan;
}

guint plan_count_tiles(const Plan *plan, const Picture *picture, guint rows) {
  return plan->tiles_across * divide_up(rows * picture->samples, TILE_HEIGHT);
}
