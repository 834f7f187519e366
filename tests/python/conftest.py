"""What the tests of the Python package share. They run on the default device."""

import os

import gpucore
import numpy as np
import pytest


@pytest.fixture(autouse=True)
def _device():
    try:
        device = gpucore.Device(fp64=True)
    except gpucore.NoDeviceError as error:
        pytest.skip(str(error))
    with device:
        yield


def pytest_generate_tests(metafunc):
    """A test marked `seeds(N)` runs N times, each with its own `random`; ten times N when large."""
    if mark := metafunc.definition.get_closest_marker("seeds"):
        count = mark.args[0] * (10 if os.environ.get("GPUCORE_TEST_LARGE") == "1" else 1)
        base = 1000 * int(os.environ.get("GPUCORE_TEST_SEED", "0"))
        metafunc.parametrize("random", range(base, base + count), indirect=True)


def pytest_configure(config):
    config.addinivalue_line("markers", "seeds(count): a seeded property test")


@pytest.fixture
def random(request):
    return np.random.default_rng(getattr(request, "param", 0))
