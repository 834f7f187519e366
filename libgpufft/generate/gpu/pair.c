/* Runs two passes in one launch, so that the second finds each block of the array in the cache.
 *
 * A group takes a *ticket* when it starts, and that says what it does. Even tickets go through the
 * tiles of the first pass, block after block. Odd ones go through those of the second, a *lag* of
 * one block or more behind, so memory is read and written at an even pace. Each block has a count
 * of either pass's tiles that are done with it, and a tile of the second pass waits for all of the
 * first.
 *
 * Passes that would hand the array over in scratch use a *ring* of a few blocks instead. There a
 * tile of the first pass also waits, before it stores, until the block before it in that place has
 * been read.
 *
 * Either way a group waits only for earlier tickets, whose groups have started, and CUDA lets a
 * group that has started run on. So no order of starting, and no number of resident groups, can
 * deadlock. OpenCL promises neither, and keeps two launches. */
#include "generate/group.h"
#include "gpu.h"

#include <math.h>

enum {
  CACHE_LINE = 128,
  LEAST_BUSY_THREADS = 352, /* On a unit. */
};

/* Downwards from the scratch buffer's offset lie the ring, the tickets' counter, and the counts. */
typedef struct {
  FftEmitter *emitter;
  FftGroup group;
  GpuBody bodies[2];
  gint64 residency;
  gint64 turns; /* For each block: the tiles of the pass that has more. */
  gint64 lag;   /* In turns. */
  gint64 places, place_bytes;
} Pair;

static IrValue ring(const Pair *pair) {
  return ir_displace(pair->emitter->buffers[FFT_SCRATCH], -pair->places * pair->place_bytes);
}

static IrValue counter(const Pair *pair, IrValue block, guint pass) {
  return ir_advance(ring(pair), ir_plus(ir_times(block, 2), 2 + pass), -GPU_SECTOR);
}

static IrValue add_to(IrValue counter, gint64 amount) {
  return ir_atomic(IR_ATOMIC_ADD, counter, ir_constant(ir_kernel_of(counter), IR_INT32, amount));
}

static IrValue is_leader(IrKernel *kernel) {
  return ir_equals(ir_local_id(kernel), 0);
}

static IrValue take_ticket(const Pair *pair, gint64 most) {
  IrKernel *kernel = pair->emitter->kernel;
  ir_if(is_leader(kernel));
  ir_store(ir_local_memory(kernel), add_to(ir_displace(ring(pair), -GPU_SECTOR), 1), 1, NULL);
  ir_end(kernel);
  ir_barrier(kernel);
  IrValue ticket = ir_load_index(ir_local_memory(kernel), IR_INT32, 1, most);
  ir_barrier(kernel);
  return ticket;
}

/* Until a pass is done with a block, if there is such a block. */
static void await(const Pair *pair, IrValue block, guint pass) {
  IrKernel *kernel = pair->emitter->kernel;
  ir_if(ir_and(is_leader(kernel), ir_at_least(block, 0)));
  ir_repeat(kernel);
  ir_break_if(ir_greater_equal(add_to(counter(pair, block, pass), 0),
                               ir_int(kernel, pair->bodies[pass].tile.count)));
  ir_end(kernel);
  ir_fence(kernel);
  ir_end(kernel);
  ir_barrier(kernel);
}

static void announce(const Pair *pair, IrValue block, guint pass) {
  IrKernel *kernel = pair->emitter->kernel;
  ir_barrier(kernel);
  ir_if(is_leader(kernel));
  ir_fence(kernel);
  add_to(counter(pair, block, pass), 1);
  ir_end(kernel);
}

/* With the open axis at its true length, its greatest, or the launch's. */
static gint64 count_blocks(const Pair *pair, gint64 entries) {
  const FftPass *pass = pair->group.passes;
  gint64 count = 1;
  for (guint axis = 0; axis < pass->rank; axis++)
    if (pair->group.is_outer[axis])
      count *= axis == pass->open_axis ? entries : pass->shape[axis];
  return count;
}

static gboolean divides_batch(const Pair *pair) {
  guint open = pair->group.passes->open_axis;
  return open != FFT_NO_AXIS && pair->group.is_outer[open];
}

static void find_block(const Pair *pair, IrValue block, IrValue *base) {
  const FftPass *pass = pair->group.passes;
  for (guint axis = pass->rank; axis-- > 0;) {
    gint64 count = pair->group.is_outer[axis] && axis != pass->open_axis ? pass->shape[axis] : 1;
    base[axis] = ir_mod(block, count);
    block = ir_div(block, count);
  }
  if (divides_batch(pair))
    base[pass->open_axis] = block;
}

/* The cache is kept for what the first pass writes. */
static FftEmitter emitter_for(const Pair *pair, IrValue block, guint pass) {
  FftEmitter emitter = *pair->emitter;
  emitter.buffers[FFT_PRIVATE] =
      ir_advance(ring(pair), ir_mod(block, pair->places), pair->place_bytes);
  for (FftBuffer buffer = FFT_INPUT; buffer <= FFT_SCRATCH; buffer++)
    if (pass == 1 || buffer != pair->group.passes->target.buffer)
      emitter.buffers[buffer] = ir_streamed(emitter.buffers[buffer]);
  return emitter;
}

static void emit_pass(const Pair *pair, guint pass, gint64 group_size, IrValue turn) {
  const GpuBody *body = &pair->bodies[pass];
  IrValue block = ir_div(turn, pair->turns), tile = ir_mod(turn, pair->turns);
  ir_if(ir_below(tile, body->tile.count));
  FftEmitter emitter = emitter_for(pair, block, pass);
  GpuGenerator generator = {&emitter, &body->tile, body->phases, group_size,
                            .rank = ir_int(emitter.kernel, 0)};
  find_block(pair, block, generator.base);
  gpu_tile_origin(&body->tile, ir_min(tile, body->tile.count - 1), generator.origin);
  guint steps = gpu_body_count_steps(body);
  gboolean has_ring = pair->place_bytes > 0;
  if (pass == 0) {
    gpu_body_emit(&generator, 0, steps - 1);
    if (has_ring)
      await(pair, ir_plus(block, -pair->places), 1);
    gpu_body_emit(&generator, steps - 1, steps);
    announce(pair, block, 0);
  } else {
    await(pair, block, 0);
    gpu_body_emit(&generator, 0, 1);
    if (has_ring)
      announce(pair, block, 1);
    gpu_body_emit(&generator, 1, steps);
  }
  ir_end(emitter.kernel);
}

static void emit_pair(const Pair *pair, const FftKernel *kernel) {
  const FftEmitter *emitter = pair->emitter;
  gint64 most = MIN(count_blocks(pair, emitter->batch->most) * pair->turns, IR_MAX_GROUPS / 2);
  IrValue turns = ir_times(divides_batch(pair) ? emitter->batch_count : ir_int(kernel->ir, 1),
                           count_blocks(pair, 1) * pair->turns);
  IrValue ticket = take_ticket(pair, MIN(2 * (most + pair->lag), IR_MAX_GROUPS));
  for (guint pass = 0; pass < 2; pass++) {
    IrValue turn = ir_plus(ir_div(ticket, 2), pass ? -pair->lag : 0);
    ir_if(ir_and(ir_equals(ir_mod(ticket, 2), pass),
                 ir_and(ir_at_least(turn, 0), ir_less(turn, turns))));
    emit_pass(pair, pass, kernel->group_size, ir_as_index(turn, 0, most - 1));
    ir_end(kernel->ir);
  }
}

/* Chooses the group that runs both bodies. Returns how many of those a unit holds. */
static gint64 build_bodies(GpuBody *bodies, FftKernel *kernel) {
  for (guint i = 0; i < 2; i++) {
    gpu_tile_grow(&bodies[i].tile, bodies[!i].tile.elements);
    g_free(bodies[i].phases);
    bodies[i].local_bytes = sizeof(gint32); /* For the ticket. */
    gpu_body_build(&bodies[i]);
  }
  kernel->group_size = gpu_choose_group_size(bodies, 2);
  kernel->local_bytes = MAX(bodies[0].local_bytes, bodies[1].local_bytes);
  return MIN(gpu_choose_residency(&bodies[0], kernel), gpu_choose_residency(&bodies[1], kernel));
}

/* One size of group serves both passes, so their tiles are made alike. Where the smaller tile makes
 * the group small and the larger leaves it alone on a unit, the larger gives way. */
static void shape_bodies(Pair *pair, const FftTarget *target, FftPass *in_block,
                         FftKernel *kernel) {
  GpuBody *bodies = pair->bodies;
  for (guint i = 0; i < 2; i++) {
    in_block[i] = pair->group.passes[i];
    in_block[i].open_axis = FFT_NO_AXIS;
    for (guint axis = 0; axis < in_block[i].rank; axis++)
      if (pair->group.is_outer[axis])
        in_block[i].shape[axis] = 1;
    gpu_tile_choose(&bodies[i].tile, target, &in_block[i]);
  }
  pair->residency = build_bodies(bodies, kernel);
  if (pair->residency == 1 && kernel->group_size < LEAST_BUSY_THREADS &&
      gpu_tile_halve(&bodies[bodies[1].tile.elements > bodies[0].tile.elements].tile))
    pair->residency = build_bodies(bodies, kernel);
  pair->turns = MAX(bodies[0].tile.count, bodies[1].tile.count);
}

gboolean gpu_pair_generate(FftEmitter *emitter, FftPass *passes, FftKernel *kernel) {
  Pair *pair = &(Pair){emitter, .group = {emitter->target, passes, 2}};
  if (!fft_group_divide(&pair->group))
    return FALSE;
  gint64 bytes = fft_block_bytes(&pair->group);
  gint64 blocks = count_blocks(pair, divides_batch(pair) ? passes->shape[passes->open_axis] : 1);
  if (isinf(gpu_pair_share(emitter->target, bytes, blocks, 1)))
    return FALSE;
  if (passes[1].source.buffer == FFT_SCRATCH &&
      fft_block_span(&pair->group, &passes[1].source) <= bytes) {
    fft_group_keep_private(&pair->group, 1, 0);
    pair->place_bytes = fft_ceil_div(bytes, CACHE_LINE) * CACHE_LINE;
  }

  FftTarget target = *emitter->target;
  target.machine.units = 1; /* Other blocks keep the other units busy. */
  g_autofree FftPass *in_block = g_new(FftPass, 2);
  *kernel = (FftKernel){.pass_count = 2, .cluster_size = 1};
  shape_bodies(pair, &target, in_block, kernel);
  double cached = (double)target.machine.cache_bytes / (double)bytes;
  double lag =
      pair->place_bytes ? round(gpu_tuning.ring_lag * cached) : gpu_tuning.pair_lag * cached;
  pair->lag = (gint64)(MAX(lag, 1) * (double)pair->turns);
  pair->places = fft_ceil_div(pair->lag, pair->turns) + 1;

  const GpuBody *bodies = pair->bodies;
  kernel->groups = 2 * (blocks * pair->turns + pair->lag);
  kernel->zeroed_bytes = fft_ceil_div((2 * blocks + 1) * GPU_SECTOR, CACHE_LINE) * CACHE_LINE;
  kernel->own_bytes = kernel->zeroed_bytes + pair->places * pair->place_bytes;
  g_autofree char *first = gpu_body_describe(&bodies[0], kernel);
  g_autofree char *second = gpu_body_describe(&bodies[1], kernel);
  kernel->words = g_strdup_printf("%s; then from the cache, %s", first, second);

  fft_emitter_start(emitter, (guint)kernel->group_size);
  kernel->ir = emitter->kernel;
  ir_kernel_set_residency(kernel->ir, (guint)pair->residency);
  emit_pair(pair, kernel);
  g_free(bodies[0].phases);
  g_free(bodies[1].phases);
  return TRUE;
}

/* An array that the cache holds whole finds itself there anyway. */
double gpu_pair_share(const FftTarget *target, gint64 block_bytes, gint64 blocks, double room) {
  double cache = (double)target->machine.cache_bytes;
  double fill = room * (double)block_bytes / (gpu_tuning.pair_block * cache);
  if (!target->prints_ptx || fill > 1 || (double)block_bytes * (double)blocks <= cache)
    return INFINITY;
  return gpu_tuning.pair_share[0] + fill * (gpu_tuning.pair_share[1] - gpu_tuning.pair_share[0]);
}
