"""Devices, their queues, and events."""

from __future__ import annotations

import ctypes
import threading
import weakref
from contextvars import ContextVar
from typing import Any, ClassVar

from . import _abi
from ._errors import InvalidArgumentError
from ._library import Handle, c_text, core

# What the `with` statements around the caller chose, innermost last.
chosen: ContextVar[tuple[Device | Queue, ...]] = ContextVar("gpucore", default=())

_lock = threading.RLock()
_queues: weakref.WeakSet[Queue] = weakref.WeakSet()


class Device:
    """A device, opened when it is first used. In a `with` block, new arrays and programs go to it.

    `selector` is as for $GPUCORE_DEVICE, which None stands for: "cuda", "opencl:1", "pocl", "gpu",
    "cpu" or part of a name. The best match is taken, among those with the required capabilities.
    """

    id: str
    backend: str
    name: str
    vendor: str
    type: str
    fp64: bool
    compiler: bool
    compute_units: int
    global_memory: int
    max_allocation: int
    local_memory: int
    max_work_group_size: int

    _known: ClassVar[dict[int, Device]] = {}
    _adopted: ClassVar[weakref.WeakValueDictionary[tuple[int, int], Device]]
    _adopted = weakref.WeakValueDictionary()
    _pointer: int
    _handle: Handle | None = None
    _queue: Queue | None = None

    def __new__(
        cls, selector: str | None = None, *, fp64: bool = False, compiler: bool = False
    ) -> Device:
        required = fp64 * _abi.CAPABILITY_FP64 | compiler * _abi.CAPABILITY_COMPILER
        return cls._at(core.find_device(c_text(selector or ""), required))

    @classmethod
    def _describe(cls, pointer: int) -> Device:
        self = object.__new__(cls)
        self._pointer = pointer
        info = core.device_get_info(pointer).contents
        for name in ("id", "backend", "name", "vendor"):
            setattr(self, name, getattr(info, name).decode(errors="replace"))
        self.type = {0: "gpu", 1: "cpu"}.get(info.type, "other")
        self.fp64 = bool(info.capabilities & _abi.CAPABILITY_FP64)
        self.compiler = bool(info.capabilities & _abi.CAPABILITY_COMPILER)
        self.compute_units, self.max_work_group_size = info.compute_units, info.max_work_group_size
        self.global_memory, self.max_allocation = info.global_memory, info.max_allocation
        self.local_memory = info.local_memory
        return self

    @classmethod
    def _at(cls, pointer: int) -> Device:
        return cls._known.get(pointer) or cls._known.setdefault(pointer, cls._describe(pointer))

    @classmethod
    def _adopt_opencl(cls, context: int, device: int) -> Device:
        """The device, working in someone else's cl_context."""
        with _lock:
            self = cls._adopted.get((context, device))
            if self is None:
                pointer = core.context_adopt(_abi.NATIVE_OPENCL, context, device)
                handle = Handle(pointer, core.context_unref)
                self = cls._adopted[context, device] = cls._describe(
                    core.context_get_device(pointer)
                )
                self._handle = handle
            return self

    @property
    def _context(self) -> int:
        with _lock:
            if self._handle is None:
                self._handle = Handle(core.context_new(self._pointer), core.context_unref)
            return self._handle.pointer

    @property
    def _native_api(self) -> int:
        return int(core.context_get_native_api(self._context))

    @property
    def queue(self) -> Queue:
        """Where work goes unless another queue is chosen."""
        if self._queue is None:
            with _lock:
                self._queue = self._queue or Queue(self)
        return self._queue

    def __enter__(self) -> Device:
        chosen.set((*chosen.get(), self))
        return self

    def __exit__(self, *_: object) -> None:
        chosen.set(chosen.get()[:-1])

    def __reduce__(self) -> tuple[Any, ...]:
        return Device, (self.id,)

    def __repr__(self) -> str:
        return f"<gpucore.Device {self.id}: {self.name}>"


def devices() -> list[Device]:
    """Every device of every backend, best first."""
    count = ctypes.c_uint()
    return [Device._at(pointer) for pointer in core.get_devices(count)[: count.value]]


def current_device() -> Device:
    """The device of the innermost `with` block, or else the default one."""
    if not (stack := chosen.get()):
        return Device()
    return stack[-1] if isinstance(stack[-1], Device) else stack[-1].device


def as_device(device: Device | str | None, queue: Queue | None = None) -> Device:
    """What a `device=` argument means, beside a `queue=`."""
    if device is None:
        return queue.device if queue else current_device()
    return device if isinstance(device, Device) else Device(device)


class Queue:
    """Runs work in order, while the host goes on. In a `with` block, work goes to it by default.

    An array orders its own uses: work on it waits for the queue that had it last.
    """

    def __init__(self, device: Device | str | None = None) -> None:
        self.device = as_device(device)
        self._start(core.queue_new(self.device._context), None)

    def _start(self, pointer: int, owner: object) -> None:
        self._handle = Handle(pointer, core.queue_unref)
        self._owner = owner  # After the handle, so that it is released after it.
        with _lock:
            _queues.add(self)

    @classmethod
    def from_native(
        cls, native: int, device: Device | str | None = None, owner: object = None
    ) -> Queue:
        """Wraps a CUstream or an in-order cl_command_queue, and keeps its `owner` alive."""
        self = object.__new__(cls)
        self.device = as_device(device)
        self._start(core.queue_adopt(self.device._context, native), owner)
        return self

    @property
    def native(self) -> int:
        """The CUstream or cl_command_queue."""
        return int(core.queue_get_native(self._handle.pointer) or 0)

    def finish(self) -> None:
        """Waits for all work on the queue."""
        core.queue_finish(self._handle.pointer)

    def record(self) -> Event:
        """An event that completes when all work now on the queue has."""
        return Event(core.queue_record(self._handle.pointer))

    def wait_for(self, event: Event) -> None:
        """Holds later work back until the event completes. The host does not wait."""
        core.queue_wait_for(self._handle.pointer, event._handle.pointer)

    def __enter__(self) -> Queue:
        chosen.set((*chosen.get(), self))
        return self

    def __exit__(self, *_: object) -> None:
        chosen.set(chosen.get()[:-1])

    def __repr__(self) -> str:
        return f"<gpucore.Queue on {self.device.id}>"


def choose_queue(device: Device, queue: Queue | None, preferred: Queue | None = None) -> Queue:
    """The caller's queue, else that of a `with` block, else `preferred`, else the device's own."""
    if queue is None:
        for choice in reversed(chosen.get()):
            if isinstance(choice, Queue) and choice.device is device:
                return choice
        return preferred or device.queue
    if queue.device is not device:
        raise InvalidArgumentError(f"the queue is on {queue.device!r}, and the work on {device!r}")
    return queue


class Event:
    """A point in a queue's work. Launches and Queue.record() make them."""

    def __init__(self, pointer: int) -> None:
        self._handle = Handle(pointer, core.event_unref)

    def wait(self) -> None:
        """Waits until the queue has reached the event."""
        core.event_wait(self._handle.pointer)

    @property
    def done(self) -> bool:
        """Whether the queue has reached the event."""
        complete = ctypes.c_int()
        core.event_query(self._handle.pointer, complete)
        return bool(complete.value)

    def seconds_since(self, start: Event) -> float:
        """Waits for both events, and gives the time between them by the device's clock."""
        seconds = ctypes.c_double()
        core.event_elapsed(start._handle.pointer, self._handle.pointer, seconds)
        return seconds.value


def synchronize() -> None:
    """Waits for all work on every queue."""
    with _lock:
        queues = list(_queues)
    for queue in queues:
        queue.finish()
