"""Tensors that are made from numbers."""

import numpy as np
import pytest
from checks import BOOL, F32, F64, FLOATS, I32, I64, LONG, Out, check, draw, draw_indices, dtypes, exact, floats


@dtypes(*FLOATS, I32, I64, BOOL)
def test_constants(dtype):
    x = draw(dtype, 4, 37)
    check("Eye", dtype, 3, 5, exact(np.eye(3, 5)))
    check("InplaceZero", dtype, exact(0 * x, start=x))
    check("InplaceOne", dtype, exact(0 * x + 1, start=x))
    check("InplaceFillScalar", dtype, exact(0 * x + 5, start=x), 5)
    check("InplaceFillScalar", dtype, exact(0 * x + 1, start=x), dtype(1))
    check("InplaceFillTensor", dtype, exact(0 * x + x[0, 0], start=x), x[0, 0])


@dtypes(*FLOATS, F64)
def test_ranges(dtype):
    check("Arange", dtype, 0, LONG, 1, exact(np.arange(float(LONG))))
    check("Arange", dtype, 2.5, -7.5, -0.1, Out(2.5 - 0.1 * np.arange(100).reshape(4, 25), ulps=1))
    for steps in (1, 2, LONG):
        check("Linspace", dtype, -1.5, 7, steps, Out(np.linspace(-1.5, 7, steps), ulps=2))


@floats
def test_logspace(dtype):
    check("LogSpace", dtype, -2, 3, 41, 3, Out(np.logspace(-2, 3, 41, base=3), ulps=6, scale=0))


def test_integer_ranges():
    check("Arange", I64, 2**60, 2**60 + 99, 3, exact(np.arange(2**60, 2**60 + 99, 3)))
    check("Linspace", I32, -3, 7, 9, exact(np.trunc(np.linspace(-3, 7, 9))))


@dtypes(F32, I32, I64)
@pytest.mark.parametrize("axis", [0, 1, -1])
def test_one_hot(dtype, axis):
    x = draw_indices(5, 3, 4)
    y = np.moveaxis(np.where(x[..., None] == np.arange(5), 7.0, -2.0), -1, axis)
    check("OneHot", dtype, x, 5, [7.0], [-2.0], axis, exact(y))


@dtypes(*FLOATS, I64)
def test_range_includes_its_end(dtype):
    check("Range", dtype, 2, 14, 3, exact([2.0, 5, 8, 11, 14]))


@dtypes(*FLOATS, I32)
@pytest.mark.parametrize("offset", [-2, 0, 1, 9])
def test_diagonals(dtype, offset):
    x = draw(dtype, 4, 5)
    check("Diag", dtype, x, offset, exact(np.diag(x, offset)))
    check("Diag", dtype, x[0], offset, exact(np.diag(x[0], offset)))
    check("DiagFlat", dtype, x, offset, exact(np.diagflat(x, offset)))


@dtypes(*FLOATS, I32)
@pytest.mark.parametrize("shape", [(3, 5), (9, 3), (7, 3), (3, 3, 3)])
@pytest.mark.parametrize("wrap", [False, True])
def test_fill_diagonal(dtype, shape, wrap):
    x = draw(dtype, *shape)
    filled = x.copy()
    np.fill_diagonal(filled, 33, wrap)
    check("InplaceFillDiagonal", dtype, exact(filled, start=x), 33, wrap)
