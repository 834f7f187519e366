/* Prints a kernel as OpenCL C: its statements, and what must be declared before it. */
#include "print-c.h"

static const char *index_list(IrPrinter *p, IrValue list) {
  const char *last = ir_c_name(p, list->args[1]);
  return list->args[0] ? ir_phrase(p, "%s, %s", index_list(p, list->args[0]), last) : last;
}

static gboolean is_underaligned(IrValue node) {
  return ir_is_access(node) && !node->args[IR_ARG_CALLBACK] &&
         node->integer < ir_bytes(node->scalar) * node->lanes;
}

static const char *element_type(IrPrinter *p, IrValue access) {
  if (is_underaligned(access))
    return ir_phrase(p, "%s_at%d_", ir_c_type(p, access), (int)access->integer);
  IrValue callback = access->args[IR_ARG_CALLBACK];
  return callback ? callback->type_name : ir_c_type(p, access);
}

static const char *pointer_to(IrPrinter *p, IrValue node, const char *type) {
  IrValue pointer = node->args[IR_ARG_POINTER];
  return ir_phrase(p, "(%s%s *)%s", ir_c_space(pointer), type, ir_c_name(p, pointer));
}

static const char *through_callback(IrPrinter *p, IrValue access, const char *value) {
  IrValue callback = access->args[IR_ARG_CALLBACK];
  if (!callback)
    return value;
  return ir_phrase(p, "%s(%s, %s, %s)", callback->text, value, ir_c_name(p, callback),
                   ir_c_name(p, callback->args[1]));
}

static void define(IrPrinter *p, IrValue node, const char *expression) {
  ir_line(p, "%s %s = %s;", ir_c_type(p, node), ir_c_name(p, node), expression);
}

static void print_access(IrPrinter *p, IrValue node) {
  const char *place = ir_phrase(p, "*%s", pointer_to(p, node, element_type(p, node)));
  const char *guard = node->args[IR_ARG_GUARD] ? ir_c_name(p, node->args[IR_ARG_GUARD]) : NULL;
  if (node->op == IR_STORE) {
    ir_line(p, "%s%s = %s;", guard ? ir_phrase(p, "if (%s) ", guard) : "", place,
            through_callback(p, node, ir_c_operand(p, node, IR_ARG_VALUE)));
    return;
  }
  const char *value = through_callback(p, node, place);
  define(p, node,
         guard ? ir_phrase(p, "%s ? %s : (%s)(0)", guard, value, ir_c_type(p, node)) : value);
}

/* Without cl_khr_fp16, halves exist only behind pointers. */
static void print_half_conversion(IrPrinter *p, IrValue node) {
  const char *lanes = node->lanes == 1 ? "" : ir_phrase(p, "%u", node->lanes);
  const char *name = ir_c_name(p, node);
  const char *operand = ir_c_name(p, node->args[0]);
  if (node->op == IR_TO_HALF) {
    ir_line(p, "ushort%s %s;", lanes, name);
    ir_line(p, "vstore_half%s_rte(%s, 0, (half *)&%s);", lanes, operand, name);
  } else {
    ir_line(p, "ushort%s %shalf_ = %s;", lanes, name, operand);
    define(p, node, ir_phrase(p, "vload_half%s(0, (const half *)&%shalf_)", lanes, name));
  }
}

static const char *atomic(IrPrinter *p, IrValue node, const char *operation, const char *type,
                          const char *operands) {
  return ir_phrase(p, "%s_%s(%s, %s)", ir_bytes(node->scalar) == 8 ? "atom" : "atomic", operation,
                   pointer_to(p, node, type), operands);
}

/* OpenCL 1.2 adds only integers atomically. */
static void print_atomic_real_sum(IrPrinter *p, IrValue node) {
  const char *name = ir_c_name(p, node);
  const char *bits = node->scalar == IR_DOUBLE ? "ulong" : "uint";
  const char *operands =
      ir_phrase(p, "guess_, as_%s(%s + %s)", bits, name, ir_c_name(p, node->args[1]));
  define(p, node, "0");
  ir_line(p, "for (%s guess_ = 1; as_%s(%s) != guess_;) {", bits, bits, name);
  ir_line(p, "  guess_ = as_%s(%s);", bits, name);
  ir_line(p, "  %s = as_%s(%s);", name, ir_c_type(p, node),
          atomic(p, node, "cmpxchg", bits, operands));
  ir_line(p, "}");
}

static void print_atomic(IrPrinter *p, IrValue node) {
  static const char *const operations[] = {"add", "min", "max"};
  const char *type = ir_c_type(p, node);
  const char *first = ir_c_name(p, node->args[1]);
  if (node->op == IR_SWAP)
    define(p, node,
           atomic(p, node, "cmpxchg", type,
                  ir_phrase(p, "%s, %s", first, ir_c_name(p, node->args[2]))));
  else if (ir_is_real(node->scalar))
    print_atomic_real_sum(p, node);
  else
    define(p, node, atomic(p, node, operations[node->integer], type, first));
}

static void open_block(IrPrinter *p, IrValue node) {
  const char *index = ir_c_name(p, node);
  if (node->integer > 0)
    ir_line(p, "#pragma unroll %d", (int)node->integer);
  if (node->op == IR_IF)
    ir_line(p, "if (%s) {", ir_c_name(p, node->args[0]));
  else if (node->op == IR_REPEAT)
    ir_line(p, "for (;;) {");
  else
    ir_line(p, "for (%s %s = %s; %s < %s; %s += %s) {", ir_c_type(p, node), index,
            ir_c_name(p, node->args[0]), index, ir_c_name(p, node->args[1]), index,
            ir_c_name(p, node->args[2]));
  p->indent++;
}

static void print_node(IrPrinter *p, IrValue node) {
  switch (node->op) {
  case IR_PARAMETER:
  case IR_INDEX:
    break;
  case IR_PRIVATE_MEMORY:
    ir_line(p, "char %s[%" G_GINT64_FORMAT "] __attribute__((aligned(64)));", ir_c_name(p, node),
            node->integer);
    break;
  case IR_CALLBACK:
    ir_line(p, "const long %s[] = {%s};", ir_c_name(p, node), index_list(p, node->args[0]));
    break;
  case IR_TO_HALF:
  case IR_FROM_HALF:
    print_half_conversion(p, node);
    break;
  case IR_LOAD:
  case IR_STORE:
    print_access(p, node);
    break;
  case IR_PREFETCH:
    ir_line(p, "prefetch_(%s);", ir_c_name(p, node->args[0]));
    break;
  case IR_ATOMIC:
  case IR_SWAP:
    print_atomic(p, node);
    break;
  case IR_SET:
    ir_line(p, "%s = %s;", ir_c_name(p, node->args[0]), ir_c_operand(p, node, 1));
    break;
  case IR_BARRIER:
    ir_line(p, "barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);");
    break;
  case IR_FENCE:
    ir_line(p, "mem_fence(CLK_GLOBAL_MEM_FENCE);");
    break;
  case IR_IF ... IR_REPEAT:
    open_block(p, node);
    break;
  case IR_BREAK:
    ir_line(p, "break;");
    break;
  case IR_END:
    p->indent--;
    ir_line(p, "}");
    break;
  default:
    define(p, node, ir_c_expression(p, node));
  }
}

/* A callback of another type would be converted silently; with this it fails to compile. */
static const char *prototype(IrPrinter *p, IrValue access) {
  IrValue callback = access->args[IR_ARG_CALLBACK];
  gboolean loads = access->op == IR_LOAD;
  return ir_phrase(p, "%s %s(%s, const long *, global void *);",
                   loads ? ir_c_type(p, access) : callback->type_name, callback->text,
                   loads ? callback->type_name : ir_c_type(p, access));
}

/* Built-ins are inlined, so it does not matter how vectors wider than a register are passed.
 * NVIDIA's compiler predates the warning. Nor need users hear of a loop that was not unrolled. */
static const char quiet_pragmas[] = "#if __has_warning(\"-Wpsabi\")\n"
                                    "#pragma clang diagnostic ignored \"-Wpsabi\"\n"
                                    "#pragma clang diagnostic ignored \"-Wpass-failed\"\n"
                                    "#endif";

/* pocl, which compiles straight for the host, ignores OpenCL's prefetch(). Drivers that go through
 * SPIR-V have no form for clang's, and rusticl ends the process at it. */
static const char define_prefetch[] =
    "#if defined __x86_64__ || defined __aarch64__\n"
    "#define prefetch_(address) __builtin_prefetch((const void *)(size_t)address, 0, 2)\n"
    "#else\n"
    "#define prefetch_(address) prefetch(address, 1)\n"
    "#endif";

static const char *declaration_for(IrPrinter *p, IrValue node) {
  if (node->op == IR_PREFETCH)
    return define_prefetch;
  if (is_underaligned(node))
    return ir_phrase(p, "typedef %s __attribute__((aligned(%d))) %s;", ir_c_type(p, node),
                     (int)node->integer, element_type(p, node));
  if (ir_is_access(node) && node->args[IR_ARG_CALLBACK])
    return prototype(p, node);
  if ((node->op == IR_ATOMIC || node->op == IR_SWAP) && ir_bytes(node->scalar) == 8)
    return ir_phrase(p, "#pragma OPENCL EXTENSION cl_khr_int64_%s_atomics : enable",
                     node->integer == IR_ATOMIC_ADD ? "base" : "extended");
  gboolean is_unrolled = node->op == IR_FOR && node->integer > 0;
  return is_unrolled || node->lanes * ir_bytes(node->scalar) > 16 ? quiet_pragmas : NULL;
}

static void print_declarations(IrPrinter *p) {
  if (p->is_exact)
    ir_line(p, "#pragma OPENCL FP_CONTRACT OFF");
  g_autoptr(GHashTable) printed = g_hash_table_new(g_str_hash, g_str_equal);
  for (guint i = 0; i < p->schedule->nodes->len; i++) {
    const char *declaration = declaration_for(p, p->schedule->nodes->pdata[i]);
    if (declaration && g_hash_table_add(printed, (gpointer)declaration))
      ir_line(p, "%s", declaration);
  }
}

/* NVIDIA's OpenCL ignores #line, so the first text starts on the first line. */
static void print_includes(IrPrinter *p) {
  GPtrArray *includes = p->kernel->includes;
  for (guint i = 0; i < includes->len; i += 2) {
    ir_line(p, "%s\n", (char *)includes->pdata[i + 1]);
    ir_line(p, "#line 1 \"%s\"",
            i + 2 < includes->len ? (char *)includes->pdata[i + 2] : p->kernel->name);
  }
}

static void print_signature(IrPrinter *p) {
  const IrKernel *kernel = p->kernel;
  const char *list = "";
  for (guint i = 0; i < kernel->parameters->len; i++) {
    IrValue parameter = kernel->parameters->pdata[i];
    list = ir_phrase(p, "%s%s%s %s", list, i ? ", " : "", ir_c_type(p, parameter),
                     ir_c_name(p, parameter));
  }
  ir_line(p, "kernel __attribute__((reqd_work_group_size(%u, 1, 1)))", kernel->group_size);
  ir_line(p, "void %s(%s%s) {", kernel->name, list,
          kernel->has_local_memory ? ", local float4 *local_memory_" : "");
}

char *ir_print_c(const IrKernel *kernel, GError **error) {
  g_auto(IrPrinter) p;
  if (!ir_printer_start(&p, kernel, IR_OPENCL_C, error))
    return NULL;
  print_includes(&p);
  print_declarations(&p);
  print_signature(&p);
  p.indent++;
  for (guint i = 0; i < p.schedule->nodes->len; i++)
    print_node(&p, p.schedule->nodes->pdata[i]);
  p.indent--;
  ir_line(&p, "}");
  return ir_printer_finish(&p);
}
