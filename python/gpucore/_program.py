"""Users' own kernels."""

from __future__ import annotations

import ctypes
import itertools
from typing import Any

from . import _abi
from ._arguments import LocalMemory, Parameter
from ._buffer import Buffer, end_work, start_work
from ._device import Device, Event, Queue, as_device
from ._errors import InvalidArgumentError
from ._layout import ShapeLike, as_shape
from ._library import Handle, c_text, core

__all__ = ["Kernel", "LocalMemory", "Program"]

_LANGUAGES = ("opencl", "cuda", "ptx")  # In the order of GpucoreLanguage.


def _make_range(global_size: ShapeLike, local_size: ShapeLike | None) -> _abi.Range:
    whole = as_shape(global_size)
    group = (0,) * len(whole) if local_size is None else as_shape(local_size)
    if not 1 <= len(whole) <= 3 or len(group) != len(whole):
        raise InvalidArgumentError(
            f"global size {whole} and local size {local_size} need the same 1 to 3 dimensions"
        )
    return _abi.Range(ctypes.sizeof(_abi.Range), len(whole), 0, whole, group)


class Kernel:
    """A kernel of a Program."""

    def __init__(self, program: Program, name: str) -> None:
        pointer = core.kernel_new(program._handle.pointer, c_text(name))
        self._handle = Handle(pointer, core.kernel_unref)
        self.name, self.device = name, program._device
        self._parameters = [
            Parameter(name, i, core.kernel_get_parameter(pointer, i).contents)
            for i in range(core.kernel_get_parameter_count(pointer))
        ]

    def __call__(
        self,
        global_size: ShapeLike,
        local_size: ShapeLike | None,
        *args: Any,
        queue: Queue | None = None,
    ) -> Event:
        """Queues a launch of `global_size` work-items in all, and returns the event of its end.

        A `local_size` of None lets the library choose. Pointers take contiguous arrays on the
        device, None or LocalMemory. Numbers are converted to the parameter's type if they fit it.
        """
        if len(args) != len(self._parameters):
            raise TypeError(f"{self.name} takes {len(self._parameters)} arguments, not {len(args)}")
        work_items = _make_range(global_size, local_size)
        packed = (_abi.Arg * len(args))()
        held = [p.pack(value, arg) for p, value, arg in zip(self._parameters, args, packed)]
        buffers = [item for item in held if isinstance(item, Buffer)]
        queue = start_work(buffers, queue, self.device)
        core.queue_launch(
            queue._handle.pointer, self._handle.pointer, work_items, packed, len(args)
        )
        end_work(buffers)
        return queue.record()

    def __repr__(self) -> str:
        return f"<gpucore.Kernel {self.name} on {self.device.id}>"


class Program:
    """Source compiled for a device. Its kernels are attributes, and items: `program["name"]`.

    `language` is "opencl" (OpenCL C, on every backend), "cuda" or "ptx". `options` go to the
    compiler, as in "-DN=4". `build_log` has its warnings.
    """

    def __init__(
        self,
        source: str,
        options: str = "",
        *,
        language: str = "opencl",
        device: Device | str | None = None,
    ) -> None:
        if language not in _LANGUAGES:
            raise InvalidArgumentError(f"the language is one of {_LANGUAGES}, not {language!r}")
        self._device = as_device(device)
        pointer = core.program_new(
            self._device._context, _LANGUAGES.index(language), c_text(source), c_text(options)
        )
        self._handle = Handle(pointer, core.program_unref)
        self._kernels: dict[str, Kernel] = {}
        self.build_log: str = core.program_get_log(pointer).decode(errors="replace")
        names = itertools.takewhile(bool, core.program_get_kernel_names(pointer))
        self.kernel_names: tuple[str, ...] = tuple(name.decode() for name in names)

    def __getitem__(self, name: str) -> Kernel:
        if name not in self._kernels:
            self._kernels[name] = Kernel(self, name)
        return self._kernels[name]

    def __getattr__(self, name: str) -> Kernel:
        names = vars(self).get("kernel_names", ())
        if name not in names:
            raise AttributeError(f"the program has no kernel {name!r}; it has {list(names)}")
        return self[name]
