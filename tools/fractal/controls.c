/* Moves the viewer's picture. A move that would leave the range of --params is not made. */
#include "controls.h"

#include <math.h>
#include <stddef.h>

#define ZOOM_IN_NOTCH 1.25

/* Well past the end of double precision, and before that of its exponent. */
#define MAX_ZOOM 1e20

const char controls_help[] = "drag         pan\n"
                             "wheel        zoom at the pointer\n"
                             "j            Julia set at the pointer, and back\n"
                             "left, right  change cr         up, down  change ci\n"
                             "a, d         change zr         w, s      change zi\n"
                             "z, x         change zd         n, m      change cd\n"
                             "+, -         double or halve the iterations\n"
                             "c            the other palette\n"
                             "r            return to the start\n"
                             "p            save a PNG\n"
                             "h, F1        this help\n"
                             "Escape       quit";

static const struct {
  int more, less;
  gsize parameter;
  double step;
} nudges[] = {
    {KEY_LEFT, KEY_RIGHT, offsetof(View, c.re), 0.01},
    {KEY_UP, KEY_DOWN, offsetof(View, c.im), 0.01},
    {'a', 'd', offsetof(View, z.re), 0.01},
    {'w', 's', offsetof(View, z.im), 0.01},
    {'z', 'x', offsetof(View, z.step), 0.0001},
    {'n', 'm', offsetof(View, c.step), 0.0001},
};

Controls controls_start(const Picture *picture) {
  Place home = {picture->view, view_get_zoom(&picture->view, picture->size)};
  return (Controls){*picture, home.zoom, home, {view_mandelbrot(picture->size), 1}};
}

static void go_to(Controls *controls, Place place) {
  if (view_is_in_range(&place.view)) {
    controls->picture.view = place.view;
    controls->zoom = place.zoom;
  }
}

static Place get_place(const Controls *controls) {
  return (Place){controls->picture.view, controls->zoom};
}

/* Rounds the sum far below the step, so that three steps of 0.01 print as 0.03. */
static double add_in_decimal(double value, double step) {
  double scale = pow(10, 9 - floor(log10(fabs(step))));
  double sum = value + step;
  return fabs(sum) * scale < 1e15 ? round(sum * scale) / scale : sum;
}

static void nudge(Controls *controls, int key) {
  Place place = get_place(controls);
  for (guint i = 0; i < G_N_ELEMENTS(nudges); i++) {
    double *value = G_STRUCT_MEMBER_P(&place.view, nudges[i].parameter);
    int direction = (key == nudges[i].more) - (key == nudges[i].less);
    if (direction != 0)
      *value = add_in_decimal(*value, direction * nudges[i].step / place.zoom);
  }
  go_to(controls, place);
}

static void toggle_julia(Controls *controls, Point pointer) {
  Plane c = controls->picture.view.c;
  if (c.step == 0) {
    go_to(controls, controls->before_julia);
    return;
  }
  controls->before_julia = get_place(controls);
  Point constant = plane_get_number(c, pointer);
  go_to(controls, (Place){{view_julia(controls->picture.size).z, {constant.x, constant.y, 0}}, 1});
}

void controls_press(Controls *controls, int key, Point pointer) {
  Picture *picture = &controls->picture;
  if (key == 'j')
    toggle_julia(controls, pointer);
  else if (key == 'r')
    go_to(controls, controls->home);
  else if (key == 'c')
    picture->palette = picture->palette == PALETTE_SMOOTH ? PALETTE_CLASSIC : PALETTE_SMOOTH;
  else if (key == '+')
    picture->limit = MIN(picture->limit * 2, PICTURE_MAX_LIMIT);
  else if (key == '-')
    picture->limit = MAX(picture->limit / 2, 1);
  else
    nudge(controls, key);
}

void controls_drag(Controls *controls, Point distance) {
  Place place = get_place(controls);
  view_pan(&place.view, distance);
  go_to(controls, place);
}

void controls_scroll(Controls *controls, double notches, Point pointer) {
  Place place = get_place(controls);
  double factor = pow(ZOOM_IN_NOTCH, notches);
  view_zoom(&place.view, factor, pointer);
  place.zoom *= factor;
  if (place.zoom < MAX_ZOOM || factor < 1)
    go_to(controls, place);
}

/* By the height alone, so that going back to a size goes back to its view. */
void controls_resize(Controls *controls, Size size) {
  Size before = controls->picture.size;
  View *views[] = {&controls->picture.view, &controls->home.view, &controls->before_julia.view};
  for (guint i = 0; i < G_N_ELEMENTS(views); i++)
    view_resize(views[i], before, size, (double)size.height / before.height);
  controls->picture.size = size;
}
