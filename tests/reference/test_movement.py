"""A sample of each operator that moves data, and the gradients of some. tests/operators has the thorough tests."""

import numpy as np
import pytest
from checks import F32, FLOATS, I32, I64, LONG, Out, check, draw, dtypes, exact, floats, halves

PADS = {"Reflection": "reflect", "Replication": "edge", "Circular": "wrap"}


@dtypes(*FLOATS, I64)
def test_movement(dtype):
    x, y, repeats = draw(dtype, 2, 6, 5), draw(dtype, 2, 6, 5), np.array([2, 0, 1, 3, 1])
    assigned = x.copy()
    assigned[:, 1::2] = y[:, :3]
    for name, arguments in {
        "Cast": (x, I32, exact(np.trunc(x), I32)),
        "InplaceCopy": (exact(y[[0, 0]], start=x), y[0]),
        "Cat": ([x, y[:, :2]], 1, exact(np.concatenate([x, y[:, :2]], 1))),
        "Stack": ([x, y], -1, exact(np.stack([x, y], -1))),
        "SplitTensor": (x, 4, 1, list(map(exact, np.split(x, [4], 1)))),
        "SplitWithSize": (x, [2, 3], 2, list(map(exact, np.split(x, [2], 2)))),
        "Slice": (x, 1, 1, 6, 2, exact(x[:, 1::2])),
        "SliceV2": (x, [1, 0], [6, 3], [1, 2], [2, 1], exact(x[:, 1::2, :3])),
        "StridedSliceAssignV2": (exact(assigned, start=x), y[:, :3], [0, 1, 0], [2, 6, 5], [1, 2, 1], [0, 1, 2]),
        "Flip": (x, [0, 2], exact(x[::-1, :, ::-1])),
        "Permute": (x, [2, 0, 1], exact(x.transpose(2, 0, 1))),
        "Roll": (x, [2, -1], [1, 2], exact(np.roll(x, (2, -1), (1, 2)))),
        "ChannelShuffle": (x, 2, exact(x[:, [0, 3, 1, 4, 2, 5]])),
        "Expand": (x[:1], [2, 6, 5], exact(x[[0, 0]])),
        "Repeat": (x, [2, 1, 3], exact(np.tile(x, (2, 1, 3)))),
        "RepeatInterleave": (x[0, 0], repeats, 7, exact(x[0, 0].repeat(repeats))),
        "RepeatInterleaveInt": (x, 2, 120, exact(x.repeat(2))),
        "RepeatInterleaveWithDim": (x, repeats, 2, 7, exact(x.repeat(repeats, 2))),
        "RepeatInterleaveIntWithDim": (x, 2, 1, 12, exact(x.repeat(2, 1))),
        "RepeatInterleaveTensor": (repeats, 7, exact(np.arange(5).repeat(repeats))),
        "ConstantPadNd": (x, [1, 2, 3, 0], 7, exact(np.pad(x, [(0, 0), (3, 0), (1, 2)], constant_values=7))),
    }.items():
        check(name, dtype, *arguments)


@floats
def test_chunk_cat(dtype):
    x, y = draw(dtype, 5, 2), draw(dtype, 3)
    check("ChunkCat", dtype, [x, y], 0, 3, exact(np.hstack([np.append(x, [0, 0]).reshape(3, 4), y[:, None]])))


def check_pad(kind, dtype, shape, padding):
    x = draw(dtype, *shape)
    name, widths = f"{kind}Pad{len(padding) // 2}d", [(0, 0), (0, 0), *np.reshape(padding, (-1, 2))[::-1]]
    sources = np.pad(np.arange(x.size).reshape(shape), widths, PADS[kind])
    check(name, dtype, x, padding, exact(x.take(sources)))
    if kind != "Circular":
        dy = draw(dtype, *sources.shape, low=0)
        dx = np.bincount(sources.ravel(), dy.ravel()).reshape(shape)
        check(f"{name}Backward", dtype, dy, x, padding, Out(dx))


@floats
@pytest.mark.parametrize(
    ("kind", "rank"), [(k, rank) for k in PADS for rank in (1, 2, 3) if (k, rank) != ("Circular", 1)]
)
def test_pad(kind, rank, dtype):
    check_pad(kind, dtype, (2, 2, 3, 4, 5)[: 2 + rank], [2, 1, 0, 2, 1, 1][: 2 * rank])


@halves
def test_a_long_pad(dtype):
    check_pad("Replication", dtype, (1, 2, 3), [LONG, 1])
    check_pad("Replication", dtype, (1, 2, 3, 3), [70, 1, 70, 0])


@floats
@pytest.mark.parametrize("repeats", [[2, 0, 1, 3], [LONG, 0, 1, 3]])
def test_repeat_gradient(dtype, repeats):
    dy = draw(dtype, 3, sum(repeats), low=0)
    dx = dy @ np.eye(4).repeat(repeats, 0)
    check("RepeatInterleaveGrad", dtype, dy, repeats, 1, Out(dx, ulps=32 if dtype is F32 else 4))


@floats
@pytest.mark.parametrize("rank", [2, 3])
def test_circular_pad_gradient(dtype, rank):
    x, padding = draw(dtype, *(2, 2, 3, 4, 3)[: 2 + rank]), [2, 1, 0, 2, 1, 1][: 2 * rank]
    places = np.pad(
        np.arange(x.size).reshape(x.shape), [(0, 0)] * 2 + np.reshape(padding, (-1, 2))[::-1].tolist(), "wrap"
    )
    dy = draw(dtype, *places.shape)
    check(f"CircularPad{rank}dBackward", dtype, dy, x, padding, Out(np.bincount(places.flat, dy.flat).reshape(x.shape)))


@dtypes(*FLOATS, I64)
def test_strided_slice(dtype):
    x = draw(dtype, 4, 5, 6)
    check("StridedSlice", dtype, x, [1, -1], [9, 0], [2, -2], 0, 0, 0, 0, 0, exact(x[1:9:2, -1:0:-2]))
    check("StridedSlice", dtype, x, [2, 2], [3, 3], [-1, 1], 1, 2, 0, 0, 0, exact(x[:3:-1, 2:]))
    check("StridedSlice", dtype, x, [0, 0, -2], [0] * 3, [1] * 3, 0, 0, 2, 1, 4, exact(x[None, ..., -2]))
