/* Checks that a kernel is one that a printer can print. */
#include "node.h"

G_DEFINE_QUARK(gpucore - ir - error - quark, ir_error)

/* Sets of types. */
enum {
  BOOLS = 1 << IR_BOOL,
  WORDS = 1 << IR_INT32 | 1 << IR_INT64 | 1 << IR_UINT32 | 1 << IR_UINT64,
  INTEGERS = WORDS | 1 << IR_INT8 | 1 << IR_INT16 | 1 << IR_UINT8 | 1 << IR_UINT16,
  REALS = 1 << IR_FLOAT | 1 << IR_DOUBLE,
  NUMBERS = INTEGERS | REALS,
  VALUES = NUMBERS | BOOLS,
  POINTERS = 1 << IR_POINTER,
  NOTHING = 1 << IR_VOID,
};

/* The types that a node may have, and a letter for each operand:
 *
 *   =  the node's type, in its lanes or one     n  any number, in the node's lanes or one
 *   v  the node's type, in any lanes            c  a bool, in the node's lanes or one
 *   p  one pointer     i  one integer     b  one bool     .  anything
 */
static const struct {
  const char *name;
  guint types;
  const char *operands;
} rules[] = {
    [IR_PARAMETER] = {"a parameter", NUMBERS | POINTERS, ""},
    [IR_LOCAL_MEMORY] = {"local memory", POINTERS, ""},
    [IR_PRIVATE_MEMORY] = {"private memory", POINTERS, ""},
    [IR_LOCAL_ID... IR_GROUP_COUNT] = {"an id", WORDS, ""},
    [IR_ADD... IR_DIV] = {"arithmetic", WORDS | REALS, "=="},
    [IR_REM... IR_SHIFT_RIGHT] = {"integer arithmetic", WORDS, "=="},
    [IR_COUNT_ONES] = {"a count of ones", WORDS, "="},
    [IR_MIN... IR_MAX] = {"a minimum or maximum", INTEGERS, "=="},
    [IR_AND... IR_XOR] = {"an operation on bits", INTEGERS | BOOLS, "=="},
    [IR_NOT] = {"a negation", BOOLS, "="},
    [IR_FMA] = {"a fused product", REALS, "==="},
    [IR_NEG... IR_RINT] = {"a function of a real", REALS, "="},
    [IR_FAST_SIN... IR_FAST_COS] = {"an approximation", 1 << IR_FLOAT, "="},
    [IR_LESS... IR_NOT_EQUAL] = {"a comparison", BOOLS, "nn"},
    [IR_SELECT] = {"a selection", NUMBERS, "c=="},
    [IR_CONVERT... IR_FROM_HALF] = {"a conversion", NUMBERS, "n"},
    [IR_JOIN... IR_SLICE] = {"a vector", VALUES, "vv"},
    [IR_SHUFFLE] = {"a shuffle", VALUES, "=="},
    [IR_ADVANCE... IR_REMOTE] = {"an address", POINTERS, "pi"},
    [IR_ALIGNED] = {"an alignment", 0, "p"},
    [IR_INDEX] = {"a callback's index", NOTHING, ".i"},
    [IR_CALLBACK] = {"a callback", NOTHING, ".p"},
    [IR_LOAD... IR_STORE] = {"an access", NUMBERS, "pb.="},
    [IR_PREFETCH] = {"a prefetch", NOTHING, "p"},
    [IR_ATOMIC... IR_SWAP] = {"an atomic", WORDS | REALS, "p=="},
    [IR_EXCHANGE] = {"an exchange", NUMBERS, "=i"},
    [IR_VARIABLE... IR_SET] = {"a variable", VALUES, "=="},
    [IR_BARRIER... IR_CLUSTER_WAIT] = {"a barrier", NOTHING, ""},
    [IR_IF] = {"a condition", NOTHING, "b"},
    [IR_FOR] = {"a loop", WORDS, "==="},
    [IR_REPEAT... IR_END] = {"a block", NOTHING, ""},
};

static gboolean operand_fits(IrValue node, IrValue operand, char rule) {
  gboolean is_one = operand->lanes == 1;
  gboolean lanes_fit = is_one || operand->lanes == node->lanes;
  switch (rule) {
  case '=':
    return operand->scalar == node->scalar && lanes_fit;
  case 'v':
    return operand->scalar == node->scalar;
  case 'n':
    return ir_is_number(operand->scalar) && lanes_fit;
  case 'c':
    return operand->scalar == IR_BOOL && lanes_fit;
  case 'p':
    return operand->scalar == IR_POINTER && is_one;
  case 'i':
    return ir_is_integer(operand->scalar) && is_one;
  case 'b':
    return operand->scalar == IR_BOOL && is_one;
  default:
    return TRUE;
  }
}

static const char *type_fault(const IrKernel *kernel, IrValue node) {
  if (!(rules[node->op].types >> node->scalar & 1))
    return "has a type that it cannot have";
  if (!ir_is_power_of_two(node->lanes) || node->lanes > IR_MAX_LANES)
    return "does not have 1, 2, 4, 8 or 16 lanes";
  for (guint i = 0; rules[node->op].operands[i]; i++) {
    IrValue operand = node->args[i];
    if (operand && operand->kernel != kernel)
      return "uses a value of another kernel";
    if (operand && !operand_fits(node, operand, rules[node->op].operands[i]))
      return "has an operand of the wrong type or lanes";
  }
  return NULL;
}

static const char *memory_fault(IrValue node) {
  if (node->op != IR_STORE && node->op != IR_ATOMIC && node->op != IR_SWAP)
    return NULL;
  IrSpace space = node->args[IR_ARG_POINTER]->space;
  if (space == IR_READ_ONLY)
    return "writes to memory that is read only";
  if (node->op != IR_STORE && (node->lanes > 1 || (space != IR_GLOBAL && space != IR_LOCAL)))
    return "is not on one element of global or local memory";
  return NULL;
}

static const char *language_fault(IrOp op, IrLanguage language) {
  if (language == IR_PTX)
    return op == IR_PRIVATE_MEMORY || op == IR_CALLBACK ? "cannot be printed as PTX" : NULL;
  gboolean needs_ptx =
      op == IR_REMOTE || op == IR_EXCHANGE || op == IR_CLUSTER_ARRIVE || op == IR_CLUSTER_WAIT;
  return needs_ptx ? "cannot be printed as OpenCL C" : NULL;
}

static const char *kernel_fault(const IrKernel *kernel, IrLanguage language) {
  if (kernel->mistake)
    return kernel->mistake;
  if (kernel->blocks)
    return "a block is never ended";
  if (language == IR_PTX && kernel->includes->len > 0)
    return "PTX cannot include OpenCL C";
  g_autoptr(GHashTable) names = g_hash_table_new(NULL, NULL);
  for (guint i = 0; i < kernel->parameters->len; i++)
    if (!g_hash_table_add(names, (gpointer)((IrValue)kernel->parameters->pdata[i])->text))
      return "two parameters have one name";
  return NULL;
}

static gboolean fail(const IrKernel *kernel, const char *fault, GError **error) {
  g_set_error(
      error, IR_ERROR, IR_ERROR_INVALID,
      "The generated kernel %s is ill formed: %s. This is a bug in gpucore; please report it",
      kernel->name, fault);
  return FALSE;
}

gboolean ir_verify(const IrKernel *kernel, const IrSchedule *schedule, IrLanguage language,
                   GError **error) {
  const char *fault = kernel_fault(kernel, language);
  if (fault || schedule->mistake)
    return fail(kernel, fault ? fault : schedule->mistake, error);
  for (guint i = 0; i < schedule->nodes->len; i++) {
    IrValue node = schedule->nodes->pdata[i];
    fault = type_fault(kernel, node);
    fault = fault ? fault : memory_fault(node);
    fault = fault ? fault : language_fault(node->op, language);
    if (fault) {
      g_autofree char *sentence = g_strconcat(rules[node->op].name, " ", fault, NULL);
      return fail(kernel, sentence, error);
    }
  }
  return TRUE;
}
