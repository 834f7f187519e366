/* gpucore-fractal: Mandelbrot and Julia sets as pictures and animations. */
#include "animation.h"
#include "output-file.h"
#include "tool.h"
#include "writers.h"

#include <unistd.h>

static const char summary[] =
    "Draws Mandelbrot and Julia sets, and everything between them.\n\n"
    "  gpucore-fractal -o set.png\n"
    "  gpucore-fractal --center -0.7436,0.1318 --zoom 3000 --iterations 2000 -o valley.png\n"
    "  gpucore-fractal --from valley.png --size 3840x2160 -o poster.png\n"
    "  gpucore-fractal --to-julia -o - | ffmpeg -i - morph.mp4";

typedef struct {
  Animation animation;
  const char *device;
  const char *output;
  gboolean is_video;
  Renderer *renderer;
  Progress progress;
  gboolean has_warned;
} Run;

static void run_clear(Run *run) {
  progress_hide(&run->progress);
  g_clear_pointer(&run->renderer, renderer_free);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Run, run_clear)

/* An animation without an extension is one stream, since it may be for a pipe or a device. */
static gboolean choose_format(Run *run, GError **error) {
  g_autofree char *name = g_path_get_basename(run->output);
  const char *extension = strrchr(name, '.');
  gboolean is_piped = g_str_equal(run->output, "-");
  run->is_video = extension ? g_ascii_strcasecmp(extension, ".y4m") == 0 : !run->animation.is_still;
  Size size = run->animation.first.size;
  if (extension && !run->is_video && g_ascii_strcasecmp(extension, ".png") != 0)
    return tool_fail_usage(error,
                           "'%s' ends in neither .png nor .y4m; for other formats, pipe "
                           "-o - into ffmpeg",
                           run->output);
  if (is_piped && isatty(STDOUT_FILENO))
    return tool_fail_usage(error, "-o - writes binary data, and the output is a terminal");
  if (run->is_video && MAX(size.width, size.height) > Y4M_MAX_SIDE)
    return tool_fail_usage(error, "a video has at most %d pixels a side", Y4M_MAX_SIDE);
  return TRUE;
}

/* Starts the device at the first frame, when its file is known to be writable. */
static gboolean render_frame(Run *run, guint index, FILE *stream, GError **error) {
  Picture picture = animation_get_frame(&run->animation, index);
  if (index == 0) {
    if (!(run->renderer = renderer_open(run->device, &picture, error)))
      return FALSE;
    run->progress = progress_start("drawing", (guint64)run->animation.frames * picture.size.height);
    if (run->is_video)
      y4m_write_header(stream, picture.size, run->animation.frames_per_second);
  }
  const char *warning = renderer_check_precision(run->renderer, &picture);
  if (warning && !run->has_warned) {
    progress_hide(&run->progress);
    g_printerr("%s: warning: %s\n", g_get_prgname(), warning);
    run->has_warned = TRUE;
  }
  return (run->is_video ? y4m_render : png_render)(run->renderer, &picture, stream, &run->progress,
                                                   error);
}

static gboolean write_file(Run *run, const char *path, guint first, guint count, GError **error) {
  g_autoptr(OutputFile) file = output_file_open(path, error);
  if (!file)
    return FALSE;
  for (guint index = first; index < first + count; index++)
    if (!render_frame(run, index, output_file_get_stream(file), error))
      return FALSE;
  return output_file_commit(file, error);
}

static gboolean write_all(Run *run, GError **error) {
  if (run->is_video || run->animation.is_still)
    return write_file(run, run->output, 0, run->animation.frames, error);
  for (guint index = 0; index < run->animation.frames; index++) {
    g_autofree char *path = animation_name_frame(&run->animation, run->output, index);
    if (!write_file(run, path, index, 1, error))
      return FALSE;
  }
  return TRUE;
}

static gboolean draw(const Animation *animation, const char *device, const char *output,
                     GError **error) {
  if (!output && !animation->is_still)
    return tool_fail_usage(error, "an animation needs -o, with frames.png, video.y4m or -");
  g_autofree char *chosen = output ? NULL : png_choose_free_name();
  g_auto(Run) run = {*animation, device, .output = output ? output : chosen};
  if (!choose_format(&run, error) || !write_all(&run, error))
    return FALSE;
  progress_hide(&run.progress);
  if (chosen)
    g_print("Wrote %s, computed on %s\n", chosen, renderer_get_target(run.renderer)->device->name);
  return TRUE;
}

int main(int argc, char **argv) {
  tool_init("gpucore-fractal");
  g_auto(PictureOptions) options = {0};
  g_auto(AnimationOptions) animation_options = {0};
  g_autofree char *output = NULL;
  const GOptionEntry own[] = {
      {"output", 'o', 0, G_OPTION_ARG_FILENAME, &output,
       "A .png or .y4m file, or - for the standard output (fractal.png)", "FILE"},
      {0},
  };
  g_autofree GOptionEntry *of_picture = picture_options_get_entries(&options);
  g_autofree GOptionEntry *of_animation = animation_options_get_entries(&animation_options);
  g_autofree GOptionEntry *of_both = tool_join_options(of_picture, of_animation);
  g_autofree GOptionEntry *entries = tool_join_options(own, of_both);

  g_autoptr(GError) error = NULL;
  Picture picture;
  Animation animation;
  if (tool_parse_options(&argc, &argv, NULL, summary, entries, &error) &&
      picture_from_options(&picture, &options, &error) &&
      animation_from_options(&animation, &picture, &animation_options, &error))
    draw(&animation, options.device, output, &error);
  return tool_finish(error);
}
