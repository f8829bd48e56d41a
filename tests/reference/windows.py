"""Operators on images as matrices, one for each axis. The gradient is then the same with their transposes."""

import numpy as np


def apply(matrices, x):
    """Each to one of the last axes."""
    for axis, matrix in enumerate(matrices, -len(matrices)):
        x = np.moveaxis(np.moveaxis(x, axis, -1) @ matrix.T, -1, axis)
    return x


def transposes(matrices):
    return [matrix.T for matrix in matrices]


def positions(extent, size, stride, padding, dilation=1, ceil=False):
    """For each window, where its taps fall. Padding is a number, or one for each side."""
    before, after = np.broadcast_to(padding, 2)
    room = extent + before + after - dilation * (size - 1) - 1
    starts = np.arange(0, room + (stride if ceil else 1), stride) - before
    return (starts[starts < extent] if ceil else starts)[:, None] + dilation * np.arange(size)


def taps(extent, *window, **options):
    """1 at [window, tap, position] where that tap of that window reads that position."""
    return 1.0 * (positions(extent, *window, **options)[..., None] == np.arange(extent))


def adaptive(extent, count):
    """1 at [window, position] for `count` windows that cover the axis evenly."""
    i, j = np.indices((count, extent))
    return 1.0 * ((j >= i * extent // count) & (j < -(-(i + 1) * extent // count)))
