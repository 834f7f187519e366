"""Random arrays and views, the same on the host and on the device, and their comparison."""

import gpucore
import numpy as np

COMPUTED = ["f4", "f8", "c8", "c16", "i4"]


def pick(random, choices):
    return choices[random.integers(len(choices))]


def values(random, shape, dtype):
    """No element is 0, so that any can be a divisor."""
    x = random.uniform(1, 9, shape) * random.choice([-1, 1], shape)
    if np.dtype(dtype).kind == "c":
        x = x + 1j * random.uniform(-9, 9, shape)
    return np.asarray(abs(x) if np.dtype(dtype).kind == "u" else x).astype(dtype)


def view_pair(random, shape, dtype):
    """A NumPy array and a gpucore array of equal values and strides: in any order of axes, with
    steps, gaps and reversals."""
    if random.random() < 0.25:
        host = values(random, shape, dtype)
        return host, gpucore.asarray(host)
    order = random.permutation(len(shape))
    steps = [pick(random, [1, 1, 1, -1, 2, -3]) for _ in shape]
    stored = [shape[axis] * abs(steps[axis]) + random.integers(2) for axis in order]
    host = values(random, stored, dtype)

    def cut(array):
        array = array.transpose(np.argsort(order))
        return array[(*(slice(None, None, step) for step in steps), ...)][(*map(slice, shape), ...)]

    return cut(host), cut(gpucore.asarray(host))


def assert_close(found, expected, ulps=8):
    found = found.get() if isinstance(found, gpucore.Array) else found
    assert (found.shape, found.dtype) == (expected.shape, expected.dtype)
    if expected.dtype.kind in "biu":
        np.testing.assert_array_equal(found, expected)
    else:
        bound = ulps * np.finfo(expected.dtype).eps * np.linalg.norm(expected.ravel())
        assert np.linalg.norm((found - expected).ravel()) <= bound
