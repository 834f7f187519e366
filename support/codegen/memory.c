/* Addresses, loads and stores.
 *
 * An access through a pointer or a guard with lanes is cut into parts that have one of each. */
#include "node.h"

IrValue ir_private_memory(IrKernel *kernel, gint64 bytes) {
  return ir_append(
      (IrNode){kernel, IR_PRIVATE_MEMORY, IR_POINTER, .space = IR_PRIVATE, .integer = bytes});
}

IrValue ir_address(IrValue pointer) {
  ir_require(pointer->kernel, pointer->scalar == IR_POINTER, "an address is not a pointer");
  return pointer->op == IR_ALIGNED ? pointer->args[0] : pointer;
}

/* Addresses, like indices, keep their constant part outermost. */
static IrValue undisplaced(IrValue pointer, gint64 *bytes) {
  pointer = ir_address(pointer);
  *bytes = pointer->op == IR_DISPLACE ? pointer->integer : 0;
  return pointer->op == IR_DISPLACE ? pointer->args[0] : pointer;
}

static IrValue derive(IrOp op, IrValue pointer, IrValue count, gint64 integer) {
  IrNode node = ir_operation(op, IR_POINTER, pointer, count, NULL);
  node.space = op == IR_REMOTE ? IR_CLUSTER : op == IR_STREAM ? IR_STREAMED : pointer->space;
  node.integer = integer;
  return ir_intern(node);
}

IrValue ir_displace(IrValue pointer, gint64 bytes) {
  gint64 before;
  IrValue base = undisplaced(pointer, &before);
  return before + bytes == 0 ? base : derive(IR_DISPLACE, base, NULL, before + bytes);
}

IrValue ir_advance(IrValue pointer, IrValue count, gint64 bytes_each) {
  ir_require(pointer->kernel,
             pointer->lanes == 1 || count->lanes == 1 || pointer->lanes == count->lanes,
             "a pointer and its count differ in lanes");
  if (ir_index_type(bytes_each, bytes_each) != IR_INT32)
    return ir_advance(pointer, ir_times(count, bytes_each), 1);
  gint64 bytes;
  gint64 constant;
  IrValue base = undisplaced(pointer, &bytes);
  IrValue varying = ir_split(count, &constant);
  if (varying && (base->space == IR_LOCAL || base->space == IR_CLUSTER))
    varying = ir_as_index(varying, -G_MAXINT32, G_MAXINT32);
  if (varying)
    base = derive(IR_ADVANCE, base, varying, bytes_each);
  return ir_displace(base, bytes + constant * bytes_each);
}

IrValue ir_aligned(IrValue pointer, gint64 bytes) {
  if (!ir_require(pointer->kernel, ir_is_power_of_two(bytes), "an alignment is no power of two"))
    return pointer;
  return derive(IR_ALIGNED, ir_address(pointer), NULL, bytes);
}

IrValue ir_streamed(IrValue pointer) {
  ir_require(pointer->kernel, pointer->space == IR_GLOBAL && pointer->lanes == 1,
             "a streamed address is not one global address");
  gint64 bytes;
  IrValue base = undisplaced(pointer, &bytes);
  return ir_displace(derive(IR_STREAM, base, NULL, 0), bytes);
}

IrValue ir_remote(IrValue local_pointer, guint rank) {
  ir_require(local_pointer->kernel, local_pointer->space == IR_LOCAL && local_pointer->lanes == 1,
             "a remote address is not one local address");
  gint64 bytes;
  IrValue base = undisplaced(local_pointer, &bytes);
  return ir_displace(derive(IR_REMOTE, base, NULL, rank), bytes);
}

static IrValue pointer_lane(IrValue pointer, guint lane) {
  if (pointer->lanes == 1 || (pointer->op != IR_ADVANCE && pointer->op != IR_DISPLACE))
    return pointer;
  IrValue base = pointer_lane(pointer->args[0], lane);
  if (pointer->op == IR_DISPLACE)
    return ir_displace(base, pointer->integer);
  return ir_advance(base, ir_lane(pointer->args[1], lane), pointer->integer);
}

static IrValue callback_node(const IrCallback *callback) {
  if (!callback)
    return NULL;
  IrKernel *kernel = callback->user->kernel;
  IrValue list = NULL;
  for (guint i = 0; i < callback->rank; i++)
    list = ir_intern((IrNode){kernel, IR_INDEX, .args = {list, callback->index[i]}});
  return ir_intern(
      (IrNode){kernel, IR_CALLBACK, .args = {list, callback->user},
               .text = g_string_chunk_insert_const(kernel->strings, callback->function),
               .type_name = g_string_chunk_insert_const(kernel->strings, callback->element_type)});
}

typedef struct {
  IrValue pointer, guard, callback;
  IrScalar scalar; /* As memory holds it. */
  guint lanes;
} Access;

/* 0 after a mistake. */
static guint count_parts(const Access *access) {
  guint parts = MAX(access->pointer->lanes, access->guard ? access->guard->lanes : 1);
  gboolean is_valid = ir_is_number(access->scalar) && ir_is_power_of_two(access->lanes) &&
                      access->lanes <= IR_MAX_LANES && parts <= access->lanes &&
                      (!access->guard || access->guard->scalar == IR_BOOL);
  return ir_require(access->pointer->kernel, is_valid, "an access has a wrong type, guard or lanes")
             ? parts
             : 0;
}

/* The node for a part of an access. Its guard is NULL if true, and may be the constant false. */
static IrNode part_of(IrOp op, const Access *access, guint part, guint parts) {
  IrValue pointer = access->pointer;
  guint lanes = access->lanes / parts;
  gint64 element = ir_bytes(access->scalar);
  gint64 alignment = pointer->op == IR_ALIGNED ? pointer->integer : element;
  guint parts_at_address = parts / pointer->lanes;
  IrValue address = ir_displace(pointer_lane(ir_address(pointer), part / parts_at_address),
                                element * lanes * (part % parts_at_address));
  IrValue guard =
      access->guard ? ir_lane(access->guard, part * access->guard->lanes / parts) : NULL;
  if (guard && ir_is_constant(guard) && guard->integer)
    guard = NULL;
  return (IrNode){pointer->kernel,
                  op,
                  access->scalar,
                  lanes,
                  .args = {address, guard, access->callback},
                  .integer = CLAMP(alignment, element, element * lanes)};
}

static gboolean never_happens(const IrNode *access) {
  return access->args[IR_ARG_GUARD] && ir_is_false(access->args[IR_ARG_GUARD]);
}

/* Loads of one place merge until memory may have changed. */
static IrValue load(IrNode node) {
  IrKernel *kernel = node.kernel;
  if (node.args[IR_ARG_POINTER]->space == IR_READ_ONLY)
    return ir_intern(node);
  node.moment = kernel->moment;
  guint known = g_hash_table_size(kernel->nodes);
  IrValue value = ir_intern(node);
  if (g_hash_table_size(kernel->nodes) > known && kernel->dead_depth == 0)
    g_ptr_array_add(kernel->statements, (gpointer)value);
  return value;
}

IrValue ir_load_through(const IrCallback *callback, IrValue pointer, IrScalar scalar, guint lanes,
                        IrValue guard) {
  Access access = {pointer, guard, callback_node(callback), ir_stored_type(scalar), lanes};
  guint parts = count_parts(&access);
  if (parts == 0 || (guard && ir_is_false(guard)))
    return ir_constant(pointer->kernel, scalar, 0);
  IrValue values[IR_MAX_LANES];
  for (guint part = 0; part < parts; part++) {
    IrNode node = part_of(IR_LOAD, &access, part, parts);
    values[part] = never_happens(&node)
                       ? ir_splat(ir_constant(node.kernel, node.scalar, 0), node.lanes)
                       : load(node);
  }
  return ir_from_stored(ir_vector(values, parts), scalar);
}

IrValue ir_load(IrValue pointer, IrScalar scalar, guint lanes, IrValue guard) {
  return ir_load_through(NULL, pointer, scalar, lanes, guard);
}

IrValue ir_load_index(IrValue pointer, IrScalar scalar, guint lanes, gint64 limit) {
  return ir_as_index(ir_load(pointer, scalar, lanes, NULL), 0, limit - 1);
}

static void store(IrValue callback, IrValue pointer, IrValue stored, guint lanes, IrValue guard) {
  ir_require(pointer->kernel, stored->lanes == 1 || stored->lanes == lanes,
             "a store and its value differ in lanes");
  Access access = {pointer, guard, callback, stored->scalar, lanes};
  guint parts = count_parts(&access);
  for (guint part = 0; part < parts; part++) {
    IrNode node = part_of(IR_STORE, &access, part, parts);
    node.args[IR_ARG_VALUE] = ir_slice(stored, part * node.lanes, node.lanes);
    if (!never_happens(&node))
      ir_append(node);
  }
}

void ir_store_as(IrValue pointer, IrScalar scalar, IrValue value, guint lanes, IrValue guard) {
  store(NULL, pointer, ir_to_stored(value, scalar), lanes, guard);
}

void ir_store(IrValue pointer, IrValue value, guint lanes, IrValue guard) {
  ir_require(value->kernel, !value->is_index, "an index is stored without a type");
  ir_store_as(pointer, value->scalar, value, lanes, guard);
}

void ir_store_through(const IrCallback *callback, IrValue pointer, IrValue value, IrValue guard) {
  store(callback_node(callback), pointer, value, value->lanes, guard);
}

void ir_prefetch(IrValue pointer) {
  ir_append((IrNode){pointer->kernel, IR_PREFETCH, .args = {ir_address(pointer)}});
}
