"""libgpufft's plans, kept by what they compute."""

from __future__ import annotations

import ctypes
import functools
import operator
from typing import Any, NamedTuple

from .. import _abi
from .._array import Array
from .._buffer import end_work, start_work
from .._device import Device, Queue
from .._errors import InvalidArgumentError, UnsupportedError
from .._layout import Shape
from .._library import Handle, c_array, gpufft

# GpufftKind. The other types of cosine and sine transform follow their first.
COMPLEX, REAL, DCT_1, DST_1 = 0, 1, 2, 6

_NORMS = {None: 0, "backward": 0, "forward": 1, "ortho": 2}
_BUFFERS_SIZE = ctypes.sizeof(_abi.FftBuffers)


def as_norm(norm: str | None) -> int:
    if norm not in _NORMS:
        raise InvalidArgumentError(f'norm is "backward", "ortho" or "forward", not {norm!r}')
    return _NORMS[norm]


class Problem(NamedTuple):
    """What a GpufftDescriptor holds. Without `output_steps` it is in place."""

    kind: int
    double: bool
    inverse: bool
    norm: int
    shape: Shape
    axes: Shape
    input_steps: Shape
    output_steps: Shape | None
    fast_math: bool = False


@functools.lru_cache(maxsize=128)
def get_plan(device: Device, problem: Problem) -> Handle:
    rank = len(problem.shape)
    if rank > _abi.MAX_RANK:
        raise UnsupportedError(f"arrays of more than {_abi.MAX_RANK} dimensions are not supported")
    shape = c_array(ctypes.c_uint64, problem.shape)
    descriptor = Handle(
        gpufft.descriptor_new(problem.kind, problem.double, rank, shape), gpufft.descriptor_unref
    )
    d = descriptor.pointer
    gpufft.descriptor_set_direction(d, problem.inverse)
    gpufft.descriptor_set_norm(d, problem.norm)
    gpufft.descriptor_set_axes(d, len(problem.axes), c_array(ctypes.c_uint, problem.axes))
    gpufft.descriptor_set_in_place(d, problem.output_steps is None)
    gpufft.descriptor_set_input_strides(d, c_array(ctypes.c_int64, problem.input_steps))
    output_steps = problem.output_steps or problem.input_steps
    gpufft.descriptor_set_output_strides(d, c_array(ctypes.c_int64, output_steps))
    gpufft.descriptor_set_fast_math(d, problem.fast_math)
    return Handle(gpufft.plan_new(device._context, d), gpufft.plan_unref)


def execute(plan: Handle, source: Array, target: Array, queue: Queue | None) -> None:
    buffers = source._buffer, target._buffer
    queue = start_work(buffers, queue)
    arguments = _abi.FftBuffers(
        _BUFFERS_SIZE,
        buffers[0].handle.pointer,
        source._offset,
        buffers[1].handle.pointer,
        target._offset,
    )
    gpufft.plan_execute_with(plan.pointer, queue._handle.pointer, arguments)
    end_work(buffers)


def plan_cache_info() -> Any:
    """The hits, misses and size of the cache of plans, which keeps the 128 most recently used."""
    return get_plan.cache_info()


def clear_plan_cache() -> None:
    """Drops the cached plans, and with them their tables on the device."""
    get_plan.cache_clear()


def next_fast_len(target: int, real: bool = False) -> int:
    """The least length of at least `target` that transforms quickly, real or not."""
    if not 0 <= operator.index(target) <= 2**62:
        raise InvalidArgumentError(f"a length is from 0 to 2**62, not {target}")
    return int(target and gpufft.next_fast_length(int(target)))
