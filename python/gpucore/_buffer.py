"""Device memory, and the order of its uses on different queues."""

from __future__ import annotations

import sys
from collections import deque
from collections.abc import Sequence

from ._device import Device, Event, Queue, choose_queue
from ._errors import Error, InvalidArgumentError, OutOfMemoryError
from ._library import Handle, core


class Buffer:
    """`queue` had the memory last. `home`, if set, is the queue of another library that shares the
    memory and may use it at any time: our work starts after that queue's, and ends before."""

    __slots__ = ("device", "handle", "home", "queue")

    def __init__(self, device: Device, pointer: int, home: Queue | None = None) -> None:
        self.handle = Handle(pointer, core.buffer_unref)
        self.device = device
        self.queue = self.home = home

    @classmethod
    def allocate(cls, device: Device, size: int) -> Buffer:
        if size > sys.maxsize:
            raise OutOfMemoryError(f"no device can hold {size} bytes")
        release_loans()
        return cls(device, core.buffer_new(device._context, size))

    @property
    def native(self) -> int:
        return int(core.buffer_get_native(self.handle.pointer) or 0)

    def move_to(self, queue: Queue) -> None:
        last = self.queue
        if last is not None and last is not queue:
            queue.wait_for(last.record())
        self.queue = queue


def start_work(
    buffers: Sequence[Buffer], queue: Queue | None, device: Device | None = None
) -> Queue:
    """Chooses the queue for work on these buffers, and orders it after their earlier uses."""
    device = device or buffers[0].device
    home = None
    for buffer in buffers:
        if buffer.device is not device:
            raise InvalidArgumentError(
                f"an array is on {buffer.device!r} and the work on {device!r}, in another context; "
                "move it with gpucore.asarray(a, device=...)"
            )
        home = home or buffer.home
    queue = choose_queue(device, queue, home)
    for buffer in buffers:
        if buffer.queue is not queue:
            buffer.move_to(queue)
    return queue


def end_work(buffers: Sequence[Buffer]) -> None:
    for buffer in buffers:
        if buffer.home is not None:
            buffer.move_to(buffer.home)


# The owners of borrowed memory that queued work may still use.
_loans: deque[tuple[Event, object]] = deque()


class BorrowedBuffer(Buffer):
    """Memory that stays allocated only while its owner lives."""

    __slots__ = ("owner",)

    def __init__(self, home: Queue, native: int, size: int, owner: object) -> None:
        self.owner = owner
        self.queue = None
        release_loans()
        pointer = core.buffer_adopt(home.device._context, native, size, None, None)
        super().__init__(home.device, pointer, home)

    def __del__(self) -> None:
        if self.queue is not None and not sys.is_finalizing():
            try:
                _loans.append((self.queue.record(), self.owner))
            except Error:  # The device is lost, and runs nothing more.
                return


def release_loans() -> None:
    """Lets go of the owners whose memory is no longer in use, oldest first."""
    try:
        while _loans:
            loan = _loans.popleft()
            if not loan[0].done:
                _loans.appendleft(loan)
                return
    except (Error, IndexError):  # A lost device, or another thread took the last one.
        return
