/* Writes PNG through libpng, as the bands arrive. */
#include "writers.h"

#include "tool.h"

#include <errno.h>
#include <png.h>

typedef struct {
  png_structp png;
  png_infop info;
  guint width;
  Progress *progress;
  GError **error;
} Writer;

static void writer_clear(Writer *writer) {
  png_destroy_write_struct(&writer->png, &writer->info);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Writer, writer_clear)

/* libpng leaves by a long jump, so each function that calls it sets the target and owns nothing. */
static void on_error(png_structp png, const char *message) {
  const Writer *writer = png_get_error_ptr(png);
  tool_fail(writer->error, "cannot write the picture: %s", message);
  png_longjmp(png, 1);
}

static void write_bytes(png_structp png, png_bytep bytes, size_t size) {
  if (fwrite(bytes, 1, size, png_get_io_ptr(png)) != size)
    png_error(png, g_strerror(errno));
}

static gboolean write_head(Writer *writer, Size size, char *params, char *command) {
  png_structp png = writer->png;
  png_text texts[] = {
      {.compression = PNG_TEXT_COMPRESSION_NONE, .key = "Software", .text = "gpucore-fractal"},
      {.compression = PNG_TEXT_COMPRESSION_NONE, .key = "Parameters", .text = params},
      {.compression = PNG_TEXT_COMPRESSION_NONE, .key = "Comment", .text = command},
  };
  if (setjmp(png_jmpbuf(png)))
    return FALSE;
  png_set_IHDR(png, writer->info, size.width, size.height, 8, PNG_COLOR_TYPE_RGB,
               PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
  png_set_text(png, writer->info, texts, G_N_ELEMENTS(texts));
  /* Compressing takes far longer than rendering, so libpng tries one filter and no long search. */
  png_set_filter(png, PNG_FILTER_TYPE_BASE, PNG_FILTER_SUB);
  png_set_compression_level(png, 3);
  png_write_info(png, writer->info);
  png_set_filler(png, 0, G_BYTE_ORDER == G_LITTLE_ENDIAN ? PNG_FILLER_AFTER : PNG_FILLER_BEFORE);
  if (G_BYTE_ORDER == G_LITTLE_ENDIAN)
    png_set_bgr(png);
  return TRUE;
}

static gboolean write_band(const Band *band, gpointer data, GError **error G_GNUC_UNUSED) {
  const Writer *writer = data;
  if (setjmp(png_jmpbuf(writer->png)))
    return FALSE;
  for (gsize row = 0; row < band->rows; row++) {
    png_write_row(writer->png, (png_const_bytep)(band->pixels + row * writer->width));
    progress_advance(writer->progress, 1);
  }
  return TRUE;
}

static gboolean write_end(const Writer *writer) {
  if (setjmp(png_jmpbuf(writer->png)))
    return FALSE;
  png_write_end(writer->png, NULL);
  return TRUE;
}

gboolean png_render(Renderer *renderer, const Picture *picture, FILE *stream, Progress *progress,
                    GError **error) {
  g_auto(Writer) writer = {NULL, NULL, picture->size.width, progress, error};
  writer.png = png_create_write_struct(PNG_LIBPNG_VER_STRING, &writer, on_error, NULL);
  writer.info = png_create_info_struct(writer.png);
  if (!writer.info)
    return tool_fail(error, "cannot start libpng");
  png_set_write_fn(writer.png, stream, write_bytes, NULL);

  g_autofree char *params = view_format(&picture->view);
  g_autofree char *options = picture_format_options(picture);
  g_autofree char *command = g_strconcat("gpucore-fractal ", options, NULL);
  return write_head(&writer, picture->size, params, command) &&
         renderer_render(renderer, picture, write_band, &writer, error) && write_end(&writer);
}

char *png_choose_free_name(void) {
  char *name = g_strdup("fractal.png");
  for (guint number = 2; g_file_test(name, G_FILE_TEST_EXISTS); number++) {
    g_free(name);
    name = g_strdup_printf("fractal-%u.png", number);
  }
  return name;
}
