"""Finds the C libraries and calls them. ctypes releases the GIL for each call."""

from __future__ import annotations

import ctypes
import os
from collections.abc import Callable, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

from . import _abi
from ._errors import BY_CODE, Error, InvalidArgumentError

# `meson install` writes the way from this folder to the libraries here.
_INSTALLED_AT = Path(__file__).resolve().with_name("library-path.txt")


def _load(file: str) -> ctypes.CDLL:
    chosen = os.environ.get("GPUCORE_LIBRARY_PATH", "")
    folders = [Path(folder).resolve() for folder in chosen.split(os.pathsep) if folder]
    if not chosen and _INSTALLED_AT.exists():
        folders = [_INSTALLED_AT.parent / _INSTALLED_AT.read_text().strip()]
    path = next((str(folder / file) for folder in folders if (folder / file).exists()), None)
    if chosen and not path:
        raise ImportError(f"{file} is not in GPUCORE_LIBRARY_PATH, which is {chosen}")
    try:
        return ctypes.CDLL(path or file)
    except OSError as error:
        raise ImportError(
            f"{error}. This package needs gpucore's C libraries: install them, or set "
            "GPUCORE_LIBRARY_PATH to their folder."
        ) from None


def _take_error(address: ctypes.c_void_p) -> Error:
    found = ctypes.cast(address, ctypes.POINTER(_abi.GError)).contents
    error = BY_CODE.get(found.code, Error)(found.message.decode(errors="replace"))
    core.dll.g_error_free(address)
    return error


def _raising(function: Callable[..., Any]) -> Callable[..., Any]:
    def call(*args: Any) -> Any:
        error = ctypes.c_void_p()
        result = function(*args, error)
        if not result:
            raise _take_error(error)
        return result

    return call


class Library:
    """A C library, loaded at its first use. Its functions, less their prefix, are attributes."""

    def __init__(self, file: str, prefix: str, signatures: _abi.Signatures) -> None:
        self._file, self._prefix, self._signatures = file, prefix, signatures

    @cached_property
    def dll(self) -> ctypes.CDLL:
        return _load(self._file)

    def __getattr__(self, name: str) -> Callable[..., Any]:
        if name not in self._signatures:
            raise AttributeError(name)
        result, *parameters = self._signatures[name]
        function: Any = self.dll[self._prefix + name]
        function.restype = result
        function.argtypes = [
            ctypes.POINTER(ctypes.c_void_p) if p is _abi.FAILS else p for p in parameters
        ]
        call: Callable[..., Any] = _raising(function) if _abi.FAILS in parameters else function
        setattr(self, name, call)
        return call


core = Library("libgpucore.so.0", "gpucore_", _abi.CORE)
gpufft = Library("libgpufft.so.0", "gpufft_", _abi.FFT)
gpublas = Library("libgpublas-lite.so.0", "gpublas_", _abi.BLAS)


class Handle:
    """Owns one reference to a C object."""

    __slots__ = ("_unref", "pointer")

    def __init__(self, pointer: int, unref: Callable[[int], None]) -> None:
        self.pointer, self._unref = pointer, unref

    def __del__(self) -> None:
        self._unref(self.pointer)

    def __reduce__(self) -> Any:
        raise TypeError("an object on a device cannot be pickled or copied")


def c_array(c_type: Any, values: Sequence[int]) -> Any:
    return (c_type * len(values))(*values)


def c_text(text: str) -> bytes:
    """C would end the text at a NUL and say nothing."""
    if "\0" in text:
        raise InvalidArgumentError("the text holds a NUL character")
    return text.encode(errors="surrogateescape")
