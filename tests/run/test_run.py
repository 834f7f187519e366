"""gpucore-run, on a program of our own that checks its results, and on NumPy."""

import os
import re
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import numpy
import pytest

BUILD = Path(os.environ.get("GPUCORE_BUILD_DIR", "build")).resolve()
RUN, CALLS = BUILD / "tools/run/gpucore-run", BUILD / "tests/run/calls"


def run(*args, tool=RUN, **settings):
    command = [tool, *map(str, args)]
    return subprocess.run(command, capture_output=True, text=True, env=os.environ | settings)


def report(*args, **options):
    """The whole text, and for each function its calls and those on the device."""
    done = run("--report", *args, **options)
    assert done.returncode == 0, done.stderr
    rows = re.findall(r"^(\w+) +(\d+) +(\d+) +[\d.]+ +[\d.]+$", done.stderr, re.MULTILINE)
    return done.stderr, {name: (int(calls), int(ours)) for name, calls, ours in rows}


def test_every_planner_and_kind():
    _, rows = report("--force", "device", CALLS, "transforms")
    assert rows["fftw_execute"] == (20, 19)
    assert rows["fftwf_execute_dft_r2c"] == (1, 1)


def test_products():
    _, rows = report("--force", "device", CALLS, "products")
    assert len(rows) == 5
    assert [sum(column) for column in zip(*rows.values())] == [100, 100]


def test_threads_share_a_plan():
    assert report("--force", "device", CALLS, "threads")[1]["fftw_execute_dft"] == (50, 50)


def test_a_forked_child_keeps_to_the_host():
    assert report("--force", "device", CALLS, "fork")[1]["fftw_execute"] == (3, 2)


@pytest.mark.parametrize("options", [[], ["--force", "host"]])
def test_small_calls_open_no_device(options):
    text, rows = report(*options, CALLS, "products")
    assert [sum(column) for column in zip(*rows.values())] == [100, 0]
    assert "none was opened" in text
    assert run(*options, CALLS, "transforms").returncode == 0


def test_without_a_device_the_host_does_it_all():
    text, rows = report("--force", "device", "--device", "no-such-device", CALLS, "transforms")
    assert rows["fftw_execute"] == (20, 0)
    assert "No device matches" in text


def test_a_device_that_fails_leaves_the_work_to_the_host(tmp_path):
    """The stand-in driver builds no kernel of ours."""
    driver = shutil.copy(os.environ["STAND_IN"], tmp_path / "libgpu.so")
    options = ["--force", "device", "--device", "opencl"]
    drivers = {"OCL_ICD_VENDORS": str(driver), "OCL_ICD_FILENAMES": ""}
    text, rows = report(*options, CALLS, "products", **drivers)
    assert [sum(column) for column in zip(*rows.values())] == [100, 0]
    assert "Calls were left to the host" in text


def test_a_library_that_python_loads_late():
    script = (
        "import numpy as n; a = n.arange(12.).reshape(3, 4); assert (a @ a.T[:, :2])[2, 1] == 214"
    )
    _, rows = report("--force", "device", sys.executable, "-c", script)
    if Path(numpy.__file__).parent.with_name("numpy.libs").exists():
        pytest.skip("this NumPy's BLAS has names of its own")
    assert rows["cblas_dgemm"] == (1, 1)


def test_it_says_when_nothing_was_intercepted():
    assert "Nothing was intercepted" in report("true")[0]


@pytest.mark.parametrize("options", [[], ["--report"]])
def test_the_program_keeps_its_arguments_and_its_end(options):
    done = run(*options, "sh", "-c", 'printf %s "$1"; exit 3', "sh", "--report a'b")
    assert (done.returncode, done.stdout) == (3, "--report a'b")
    assert run(*options, "sh", "-c", "kill -TERM $$").returncode == -signal.SIGTERM
    assert run(*options, "no-such-program").returncode == 127


def test_it_runs_from_a_folder_with_a_blank(tmp_path):
    folder = tmp_path / "my tools"
    folder.mkdir()
    for name in "gpucore-run", "libgpucore-run.so":
        shutil.copy(RUN.with_name(name), folder)
    libraries = ":".join([*map(str, BUILD.glob("libgpu*")), os.environ.get("LD_LIBRARY_PATH", "")])
    _, rows = report(CALLS, "fork", tool=folder / "gpucore-run", LD_LIBRARY_PATH=libraries)
    assert rows["fftw_execute"] == (3, 0)


@pytest.mark.parametrize("args", [[], ["--report"], ["--force", "both", "true"]])
def test_wrong_use_is_one_line(args):
    done = run(*args)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
