"""SciPy's rules for the lengths, axes and types of a transform, around one plan."""

from __future__ import annotations

from typing import Any

import numpy as np

from .. import _creation
from .._array import Array
from .._device import Queue, as_device
from .._errors import InvalidArgumentError
from .._layout import Shape, ShapeLike, as_axes, as_integers
from ._cache import COMPLEX, REAL, Problem, as_norm, execute, get_plan


def _choose_lengths(
    shape: Shape, s: ShapeLike | None, axes: ShapeLike | None, to_real: bool
) -> tuple[Shape, Shape]:
    """The shape that is transformed (of the real array, if there is one), and along which axes."""
    lengths = None if s is None else as_integers(s)
    if axes is None:
        axes = range(-len(shape if lengths is None else lengths), 0)
    chosen = as_axes(axes, len(shape))
    if lengths is not None and len(lengths) != len(chosen):
        raise InvalidArgumentError(f"s is {lengths} and axes {chosen}; they differ in length")
    whole = list(shape)
    for axis, length in zip(chosen, lengths or ()):
        whole[axis] = shape[axis] if length == -1 else length
    if to_real and lengths is None and chosen:
        whole[chosen[-1]] = 2 * (shape[chosen[-1]] - 1)
    for axis in chosen:
        if whole[axis] < 1:
            raise InvalidArgumentError(f"invalid number of data points ({whole[axis]})")
    return tuple(whole), chosen


def _choose_types(given: np.dtype[Any], kind: int, inverse: bool) -> tuple[np.dtype[Any], ...]:
    """The types of the input and of the output."""
    single = _creation.as_dtype(given).char in "efF"
    real, pair = (np.dtype(name) for name in (("f4", "c8") if single else ("f8", "c16")))
    if kind != REAL:
        return (pair, pair) if kind == COMPLEX or given.kind == "c" else (real, real)
    if given.kind == "c" and not inverse:
        raise TypeError("x must be a real sequence")
    return (pair, real) if inverse else (real, pair)


def _run(problem: Problem, source: Array, target: Array, queue: Queue | None) -> None:
    parts = [(source, target)]
    if problem.kind > REAL and source.dtype.kind == "c":
        parts = [(source.real, target.real), (source.imag, target.imag)]
    for a, b in parts:
        laid_out = problem._replace(input_steps=a._layout.steps, output_steps=b._layout.steps)
        execute(get_plan(a.device, laid_out), a, b, queue)


def transform(
    kind: int,
    inverse: bool,
    x: Any,
    s: ShapeLike | None,
    axes: ShapeLike | None,
    norm: str | None,
    queue: Queue | None,
) -> Any:
    on_device = _creation.find_on_device(x)
    given: Any = np.asarray(x) if on_device is None else on_device
    input_type, output_type = _choose_types(given.dtype, kind, inverse)
    shape, axes = _choose_lengths(given.shape, s, axes, kind == REAL and inverse)
    if not axes:
        if kind == REAL:
            raise InvalidArgumentError("at least 1 axis must be transformed")
        return given
    half = tuple(n // 2 + 1 if kind == REAL and i == axes[-1] else n for i, n in enumerate(shape))
    problem = Problem(kind, input_type.char in "dD", inverse, as_norm(norm), shape, axes, (), ())

    device = as_device(None, queue) if on_device is None else on_device.device
    source = _creation.as_operand(given, input_type, device, queue)
    source = _creation.resize(source, half if inverse else shape, queue)
    target = _creation.empty(shape if inverse else half, output_type, device=device)
    if target.size:
        _run(problem, source, target, queue)
    return target.get() if on_device is None else target
