"""gpucore-calc matmul, against NumPy."""

import itertools

import numpy as np
import pytest

OFFERED = [np.dtype(name) for name in ["f4", "f8", "c8", "c16", "i4"]]


def sample(shape, dtype):
    """Small whole numbers, whose products are exact."""
    random = np.random.default_rng(len(shape))
    values = random.integers(0, 9, shape)
    if np.dtype(dtype).kind == "c":
        values = values - 1j * random.integers(0, 9, shape)
    return np.asarray(values).astype(dtype)


def assert_same(found, expected):
    assert (found.shape, found.dtype) == (expected.shape, expected.dtype)
    assert np.array_equal(found, expected)


@pytest.mark.parametrize(
    ("left", "right"),
    [
        ((5, 7), (7, 3)),
        ((7,), (7,)),
        ((7,), (2, 7, 3)),
        ((2, 5, 7), (7,)),
        ((2, 3, 5, 7), (2, 3, 7, 4)),
        ((2, 1, 3, 1, 5, 7), (4, 3, 1, 7, 2)),
        ((6, 1, 1, 1), (1, 2, 1, 1)),
        ((2, 5, 0), (0, 3)),
        ((0,), (0,)),
        ((0, 5, 7), (7, 3)),
    ],
)
def test_shapes(calc, left, right):
    a, b = sample(left, "f4"), sample(right, "f4")
    assert_same(calc("matmul", a, b), a @ b)


@pytest.mark.parametrize(
    ("left", "right"),
    [
        *itertools.product(["?", "u2", "i4", "u8", "f2", ">c8"], ["i2", "f4"]),
        ("f2", "f2"),
        ("i8", "i8"),
        ("u4", "i4"),
        ("i4", "c8"),
    ],
)
def test_types(calc, left, right):
    a, b = np.asfortranarray(sample((4, 3), left)), sample((3, 5), right)
    if (a @ b).dtype in OFFERED:
        assert_same(calc("matmul", a, b), a @ b)
    else:
        assert "--dtype" in calc.refuses("matmul", a, b)


def test_int32_wraps(calc):
    a, b = np.random.default_rng(0).integers(-(2**31), 2**31, (2, 40, 40), dtype="i4")
    assert_same(calc("matmul", a, b), a @ b)


def test_chosen_type(calc):
    a = sample((3, 3), "i8")
    assert_same(calc("matmul --dtype int32", a, a), (a @ a).astype("i4"))
    assert_same(calc("matmul --dtype float32 --split-float", a, a), (a @ a).astype("f4"))
    assert "complex64" in calc.refuses("matmul --dtype float64", a, a.astype("c8"))
    assert "float64" in calc.refuses("matmul --dtype int32", a / 2, a)
    calc.refuses("matmul --dtype int8", a, a, status=2)


@pytest.mark.parametrize(
    ("left", "right", "message"),
    [
        ((2, 3), (4, 5), "2x3 by 4x5: the inner lengths differ"),
        ((2, 3, 3), (4, 3, 3), "do not broadcast"),
        ((), (3,), "single number"),
    ],
)
def test_shapes_that_do_not_fit(calc, left, right, message):
    assert message in calc.refuses("matmul", sample(left, "f4"), sample(right, "f4"))
