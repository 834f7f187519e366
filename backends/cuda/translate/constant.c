/* Evaluates integer constant expressions, by precedence climbing. */
#include "constant.h"

typedef struct {
  guint64 bits;
  gboolean is_unsigned;
} Value;

typedef struct {
  Unit *unit;
  const Token *where;
  const Token *next;
  const Token *end;
  guint depth;
  guint skipped; /* Inside this many operands that are not evaluated. */
} Parser;

static Value fail(Parser *parser, const char *reason) {
  unit_refuse(parser->unit, parser->where, "cannot evaluate this constant: %s", reason);
  parser->next = parser->end;
  return (Value){0};
}

static gboolean accept(Parser *parser, const char *symbol) {
  gboolean found = parser->next < parser->end && token_is(parser->next, symbol);
  parser->next += found;
  return found;
}

static Value read_literal(Parser *parser) {
  if (parser->next == parser->end)
    return fail(parser, "an operand is missing");
  const Token *token = parser->next++;
  if (token->kind == TOKEN_CHARACTER && strlen(token->text) == 3)
    return (Value){(guint64)(gint8)token->text[1], FALSE};
  char *suffix = NULL;
  guint64 bits = g_ascii_strtoull(token->text, &suffix, 0);
  if (token->kind != TOKEN_NUMBER || suffix[strspn(suffix, "uUlL")])
    return fail(parser, unit_print(parser->unit, "%s is not an integer", token->text));
  return (Value){bits, strpbrk(suffix, "uU") || bits > G_MAXINT64};
}

static Value read_conditional(Parser *parser);

static Value read_operand(Parser *parser) {
  if (++parser->depth > MAX_NESTING)
    return fail(parser, "it nests too deep");
  Value value;
  if (accept(parser, "(")) {
    value = read_conditional(parser);
    if (!accept(parser, ")"))
      fail(parser, "a ) is missing");
  } else if (accept(parser, "!")) {
    value = (Value){!read_operand(parser).bits, FALSE};
  } else if (accept(parser, "-")) {
    value = read_operand(parser);
    value.bits = -value.bits;
  } else if (accept(parser, "~")) {
    value = read_operand(parser);
    value.bits = ~value.bits;
  } else {
    value = accept(parser, "+") ? read_operand(parser) : read_literal(parser);
  }
  parser->depth--;
  return value;
}

static gboolean is_less(guint64 a, guint64 b, gboolean is_unsigned) {
  return is_unsigned ? a < b : (gint64)a < (gint64)b;
}

static guint64 divide(Parser *parser, guint64 a, guint64 b, gboolean is_unsigned) {
  if (b == 0)
    return parser->skipped ? 0 : fail(parser, "it divides by zero").bits;
  if (is_unsigned)
    return a / b;
  return (gint64)b == -1 ? -a : (guint64)((gint64)a / (gint64)b);
}

#define PAIR(first, second) ((first) | (second) << 8)

static Value apply(Parser *parser, const char *symbol, Value left, Value right) {
  guint64 a = left.bits;
  guint64 b = right.bits;
  gboolean u = left.is_unsigned || right.is_unsigned;
  // clang-format off
  switch (PAIR(symbol[0], symbol[1])) {
  case '*': return (Value){a * b, u};
  case '/': return (Value){divide(parser, a, b, u), u};
  case '%': return (Value){a - b * divide(parser, a, b, u), u};
  case '+': return (Value){a + b, u};
  case '-': return (Value){a - b, u};
  case '&': return (Value){a & b, u};
  case '^': return (Value){a ^ b, u};
  case '|': return (Value){a | b, u};
  case '<': return (Value){is_less(a, b, u), FALSE};
  case '>': return (Value){is_less(b, a, u), FALSE};
  case PAIR('<', '='): return (Value){!is_less(b, a, u), FALSE};
  case PAIR('>', '='): return (Value){!is_less(a, b, u), FALSE};
  case PAIR('=', '='): return (Value){a == b, FALSE};
  case PAIR('!', '='): return (Value){a != b, FALSE};
  case PAIR('&', '&'): return (Value){a && b, FALSE};
  case PAIR('|', '|'): return (Value){a || b, FALSE};
  case PAIR('<', '<'): return (Value){a << b % 64, left.is_unsigned};
  default: return (Value){left.is_unsigned ? a >> b % 64 : (guint64)((gint64)a >> b % 64),
                          left.is_unsigned};
  }
  // clang-format on
}

static Value read_binary(Parser *parser, guint level) {
  static const char *const levels[] = {"||",    "&&",        "|",     "^",   "&",
                                       "== !=", "< > <= >=", "<< >>", "+ -", "* / %"};
  if (level == G_N_ELEMENTS(levels))
    return read_operand(parser);
  Value left = read_binary(parser, level + 1);
  while (parser->next < parser->end && token_is_any(parser->next, levels[level])) {
    const Token *symbol = parser->next++;
    gboolean is_decided = token_is(symbol, left.bits ? "||" : "&&");
    parser->skipped += is_decided;
    Value right = read_binary(parser, level + 1);
    parser->skipped -= is_decided;
    left = apply(parser, symbol->text, left, right);
  }
  return left;
}

static Value read_branch(Parser *parser, gboolean is_taken) {
  parser->depth++;
  parser->skipped += !is_taken;
  Value value = read_conditional(parser);
  parser->skipped -= !is_taken;
  parser->depth--;
  return value;
}

static Value read_conditional(Parser *parser) {
  Value condition = read_binary(parser, 0);
  if (!accept(parser, "?"))
    return condition;
  Value yes = read_branch(parser, condition.bits != 0);
  if (!accept(parser, ":"))
    return fail(parser, "a : is missing");
  Value no = read_branch(parser, condition.bits == 0);
  return (Value){condition.bits ? yes.bits : no.bits, yes.is_unsigned || no.is_unsigned};
}

gint64 constant_evaluate(Unit *unit, const Token *where, const Token *first, const Token *end) {
  Parser parser = {unit, where, first, end, 0, 0};
  Value value = read_conditional(&parser);
  if (parser.next < end)
    fail(&parser, unit_print(unit, "%s is out of place", parser.next->text));
  return unit->refusal ? 0 : (gint64)value.bits;
}
