/* Transforms a tile's lines by Stockham's algorithm, which sorts as it goes. */
#include "cpu.h"
#include "fft/butterfly.h"
#include "fft/roots.h"

#include <math.h>

typedef struct {
  gint64 radix;
  double cost;
} Choice;

/* The first of the fewest steps, and of those the most even, with radices that do not rise. */
static Choice choose_radix(gint64 length, gint64 limit) {
  Choice best = {1, length == 1 ? 0 : INFINITY};
  for (gint64 radix = MIN(limit, length); radix > 1; radix--) {
    if (length % radix != 0)
      continue;
    double cost = 1 + (double)radix / FFT_MAX_RADIX + choose_radix(length / radix, radix).cost;
    if (cost < best.cost)
      best = (Choice){radix, cost};
  }
  return best;
}

static gint64 next_radix(const FftTarget *target, gint64 length) {
  /* CPUs with 64-byte vectors have 32 registers for them, and others 16. */
  gint64 limit = target->vector_bytes >= 64 ? 16 : 8;
  gint64 largest_prime = length;
  while (fft_least_factor(largest_prime) < largest_prime)
    largest_prime /= fft_least_factor(largest_prime);
  return largest_prime > limit ? largest_prime : choose_radix(length, limit).radix;
}

/* With `done` frequencies behind and `rest` positions ahead:
 * y[q + done (j + radix p)] = w^(j p) times output j of the butterfly on x[q + done (p + rest j)].
 */
static void emit_step(const CpuTile *tile, gint64 done, guint radix, gint64 rest, int sign) {
  IrKernel *kernel = tile->emitter->kernel;
  IrValue p = ir_loop(ir_int(kernel, rest));
  IrValue q = ir_loop(ir_int(kernel, done));
  cpu_prefetch_part(tile, ir_add(q, ir_times(p, done)), done * rest);
  Complex x[FFT_MAX_RADIX];
  for (guint j = 0; j < radix; j++)
    x[j] = cpu_buffer_load(tile, tile->data, ir_add(q, ir_times(ir_plus(p, rest * j), done)));
  fft_butterfly(x, radix, 1, sign);
  for (guint j = 0; j < radix; j++) {
    Complex w = fft_root(tile->emitter, p, rest, j, radix * rest, sign);
    IrValue k = ir_add(q, ir_times(ir_plus(ir_times(p, radix), j), done));
    cpu_buffer_store(tile, tile->spare, k, complex_mul(x[j], w));
  }
  ir_end(kernel);
  ir_end(kernel);
}

void cpu_tile_transform(CpuTile *tile, gint64 length, int sign) {
  for (gint64 done = 1; done < length;) {
    gint64 radix = next_radix(tile->emitter->target, length / done);
    emit_step(tile, done, (guint)radix, length / done / radix, sign);
    cpu_tile_swap(tile);
    tile->ahead_bytes = 0;
    done *= radix;
  }
}
