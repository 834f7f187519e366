"""Shares arrays with CuPy, PyTorch and their like: by the CUDA array interface, and by DLPack."""

from __future__ import annotations

import ctypes
import sys
from functools import cache
from types import SimpleNamespace
from typing import Any

import numpy as np

from . import _abi
from ._array import Array
from ._buffer import BorrowedBuffer, Buffer
from ._device import Device, Queue, chosen, current_device
from ._errors import UnsupportedError
from ._foreign import read_layout, wrap_queue

# CUDA's default streams, as both protocols and the driver number them.
_LEGACY_STREAM, _PER_THREAD_STREAM = 1, 2
_NO_ORDERING = -1
_DLPACK_CUDA = 2


def _get_ordinal(device: Device) -> int:
    return int(device.id.rpartition(":")[2])


@cache
def _get_legacy_queue(device: Device) -> Queue:
    return Queue.from_native(_LEGACY_STREAM, device)


def _wrap_stream(device: Device, stream: int | None, owner: object) -> Queue:
    if not stream or stream == _LEGACY_STREAM:
        return _get_legacy_queue(device)
    return wrap_queue(device, stream, owner)


def _get_current_streams(device: Device) -> dict[str, tuple[int, object]]:
    """The current stream of each library in use, with the object that keeps it alive."""
    streams: dict[str, tuple[int, object]] = {}
    if cupy := sys.modules.get("cupy"):
        stream = cupy.cuda.get_current_stream(_get_ordinal(device))
        streams["cupy"] = stream.ptr, stream
    if (torch := sys.modules.get("torch")) and torch.cuda.is_initialized():
        stream = torch.cuda.current_stream(_get_ordinal(device))
        streams["torch"] = stream.cuda_stream, stream
    return streams


def _find_device(x: Any) -> Device:
    if hasattr(x, "__dlpack_device__"):
        return Device(f"cuda:{x.__dlpack_device__()[1]}")
    if chosen.get() and current_device()._native_api == _abi.NATIVE_CUDA:
        return current_device()
    return Device("cuda")


def borrow(x: Any) -> Array | None:
    """None if `x` is not in CUDA memory."""
    interface = getattr(x, "__cuda_array_interface__", None)
    if interface is None:
        return None
    # PyTorch can leave a conjugation or negation to be done later, and does not say so here.
    pending = any(getattr(x, name, bool)() for name in ("is_conj", "is_neg"))
    if pending or interface.get("mask") is not None:
        raise UnsupportedError(
            "sharing a masked or lazily conjugated array is not supported; "
            "in PyTorch, call resolve_conj() and resolve_neg() first"
        )
    device, dtype = _find_device(x), np.dtype(interface["typestr"])
    layout = read_layout(interface["shape"], interface.get("strides"), 0, dtype)
    if 0 in layout.shape:
        return Array(Buffer.allocate(device, 0), dtype, layout)
    libraries = [kind.__module__.partition(".")[0] for kind in type(x).__mro__]
    streams = _get_current_streams(device)
    known = next((streams[name] for name in libraries if name in streams), None)
    home = _wrap_stream(device, *(known or (interface.get("stream"), x)))

    (address, read_only), (low, high) = interface["data"], layout.span()
    buffer = BorrowedBuffer(home, address + low * dtype.itemsize, (high - low) * dtype.itemsize, x)
    array = Array(buffer, dtype, layout._replace(start=-low))
    return array.copy() if read_only else array


def _lend(array: Array, home: Queue) -> None:
    array._buffer.move_to(home)
    array._buffer.home = home


def _get_address(array: Array) -> int:
    return array._buffer.native + array._offset if array.size else 0


def describe(array: Array) -> dict[str, Any]:
    if array.device._native_api != _abi.NATIVE_CUDA:
        raise AttributeError(f"an array on {array.device.id} is not in CUDA memory")
    # PyTorch disregards the stream given here, and by default works on the legacy one.
    home = array._buffer.home or _get_legacy_queue(array.device)
    _lend(array, home)
    return {
        "version": 3,
        "shape": array.shape,
        "typestr": array.dtype.str,
        "data": (_get_address(array), False),
        "strides": None if array._layout.is_contiguous() else array.strides,
        "stream": home.native or _LEGACY_STREAM,
    }


def get_dlpack_device(array: Array) -> tuple[int, int]:
    if array.device._native_api != _abi.NATIVE_CUDA:
        raise BufferError(f"only arrays on CUDA go by DLPack, and this is on {array.device.id}")
    return _DLPACK_CUDA, _get_ordinal(array.device)


def _order_before(array: Array, stream: int | None) -> None:
    """Later work of ours follows the stream's too, if the stream is sure to last."""
    if stream == _NO_ORDERING:
        return
    owner = dict(_get_current_streams(array.device).values()).get(stream or 0)
    if owner is not None or stream in (None, 0, _LEGACY_STREAM, _PER_THREAD_STREAM):
        _lend(array, _wrap_stream(array.device, stream, owner))
    elif stream and (last := array._buffer.queue):
        Queue.from_native(stream, array.device).wait_for(last.record())


class _TensorStart(ctypes.Structure):
    """The first members of a DLTensor."""

    _fields_ = (("data", ctypes.c_void_p), ("type", ctypes.c_int32), ("index", ctypes.c_int32))


_open_capsule = ctypes.PYFUNCTYPE(ctypes.POINTER(_TensorStart), ctypes.py_object, ctypes.c_char_p)(
    ("PyCapsule_GetPointer", ctypes.pythonapi)
)


def make_dlpack(array: Array, stream: int | None) -> Any:
    """NumPy makes the capsule, for a stand-in that holds the array and is never read. That gives it
    a deleter in C, which unlike a ctypes callback is safe in any thread and while Python ends."""
    device = get_dlpack_device(array)
    if min(array.strides, default=0) < 0:
        raise BufferError("PyTorch cannot bear negative strides; export the array's copy()")
    _order_before(array, stream)
    interface = {"version": 3, "shape": array.shape, "typestr": array.dtype.str}
    interface |= {"strides": array.strides, "data": (_get_address(array) or 1, False)}
    capsule = np.asarray(SimpleNamespace(__array_interface__=interface, array=array)).__dlpack__()
    tensor = _open_capsule(capsule, b"dltensor").contents
    tensor.data, (tensor.type, tensor.index) = _get_address(array), device
    return capsule
