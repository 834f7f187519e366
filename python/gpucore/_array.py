"""The array on a device. Its methods hand the work to the modules beside this one."""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import Any, NoReturn

import numpy as np
from numpy.typing import DTypeLike, NDArray

from ._buffer import Buffer
from ._device import Device, Queue
from ._errors import InvalidArgumentError, UnsupportedError
from ._layout import Layout, Shape, as_axes, as_integers, fill_in_shape


class Array:
    """An n-dimensional array in a device's memory. asarray(), empty() and zeros() make them.

    Operations are queued and return at once; get() waits. Slices, `T`, `real` and `imag` are views.
    """

    __slots__ = ("__weakref__", "_buffer", "_dtype", "_layout")
    __array_ufunc__ = None  # So that NumPy leaves `ndarray + Array` to us.

    def __init__(self, buffer: Buffer, dtype: np.dtype[Any], layout: Layout) -> None:
        self._buffer, self._dtype, self._layout = buffer, dtype, layout

    @property
    def shape(self) -> Shape:
        return self._layout.shape

    @property
    def dtype(self) -> np.dtype[Any]:
        return self._dtype

    @property
    def device(self) -> Device:
        return self._buffer.device

    @property
    def ndim(self) -> int:
        return len(self.shape)

    @property
    def size(self) -> int:
        return math.prod(self.shape)

    @property
    def nbytes(self) -> int:
        return self.size * self._dtype.itemsize

    @property
    def strides(self) -> Shape:
        """In bytes, as NumPy's are."""
        return tuple(step * self._dtype.itemsize for step in self._layout.steps)

    @property
    def _offset(self) -> int:
        return self._layout.start * self._dtype.itemsize

    # Copies

    def get(self, *, queue: Queue | None = None) -> NDArray[Any]:
        """Waits for the work on the array, and copies it to the host."""
        return _copies.download(self, queue)

    def astype(self, dtype: DTypeLike, copy: bool = True, *, queue: Queue | None = None) -> Array:
        """A contiguous copy of another type; without `copy`, itself if it has that type."""
        if not copy and np.dtype(dtype) == self._dtype:
            return self
        result = _creation.empty(self.shape, dtype, device=self.device)
        _copies.assign(result, self, queue)
        return result

    def copy(self, *, queue: Queue | None = None) -> Array:
        """A contiguous copy in C order."""
        return self.astype(self._dtype, queue=queue)

    def __copy__(self) -> Array:
        return self.copy()

    def __reduce__(self) -> tuple[Any, ...]:
        return _creation.unpickle, (self.get(), self.device.id)

    def __deepcopy__(self, memo: object) -> Array:
        return self.copy()

    def __array__(self, dtype: DTypeLike = None, copy: bool | None = None) -> NDArray[Any]:
        if copy is False:
            raise InvalidArgumentError("an array on a device cannot reach NumPy without a copy")
        return np.asarray(self.get(), dtype)

    # Views

    def _with(self, layout: Layout) -> Array:
        return Array(self._buffer, self._dtype, layout)

    def reshape(self, *shape: Any) -> Array:
        """A view of a contiguous array, and a copy of any other."""
        lengths = fill_in_shape(as_integers(shape[0] if len(shape) == 1 else shape), self.size)
        dense = self if self._layout.is_contiguous() else self.copy()
        return dense._with(Layout.contiguous(lengths, dense._layout.start))

    def transpose(self, *axes: Any) -> Array:
        """A view with its axes in the given order, or else reversed."""
        given = axes[0] if len(axes) == 1 else axes or None
        order = as_axes(range(self.ndim)[::-1] if given is None else given, self.ndim)
        if len(order) != self.ndim:
            raise InvalidArgumentError(f"axes {order} do not name all {self.ndim} dimensions")
        return self._with(self._layout.transpose(order))

    @property
    def T(self) -> Array:
        return self.transpose()

    def _part(self, part: int) -> Array:
        shape, steps, start = self._layout
        layout = Layout(shape, tuple(2 * step for step in steps), 2 * start + part)
        return Array(self._buffer, np.finfo(self._dtype).dtype, layout)

    @property
    def real(self) -> Array:
        return self._part(0) if self._dtype.kind == "c" else self

    @property
    def imag(self) -> Array:
        if self._dtype.kind == "c":
            return self._part(1)
        return _creation.zeros(self.shape, self._dtype, device=self.device)

    def __getitem__(self, key: Any) -> Array:
        return self._with(self._layout.select(key))

    def __setitem__(self, key: Any, value: Any) -> None:
        _copies.assign(self[key], _creation.as_operand(value, self._dtype, self.device), None)

    def __len__(self) -> int:
        if not self.shape:
            raise TypeError("an array of no dimensions has no length")
        return self.shape[0]

    def __iter__(self) -> Iterator[Array]:
        return (self[i] for i in range(len(self)))

    # Single numbers. These wait.

    def item(self) -> Any:
        """The only element, as a Python number."""
        if self.size != 1:
            raise InvalidArgumentError(f"an array of shape {self.shape} is not a single number")
        return self.get().item()

    def __bool__(self) -> bool:
        return bool(self.item())

    def __int__(self) -> int:
        return int(self.item())

    def __float__(self) -> float:
        return float(self.item())

    def __complex__(self) -> complex:
        return complex(self.item())

    # Arithmetic

    def __add__(self, other: Any) -> Array:
        return _arithmetic.apply("+", self, other)

    def __sub__(self, other: Any) -> Array:
        return _arithmetic.apply("-", self, other)

    def __mul__(self, other: Any) -> Array:
        return _arithmetic.apply("*", self, other)

    def __truediv__(self, other: Any) -> Array:
        return _arithmetic.apply("/", self, other)

    def __radd__(self, other: Any) -> Array:
        return _arithmetic.apply("+", other, self)

    def __rsub__(self, other: Any) -> Array:
        return _arithmetic.apply("-", other, self)

    def __rmul__(self, other: Any) -> Array:
        return _arithmetic.apply("*", other, self)

    def __rtruediv__(self, other: Any) -> Array:
        return _arithmetic.apply("/", other, self)

    def __iadd__(self, other: Any) -> Array:
        return _arithmetic.update("+", self, other)

    def __isub__(self, other: Any) -> Array:
        return _arithmetic.update("-", self, other)

    def __imul__(self, other: Any) -> Array:
        return _arithmetic.update("*", self, other)

    def __itruediv__(self, other: Any) -> Array:
        return _arithmetic.update("/", self, other)

    def __neg__(self) -> Array:
        return self * -1

    def __matmul__(self, other: Any) -> Array:
        return _products.multiply_matrices(self, other, None)

    def __rmatmul__(self, other: Any) -> Array:
        return _products.multiply_matrices(other, self, None)

    def __eq__(self, other: object) -> NoReturn:
        raise UnsupportedError("arrays cannot be compared on a device; compare the result of get()")

    # Other libraries

    @property
    def __cuda_array_interface__(self) -> dict[str, Any]:
        return _cuda.describe(self)

    def __dlpack_device__(self) -> tuple[int, int]:
        return _cuda.get_dlpack_device(self)

    def __dlpack__(
        self,
        *,
        stream: int | None = None,
        max_version: tuple[int, int] | None = None,
        dl_device: tuple[int, int] | None = None,
        copy: bool | None = None,
    ) -> Any:
        if dl_device is not None and tuple(dl_device) != self.__dlpack_device__():
            raise BufferError("an array is exported on its own device only; use get()")
        return _cuda.make_dlpack(self.copy() if copy else self, stream)

    def to_pyopencl(self) -> Any:
        """A pyopencl.array.Array that shares the memory of an array on an OpenCL device."""
        return _opencl.lend(self)

    def __repr__(self) -> str:
        return f"<gpucore.Array {self.shape} {self._dtype} on {self.device.id}>"


# These need the class in their turn.
from . import _arithmetic, _copies, _creation, _cuda, _opencl, _products  # noqa: E402
