#!/usr/bin/env python3
"""Times gpucore's int32 gemm beside CuPy's on a CUDA device, and beside NumPy's on any other.

No BLAS has an integer gemm, so gpucore-compare has no peer for it.
"""

import argparse
import importlib
import json
import statistics
import subprocess
import time

import numpy as np


def time_numpy(n: int) -> float:
    """One product in ms. It takes seconds, so once is enough."""
    a, b = np.random.default_rng(0).integers(-(2**31), 2**31, (2, n, n), dtype=np.int32)
    start = time.perf_counter()
    np.matmul(a, b)
    return 1e3 * (time.perf_counter() - start)


def time_cupy(n: int) -> float:
    """The median of seven products in ms, by the device's clock."""
    cupy = importlib.import_module("cupy")
    benchmark = importlib.import_module("cupyx.profiler").benchmark
    values = np.random.default_rng(0).integers(-(2**31), 2**31, (2, n, n), dtype=np.int32)
    a, b = cupy.asarray(values)
    times = benchmark(cupy.matmul, (a, b), n_warmup=2, n_repeat=7).gpu_times[0]
    return 1e3 * float(statistics.median(times))


def main() -> None:
    """Prints a line for each size."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("bench", help="the path of gpucore-bench")
    parser.add_argument("sizes", type=int, nargs="+")
    args = parser.parse_args()

    command = [args.bench, "gemm", "--json", *(f"{n},int32" for n in args.sizes)]
    report = json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)
    on_cuda = report["device"]["backend"] == "cuda"
    peer, time_peer = ("CuPy", time_cupy) if on_cuda else ("NumPy", time_numpy)
    print(report["device"]["name"])
    for n, case in zip(args.sizes, report["tables"][0]["cases"], strict=True):
        ours, theirs = case["ms"], time_peer(n)
        print(f"{n}: gpucore {ours:.4g} ms, {peer} {theirs:.4g} ms, ratio {theirs / ours:.2f}")


if __name__ == "__main__":
    main()
