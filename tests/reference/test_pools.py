"""Means and maxima of windows, and their gradients."""

import math
from functools import reduce

import numpy as np
import pytest
from checks import BF16, F32, I8, I32, RANDOM, Out, check, draw, exact, floats
from windows import adaptive, apply, positions, taps, transposes

# An image, and the kernel, stride and padding. The last two have a long window, and many windows on one element.
pools = pytest.mark.parametrize(
    ("image", "geometry"),
    [
        ((7, 8), ([3, 2], [2, 3], [1, 1])),
        ((6, 7), ([2, 2], [2, 2], [0, 0])),
        ((5, 70), ([3, 3], [2, 2], [1, 1])),
        ((4, 6, 5), ([2, 3, 2], [1, 2, 2], [1, 1, 0])),
        ((64, 70), ([64, 60], [1, 10], [0, 0])),
        ((20, 20), ([21, 21], [1, 1], [10, 10])),
    ],
)
adaptive_pools = pytest.mark.parametrize(
    ("image", "size"),
    [((7, 8), (3, 5)), ((4, 6, 5), (3, 2, 7)), ((64, 70), (1, 1)), ((2, 1), (40, 50)), ((1, 1, 2), (9, 10, 11))],
)
ceil_modes = pytest.mark.parametrize("ceil", [False, True])


def near(values):
    return Out(values, ulps=16)


@floats
@pools
@ceil_modes
def test_average(dtype, image, geometry, ceil):
    x, rank = draw(dtype, 2, 2, *image, low=-1), len(image)
    sums, padded = [], []
    for extent, *window in zip(image, *geometry, strict=True):
        sums.append(taps(extent, *window, ceil=ceil).sum(1))
        padded.append((positions(extent, *window, ceil=ceil) < extent + window[-1]).sum(1))
    total, inside = apply(sums, x), apply(sums, np.ones(image))
    dy = draw(dtype, *total.shape, low=-1)
    for with_padding, override, divisor in [
        (False, 0, inside),
        (True, 0, reduce(np.multiply.outer, padded)),
        (True, 5, 5),
    ]:
        options = *geometry, ceil, with_padding, override, *[0] * (rank == 2)
        check(f"AvgPool{rank}d", dtype, x, *options, near(total / divisor))
        check(f"AvgPool{rank}dBackward", dtype, dy, x, *options, near(apply(transposes(sums), dy / divisor)))


@floats
@adaptive_pools
def test_adaptive_average(dtype, image, size):
    x, dy = draw(dtype, 2, 2, *image, low=-1), draw(dtype, 2, 2, *size, low=-1)
    means = [window / window.sum(1, keepdims=True) for window in map(adaptive, image, size)]
    check(f"AdaptiveAvgPool{len(image)}d", dtype, x, size, near(apply(means, x)))
    check(f"AdaptiveAvgPool{len(image)}dBackward", dtype, dy, x, near(apply(transposes(means), dy)))


def maxima(dtype, image, windows):
    """An image with ties; each window's greatest element, and its first place; and gradients for the two."""
    x, shape = np.round(draw(dtype, 2, 2, *image) * 8), (2, 2, *map(len, windows))
    x.flat[RANDOM.randint(x.size)] = 99
    seen = np.where(reduce(np.kron, windows), x.reshape(4, 1, -1), -np.inf)
    places, dy = seen.argmax(2), draw(dtype, *shape, low=-1)
    dx = [np.bincount(*image_of, math.prod(image)) for image_of in zip(places, dy.reshape(4, -1), strict=True)]
    return x, exact(seen.max(2).reshape(shape)), places.reshape(shape), dy, near(np.reshape(dx, x.shape))


@floats
@pools
@ceil_modes
def test_maximum(dtype, image, geometry, ceil, upload):
    windows = [taps(*axis, ceil=ceil).sum(1) for axis in zip(image, *geometry, strict=True)]
    x, y, places, dy, dx = maxima(dtype, image, windows)
    options = *geometry, [1] * len(image), ceil
    name = "MaxPool2dWithIndices" if len(image) == 2 else "MaxPool3dWithArgmax"
    check(name, dtype, x, *options, y, exact(places, I32))
    if dtype is F32 or len(image) == 3:
        check(f"{name}Backward", dtype, dy, x, places.astype(I32), *options, dx)
    if len(image) == 2:
        kernel, stride, padding = geometry
        capacity = (2, 2, math.prod(kernel), 32 * (math.ceil(places[0, 0].size / 16) + 1))
        _, mask = check(
            "MaxPool2dWithMask", dtype, x, *options, y, Out(np.zeros(capacity), I8, None, capacity=capacity)
        )
        assert (mask.ravel().view(I32)[: places.size] == places.ravel()).all()
        check("MaxPool2dWithMaskBackward", dtype, dy, x, upload(mask), *options, dx)
        if dtype is not BF16:
            check("MaxPool", dtype, x, kernel, stride, 0, padding * 2, [1, 1], ceil, y)


@floats
@adaptive_pools
def test_adaptive_maximum(dtype, image, size):
    x, y, places, dy, dx = maxima(dtype, image, list(map(adaptive, image, size)))
    places = places.astype(I32) if len(image) == 3 else places
    check(f"AdaptiveMaxPool{len(image)}d", dtype, x, size, y, exact(places))
    check(f"AdaptiveMaxPool{len(image)}dBackward", dtype, dy, x, places, dx)


def test_nan_is_the_maximum():
    x, window = np.array([[[[1, np.nan], [3, 2]]]]), ([2, 2], [2, 2], [0, 0], [1, 1], False)
    check("MaxPool2dWithIndices", F32, x, *window, exact([[[[np.nan]]]]), exact([[[[1]]]], I32))


@pytest.mark.parametrize(("image", "options"), [((4, 6), []), ((2, 4, 3), [[2, 2, 2], [0, 0, 0]])])
def test_unpool(image, options):
    x, places, y = draw(F32, 2, 3, 6), draw(F32, 2, 3, 24).argsort()[..., :6], np.zeros((2, 3, 24))
    np.put_along_axis(y, places, x, 2)
    x, places = (values.reshape(2, 3, *(1, 2, 3)[-len(image) :]) for values in (x, places))
    check(f"MaxUnpool{len(image)}d", F32, x, places, image, *options, exact(y.reshape(2, 3, *image)))
