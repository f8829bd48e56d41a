"""The five core operators as cases. `view` makes a strided or offset input of a dense one."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import torch

from .case import Builder, Case, Shape, View, array, as_is, copy_forms, onnx_form
from .client import Client


def repeat(dtype: torch.dtype, shape: Shape, repeats: Shape, view: View = as_is) -> Builder:
    def build(client: Client) -> Case:
        x = view(client.random(shape, dtype))
        out = client.zeros([n * times for n, times in zip(x.shape, repeats, strict=True)], dtype)
        split = [extent for pair in zip(repeats, x.shape, strict=True) for extent in pair]
        peers = copy_forms(x[(None, slice(None)) * x.dim()], out.view(split))
        peers |= {"numpy tile": partial(np.tile, array(x), repeats), "torch repeat": partial(x.repeat, repeats)}
        onnx = partial(onnx_form, "Tile", [x], [repeats], out)
        return Case("Repeat", [x, repeats, out], [x], [out], lambda: [x.repeat(repeats)], peers, onnx)

    return build


def stack(dtype: torch.dtype, count: int, shape: Shape, dim: int, view: View = as_is) -> Builder:
    def build(client: Client) -> Case:
        xs = [view(client.random(shape, dtype)) for _ in range(count)]
        out = client.zeros([*xs[0].shape[:dim], count, *xs[0].shape[dim:]], dtype)
        peers: dict[str, Callable[[], object]] = {
            "numpy stack": partial(np.stack, [array(x) for x in xs], dim, out=array(out)),
            "torch stack": partial(torch.stack, xs, dim, out=out),
        }
        onnx = partial(onnx_form, "Concat", [x.unsqueeze(dim) for x in xs], [], out, axis=dim)
        return Case("Stack", [xs, dim, out], xs, [out], lambda: [torch.stack(xs, dim)], peers, onnx)

    return build


def pad(dtype: torch.dtype, shape: Shape, left: int, right: int, view: View = as_is) -> Builder:
    def build(client: Client) -> Case:
        x = view(client.random(shape, dtype))
        n = x.shape[-1]
        out = client.zeros([*x.shape[:-1], left + n + right], dtype)

        def by_slices(source: Any, target: Any) -> None:
            target[..., :left] = source[..., :1]
            target[..., left : left + n] = source
            target[..., left + n :] = source[..., -1:]

        peers: dict[str, Callable[[], object]] = {
            "numpy slices": partial(by_slices, array(x), array(out)),
            "torch slices": partial(by_slices, x, out),
            "torch pad": partial(torch.ops.aten.replication_pad1d.out, x, (left, right), out=out),
        }
        lead = (0,) * (x.dim() - 1)
        onnx = partial(onnx_form, "Pad", [x], [(*lead, left, *lead, right)], out, mode="edge")
        indices = torch.arange(-left, n + right).clamp(0, n - 1)
        return Case("ReplicationPad1d", [x, (left, right), out], [x], [out], lambda: [x[..., indices]], peers, onnx)

    return build


def assign(dtype: torch.dtype, shape: Shape, axis: int, part: range, view: View = as_is) -> Builder:
    def build(client: Client) -> Case:
        whole = client.zeros(shape, dtype)
        target = whole[(slice(None),) * axis + (slice(part.start, part.stop, part.step),)]
        value = view(client.random(view(target).shape, dtype))
        bounds = (part.start,), (part.stop,), (part.step,), (axis,)
        peers = copy_forms(value, target)
        return Case("StridedSliceAssignV2", [whole, value, *bounds], [value], [target], lambda: [value], peers)

    return build


def runs(dtype: torch.dtype, count: int, least: int, most: int, giant: int = 0) -> Builder:
    """Random counts from `least` to `most`, of which one is longer by `giant`."""

    def build(client: Client) -> Case:
        counts = client.zeros([count], dtype).random_(least, most + 1)
        counts[count // 3] += giant
        total = int(counts.sum())
        out = client.zeros([total], dtype)
        by_torch = partial(torch.repeat_interleave, counts, output_size=total)
        by_numpy = partial(np.repeat, array(torch.arange(count, dtype=dtype)), array(counts))
        peers: dict[str, Callable[[], object]] = {"numpy repeat": by_numpy, "torch repeat_interleave": by_torch}
        return Case("RepeatInterleaveTensor", [counts, total, out], [counts], [out], lambda: [by_torch()], peers)

    return build


def swapped(x: torch.Tensor) -> torch.Tensor:
    return x.mT


def front_half(x: torch.Tensor) -> torch.Tensor:
    return x[..., : x.shape[-1] // 2]


u8, f16, bf16, f32, i32, i64 = torch.uint8, torch.float16, torch.bfloat16, torch.float32, torch.int32, torch.int64


def workloads(k: int) -> dict[str, Builder]:
    """Each is `k` times its real size."""
    return {
        "repeat: keys for each query head": repeat(bf16, (2 * k, 4, 1, 1536, 128), (1, 1, 7, 1, 1)),
        "repeat: causal mask for a batch": repeat(f16, (1 * k, 1, 384, 384), (24, 12, 1, 1)),
        "repeat: cosine table, twice over": repeat(f32, (8192 * k, 48), (1, 2)),
        "repeat: depth map to three channels": repeat(u8, (1440 * k, 2560, 1), (1, 1, 3)),
        "repeat: a centre for each neighbour": repeat(f32, (200_000 * k, 3), (1, 8)),
        "stack: a batch of pictures": stack(f32, 64, (3 * k, 299, 299), 0),
        "stack: real and imaginary parts": stack(f16, 2, (24 * k, 2048, 48), 3),
        "stack: planes to RGBA": stack(u8, 4, (1200 * k, 1600), 2),
        "stack: hidden states over time": stack(f32, 200, (48 * k, 384), 1),
        "stack: table columns": stack(f32, 39, (40_000 * k,), 1),
        "pad: trend filter": pad(f32, (32 * k, 321, 192), 12, 12),
        "pad: trend filter, time-major": pad(f32, (32 * k, 192, 321), 12, 12, swapped),
        "pad: waveforms": pad(f32, (64 * k, 1, 220_500), 384, 384),
        "pad: anti-alias filter": pad(f16, (8 * k, 384, 1280), 5, 5),
        "pad: short windows": pad(f16, (2048 * k, 96, 10), 2, 2),
        "pad: a few frames to full length": pad(f16, (48 * k, 640, 9), 120, 400),
        "assign: one token into a cache": assign(bf16, (48 * k, 40, 256, 128), 2, range(77, 78)),
        "assign: a prompt into a cache": assign(bf16, (4 * k, 16, 4096, 128), 2, range(1200)),
        "assign: odd rows": assign(f32, (10_000 * k, 3000), 0, range(1, 10_000 * k, 2)),
        "assign: rotary end of each head": assign(f16, (2048 * k, 32, 192), 2, range(128, 192)),
        "runs: tokens of each expert": runs(i64, 128 * k, 0, 40_000),
        "runs: rows of a sparse matrix": runs(i32, 300_000 * k, 0, 24),
        "runs: frames of each phoneme": runs(i64, 800_000 * k, 0, 4),
    }


WORKLOADS = workloads(1)
