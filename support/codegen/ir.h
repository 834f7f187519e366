/* A small typed IR for generated kernels, and how to build it.
 *
 * A value is an immutable node that belongs to one kernel. Equal expressions are the same node, so
 * a generator can state a formula wherever it needs it and pay for it once. Arithmetic has no place
 * in the program until a statement uses it, which makes the printed kernel independent of the order
 * in which C evaluates nested builder calls. Loads, stores and control flow keep their order.
 *
 * Types. The operands of an operation have one type; nothing is promoted. Integers wrap, and reals
 * follow IEEE 754: each operation rounds once, to nearest even, and subnormals are kept.
 *
 * Indices. An index is an integer that knows its range, and whose arithmetic the generator promises
 * not to overflow 64 bits. The range chooses 32 or 64 bits for it, and settles many divisions and
 * comparisons while the kernel is built. Sums, products, minima and the like of indices are
 * indices. Beside any other number an index takes that number's type, so ir_int() serves as a
 * literal of every type. ir_convert() makes a plain number of an index, and ir_as_index() goes
 * back.
 *
 * Lanes. A value has 1, 2, 4, 8 or 16 lanes, and operations work lane by lane. A value of one lane
 * stands for any number of equal lanes, and folding may give one where lanes went in.
 *
 * Mistakes. No builder fails: the printers report a kernel that breaks a rule of this header. */
#ifndef IR_H
#define IR_H

#include <glib.h>

typedef struct IrKernel IrKernel;
typedef const struct IrNode *IrValue;

typedef enum {
  IR_VOID,
  IR_BOOL, /* A byte in memory: any but 0 loads as true, and true is stored as 1. */
  IR_INT8,
  IR_INT16,
  IR_INT32,
  IR_INT64,
  IR_UINT8,
  IR_UINT16,
  IR_UINT32,
  IR_UINT64,
  IR_HALF, /* No value has this type or the next: asking for one gives a float, so rounded. */
  IR_BFLOAT16,
  IR_FLOAT,
  IR_DOUBLE,
  IR_POINTER
} IrScalar;

typedef enum {
  IR_GLOBAL,
  IR_READ_ONLY, /* Global memory that does not change while the kernel runs. */
  IR_STREAMED,  /* Global memory that is not worth keeping in a cache. */
  IR_LOCAL,
  IR_CLUSTER, /* The local memory of any group in the cluster. */
  IR_PRIVATE,
} IrSpace;

enum {
  IR_MAX_LANES = 16,
  IR_MAX_GROUPS = G_MAXINT32,
  IR_WARP_SIZE = 32
};

/* Types */

/* The size in memory. */
gint64 ir_bytes(IrScalar scalar);

static inline gboolean ir_is_signed(IrScalar scalar) {
  return scalar >= IR_INT8 && scalar <= IR_INT64;
}

static inline gboolean ir_is_integer(IrScalar scalar) {
  return scalar >= IR_INT8 && scalar <= IR_UINT64;
}

static inline gboolean ir_is_real(IrScalar scalar) {
  return scalar >= IR_HALF && scalar <= IR_DOUBLE;
}

/* The unsigned integer of the same size. */
IrScalar ir_unsigned(IrScalar scalar);

/* Kernels */

IrKernel *ir_kernel_new(const char *name, guint group_size);
void ir_kernel_free(IrKernel *kernel);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(IrKernel, ir_kernel_free)

/* Asks for few enough registers that `groups` groups fit on a compute unit. */
void ir_kernel_set_residency(IrKernel *kernel, guint groups);

/* Arithmetic on reals that is built while a kernel is loose may drop products by 0, lose the sign
 * of a zero, and fuse a product into a sum. A kernel starts exact. Returns the setting before. */
gboolean ir_kernel_set_loose(IrKernel *kernel, gboolean loose);

/* Puts a user's OpenCL C before the kernel. After the first, errors are reported under `label`. */
void ir_kernel_include(IrKernel *kernel, const char *label, const char *source);

/* Parameters are passed in the order in which they are made, a number as it lies in memory. */
IrValue ir_pointer_parameter(IrKernel *kernel, const char *name, IrSpace space);
IrValue ir_parameter(IrKernel *kernel, const char *name, IrScalar scalar);

/* An index in [low, high], such as an extent or a stride. It is passed in 64 bits. */
IrValue ir_index_parameter(IrKernel *kernel, const char *name, gint64 low, gint64 high);

/* The group's local memory, sized at launch: by a last argument in C, as shared memory in PTX.
 * It is aligned to 16 bytes. */
IrValue ir_local_memory(IrKernel *kernel);
IrValue ir_private_memory(IrKernel *kernel, gint64 bytes);

/* Indices, in a launch of at most `max_groups` groups; IR_MAX_GROUPS allows any launch. */
IrValue ir_local_id(IrKernel *kernel);
IrValue ir_group_id(IrKernel *kernel, gint64 max_groups);
IrValue ir_group_count(IrKernel *kernel, gint64 max_groups);

/* Constants */

IrValue ir_bool(IrKernel *kernel, gboolean value);
IrValue ir_int(IrKernel *kernel, gint64 value); /* An index. */

/* `value` converted to any type. A uint64 past G_MAXINT64 is given by its bits. */
IrValue ir_constant(IrKernel *kernel, IrScalar scalar, gint64 value);
IrValue ir_real(IrKernel *kernel, IrScalar scalar, double value);
IrValue ir_real_like(IrValue model, double value);

/* Conversions */

/* Between any two types. An integer wraps into a narrower one. A real becomes an integer by
 * dropping its fraction; it saturates, and NaN gives 0. Whatever is not zero is true. An integer
 * reaches bfloat16 by way of float. */
IrValue ir_convert(IrValue a, IrScalar scalar);

/* The same bits as another integer or real of the same size. With IR_HALF or IR_BFLOAT16, the float
 * that a uint16 encodes. */
IrValue ir_bit_cast(IrValue a, IrScalar scalar);

/* The uint16 that encodes a number as IR_HALF or IR_BFLOAT16. */
IrValue ir_encode(IrValue a, IrScalar scalar);

/* An integer that the generator knows to lie in [low, high], wherever the result is used. */
IrValue ir_as_index(IrValue integer, gint64 low, gint64 high);

/* Arithmetic, on integers or reals */

IrValue ir_add(IrValue a, IrValue b);
IrValue ir_sub(IrValue a, IrValue b);
IrValue ir_mul(IrValue a, IrValue b);
IrValue ir_neg(IrValue a);
IrValue ir_abs(IrValue a);

/* As in C, an integer quotient drops its fraction, and a remainder, which only integers have, takes
 * the dividend's sign. An integer divided by 0 gives 0 for both, and the least one divided by -1
 * wraps. */
IrValue ir_divide(IrValue a, IrValue b);
IrValue ir_remainder(IrValue a, IrValue b);

/* NaN if either is. Of two zeros, `b`. */
IrValue ir_minimum(IrValue a, IrValue b);
IrValue ir_maximum(IrValue a, IrValue b);

/* Reals */

IrValue ir_scale(IrValue a, double factor);
IrValue ir_fma(IrValue a, IrValue b, IrValue c);
IrValue ir_sqrt(IrValue a);
IrValue ir_floor(IrValue a);
IrValue ir_ceil(IrValue a);
IrValue ir_trunc(IrValue a);
IrValue ir_rint(IrValue a);
IrValue ir_copysign(IrValue magnitude, IrValue sign);

/* The hardware's approximations, for floats. */
IrValue ir_fast_sin(IrValue angle);
IrValue ir_fast_cos(IrValue angle);

/* Bits. The first four take bools too. */

IrValue ir_and(IrValue a, IrValue b);
IrValue ir_or(IrValue a, IrValue b);
IrValue ir_xor(IrValue a, IrValue b);
IrValue ir_not(IrValue a);

/* A count that is negative, or the width or more, shifts every bit out. A signed integer keeps its
 * sign when shifted right. */
IrValue ir_shift_left(IrValue a, IrValue count);
IrValue ir_shift_right(IrValue a, IrValue count);

/* The upper half of the full product. */
IrValue ir_mul_high(IrValue a, IrValue b);
IrValue ir_count_ones(IrValue a);

/* Indices with constants. Division rounds down. A plain integer is taken as an index whose range
 * is that of its type. */

IrValue ir_plus(IrValue a, gint64 addend);
IrValue ir_times(IrValue a, gint64 factor);
IrValue ir_div(IrValue a, gint64 divisor);
IrValue ir_mod(IrValue a, gint64 divisor);
IrValue ir_min(IrValue a, gint64 limit);
IrValue ir_below(IrValue a, gint64 limit);
IrValue ir_at_least(IrValue a, gint64 limit);
IrValue ir_equals(IrValue a, gint64 value);

/* Conditions, on numbers or bools. Of the comparisons only ir_not_equal() holds for a NaN. */

IrValue ir_equal(IrValue a, IrValue b);
IrValue ir_not_equal(IrValue a, IrValue b);
IrValue ir_less(IrValue a, IrValue b);
IrValue ir_less_equal(IrValue a, IrValue b);
IrValue ir_greater(IrValue a, IrValue b);
IrValue ir_greater_equal(IrValue a, IrValue b);
IrValue ir_select(IrValue condition, IrValue if_true, IrValue if_false);

/* The same value, but what only `if_true` needs is computed only if the condition holds in a lane.
 * The second does this for two values at once, which it takes as `if_false` and replaces. */
IrValue ir_select_rarely(IrValue condition, IrValue if_true, IrValue if_false);
void ir_select_both_rarely(IrValue condition, const IrValue if_true[2], IrValue values[2]);

/* Vectors */

/* `count` values of equal lanes, laid end to end. Splat parts that folding may have narrowed. */
IrValue ir_vector(const IrValue *parts, guint count);
IrValue ir_pair(IrValue first, IrValue second);
IrValue ir_splat(IrValue a, guint lanes);

/* The index 0, 1, 2... */
IrValue ir_lane_numbers(IrKernel *kernel, guint lanes);
IrValue ir_lane(IrValue vector, guint lane);

/* `lanes` consecutive lanes, such as a half. */
IrValue ir_slice(IrValue vector, guint first, guint lanes);

/* What a shuffle takes from two vectors of `lanes` lanes, laid end to end. */
typedef enum {
  IR_EVEN_LANES,
  IR_ODD_LANES,
  IR_ZIP_LOW,  /* a0 b0 a1 b1 ..., from the lower halves. */
  IR_ZIP_HIGH, /* The same from the upper halves. */
} IrShuffle;

IrValue ir_shuffle(IrValue a, IrValue b, guint lanes, IrShuffle pattern);

/* The same within each `span` lanes, with `unit` lanes moving as one. Both are powers of two. On
 * x86 it takes one instruction to move lanes within 16 bytes, or those 16 bytes whole. */
IrValue ir_shuffle_within(IrValue a, IrValue b, guint lanes, IrShuffle pattern, guint span,
                          guint unit);

/* Memory
 *
 * An access moves `lanes` consecutive elements. A NULL guard is true; where a guard is false,
 * memory is not touched and a load gives 0.
 *
 * A pointer that was advanced by a count with lanes has lanes, and gathers or scatters; a guard may
 * have lanes too. Either divides the access evenly among its own lanes: 8 lanes loaded through 4
 * addresses are a pair from each. Lanes are stored in order. */

/* `count` is any integer. */
IrValue ir_advance(IrValue pointer, IrValue count, gint64 bytes_each);
IrValue ir_displace(IrValue pointer, gint64 bytes);

/* An access is aligned to one element, unless it is given the result of this. Then it may move up
 * to `bytes` at once. */
IrValue ir_aligned(IrValue pointer, gint64 bytes);

/* The same global address, as IR_STREAMED. */
IrValue ir_streamed(IrValue pointer);

/* The same place in the local memory of the cluster's group `rank`. */
IrValue ir_remote(IrValue local_pointer, guint rank);
IrValue ir_load(IrValue pointer, IrScalar scalar, guint lanes, IrValue guard);

/* Loads indices that are known to lie in [0, limit). */
IrValue ir_load_index(IrValue pointer, IrScalar scalar, guint lanes, gint64 limit);

/* The first stores a value in its own type. The second converts it, as an index or a half needs. */
void ir_store(IrValue pointer, IrValue value, guint lanes, IrValue guard);
void ir_store_as(IrValue pointer, IrScalar scalar, IrValue value, guint lanes, IrValue guard);

/* A hint that the cache line at a global address will be used soon. */
void ir_prefetch(IrValue pointer);

/* An included function through which an element of memory passes. */
typedef struct {
  const char *function;
  const char *element_type;
  const IrValue *index;
  guint rank;
  IrValue user;
} IrCallback;

IrValue ir_load_through(const IrCallback *callback, IrValue pointer, IrScalar scalar, guint lanes,
                        IrValue guard);
void ir_store_through(const IrCallback *callback, IrValue pointer, IrValue value, IrValue guard);

/* Atomics, on one integer or real of 32 or 64 bits in global or local memory. Each returns what was
 * there before, and orders no other access. A GPU may flush subnormals in a sum of floats. */

typedef enum {
  IR_ATOMIC_ADD,
  IR_ATOMIC_MINIMUM,
  IR_ATOMIC_MAXIMUM,
} IrAtomic;

IrValue ir_atomic(IrAtomic operation, IrValue pointer, IrValue value);

/* Stores `value` if memory holds the bits of `expected`. */
IrValue ir_compare_and_swap(IrValue pointer, IrValue expected, IrValue value);

/* Warps. All IR_WARP_SIZE work items of a warp must reach an exchange together. */

/* Whose value item i of a warp gets. Where there is no such item, it keeps its own. */
typedef enum {
  IR_FROM_XOR,   /* i ^ n */
  IR_FROM_BELOW, /* i - n */
  IR_FROM_ABOVE, /* i + n */
  IR_FROM_ITEM,  /* n */
} IrExchange;

/* `value` has any type and lanes; `n` is an integer in [0, IR_WARP_SIZE). */
IrValue ir_exchange(IrValue value, IrExchange source, IrValue n);

/* Variables, which carry values round loops and out of blocks. One lasts as long as the block that
 * it is made in. What is assigned is converted to its type. */

typedef const struct IrVariable *IrVariable;

IrVariable ir_variable(IrScalar scalar, guint lanes, IrValue initial);
IrValue ir_get(IrVariable variable);
void ir_set(IrVariable variable, IrValue value);

/* Control */

/* Computes a value here, rather than where it is first used. */
void ir_compute(IrValue value);
void ir_barrier(IrKernel *kernel);

/* Other groups see this work-item's accesses before it, and those that a barrier has shown to it,
 * before any after it. Only PTX promises that. */
void ir_fence(IrKernel *kernel);

/* The halves of a cluster's barrier. With `publish`, earlier stores are visible after the wait. */
void ir_cluster_arrive(IrKernel *kernel, gboolean publish);
void ir_cluster_wait(IrKernel *kernel);

/* The next four open a block that lasts until ir_end(). What is loaded, exchanged or got from a
 * variable in a block stays in it. Conditions and bounds have one lane. */
void ir_if(IrValue condition);

/* Returns the index 0, 1... of a loop whose count is at least 1. */
IrValue ir_loop(IrValue count);

/* Returns the index begin, begin + step... while it is below `end`, which may be never. The step is
 * positive. An `unroll` of 1 forbids unrolling and 0 leaves it to the compiler; more is a hint that
 * only OpenCL C can pass on. */
IrValue ir_for(IrValue begin, IrValue end, IrValue step, guint unroll);

/* A loop that only ir_break_if() ends. */
void ir_repeat(IrKernel *kernel);
void ir_end(IrKernel *kernel);

/* Leaves the innermost loop, which must be an ir_for() or ir_repeat(). */
void ir_break_if(IrValue condition);

/* What is known of a value */

IrKernel *ir_kernel_of(IrValue value);
IrScalar ir_scalar_of(IrValue value);
guint ir_lanes_of(IrValue value);
gboolean ir_get_constant(IrValue integer, gint64 *value);
gboolean ir_is_false(IrValue condition);

/* Printers. Each verifies the kernel first, and returns NULL if it is ill formed. PTX has no
 * callbacks or private memory, and C has no clusters or warps. */

/* Without this, OpenCL lets a GPU divide floats and take their roots less exactly. */
#define IR_OPENCL_EXACT_OPTIONS "-cl-fp32-correctly-rounded-divide-sqrt"

#define IR_ERROR (ir_error_quark())
GQuark ir_error_quark(void);

typedef enum {
  IR_ERROR_INVALID
} IrError;

char *ir_print_c(const IrKernel *kernel, GError **error);
char *ir_print_ptx(const IrKernel *kernel, GError **error);

#endif
