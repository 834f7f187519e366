/* Types, names and expressions in OpenCL C.
 *
 * Vectors are shuffled and converted by clang's built-ins, on which every driver is built: OpenCL's
 * own are library loops that compile slowly. */
#include "print-c.h"

#include <math.h>

static const char *const scalar_names[] = {
    [IR_BOOL] = "bool",    [IR_INT8] = "char",   [IR_INT16] = "short",   [IR_INT32] = "int",
    [IR_INT64] = "long",   [IR_UINT8] = "uchar", [IR_UINT16] = "ushort", [IR_UINT32] = "uint",
    [IR_UINT64] = "ulong", [IR_FLOAT] = "float", [IR_DOUBLE] = "double",
};

static const char *const operators[] = {
    [IR_ADD] = "+",         [IR_SUB] = "-",          [IR_MUL] = "*",  [IR_DIV] = "/",
    [IR_REM] = "%",         [IR_AND] = "&",          [IR_OR] = "|",   [IR_XOR] = "^",
    [IR_SHIFT_LEFT] = "<<", [IR_SHIFT_RIGHT] = ">>", [IR_LESS] = "<", [IR_LESS_EQUAL] = "<=",
    [IR_EQUAL] = "==",      [IR_NOT_EQUAL] = "!=",
};

static const char *const functions[IR_END] = {
    [IR_MUL_HIGH] = "mul_hi",     [IR_COUNT_ONES] = "popcount", [IR_ABS] = "fabs",
    [IR_SQRT] = "sqrt",           [IR_FLOOR] = "floor",         [IR_CEIL] = "ceil",
    [IR_TRUNC] = "trunc",         [IR_RINT] = "rint",           [IR_FAST_SIN] = "native_sin",
    [IR_FAST_COS] = "native_cos",
};

static const char *type_name(IrPrinter *p, IrScalar scalar, guint lanes) {
  if (lanes == 1)
    return scalar_names[scalar];
  return ir_phrase(p, "%s%u", scalar == IR_BOOL ? "int" : scalar_names[scalar], lanes);
}

const char *ir_c_space(IrValue pointer) {
  static const char *const names[] = {
      [IR_GLOBAL] = "global ",   [IR_READ_ONLY] = "global const ",
      [IR_STREAMED] = "global ", [IR_LOCAL] = "local ",
      [IR_PRIVATE] = "",
  };
  return names[pointer->space];
}

const char *ir_c_type(IrPrinter *p, IrValue value) {
  if (value->scalar == IR_POINTER)
    return ir_phrase(p, "%schar *", ir_c_space(value));
  return type_name(p, value->scalar, value->lanes);
}

static const char *real_literal(IrPrinter *p, IrValue constant) {
  gboolean is_float = constant->scalar == IR_FLOAT;
  if (!isfinite(constant->real))
    return ir_phrase(p, "as_%s(0x%" G_GINT64_MODIFIER "x%s)", ir_c_type(p, constant),
                     ir_real_bits(constant), is_float ? "U" : "UL");
  char digits[G_ASCII_DTOSTR_BUF_SIZE];
  g_ascii_formatd(digits, sizeof digits, is_float ? "%.8e" : "%.16e", constant->real);
  return ir_phrase(p, "%s%s", digits, is_float ? "f" : "");
}

static const char *integer_literal(IrPrinter *p, IrValue constant) {
  gint64 value = constant->integer;
  if (constant->scalar == IR_INT32 && value > G_MININT32)
    return ir_phrase(p, "%d", (int)value);
  if (constant->scalar == IR_INT64 && value > G_MININT64)
    return ir_phrase(p, "%" G_GINT64_FORMAT "L", value);
  if (constant->scalar == IR_INT64 || constant->scalar == IR_UINT64)
    return ir_phrase(p, "(%s)%" G_GUINT64_FORMAT "UL", ir_c_type(p, constant), (guint64)value);
  return ir_phrase(p, "(%s)%" G_GINT64_FORMAT, ir_c_type(p, constant), value);
}

const char *ir_c_name(IrPrinter *p, IrValue value) {
  if (ir_is_constant(value))
    return ir_is_real(value->scalar) ? real_literal(p, value) : integer_literal(p, value);
  if (value->op == IR_PARAMETER)
    return ir_phrase(p, "%s_", value->text);
  return ir_phrase(p, "v%u_", ir_schedule_number(p->schedule, value));
}

/* A value as it stands in a vector's literal. */
static const char *component(IrPrinter *p, IrValue value) {
  gboolean is_flag = value->scalar == IR_BOOL && value->lanes == 1;
  return ir_phrase(p, "%s%s", is_flag ? "-(int)" : "", ir_c_name(p, value));
}

const char *ir_c_operand(IrPrinter *p, IrValue node, guint i) {
  IrValue value = node->args[i];
  if (value->lanes == node->lanes)
    return ir_c_name(p, value);
  return ir_phrase(p, "(%s)(%s)", type_name(p, value->scalar, node->lanes), component(p, value));
}

static const char *convert(IrPrinter *p, const char *value, IrScalar scalar, guint lanes) {
  const char *type = type_name(p, scalar, lanes);
  return lanes == 1 ? ir_phrase(p, "(%s)(%s)", type, value)
                    : ir_phrase(p, "__builtin_convertvector(%s, %s)", value, type);
}

static const char *binary(IrPrinter *p, IrValue node, const char *operator) {
  return ir_phrase(p, "%s %s %s", ir_c_operand(p, node, 0), operator, ir_c_operand(p, node, 1));
}

static const char *call(IrPrinter *p, IrValue node, const char *function) {
  const char *list = ir_c_operand(p, node, 0);
  for (guint i = 1; i < IR_MAX_ARGS && node->args[i]; i++)
    list = ir_phrase(p, "%s, %s", list, ir_c_operand(p, node, i));
  return ir_phrase(p, "%s(%s)", function, list);
}

/* Indices are divided as unsigned, which needs no correction for the sign. */
static const char *division(IrPrinter *p, IrValue node) {
  if (!node->is_index)
    return binary(p, node, operators[node->op]);
  IrScalar type = ir_unsigned(node->scalar);
  const char *result =
      ir_phrase(p, "%s %s %s", convert(p, ir_c_operand(p, node, 0), type, node->lanes),
                operators[node->op], convert(p, ir_c_operand(p, node, 1), type, node->lanes));
  return convert(p, result, node->scalar, node->lanes);
}

/* One expression, which the compiler fuses if the device can, unless contraction is off. */
static const char *loose_fma(IrPrinter *p, IrValue node) {
  if (p->is_exact)
    return call(p, node, "mad");
  return ir_phrase(p, "%s + %s", binary(p, node, "*"), ir_c_operand(p, node, 2));
}

static const char *comparison(IrPrinter *p, IrValue node) {
  const char *mask = binary(p, node, operators[node->op]);
  gboolean fits = node->lanes == 1 || ir_bytes(node->args[0]->scalar) == 4;
  return fits ? mask : convert(p, mask, IR_INT32, node->lanes);
}

static const char *selection(IrPrinter *p, IrValue node) {
  static const IrScalar masks[] = {[1] = IR_INT8, [2] = IR_INT16, [8] = IR_INT64};
  const char *mask = ir_c_name(p, node->args[0]);
  if (node->args[0]->lanes > 1 && ir_bytes(node->scalar) != 4)
    mask = convert(p, mask, masks[ir_bytes(node->scalar)], node->lanes);
  return ir_phrase(p, "%s ? %s : %s", mask, ir_c_operand(p, node, 1), ir_c_operand(p, node, 2));
}

static const char *slice(IrPrinter *p, IrValue node) {
  const char *text = ir_phrase(p, "%s.s", ir_c_name(p, node->args[0]));
  for (guint lane = 0; lane < node->lanes; lane++)
    text = ir_phrase(p, "%s%x", text, (guint)node->integer + lane);
  return text;
}

static const char *shuffle(IrPrinter *p, IrValue node) {
  const char *text = ir_phrase(p, "%s, %s", ir_c_operand(p, node, 0), ir_c_operand(p, node, 1));
  for (guint lane = 0; lane < node->lanes; lane++)
    text = ir_phrase(p, "%s, %u", text, ir_shuffled_lane(node, lane));
  return ir_phrase(p, "__builtin_shufflevector(%s)", text);
}

const char *ir_c_expression(IrPrinter *p, IrValue node) {
  IrValue a = node->args[0];
  IrValue b = node->args[1];
  switch (node->op) {
  case IR_LOCAL_MEMORY:
    return "(local char *)local_memory_";
  case IR_LOCAL_ID:
    return "(int)get_local_id(0)";
  case IR_GROUP_ID:
    return "(int)get_group_id(0)";
  case IR_GROUP_COUNT:
    return "(int)get_num_groups(0)";
  case IR_VARIABLE:
  case IR_GET:
    return ir_c_operand(p, node, 0);
  case IR_FMA:
    return node->is_loose ? loose_fma(p, node) : call(p, node, "fma");
  case IR_NEG:
  case IR_NOT:
    return ir_phrase(p, "%s%s", node->op == IR_NEG ? "-" : "!", ir_c_name(p, a));
  case IR_DIV:
  case IR_REM:
    return division(p, node);
  case IR_MIN:
  case IR_MAX:
    return ir_phrase(p, "%s ? %s", binary(p, node, node->op == IR_MIN ? "<" : ">"),
                     binary(p, node, ":"));
  case IR_LESS ... IR_NOT_EQUAL:
    return comparison(p, node);
  case IR_SELECT:
    return selection(p, node);
  case IR_CONVERT:
    return convert(p, ir_c_name(p, a), node->scalar, node->lanes);
  case IR_BIT_CAST:
    return ir_phrase(p, "as_%s(%s)", ir_c_type(p, node), ir_c_name(p, a));
  case IR_JOIN:
    return ir_phrase(p, "(%s)(%s, %s)", ir_c_type(p, node), component(p, a), component(p, b));
  case IR_SLICE:
    return slice(p, node);
  case IR_SHUFFLE:
    return shuffle(p, node);
  case IR_ADVANCE:
    return ir_phrase(p, "%s + %s * %" G_GINT64_FORMAT "%s", ir_c_name(p, a), ir_c_name(p, b),
                     node->integer, node->space == IR_LOCAL ? "" : "L");
  case IR_DISPLACE:
  case IR_STREAM:
    return ir_phrase(p, "%s + %" G_GINT64_FORMAT, ir_c_name(p, a), node->integer);
  default:
    return functions[node->op] ? call(p, node, functions[node->op])
                               : binary(p, node, operators[node->op]);
  }
}
