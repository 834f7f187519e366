/* Counts by the definition, with none of the kernels' short cuts. */
#include "reference.h"

guint reference_count(const Picture *picture, guint x, guint y) {
  Point z = plane_get_number(picture->view.z, (Point){x, y});
  Point c = plane_get_number(picture->view.c, (Point){x, y});
  guint count = 0;
  for (; count < picture->limit && z.x * z.x + z.y * z.y <= 4; count++)
    z = (Point){z.x * z.x - z.y * z.y + c.x, 2 * z.x * z.y + c.y};
  return count;
}

static guint32 classic_colour(guint count) {
  guint32 blue = 32 * (count % 8);
  guint32 green = 32 * (count / 8 % 8);
  guint32 red = 32 * (count / 64 % 8);
  return red << 16 | green << 8 | blue;
}

double reference_compare(const Picture *picture, const guint32 *pixels, guint stride) {
  guint width = picture->size.width;
  double seen = 0;
  double same = 0;
  for (guint64 i = 0; i < (guint64)width * picture->size.height; i += stride) {
    guint count = reference_count(picture, i % width, i / width);
    same += pixels[i] == (count < picture->limit ? classic_colour(count) : 0);
    seen++;
  }
  return same / seen;
}
