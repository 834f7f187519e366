/* The stages of a sweep, for a device and for the host. arguments.h has the words.
 *
 * Between stages a tile lies in two planes, of real and of imaginary parts, with its lines
 * interleaved. A stage reads one pair of planes and writes another, in Stockham's order. The
 * numbers that share a twiddle then form a run, which starts as long as the tile has lines and
 * grows by each radix. A vector's lanes, or a warp's work-items, go along those runs.
 *
 * The includer defines Real, Reals, LANES, load_reals() and store_reals(). */
#include "butterflies.h"

typedef struct {
  global Real *re, *im;
} Planes;

/* A tile, as one member of its team sees it. */
typedef struct {
  global const Sweep *sweep;
  global const char *tables;
  uint member, team_size;
  uint across; /* The members that start on different lines when they load or store. */
  uint first_line, lines;
} Tile;

INLINE global const Number *find_table(Tile tile, gint64 offset) {
  return offset ? (global const Number *)(tile.tables + offset) : 0;
}

INLINE Number multiply(Number a, Number b) {
  return (Number){a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re};
}

INLINE Number add_mirrored(Number sum, Number weight, Number x) {
  const Number term = multiply(weight, (Number){x.re, -x.im});
  return (Number){sum.re + term.re, sum.im + term.im};
}

INLINE gint64 find_line(Tile tile, global const SweepSide *side, uint line) {
  gint64 offset = 0;
  line += tile.first_line;
  for (gint64 axis = 0; axis < tile.sweep->rank; axis++) {
    offset += line % (uint)tile.sweep->shape[axis] * side->strides[axis];
    line /= (uint)tile.sweep->shape[axis];
  }
  return offset;
}

/* Where a line's number n is in the planes. */
INLINE uint find_place(Tile tile, global const uint *places, uint n, uint line) {
  return (places ? places[n] : n) * tile.lines + line;
}

INLINE void write_planes(Planes planes, uint place, Number z) {
  planes.re[place] = z.re;
  planes.im[place] = z.im;
}

INLINE Number read_planes(Planes planes, uint place) {
  return (Number){planes.re[place], planes.im[place]};
}

/* How the numbers of a line lie in an array. */
typedef struct {
  gint64 step, imaginary;
  global const int *order;
  int is_complex;
} Spacing;

INLINE Spacing find_spacing(Tile tile, global const SweepSide *side) {
  return (Spacing){side->step, side->imaginary, (global const int *)find_table(tile, side->order),
                   side->is_complex != 0};
}

INLINE Real read_part(global const Real *x, Spacing spacing, uint part) {
  const int place = spacing.order[part];
  const Real value = x[(place < 0 ? ~place : place) * spacing.step];
  return place < 0 ? -value : value;
}

INLINE void write_part(global Real *y, Spacing spacing, uint part, Real value) {
  const int place = spacing.order[part];
  y[(place < 0 ? ~place : place) * spacing.step] = place < 0 ? -value : value;
}

INLINE Number read_number(global const Real *x, Spacing spacing, uint n, int is_complex) {
  if (spacing.order)
    return (Number){read_part(x, spacing, n << is_complex),
                    is_complex ? read_part(x, spacing, 2 * n + 1) : 0};
  return (Number){x[n * spacing.step], is_complex ? x[n * spacing.step + spacing.imaginary] : 0};
}

/* Where both parts have one place, the real part is left there. */
INLINE void write_number(global Real *y, Spacing spacing, uint k, Number z) {
  if (spacing.order) {
    if (spacing.is_complex)
      write_part(y, spacing, 2 * k + 1, z.im);
    write_part(y, spacing, k << spacing.is_complex, z.re);
  } else {
    y[k * spacing.step + spacing.imaginary] = z.im;
    y[k * spacing.step] = z.re;
  }
}

INLINE void load_tile(Tile tile, global const Real *restrict source, Planes to) {
  global const SweepSide *side = &tile.sweep->source;
  global const Number *weights = find_table(tile, side->weights);
  global const Number *mirror_weights = find_table(tile, side->mirror_weights);
  global const uint *places = (global const uint *)find_table(tile, tile.sweep->places);
  const Spacing spacing = find_spacing(tile, side);
  const int is_plain = !weights && !places && !spacing.order && spacing.is_complex;
  const int starts_complex = spacing.is_complex && !tile.sweep->starts_real;
  const uint count = side->count, period = tile.sweep->period;
  const uint padded = places ? period : tile.sweep->length;
  const uint pace = tile.team_size / tile.across;
  for (uint line = tile.member % tile.across; line < tile.lines; line += tile.across) {
    global const Real *x = source + find_line(tile, side, line);
    uint n = tile.member / tile.across;
    for (; is_plain && n < count; n += pace) /* The usual case, made quick. */
      write_planes(to, n * tile.lines + line, read_number(x, spacing, n, 1));
    for (; n < count; n += pace) {
      const int is_complex = n ? spacing.is_complex : starts_complex;
      Number z = read_number(x, spacing, n, is_complex);
      if (weights)
        z = multiply(z, weights[n]);
      if (mirror_weights)
        z = add_mirrored(z, mirror_weights[n], read_number(x, spacing, period - n, is_complex));
      write_planes(to, find_place(tile, places, n, line), z);
    }
    for (; n < padded; n += pace)
      write_planes(to, find_place(tile, places, n, line), (Number){0, 0});
  }
}

INLINE void store_tile(Tile tile, Planes from, global Real *restrict target) {
  global const SweepSide *side = &tile.sweep->target;
  global const Number *weights = find_table(tile, side->weights);
  global const Number *mirror_weights = find_table(tile, side->mirror_weights);
  global const uint *places = (global const uint *)find_table(tile, tile.sweep->places);
  const Spacing spacing = find_spacing(tile, side);
  const int is_plain = !weights && !places && !spacing.order;
  const uint count = side->count, period = tile.sweep->period;
  const uint pace = tile.team_size / tile.across;
  const Real scale = find_table(tile, tile.sweep->scale)->re;
  for (uint line = tile.member % tile.across; line < tile.lines; line += tile.across) {
    global Real *y = target + find_line(tile, side, line);
    uint k = tile.member / tile.across;
    for (; is_plain && k < count; k += pace) {
      const Number z = read_planes(from, k * tile.lines + line);
      write_number(y, spacing, k, (Number){z.re * scale, z.im * scale});
    }
    for (; k < count; k += pace) {
      Number z = read_planes(from, find_place(tile, places, k < period ? k : 0, line));
      if (weights)
        z = multiply(z, weights[k]);
      if (mirror_weights)
        z = add_mirrored(z, mirror_weights[k],
                         read_planes(from, find_place(tile, places, k ? period - k : 0, line)));
      write_number(y, spacing, k, (Number){z.re * scale, z.im * scale});
    }
  }
}

/* Rader's number 0 waits beyond the padding of the `loaded` planes. Every result gets it, and
 * result 0, which is the sum of all, goes to the same place in the planes that will be `stored`. */
INLINE void filter_tile(Tile tile, Planes from, Planes to, Planes loaded, Planes stored) {
  global const Number *spectrum = find_table(tile, tile.sweep->spectrum);
  const uint length = tile.sweep->length, pace = tile.team_size / tile.across;
  for (uint line = tile.member % tile.across; line < tile.lines; line += tile.across)
    for (uint k = tile.member / tile.across; k < length; k += pace) {
      const Number x = read_planes(from, k * tile.lines + line);
      Number z = multiply(x, spectrum[k]);
      if (k == 0 && tile.sweep->places) {
        const uint beyond = (length + SWEEP_PADDING) * tile.lines + line;
        const Number first = read_planes(loaded, beyond);
        write_planes(stored, beyond, (Number){x.re + first.re, x.im + first.im});
        z = (Number){z.re + first.re, z.im + first.im};
      }
      write_planes(to, k * tile.lines + line, z);
    }
}

/* One factor, after those whose product is `done`. x and y have room for a butterfly.
 *
 * The last vector of a run overlaps the one before. A run shorter than a vector spills over into
 * the next, which is stored later; after the last comes the plane's padding. */
INLINE void divide_tile_by(Tile tile, Planes from, Planes to, uint done, uint radix, Numbers *x,
                           Numbers *y) {
  global const Number *roots = find_table(tile, tile.sweep->roots);
  const uint part = (uint)tile.sweep->length / radix, run = tile.lines * done;
  const uint vectors = (run + LANES - 1) / LANES, last = run < LANES ? 0 : run - LANES;
  const uint count = part / done * vectors;
  for (uint i = tile.member; i < count; i += tile.team_size) {
    const uint p = i / vectors, lane = i % vectors * LANES, q = lane < last ? lane : last;
    UNROLL for (uint j = 0; j < radix; j++) {
      const uint place = q + p * run + j * part * tile.lines;
      x[j] = (Numbers){load_reals(from.re + place), load_reals(from.im + place)};
    }
    butterfly(x, y, radix, roots, part);
    UNROLL for (uint k = 0; k < radix; k++) {
      const Numbers z = k ? rotate_by(y[k], roots[k * p * done]) : y[k];
      const uint place = q + (p * radix + k) * run;
      store_reals(to.re + place, z.re);
      store_reals(to.im + place, z.im);
    }
  }
}

/* A radix that the compiler knows keeps its butterfly in registers. */
#define DIVIDE_BY(radix, room)                                                                     \
  do {                                                                                             \
    Numbers x[room], y[room];                                                                      \
    divide_tile_by(tile, from, to, done, radix, x, y);                                             \
  } while (0)

INLINE void divide_tile(Tile tile, Planes from, Planes to, uint factor) {
  const uint radix = tile.sweep->radices[factor];
  uint done = 1;
  for (uint before = 0; before < factor; before++)
    done *= tile.sweep->radices[before];
  if (radix == 8)
    DIVIDE_BY(8, 8);
  else if (radix == 4)
    DIVIDE_BY(4, 4);
  else if (radix == 2)
    DIVIDE_BY(2, 2);
  else if (radix == 3)
    DIVIDE_BY(3, 3);
  else if (radix == 5)
    DIVIDE_BY(5, 5);
  else if (radix == 7)
    DIVIDE_BY(7, 7);
  else
    DIVIDE_BY(radix | 1, SWEEP_MAX_RADIX);
}

INLINE Planes find_planes(global Real *work, gint64 plane, uint stage, int swapped) {
  global Real *first = work + stage % 2 * 2 * plane;
  return swapped ? (Planes){first + plane, first} : (Planes){first, first + plane};
}

/* To swap real and imaginary parts on both sides makes a transform go backward. */
INLINE void run_stage(Tile tile, uint stage, global const Real *source, global Real *target,
                      global Real *work, gint64 plane) {
  const uint filter = tile.sweep->radix_count + 1;
  const int divides = stage > 0 && stage != filter && stage + 1 < tile.sweep->stage_count;
  const int swapped = divides && (stage > filter ? tile.sweep->goes_back : tile.sweep->is_backward);
  const Planes from = find_planes(work, plane, stage + 1, swapped);
  const Planes to = find_planes(work, plane, stage, swapped);
  if (divides)
    divide_tile(tile, from, to, stage % filter - 1);
  else if (stage == 0)
    load_tile(tile, source, to);
  else if (stage + 1 < tile.sweep->stage_count)
    filter_tile(tile, from, to, find_planes(work, plane, 0, 0), find_planes(work, plane, 1, 0));
  else
    store_tile(tile, from, target);
}

INLINE Tile start_tile(Tile tile, gint64 first_line, gint64 tile_lines) {
  const gint64 left = tile.sweep->line_count - first_line;
  tile.first_line = first_line;
  tile.lines = left < tile_lines ? left : tile_lines;
  tile.across = tile.team_size < tile_lines ? tile.team_size : tile_lines;
  return tile;
}
