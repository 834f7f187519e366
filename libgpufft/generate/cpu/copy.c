/* Copies a tile's lines between an array and private memory. */
#include "cpu.h"
#include "generate/chain.h"

typedef struct {
  const CpuTile *tile;
  CpuSide side;
  IrValue buffer;
  gboolean fills;
} Copy;

static IrValue number(const Copy *copy, gint64 value) {
  return ir_int(copy->tile->emitter->kernel, value);
}

static gint64 line_length(const Copy *copy) {
  return cpu_sweep_length(copy->tile->sweep, copy->side.position);
}

/* The reals that the array holds of each number. */
static guint part_count(const Copy *copy) {
  return copy->side.array->elements == FFT_REAL_ELEMENTS ? 1 : 2;
}

static IrValue array_address(const Copy *copy, guint n, IrValue k) {
  IrValue index[FFT_MAX_AXES];
  cpu_tile_index(copy->tile, copy->side.position, number(copy, n), k, index);
  return fft_array_address(copy->tile->emitter, copy->side.array, index);
}

/* These three are for the array. */

static IrValue next_vector(const Copy *copy, IrValue address) {
  return ir_displace(address, copy->tile->sweep->lanes * fft_array_real_bytes(copy->side.array));
}

static IrValue load_vector(const Copy *copy, IrValue address) {
  const CpuSweep *sweep = copy->tile->sweep;
  return ir_load(address, fft_array_scalar(sweep->target, copy->side.array), sweep->lanes, NULL);
}

static void store_vector(const Copy *copy, IrValue address, IrValue vector) {
  const CpuSweep *sweep = copy->tile->sweep;
  ir_store_as(address, fft_array_scalar(sweep->target, copy->side.array), vector, sweep->lanes,
              NULL);
}

Complex cpu_column_load(const CpuTile *tile, CpuSide side, IrValue k) {
  const Copy *copy = &(Copy){tile, side};
  const CpuSweep *sweep = tile->sweep;
  IrValue address = array_address(copy, 0, k);
  IrValue a = load_vector(copy, address);
  if (part_count(copy) == 1)
    return complex_from_real(a);
  IrValue b = load_vector(copy, next_vector(copy, address));
  return (Complex){ir_shuffle_within(a, b, sweep->lanes, IR_EVEN_LANES, sweep->span, 1),
                   ir_shuffle_within(a, b, sweep->lanes, IR_ODD_LANES, sweep->span, 1)};
}

void cpu_column_store(const CpuTile *tile, CpuSide side, IrValue k, Complex value) {
  const Copy *copy = &(Copy){tile, side};
  const CpuSweep *sweep = tile->sweep;
  IrValue address = array_address(copy, 0, k);
  if (part_count(copy) == 1) {
    store_vector(copy, address, value.re);
    return;
  }
  store_vector(copy, address,
               ir_shuffle_within(value.re, value.im, sweep->lanes, IR_ZIP_LOW, sweep->span, 1));
  store_vector(copy, next_vector(copy, address),
               ir_shuffle_within(value.re, value.im, sweep->lanes, IR_ZIP_HIGH, sweep->span, 1));
}

static void copy_columns(const Copy *copy) {
  const CpuTile *tile = copy->tile;
  IrValue k = ir_loop(number(copy, line_length(copy)));
  if (copy->fills)
    cpu_buffer_store(tile, copy->buffer, k, cpu_column_load(tile, copy->side, k));
  else
    cpu_column_store(tile, copy->side, k, cpu_buffer_load(tile, copy->buffer, k));
  ir_end(tile->emitter->kernel);
}

/* Transposes the squares of span / unit vectors, `unit` apart. Each perfect shuffle rotates the
 * bits of (row, column) by one place. */
static void transpose_squares(IrValue *vectors, guint lanes, guint span, guint unit) {
  for (guint done = unit; done < span; done *= 2) {
    IrValue zipped[CPU_MAX_LANES];
    for (guint i = 0; i < lanes; i++) {
      guint row = i % span / unit;
      const IrValue *upper = vectors + i - (row - row / 2) * unit;
      zipped[i] = ir_shuffle_within(upper[0], upper[span / 2], lanes,
                                    row % 2 ? IR_ZIP_HIGH : IR_ZIP_LOW, span, unit);
    }
    memcpy(vectors, zipped, lanes * sizeof *vectors);
  }
}

static void transpose(const CpuSweep *sweep, IrValue *vectors) {
  guint span = cpu_shuffle_span(sweep->target);
  transpose_squares(vectors, sweep->lanes, sweep->lanes, span);
  transpose_squares(vectors, sweep->lanes, span, 1);
}

static guint lane_of(const Copy *copy, guint n) {
  gint64 lane = 0;
  ir_get_constant(cpu_lane_of(copy->tile->sweep, number(copy, n)), &lane);
  return (guint)lane;
}

/* Of the vector that holds the ith real after element k begins. */
static IrValue buffer_address(const Copy *copy, IrValue k, guint i) {
  guint parts = part_count(copy);
  return cpu_buffer_part(copy->tile, copy->buffer, ir_plus(k, i / parts), i % parts);
}

/* The last block of a line may overlap the one before it. */
static void copy_rows(const Copy *copy) {
  const CpuTile *tile = copy->tile;
  guint lanes = tile->sweep->lanes;
  gint64 width = lanes / part_count(copy);
  IrValue block = ir_loop(number(copy, fft_ceil_div(line_length(copy), width)));
  IrValue k = ir_min(ir_times(block, width), line_length(copy) - width);
  IrValue vectors[CPU_MAX_LANES];
  for (guint i = 0; i < lanes; i++)
    if (copy->fills)
      vectors[lane_of(copy, i)] = load_vector(copy, array_address(copy, i, k));
    else
      vectors[i] = ir_load(buffer_address(copy, k, i), tile->sweep->target->real, lanes, NULL);
  transpose(tile->sweep, vectors);
  /* Unused lanes have the address of the last used one, which therefore goes after them. */
  for (guint i = lanes; i-- > 0;)
    if (!copy->fills)
      store_vector(copy, array_address(copy, i, k), vectors[lane_of(copy, i)]);
    else if (part_count(copy) == 1)
      cpu_buffer_store(tile, copy->buffer, ir_plus(k, i), complex_from_real(vectors[i]));
    else
      ir_store(buffer_address(copy, k, i), vectors[i], lanes, NULL);
  ir_end(tile->emitter->kernel);
}

/* Element k of the lines `n`, which ride in as many lanes from `lane` on. */
static void copy_element(const Copy *copy, IrValue n, IrValue k, IrValue lane, IrValue is_used) {
  const CpuTile *tile = copy->tile;
  const FftEmitter *emitter = tile->emitter;
  const FftPass *pass = tile->sweep->pass;
  guint position = copy->side.position, lanes = ir_lanes_of(n);
  IrValue index[FFT_MAX_AXES];
  cpu_tile_index(tile, position, n, k, index);
  gint64 bytes = fft_real_bytes(emitter->target);
  IrValue re = ir_advance(cpu_buffer_part(tile, copy->buffer, k, 0), lane, bytes);
  IrValue im = ir_advance(cpu_buffer_part(tile, copy->buffer, k, 1), lane, bytes);
  if (copy->fills) {
    Complex x = copy->side.has_formulas ? fft_chain_load(emitter, pass, position, index, NULL)
                                        : fft_array_read(emitter, copy->side.array, index, NULL);
    ir_store(re, x.re, lanes, NULL);
    ir_store(im, x.im, lanes, NULL);
  } else {
    Complex x = {.re = ir_load(re, emitter->target->real, lanes, NULL)};
    x.im = ir_load(im, emitter->target->real, lanes, NULL);
    fft_chain_store(emitter, pass, position, x, index, is_used);
  }
}

static void copy_elements(const Copy *copy) {
  IrKernel *kernel = copy->tile->emitter->kernel;
  IrValue k = ir_loop(number(copy, line_length(copy)));
  IrValue n = ir_loop(cpu_tile_used_lanes(copy->tile));
  copy_element(copy, n, k, cpu_lane_of(copy->tile->sweep, n), ir_bool(kernel, TRUE));
  ir_end(kernel);
  ir_end(kernel);
}

/* The same for `lanes` lines at once, each with an index of its own. */
static void copy_through_formulas(const Copy *copy, guint lanes) {
  const CpuTile *tile = copy->tile;
  IrValue lines[CPU_MAX_LANES];
  for (guint n = 0; n < tile->sweep->lanes; n++)
    lines[lane_of(copy, n)] = number(copy, n);
  IrValue k = ir_loop(number(copy, line_length(copy)));
  for (guint first = 0; first < tile->sweep->lanes; first += lanes) {
    IrValue n = ir_vector(lines + first, lanes);
    copy_element(copy, n, k, number(copy, first), ir_less(n, cpu_tile_used_lanes(tile)));
  }
  ir_end(tile->emitter->kernel);
}

static void copy_lines(const Copy *copy) {
  const CpuTile *tile = copy->tile;
  guint lanes = cpu_sweep_formula_lanes(tile->sweep);
  if (lanes > 1 && (copy->side.has_formulas || copy->side.array->fold.period)) {
    copy_through_formulas(copy, lanes);
    return;
  }
  CpuCopy how = cpu_sweep_copy(tile->sweep, copy->side);
  if (how != CPU_COLUMNS) {
    (how == CPU_ROWS ? copy_rows : copy_elements)(copy);
    return;
  }
  ir_if(ir_at_least(cpu_tile_used_lanes(tile), tile->sweep->lanes));
  copy_columns(copy);
  ir_end(tile->emitter->kernel);
  ir_if(ir_below(cpu_tile_used_lanes(tile), tile->sweep->lanes));
  copy_elements(copy);
  ir_end(tile->emitter->kernel);
}

void cpu_tile_fill(const CpuTile *tile, CpuSide side, IrValue buffer) {
  copy_lines(&(Copy){tile, side, buffer, TRUE});
}

void cpu_tile_drain(const CpuTile *tile, CpuSide side) {
  copy_lines(&(Copy){tile, side, tile->data, FALSE});
}
