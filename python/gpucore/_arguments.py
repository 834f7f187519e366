"""Turns Python values into a kernel's arguments, by its signature."""

from __future__ import annotations

import re
import struct
import sys
from dataclasses import dataclass
from typing import Any

import numpy as np

from . import _abi, _creation
from ._array import Array
from ._buffer import Buffer
from ._errors import InvalidArgumentError
from ._layout import as_shape

_C_TYPES = {"char": "i1", "short": "i2", "int": "i4", "long": "i8", "half": "f2"}
_C_TYPES |= {"float": "f4", "double": "f8"}
_TYPE_NAME = re.compile(rf"(u|unsigned )?({'|'.join(_C_TYPES)})(\d*) ?\*?")


@dataclass(frozen=True)
class LocalMemory:
    """The argument for a `local` pointer: so many bytes for each work-group."""

    nbytes: int


class Parameter:
    def __init__(self, kernel: str, index: int, described: _abi.Parameter) -> None:
        self.type, self.size = described.type, described.value_size
        type_name = described.type_name.decode()
        declaration = f"{type_name} {described.name.decode()}".strip()
        self.title = f"argument {index} of {kernel} ({declaration})"
        # The scalar that it is, is a vector of, or points to, if that is known.
        self.scalar: np.dtype[Any] | None = None
        self.lanes = 1
        if self.type in _abi.SCALAR_TYPES:
            self.scalar = np.dtype(_abi.SCALAR_TYPES[self.type])
        elif match := _TYPE_NAME.fullmatch(type_name):
            code = _C_TYPES[match[2]]
            self.scalar = np.dtype(code.replace("i", "u") if match[1] else code)
            self.lanes = int(match[3] or 1)
        # PTX has neither names nor signs, and shows a pointer as an integer.
        self.untyped = not described.name

    def pack(self, value: Any, arg: _abi.Arg) -> object:
        """Fills `arg`, and returns what must live until the launch: a Buffer, if it is one."""
        if isinstance(value, LocalMemory):
            arg.type, (arg.extent,) = _abi.TYPE_LOCAL, as_shape(value.nbytes)
            return None
        array = _creation.find_on_device(value)
        if array is not None:
            return self._pack_array(array, arg)
        if self.type == _abi.TYPE_BUFFER and value is None:
            arg.type = _abi.TYPE_BUFFER
            return None
        if self.type == _abi.TYPE_BUFFER:
            raise TypeError(f"{self.title} takes an array on the device; see gpucore.asarray()")
        if self.type == _abi.TYPE_LOCAL:
            raise TypeError(f"{self.title} takes a gpucore.LocalMemory")
        if self.type == _abi.TYPE_BYTES:
            data = np.frombuffer(self._to_bytes(value), np.uint8)
            arg.type, arg.extent, arg.value.pointer = _abi.TYPE_BYTES, data.size, data.ctypes.data
            return data
        arg.type = self.type
        arg.value.bits = int.from_bytes(self._convert(value).ljust(8, b"\0"), sys.byteorder)
        return None

    def _pack_array(self, array: Array, arg: _abi.Arg) -> Buffer:
        if not array._layout.is_contiguous():
            raise InvalidArgumentError(f"{self.title} needs an array in C order; pass its copy()")
        if self.type == _abi.TYPE_BUFFER and self.scalar is not None:
            part = array.real.dtype
            same = (part.kind == "f", part.itemsize) == (
                self.scalar.kind == "f",
                self.scalar.itemsize,
            )
            if not same and self.scalar.itemsize > 1:  # As in C, a char pointer takes anything.
                raise TypeError(f"{self.title} cannot take an array of {array.dtype}")
        arg.type, arg.extent = _abi.TYPE_BUFFER, array._offset if array.size else 0
        arg.value.pointer = array._buffer.handle.pointer
        return array._buffer

    def _convert(self, value: Any) -> bytes:
        """One number as the scalar type. A float may be rounded, but nothing else is lost."""
        assert self.scalar is not None
        if isinstance(value, (np.generic, np.ndarray)) and not value.ndim:
            value = value.item()
        if not isinstance(value, (int, float) if self.scalar.kind == "f" else int):
            raise TypeError(f"{self.title} cannot take {value!r}, of type {type(value).__name__}")
        try:
            if self.scalar.kind == "f":
                return struct.pack("=" + self.scalar.char, float(value))
            signed = value < 0 if self.untyped else self.scalar.kind == "i"
            return int(value).to_bytes(self.scalar.itemsize, sys.byteorder, signed=signed)
        except OverflowError:
            raise OverflowError(f"{self.title} cannot hold {value}") from None

    def _to_bytes(self, value: Any) -> bytes:
        """A vector from its numbers, or anything from bytes that the caller laid out."""
        typed = isinstance(value, (np.generic, np.ndarray))
        if isinstance(value, bytes) or (typed and (self.scalar is None or value.dtype.kind == "V")):
            return value if isinstance(value, bytes) else bytes(value.tobytes())
        if self.scalar is None:
            raise TypeError(f"{self.title} has a type unknown here; pass a NumPy scalar or bytes")
        lanes = (value.real, value.imag) if np.iscomplexobj(value) and not np.ndim(value) else value
        lanes = [lanes] if np.ndim(lanes) == 0 else list(lanes)
        if len(lanes) != self.lanes:
            raise TypeError(f"{self.title} takes {self.lanes} numbers, not {len(lanes)}")
        padding = self.size - self.lanes * self.scalar.itemsize  # OpenCL pads three lanes to four.
        return b"".join(map(self._convert, lanes)) + bytes(max(padding, 0))
