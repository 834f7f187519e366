/* Generates what a pass does to one tile. */
#include "cpu.h"
#include "generate/chain.h"

static IrValue number(const CpuTile *tile, gint64 value) {
  return ir_int(tile->emitter->kernel, value);
}

typedef struct {
  FftReader reader;
  const CpuTile *tile;
  IrValue k;
} LineReader;

/* Formulas on an axis that is split do not move along it. */
static Complex read_line(const FftReader *reader, const IrValue *index) {
  const LineReader *self = (const LineReader *)reader;
  const FftDim *line = &self->tile->sweep->dims.dims[self->tile->sweep->line];
  return cpu_buffer_load(self->tile, self->tile->data, line->whole ? index[line->axis] : self->k);
}

static void emit_formulas(CpuTile *tile, guint begin, guint end) {
  IrValue k = ir_loop(number(tile, cpu_sweep_length(tile->sweep, end)));
  IrValue index[FFT_MAX_AXES];
  cpu_tile_index(tile, end, number(tile, 0), k, index);
  LineReader line = {{read_line}, tile, k};
  cpu_buffer_store(
      tile, tile->spare, k,
      fft_chain_pull(tile->emitter, tile->sweep->pass, begin, end, &line.reader, index));
  ir_end(tile->emitter->kernel);
  cpu_tile_swap(tile);
}

static gboolean filter_differs_by_lane(const CpuSweep *sweep, const FftOp *op) {
  for (guint d = 0; op->filter && d < sweep->dims.count; d++)
    if (d != sweep->line && op->filter->strides[sweep->dims.dims[d].axis] != 0)
      return TRUE;
  return FALSE;
}

static void emit_filter(const CpuTile *tile, guint position) {
  const FftOp *op = &tile->sweep->pass->ops[position];
  cpu_tile_fill(tile, (CpuSide){op->filter, position, FALSE}, tile->spare);
  IrValue k = ir_loop(number(tile, cpu_sweep_length(tile->sweep, position)));
  Complex x = cpu_buffer_load(tile, tile->data, k);
  Complex h = cpu_buffer_load(tile, tile->spare, k);
  cpu_buffer_store(tile, tile->data, k, complex_mul(x, op->sign > 0 ? complex_conj(h) : h));
  ir_end(tile->emitter->kernel);
}

static void emit_plain_pass(const CpuTile *tile) {
  const FftPass *pass = tile->sweep->pass;
  IrValue index[FFT_MAX_AXES];
  guint lanes = cpu_sweep_formula_lanes(tile->sweep);
  IrValue round = ir_loop(ir_div(ir_plus(cpu_tile_used_lanes(tile), lanes - 1), lanes));
  IrValue n = ir_add(ir_times(round, lanes), ir_lane_numbers(tile->emitter->kernel, lanes));
  cpu_tile_index(tile, 0, n, NULL, index);
  Complex value = fft_chain_load(tile->emitter, pass, pass->op_count, index, NULL);
  fft_array_write(tile->emitter, &pass->target, index, value, NULL);
  ir_end(tile->emitter->kernel);
}

static gboolean is_plain_formula(const CpuSweep *sweep, guint position) {
  const FftOp *op = &sweep->pass->ops[position];
  return position < sweep->vector_end && op->formula && !filter_differs_by_lane(sweep, op);
}

static gboolean is_complex_transform(const FftOp *op) {
  return fft_op_is_transform(op) && !(op->is_real && op->part_count == 1);
}

/* The side if op `position` can reach its array with no copy between them, or else NULL. */
static const CpuSide *if_direct(const CpuSweep *sweep, const CpuSide *side, guint position) {
  const FftOp *op = &sweep->pass->ops[position];
  return cpu_sweep_is_direct(sweep, *side) && is_complex_transform(op) && !op->spares_last ? side
                                                                                           : NULL;
}

void cpu_tile_emit(CpuTile tile) {
  const CpuSweep *sweep = tile.sweep;
  if (sweep->line == sweep->dims.count) {
    emit_plain_pass(&tile);
    return;
  }
  CpuSide source = cpu_sweep_source(sweep);
  CpuSide target = cpu_sweep_target(sweep);
  const CpuSide *from = if_direct(sweep, &source, sweep->vector_begin);
  const CpuSide *to = if_direct(sweep, &target, sweep->vector_end - 1);
  if (!from)
    cpu_tile_fill(&tile, source, tile.data);
  for (guint position = sweep->vector_begin, end; position < sweep->vector_end; position = end) {
    const FftOp *op = &sweep->pass->ops[position];
    end = position + 1;
    if (is_complex_transform(op)) {
      cpu_transform_complex(&tile, op, position == sweep->vector_begin ? from : NULL,
                            end == sweep->vector_end ? to : NULL);
    } else if (fft_op_is_transform(op)) {
      cpu_transform_real(&tile, op);
    } else if (filter_differs_by_lane(sweep, op)) {
      emit_filter(&tile, position);
    } else {
      while (is_plain_formula(sweep, end))
        end++;
      emit_formulas(&tile, position, end);
    }
  }
  if (!to)
    cpu_tile_drain(&tile, target);
}
