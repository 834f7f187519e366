"""A transform of one shape, to be repeated."""

from __future__ import annotations

import math
from typing import Any

import numpy as np
from numpy.typing import DTypeLike

from .. import _creation
from .._array import Array
from .._device import Device, Queue, as_device
from .._errors import InvalidArgumentError, UnsupportedError
from .._layout import Layout, Shape, ShapeLike, as_shape
from .._library import Handle, gpufft
from ._cache import COMPLEX, REAL, Problem, as_norm, execute, get_plan

_MAX_LAYOUTS = 64  # That one plan remembers.


class Plan:
    """A Fourier transform over all axes of `shape`, for `batch` arrays at once.

    With a real `dtype` it is rfftn and irfftn, and needs `out`. The inverse is normalised unless
    `norm` says otherwise. `fast_math` lets float use the hardware's sines.
    """

    def __init__(
        self,
        shape: ShapeLike,
        dtype: DTypeLike = np.complex64,
        batch: int = 1,
        fast_math: bool = False,
        *,
        norm: str | None = None,
        device: Device | str | None = None,
        queue: Queue | None = None,
    ) -> None:
        self.shape, self.dtype, (self.batch,) = as_shape(shape), np.dtype(dtype), as_shape(batch)
        if self.dtype not in (np.complex64, np.complex128, np.float32, np.float64):
            raise UnsupportedError(f"a plan is for floats or doubles, not for {self.dtype}")
        if not self.shape or 0 in self.shape or self.batch == 0:
            raise InvalidArgumentError(f"cannot plan {batch} transforms of shape {self.shape}")
        self.device = as_device(device, queue)
        self._queue, self._norm, self._fast_math = queue, as_norm(norm), bool(fast_math)
        self._real = self.dtype.kind == "f"
        self._plans: dict[tuple[Any, ...], Handle] = {}

        steps = [Layout.contiguous(self._describe_side(side)[0]).steps for side in (False, True)]
        usual = self._plan(self.device, False, steps[0], steps[1] if self._real else None)
        self.description: str = gpufft.plan_get_description(usual.pointer).decode()

    def _describe_side(self, spectrum: bool) -> tuple[Shape, np.dtype[Any]]:
        shape = self.shape if self.batch == 1 else (self.batch, *self.shape)
        if self._real and spectrum:
            return (*shape[:-1], shape[-1] // 2 + 1), np.result_type(self.dtype, np.complex64)
        return shape, self.dtype

    def _plan(self, device: Device, inverse: bool, steps: Shape, out_steps: Shape | None) -> Handle:
        shape = self._describe_side(False)[0]
        problem = Problem(
            kind=REAL if self._real else COMPLEX,
            double=self.dtype.char in "dD",
            inverse=inverse,
            norm=self._norm,
            shape=shape,
            axes=tuple(range(self.batch > 1, len(shape))),
            input_steps=steps,
            output_steps=out_steps,
            fast_math=self._fast_math,
        )
        return get_plan(device, problem)

    def _find_steps(self, array: Array, spectrum: bool) -> Shape:
        """The steps along the plan's own axes, if the array fits the plan."""
        shape, dtype = self._describe_side(spectrum)
        if array.dtype != dtype:
            raise InvalidArgumentError(f"the plan takes {dtype} here, not {array.dtype}")
        if array.shape[-len(shape) :] == shape and array.size == math.prod(shape):
            return array._layout.steps[-len(shape) :]
        rank = len(self.shape)
        regular = array.ndim == 1 or array.shape[-rank:] == shape[-rank:]
        if regular and array.size == math.prod(shape) and array._layout.is_contiguous():
            return Layout.contiguous(shape).steps
        raise InvalidArgumentError(f"the plan takes shape {shape} here, not {array.shape}")

    def _prepare(self, a: Array, out: Array, inverse: bool) -> Handle:
        in_place = out is a
        if self._real and in_place:
            raise InvalidArgumentError("a real transform changes the shape and type; give `out`")
        steps, out_steps = self._find_steps(a, inverse), self._find_steps(out, not inverse)
        if len(self._plans) >= _MAX_LAYOUTS:
            self._plans.clear()
        return self._plan(a.device, inverse, steps, None if in_place else out_steps)

    def execute(
        self, a: Any, out: Any = None, inverse: bool = False, *, queue: Queue | None = None
    ) -> Any:
        """Queues the transform of `a` into `out`, or else in place, and returns the result.

        An array has the plan's shape, after the batch if there is one, with any strides; a
        contiguous one may also be flat. NumPy arrays are copied to the device and back.
        """
        if out is None:
            out = a
        if type(a) is not Array or type(out) is not Array:
            return self._execute_other(a, out, inverse, queue)
        same = out._buffer is a._buffer and (out._layout, out._dtype) == (a._layout, a._dtype)
        target = a if same else out
        key = inverse, a.device, a._dtype, a._layout[:2], same or (out._dtype, out._layout[:2])
        plan = self._plans.get(key)
        if plan is None:
            plan = self._plans[key] = self._prepare(a, target, bool(inverse))
        execute(plan, a, target, queue or self._queue)
        return out

    def _execute_other(self, a: Any, out: Any, inverse: bool, queue: Queue | None) -> Any:
        source = _creation.find_on_device(a)
        target = source if out is a else _creation.find_on_device(out)
        if target is None and not isinstance(out, np.ndarray):
            raise TypeError(f"the result cannot be written to a {type(out).__name__}")
        if source is None:
            source = _creation.asarray(a, device=self.device if target is None else target.device)
        if target is not None:
            self.execute(source, target, inverse, queue=queue)
            return out
        result = source if out is a else _creation.empty(out.shape, out.dtype, device=source.device)
        out[...] = self.execute(source, result, inverse, queue=queue).get()
        return out

    def __repr__(self) -> str:
        return f"<gpucore.fft.Plan {self.batch} x {self.shape} {self.dtype} on {self.device.id}>"
