"""Shares arrays with PyOpenCL. Both sides retain the OpenCL objects."""

from __future__ import annotations

import importlib
import sys
from typing import Any

from . import _abi
from ._array import Array
from ._buffer import BorrowedBuffer, Buffer
from ._device import Device, Event
from ._errors import UnsupportedError
from ._foreign import read_layout, wrap_queue
from ._library import core


def is_array(x: Any) -> bool:
    module = sys.modules.get("pyopencl.array")
    return module is not None and isinstance(x, module.Array)


def borrow(x: Any) -> Array:
    if x.queue is None or (x.size and not hasattr(x.base_data, "int_ptr")):
        raise UnsupportedError("sharing a PyOpenCL array needs its queue, and a buffer, not SVM")
    device = Device._adopt_opencl(x.context.int_ptr, x.queue.device.int_ptr)
    layout = read_layout(x.shape, x.strides, x.offset, x.dtype)
    if x.size == 0:
        return Array(Buffer.allocate(device, 0), x.dtype, layout)
    home = wrap_queue(device, x.queue.int_ptr, x.queue)
    for event in x.events:
        home.wait_for(Event(core.event_adopt(device._context, event.int_ptr)))
    # The owner matters though the buffer is retained, since it may belong to a memory pool.
    buffer = BorrowedBuffer(home, x.base_data.int_ptr, x.base_data.size, x)
    return Array(buffer, x.dtype, layout)


def lend(array: Array) -> Any:
    if array.device._native_api != _abi.NATIVE_OPENCL:
        raise UnsupportedError(f"an array on {array.device.id} is not in OpenCL memory")
    cl, cl_array = map(importlib.import_module, ("pyopencl", "pyopencl.array"))
    buffer = array._buffer
    home = buffer.home = buffer.home or array.device.queue
    buffer.move_to(home)
    queue = cl.CommandQueue.from_int_ptr(home.native)
    if array.size == 0:
        return cl_array.Array(queue, array.shape, array.dtype)
    data = cl.Buffer.from_int_ptr(buffer.native)
    shared = cl_array.Array(
        queue, array.shape, array.dtype, data=data, offset=array._offset, strides=array.strides
    )
    shared.gpucore_array = array
    return shared
