"""Fusion changes no meaning. These run again with GPUNUM_FUSE=0, so all three agree with NumPy."""

import gc
import io
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import gpucore
import numpy as np
import pytest
from random_programs import Program
from random_spectra import Spectra

# Compiling takes no time in the simulator, and most of it anywhere else.
SIMULATED = gpucore.current_device().name == "Mock H100"
PROGRAMS = int(os.environ.get("GPUCORE_TEST_PROGRAMS", "60" if SIMULATED else "2"))


@pytest.mark.seeds(PROGRAMS)
def test_random_programs_agree_with_numpy(random):
    Program(random, scale=int(random.choice([1, 1, 4, 9 if SIMULATED else 257]))).run(40)


@pytest.mark.skipif(not SIMULATED and PROGRAMS <= 2, reason="compiles many transforms")
@pytest.mark.seeds(max(PROGRAMS // 3, 1))
def test_random_transforms_agree_with_scipy(random):
    Spectra(random, [2, 5, 8, 12, 17, 32, 33, 64]).run(10)


@pytest.mark.parametrize("shape", [(2, 33075), (57600,)])
def test_arithmetic_rides_on_a_long_real_line(shape):
    x = np.random.default_rng(1).random(shape)
    length, axes = shape[-1], tuple(range(len(shape)))

    def power(xp, x):
        return abs(xp.fft.rfftn(x * xp.arange(length))) ** 2

    def shifted(xp, x):
        return xp.fft.irfftn(x[..., : length // 2 + 1] * 1j, shape, axes) + x

    for function in power, shifted:
        found, expected = function(gpucore, gpucore.asarray(x)).get(), function(np, x)
        np.testing.assert_allclose(found, expected, atol=1e-13 * expected.max())


@pytest.mark.skipif(not SIMULATED, reason="compiles many kernels")
@pytest.mark.seeds(5)
def test_explaining_changes_nothing_and_nothing_is_left(random):
    device, program = gpucore.current_device(), Program(random)
    steps = [*program.steps(), lambda: gpucore.explain(program.pairs[-1][1], file=io.StringIO())]
    program.steps = lambda: steps + steps[-1:] * 20
    gc.collect()
    gpucore.synchronize()
    before = device.memory_usage().used
    program.run(60)
    gpucore.synchronize()
    assert device.memory_usage().used == before


def test_threads_share_an_engine(random):
    device = gpucore.current_device()
    common = gpucore.asarray(np.arange(64, dtype="i4")) * 3

    def work(seed):
        with device, gpucore.Queue():
            if SIMULATED:
                Program(np.random.default_rng(seed)).run(30)
            total = gpucore.zeros(64, "i4")
            for i in range(20):
                total[:] += common + i
                gpucore.evaluate(total)
            return total.get()

    with ThreadPoolExecutor(4) as pool:
        for total in pool.map(work, random.integers(1 << 30, size=8)):
            assert np.array_equal(total, 60 * np.arange(64) + 190)


def test_no_product_is_fused_into_a_sum(random):
    a = gpucore.asarray(random.random(100, "f4"))
    b = a.copy()
    assert not (a * a - b * b).get().any()


def test_a_long_formula_is_cut(random):
    rows = random.integers(-9, 9, (70, 5))
    arrays = [gpucore.asarray(row) for row in rows]
    views = [gpucore.asarray(rows)[i, ::-1] for i in range(70)]
    gpucore.synchronize()
    assert np.array_equal(sum(arrays + views).get(), (rows + rows[:, ::-1]).sum(axis=0))


def test_many_axes_that_do_not_merge(random):
    host = random.integers(0, 9, (2,) * 14)
    a = gpucore.asarray(host)
    assert np.array_equal((a.T + a).get(), host.T + host)


LOOPS = """
import gpucore as xp
x, y = xp.zeros(8, "i8"), xp.asarray([1] * 8)
for i in range(100_000):
    x += y * i
for i in range(100_000):
    x = xp.maximum(x - i, -i) + 1
usage = xp.current_device().memory_usage()
print(int(x[0]), usage.used + usage.idle)
"""


@pytest.mark.skipif(not SIMULATED or "GPUNUM_FUSE" in os.environ, reason="counts fused modules")
def test_long_loops_compile_a_handful_of_kernels(tmp_path):
    environment = os.environ | {"MOCK_CUDA_PTX_DIR": str(tmp_path)}
    output = subprocess.check_output([sys.executable, "-c", LOOPS], env=environment)
    value, peak = map(int, output.split())
    assert value == 100_000
    assert peak < 1 << 20
    assert 2 <= len(list(tmp_path.iterdir())) <= 6


@pytest.mark.skipif(not SIMULATED or "GPUNUM_FUSE" in os.environ, reason="needs riders")
def test_an_explanation_knows_what_is_held():
    z, text = gpucore.asarray(np.ones(64, "c8")), io.StringIO()
    with gpucore.profile(file=io.StringIO()) as steps:
        held = z * 2
        spectrum = gpucore.fft.fft(held)
        gpucore.explain(spectrum, file=text)
    assert len(steps) == 2
    assert "in 2 steps" in text.getvalue()


STARVED = """
import contextlib, gpucore as xp, pytest
x, source, hoard = xp.asarray([1.0] * 4096), xp.asarray([1.0] * 4096), []
with contextlib.suppress(xp.OutOfMemoryError):
    while True:
        hoard.append(xp.empty(4096))
x += 1
y, overtaken = x * 2, source * 2
for ask in (x.get, y.get, overtaken.get):
    pytest.raises(xp.OutOfMemoryError, ask)
xp.synchronize()
source[0] = 7
hoard.clear()
pytest.raises(xp.OutOfMemoryError, overtaken.get)
print(x.get()[0], y.get()[0], source.get()[0])
"""


@pytest.mark.skipif(not SIMULATED or "GPUNUM_FUSE" in os.environ, reason="needs little memory")
def test_what_found_no_memory_can_be_asked_for_again():
    environment = os.environ | {"MOCK_CUDA_MEMORY": str(4 << 20)}
    output = subprocess.check_output([sys.executable, "-c", STARVED], env=environment)
    assert output.split() == [b"2.0", b"4.0", b"7.0"]


@pytest.mark.parametrize("shape", [(64, 40), (3, 54, 33)])
def test_a_transposition_in_strips(random, shape):
    host = random.integers(0, 99, shape).astype("f4")
    a = gpucore.asarray(host).swapaxes(-1, -2)
    assert np.array_equal(
        (a + a.copy()[..., ::-1]).get(), (host + host[..., ::-1, :]).swapaxes(-1, -2)
    )


@pytest.mark.parametrize("dtype", ["u1", "c8"])
def test_rolls_and_joins_along_long_lines(random, dtype):
    def function(xp, x):
        return xp.roll(x, 19, 1) + xp.concatenate([x[:, 30:], x[:, :30] * 2], 1)

    host = random.integers(0, 50, (5, 83)).astype(dtype)
    assert np.array_equal(function(gpucore, gpucore.asarray(host)).get(), function(np, host))
