"""What sharing memory with any other library takes."""

from __future__ import annotations

import weakref
from collections.abc import Sequence
from typing import Any

import numpy as np

from ._device import Device, Queue
from ._errors import UnsupportedError
from ._layout import Layout

_queues: weakref.WeakValueDictionary[tuple[Device, int], Queue] = weakref.WeakValueDictionary()


def wrap_queue(device: Device, native: int, owner: object) -> Queue:
    """One wrapper for each native queue, so that arrays on it need no events between them."""
    queue = _queues.get((device, native))
    if queue is None:
        queue = _queues[device, native] = Queue.from_native(native, device, owner)
    return queue


def read_layout(
    shape: Sequence[int], strides: Sequence[int] | None, offset: int, dtype: np.dtype[Any]
) -> Layout:
    """The layout that has these strides and this offset in bytes."""
    lengths = tuple(map(int, shape))
    steps = [0 if length == 1 else int(stride) for length, stride in zip(lengths, strides or ())]
    if dtype.kind not in "biufc" or not dtype.isnative:
        raise UnsupportedError(f"sharing an array of {dtype} is not supported")
    if any(number % dtype.itemsize for number in (*steps, offset)):
        raise UnsupportedError("sharing an array whose elements are misaligned is not supported")
    if strides is None:
        return Layout.contiguous(lengths, offset // dtype.itemsize)
    return Layout(lengths, tuple(s // dtype.itemsize for s in steps), offset // dtype.itemsize)
