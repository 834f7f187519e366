"""Copies between arrays, and to the host."""

from __future__ import annotations

import ctypes
import warnings
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _abi, _creation
from ._array import Array
from ._buffer import end_work, release_loans, start_work
from ._device import Queue
from ._errors import UnsupportedError
from ._layout import Shape
from ._library import c_array, core, gpublas

# In the order of GpublasType.
_BLAS_TYPES = {np.dtype(name): code for code, name in enumerate(["f4", "f8", "c8", "c16", "i4"])}
# What elements of each size are moved as, when their type stays the same.
_CARRIERS: dict[int, np.dtype[Any]] = {4: np.dtype("i4"), 8: np.dtype("c8"), 16: np.dtype("c16")}

_ComplexWarning: type[Warning] = getattr(np, "exceptions", np).ComplexWarning


def blas_type(dtype: np.dtype[Any]) -> int:
    if dtype not in _BLAS_TYPES:
        raise UnsupportedError(
            f"computing with {dtype} is not supported on a device; give asarray() a dtype of "
            "float32, float64, complex64, complex128 or int32"
        )
    return _BLAS_TYPES[dtype]


def strided(array: Array, shape: Shape) -> _abi.Strided:
    """The array, broadcast to a shape, as libgpublas-lite takes it."""
    steps = c_array(ctypes.c_int64, array._layout.broadcast(shape).steps)
    return _abi.Strided(array._buffer.handle.pointer, array._offset, steps)


def _convert(target: Array, source: Array, queue: Queue) -> None:
    dtypes = [source.dtype, target.dtype]
    if source.dtype == target.dtype:
        if source.dtype.itemsize not in _CARRIERS:
            raise UnsupportedError(
                f"writing to a strided view of {source.dtype} is not supported on a device"
            )
        dtypes = [_CARRIERS[source.dtype.itemsize]] * 2
    elif source.dtype.kind == "c" and target.dtype.kind != "c":
        warnings.warn("the imaginary parts are discarded", _ComplexWarning, stacklevel=4)
    shape = target.shape
    gpublas.convert(
        *(queue._handle.pointer, len(shape), c_array(ctypes.c_uint64, shape)),
        *(blas_type(dtypes[0]), strided(source, shape)),
        *(blas_type(dtypes[1]), strided(target, shape)),
    )


def _can_convert(a: np.dtype[Any], b: np.dtype[Any]) -> bool:
    """What libgpublas-lite cannot convert goes by way of the host."""
    return a.itemsize in _CARRIERS if a == b else a in _BLAS_TYPES and b in _BLAS_TYPES


def _is_plain_copy(target: Array, source: Array) -> bool:
    a, b = target._buffer, source._buffer
    may_overlap = a is b or (a.home and b.home)
    alike = (target.dtype, target.shape) == (source.dtype, source.shape)
    return alike and not may_overlap and all(x._layout.is_contiguous() for x in (target, source))


def assign(target: Array, source: Array, queue: Queue | None) -> None:
    """target[...] = source, converted and broadcast."""
    if not _is_plain_copy(target, source) and not _can_convert(target.dtype, source.dtype):
        values = np.broadcast_to(download(source, queue).astype(target.dtype), target.shape)
        source = _creation.upload(values, target.device)
    buffers = target._buffer, source._buffer
    queue = start_work(buffers, queue)
    if _is_plain_copy(target, source):
        if target.size:
            core.queue_copy(
                *(queue._handle.pointer, buffers[0].handle.pointer, target._offset),
                *(buffers[1].handle.pointer, source._offset, target.nbytes),
            )
    else:
        _convert(target, source, queue)
    end_work(buffers)


def download(array: Array, queue: Queue | None) -> NDArray[Any]:
    if array.size == 0:
        return np.empty(array.shape, array.dtype)
    size = array.dtype.itemsize
    low, high = array._layout.span()
    if high - low > 4 * array.size and size in _CARRIERS and array.ndim <= _abi.MAX_RANK:
        return download(array.copy(queue=queue), queue)
    contiguous = array._layout.is_contiguous()
    host = np.empty(array.shape if contiguous else high - low, array.dtype)
    buffer = array._buffer
    queue = start_work([buffer], queue or buffer.queue)
    core.queue_read(
        queue._handle.pointer, buffer.handle.pointer, low * size, host.ctypes.data, host.nbytes
    )
    end_work([buffer])
    release_loans()
    if contiguous:
        return host
    start = array._offset - low * size
    return np.ndarray(array.shape, array.dtype, host.data, start, array.strides).copy()
