/* Parameters, addresses and accesses in PTX. */
#include "print-ptx.h"

enum {
  /* What one instruction moves. */
  MAX_BYTES = 16,
  MAX_REGISTERS = 4
};

static const char *const spaces[] = {
    [IR_GLOBAL] = "global", [IR_READ_ONLY] = "global.nc",     [IR_STREAMED] = "global.cs",
    [IR_LOCAL] = "shared",  [IR_CLUSTER] = "shared::cluster",
};

static const char *name(IrPrinter *p, IrValue value) {
  return ir_ptx_name(p, value, 0);
}

/* Most displacements are left to the accesses that use them. */
static gboolean is_deferred(IrValue pointer) {
  return pointer->op == IR_DISPLACE && pointer->integer > G_MININT32 &&
         pointer->integer < G_MAXINT32 - IR_MAX_LANES * 8;
}

static const char *address(IrPrinter *p, IrValue pointer, gint64 offset) {
  if (is_deferred(pointer))
    return address(p, pointer->args[0], pointer->integer + offset);
  return offset ? ir_phrase(p, "[%s+%d]", name(p, pointer), (int)offset)
                : ir_phrase(p, "[%s]", name(p, pointer));
}

/* Loads or stores `count` registers at `offset` bytes into an access. */
static void move(IrPrinter *p, IrValue node, gint64 offset, const char *type,
                 const char *const registers[MAX_REGISTERS], guint count) {
  g_assert(count <= MAX_REGISTERS);
  IrValue pointer = node->args[IR_ARG_POINTER];
  IrValue guard = node->args[IR_ARG_GUARD];
  const char *list = registers[0];
  for (guint i = 1; i < count; i++)
    list = ir_phrase(p, "%s, %s", list, registers[i]);
  list = count > 1 ? ir_phrase(p, "{%s}", list) : list;
  const char *form = ir_phrase(p, "%s%s.%s", spaces[pointer->space],
                               count > 1 ? ir_phrase(p, ".v%u", count) : "", type);
  const char *predicate = guard ? ir_phrase(p, "@%s ", name(p, guard)) : "";
  if (node->op == IR_STORE) {
    ir_line(p, "%sst.%s %s, %s;", predicate, form, address(p, pointer, offset), list);
    return;
  }
  for (guint i = 0; guard && i < count; i++)
    ir_line(p, "mov.%s %s, 0;", ir_ptx_bits(node), registers[i]);
  ir_line(p, "%sld.%s %s, %s;", predicate, form, list, address(p, pointer, offset));
}

static void move_lanes(IrPrinter *p, IrValue node, guint first, guint count) {
  IrValue value = node->op == IR_STORE ? node->args[IR_ARG_VALUE] : node;
  const char *registers[MAX_REGISTERS] = {NULL};
  for (guint i = 0; i < count; i++)
    registers[i] = ir_ptx_name(p, value, first + i);
  move(p, node, first * ir_bytes(node->scalar), ir_ptx_type(node->scalar), registers, count);
}

/* More lanes than an instruction has registers for are packed into words. */
static void move_packed_lanes(IrPrinter *p, IrValue node, guint first, guint count) {
  static const char *const words[] = {"%w0", "%w1", "%w2", "%w3"};
  guint width = 8 * (guint)ir_bytes(node->scalar);
  for (guint i = 0; node->op == IR_STORE && i < count; i++) {
    const char *word = words[i * width / 32];
    guint position = i * width % 32;
    ir_line(p, "bfi.b32 %s, %s, %s, %u, %u;", word,
            ir_ptx_name(p, node->args[IR_ARG_VALUE], first + i), position ? word : "0", position,
            width);
  }
  move(p, node, first * width / 8, "b32", words, count * width / 32);
  for (guint i = 0; node->op == IR_LOAD && i < count; i++)
    ir_line(p, "bfe.%s %s, %s, %u, %u;", ir_is_signed(node->scalar) ? "s32" : "u32",
            ir_ptx_name(p, node, first + i), words[i * width / 32], i * width % 32, width);
}

static void print_access(IrPrinter *p, IrValue node) {
  guint count = (guint)(MIN(node->integer, MAX_BYTES) / ir_bytes(node->scalar));
  for (guint first = 0; first < node->lanes; first += count)
    (count > MAX_REGISTERS ? move_packed_lanes : move_lanes)(p, node, first, count);
}

static void print_atomic(IrPrinter *p, IrValue node) {
  static const char *const operations[] = {"add", "min", "max"};
  IrValue pointer = node->args[IR_ARG_POINTER];
  const char *start =
      ir_phrase(p, "%s, %s, %s", name(p, node), address(p, pointer, 0), name(p, node->args[1]));
  gboolean ignores_sign = node->integer == IR_ATOMIC_ADD && ir_is_integer(node->scalar);
  if (node->op == IR_SWAP)
    ir_line(p, "atom.%s.cas.%s %s, %s;", spaces[pointer->space], ir_ptx_bits(node), start,
            name(p, node->args[2]));
  else
    ir_line(p, "atom.%s.%s.%s %s;", spaces[pointer->space], operations[node->integer],
            ir_ptx_type(ignores_sign ? ir_unsigned(node->scalar) : node->scalar), start);
}

static void print_advance(IrPrinter *p, IrValue node) {
  IrValue count = node->args[1];
  gboolean widens = !ir_ptx_is_shared(node) && count->scalar == IR_INT32;
  ir_line(p, "mad.%s.%s %s, %s, %d, %s;", widens ? "wide" : "lo", ir_ptx_type(count->scalar),
          name(p, node), name(p, count), (int)node->integer, name(p, node->args[0]));
}

void ir_ptx_memory(IrPrinter *p, IrValue node) {
  switch (node->op) {
  case IR_PARAMETER:
    ir_line(p, "ld.param.%s %s, [%s_];", ir_ptx_type(node->scalar), name(p, node), node->text);
    if (node->scalar == IR_POINTER)
      ir_line(p, "cvta.to.global.u64 %s, %s;", name(p, node), name(p, node));
    break;
  case IR_LOCAL_MEMORY:
    ir_line(p, "mov.u32 %s, local_memory;", name(p, node));
    break;
  case IR_ADVANCE:
    print_advance(p, node);
    break;
  case IR_DISPLACE:
    if (!is_deferred(node))
      ir_line(p, "add.s64 %s, %s, %" G_GINT64_FORMAT ";", name(p, node), name(p, node->args[0]),
              node->integer);
    break;
  case IR_STREAM:
    ir_line(p, "mov.b64 %s, %s;", name(p, node), name(p, node->args[0]));
    break;
  case IR_REMOTE:
    ir_line(p, "mapa.shared::cluster.u32 %s, %s, %d;", name(p, node), name(p, node->args[0]),
            (int)node->integer);
    break;
  case IR_PREFETCH:
    ir_line(p, "prefetch.global.L2 %s;", address(p, node->args[0], 0));
    break;
  case IR_ATOMIC:
  case IR_SWAP:
    print_atomic(p, node);
    break;
  default:
    print_access(p, node);
  }
}
