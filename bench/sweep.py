"""Families of shapes that look for cliffs. Unless a point says otherwise, it writes about 4 MB."""

from __future__ import annotations

from collections.abc import Iterator

import torch

from .case import Builder
from .core import assign, f16, f32, i32, i64, pad, repeat, runs, stack, swapped, u8

BYTES = 4_000_000
BY_WIDTH = {1: u8, 2: f16, 4: f32, 8: torch.float64, 16: torch.complex128}
Points = Iterator[tuple[str, Builder]]


def misaligned(x: torch.Tensor) -> torch.Tensor:
    return x[..., 1:]


def rows() -> Points:
    for width, dtype in BY_WIDTH.items():
        for n in (1, 2, 3, 5, 8, 13, 24, 50, 129, 300):
            row = n * width
            yield f"repeat: rows of {n} x {width} B, 3 times", repeat(dtype, (BYTES // (3 * row), n), (1, 3))
            yield f"stack: rows of {n} x {width} B, 3 inputs", stack(dtype, 3, (BYTES // (3 * row), n), 1)
            yield f"pad: rows of {n} x {width} B, by 2 and 1", pad(dtype, (BYTES // (row + 3 * width), n), 2, 1)
            yield (
                f"assign: rows of {n} x {width} B in {2 * n + 3}",
                assign(dtype, (BYTES // row // 2, 2 * n + 3), 1, range(1, n + 1)),
            )


def factors() -> Points:
    for times in (2, 5, 17, 100, 5000):
        for n in (1, 3, 20, 100):
            yield f"repeat: rows of {n} x 2 B, {times} times", repeat(f16, (BYTES // (2 * n * times), n), (1, times))
        yield f"repeat: whole matrix, {times} times", repeat(f32, (BYTES // (40 * times), 10), (times, 1))
        yield f"repeat: both axes, {times} and 2 times", repeat(f32, (BYTES // (56 * times), 7), (times, 2))


def inputs() -> Points:
    for count in (2, 5, 8, 31, 100, 1000, 10_000):
        total = max(BYTES, count * 4096)
        for width in (1, 4):
            yield f"stack: {count} columns of {width} B", stack(BY_WIDTH[width], count, (total // count // width,), 1)
        yield f"stack: {count} inputs, first axis", stack(f32, count, (total // count // 4,), 0)
        for n in (4, 24):
            yield f"stack: {count} inputs, rows of {n} x 4 B", stack(f32, count, (total // count // (4 * n), n), 1)
    yield "stack: 10000 inputs of 32 B", stack(f32, 10_000, (8,), 0)


def borders() -> Points:
    for border in (1, 7, 40, 500, 20_000):
        for n in (4, 60, 3000):
            yield f"pad: rows of {n} x 2 B, by {border}", pad(f16, (BYTES // (2 * n + 4 * border), n), border, border)


def views() -> Points:
    for width in (1, 2, 4, 8):
        dtype, side = BY_WIDTH[width], int((BYTES / width) ** 0.5)
        yield f"repeat: transposed, {width} B", repeat(dtype, (side // 2, side), (1, 2), swapped)
        yield f"stack: transposed, {width} B", stack(dtype, 4, (side // 2, side // 2), 0, swapped)
        yield f"pad: transposed, {width} B", pad(dtype, (side, side), 3, 3, swapped)
        yield f"assign: transposed, {width} B", assign(dtype, (2048 // width, 4096), 1, range(2048), swapped)
        yield f"repeat: misaligned, {width} B", repeat(dtype, (side // 2, side), (1, 2), misaligned)
        yield f"stack: misaligned, {width} B", stack(dtype, 4, (side // 2, side // 2), 2, misaligned)
        yield f"pad: misaligned short rows, {width} B", pad(dtype, (BYTES // 12 // width, 9), 2, 2, misaligned)
        yield f"assign: one column of 64, {width} B", assign(dtype, (BYTES // 32, 64), 1, range(5, 6))
        yield f"assign: every other column, {width} B", assign(dtype, (side, 2 * side), 1, range(0, 2 * side, 2))


def counts() -> Points:
    for dtype in (i32, i64):
        total = BYTES // dtype.itemsize
        for least, most in ((0, 1), (1, 1), (0, 3), (4, 4), (0, 10), (0, 40), (0, 120), (0, 300), (0, 10_000)):
            yield f"runs: {least} to {most} x {dtype.itemsize} B", runs(dtype, 2 * total // (least + most), least, most)
        yield f"runs: one huge among 0 to 3 x {dtype.itemsize} B", runs(dtype, total // 10, 0, 3, giant=total)


def narrow() -> Points:
    for count, width in ((5, 4), (6, 2), (7, 1), (12, 2), (20, 1), (30, 4)):
        yield f"stack: {count} narrow inputs of {width} B", stack(BY_WIDTH[width], count, (BYTES // count // width,), 1)
    for channels, width in ((2, 4), (3, 2), (6, 4), (7, 4), (12, 2), (21, 4)):
        shape = (BYTES // (channels * width * 2000), 2000, channels)
        yield f"pad: transposed, {channels} channels of {width} B", pad(BY_WIDTH[width], shape, 12, 12, swapped)
    for columns, of in ((2, 6), (3, 16), (5, 64), (4, 300)):
        yield f"assign: {columns} columns of {of}", assign(f32, (BYTES // of, of), 1, range(1, 1 + columns))


def sizes() -> Points:
    for label, size in {
        "1 KB": 2**10,
        "64 KB": 2**16,
        "256 KB": 2**18,
        "1 MB": 2**20,
        "16 MB": 2**24,
        "100 MB": 10**8,
        "1 GB": 10**9,
    }.items():
        yield f"repeat: {label}", repeat(f32, (size // 512, 32), (1, 4))
        yield f"stack: {label}", stack(f32, 4, (size // 512, 32), 1)
        yield f"pad: {label}", pad(f32, (size // 512, 120), 4, 4)
        yield f"assign: {label}", assign(f32, (size // 512, 192), 1, range(32, 160))
        yield f"runs: {label}", runs(i64, size // 128, 0, 32)


POINTS = dict(point for family in (rows, factors, inputs, borders, views, counts, narrow, sizes) for point in family())
