"""Quantization, and the products of what was quantized."""

import numpy as np
import pytest
from checks import F16, F32, I8, I32, U8, check, draw, dtypes, exact, floats


@floats
@pytest.mark.parametrize("target", [I8, U8, I32])
def test_quantize(dtype, target):
    x, scales, zeros = draw(dtype, 3, 50, low=-90, high=90), F32([0.25, 0.5, 4]), I32([0, -7, 30])
    bounds = np.iinfo(target).min, np.iinfo(target).max
    y = np.round(x / scales[:, None] + zeros[:, None]).clip(*bounds)
    check("Quantize", dtype, x, scales, zeros, target, 0, exact(y, target))
    check("Quantize", dtype, x, scales[:1], None, target, 0, exact(np.round(4 * x).clip(*bounds), target))


@dtypes(F32, F16)
def test_fake_quantization(dtype):
    x, scales, zeros = draw(dtype, 50, 3), F32([0.125, 0.25, 1]), I32([0, -2, 3])

    def results(scales, zeros):
        level = np.round(x / scales) + zeros
        return exact((level.clip(-8, 7) - zeros) * scales), exact(level == level.clip(-8, 7))

    check("FakeQuantPerChannelAffineCachemask", dtype, x, scales, zeros, 1, -8, 7, *results(scales, zeros))
    one = scales[1:2], zeros[1:2]
    check("FakeQuantPerTensorAffineCachemask", dtype, x, *one, 1, -8, 7, *results(*one))
    check("FakeQuantPerTensorAffineCachemask", dtype, x, *one, 0, -8, 7, exact(x), exact(x == x))
