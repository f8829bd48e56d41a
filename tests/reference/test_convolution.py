"""Convolutions, and the unfolding of windows."""

from functools import reduce

import numpy as np
import pytest
from checks import F16, F32, Out, check, draw, exact, floats, gradients, hf32, rounded
from windows import taps

KEEP_DTYPE = 0


def windows(image, *geometry):
    """As `taps`, with the axes of an image flattened."""
    return reduce(np.kron, map(taps, image, *geometry))


def counts(image, *geometry):
    return [len(axis) for axis in map(taps, image, *geometry)]


def convolve(x, weight, dy, groups, selector):
    """The convolution of x, and the gradients for x and weight. Images come out flat."""
    x, dy = (image.reshape(len(image), groups, image.shape[1] // groups, -1) for image in (x, dy))
    filters = weight.reshape(groups, -1, weight.shape[1], selector.shape[1])
    columns = np.tensordot(x, selector, (3, 2))
    return (
        np.einsum("ngcok,gfck->ngfo", columns, filters),
        np.tensordot(np.einsum("ngfo,gfck->ngcok", dy, filters), selector),
        np.einsum("ngcok,ngfo->gfck", columns, dy).reshape(weight.shape),
    )


def near(values, shape):
    return Out(values.reshape(shape), ulps=8)


@floats
@pytest.mark.parametrize(
    ("shape", "filters", "groups", "geometry"),
    # The geometry is the kernel, stride, padding and dilation.
    [
        ((2, 3, 11), 4, 1, ([3], [2], [1], [2])),
        ((2, 4, 7, 6), 6, 2, ([3, 2], [2, 1], [1, 2], [1, 2])),
        ((1, 5, 8, 9), 5, 5, ([3, 3], [1, 1], [1, 1], [1, 1])),
        ((2, 20, 5, 4), 18, 1, ([1, 1], [1, 1], [0, 0], [1, 1])),
        ((1, 3, 9, 8), 7, 1, ([4, 4], [4, 4], [0, 0], [1, 1])),
        ((2, 2, 4, 5, 4), 3, 1, ([2, 3, 2], [1, 2, 2], [1, 0, 1], [2, 1, 1])),
        ((1, 2, 150), 2, 2, ([75], [1], [9], [1])),
        ((1, 600, 5), 2, 1, ([4], [1], [0], [1])),
        ((2, 2, 5), 600, 1, ([4], [1], [2], [1])),
        ((600, 2, 8), 2, 1, ([2], [1], [0], [1])),
    ],
)
def test_convolution(dtype, shape, filters, groups, geometry):
    (batch, channels, *image), (kernel, *steps) = shape, geometry
    x, dy = draw(dtype, *shape, low=-1), draw(dtype, batch, filters, *counts(image, *geometry), low=-1)
    weight = draw(dtype, filters, channels // groups, *kernel, low=-1)
    y, dx, dweight = convolve(x, weight, dy, groups, windows(image, *geometry))
    # A transposed convolution is the gradient of a plain one, and it pads the end that no window reached.
    left_over = [(n + 2 * p - d * (k - 1) - 1) % s for n, k, s, p, d in zip(image, *geometry, strict=True)]
    for is_transposed, given, result, gradient, back in [(False, x, y, dy, dx), (True, dy, dx, x, y)]:
        bias, axes = draw(dtype, gradient.shape[1]), (0, *range(2, x.ndim))
        options = *steps, is_transposed, [n * is_transposed for n in left_over], groups
        biased = result.reshape(gradient.shape) + np.expand_dims(bias, axes)
        check("Convolution", dtype, given, weight, bias, *options, near(biased, gradient.shape), KEEP_DTYPE)
        outs = near(back, given.shape), near(dweight, weight.shape), near(gradient.sum(axes), -1)
        check(
            "ConvolutionBackward", dtype, gradient, given, weight, bias.shape, *options, [True] * 3, KEEP_DTYPE, *outs
        )


def check_plain(x, weight, stride, padding, code, lower):
    rank = len(stride)
    geometry = weight.shape[2:], stride, np.reshape(padding, (rank, -1))
    shape = (len(x), len(weight), *counts(x.shape[2:], *geometry))
    y, *_ = convolve(lower(x), lower(weight), np.zeros(shape), 1, windows(x.shape[2:], *geometry))
    check("Convolution", F32, x, weight, None, stride, padding, [1] * rank, False, [0] * rank, 1, near(y, shape), code)


def test_padding_for_each_side():
    check_plain(draw(F32, 2, 3, 5, 6), draw(F32, 4, 3, 2, 3), [1, 2], [0, 1, 2, 1], KEEP_DTYPE, np.array)


@pytest.mark.parametrize(("code", "lower"), [(1, hf32), (2, lambda x: rounded(x, F16)), (3, hf32)])
def test_cube_math_type(code, lower):
    check_plain(draw(F32, 2, 3, 5, 6), draw(F32, 4, 3, 2, 3), [1, 2], [1, 1], code, lower)


def test_long_frames_of_one_channel_keep_float32():
    check_plain(draw(F32, 2, 1, 256), draw(F32, 4, 1, 64), [64], [0], 3, np.array)


def check_unfold(dtype, image, kernel, stride, padding, dilation):
    x, selector = draw(dtype, 2, 3, *image), windows(image, kernel, stride, padding, dilation).swapaxes(0, 1)
    y = np.tensordot(x.reshape(2, 3, -1), selector, (2, 2))
    dy, flat = draw(dtype, *y.shape, low=0), (2, -1, y.shape[-1])
    check("Im2col", dtype, x, kernel, dilation, padding, stride, exact(y.reshape(flat)))
    dx = near(np.tensordot(dy, selector), x.shape)
    check("Im2colBackward", dtype, dy.reshape(flat), image, kernel, dilation, padding, stride, dx)


@floats
def test_unfold(dtype):
    check_unfold(dtype, [7, 6], [3, 2], [2, 1], [1, 2], [1, 2])
    check_unfold(dtype, [2, 2], [12, 12], [1, 1], [10, 10], [1, 1])


@floats
@pytest.mark.parametrize(("extent", "size", "step"), [(11, 3, 2), (11, 2, 4), (120, 60, 1)])
def test_unfold_gradient(dtype, extent, size, step):
    selector = taps(extent, size, step, 0)
    dy = draw(dtype, 2, len(selector), 3, size, low=0)
    dx = np.einsum("aobk,oki->aib", dy, selector)
    check("UnfoldGrad", dtype, dy, dx.shape, 1, size, step, near(dx, dx.shape))


@floats
def test_depthwise(dtype):
    x, weight, bias = draw(dtype, 2, 3, 5, 6), draw(dtype, 6, 1, 2, 3), draw(dtype, 6)
    geometry = [2, 3], [1, 2], [1, 1], [2, 1]
    shape = 2, 6, *counts((5, 6), *geometry)
    y = convolve(x, weight, np.zeros(shape), 3, windows((5, 6), *geometry))[0].reshape(shape) + bias[:, None, None]
    check("ConvDepthwise2d", dtype, x, weight, geometry[0], bias, *geometry[1:], near(y, shape), KEEP_DTYPE)


@floats
def test_time_first(dtype):
    x, weight, bias, dy = draw(dtype, 7, 2, 3), draw(dtype, 3, 3, 4), draw(dtype, 4), draw(dtype, 7, 2, 4)

    def formula(x, weight, bias):
        return np.einsum("okt,tbc,kcf->obf", taps(7, 3, 1, 1), x, weight) + bias

    check("ConvTbc", dtype, x, weight, bias, 1, Out(formula(x, weight, bias)), KEEP_DTYPE)
    slopes = (Out(slope, ulps=8) for slope in gradients(formula, dy, x, weight, bias, step=1))
    check("ConvTbcBackward", dtype, dy, x, weight, bias, 1, KEEP_DTYPE, *slopes)
