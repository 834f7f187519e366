/* The arithmetic of views. */
#include "view.h"

#include <math.h>

#define PRESET_STEP 0.006

static double fit(Size size) {
  return MIN((double)size.width / PRESET_SIZE.width, (double)size.height / PRESET_SIZE.height);
}

static View frame_preset(View view, Size size) {
  view_resize(&view, PRESET_SIZE, size, fit(size));
  return view;
}

View view_mandelbrot(Size size) {
  return frame_preset((View){.c = {-2.5, -1.1, PRESET_STEP}}, size);
}

View view_julia(Size size) {
  return frame_preset((View){{-2.0, -1.1, PRESET_STEP}, {-0.4, -0.6, 0}}, size);
}

Point size_get_center(Size size) {
  return (Point){size.width / 2.0, size.height / 2.0};
}

Point plane_get_number(Plane plane, Point pixel) {
  return (Point){plane.re + plane.step * pixel.x, plane.im + plane.step * pixel.y};
}

/* Gives the plane a new step, and brings the number at pixel `from` to pixel `to`. */
static void remap(Plane *plane, double step, Point from, Point to) {
  plane->re += plane->step * from.x - step * to.x;
  plane->im += plane->step * from.y - step * to.y;
  plane->step = step;
}

static void remap_both(View *view, double factor, Point from, Point to) {
  remap(&view->z, view->z.step / factor, from, to);
  remap(&view->c, view->c.step / factor, from, to);
}

void view_pan(View *view, Point distance) {
  remap_both(view, 1, (Point){0, 0}, distance);
}

void view_zoom(View *view, double factor, Point pixel) {
  remap_both(view, factor, pixel, pixel);
}

void view_resize(View *view, Size from, Size to, double factor) {
  if (from.width != to.width || from.height != to.height || factor != 1)
    remap_both(view, factor, size_get_center(from), size_get_center(to));
}

void view_place(View *view, Point number, Point pixel) {
  Plane *plane = view->c.step != 0 ? &view->c : &view->z;
  plane->re = number.x - plane->step * pixel.x;
  plane->im = number.y - plane->step * pixel.y;
}

double view_get_step(const View *view) {
  return MAX(fabs(view->z.step), fabs(view->c.step));
}

double view_get_zoom(const View *view, Size size) {
  double step = view_get_step(view);
  return step > 0 ? PRESET_STEP / fit(size) / step : 1;
}

static gboolean plane_is_in_range(Plane plane) {
  return fabs(plane.re) <= VIEW_MAX_VALUE && fabs(plane.im) <= VIEW_MAX_VALUE &&
         fabs(plane.step) <= VIEW_MAX_VALUE;
}

gboolean view_is_in_range(const View *view) {
  return plane_is_in_range(view->z) && plane_is_in_range(view->c);
}

/* Counts from the finer end, where the digits matter. The corner moves in proportion to the step,
 * which is what keeps one point still. */
static Plane interpolate(Plane from, Plane to, double share) {
  if (share <= 0 || share >= 1)
    return share <= 0 ? from : to;
  if (fabs(from.step) > fabs(to.step))
    return interpolate(to, from, 1 - share);
  double ratio = to.step / from.step;
  if (ratio > 1 && isfinite(ratio))
    share = expm1(share * log(ratio)) / expm1(log(ratio));
  return (Plane){from.re + share * (to.re - from.re), from.im + share * (to.im - from.im),
                 from.step + share * (to.step - from.step)};
}

View view_interpolate(const View *from, const View *to, double share) {
  return (View){interpolate(from->z, to->z, share), interpolate(from->c, to->c, share)};
}

static void append_number(GString *text, double value) {
  static const char *const formats[] = {"%.15g", "%.16g", "%.17g"};
  char digits[G_ASCII_DTOSTR_BUF_SIZE];
  for (guint i = 0; i < G_N_ELEMENTS(formats); i++)
    if (g_ascii_strtod(g_ascii_formatd(digits, sizeof digits, formats[i], value), NULL) == value)
      break;
  g_string_append_printf(text, "%s%s", text->len > 0 ? "," : "", value == 0 ? "0" : digits);
}

char *view_format(const View *view) {
  const double values[] = {view->z.re, view->z.im, view->z.step,
                           view->c.re, view->c.im, view->c.step};
  GString *text = g_string_new(NULL);
  for (guint i = 0; i < G_N_ELEMENTS(values); i++)
    append_number(text, values[i]);
  return g_string_free(text, FALSE);
}
