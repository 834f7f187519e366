/* dot, nrm2, asum and iamax. Each work-group reduces one chunk of the vectors to a partial. Where
 * there are several, a second launch of one group merges them. The order is fixed throughout, so
 * the bits are too. */
// VARIANTS TYPE=F32,F64,C32,C64,I32 REDUCTION=DOT
// VARIANTS TYPE=F32,F64,C32,C64 REDUCTION=NRM2,ASUM,IAMAX
#include "reductions.h"
#include "walk.h"

/* Partials in one work-item. A CPU needs many to fill its vectors. */
#ifdef CPU
#define CHAINS BATCH
#else
#define CHAINS 1
#endif

INLINE Partial reduce_path(const Walk *walk, bool conjugate, global const element *x,
                           global const element *y) {
  Partial seen[CHAINS] = {0};
  long index = get_group_id(0) * GROUP * walk->span + get_local_id(0);
  for (Path path = find_path(walk); path.count > 0; advance(&path, BATCH)) {
    const int count = min(path.count, (long)BATCH);
    element u[BATCH], v[BATCH];
    load_batch(u, x, &path, 0, count);
    if (REDUCTION == DOT)
      load_batch(v, y, &path, 1, count);
    FOR_FIRST(i, count) {
      seen[i % CHAINS] = take(seen[i % CHAINS], conjugate_if(conjugate, u[i]),
                              REDUCTION == DOT ? v[i] : ZERO, index + i * GROUP);
    }
    index += BATCH * GROUP;
  }
  for (int width = CHAINS / 2; width > 0; width /= 2)
    for (int i = 0; i < width; i++)
      seen[i] = merge(seen[i], seen[i + width]);
  return seen[0];
}

/* Reduces `partial_count` partials or, if that is 0, the vectors. */
KERNEL(GROUP)
void reduce(Walk walk, int conjugate, global const element *x, global const element *y,
            int partial_count, global Partial *partials, global Result *result,
            long result_offset) {
  local Partial shared[GROUP];
  const int id = get_local_id(0);
  Partial seen = {0};
  if (partial_count == 0)
    seen = reduce_path(&walk, conjugate, x, y);
  for (int i = id; i < partial_count; i += GROUP)
    seen = merge(seen, partials[i]);

  shared[id] = seen;
  for (int width = GROUP / 2; width > 0; width /= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    if (id < width)
      shared[id] = merge(shared[id], shared[id + width]);
  }
  if (id == 0 && get_num_groups(0) == 1)
    result[result_offset] = finish(shared[0]);
  else if (id == 0)
    partials[get_group_id(0)] = shared[0];
}
