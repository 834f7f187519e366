/* Follows the directives of the C preprocessor. */
#include "preprocess.h"

#include "constant.h"
#include "lexer.h"
#include "macros.h"

#include <glib/gstdio.h>

typedef struct {
  Lexer lexer;
  const char *path; /* NULL for text that is in no file. */
} Source;

typedef struct {
  Token start;
  gboolean is_active;
  gboolean is_settled; /* No later branch can be taken. */
  gboolean has_else;
} Condition;

typedef struct {
  Unit *unit;
  Macros macros;
  const GPtrArray *folders;
  GArray *sources; /* Both are stacks. */
  GArray *conditions;
  GHashTable *included_once;
} Preprocessor;

static Source *get_source(const Preprocessor *self) {
  return &g_array_index(self->sources, Source, self->sources->len - 1);
}

/* The innermost, or NULL outside any. */
static Condition *get_condition(const Preprocessor *self) {
  guint count = self->conditions->len;
  return count > 0 ? &g_array_index(self->conditions, Condition, count - 1) : NULL;
}

static void open_source(Preprocessor *self, const char *text, const char *name, const char *path) {
  Source source = {lexer_start(self->unit, text, name), path};
  g_array_append_val(self->sources, source);
}

static gboolean is_active(const Preprocessor *self) {
  const Condition *condition = get_condition(self);
  return !condition || condition->is_active;
}

static gboolean has_name(Preprocessor *self, const Token *directive, const Token *name) {
  if (name->kind != TOKEN_WORD)
    unit_refuse(self->unit, directive, "%s needs the name of a macro", directive->text);
  return name->kind == TOKEN_WORD;
}

static gboolean is_defined(Preprocessor *self, const Token *directive, const Token *name) {
  return has_name(self, directive, name) &&
         (g_hash_table_contains(self->macros.table, name->text) ||
          token_is_any(name, "__FILE__ __LINE__"));
}

static Token make_truth(Token token, gboolean truth) {
  token.kind = TOKEN_NUMBER;
  token.text = truth ? "1" : "0";
  return token;
}

static Tokens *resolve_defined(Preprocessor *self, const Token *token) {
  Tokens *resolved = tokens_new();
  for (; token->kind != TOKEN_END && !self->unit->refusal; token++) {
    Token result = *token;
    if (token_is(token, "defined")) {
      gboolean enclosed = token_is(token + 1, "(");
      result = make_truth(result, is_defined(self, token, token + 1 + enclosed));
      if (!self->unit->refusal && enclosed && !token_is(token + 3, ")"))
        unit_refuse(self->unit, token, "a ) is missing after defined");
      token += self->unit->refusal ? 0 : 1 + 2 * enclosed;
    }
    g_array_append_val(resolved, result);
  }
  return resolved;
}

static gboolean holds(Preprocessor *self, const Token *directive) {
  if (token_is_any(directive, "ifdef ifndef"))
    return is_defined(self, directive, directive + 1) == token_is(directive, "ifdef");
  g_autoptr(Tokens) resolved = resolve_defined(self, directive + 1);
  g_autoptr(Tokens) expanded = macros_expand(&self->macros, tokens_first(resolved));
  Token *first = tokens_first(expanded);
  for (Token *token = first; token->kind != TOKEN_END; token++)
    if (token->kind == TOKEN_WORD && !token_is(token, "defined"))
      *token = make_truth(*token, token_is(token, "true"));
  return constant_evaluate(self->unit, directive, first, first + expanded->len) != 0;
}

static void follow_conditional(Preprocessor *self, const Token *directive) {
  if (token_is_any(directive, "if ifdef ifndef")) {
    Condition opened = {.start = *directive, .is_settled = !is_active(self)};
    g_array_append_val(self->conditions, opened);
  }
  Condition *condition = get_condition(self);
  if (condition && token_is(directive, "endif")) {
    g_array_set_size(self->conditions, self->conditions->len - 1);
  } else if (condition && !condition->has_else) {
    condition->has_else = token_is(directive, "else");
    condition->is_active =
        !condition->is_settled && (condition->has_else || holds(self, directive));
    condition->is_settled |= condition->is_active;
  } else {
    unit_refuse(self->unit, directive, "this #%s has no #if", directive->text);
  }
}

static char *find_in(const char *folder, const char *name) {
  g_autofree char *path =
      g_path_is_absolute(name) ? g_strdup(name) : g_build_filename(folder, name, NULL);
  return g_file_test(path, G_FILE_TEST_IS_REGULAR) ? g_steal_pointer(&path) : NULL;
}

static char *find_include(const Preprocessor *self, const char *name) {
  const Source *includer = get_source(self);
  g_autofree char *beside = includer->path ? g_path_get_dirname(includer->path) : NULL;
  char *path = beside ? find_in(beside, name) : NULL;
  for (guint i = 0; !path && i < self->folders->len; i++)
    path = find_in(self->folders->pdata[i], name);
  return path ? path : find_in(".", name);
}

/* The text between quotes or angle brackets, or NULL. */
static char *read_file_name(Tokens *tokens) {
  const Token *first = tokens_first(tokens);
  if (tokens->len == 1 && first->kind == TOKEN_STRING)
    return g_strndup(first->text + 1, strlen(first->text) - 2);
  if (tokens->len > 2 && token_is(first, "<") && token_is(first + tokens->len - 1, ">"))
    return tokens_spell(first + 1, first + tokens->len - 1);
  return NULL;
}

static void follow_include(Preprocessor *self, const Token *directive) {
  Unit *unit = self->unit;
  g_autoptr(Tokens) expanded = macros_expand(&self->macros, directive + 1);
  g_autofree char *name = read_file_name(expanded);
  g_autofree char *path = name ? find_include(self, name) : NULL;
  g_autofree char *identity = path ? g_canonicalize_filename(path, NULL) : NULL;
  g_autofree char *text = NULL;
  g_autoptr(GError) error = NULL;
  GStatBuf status;
  if (!name)
    unit_refuse(unit, directive, "#include needs the name of a file");
  else if (!path || g_stat(path, &status) != 0)
    unit_refuse(unit, directive, "the file %s is not found; name its folder with -I", name);
  else if (self->sources->len > MAX_NESTING)
    unit_refuse(unit, directive, "includes nest more than %d deep", MAX_NESTING);
  else if (g_hash_table_contains(self->included_once, identity) ||
           !unit_spend(unit, directive, status.st_size / 64))
    return;
  else if (!g_file_get_contents(path, &text, NULL, &error))
    unit_refuse(unit, directive, "%s", error->message);
  else
    open_source(self, text, unit_keep(unit, path, -1), unit_keep(unit, identity, -1));
}

/* `number` follows `#line`, or the `#` itself in what another preprocessor printed. */
static void follow_line(Preprocessor *self, const Token *directive, const Token *number) {
  g_autoptr(Tokens) expanded = macros_expand(&self->macros, number);
  const Token *first = tokens_first(expanded);
  guint64 line = 0;
  if (!g_ascii_string_to_unsigned(first->text, 10, 0, G_MAXINT32, &line, NULL)) {
    unit_refuse(self->unit, directive, "#line needs a number");
    return;
  }
  Lexer *lexer = &get_source(self)->lexer;
  lexer->line = line;
  if (first[1].kind == TOKEN_STRING)
    lexer->file = unit_keep(self->unit, first[1].text + 1, (gssize)strlen(first[1].text) - 2);
}

/* Leaves the pragma as the only token of its line. */
static void follow_pragma(Preprocessor *self, const Token *directive, Tokens *line) {
  const char *path = get_source(self)->path;
  if (token_is(directive + 1, "once") && path)
    g_hash_table_add(self->included_once, (char *)path);
  g_autoptr(Tokens) words = token_is(directive + 1, "unroll")
                                ? macros_expand(&self->macros, directive + 1)
                                : g_array_append_vals(tokens_new(), directive + 1, line->len - 2);
  g_autofree char *text = tokens_spell(tokens_first(words), tokens_first(words) + words->len);
  Token *pragma = tokens_first(line);
  pragma->kind = TOKEN_PRAGMA;
  pragma->text = unit_keep(self->unit, text, -1);
  g_array_set_size(line, 1);
}

static void follow_directive(Preprocessor *self, const Token *directive, const Token *end) {
  if (token_is(directive, "define")) {
    if (has_name(self, directive, directive + 1))
      macros_define(&self->macros, directive + 1);
  } else if (token_is(directive, "undef")) {
    if (has_name(self, directive, directive + 1))
      g_hash_table_remove(self->macros.table, directive[1].text);
  } else if (token_is(directive, "include")) {
    follow_include(self, directive);
  } else if (token_is(directive, "line") || directive->kind == TOKEN_NUMBER) {
    follow_line(self, directive, directive + (directive->kind != TOKEN_NUMBER));
  } else if (token_is_any(directive, "error warning")) {
    g_autofree char *message = tokens_spell(directive + 1, end);
    if (token_is(directive, "error"))
      unit_refuse(self->unit, directive, "%s", message);
    else
      unit_warn(self->unit, directive, message);
  } else if (directive < end) {
    unit_refuse(self->unit, directive, "there is no directive #%s", directive->text);
  }
}

/* Whether the line is part of the program, and not a directive or left out by one. */
static gboolean read_line(Preprocessor *self, Tokens *line) {
  const Token *first = tokens_first(line);
  if (!token_is(first, "#"))
    return is_active(self);
  if (token_is_any(first + 1, "if ifdef ifndef elif else endif")) {
    follow_conditional(self, first + 1);
  } else if (is_active(self) && token_is(first + 1, "pragma")) {
    follow_pragma(self, first + 1, line);
    return TRUE;
  } else if (is_active(self)) {
    follow_directive(self, first + 1, first + line->len);
  }
  return FALSE;
}

static Tokens *supply_line(gpointer data) {
  Preprocessor *self = data;
  while (self->sources->len > 0 && !self->unit->refusal) {
    g_autoptr(Tokens) line = lexer_read_line(&get_source(self)->lexer, self->unit);
    if (!line)
      g_array_set_size(self->sources, self->sources->len - 1);
    else if (read_line(self, line))
      return g_steal_pointer(&line);
  }
  if (self->conditions->len > 0)
    unit_refuse(self->unit, &get_condition(self)->start, "this #if has no #endif");
  return NULL;
}

/* Turns each `_Pragma("text")` into a pragma. */
static void read_pragma_operators(Unit *unit, Tokens *tokens) {
  Token *kept = tokens_first(tokens);
  for (const Token *token = kept; token->kind != TOKEN_END; token++, kept++) {
    *kept = *token;
    if (token_is(token, "_Pragma") && token_is(token + 1, "(") && token[2].kind == TOKEN_STRING &&
        token_is(token + 3, ")")) {
      kept->kind = TOKEN_PRAGMA;
      kept->text = unit_keep(unit, token[2].text + 1, (gssize)strlen(token[2].text) - 2);
      token += 3;
    }
  }
  g_array_set_size(tokens, kept - tokens_first(tokens));
}

Tokens *preprocess(Unit *unit, const char *definitions, const char *source,
                   const GPtrArray *folders) {
  g_autoptr(GHashTable) table = g_hash_table_new(g_str_hash, g_str_equal);
  g_autoptr(GHashTable) included_once = g_hash_table_new(g_str_hash, g_str_equal);
  g_autoptr(GArray) sources = g_array_new(FALSE, FALSE, sizeof(Source));
  g_autoptr(GArray) conditions = g_array_new(FALSE, FALSE, sizeof(Condition));
  Preprocessor self = {unit, {unit, table}, folders, sources, conditions, included_once};
  open_source(&self, source, "program.cl", NULL);
  open_source(&self, definitions, "options", NULL);
  Tokens *tokens = macros_expand_supply(&self.macros, supply_line, &self);
  read_pragma_operators(unit, tokens);
  return tokens;
}
