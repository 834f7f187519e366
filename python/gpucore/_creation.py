"""New arrays."""

from __future__ import annotations

import math
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from . import _copies, _cuda, _opencl
from ._array import Array
from ._buffer import Buffer, start_work
from ._device import Device, Queue, as_device
from ._errors import UnsupportedError
from ._layout import Layout, ShapeLike, as_shape
from ._library import core


def as_dtype(dtype: DTypeLike) -> np.dtype[Any]:
    """The type in the host's byte order, if a device can hold it."""
    found: np.dtype[Any] = np.dtype(dtype)
    if found.kind not in "biufc" or found.char in "gG":
        raise UnsupportedError(f"arrays of {found} are not supported on a device")
    return found if found.isnative else found.newbyteorder("=")


def empty(
    shape: ShapeLike, dtype: DTypeLike = float, *, device: Device | str | None = None
) -> Array:
    """An array with undefined contents."""
    lengths, element = as_shape(shape), as_dtype(dtype)
    buffer = Buffer.allocate(as_device(device), math.prod(lengths) * element.itemsize)
    return Array(buffer, element, Layout.contiguous(lengths))


def zeros(
    shape: ShapeLike,
    dtype: DTypeLike = float,
    *,
    device: Device | str | None = None,
    queue: Queue | None = None,
) -> Array:
    """An array of zeros."""
    array = empty(shape, dtype, device=as_device(device, queue))
    queue = start_work([array._buffer], queue)
    zero = bytes(array.dtype.itemsize)
    core.queue_fill(
        queue._handle.pointer, array._buffer.handle.pointer, 0, array.nbytes, zero, len(zero)
    )
    return array


def find_on_device(x: Any) -> Array | None:
    """`x`, if it is in a device's memory, as an array that shares that memory."""
    if isinstance(x, Array):
        return x
    if isinstance(x, np.ndarray):
        return None
    if _opencl.is_array(x):
        return _opencl.borrow(x)
    return _cuda.borrow(x)


def asarray(x: Any, dtype: DTypeLike = None, *, device: Device | str | None = None) -> Array:
    """`x` as an array on a device.

    Whatever NumPy takes is copied to `device`, or else to the current one. An array of gpucore,
    CuPy, PyTorch or PyOpenCL is shared where it is, unless its type or device must change.
    """
    array = find_on_device(x)
    if array is None or (device is not None and as_device(device) is not array.device):
        return upload(np.asarray(x if array is None else array.get(), dtype), as_device(device))
    return array if dtype is None else array.astype(dtype, copy=False)


def upload(host: NDArray[Any], device: Device) -> Array:
    dense = np.asarray(host, as_dtype(host.dtype), order="C")
    pointer = core.buffer_new_from_data(device._context, dense.ctypes.data, dense.nbytes)
    return Array(Buffer(device, pointer), dense.dtype, Layout.contiguous(dense.shape))


def as_operand(x: Any, dtype: np.dtype[Any], device: Device, queue: Queue | None = None) -> Array:
    """`x` as an array of this type. If it is on the host, it goes to `device`."""
    array = find_on_device(x)
    if array is None:
        return upload(np.asarray(x, dtype), device)
    return array.astype(dtype, copy=False, queue=queue)


def resize(array: Array, shape: tuple[int, ...], queue: Queue | None) -> Array:
    """The array cut or padded with zeros to a shape."""
    if shape == array.shape:
        return array
    common = tuple(slice(min(old, new)) for old, new in zip(array.shape, shape))
    if array[common].shape == shape:
        return array[common]
    padded = zeros(shape, array.dtype, device=array.device, queue=queue)
    _copies.assign(padded[common], array[common], queue)
    return padded


def unpickle(host: NDArray[Any], device: str) -> Array:
    return upload(host, Device(device))
