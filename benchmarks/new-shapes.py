#!/usr/bin/env python3
"""What a user of scipy.fft waits for: shapes never seen before, and repeated calls on NumPy arrays.

Times are by the host's clock. Run it once with empty caches, as in `XDG_CACHE_HOME=$(mktemp -d)
CUDA_CACHE_DISABLE=1`, and once more with the general kernel cached.
"""

import statistics
import time
import timeit
from collections.abc import Callable
from typing import Any

import gpucore
import numpy as np
import scipy.fft
import scipy.signal

REPEATED = [64, 127, 256, 1000, 1009, 1024, 2**12, 2**14, 20_000, 2**16, 100_000, 2**18, 2**20]
LARGE = [(300, 1000), (720, 1280), (3 * 2**18,), (96, 100, 120)]
LARGE += [(prime,) for prime in (150_001, 200_003, 262_139, 500_009, 4_000_037)]
ROUNDS, ROUND_SECONDS = 15, 0.005

random = np.random.default_rng(1)


def time_once(function: Callable[..., Any], *arguments: Any) -> float:
    start = time.perf_counter()
    function(*arguments)
    gpucore.synchronize()
    return time.perf_counter() - start


def transform_on_device(x: gpucore.Array) -> None:
    gpucore.evaluate(gpucore.fft.fftn(x))


def time_new_shapes() -> None:
    signals = [random.random(n).astype("c8") for n in random.integers(2, 100_001, 50)]
    times = [time_once(transform_on_device, gpucore.asarray(x)) for x in signals]
    print(
        f"fifty new lengths: {sum(times):.2f} s in all. The first took {1e3 * times[0]:.0f} ms,",
        f"and the slowest of the others {1e3 * max(times[1:]):.1f} ms.",
    )
    for shape in LARGE:
        x = gpucore.asarray(random.random(shape).astype("c8"))
        print(f"the first transform of {shape}: {1e3 * time_once(transform_on_device, x):.0f} ms")

    clips = [random.random(n).astype("f4") for n in random.integers(20_000, 400_000, 10)]
    theirs = sum(time_once(scipy.signal.welch, clip) for clip in clips)
    with scipy.fft.set_backend(gpucore.fft, only=True):
        ours = sum(time_once(scipy.signal.welch, clip) for clip in clips)
    print(f"Welch spectra of ten new clips: {ours:.2f} s, and SciPy alone {theirs:.2f} s\n")


def compare_repeated(function: Callable[[Any], Any], x: Any) -> float:
    """SciPy's own time over that with our backend. The two take turns."""
    timer = timeit.Timer(lambda: function(x))
    calls = max(int(ROUND_SECONDS / timer.timeit(2) * 2), 1)
    ratios = []
    for _ in range(ROUNDS):
        with scipy.fft.set_backend(gpucore.fft, only=True):
            ours = timer.timeit(calls)
        ratios.append(timer.timeit(calls) / ours)
    return statistics.median(ratios)


def time_repeated_calls() -> None:
    cases = [(scipy.fft.fft, "c8"), (scipy.fft.fft, "c16")]
    cases += [(scipy.fft.rfft, "f4"), (scipy.fft.rfft, "f8"), (scipy.fft.dct, "f8")]
    print("  length", *(f"{function.__name__} {dtype}".rjust(9) for function, dtype in cases))
    for length in REPEATED:
        ratios = [compare_repeated(f, random.random(length).astype(dtype)) for f, dtype in cases]
        print(f"{length:8}", *(f"{ratio:9.2f}" for ratio in ratios))


if __name__ == "__main__":
    time_new_shapes()
    time_repeated_calls()
