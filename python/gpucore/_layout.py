"""Where an array's elements lie, and what slicing and its kin make of that."""

from __future__ import annotations

import math
import operator
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple, SupportsIndex, Union

import numpy as np

from ._errors import InvalidArgumentError, UnsupportedError

Shape = tuple[int, ...]
ShapeLike = Union[SupportsIndex, Sequence[SupportsIndex]]


def as_integers(numbers: Any) -> Shape:
    """One integer or several, as a tuple."""
    several = isinstance(numbers, Iterable) and getattr(numbers, "ndim", 1) > 0
    return tuple(map(operator.index, numbers if several else [numbers]))


def as_shape(shape: ShapeLike) -> Shape:
    lengths = as_integers(shape)
    if any(not 0 <= length < 2**63 for length in lengths):
        raise InvalidArgumentError(f"the lengths of a shape are from 0 to 2**63 - 1, not {lengths}")
    return lengths


def as_axes(axes: ShapeLike, rank: int) -> Shape:
    """Counts negative axes from the end."""
    given = as_integers(axes)
    if any(not -rank <= axis < rank for axis in given):
        raise InvalidArgumentError(f"axes {given} exceed the array's {rank} dimensions")
    if len({axis % rank for axis in given}) < len(given):
        raise InvalidArgumentError(f"axes {given} repeat an axis")
    return tuple(axis % rank for axis in given)


def fill_in_shape(shape: Shape, size: int) -> Shape:
    """The shape of `size` elements, in which -1 stands for the length that is left."""
    known = math.prod(length for length in shape if length != -1)
    filled = tuple(size // known if length == -1 and known else length for length in shape)
    if shape.count(-1) > 1 or min(filled, default=0) < 0 or math.prod(filled) != size:
        raise InvalidArgumentError(f"cannot reshape an array of size {size} into shape {shape}")
    return filled


class Layout(NamedTuple):
    """`steps` and `start`, the place of index 0, are in elements."""

    shape: Shape
    steps: Shape
    start: int

    @staticmethod
    def contiguous(shape: Shape, start: int = 0) -> Layout:
        steps = [1] * len(shape)
        for axis in range(len(shape) - 1, 0, -1):
            steps[axis - 1] = steps[axis] * max(shape[axis], 1)
        return Layout(shape, tuple(steps), start)

    def is_contiguous(self) -> bool:
        dense = Layout.contiguous(self.shape).steps
        return 0 in self.shape or all(n == 1 or a == b for n, a, b in zip(*self[:2], dense))

    def span(self) -> tuple[int, int]:
        """The lowest element's place, and that after the highest. The array is not empty."""
        reaches = [(length - 1) * step for length, step in zip(self.shape, self.steps)]
        low = self.start + sum(reach for reach in reaches if reach < 0)
        return low, low + sum(map(abs, reaches)) + 1

    def transpose(self, axes: Shape) -> Layout:
        shape = tuple(self.shape[axis] for axis in axes)
        return Layout(shape, tuple(self.steps[axis] for axis in axes), self.start)

    def broadcast(self, shape: Shape) -> Layout:
        """Like NumPy's assignment, this also drops leading axes of length 1."""
        extra = len(shape) - len(self.shape)
        own = [(1, 0)] * extra + list(zip(self.shape, self.steps))
        lengths = (1,) * -extra + shape
        if any(length not in (1, wanted) for (length, _), wanted in zip(own, lengths)):
            raise InvalidArgumentError(f"cannot broadcast shape {self.shape} to shape {shape}")
        steps = tuple(0 if length == 1 else step for length, step in own[max(-extra, 0) :])
        return Layout(shape, steps, self.start)

    def select(self, key: Any) -> Layout:
        """NumPy's basic indexing."""
        axes = iter(zip(self.shape, self.steps))
        shape, steps, start = [], [], self.start
        for item in _expand_key(key, len(self.shape)):
            length, step = (1, 0) if item is None else next(axes)
            if item is None or isinstance(item, slice):
                kept = range(length)[item or slice(None)]
                shape.append(len(kept))
                steps.append(step * kept.step if len(kept) > 1 else step)
                start += step * kept.start if kept else 0
            elif -length <= item < length:
                start += step * (item % length)
            else:
                raise IndexError(f"index {item} is out of bounds for an axis of length {length}")
        return Layout(tuple(shape), tuple(steps), start)


def _expand_key(key: Any, rank: int) -> list[int | slice | None]:
    """An integer or a slice for each axis, and None for each new one."""
    items: list[Any] = list(key) if isinstance(key, tuple) else [key]
    for i, item in enumerate(items):
        if isinstance(item, (int, np.integer)) and not isinstance(item, bool):
            items[i] = int(item)
        elif not (item is None or item is Ellipsis or isinstance(item, slice)):
            raise UnsupportedError(
                f"an index of type {type(item).__name__} is not supported on a device; "
                "use integers, slices, None and ..., or index the result of get()"
            )
    if Ellipsis not in items:
        items.append(Ellipsis)
    left = rank - sum(item is not None and item is not Ellipsis for item in items)
    if left < 0 or items.count(Ellipsis) > 1:
        raise IndexError(f"too many indices for an array of {rank} dimensions")
    at = items.index(Ellipsis)
    return items[:at] + [slice(None)] * left + items[at + 1 :]
