"""numpy.matmul and numpy.dot, as calls of dot, gemv and batched gemm."""

from __future__ import annotations

import itertools
import math
from typing import Any

import numpy as np

from . import _abi, _arithmetic, _copies, _creation
from ._array import Array
from ._buffer import end_work, start_work
from ._device import Queue, as_device
from ._errors import InvalidArgumentError
from ._layout import Layout
from ._library import gpublas

_ROW_MAJOR = 0
_ONE, _ZERO = _abi.Scalar(1), _abi.Scalar(0)


def _find_storage(layout: Layout) -> tuple[bool, int] | None:
    """Whether BLAS sees the last two axes transposed, and their leading dimension."""
    (rows, columns), (row_step, column_step) = layout.shape[-2:], layout.steps[-2:]
    if (columns == 1 or column_step == 1) and (rows == 1 or row_step >= columns):
        return False, row_step if rows > 1 else columns
    if (rows == 1 or row_step == 1) and (columns == 1 or column_step >= rows):
        return True, column_step if columns > 1 else rows
    return None


def _as_matrix(array: Array) -> tuple[bool, _abi.Matrix]:
    storage = _find_storage(array._layout)
    assert storage is not None
    return storage[0], _abi.Matrix(array._buffer.handle.pointer, array._offset, storage[1])


def _as_vector(array: Array) -> _abi.Vector:
    """The one row or column of a matrix."""
    step = max((s for n, s in zip(array.shape, array._layout.steps) if n > 1), default=1)
    return _abi.Vector(array._buffer.handle.pointer, array._offset, step)


def _multiply_by_vector(queue: int, element: int, a: Array, x: Array, y: Array) -> None:
    if y.size == 1:
        result = _abi.Result(y._buffer.handle.pointer, y._offset)
        gpublas.dot(queue, element, x.size, _as_vector(a), _as_vector(x), result)
        return
    transposed, matrix = _as_matrix(a)
    rows, columns = a.shape[::-1] if transposed else a.shape
    gpublas.gemv(
        *(queue, element, _ROW_MAJOR, transposed, rows, columns),
        *(_ONE, matrix, _as_vector(x), _ZERO, _as_vector(y)),
    )


def _find_batch(arrays: list[Array]) -> tuple[int, int, list[int]]:
    """The most trailing stack axes that one stride for each array walks through: the first of
    them, the number of matrices, and the strides."""
    first, count, strides = arrays[0].ndim - 2, 1, [0] * len(arrays)
    while first > 0:
        length = arrays[0].shape[first - 1]
        steps = [array._layout.steps[first - 1] for array in arrays]
        if count == 1:
            strides = steps
        elif length > 1 and steps != [stride * count for stride in strides]:
            break
        first, count = first - 1, count * length
    return first, count, strides


def _multiply_stacks(queue: int, element: int, a: Array, b: Array, c: Array) -> None:
    """The three have the same stack axes."""
    (m, k), n = a.shape[-2:], b.shape[-1]
    if c.size == m * n and 1 in (m, n):
        a, b, c = (array[(0,) * (c.ndim - 2)] for array in (a, b, c))
        _multiply_by_vector(queue, element, *((a, b, c) if n == 1 else (b.T, a, c)))
        return
    first, count, (stride_a, stride_b, stride_c) = _find_batch([a, b, c])
    for index in itertools.product(*map(range, c.shape[:first])):
        (turn_a, at_a), (turn_b, at_b), (_, at_c) = (_as_matrix(x[index]) for x in (a, b, c))
        gpublas.gemm_batched(
            *(queue, element, _ROW_MAJOR, turn_a, turn_b, m, n, k),
            *(_ONE, at_a, stride_a, at_b, stride_b, _ZERO, at_c, stride_c, count, 0),
        )


def _bring_together(x: Any, y: Any, queue: Queue | None) -> tuple[Array, Array]:
    """Both on one device, with the type of their product."""
    found = [_creation.find_on_device(v) for v in (x, y)]
    device = as_device(next((a.device for a in found if a is not None), None), queue)
    x, y = (np.asarray(v) if a is None else a for v, a in zip((x, y), found))
    dtype = _creation.as_dtype(np.result_type(x.dtype, y.dtype))
    _copies.blas_type(dtype)
    return _creation.as_operand(x, dtype, device, queue), _creation.as_operand(
        y, dtype, device, queue
    )


def multiply_matrices(x: Any, y: Any, queue: Queue | None) -> Array:
    x, y = _bring_together(x, y, queue)
    if not (x.ndim and y.ndim) or x.shape[-1] != y.shape[-min(y.ndim, 2)]:
        raise InvalidArgumentError(f"cannot multiply matrices of shapes {x.shape} and {y.shape}")
    a, b = x[None] if x.ndim == 1 else x, y[:, None] if y.ndim == 1 else y
    stack = np.broadcast_shapes(a.shape[:-2], b.shape[:-2])
    shape = stack + x.shape[-2:-1] + (y.shape[-1:] if y.ndim > 1 else ())
    if a.size == 0 or b.size == 0:
        return _creation.zeros(shape, a.dtype, device=a.device, queue=queue)

    a, b = (v if _find_storage(v._layout) else v.copy(queue=queue) for v in (a, b))
    a, b = (v._with(v._layout.broadcast(stack + v.shape[-2:])) for v in (a, b))
    c = _creation.empty((*stack, a.shape[-2], b.shape[-1]), a.dtype, device=a.device)
    buffers = a._buffer, b._buffer, c._buffer
    queue = start_work(buffers, queue)
    _multiply_stacks(queue._handle.pointer, _copies.blas_type(c.dtype), a, b, c)
    end_work(buffers)
    return c.reshape(shape)


def _deliver(result: Array, *operands: Any) -> Any:
    if any(_creation.find_on_device(x) is not None for x in operands):
        return result
    return result.get()[()]


def matmul(a: Any, b: Any, *, queue: Queue | None = None) -> Any:
    """As numpy.matmul. The result is on the device if an operand is, and else on the host."""
    return _deliver(multiply_matrices(a, b, queue), a, b)


def dot(a: Any, b: Any, *, queue: Queue | None = None) -> Any:
    """As numpy.dot. The result is on the device if an operand is, and else on the host."""
    x, y = _bring_together(a, b, queue)
    if x.ndim == 0 or y.ndim == 0:
        with queue or x.device:
            return _deliver(_arithmetic.apply("*", x, y), a, b)
    if x.ndim == 1 or y.ndim <= 2:
        return _deliver(multiply_matrices(x, y, queue), a, b)
    # Every row of x meets every matrix of y.
    rows = x.reshape(math.prod(x.shape[:-1]), *[1] * (y.ndim - 1), x.shape[-1])
    product = multiply_matrices(rows, y, queue)
    return _deliver(product.reshape(x.shape[:-1] + y.shape[:-2] + y.shape[-1:]), a, b)
