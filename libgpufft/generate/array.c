/* An array in memory, which a pass sees as complex numbers. */
#include "array.h"

/* One element of memory, and whether it is to be touched. */
typedef struct {
  IrValue index[FFT_MAX_AXES]; /* As the caller counts. */
  IrValue address;
  IrValue guard;
} Place;

static gboolean is_paired(const FftArray *array, guint axis) {
  return array->elements == FFT_PAIRED_REALS && axis == array->paired_axis;
}

gint64 fft_array_step(const FftArray *array, guint axis) {
  if (array->fold.period && axis == array->split_axis)
    return array->strides[axis] * array->fold.rows;
  return array->strides[axis] * (is_paired(array, axis) ? 2 : 1);
}

gint64 fft_array_number_bytes(const FftArray *array) {
  return array->element_bytes * (array->elements >= FFT_PAIRED_REALS ? 2 : 1);
}

gint64 fft_array_real_bytes(const FftArray *array) {
  return array->element_bytes / (array->elements == FFT_COMPLEX_ELEMENTS ? 2 : 1);
}

IrScalar fft_array_scalar(const FftTarget *target, const FftArray *array) {
  gint64 bytes = fft_array_real_bytes(array);
  return fft_array_is_mediated(array) ? target->real
         : bytes == 2                 ? IR_HALF
         : bytes == 4                 ? IR_FLOAT
                                      : IR_DOUBLE;
}

static gboolean pairs_are_adjacent(const FftArray *array) {
  return array->elements == FFT_PAIRED_REALS && !fft_array_is_mediated(array) &&
         array->strides[array->paired_axis] == array->element_bytes;
}

gboolean fft_array_is_plain(const FftArray *array) {
  return !fft_array_is_mediated(array) && !array->is_window && !array->fold.period &&
         (array->elements != FFT_PAIRED_REALS || pairs_are_adjacent(array));
}

/* Whether one access can move both reals of a pair. */
static gboolean pairs_move_whole(const FftEmitter *emitter, const FftArray *array) {
  guint paired = array->paired_axis;
  for (guint axis = 0; axis < array->rank; axis++)
    if (array->shape[axis] > 1 && fft_array_step(array, axis) % fft_array_number_bytes(array) != 0)
      return FALSE;
  return emitter->aligned && pairs_are_adjacent(array) && array->origin[paired] % 2 == 0 &&
         array->shape[paired] % 2 == 0;
}

/* The element that holds part 0 or 1 of the number at `index`. */
static Place locate(const FftEmitter *emitter, const FftArray *array, const IrValue *index,
                    guint part, IrValue guard) {
  Place place = {.guard = guard ? guard : ir_bool(emitter->kernel, TRUE)};
  IrValue position = ir_int(emitter->kernel, 0);
  IrValue start = ir_displace(emitter->buffers[array->buffer], array->offset);
  IrValue open_stride = emitter->batch_strides[array->buffer];
  for (guint axis = 0; axis < array->rank; axis++) {
    gboolean is_open = axis == emitter->batch->axis;
    IrValue i = is_paired(array, axis) ? ir_plus(ir_times(index[axis], 2), part) : index[axis];
    i = ir_plus(i, axis == array->paired_axis ? part * array->pair_distance : 0);
    if (is_open && array->buffer <= FFT_OUTPUT)
      i = ir_add(i, emitter->batch_first);
    i = place.index[axis] = ir_plus(i, -array->origin[axis]);
    if (array->is_window && !is_open)
      place.guard = ir_and(place.guard, ir_and(ir_at_least(i, 0), ir_below(i, array->shape[axis])));
    if (is_open && open_stride)
      start = ir_advance(start, ir_mul(i, open_stride), 1);
    else
      position = ir_add(position, ir_times(i, array->strides[axis] / array->element_bytes));
  }
  place.address = ir_advance(start, position, array->element_bytes);
  if (array->is_split) {
    guint axis = array->split_axis;
    place.index[axis] =
        ir_add(place.index[axis], ir_times(place.index[array->rank - 1], array->shape[axis]));
  }
  return place;
}

IrValue fft_array_address(const FftEmitter *emitter, const FftArray *array, const IrValue *index) {
  return locate(emitter, array, index, 0, NULL).address;
}

static IrCallback include_callback(const FftEmitter *emitter, const FftArray *array,
                                   const char *function, const Place *place) {
  ir_kernel_include(emitter->kernel, function, array->callback);
  return (IrCallback){function, array->element_type, place->index, array->rank - array->is_split,
                      emitter->buffers[FFT_USER]};
}

/* A pair is moved whole only where it is aligned to its size. */
static IrValue aligned_address(const FftEmitter *emitter, const FftArray *array, Place place,
                               guint lanes) {
  return ir_aligned(place.address, lanes * ir_bytes(fft_array_scalar(emitter->target, array)));
}

static Complex ride(const FftEmitter *emitter, const FftArray *array, Place place, Complex value) {
  for (guint axis = 0; axis < array->rank - array->is_split; axis++) {
    gint64 rows = array->is_split && axis == array->split_axis ? array->shape[array->rank - 1] : 1;
    if (axis != emitter->batch->axis)
      place.index[axis] = ir_min(place.index[axis], rows * array->shape[axis] - 1);
  }
  return array->rider->evaluate(array->rider, place.index, value, place.guard);
}

/* An index with lanes stands for as many elements, unless the array is mediated. */
static guint count_elements(Place place) {
  return MAX(ir_lanes_of(place.address), ir_lanes_of(place.guard));
}

static IrValue load(const FftEmitter *emitter, const FftArray *array, Place place, guint lanes) {
  if (array->rider) {
    Complex value = ride(emitter, array, place, (Complex){NULL, NULL});
    return lanes == 2 ? ir_pair(value.re, value.im) : value.re;
  }
  IrValue address = aligned_address(emitter, array, place, lanes);
  if (!array->callback)
    return ir_load(address, fft_array_scalar(emitter->target, array), lanes * count_elements(place),
                   place.guard);
  IrCallback callback = include_callback(emitter, array, "load", &place);
  return ir_load_through(&callback, address, emitter->target->real, lanes, place.guard);
}

static void store(const FftEmitter *emitter, const FftArray *array, Place place, IrValue value) {
  if (array->rider) {
    ride(emitter, array, place,
         ir_lanes_of(value) == 2 ? complex_from_pair(value) : (Complex){value, NULL});
    return;
  }
  guint lanes = MAX(ir_lanes_of(value), count_elements(place));
  IrValue address = aligned_address(emitter, array, place, lanes / count_elements(place));
  if (!array->callback) {
    ir_store_as(address, fft_array_scalar(emitter->target, array), value, lanes, place.guard);
    return;
  }
  IrCallback callback = include_callback(emitter, array, "store", &place);
  ir_store_through(&callback, address, value, place.guard);
}

/* Gives the index in a folded array's memory, and returns whether that holds the mirror image. */
static IrValue unfold(const FftArray *array, const IrValue *index, IrValue *stored) {
  const FftFold *fold = &array->fold;
  IrValue k = ir_add(index[array->rank - 1], ir_times(index[array->split_axis], fold->rows));
  memcpy(stored, index, array->rank * sizeof *index);
  stored[array->split_axis] = ir_minimum(k, ir_plus(ir_neg(k), fold->period));
  stored[array->rank - 1] = ir_times(k, 0);
  IrValue is_mirrored = ir_at_least(k, fold->period / 2 + 1);
  for (guint axis = 0; axis < array->rank; axis++)
    if (fold->others & 1U << axis) {
      gint64 length = array->shape[axis];
      stored[axis] =
          ir_select(is_mirrored, ir_mod(ir_plus(ir_neg(index[axis]), length), length), index[axis]);
    }
  return is_mirrored;
}

static Complex read_folded(const FftEmitter *emitter, const FftArray *array, const IrValue *index,
                           IrValue guard) {
  IrValue stored[FFT_MAX_AXES];
  IrValue is_mirrored = unfold(array, index, stored);
  Complex x = complex_from_pair(load(emitter, array, locate(emitter, array, stored, 0, guard), 2));
  return complex_select(is_mirrored, complex_conj(x), x);
}

/* Row 0 has its own mirror images, and so has the middle one of an even number. */
static void write_folded(const FftEmitter *emitter, const FftArray *array, const IrValue *index,
                         Complex x, IrValue guard) {
  IrValue stored[FFT_MAX_AXES];
  IrValue is_mirrored = unfold(array, index, stored);
  Place place = locate(emitter, array, stored, 0, guard);
  IrValue row = index[array->rank - 1];
  IrValue has_partner = ir_and(ir_at_least(row, 1), ir_below(row, (array->fold.rows + 1) / 2));
  place.guard = ir_and(place.guard, ir_or(ir_not(is_mirrored), has_partner));
  store(emitter, array, place,
        complex_to_pair(complex_select(is_mirrored, complex_conj(x), x), count_elements(place)));
}

Complex fft_array_read(const FftEmitter *emitter, const FftArray *array, const IrValue *index,
                       IrValue guard) {
  if (array->fold.period)
    return read_folded(emitter, array, index, guard);
  Place first = locate(emitter, array, index, 0, guard);
  if (array->elements == FFT_REAL_ELEMENTS)
    return complex_from_real(load(emitter, array, first, 1));
  if (array->elements == FFT_COMPLEX_ELEMENTS || pairs_move_whole(emitter, array))
    return complex_from_pair(load(emitter, array, first, 2));
  IrValue re = load(emitter, array, first, 1);
  return (Complex){re, load(emitter, array, locate(emitter, array, index, 1, guard), 1)};
}

void fft_array_write(const FftEmitter *emitter, const FftArray *array, const IrValue *index,
                     Complex value, IrValue guard) {
  if (array->fold.period) {
    write_folded(emitter, array, index, value, guard);
    return;
  }
  Place first = locate(emitter, array, index, 0, guard);
  if (array->elements == FFT_REAL_ELEMENTS) {
    store(emitter, array, first, value.re);
  } else if (array->elements == FFT_COMPLEX_ELEMENTS || pairs_move_whole(emitter, array)) {
    store(emitter, array, first, complex_to_pair(value, count_elements(first)));
  } else {
    store(emitter, array, first, value.re);
    store(emitter, array, locate(emitter, array, index, 1, guard), value.im);
  }
}
