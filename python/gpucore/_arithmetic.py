"""Elementwise + - * /, with NumPy's broadcasting and result types."""

from __future__ import annotations

import ctypes
from typing import Any

import numpy as np

from . import _copies, _creation
from ._array import Array
from ._buffer import end_work, start_work
from ._library import c_array, gpublas

_OPERATORS = "+-*/"  # In the order of GpublasOperator.


def _classify(x: Any) -> Any:
    """An array on a device or on the host, or a Python number, which adapts to the other's type."""
    array = _creation.find_on_device(x)
    if array is not None:
        return array
    return x if isinstance(x, (int, float, complex)) else np.asarray(x)


def _result_type(operator: str, x: Any, y: Any) -> np.dtype[Any]:
    dtype = np.result_type(*(v.dtype if isinstance(v, Array) else v for v in (x, y)))
    return np.dtype(float) if operator == "/" and dtype.kind in "biu" else dtype


def _compute(operator: str, x: Any, y: Any, z: Array) -> Array:
    element = _copies.blas_type(z.dtype)
    arrays = [*(_creation.as_operand(v, z.dtype, z.device) for v in (x, y)), z]
    operands = [_copies.strided(array, z.shape) for array in arrays]
    buffers = [array._buffer for array in arrays]
    queue = start_work(buffers, None)
    gpublas.elementwise(
        *(queue._handle.pointer, element, _OPERATORS.index(operator)),
        *(z.ndim, c_array(ctypes.c_uint64, z.shape), *operands),
    )
    end_work(buffers)
    return z


def apply(operator: str, x: Any, y: Any) -> Array:
    """One of the operands is on a device."""
    x, y = _classify(x), _classify(y)
    shape = np.broadcast_shapes(*(getattr(v, "shape", ()) for v in (x, y)))
    device = (x if isinstance(x, Array) else y).device
    z = _creation.empty(shape, _result_type(operator, x, y), device=device)
    return _compute(operator, x, y, z)


def update(operator: str, x: Array, y: Any) -> Array:
    """x += y and its kin."""
    y = _classify(y)
    dtype = _result_type(operator, x, y)
    if not np.can_cast(dtype, x.dtype, "same_kind"):
        raise TypeError(f"the result of {operator}= is {dtype}, and the array holds {x.dtype}")
    if np.broadcast_shapes(x.shape, getattr(y, "shape", ())) != x.shape:
        raise ValueError(f"cannot broadcast shape {y.shape} to shape {x.shape}")
    if dtype == x.dtype:
        return _compute(operator, x, y, x)
    _copies.assign(x, apply(operator, x, y), None)
    return x
