/* Prints a kernel as PTX, in the oldest version that serves it: its header and its control flow.
 * Parameters' names end in an underscore, to keep clear of labels and PTX's own words. */
#include "print-ptx.h"

static guint number(IrPrinter *p, IrValue node) {
  return ir_schedule_number(p->schedule, node);
}

static const char *name(IrPrinter *p, IrValue value) {
  return ir_ptx_name(p, value, 0);
}

static void open_block(IrPrinter *p, IrValue node) {
  guint n = number(p, node);
  if (node->op == IR_IF) {
    ir_line(p, "@!%s bra end%u;", name(p, node->args[0]), n);
    return;
  }
  if (node->op == IR_FOR)
    ir_line(p, "mov.%s %s, %s;", ir_ptx_bits(node), name(p, node), name(p, node->args[0]));
  ir_line(p, "loop%u:", n);
  if (node->integer == 1)
    ir_line(p, ".pragma \"nounroll\";");
  if (node->op == IR_FOR) {
    ir_line(p, "setp.lt.%s %%p%u, %s, %s;", ir_ptx_type(node->scalar), n, name(p, node),
            name(p, node->args[1]));
    ir_line(p, "@!%%p%u bra end%u;", n, n);
  }
}

static void close_block(IrPrinter *p, IrValue node) {
  if (node->op == IR_FOR)
    ir_line(p, "add.%s %s, %s, %s;", ir_ptx_type(node->scalar), name(p, node), name(p, node),
            name(p, node->args[2]));
  if (node->op != IR_IF)
    ir_line(p, "bra loop%u;", number(p, node));
  ir_line(p, "end%u:", number(p, node));
}

static IrValue innermost_loop(const GPtrArray *open_blocks) {
  const IrValue *block = (const IrValue *)open_blocks->pdata + open_blocks->len - 1;
  while ((*block)->op == IR_IF)
    block--;
  return *block;
}

/* The operand after the item is the last one that may be read from, in the direction of travel. */
static void print_exchange(IrPrinter *p, IrValue node) {
  static const char *const modes[] = {[IR_FROM_XOR] = "bfly",
                                      [IR_FROM_BELOW] = "up",
                                      [IR_FROM_ABOVE] = "down",
                                      [IR_FROM_ITEM] = "idx"};
  for (guint lane = 0; lane < node->lanes; lane++)
    ir_line(p, "shfl.sync.%s.b32 %s, %s, %s, %d, 0xffffffff;", modes[node->integer],
            ir_ptx_name(p, node, lane), ir_ptx_name(p, node->args[0], lane), name(p, node->args[1]),
            node->integer == IR_FROM_BELOW ? 0 : IR_WARP_SIZE - 1);
}

static void print_node(IrPrinter *p, IrValue node, GPtrArray *open_blocks) {
  switch (node->op) {
  case IR_PARAMETER:
  case IR_LOCAL_MEMORY:
  case IR_ADVANCE ... IR_SWAP:
    ir_ptx_memory(p, node);
    break;
  case IR_EXCHANGE:
    print_exchange(p, node);
    break;
  case IR_SET:
    for (guint lane = 0; lane < node->lanes; lane++)
      ir_line(p, "mov.%s %s, %s;", ir_ptx_bits(node), ir_ptx_name(p, node->args[0], lane),
              ir_ptx_name(p, node->args[1], lane));
    break;
  case IR_BARRIER:
    ir_line(p, "bar.sync 0;");
    break;
  case IR_FENCE:
    ir_line(p, "membar.gl;");
    break;
  case IR_CLUSTER_ARRIVE:
    ir_line(p, "barrier.cluster.arrive%s.aligned;", node->integer ? "" : ".relaxed");
    break;
  case IR_CLUSTER_WAIT:
    ir_line(p, "barrier.cluster.wait.aligned;");
    break;
  case IR_IF ... IR_REPEAT:
    open_block(p, node);
    g_ptr_array_add(open_blocks, (gpointer)node);
    break;
  case IR_BREAK:
    ir_line(p, "bra end%u;", number(p, innermost_loop(open_blocks)));
    break;
  case IR_END:
    close_block(p, g_ptr_array_steal_index(open_blocks, open_blocks->len - 1));
    break;
  default:
    for (guint lane = 0; lane < node->lanes; lane++)
      ir_ptx_compute(p, node, lane);
  }
}

static gboolean adds_doubles_atomically(IrValue node) {
  return node->op == IR_ATOMIC && node->scalar == IR_DOUBLE;
}

static void print_header(IrPrinter *p) {
  const IrKernel *kernel = p->kernel;
  if (kernel->has_clusters)
    ir_line(p, ".version 8.0\n.target sm_90");
  else
    ir_line(p, ".version 6.0\n.target sm_%d", ir_printer_any(p, adds_doubles_atomically) ? 60 : 50);
  ir_line(p, ".address_size 64");
  if (kernel->has_local_memory)
    ir_line(p, ".extern .shared .align 16 .b8 local_memory[];");
  ir_line(p, ".visible .entry %s(", kernel->name);
  for (guint i = 0; i < kernel->parameters->len; i++) {
    IrValue parameter = kernel->parameters->pdata[i];
    ir_line(p, "  .param .%s %s_%s", ir_ptx_type(parameter->scalar), parameter->text,
            i + 1 < kernel->parameters->len ? "," : "");
  }
  ir_line(p, ")\n.maxntid %u, 1, 1", kernel->group_size);
  if (kernel->residency)
    ir_line(p, ".minnctapersm %u", kernel->residency);
}

char *ir_print_ptx(const IrKernel *kernel, GError **error) {
  g_auto(IrPrinter) p;
  if (!ir_printer_start(&p, kernel, IR_PTX, error))
    return NULL;
  print_header(&p);
  ir_line(&p, "{");
  p.indent++;
  ir_ptx_declare_registers(&p);
  g_autoptr(GPtrArray) open_blocks = g_ptr_array_new();
  for (guint i = 0; i < p.schedule->nodes->len; i++)
    print_node(&p, p.schedule->nodes->pdata[i], open_blocks);
  ir_line(&p, "ret;");
  p.indent--;
  ir_line(&p, "}");
  return ir_printer_finish(&p);
}
