"""The examples, built against an installation. Each checks its own result."""

import ctypes.util
import os
import shutil
import sys
from pathlib import Path

import numpy as np
import pytest


@pytest.mark.parametrize(
    "name",
    [
        "vector-add",
        "fft-round-trip",
        "matrix-product",
        "image-convolution",
        "poisson",
        "conjugate-gradients",
    ],
)
def test_example(installed, name):
    assert ": error " in installed.run(installed.make(name))


def test_an_opencl_program_adopts_routines(installed):
    if not ctypes.util.find_library("OpenCL") or "opencl:" not in installed.run(
        "gpucore-info", "-l"
    ):
        pytest.skip("there is no OpenCL loader or device")
    assert ": error " in installed.run(installed.make("adopt-opencl"))


def test_a_cuda_program_adopts_routines(installed):
    if not Path(os.environ.get("CUDA", "/usr/local/cuda"), "include/cuda.h").exists():
        pytest.skip("there is no CUDA toolkit")
    program = installed.make("adopt-cuda")
    if "cuda:0" not in installed.run("gpucore-info", "-l"):
        pytest.skip("it builds, but there is no CUDA device")
    assert ": error " in installed.run(program)


def test_a_plugin_built_out_of_tree(installed):
    code = (
        "import gpucore\n"
        "a = gpucore.zeros(4, 'i4')\n"
        "a[1:3] = [5, 6]\n"
        "a.device.queue.record().wait()\n"
        "print(a.device.id, a.copy().get())\n"
    )
    settings = {"GPUCORE_BACKEND_PATH": installed.make("host.so").parent, "GPUCORE_DEVICE": "host"}
    assert "Host memory" in installed.run("gpucore-info", "-l", **settings)
    output = installed.run(sys.executable, "-c", code, PYTHONPATH=installed.python_path, **settings)
    assert output == "host:0 [0 5 6 0]\n"


def test_mpi_ranks_agree_with_one_process(installed):
    if not shutil.which("mpicc") or "Open MPI" not in installed.run("mpirun", "--version"):
        pytest.skip("Open MPI is not installed")
    program, shape = installed.make("mpi-fft"), (8, 10, 4)  # Three ranks get unequal slabs.
    x = np.random.default_rng(0).standard_normal((*shape, 2), "f4").view("c8")[..., 0]
    x.tofile(installed.folder / "input")

    def transform(ranks):
        mpirun = [
            "mpirun",
            "--allow-run-as-root",
            "--oversubscribe",
            "--host",
            f"localhost:{ranks}",
        ]
        mpirun += ["--mca", "pml", "ob1", "--mca", "btl", "self,vader", "-n", ranks]
        installed.run(*mpirun, program, *shape, "input", f"output-{ranks}")
        return np.fromfile(installed.folder / f"output-{ranks}", "c8").reshape(shape)

    alone = transform(1)
    bound = 4e-7 * np.linalg.norm(alone)
    assert np.linalg.norm(alone - np.fft.fftn(x.astype("c16"))) < bound
    for ranks in (2, 3):
        assert np.linalg.norm(transform(ranks) - alone) < bound
