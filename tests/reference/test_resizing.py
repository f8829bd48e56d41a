"""Interpolation: onto a regular grid, or at given points."""

import itertools

import numpy as np
import pytest
from aclnn import NHWC
from checks import F16, F32, Out, blank, check, draw, dtypes, exact, expect, floats, rounded, slope
from windows import apply, transposes


def triangle(x):
    return np.maximum(1 - abs(x), 0)


def cubic(x, a=-0.75):
    x = abs(x)
    return np.where(x < 1, ((a + 2) * x - (a + 3)) * x**2 + 1, a * (((x - 5) * x + 8) * x - 4) * (x < 2))


def ratio(extent, count, scale, corners=False):
    """Input pixels for each of the output. Positions are in float32, as in PyTorch."""
    if corners:
        return F32(extent - 1) / F32(max(count - 1, 1))
    return F32(1 / scale) if scale > 0 else F32(extent) / F32(count)


def nearest(shift):
    def matrix(extent, count, scale):
        sources = ((np.arange(count, dtype=F32) + F32(shift)) * ratio(extent, count, scale)).astype(int)
        return np.eye(extent)[np.minimum(sources, extent - 1)]

    return matrix


def interpolating(kernel):
    def matrix(extent, count, scale, corners):
        half = F32(0 if corners else 0.5)
        centres = (np.arange(count, dtype=F32) + half) * ratio(extent, count, scale, corners) - half
        reach = np.floor(centres)[:, None] + np.arange(-1, 3)
        weights = np.zeros((count, extent))
        np.add.at(
            weights,
            (np.arange(count)[:, None], reach.clip(0, extent - 1).astype(int)),
            kernel(reach - centres[:, None]),
        )
        return weights

    return matrix


def antialiasing(kernel):
    def matrix(extent, count, scale, corners):
        step = float(ratio(extent, count, scale, corners))
        weights = kernel((np.arange(extent) + 0.5 - step * (np.arange(count)[:, None] + 0.5)) / max(step, 1))
        return weights / weights.sum(1, keepdims=True)

    return matrix


# The rank of the image, the name of the gradient, and the matrix of an axis.
NEAREST = {
    "Nearest1dV2": (1, "Nearest1dBackward", nearest(0)),
    "Nearest2dV2": (2, "Nearest2dBackward", nearest(0)),
    "Nearest3d": (3, "Nearest3dBackward", nearest(0)),
    **{f"NearestExact{rank}d": (rank, f"NearestExact{rank}dBackward", nearest(0.5)) for rank in (1, 2, 3)},
}
SMOOTH = {
    "Linear1d": (1, "Linear1dBackward", interpolating(triangle)),
    "Bilinear2d": (2, "Bilinear2dBackwardV2", interpolating(triangle)),
    "Trilinear3d": (3, "Trilinear3dBackward", interpolating(triangle)),
    "Bicubic2d": (2, "Bicubic2dBackward", interpolating(cubic)),
    "Bilinear2dAA": (2, "Bilinear2dAABackward", antialiasing(triangle)),
    "Bicubic2dAA": (2, "Bicubic2dAAGrad", antialiasing(lambda x: cubic(x, -0.5))),
}
# The image, its new size, and the scales. In the last, a pixel's gradient is a long sum.
RESIZINGS = [
    ((5, 9, 4), (12, 4, 7), (0, 0, 0)),
    ((5, 7, 3), (8, 4, 7), (1.7, 0.6, 2.5)),
    ((2, 1, 2), (1024, 2, 2), (0, 0, 0)),
]


@floats
@pytest.mark.parametrize("name", NEAREST | SMOOTH)
def test_resizing(name, dtype):
    rank, backward, matrix = (NEAREST | SMOOTH)[name]
    for resizing, corners in itertools.product(RESIZINGS, [[False], [True]] if name in SMOOTH else [[]]):
        image, size, scales = (values[:rank] for values in resizing)
        x, dy = draw(dtype, 2, 2, *image), draw(dtype, 2, 2, *size, low=-1)
        matrices = [matrix(*axis, *corners) for axis in zip(image, size, scales, strict=True)]
        y, dx = Out(apply(matrices, x), ulps=32 * len(corners)), Out(apply(transposes(matrices), dy), ulps=16)
        check(f"Upsample{name}", dtype, x, size, *corners, *scales, y)
        check(f"Upsample{backward}", dtype, dy, size, x.shape, *corners, *scales, dx)
        if name.endswith("V2") and not any(scales):
            check(f"Upsample{name.removesuffix('V2')}", dtype, x, size, y)


def test_channels_last():
    x = draw(F32, 2, 3, 5, 4)
    check("UpsampleNearest2d", F32, x, [6, 10], exact(x.repeat(2, 1).repeat(2, 2)), label=NHWC)


def test_positions_in_a_wide_image():
    x, middles = draw(F32, 3000), (np.arange(2500) + 0.5) * ratio(3000, 2500, 0)
    centres = rounded(middles - 0.5, F32)
    (y,) = check("UpsampleBilinear2d", F32, x.reshape(1, 1, 1, -1), [1, 2500], False, 0, 0, blank((1, 1, 1, 2500)))
    # A few depend on whether the multiplication and the subtraction are fused.
    is_sure = centres == rounded(middles, F32) - 0.5
    expect(F32(y.ravel()[is_sure]), Out(np.interp(centres[is_sure], range(3000), x)))


LINEAR, CLOSEST, CUBIC = range(3)
ZEROS, BORDER, REFLECTION = range(3)


def sampling(grid, extent, mode, padding, corners):
    """The weight of each position of one axis, for each point."""

    def inside(x):
        if padding == REFLECTION:
            low, span = (0, extent - 1) if corners else (-0.5, extent)
            x = low + span - abs((x - low) % (2 * span) - span)
        return x if padding == ZEROS else x.clip(0, extent - 1)

    x = ((grid + 1) * (extent - 1) / 2 if corners else ((grid + 1) * extent - 1) / 2)[..., None]
    if mode == CUBIC:
        reach = np.floor(x) + np.arange(-1, 3)
        return (cubic(reach - x)[..., None] * (inside(reach)[..., None] == np.arange(extent))).sum(-2)
    return triangle((np.rint(inside(x)) if mode == CLOSEST else inside(x)) - np.arange(extent))


def check_grid_sampler(dtype, image, points, *options):
    rank = len(image)
    x, dy = draw(dtype, 2, 2, *image), draw(dtype, 2, 2, points, low=-1)
    # Odd multiples of 1/128 fall on no pixel, and midway between none, where the gradient would jump.
    grid = (np.floor(draw(F32, 2, points, rank, low=-1.5, high=1.5) * 64) + 0.5) / 64

    def weights(grid):
        joint = np.ones((2, points, 1))
        for axis, extent in enumerate(image):
            joint = joint[..., None] * sampling(grid[..., -1 - axis], extent, *options)[:, :, None]
            joint = joint.reshape(2, points, -1)
        return joint

    def sample(grid):
        return x.reshape(2, 2, -1) @ weights(grid).swapaxes(1, 2)

    dgrid = np.stack([(dy * slope(lambda by, e=e: sample(grid + by * e), 0)).sum(1) for e in np.eye(rank)], -1)
    outs = (
        Out((dy @ weights(grid)).reshape(x.shape), ulps=16 + np.sqrt(points)),
        Out(dgrid.reshape(2, *[1] * (rank - 1), -1, rank), ulps=16),
    )
    y, dy = (values.reshape(2, 2, *[1] * (rank - 1), -1) for values in (sample(grid), dy))
    grid = grid.reshape(outs[1].values.shape)
    check(f"GridSampler{rank}D", dtype, x, grid, *options, Out(y, ulps=16))
    check(f"GridSampler{rank}DBackward", dtype, dy, x, grid, *options, [True, True], *outs)


@floats
@pytest.mark.parametrize(
    ("image", "mode"), [((4, 5), LINEAR), ((4, 5), CLOSEST), ((4, 5), CUBIC), ((3, 4, 5), LINEAR), ((3, 4, 5), CLOSEST)]
)
def test_grid_sampler(dtype, image, mode):
    for padding, corners in itertools.product([ZEROS, BORDER, REFLECTION], [False, True]):
        check_grid_sampler(dtype, image, 20, mode, padding, corners)
    check_grid_sampler(dtype, [2] * len(image), 1000, mode, BORDER, False)


@dtypes(F32, F16)
def test_the_older_bilinear_gradient(dtype):
    dy, spread = draw(dtype, 1, 2, 3, 3), np.array([[1, 0.5, 0], [0, 0.5, 1]])
    check("UpsampleBilinear2dBackward", dtype, dy, [3, 3], [1, 2, 2, 2], True, 0, 0, Out(spread @ dy @ spread.T))


@floats
@pytest.mark.parametrize("image", [(3, 5), (2, 1, 4)])
@pytest.mark.parametrize("aligns", [False, True])
def test_affine_grid(dtype, image, aligns):
    theta = draw(dtype, 2, len(image), len(image) + 1)
    lines = [np.linspace(-1, 1, n) * (n > 1 if aligns else 1 - 1 / n) for n in image]
    points = np.stack([*np.meshgrid(*lines, indexing="ij")[::-1], np.ones(image)], -1)
    check("AffineGrid", dtype, theta, [2, 3, *image], aligns, Out(np.einsum("nij,...j->n...i", theta, points)))
