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
#define OPERATIONS_IN_DEEP_STEP 20

static guint divide_up(guint a, guint b) {
  return (a + b - 1) / b;
}

static void choose_precision(Plan *plan, const Picture *picture, const GpucoreDeviceInfo *device) {
  static const double least_spacings[] = {[PRECISION_FLOAT] = FLT_EPSILON,
                                          [PRECISION_DOUBLE] = DBL_EPSILON,
                                          [PRECISION_DEEP] = DBL_MIN};
  plan->precision = picture->precision;
  if (plan->precision == PRECISION_AUTO)
    plan->precision = device->capabilities & GPUCORE_CAPABILITY_FP64
                          ? picture_get_needed_precision(picture)
                          : PRECISION_FLOAT;
  plan->is_blurred = picture_get_spacing(picture) < least_spacings[plan->precision];
}

/* Spreads a pixel's samples evenly around its own point. */
static Grid place_samples(const Plan *plan, const Picture *picture, const Plane *plane) {
  Point center = size_get_center(picture->size);
  Grid pixels = plan->precision == PRECISION_DEEP
                    ? (Grid){-plane->step * center.x, -plane->step * center.y, plane->step}
                    : plane_to_grid(plane);
  double step = pixels.step / picture->samples;
  double shift = (step - pixels.step) / 2;
  return (Grid){pixels.re + shift, pixels.im + shift, step};
}

/* Takes every orbit to reach the limit, and every compute unit to be of the slowest kind: one that
 * does eight float operations in a cycle, or one in double. Short launches leave a fast card idle
 * while each one's longest orbits end, so those cards are known. */
static guint count_launch_tiles(const Plan *plan, const Picture *picture, const Target *target) {
  const GpucoreDeviceInfo *device = target->device;
  double in_cycle = target->is_data_centre ? 32 : plan->precision == PRECISION_FLOAT ? 8 : 1;
  double cycles =
      1e6 * MAX(device->clock_mhz, 100) * MAX(device->compute_units, 1) * LAUNCH_SECONDS;
  double steps = cycles * in_cycle /
                 (plan->precision == PRECISION_DEEP ? OPERATIONS_IN_DEEP_STEP : OPERATIONS_IN_STEP);
  double tiles = steps / picture->limit / TILE_SAMPLES;
  return (guint)CLAMP(tiles, MAX(device->compute_units, 1), MAX_BAND_SAMPLES);
}

Plan plan_make(const Picture *picture, const Target *target) {
  const GpucoreDeviceInfo *device = target->device;
  guint samples = picture->samples;
  Plan plan = {.tiles_across = divide_up(picture->size.width * samples, TILE_WIDTH)};
  choose_precision(&plan, picture, device);
  const View view = view_round(&picture->view);
  plan.z = place_samples(&plan, picture, &view.z);
  plan.c = place_samples(&plan, picture, &view.c);
  plan.launch_tiles = count_launch_tiles(&plan, picture, target);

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
