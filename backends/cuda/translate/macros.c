/* Defines and expands C macros. An expansion goes back on a stack of pending tokens, above a mark
 * that ends it, and its macro is busy until the mark comes up. */
#include "macros.h"

#include "lexer.h"

typedef struct {
  const Token *parameters; /* Every second token; NULL for a macro without parentheses. */
  guint parameter_count;
  gboolean is_variadic;
  gboolean is_busy;
  const Token *body;
} Macro;

typedef struct {
  Macros *macros;
  Tokens *pending; /* The next one is last. */
  TokenSupply supply;
  gpointer data;
  guint depth;
} Expander;

static const Token *find_end(const Token *token) {
  while (token->kind != TOKEN_END)
    token++;
  return token;
}

/* Reads what follows the opening parenthesis. Gives the body, or NULL if the list is wrong. */
static const Token *read_parameters(Macro *macro, const Token *token) {
  macro->parameters = token;
  if (token_is(token, ")"))
    return token + 1;
  for (; token->kind == TOKEN_WORD || token_is(token, "..."); token += 2) {
    macro->parameter_count++;
    token += token->kind == TOKEN_WORD && token_is(token + 1, "...");
    macro->is_variadic = token_is(token, "...");
    if (token_is(token + 1, ")"))
      return token + 2;
    if (macro->is_variadic || !token_is(token + 1, ","))
      break;
  }
  return NULL;
}

void macros_define(Macros *macros, const Token *name) {
  Unit *unit = macros->unit;
  const Token *kept = unit_copy(unit, name, (find_end(name) - name + 1) * sizeof *name);
  Macro macro = {.body = kept + 1};
  if (token_is(kept + 1, "(") && !kept[1].spaced)
    macro.body = read_parameters(&macro, kept + 2);
  if (!macro.body || macro.parameter_count > MAX_NESTING)
    unit_refuse(unit, name, "cannot read the parameters of the macro %s", name->text);
  else if (token_is(macro.body, "##") || token_is(find_end(kept) - 1, "##"))
    unit_refuse(unit, name, "the macro %s starts or ends with ##", name->text);
  else
    g_hash_table_insert(macros->table, (char *)name->text, unit_copy(unit, &macro, sizeof macro));
}

static void push(Expander *expander, const Token *first, const Token *end) {
  if (first < end && unit_spend(expander->macros->unit, first, end - first))
    while (end > first)
      g_array_append_vals(expander->pending, --end, 1);
}

static Macro *find_macro(const Expander *expander, const Token *token) {
  return token->kind == TOKEN_WORD || token->kind == TOKEN_MACRO_END
             ? g_hash_table_lookup(expander->macros->table, token->text)
             : NULL;
}

/* The next token, not yet expanded. */
static gboolean take(Expander *expander, Token *token) {
  Tokens *pending = expander->pending;
  while (!expander->macros->unit->refusal) {
    if (pending->len == 0) {
      g_autoptr(Tokens) more = expander->supply ? expander->supply(expander->data) : NULL;
      if (!more)
        break;
      push(expander, tokens_first(more), tokens_first(more) + more->len);
      continue;
    }
    *token = g_array_index(pending, Token, pending->len - 1);
    g_array_set_size(pending, pending->len - 1);
    Macro *macro = find_macro(expander, token);
    if (token->kind != TOKEN_MACRO_END) {
      token->painted |= macro && macro->is_busy;
      return TRUE;
    }
    if (macro)
      macro->is_busy = FALSE;
  }
  return FALSE;
}

static gboolean take_opening_parenthesis(Expander *expander) {
  Token token;
  if (!take(expander, &token))
    return FALSE;
  if (token_is(&token, "("))
    return TRUE;
  push(expander, &token, &token + 1);
  return FALSE;
}

/* Fills `arguments` with a list of tokens for each parameter. */
static gboolean take_arguments(Expander *expander, const Macro *macro, const Token *name,
                               GPtrArray *arguments) {
  Tokens *argument = tokens_new();
  g_ptr_array_add(arguments, argument);
  Token token;
  int depth = 1;
  while (take(expander, &token) && (depth += token_is(&token, "(") - token_is(&token, ")")) > 0) {
    gboolean takes_commas = macro->is_variadic && arguments->len == macro->parameter_count;
    if (depth == 1 && token_is(&token, ",") && !takes_commas)
      g_ptr_array_add(arguments, argument = tokens_new());
    else
      g_array_append_val(argument, token);
  }
  if (macro->is_variadic && arguments->len + 1 == macro->parameter_count)
    g_ptr_array_add(arguments, tokens_new());
  gboolean has_none = macro->parameter_count == 0 && arguments->len == 1 && argument->len == 0;

  Unit *unit = expander->macros->unit;
  if (depth > 0)
    unit_refuse(unit, name, "the arguments of the macro %s have no end", name->text);
  else if (arguments->len != macro->parameter_count && !has_none)
    unit_refuse(unit, name, "the macro %s takes %u arguments, but has %u", name->text,
                macro->parameter_count, arguments->len);
  return !unit->refusal;
}

/* The argument that a token of the macro's body stands for, or NULL. */
static Tokens *find_argument(const Macro *macro, const GPtrArray *arguments, const Token *token) {
  if (!macro->parameters || token->kind != TOKEN_WORD)
    return NULL;
  for (guint i = 0; i < macro->parameter_count; i++) {
    const Token *parameter = &macro->parameters[2 * i];
    if (token_is(token, token_is(parameter, "...") ? "__VA_ARGS__" : parameter->text))
      return arguments->pdata[i];
  }
  return NULL;
}

/* Gives a token new text, which counts as work so that it cannot double without end. */
static void respell(Unit *unit, Token *token, const char *text) {
  if (!unit_spend(unit, token, strlen(text) / 16))
    return;
  token->text = unit_keep(unit, text, -1);
  token->painted = FALSE;
  if (lexer_measure(text, &token->kind) != strlen(text))
    unit_refuse(unit, token, "a macro makes %s, which is not one token", text);
}

static void quote(Unit *unit, Token *token, const char *text) {
  g_autoptr(GString) quoted = g_string_new("\"");
  for (; *text; text++)
    g_string_append_printf(quoted, *text == '"' || *text == '\\' ? "\\%c" : "%c", *text);
  respell(unit, token, g_string_append_c(quoted, '"')->str);
}

static Tokens *expand(Expander *expander);

static Tokens *expand_list(Macros *macros, const Token *first, guint depth) {
  g_autoptr(Tokens) pending = tokens_new();
  Expander expander = {.macros = macros, .pending = pending, .depth = depth};
  if (depth > MAX_NESTING && first->kind != TOKEN_END)
    unit_refuse(macros->unit, first, "macros nest more than %d deep", MAX_NESTING);
  push(&expander, first, find_end(first));
  return expand(&expander);
}

/* What the token of the body at `*cursor` becomes. An operator `#` moves the cursor on. */
static Tokens *substitute_one(Expander *expander, const Macro *macro, const GPtrArray *arguments,
                              const Token *name, const Token **cursor) {
  const Token *source = *cursor;
  Tokens *argument = find_argument(macro, arguments, source);
  if (argument && (token_is(source - 1, "##") || token_is(source + 1, "##")))
    return g_array_append_vals(tokens_new(), argument->data, argument->len);
  if (argument)
    return expand_list(expander->macros, tokens_first(argument), expander->depth + 1);

  Token token = *source;
  token.file = name->file;
  token.line = name->line;
  if (token_is(source, "#") && (argument = find_argument(macro, arguments, source + 1))) {
    g_autofree char *text =
        tokens_spell(tokens_first(argument), tokens_first(argument) + argument->len);
    quote(expander->macros->unit, &token, text);
    ++*cursor;
  }
  return g_array_append_vals(tokens_new(), &token, 1);
}

static Tokens *substitute(Expander *expander, const Macro *macro, const GPtrArray *arguments,
                          const Token *name) {
  Unit *unit = expander->macros->unit;
  Tokens *result = tokens_new();
  guint operand_start = 0; /* Of what a `##` would join to. */
  for (const Token *source = macro->body; source->kind != TOKEN_END && !unit->refusal; source++) {
    gboolean joins = token_is(source, "##");
    source += joins;
    operand_start = joins ? operand_start : result->len;
    gboolean spaced = source == macro->body ? name->spaced : source->spaced;
    g_autoptr(Tokens) piece = substitute_one(expander, macro, arguments, name, &source);
    Token *right = tokens_first(piece);
    Token *left = result->len > operand_start ? tokens_first(result) + result->len - 1 : NULL;
    right->spaced = spaced;
    if (left && token_is(left, ",") && macro->is_variadic) {
      /* GNU's `, ## __VA_ARGS__` drops a comma that is left after a named argument. */
      g_array_set_size(result, result->len - (piece->len == 0 && macro->parameter_count > 1));
    } else if (left && piece->len > 0) {
      g_autofree char *joined = g_strconcat(left->text, right->text, NULL);
      respell(unit, left, joined);
      g_array_remove_index(piece, 0);
    }
    unit_spend(unit, name, 1 + piece->len);
    g_array_append_vals(result, piece->data, piece->len);
  }
  return result;
}

/* Pushes the expansion of the macro that `name` calls, if it calls one. */
static gboolean replace(Expander *expander, const Token *name) {
  Macro *macro = name->painted ? NULL : find_macro(expander, name);
  if (!macro || (macro->parameters && !take_opening_parenthesis(expander)))
    return FALSE;
  g_autoptr(GPtrArray) arguments = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
  if (macro->parameters && !take_arguments(expander, macro, name, arguments))
    return FALSE;
  g_autoptr(Tokens) result = substitute(expander, macro, arguments, name);
  Token mark = *name;
  mark.kind = TOKEN_MACRO_END;
  g_array_append_val(result, mark);
  push(expander, tokens_first(result), tokens_first(result) + result->len);
  macro->is_busy = TRUE;
  return TRUE;
}

static Tokens *expand(Expander *expander) {
  Unit *unit = expander->macros->unit;
  Tokens *result = tokens_new();
  for (Token token; take(expander, &token);) {
    if (replace(expander, &token))
      continue;
    if (token_is(&token, "__LINE__"))
      respell(unit, &token, unit_print(unit, "%u", token.line));
    else if (token_is(&token, "__FILE__"))
      quote(unit, &token, token.file);
    unit_spend(unit, &token, strlen(token.text) / 16);
    g_array_append_val(result, token);
  }
  return result;
}

Tokens *macros_expand(Macros *macros, const Token *first) {
  return expand_list(macros, first, 0);
}

Tokens *macros_expand_supply(Macros *macros, TokenSupply supply, gpointer data) {
  g_autoptr(Tokens) pending = tokens_new();
  return expand(&(Expander){macros, pending, supply, data, 0});
}
