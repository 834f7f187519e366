/* Splits C text into lines of preprocessing tokens. */
#pragma once

#include "unit.h"

typedef struct {
  const char *text;
  const char *cursor;
  const gsize *seams; /* Offsets in `text` where lines were joined, from the cursor on. */
  const char *file;   /* These two are what `#line` sets. */
  guint line;
} Lexer;

Lexer lexer_start(Unit *unit, const char *text, const char *file);

/* The tokens of the next line, or NULL at the end of the text. */
Tokens *lexer_read_line(Lexer *lexer, Unit *unit);

/* The length and kind of the token that `text` starts with. */
gsize lexer_measure(const char *text, guint8 *kind);
