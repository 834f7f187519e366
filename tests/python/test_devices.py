"""Choosing devices, and the order of work on queues."""

import ctypes
import os
import pickle
import subprocess
import sys
import threading

import gpucore
import numpy as np
import pytest
from gpucore import _abi
from gpucore._library import core, gpublas, gpufft

SLOW = """
kernel void slow(global uint *x, uint rounds) {
  uint value = 1;
  for (uint i = 0; i < rounds; i++)
    value = (value ^ (value >> 7)) * 1664525u + 1013904223u;
  x[0] = 7;
  x[1] = value;
}
"""


@pytest.fixture
def start_slow_work():
    """Writes 7 to x[0], some tenths of a second from now."""
    device = gpucore.current_device()
    if not device.compiler:
        pytest.skip("the device has no compiler")
    kernel = gpucore.Program(SLOW).slow
    kernel(1, 1, gpucore.zeros(2, "i4"), 0).wait()
    rounds = 10**8 if device.type == "cpu" else 10**7
    return lambda x, **options: kernel(1, 1, x, rounds, **options)


def test_the_bindings_match_the_libraries():
    for library, table in [(core, _abi.CORE), (gpufft, _abi.FFT), (gpublas, _abi.BLAS)]:
        assert all(callable(getattr(library, name)) for name in table)
    info = core.device_get_info(gpucore.Device()._pointer).contents
    assert info.size == ctypes.sizeof(_abi.DeviceInfo)


def test_selectors():
    for device in gpucore.devices():
        assert gpucore.Device(device.id.upper()) is pickle.loads(pickle.dumps(device)) is device
    with pytest.raises(gpucore.NoDeviceError, match=gpucore.Device().id):
        gpucore.Device("nothing like it")


def test_blocks_nest_and_contexts_do_not_mix():
    outer = gpucore.current_device()
    others = [device for device in gpucore.devices() if device is not outer]
    if not others:
        pytest.skip("there is one device")
    a = gpucore.zeros(2)
    with others[0]:
        b = gpucore.zeros(2)
        with gpucore.Queue(outer):
            assert gpucore.current_device() is outer
        assert (b.device, a.copy().device) == (others[0], outer)
    assert gpucore.current_device() is outer
    with pytest.raises(ValueError, match="another context"):
        a + b
    with pytest.raises(ValueError, match="queue"):
        a.copy(queue=b.device.queue)
    assert gpucore.asarray(b, device=outer).device is outer


def test_an_array_orders_its_uses_across_queues(start_slow_work):
    x, first, second = gpucore.zeros(2, "i4"), gpucore.Queue(), gpucore.Queue()
    start = first.record()
    end = start_slow_work(x, queue=first)
    with second:
        y = x.copy()
    assert y.get()[0] == 7
    assert end.seconds_since(start) > 0


def test_synchronize_waits_for_every_queue(start_slow_work):
    queue = gpucore.Queue()
    event = start_slow_work(gpucore.zeros(2, "i4"), queue=queue)
    gpucore.synchronize()
    assert event.done


def test_other_threads_run_during_a_wait(start_slow_work):
    """This thread never yields by itself, so only the wait can let the other in."""
    gate, seen = threading.Lock(), []
    gate.acquire()
    thread = threading.Thread(target=lambda: gate.acquire() and seen.append(waiting))
    thread.start()
    interval = sys.getswitchinterval()
    sys.setswitchinterval(100)
    try:
        event, waiting = start_slow_work(gpucore.zeros(2, "i4")), True
        gate.release()
        event.wait()
        waiting = False
    finally:
        sys.setswitchinterval(interval)
    thread.join()
    assert seen == [True]


def run_python(code, **environment):
    command = [sys.executable, "-c", "import gpucore, os\n" + code]
    return subprocess.run(command, env=os.environ | environment, capture_output=True, text=True)


def test_a_forked_child_gets_an_error_and_exit_is_quiet():
    done = run_python(
        "a = gpucore.zeros(4)\n"
        "if os.fork() == 0:\n"
        "    try: a.get()\n"
        "    except gpucore.ForkedError: os._exit(7)\n"
        "print(os.waitstatus_to_exitcode(os.wait()[1]))\n"
        "b = a.copy()\n",
        PYTHONWARNINGS="ignore",
    )
    assert (done.returncode, done.stdout, done.stderr) == (0, "7\n", "")


def test_missing_libraries_are_named(tmp_path):
    done = run_python("", GPUCORE_LIBRARY_PATH=str(tmp_path))
    assert "ImportError: libgpucore.so.0 is not in GPUCORE_LIBRARY_PATH" in done.stderr


def test_threads_share_a_device():
    results = {}

    def work(n):
        with gpucore.Queue(device):
            results[n] = gpucore.fft.fft(gpucore.asarray(np.full((3, 8), n, "c8"))).get()[0, 0]

    device = gpucore.current_device()
    threads = [threading.Thread(target=work, args=(n,)) for n in range(8)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert results == {n: 8 * n for n in range(8)}
