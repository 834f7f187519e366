/* The nodes of the IR, as its builders and printers see them.
 *
 * The builders write most of ir.h in terms of fewer and simpler operations, so that a printer needs
 * about one instruction for each, and never meets a case that its language leaves undefined. */
#ifndef IR_NODE_H
#define IR_NODE_H

#include "ir.h"

/* Operands are listed in order; n is the node's `integer`. */
typedef enum {
  IR_CONSTANT,  /* n, or `real` */
  IR_PARAMETER, /* named `text` */
  IR_LOCAL_MEMORY,
  IR_PRIVATE_MEMORY, /* of n bytes */
  IR_LOCAL_ID,
  IR_GROUP_ID,
  IR_GROUP_COUNT,
  IR_ADD, /* of reals, indices or unsigned integers of 32 bits or more, as are the next two */
  IR_SUB,
  IR_MUL,
  IR_DIV, /* An integer divisor is not 0 or -1, here or in the next, and no index is negative. */
  IR_REM,
  IR_MUL_HIGH,
  IR_SHIFT_LEFT, /* A count past the width gives any value, here and in the next. */
  IR_SHIFT_RIGHT,
  IR_COUNT_ONES,
  IR_MIN, /* of integers, as is the next */
  IR_MAX,
  IR_AND,
  IR_OR,
  IR_XOR,
  IR_NOT, /* of a bool */
  IR_FMA, /* of reals, as are the next nine */
  IR_NEG,
  IR_ABS,
  IR_SQRT,
  IR_FLOOR,
  IR_CEIL,
  IR_TRUNC,
  IR_RINT,
  IR_FAST_SIN,
  IR_FAST_COS,
  IR_LESS,
  IR_LESS_EQUAL,
  IR_EQUAL,
  IR_NOT_EQUAL,
  IR_SELECT,
  IR_CONVERT, /* between numbers; a real fits the integer that it becomes */
  IR_BIT_CAST,
  IR_TO_HALF, /* a float, to the uint16 that encodes it */
  IR_FROM_HALF,
  IR_JOIN,     /* lower half, upper half */
  IR_SLICE,    /* vector; from lane n */
  IR_SHUFFLE,  /* a, b; n packs the pattern, span and unit */
  IR_ADVANCE,  /* pointer, count; n bytes each */
  IR_DISPLACE, /* pointer; by n bytes */
  IR_STREAM,   /* pointer */
  IR_REMOTE,   /* pointer; in group n */
  IR_ALIGNED,  /* pointer; to n bytes. It is never printed, nor is a pointer with lanes. */
  IR_INDEX,    /* earlier indices or NULL, index: a list for a callback */
  IR_CALLBACK, /* indices, user; the function `text`, on elements of `type_name` */
  IR_LOAD,     /* pointer, guard, callback; aligned to n bytes */
  IR_STORE,    /* pointer, guard, callback, value; aligned to n bytes */
  IR_PREFETCH, /* pointer */
  IR_ATOMIC,   /* pointer, value; operation n, which for reals is a sum */
  IR_SWAP,     /* pointer, expected, value; of unsigned integers */
  IR_EXCHANGE, /* value of 32 bits or fewer, item; source n */
  IR_VARIABLE, /* first value */
  IR_GET,      /* variable */
  IR_SET,      /* variable, value */
  IR_DETOUR,   /* condition, up to two IR_SETs; scheduled as an IR_IF around them */
  IR_COMPUTE,  /* value */
  IR_BARRIER,
  IR_FENCE,
  IR_CLUSTER_ARRIVE, /* publishing if n */
  IR_CLUSTER_WAIT,
  IR_IF,  /* condition */
  IR_FOR, /* begin, end, step; unrolled n times. Its value is the index. */
  IR_REPEAT,
  IR_BREAK,
  IR_END,
} IrOp;

enum {
  IR_ARG_POINTER,
  IR_ARG_GUARD,
  IR_ARG_CALLBACK,
  IR_ARG_VALUE,
  IR_ARG_OWNER = IR_ARG_VALUE, /* See detour.c. */
  IR_MAX_ARGS
};

typedef struct IrNode {
  IrKernel *kernel;
  IrOp op;
  IrScalar scalar;
  guint lanes;
  IrSpace space; /* Of a pointer. */
  IrValue args[IR_MAX_ARGS];
  gint64 integer;
  double real;
  const char *text; /* Both strings are interned in the kernel. */
  const char *type_name;
  gboolean is_loose; /* Of a sum or product of reals. */
  gboolean is_index;
  gint64 low, high; /* The range of an index. */
  guint64 moment;   /* Tells apart nodes that are alike but must not merge; 0 for pure ones. */
} IrNode;

struct IrKernel {
  char *name;
  guint group_size;
  guint residency;
  gboolean is_loose;
  gboolean has_local_memory;
  gboolean has_clusters;
  GPtrArray *includes; /* A label, its source, the next label... */
  GPtrArray *parameters;
  GPtrArray *statements;
  GHashTable *nodes;
  GStringChunk *strings;
  guint64 moment;      /* Advances whenever memory may change or a block opens or ends. */
  GSList *blocks;      /* Those that are open, innermost first. */
  guint dead_depth;    /* Open blocks that never run. */
  const char *mistake; /* The generator's first. */
};

static inline gboolean ir_is_constant(IrValue value) {
  return value->op == IR_CONSTANT;
}

static inline gboolean ir_is_number(IrScalar scalar) {
  return ir_is_integer(scalar) || ir_is_real(scalar);
}

static inline gboolean ir_is_power_of_two(gint64 n) {
  return n > 0 && (n & (n - 1)) == 0;
}

static inline gboolean ir_is_access(IrValue node) {
  return node->op == IR_LOAD || node->op == IR_STORE;
}

/* kernel.c */

/* Returns `holds`. If that is false, the kernel will not print. */
gboolean ir_require(IrKernel *kernel, gboolean holds, const char *mistake);

/* The kernel's one node that equals `node`. */
IrValue ir_intern(IrNode node);

/* A pure node of one to three operands, with the lanes of the widest. */
IrNode ir_operation(IrOp op, IrScalar scalar, IrValue a, IrValue b, IrValue c);

/* convert.c */

/* Gives two operands one type. Two indices stay indices, and then it returns TRUE. */
gboolean ir_unify(IrValue *a, IrValue *b);

/* An index as an int64, and any other value as it is. */
IrValue ir_plain(IrValue a);

/* The type in which memory holds a `scalar`, and the conversions to and from that. */
IrScalar ir_stored_type(IrScalar scalar);
IrValue ir_to_stored(IrValue a, IrScalar scalar);
IrValue ir_from_stored(IrValue stored, IrScalar scalar);

/* index.c */

/* The narrower type that holds the range. */
IrScalar ir_index_type(gint64 low, gint64 high);

/* Any integer as an index. */
IrValue ir_index(IrValue integer);

/* The same index in 32 or 64 bits. */
IrValue ir_widen(IrValue index, IrScalar scalar);

/* The part of an index that varies, or NULL; `constant` receives the rest. */
IrValue ir_split(IrValue index, gint64 *constant);

/* An operation whose result lies in [low, high], done in as many bits as any of the three needs. */
IrValue ir_index_operation(IrOp op, IrValue a, IrValue b, gint64 low, gint64 high);
IrValue ir_index_add(IrValue a, IrValue b);
IrValue ir_index_mul(IrValue a, IrValue b);

/* Interns a node whose lanes are taken from `a` and `b`. Of indices, it is one. */
IrValue ir_choice(IrNode node, IrValue a, IrValue b);

/* real.c. IR_ADD, IR_SUB, IR_MUL or IR_DIV. */
IrValue ir_real_arithmetic(IrOp op, IrValue a, IrValue b);

/* integer.c. An operation on plain integers of one type, whose result wraps. */
IrValue ir_integer_arithmetic(IrOp op, IrValue a, IrValue b);
IrValue ir_integer_division(IrOp op, IrValue a, IrValue b);

/* vector.c. Where a lane of a shuffle comes from, in its operands laid end to end. */
guint ir_shuffled_lane(IrValue shuffle, guint lane);

/* memory.c. A pointer without what ir_aligned() said of it. */
IrValue ir_address(IrValue pointer);

/* statement.c. Gives a node the next place in the kernel's order. */
IrValue ir_append(IrNode node);

/* schedule.c */

/* A kernel in the order in which it is printed: its statements, each after the values that it needs
 * and that are not yet in scope. Constants and unused loads are left out. */
typedef struct {
  GPtrArray *nodes;
  GHashTable *numbers;
  GPtrArray *own_nodes;
  const char *mistake;
} IrSchedule;

IrSchedule *ir_schedule_new(const IrKernel *kernel);
void ir_schedule_free(IrSchedule *schedule);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(IrSchedule, ir_schedule_free)

/* A scheduled node's number, from 1 in order of appearance. */
guint ir_schedule_number(const IrSchedule *schedule, IrValue value);

/* verify.c */

typedef enum {
  IR_OPENCL_C,
  IR_PTX
} IrLanguage;

gboolean ir_verify(const IrKernel *kernel, const IrSchedule *schedule, IrLanguage language,
                   GError **error);

#endif
