"""Where the Ascend 950 differs from the A2. It needs FOOTHILL_SOC to name one."""

import numpy as np
import pytest
from checks import F16, F32, I32, Out, check, draw, exact, floats, halves, rounded
from test_attention import check_rotary
from test_pools import maxima
from windows import taps


@halves
def test_a_scalar_stays_in_float32(dtype):
    x = draw(dtype, 300)
    check("Adds", dtype, x, 0.1, 1, exact(x + F32(0.1)))
    check("Subs", dtype, x, 0.1, 1, exact(x - F32(0.1)))
    check("Muls", dtype, x, 0.1, exact(x * F32(0.1)))


@floats
def test_a_division_is_by_the_reciprocal(dtype):
    x = draw(dtype, 300)
    check("Divs", dtype, x, 3.0, exact(x * F32(1 / 3)))


def test_a_comparison_is_in_the_type_of_the_tensor():
    x = rounded([0.1, 0.2], F16)
    check("EqScalar", F16, x, 0.1, exact([True, False]))
    check("EqTensor", F16, x, F32(0.1), exact([True, False]))


def test_batch_norm_saves_the_inverse_deviation():
    x, dy = draw(F32, 2, 9, 3)
    mean, rstd = x.mean(0), 1 / np.sqrt(x.var(0) + 0.01)
    h = (x - mean) * rstd
    check("BatchNorm", F32, x, None, None, None, None, True, 0.1, 0.01, Out(h), Out(mean, scale=1), Out(rstd))
    dx = Out((dy - dy.mean(0) - h * (dy * h).mean(0)) * rstd, ulps=8)
    check("BatchNormBackward", F32, dy, x, None, None, None, mean, rstd, True, 0.01, [True, False, False], dx)


def test_a_dilated_maximum():
    geometry = [3, 2], [2, 1], [1, 0], [2, 3]
    x, y, places, dy, dx = maxima(F32, (8, 9), [axis.sum(1) for axis in map(taps, (8, 9), *geometry)])
    check("MaxPool2dWithIndices", F32, x, *geometry, False, y, exact(places, I32))
    check("MaxPool2dWithIndicesBackward", F32, dy, x, places.astype(I32), *geometry, False, dx)


@floats
@pytest.mark.parametrize("mode", [2, 3])
def test_rotary(dtype, mode):
    check_rotary(dtype, mode)
