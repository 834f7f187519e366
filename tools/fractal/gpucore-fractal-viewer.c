/* gpucore-fractal-viewer: Mandelbrot and Julia sets in a window. It sleeps until there is input,
 * takes all that has come, and draws once. */
#include "caption.h"
#include "controls.h"
#include "options.h"
#include "output-file.h"
#include "tool.h"
#include "writers.h"

#include <SDL.h>

#define MAX_WINDOW_SIDE 16384

/* After this long, new input cuts a picture short. */
#define PATIENCE (G_USEC_PER_SEC / 10)

typedef struct {
  Controls controls;
  Renderer *renderer;
  SDL_Window *window;
  Point pointer;
  gint64 frame_start;
  char *printed;       /* The parameters that were printed last. */
  const char *warning; /* Likewise. */
  gboolean shows_help;
  gboolean is_stale;
  gboolean is_done;
} Viewer;

/* The window goes with the process. SDL wakes its own waits through a second X11 connection, and if
 * the server sees the window destroyed before such a message, Xlib exits with an error. */
static void viewer_clear(Viewer *viewer) {
  g_clear_pointer(&viewer->renderer, renderer_free);
  g_free(viewer->printed);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Viewer, viewer_clear)

static gboolean is_set(const char *variable) {
  const char *value = g_getenv(variable);
  return value && *value;
}

/* Left to itself, SDL falls back to a driver that shows nothing. */
static gboolean start_display(GError **error) {
  gboolean has_x11 = is_set("DISPLAY");
  if (!is_set("SDL_VIDEODRIVER")) {
    if (!has_x11 && !is_set("WAYLAND_DISPLAY"))
      return tool_fail(error, "there is no display, since neither DISPLAY nor WAYLAND_DISPLAY is "
                              "set; gpucore-fractal draws to a file without one");
    g_setenv("SDL_VIDEODRIVER",
             !has_x11                    ? "wayland"
             : is_set("WAYLAND_DISPLAY") ? "x11,wayland"
                                         : "x11",
             TRUE);
  }
  if (SDL_Init(SDL_INIT_VIDEO) != 0)
    return tool_fail(error, "cannot open the display: %s", SDL_GetError());
  /* X11 takes the pixels as they are, which spares loading OpenGL. */
  if (g_str_equal(SDL_GetCurrentVideoDriver(), "x11"))
    SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
  SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
  SDL_EnableScreenSaver();
  return TRUE;
}

static gboolean open_window(Viewer *viewer, GError **error) {
  Size size = viewer->controls.picture.size;
  viewer->window =
      SDL_CreateWindow("gpucore-fractal", SDL_WINDOWPOS_UNDEFINED, SDL_WINDOWPOS_UNDEFINED,
                       (int)size.width, (int)size.height, SDL_WINDOW_RESIZABLE);
  return viewer->window || tool_fail(error, "cannot open a window: %s", SDL_GetError());
}

static void save(Viewer *viewer) {
  g_autoptr(GError) error = NULL;
  g_autofree char *name = png_choose_free_name();
  g_autoptr(OutputFile) file = output_file_open(name, &error);
  if (file &&
      png_render(viewer->renderer, &viewer->controls.picture, output_file_get_stream(file), NULL,
                 &error) &&
      output_file_commit(file, &error))
    g_printerr("Saved %s\n", name);
  else
    g_printerr("%s: %s\n", g_get_prgname(), error->message);
}

static void toggle_help(Viewer *viewer) {
  viewer->shows_help = !viewer->shows_help;
  viewer->is_stale = TRUE;
}

static int translate_key(SDL_Keycode key) {
  static const int keys[][2] = {
      {SDLK_LEFT, KEY_LEFT}, {SDLK_RIGHT, KEY_RIGHT}, {SDLK_UP, KEY_UP},    {SDLK_DOWN, KEY_DOWN},
      {SDLK_EQUALS, '+'},    {SDLK_KP_PLUS, '+'},     {SDLK_KP_MINUS, '-'}, {SDLK_F1, 'h'},
  };
  for (guint i = 0; i < G_N_ELEMENTS(keys); i++)
    if (key == keys[i][0])
      return keys[i][1];
  return key < 0x80 ? key : 0;
}

static void on_key(Viewer *viewer, const SDL_KeyboardEvent *event) {
  int key = translate_key(event->keysym.sym);
  gboolean acts_once = key == 'p' || key == 'h' || key == 'j' || key == 'c' || key == SDLK_ESCAPE;
  gboolean is_shortcut = (event->keysym.mod & (KMOD_CTRL | KMOD_LALT | KMOD_GUI)) != 0;
  if (is_shortcut || (event->repeat && acts_once))
    return;
  if (key == SDLK_ESCAPE)
    viewer->is_done = TRUE;
  else if (key == 'p')
    save(viewer);
  else if (key == 'h')
    toggle_help(viewer);
  else
    controls_press(&viewer->controls, key, viewer->pointer);
}

static void on_motion(Viewer *viewer, const SDL_MouseMotionEvent *event) {
  if (event->state & SDL_BUTTON_LMASK)
    controls_drag(&viewer->controls,
                  (Point){event->x - viewer->pointer.x, event->y - viewer->pointer.y});
  viewer->pointer = (Point){event->x, event->y};
}

static void on_window_change(Viewer *viewer, const SDL_WindowEvent *event) {
  if (event->event == SDL_WINDOWEVENT_SIZE_CHANGED)
    controls_resize(&viewer->controls, (Size){MAX(event->data1, 1), MAX(event->data2, 1)});
  if (event->event == SDL_WINDOWEVENT_EXPOSED && SDL_UpdateWindowSurface(viewer->window) != 0)
    viewer->is_stale = TRUE;
}

static void print_changed_view(Viewer *viewer) {
  g_autofree char *params = view_format(&viewer->controls.picture.view);
  if (g_strcmp0(params, viewer->printed) == 0)
    return;
  puts(params);
  fflush(stdout);
  g_free(viewer->printed);
  viewer->printed = g_steal_pointer(&params);
}

static void on_event(Viewer *viewer, const SDL_Event *event) {
  g_autofree char *before = picture_format_options(&viewer->controls.picture);
  if (event->type == SDL_QUIT)
    viewer->is_done = TRUE;
  else if (event->type == SDL_KEYDOWN)
    on_key(viewer, &event->key);
  else if (event->type == SDL_MOUSEMOTION)
    on_motion(viewer, &event->motion);
  else if (event->type == SDL_MOUSEBUTTONDOWN)
    viewer->pointer = (Point){event->button.x, event->button.y};
  else if (event->type == SDL_MOUSEWHEEL)
    controls_scroll(&viewer->controls, event->wheel.preciseY, viewer->pointer);
  else if (event->type == SDL_WINDOWEVENT)
    on_window_change(viewer, &event->window);
  g_autofree char *after = picture_format_options(&viewer->controls.picture);
  viewer->is_stale |= !g_str_equal(before, after);
  print_changed_view(viewer);
}

static gboolean is_input_waiting(void) {
  SDL_PumpEvents();
  return SDL_HasEvent(SDL_QUIT) || SDL_HasEvent(SDL_KEYDOWN) || SDL_HasEvent(SDL_MOUSEWHEEL) ||
         (SDL_HasEvent(SDL_MOUSEMOTION) && SDL_GetMouseState(NULL, NULL) != 0);
}

/* Gives up without an error when the window has changed its size, or the user is waiting. */
static gboolean show_band(const Band *band, gpointer data, GError **error) {
  const Viewer *viewer = data;
  Size size = viewer->controls.picture.size;
  SDL_Surface *surface = SDL_GetWindowSurface(viewer->window);
  if (surface && (surface->w != (int)size.width || surface->h != (int)size.height))
    return FALSE;
  for (guint row = 0; viewer->shows_help && row < band->rows; row++)
    caption_draw_row(controls_help, size, band->top + row, band->pixels + (gsize)row * size.width);
  const SDL_Rect area = {0, (int)band->top, (int)size.width, (int)band->rows};
  if (!surface ||
      SDL_ConvertPixels(area.w, area.h, SDL_PIXELFORMAT_RGB888, band->pixels,
                        area.w * (int)sizeof *band->pixels, surface->format->format,
                        (char *)surface->pixels + (gsize)area.y * surface->pitch,
                        surface->pitch) != 0 ||
      SDL_UpdateWindowSurfaceRects(viewer->window, &area, 1) != 0)
    return tool_fail(error, "cannot draw in the window: %s", SDL_GetError());
  return band->top + band->rows == size.height ||
         g_get_monotonic_time() - viewer->frame_start < PATIENCE || !is_input_waiting();
}

static void report_frame(Viewer *viewer) {
  const Picture *picture = &viewer->controls.picture;
  const Target *target = renderer_get_target(viewer->renderer);
  const char *warning = renderer_check_precision(viewer->renderer, picture);
  g_autofree char *title = g_strdup_printf(
      "gpucore-fractal - %s - %.1f ms - %u iterations in %s precision%s - h for help",
      target->device->name, (double)(g_get_monotonic_time() - viewer->frame_start) / 1000,
      picture->limit, precision_names[plan_make(picture, target).precision],
      warning ? ", which has run out" : "");
  SDL_SetWindowTitle(viewer->window, title);
  if (warning && warning != viewer->warning)
    g_printerr("%s: warning: %s\n", g_get_prgname(), warning);
  viewer->warning = warning;
}

static gboolean draw(Viewer *viewer, GError **error) {
  viewer->frame_start = g_get_monotonic_time();
  viewer->is_stale =
      !renderer_render(viewer->renderer, &viewer->controls.picture, show_band, viewer, error);
  if (!viewer->is_stale)
    report_frame(viewer);
  return *error == NULL;
}

static void view(const Picture *picture, const char *device, GError **error) {
  if (MAX(picture->size.width, picture->size.height) > MAX_WINDOW_SIDE) {
    tool_fail_usage(error, "a window has at most %d pixels a side", MAX_WINDOW_SIDE);
    return;
  }
  g_auto(Viewer) viewer = {controls_start(picture), .pointer = size_get_center(picture->size),
                           .is_stale = TRUE};
  if (!start_display(error) || !(viewer.renderer = renderer_open(device, picture, error)) ||
      !open_window(&viewer, error))
    return;
  print_changed_view(&viewer);
  while (!viewer.is_done) {
    SDL_Event event;
    if (viewer.is_stale ? SDL_PollEvent(&event) : SDL_WaitEvent(&event))
      on_event(&viewer, &event);
    else if (!draw(&viewer, error))
      return;
  }
}

int main(int argc, char **argv) {
  tool_init("gpucore-fractal-viewer");
  g_auto(PictureOptions) options = {0};
  g_autofree GOptionEntry *entries = picture_options_get_entries(&options);
  g_autofree char *summary = g_strconcat(
      "Shows Mandelbrot and Julia sets in a window, and prints each view for --params.\n\n",
      controls_help, NULL);
  g_autoptr(GError) error = NULL;
  Picture picture;
  if (tool_parse_options(&argc, &argv, NULL, summary, entries, &error) &&
      picture_from_options(&picture, &options, &error))
    view(&picture, options.device, &error);
  return tool_finish(error);
}
