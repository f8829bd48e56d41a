"""Realistic shapes drawn from a seed, to find the classes that the listed workloads miss."""

from __future__ import annotations

import math
import random
from collections.abc import Callable

import torch

from . import core, family
from .case import Builder, Shape, as_is
from .core import bf16, f16, f32, i32, i64, u8

CASES_OF_A_KIND = 8
FEATURES = (2, 3, 4, 6, 8, 12, 16, 24, 32, 40, 48, 64, 80, 96, 128, 192, 256, 384, 512, 768, 1024, 1536, 2048, 4096)
SIDES = (7, 14, 28, 32, 56, 64, 75, 112, 128, 224, 299, 512)
CAST_TYPES = (torch.bool, u8, torch.int8, i32, i64, f16, bf16, f32, torch.float64)
Drawn = tuple[str, Builder]


def named(make: Callable[..., Builder], *arguments: object) -> Drawn:
    words = (getattr(item, "__name__", str(item)).removeprefix("torch.").replace(" ", "") for item in arguments)
    return f"{make.__name__}: {' '.join(words)}", make(*arguments)


class Dice(random.Random):
    def between(self, least: int, most: int) -> int:
        """Each power of two is as likely as the next."""
        return round(math.exp(self.uniform(math.log(least), math.log(most))))

    def dtype(self) -> torch.dtype:
        return self.choice((f32, f32, f32, f16, f16, bf16, bf16, u8, i64))

    def feature(self) -> int:
        return self.choice(FEATURES)

    def fill(self, dtype: torch.dtype, *extents: int) -> int:
        """The leading extent that makes an output of 100 KB to 64 MB."""
        return max(1, self.between(10**5, 2**26) // (math.prod(extents) * dtype.itemsize))

    def pictures(self, dtype: torch.dtype) -> Shape:
        side = self.choice(SIDES)
        channels = 3 if side > 128 else self.choice((16, 32, 64, 96))
        return self.fill(dtype, channels, side, side), channels, side, side

    def tokens(self, dtype: torch.dtype) -> Shape:
        heads, size = self.choice((2, 4, 8, 12, 16, 32)), self.choice((32, 64, 80, 96, 128))
        length = self.between(32, 1024)
        return self.fill(dtype, length, heads, size), length, heads, size


def repeat(dice: Dice) -> Drawn:
    dtype, times = dice.dtype(), dice.choice((2, 2, 3, 4, 4, 8, dice.between(5, 200)))
    row = dice.choice((1, dice.feature(), dice.feature(), dice.between(4096, 500_000)))
    rows = dice.fill(dtype, times, row)
    shape, repeats = dice.choice([((rows, row), (1, times))] * 3 + [((rows, row), (times, 1))])
    return named(core.repeat, dtype, shape, repeats)


def stack(dice: Dice) -> Drawn:
    dtype, count = dice.dtype(), dice.choice((2, 2, 3, 4, dice.between(5, 64), dice.between(64, 4000)))
    row = dice.choice(FEATURES[: 12 if count > 64 else None])
    view = dice.choice((as_is, as_is, as_is, core.front_half))
    return named(core.stack, dtype, count, (dice.fill(dtype, count, row), row), dice.choice((0, 1, 2)), view)


def pad(dice: Dice) -> Drawn:
    dtype, length, left = dice.dtype(), dice.between(8, 200_000), dice.choice((1, 2, 3, 7, dice.between(4, 512)))
    right = dice.choice((left, left, 0))
    rows = dice.fill(dtype, left + length + right)
    if dice.random() < 0.15 and length < 2000:
        return named(core.pad, dtype, (max(1, rows // 64), length, 64), left, right, core.swapped)
    return named(core.pad, dtype, (rows, length), left, right)


def assign(dice: Dice) -> Drawn:
    dtype, row = dice.dtype(), dice.choice((1, 1, 1, dice.feature(), dice.feature(), dice.feature()))
    count, step = dice.between(1, 256), dice.choice((1, 1, 2)) if row > 1 else 1
    extent = count * step * dice.choice((2, 3, 4)) + dice.choice((0, 0, 1))
    first = dice.choice((0, count))
    shape = (dice.fill(dtype, count, row), extent, row)
    return named(core.assign, dtype, shape, 1, range(first, first + count * step, step))


def runs(dice: Dice) -> Drawn:
    dtype, most = dice.choice((i32, i64, i64)), dice.choice((1, 2, 4, dice.between(2, 64), dice.between(64, 20_000)))
    return named(core.runs, dtype, min(dice.fill(dtype, most), 2**22 // most) + 1, 0, most)


def permute(dice: Dice) -> Drawn:
    dtype = dice.dtype()
    if dice.random() < 0.5:
        return named(family.permute, dtype, dice.tokens(dtype), dice.choice(((0, 2, 1, 3), (0, 2, 3, 1), (1, 0, 2, 3))))
    n, c, h, w = dice.pictures(dtype)
    return named(family.permute, dtype, *dice.choice((((n, c, h, w), (0, 2, 3, 1)), ((n, h, w, c), (0, 3, 1, 2)))))


def cat_or_split(dice: Dice) -> Drawn:
    dtype, unit = dice.dtype(), dice.choice((1, 1, 1, dice.between(2, 200)))
    widths = tuple(unit * dice.feature() for _ in range(dice.choice((2, 2, 3, 4))))
    return named(dice.choice((family.cat, family.cat, family.split)), dtype, (dice.fill(dtype, sum(widths)),), widths)


def pad_pictures(dice: Dice) -> Drawn:
    dtype, mode = dice.choice((f32, f32, f16, u8)), dice.choice(("constant", "reflect", "replicate"))
    return named(family.pad, dtype, dice.pictures(dtype), dice.choice((1, 1, 2, 3)), mode)


def flip_or_roll(dice: Dice) -> Drawn:
    dtype, dim = dice.dtype(), dice.choice((1, 2, 3))
    shape = dice.choice((dice.pictures, dice.tokens))(dtype)
    if dice.random() < 0.5:
        return named(family.flip, dtype, shape, dim)
    return named(family.roll, dtype, shape, (shape[dim] // 2,), (dim,))


def index(dice: Dice) -> Drawn:
    dtype, row = dice.dtype(), dice.feature()
    rows = dice.fill(dtype, row)
    return dice.choice(
        (
            named(family.select, dtype, (2 * rows, row), rows, 0),
            named(family.select, dtype, (rows, 2 * row), row, 1),
            named(family.scatter, dtype, (2 * rows, row), rows),
            named(family.interleave, dtype, (rows // 3 + 1, row), 0, dice.choice((0, 4)), 4),
        )
    )


def cast(dice: Dice) -> Drawn:
    source, target = dice.sample(CAST_TYPES, 2)
    return named(family.cast, source, target, dice.fill(max(source, target, key=lambda dtype: dtype.itemsize)))


def suites(seed: int) -> dict[str, dict[str, Builder]]:
    dice = Dice(seed)
    kinds = {
        "drawn-core": (repeat, stack, pad, assign, runs),
        "drawn-family": (permute, cat_or_split, pad_pictures, flip_or_roll, index, cast),
    }
    return {suite: dict(draw(dice) for draw in kinds[suite] for _ in range(CASES_OF_A_KIND)) for suite in kinds}
