/* Divides a recipe into passes.
 *
 * A pass takes consecutive ops, and may begin and end in the middle of a transform, at any divisor
 * of its length. The family prices each candidate, and dynamic programming finds the cheapest
 * division. No length or shape is treated specially. */
#include "planner.h"

#include <math.h>

/* In passes. */
static const double MOVING_COST = 0.04;  /* For writing in another order than reading... */
static const double SCRATCH_COST = 0.06; /* ...for needing a second array only because of that... */
static const double DOUBLING_COST = 100; /* ...and for needing both in the scratch buffer. */
static const double EVENNESS_COST = 1e-4; /* Settles ties in favour of even factors. */

/* Blocks that a pair hands over in scratch stay in the cache after they are read. */
static const double RING_ROOM = 1.5;

/* A place in the recipe: before an op, or with the factor `done` of that transform behind. */
typedef struct {
  guint op;
  gint64 done;
} Cut;

typedef struct {
  Cut from, to;
  Cut middle;  /* Of a pair of passes; or else `done` is 0. */
  double cost; /* From there to the end of the recipe. */
} Choice;

typedef struct {
  const FftRecipe *recipe;
  const FftTarget *target;
  const FftOp *ops;
  guint op_count;
  GHashTable *choices;
} Planner;

static guint hash_cut(gconstpointer key) {
  const Cut *cut = key;
  return g_int64_hash(&cut->done) * 257 + cut->op;
}

static gboolean cuts_equal(gconstpointer first, gconstpointer second) {
  const Cut *a = first;
  const Cut *b = second;
  return a->op == b->op && a->done == b->done;
}

static void shape_before(const Planner *planner, guint position, gint64 *shape) {
  memcpy(shape, planner->recipe->shape, sizeof planner->recipe->shape);
  for (guint i = 0; i < position; i++)
    shape[planner->ops[i].axis] = planner->ops[i].to;
}

static FftArray array_at(const Planner *planner, Cut cut) {
  if (cut.op == planner->op_count)
    return planner->recipe->output;
  if (cut.op == 0 && cut.done == 1)
    return planner->recipe->input;
  gint64 shape[FFT_MAX_AXES];
  shape_before(planner, cut.op, shape);
  return fft_storage_scratch(planner->recipe, shape, &planner->ops[cut.op - (cut.done == 1)]);
}

/* The factors around this pass's stand for all that come before and after. */
static void take_factor(FftOp *op, gint64 done_before, gint64 done_after) {
  if (done_before > 1)
    op->factors[op->part_count++] = done_before;
  op->part = op->part_count;
  op->factors[op->part_count++] = done_after / done_before;
  if (done_after < op->from)
    op->factors[op->part_count++] = op->from / done_after;
}

static void make_pass(const Planner *planner, Cut from, Cut to, FftPairing pairing, FftPass *pass) {
  pass->pairing = pairing;
  pass->rank = planner->recipe->rank;
  pass->open_axis = planner->target->open_axis;
  shape_before(planner, from.op, pass->shape);
  pass->op_count = to.op + (to.done > 1) - from.op;
  for (guint i = 0; i < pass->op_count; i++) {
    FftOp *op = &pass->ops[i];
    *op = planner->ops[from.op + i];
    if (fft_op_is_transform(op))
      take_factor(op, i == 0 ? from.done : 1, from.op + i == to.op ? to.done : op->from);
  }
  pass->source = planner->op_count ? array_at(planner, from) : planner->recipe->input;
  pass->target = array_at(planner, to);
}

/* How many elements are transformed together. */
static double points(const FftPass *pass) {
  double product = 1;
  guint counted = 0;
  for (const FftOp *op = pass->ops; op < pass->ops + pass->op_count; op++)
    if (fft_op_is_transform(op) && !(counted & 1U << op->axis)) {
      product *= (double)op->factors[op->part];
      counted |= 1U << op->axis;
    }
  return product;
}

static double moving_cost(const FftRecipe *recipe, const FftPass *pass) {
  gboolean resizes = fft_pass_elements(pass, 0) != fft_pass_elements(pass, pass->op_count);
  gboolean moves = !fft_pass_keeps_places(pass);
  guint confined = fft_storage_is_confined(recipe, &pass->source) +
                   fft_storage_is_confined(recipe, &pass->target);
  if (confined == 2)
    return moves || resizes ? DOUBLING_COST : 0;
  gboolean has_two_arrays = confined == 1 || pass->source.buffer == FFT_INPUT;
  return moves ? MOVING_COST + (has_two_arrays ? 0 : SCRATCH_COST) : 0;
}

static double pass_cost(const Planner *planner, Cut from, Cut to, FftPairing pairing) {
  FftPass pass;
  make_pass(planner, from, to, pairing, &pass);
  const FftTarget *target = planner->target;
  if (points(&pass) > (double)target->family->longest(target) || !fft_pass_is_possible(&pass))
    return INFINITY;
  gboolean is_only = from.op == 0 && from.done == 1 && to.op == planner->op_count;
  double cost = target->family->cost(target, &pass, is_only) + moving_cost(planner->recipe, &pass) +
                EVENNESS_COST * pow(log2(points(&pass)), 2);
  gint64 bytes = fft_pass_elements(&pass, 0) * fft_array_number_bytes(&pass.source) +
                 fft_pass_elements(&pass, pass.op_count) * fft_array_number_bytes(&pass.target);
  return cost * (double)bytes;
}

static Choice choose(const Planner *planner, Cut from);

static void consider(const Planner *planner, Choice *best, Choice choice) {
  if (choice.cost < best->cost && choice.to.op < planner->op_count)
    choice.cost += choose(planner, choice.to).cost;
  if (choice.cost < best->cost)
    *best = choice;
}

/* Where a pass from `from` can end, up to op `last`. The longest passes come first. */
static GArray *list_cuts(const Planner *planner, Cut from, guint last) {
  GArray *cuts = g_array_new(FALSE, FALSE, sizeof(Cut));
  for (guint end = MIN(last, from.op + FFT_MAX_PASS_OPS); end > from.op; end--) {
    const FftOp *op = &planner->ops[end - 1];
    g_array_append_val(cuts, ((Cut){end, 1}));
    if (!fft_op_is_transform(op) || op->spares_last)
      continue;
    gint64 done = end - 1 == from.op ? from.done : 1, rest = op->from / done;
    g_autoptr(GArray) factors =
        fft_divisors(rest, MIN(rest - 1, planner->target->family->longest(planner->target)));
    for (guint i = factors->len; i-- > 1;)
      g_array_append_val(cuts, ((Cut){end - 1, done * g_array_index(factors, gint64, i)}));
  }
  return cuts;
}

/* For the ops [begin, end), whose blocks reach to the slowest axis that they work along. Each takes
 * `room` times its size in the cache. */
static double pair_share(const Planner *planner, guint begin, guint end, double room) {
  const FftRecipe *recipe = planner->recipe;
  gint64 shape[FFT_MAX_AXES], slowest = 0;
  shape_before(planner, begin, shape);
  for (const FftOp *op = planner->ops + begin; op < planner->ops + end; op++) {
    shape[op->axis] = MAX(shape[op->axis], op->to);
    if (fft_op_needs_its_axis(op))
      slowest = MAX(slowest, ABS(recipe->output.strides[op->axis]));
  }
  gint64 bytes = fft_complex_bytes(planner->target), blocks = 1;
  for (guint axis = 0; axis < recipe->rank; axis++)
    *(ABS(recipe->output.strides[axis]) > slowest ? &blocks : &bytes) *= shape[axis];
  return planner->target->family->pair_share(planner->target, bytes, blocks, room);
}

/* A pair begins and ends between ops. */
static void consider_pairs(const Planner *planner, Choice *best, guint end) {
  Cut from = best->from, to = {end, 1};
  const FftRecipe *recipe = planner->recipe;
  g_autoptr(GArray) cuts =
      isfinite(pair_share(planner, from.op, end, 1)) ? list_cuts(planner, from, end) : NULL;
  for (guint i = 1; cuts && i < cuts->len; i++) {
    Cut middle = g_array_index(cuts, Cut, i);
    FftArray between = array_at(planner, middle);
    /* A guess, since the data between passes gets its place only after the division. */
    gboolean has_ring =
        fft_storage_is_confined(recipe, &between) || (recipe->in_place && middle.done > 1);
    double share = pair_share(planner, from.op, end, has_ring ? RING_ROOM : 1);
    double cost = pass_cost(planner, from, middle, FFT_FIRST_OF_PAIR);
    if (share * cost < best->cost)
      consider(planner, best,
               (Choice){from, to, middle,
                        share * (cost + pass_cost(planner, middle, to, FFT_SECOND_OF_PAIR))});
  }
}

static Choice choose(const Planner *planner, Cut from) {
  const Choice *known = g_hash_table_lookup(planner->choices, &from);
  if (known)
    return *known;
  Choice best = {from, from, .cost = INFINITY};
  g_autoptr(GArray) cuts = list_cuts(planner, from, planner->op_count);
  for (const Cut *to = (const Cut *)cuts->data; to < (const Cut *)cuts->data + cuts->len; to++)
    consider(planner, &best, (Choice){from, *to, .cost = pass_cost(planner, from, *to, FFT_ALONE)});
  /* A convolution is bound by arithmetic, and so is a large prime factor. */
  gboolean pairs = planner->target->family->pair_share && planner->recipe->spectra->len == 0 &&
                   !planner->recipe->reorders_last;
  for (const Cut *to = (const Cut *)cuts->data; to < (const Cut *)cuts->data + cuts->len; to++)
    if (pairs && from.done == 1 && to->done == 1)
      consider_pairs(planner, &best, to->op);
  g_hash_table_add(planner->choices, g_memdup2(&best, sizeof best));
  return best;
}

/* Tells each part of the transform that `first` starts about all of its factors. */
static void share_factors(FftPass *first) {
  FftOp *start = &first->ops[first->op_count - 1];
  guint count = 1;
  for (gint64 done = start->factors[0]; done < start->from; done *= start->factors[count++]) {
    g_assert(count < FFT_MAX_FACTORS);
    start->factors[count] = first[count].ops[0].factors[1];
  }
  start->part_count = count;
  for (guint part = 1; part < count; part++) {
    first[part].ops[0] = *start;
    first[part].ops[0].part = part;
  }
}

GArray *fft_planner_divide(const FftRecipe *recipe, const FftTarget *target) {
  g_autoptr(GHashTable) choices = g_hash_table_new_full(hash_cut, cuts_equal, g_free, NULL);
  Planner planner = {recipe, target, (const FftOp *)recipe->ops->data, recipe->ops->len, choices};
  g_autoptr(GArray) passes = g_array_new(FALSE, TRUE, sizeof(FftPass));
  Cut cut = {0, 1};
  do {
    Choice choice = planner.op_count ? choose(&planner, cut) : (Choice){cut, cut};
    if (isinf(choice.cost))
      return NULL;
    gboolean is_pair = choice.middle.done > 0;
    g_array_set_size(passes, passes->len + 1 + is_pair);
    FftPass *last = &g_array_index(passes, FftPass, passes->len - 1);
    if (is_pair)
      make_pass(&planner, cut, choice.middle, FFT_FIRST_OF_PAIR, last - 1);
    make_pass(&planner, is_pair ? choice.middle : cut, choice.to,
              is_pair ? FFT_SECOND_OF_PAIR : FFT_ALONE, last);
    cut = choice.to;
  } while (cut.op < planner.op_count);

  for (guint i = 0; i + 1 < passes->len; i++) {
    FftPass *pass = &g_array_index(passes, FftPass, i);
    const FftOp *last = &pass->ops[pass->op_count - 1];
    if (last->part_count > 1 && last->part == 0)
      share_factors(pass);
  }
  return g_steal_pointer(&passes);
}
