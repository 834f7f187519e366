/* Splits C text into lines of preprocessing tokens. */
#include "lexer.h"

static gsize measure_newline(const char *text) {
  return text[0] == '\r' ? 1 + (text[1] == '\n') : text[0] == '\n';
}

/* Joins the lines that end in a backslash, and adds the offset of each seam to `seams`. */
static char *join_lines(const char *text, GArray *seams) {
  GString *joined = g_string_new(NULL);
  while (*text) {
    const char *after_blanks = *text == '\\' ? text + 1 + strspn(text + 1, " \t") : text;
    gsize length = measure_newline(after_blanks);
    if (length == 0) {
      g_string_append_c(joined, *text++);
      continue;
    }
    if (*text == '\\')
      g_array_append_val(seams, joined->len);
    else
      g_string_append_c(joined, '\n');
    text = after_blanks + length;
  }
  return g_string_free(joined, FALSE);
}

Lexer lexer_start(Unit *unit, const char *text, const char *file) {
  static const char byte_order_mark[] = "\xEF\xBB\xBF";
  if (g_str_has_prefix(text, byte_order_mark))
    text += strlen(byte_order_mark);
  g_autoptr(GArray) seams = g_array_new(FALSE, FALSE, sizeof(gsize));
  g_autofree char *joined = join_lines(text, seams);
  const gsize beyond = G_MAXSIZE;
  g_array_append_val(seams, beyond);
  const char *kept = unit_keep(unit, joined, -1);
  return (Lexer){.text = kept,
                 .cursor = kept,
                 .seams = unit_copy(unit, seams->data, seams->len * sizeof(gsize)),
                 .file = file,
                 .line = 1};
}

static void count_seams(Lexer *lexer) {
  for (; *lexer->seams <= (gsize)(lexer->cursor - lexer->text); lexer->seams++)
    lexer->line++;
}

static gboolean is_word_character(char character) {
  return g_ascii_isalnum(character) || character == '_' || character == '$' || character & 0x80;
}

static gsize measure_number(const char *text) {
  gsize length = 1;
  while (is_word_character(text[length]) || text[length] == '.' ||
         ((text[length] == '+' || text[length] == '-') && strchr("eEpP", text[length - 1])))
    length++;
  return length;
}

/* 0 if the quote is not closed on its line. */
static gsize measure_quoted(const char *text) {
  for (gsize length = 1; text[length] && text[length] != '\n'; length++) {
    if (text[length] == text[0])
      return length + 1;
    length += text[length] == '\\' && text[length + 1];
  }
  return 0;
}

static gsize measure_symbol(const char *text) {
  static const char *const symbols[] = {"<<=", ">>=", "...", "->", "++", "--", "<<", ">>",
                                        "<=",  ">=",  "==",  "!=", "&&", "||", "*=", "/=",
                                        "%=",  "+=",  "-=",  "&=", "^=", "|=", "##"};
  for (guint i = 0; i < G_N_ELEMENTS(symbols); i++)
    if (text[0] == symbols[i][0] && strncmp(text, symbols[i], strlen(symbols[i])) == 0)
      return strlen(symbols[i]);
  return 1;
}

gsize lexer_measure(const char *text, guint8 *kind) {
  gsize length = 0;
  if (g_ascii_isdigit(text[0]) || (text[0] == '.' && g_ascii_isdigit(text[1]))) {
    *kind = TOKEN_NUMBER;
    return measure_number(text);
  }
  if ((text[0] == '"' || text[0] == '\'') && (length = measure_quoted(text))) {
    *kind = text[0] == '"' ? TOKEN_STRING : TOKEN_CHARACTER;
    return length;
  }
  while (is_word_character(text[length]))
    length++;
  *kind = length > 0 ? TOKEN_WORD : TOKEN_SYMBOL;
  return length > 0 ? length : measure_symbol(text);
}

static void skip_block_comment(Lexer *lexer, Unit *unit) {
  const Token start = {.file = lexer->file, .line = lexer->line};
  for (lexer->cursor += 2; *lexer->cursor; lexer->cursor++) {
    if (strncmp(lexer->cursor, "*/", 2) == 0) {
      lexer->cursor += 2;
      return;
    }
    lexer->line += *lexer->cursor == '\n';
  }
  unit_refuse(unit, &start, "this comment has no end");
}

static void skip_blanks(Lexer *lexer, Unit *unit) {
  for (;;) {
    lexer->cursor += strspn(lexer->cursor, " \t\v\f");
    count_seams(lexer);
    if (strncmp(lexer->cursor, "//", 2) == 0)
      lexer->cursor += strcspn(lexer->cursor, "\n");
    else if (strncmp(lexer->cursor, "/*", 2) == 0)
      skip_block_comment(lexer, unit);
    else
      return;
  }
}

Tokens *lexer_read_line(Lexer *lexer, Unit *unit) {
  if (!*lexer->cursor)
    return NULL;
  Tokens *tokens = tokens_new();
  while (!unit->refusal) {
    const char *before = lexer->cursor;
    skip_blanks(lexer, unit);
    if (!*lexer->cursor || *lexer->cursor == '\n')
      break;
    Token token = {.file = lexer->file, .line = lexer->line};
    token.spaced = lexer->cursor > before || tokens->len == 0;
    gsize length = lexer_measure(lexer->cursor, &token.kind);
    token.text = unit_keep(unit, lexer->cursor, (gssize)length);
    lexer->cursor += length;
    unit_spend(unit, &token, 1);
    g_array_append_val(tokens, token);
  }
  lexer->cursor += *lexer->cursor == '\n';
  lexer->line++;
  return tokens;
}
