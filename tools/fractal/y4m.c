/* Writes YUV4MPEG2 video as every encoder takes it: BT.601 in limited range, with one colour for
 * each square of four pixels. */
#include "writers.h"

#include "tool.h"

#include <errno.h>

typedef struct {
  FILE *stream;
  Size size;
  Progress *progress;
  guint8 *luma;        /* One row. */
  guint16 *blue, *red; /* The sum of each square's differences from the brightness. */
} Frame;

static guint halve_up(guint length) {
  return (length + 1) / 2;
}

void y4m_write_header(FILE *stream, Size size, guint frames_per_second) {
  fprintf(stream, "YUV4MPEG2 W%u H%u F%u:1 Ip A1:1 C420jpeg XCOLORRANGE=LIMITED\n", size.width,
          size.height, frames_per_second);
}

static gboolean write_row(const Frame *frame, gsize length, GError **error) {
  return fwrite(frame->luma, 1, length, frame->stream) == length ||
         tool_fail(error, "cannot write the video: %s", g_strerror(errno));
}

/* A square on an odd edge lacks pixels, so those that it has count double. */
static guint weigh(guint position, guint length) {
  return position == length - 1 && length % 2 == 1 ? 2 : 1;
}

static void convert_row(const Frame *frame, guint y, const guint32 *pixels) {
  gsize first_square = (gsize)(y / 2) * halve_up(frame->size.width);
  for (guint x = 0; x < frame->size.width; x++) {
    float red = (float)(pixels[x] >> 16) / 255;
    float green = (float)(pixels[x] >> 8 & 255) / 255;
    float blue = (float)(pixels[x] & 255) / 255;
    float luma = 0.299F * red + 0.587F * green + 0.114F * blue;
    guint weight = weigh(x, frame->size.width) * weigh(y, frame->size.height);
    frame->luma[x] = (guint8)(16.5F + 219 * luma);
    frame->blue[first_square + x / 2] += weight * (guint)(128.5F + 224 * (blue - luma) / 1.772F);
    frame->red[first_square + x / 2] += weight * (guint)(128.5F + 224 * (red - luma) / 1.402F);
  }
}

static gboolean write_band(const Band *band, gpointer data, GError **error) {
  const Frame *frame = data;
  for (guint row = 0; row < band->rows; row++) {
    convert_row(frame, band->top + row, band->pixels + (gsize)row * frame->size.width);
    if (!write_row(frame, frame->size.width, error))
      return FALSE;
  }
  progress_advance(frame->progress, band->rows);
  return TRUE;
}

static gboolean write_colour(const Frame *frame, const guint16 *sums, GError **error) {
  guint width = halve_up(frame->size.width);
  for (guint y = 0; y < halve_up(frame->size.height); y++) {
    for (guint x = 0; x < width; x++)
      frame->luma[x] = (*sums++ + 2) / 4;
    if (!write_row(frame, width, error))
      return FALSE;
  }
  return TRUE;
}

gboolean y4m_render(Renderer *renderer, const Picture *picture, FILE *stream, Progress *progress,
                    GError **error) {
  Size size = picture->size;
  gsize squares = (gsize)halve_up(size.width) * halve_up(size.height);
  g_autofree guint8 *luma = g_malloc(size.width);
  g_autofree guint16 *sums = g_try_new0(guint16, 2 * squares);
  if (!sums)
    return tool_fail(error, "there is no memory for a frame of %ux%u", size.width, size.height);
  Frame frame = {stream, size, progress, luma, sums, sums + squares};
  fputs("FRAME\n", stream);
  return renderer_render(renderer, picture, write_band, &frame, error) &&
         write_colour(&frame, frame.blue, error) && write_colour(&frame, frame.red, error);
}
