#!/usr/bin/env python3
"""What Python adds to the execution of a cached plan, in microseconds of the host's time.

It times Plan.execute() beside the bare C function called with ready arguments. That call's own cost
in ctypes is measured on a function that does nothing, and counts as Python's.
"""

import ctypes
import time
from collections.abc import Callable

import gpucore
from gpucore import _abi
from gpucore._library import gpufft

CALLS, ROUNDS = 200, 50  # Few enough calls in a row that no driver's queue fills.


def time_calls(functions: dict[str, Callable[[], object]]) -> dict[str, float]:
    samples: dict[str, list[float]] = {name: [] for name in functions}
    for _ in range(ROUNDS):
        for name, function in functions.items():
            gpucore.synchronize()
            start = time.perf_counter()
            for _ in range(CALLS):
                function()
            samples[name].append(1e6 * (time.perf_counter() - start) / CALLS)
    return {name: sorted(times)[ROUNDS // 2] for name, times in samples.items()}


def main() -> None:
    a, plan = gpucore.zeros(256, "c8"), gpucore.fft.Plan(256)
    plan.execute(a)
    [handle] = plan._plans.values()
    data = a._buffer.handle.pointer
    arguments = [
        ctypes.c_void_p(handle.pointer),
        ctypes.c_void_p(a.device.queue._handle.pointer),
        ctypes.byref(_abi.FftBuffers(ctypes.sizeof(_abi.FftBuffers), data, 0, data, 0)),
        None,
    ]
    execute, idle = gpufft.dll.gpufft_plan_execute_with, gpufft.dll.gpufft_plan_get_pass_count
    times = time_calls(
        {
            "Plan.execute": lambda: plan.execute(a),
            "bare": lambda: execute(*arguments),
            "idle": lambda: idle(*arguments),
        }
    )
    in_c = times["bare"] - times["idle"]
    whole = times["Plan.execute"]
    print(f"{a.device.id}: {whole:.1f} us a call, of which {whole - in_c:.1f} us are Python's")


if __name__ == "__main__":
    main()
