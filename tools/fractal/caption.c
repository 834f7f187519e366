/* Draws text with a font that has just the characters of the viewer's help. */
#include "caption.h"

#include <string.h>

/* In dots, which are squares of pixels. */
#define GLYPH_HEIGHT 7
#define CELL_WIDTH 6
#define CELL_HEIGHT 11

#define GLYPHS_IN_SHEET 10

static const char characters[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZ1+-,";
static const char *const sheets[][GLYPH_HEIGHT] = {
    {
        " ###  ####   ###  ####  ##### #####  ###  #   #  ###      # ",
        "#   # #   # #   # #   # #     #     #   # #   #   #       # ",
        "#   # #   # #     #   # #     #     #     #   #   #       # ",
        "##### ####  #     #   # ####  ####  #  ## #####   #       # ",
        "#   # #   # #     #   # #     #     #   # #   #   #   #   # ",
        "#   # #   # #   # #   # #     #     #   # #   #   #   #   # ",
        "#   # ####   ###  ####  ##### #      ###  #   #  ###   ###  ",
    },
    {
        "#   # #     #   # #   #  ###  ####   ###  ####   #### ##### ",
        "#  #  #     ## ## ##  # #   # #   # #   # #   # #       #   ",
        "# #   #     # # # ##  # #   # #   # #   # #   # #       #   ",
        "##    #     # # # # # # #   # ####  #   # ####   ###    #   ",
        "# #   #     #   # #  ## #   # #     # # # #  #      #   #   ",
        "#  #  #     #   # #  ## #   # #     #  #  #   #     #   #   ",
        "#   # ##### #   # #   #  ###  #      ## # #   # ####    #   ",
    },
    {
        "#   # #   # #   # #   # #   # #####   #                     ",
        "#   # #   # #   # #   # #   #     #  ##     #               ",
        "#   # #   # #   #  # #   # #     #    #     #               ",
        "#   # #   # # # #   #     #     #     #   ##### #####       ",
        "#   #  # #  # # #  # #    #    #      #     #          ##   ",
        "#   #  # #  ## ## #   #   #   #       #     #           #   ",
        " ###    #   #   # #   #   #   #####  ###               #    ",
    },
};

static gboolean has_dot(char character, guint x, guint y) {
  const char *found = strchr(characters, g_ascii_toupper(character));
  if (!found || y >= GLYPH_HEIGHT)
    return FALSE;
  gsize index = found - characters;
  return sheets[index / GLYPHS_IN_SHEET][y][index % GLYPHS_IN_SHEET * CELL_WIDTH + x] == '#';
}

void caption_draw_row(const char *text, Size size, guint y, guint32 *pixels) {
  g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
  guint count = g_strv_length(lines);
  guint longest = 0;
  for (guint i = 0; i < count; i++)
    longest = MAX(longest, strlen(lines[i]));
  /* With a cell of margin all round. */
  const Size panel = {(longest + 2) * CELL_WIDTH, (count + 2) * CELL_HEIGHT};
  guint scale = CLAMP(MIN(size.width / panel.width, size.height / panel.height) * 2 / 3, 1, 3);
  y /= scale;
  if (y >= panel.height)
    return;

  guint line_number = y / CELL_HEIGHT;
  const char *line = line_number >= 1 && line_number <= count ? lines[line_number - 1] : "";
  for (guint pixel = 0; pixel < MIN(size.width, panel.width * scale); pixel++) {
    guint x = pixel / scale;
    guint column = x / CELL_WIDTH;
    gboolean is_lit = column >= 1 && column <= strlen(line) &&
                      has_dot(line[column - 1], x % CELL_WIDTH, y % CELL_HEIGHT);
    pixels[pixel] = is_lit ? 0xffffff : pixels[pixel] >> 2 & 0x3f3f3f;
  }
}
