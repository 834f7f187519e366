/* Text over a picture. SDL has no font, and its message boxes need fonts that X11 may lack. */
#pragma once

#include "view.h"

/* Draws lines of text in capitals, on a darkened panel in the top left corner of a picture of
 * `size`. `pixels` is row `y` of that picture. */
void caption_draw_row(const char *text, Size size, guint y, guint32 *pixels);
