"""Pools, resizing, sampling and the gradients of pads, where PyTorch's operator database has no samples."""

import pytest
import torch
import torch.nn.functional as F
from direct import NHWC, Described, Refusal, blank, call, drawn, expect
from test_gradients import expect_alike

LINES, IMAGES, VOLUMES = (2, 3, 70), (2, 3, 9, 70), (2, 2, 5, 6, 40)


def resized(mode, *sizes, **options):
    return lambda x: [F.interpolate(x, size, mode=mode, **options) for size in sizes]


def sampled(*modes):
    paddings = ("zeros", "border", "reflection")
    ways = [(mode, padding, aligns) for mode in modes for padding in paddings for aligns in (False, True)]
    return lambda x, grid: [F.grid_sample(x, grid * 2, *way) for way in ways]


def padded(mode, *paddings):
    return lambda x: [F.pad(x, padding, mode) for padding in paddings]


FUNCTIONS = {
    "nearest": (resized("nearest", 22, 46, 70, 141), (1, 2, 26)),
    "nearest exact": (resized("nearest-exact", (5, 13, 7), (2, 6, 41)), VOLUMES),
    "trilinear": (resized("trilinear", (9, 2, 50), (1, 6, 1), align_corners=True), VOLUMES),
    "bicubic": (resized("bicubic", (20, 3), (1, 99)), IMAGES),
    "antialiased bilinear": (resized("bilinear", (4, 3), (20, 17), (9, 1), antialias=True), IMAGES),
    "antialiased bicubic": (resized("bicubic", (4, 3), (20, 17), antialias=True), IMAGES),
    "adaptive average": (lambda x: [F.adaptive_avg_pool3d(x, size) for size in (2, (7, 1, 3))], VOLUMES),
    "adaptive maximum": (lambda x: F.adaptive_max_pool2d(x.round(), (11, 3), True), IMAGES),
    "maximum with ties": (lambda x: F.max_pool3d(x.round(), (2, 3, 20), (1, 2, 3), (1, 1, 4), ceil_mode=True), VOLUMES),
    "average": (lambda x: [F.avg_pool3d(x, 3, 2, 1, True, counts) for counts in (False, True)], VOLUMES),
    "average of windows that overlap on some axes": (
        lambda x: [F.avg_pool3d(x, (2, 4, 3), stride, (0, 2, 1), True) for stride in ((1, 4, 3), (2, 1, 4), (3, 4, 1))],
        VOLUMES,
    ),
    "grid of two axes": (sampled("bilinear", "nearest", "bicubic"), (2, 3, 4, 5), (2, 6, 7, 2)),
    "grid of three axes": (sampled("bilinear", "nearest"), (2, 3, 4, 1, 5), (2, 3, 4, 5, 3)),
    "reflection": (padded("reflect", (3, 39, 5, 0, 1, 4), (-2, 3, 2, -1, 0, 0)), VOLUMES),
    "replication": (padded("replicate", (3, 50, 0, 2), (-4, 2, 3, -1)), IMAGES),
    "fold": (lambda x: F.fold(x, (7, 8), (2, 3), (2, 1), (1, 0), (1, 2)), (2, 12, 21)),
    "unfold": (lambda x: (x.unfold(2, 9, 2) * 2, x.unfold(0, 1, 5) * 2), LINES),
}


@pytest.mark.parametrize("name", FUNCTIONS)
def test_values_and_gradients(name):
    function, *shapes = FUNCTIONS[name]
    expect_alike(function, function, *shapes)


def test_a_window_longer_than_a_plan():
    x = drawn(1, 1, 1, 2, 600_000)
    expect(F.adaptive_avg_pool3d(x.npu(), (1, 1, 2)), F.adaptive_avg_pool3d(x.double(), (1, 1, 2)))


def test_the_padding_of_a_maximum_never_wins():
    x = torch.full((1, 1, 4, 5, 6), -torch.inf)
    x[0, 0, 2, 2, 3] = torch.nan
    values, positions = F.max_pool3d(x, 3, 1, 1, (1, 2, 1), return_indices=True)
    outs = blank(values), blank(positions, torch.int32)
    call("MaxPool3dWithArgmax", x.npu(), [3], [1], [1], [1, 2, 1], False, *outs)
    expect(outs[0], values)
    expect(outs[1], positions)


def test_a_grid_may_point_anywhere():
    x = drawn(1, 2, 3, 4)
    grid = torch.tensor([torch.inf, 0, -1e30, 0, 0, -torch.inf, torch.nan, torch.nan]).view(1, 1, 4, 2)
    wanted = torch.cat([torch.zeros(1, 2, 1, 3), x[..., :1, :1]], 3)
    for mode in ("bilinear", "nearest", "bicubic"):
        expect(F.grid_sample(x.npu(), grid.npu(), mode, align_corners=True), wanted)


def test_gradients_may_lie_in_each_others_gaps():
    x, grid, slopes = drawn(1, 3, 4, 5), drawn(1, 3, 4, 2, seed=1), drawn(1, 3, 3, 4, seed=2)
    wanted = torch.ops.aten.grid_sampler_2d_backward(slopes, x, grid, 0, 0, False, [True, True])
    both = torch.full((1, 3, 4, 7), 9.0, device="npu")
    outs = both[..., :5], both[..., 5:]
    call("GridSampler2DBackward", slopes.npu(), x.npu(), outs[1].copy_(grid), 0, 0, False, [True, True], *outs)
    torch.testing.assert_close([out.cpu() for out in outs], list(wanted))


def test_channels_may_come_last():
    x = drawn(2, 3, 5, 4)
    wanted = F.interpolate(x, (7, 9), mode="bicubic").permute(0, 2, 3, 1)
    out = blank(wanted)
    call(
        "UpsampleBicubic2d", Described(x.permute(0, 2, 3, 1).npu(), NHWC), [7, 9], False, 0.0, 0.0, Described(out, NHWC)
    )
    expect(out, wanted)


def test_refusals():
    x, volume = drawn(1, 2, 3, 4).npu(), drawn(1, 2, 3, 4, 3).npu()
    for words, name, *arguments in [
        ("must have 3 entries", "AdaptiveAvgPool3d", x, [3, 4], x),
        ("each must be at least 1", "UpsampleBicubic2d", x, [3, 0], False, 0.0, 0.0, x),
        ("interpolationMode is 2", "GridSampler3D", volume, volume, 2, 0, False, volume),
        ("each must be less", "ReflectionPad2dBackward", x, x, [4, -4, 0, 0], x),
        ("divide the 2 channels", "ChannelShuffle", x, 3, x),
        ("step positive", "UnfoldGrad", x, [1, 2, 3, 4], 0, 1, 0, x),
    ]:
        with pytest.raises(Refusal, match=words):
            call(name, *arguments)


@pytest.mark.parametrize(
    ("shape", "function"),
    [
        ((2, 3, 9, 8, 7), lambda x: torch.nn.functional.avg_pool3d(x, (4, 5, 6), (2, 3, 2), 2, ceil_mode=True)),
        ((2, 3, 1000), lambda x: torch.nn.functional.adaptive_avg_pool1d(x, 7)),
        ((2, 3, 1001), lambda x: torch.nn.functional.max_pool1d(x, 3, 2, 1)),
        ((2, 1, 4, 900), lambda x: torch.nn.functional.interpolate(x, (3, 3), mode="bilinear")),
        ((900, 3, 4), lambda x: x @ x.mT),
        ((5000, 7), lambda x: x @ x[0]),
    ],
)
def test_lopsided_shapes(shape, function):
    x = drawn(*shape)
    torch.testing.assert_close(function(x.npu()).cpu(), function(x), rtol=1e-4, atol=1e-4)
