"""Workloads for the operators beyond the core five."""

from __future__ import annotations

from functools import partial
from typing import Any

import numpy as np
import torch

from .case import Builder, Case, Shape, array, copy_forms
from .client import DTYPE_CODES, Argument, Client, Form
from .core import bf16, f16, f32, i64, u8


def permute(dtype: torch.dtype, shape: Shape, dims: Shape) -> Builder:
    def build(client: Client) -> Case:
        x = client.random(shape, dtype)
        view = x.permute(dims)
        out = client.zeros(view.shape, dtype)
        return Case("Permute", [x, dims, out], [x], [out], lambda: [view], copy_forms(view, out))

    return build


def cat(dtype: torch.dtype, lead: Shape, widths: Shape) -> Builder:
    def build(client: Client) -> Case:
        xs = [client.random((*lead, width), dtype) for width in widths]
        out = client.zeros((*lead, sum(widths)), dtype)
        peers: dict[str, Form] = {
            "numpy concatenate": partial(np.concatenate, [array(x) for x in xs], -1, out=array(out)),
            "torch cat": partial(torch.cat, xs, -1, out=out),
        }
        return Case("Cat", [xs, -1, out], xs, [out], lambda: [torch.cat(xs, -1)], peers)

    return build


def split(dtype: torch.dtype, lead: Shape, widths: Shape) -> Builder:
    def build(client: Client) -> Case:
        x = client.random((*lead, sum(widths)), dtype)
        views = x.split(list(widths), -1)
        outs = [client.zeros(view.shape, dtype) for view in views]
        copies = [copy_forms(view, out) for view, out in zip(views, outs, strict=True)]
        peers: dict[str, Form] = {name: partial(in_sequence, [forms[name] for forms in copies]) for name in copies[0]}
        return Case("SplitWithSize", [x, widths, -1, outs], [x], outs, lambda: views, peers)

    return build


def in_sequence(forms: list[Form]) -> None:
    for form in forms:
        form()


def pad(dtype: torch.dtype, shape: Shape, border: int, mode: str) -> Builder:
    """Of the last two axes. The mode is "constant", "reflect" or "replicate"."""

    def build(client: Client) -> Case:
        x = client.random(shape, dtype)
        padding = (border,) * 4
        out = client.zeros((*shape[:2], *(n + 2 * border for n in shape[2:])), dtype)
        numpy_mode = mode.replace("replicate", "edge")
        by_numpy: Any = partial(np.pad, array(x), [(0, 0)] * 2 + [(border, border)] * 2, numpy_mode)
        peers: dict[str, Form] = {
            "numpy pad": by_numpy,
            "torch pad": partial(torch.nn.functional.pad, x, padding, mode),
        }
        arguments: list[Argument] = [x, padding, 0.0, out] if mode == "constant" else [x, padding, out]
        operator = {"constant": "ConstantPadNd", "reflect": "ReflectionPad2d", "replicate": "ReplicationPad2d"}[mode]
        if mode != "constant":
            into = getattr(torch.ops.aten, operator.lower().replace("pad", "_pad")).out
            peers["torch pad, ready"] = partial(into, x, padding, out=out)
        return Case(operator, arguments, [x], [out], lambda: [torch.from_numpy(by_numpy())], peers)

    return build


def flip(dtype: torch.dtype, shape: Shape, dim: int) -> Builder:
    def build(client: Client) -> Case:
        x, out = client.random(shape, dtype), client.zeros(shape, dtype)
        peers: dict[str, Form] = {
            "numpy copy": partial(np.copyto, array(out), np.flip(array(x), dim)),
            "torch flip": partial(x.flip, dim),
        }
        return Case("Flip", [x, (dim,), out], [x], [out], lambda: [x.flip(dim)], peers)

    return build


def roll(dtype: torch.dtype, shape: Shape, shifts: Shape, dims: Shape) -> Builder:
    def build(client: Client) -> Case:
        x, out = client.random(shape, dtype), client.zeros(shape, dtype)
        peers: dict[str, Form] = {
            "numpy roll": partial(np.roll, array(x), shifts, dims),
            "torch roll": partial(x.roll, shifts, dims),
        }
        return Case("Roll", [x, shifts, dims, out], [x], [out], lambda: [x.roll(shifts, dims)], peers)

    return build


def select(dtype: torch.dtype, shape: Shape, count: int, dim: int) -> Builder:
    def build(client: Client) -> Case:
        x, out = client.random(shape, dtype), client.zeros((*shape[:dim], count, *shape[dim + 1 :]), dtype)
        index = client.zeros([count], i64).random_(shape[dim])
        peers: dict[str, Form] = {
            "numpy take": partial(np.take, array(x), array(index), dim, out=array(out), mode="clip"),
            "torch index_select": partial(torch.index_select, x, dim, index, out=out),
        }
        return Case("IndexSelect", [x, dim, index, out], [out], [out], lambda: [x.index_select(dim, index)], peers)

    return build


def scatter(dtype: torch.dtype, shape: Shape, count: int) -> Builder:
    def build(client: Client) -> Case:
        x, rows = client.zeros(shape, dtype), client.random((count, *shape[1:]), dtype)
        index = client.zeros([count], i64).copy_(torch.randperm(shape[0])[:count])
        peers: dict[str, Form] = {
            "numpy assign": partial(array(x).__setitem__, array(index), array(rows)),
            "torch index_copy": partial(x.index_copy_, 0, index, rows),
        }
        expected = torch.zeros_like(x).index_copy_(0, index, rows)
        return Case(
            "InplaceIndexCopy", [x, 0, index, rows], [rows], [x], lambda: [expected], peers, written=rows.nbytes
        )

    return build


def interleave(dtype: torch.dtype, shape: Shape, dim: int, least: int, most: int) -> Builder:
    def build(client: Client) -> Case:
        x = client.random(shape, dtype)
        counts = client.zeros([shape[dim]], i64).random_(least, most + 1)
        total = int(counts.sum())
        out = client.zeros((*shape[:dim], total, *shape[dim + 1 :]), dtype)
        by_torch = partial(x.repeat_interleave, counts, dim, output_size=total)
        peers: dict[str, Form] = {
            "numpy repeat": partial(np.repeat, array(x), array(counts), dim),
            "torch repeat_interleave": by_torch,
        }
        if least < most:
            return Case(
                "RepeatInterleaveWithDim", [x, counts, dim, total, out], [x], [out], lambda: [by_torch()], peers
            )
        peers |= copy_forms(x.unsqueeze(dim + 1), out.unflatten(dim, (-1, most)))
        return Case("RepeatInterleaveIntWithDim", [x, most, dim, total, out], [x], [out], lambda: [by_torch()], peers)

    return build


def cast(source: torch.dtype, target: torch.dtype, count: int) -> Builder:
    def build(client: Client) -> Case:
        x, out = client.zeros([count], source).copy_(torch.randn(count).abs() * 20), client.zeros([count], target)
        peers = {
            name: form for name, form in copy_forms(x, out).items() if "torch" in name or bf16 not in (source, target)
        }
        return Case("Cast", [x, DTYPE_CODES[target], out], [x], [out], lambda: [x.to(target)], peers)

    return build


WORKLOADS = {
    "permute: heads before tokens": permute(f16, (4, 1024, 24, 64), (0, 2, 1, 3)),
    "permute: pictures to channels last": permute(u8, (16, 3, 384, 384), (0, 2, 3, 1)),
    "permute: pictures to channels first": permute(u8, (16, 384, 384, 3), (0, 3, 1, 2)),
    "permute: features to channels last": permute(f32, (8, 96, 56, 56), (0, 2, 3, 1)),
    "permute: a weight matrix": permute(f32, (3072, 4096), (1, 0)),
    "cat: plain and rotary parts of a head": cat(bf16, (2048, 16), (128, 64)),
    "cat: position, colour and normal": cat(f32, (200_000,), (3, 4, 3)),
    "cat: a cache and one token": cat(bf16, (32,), (1000 * 128, 128)),
    "split: queries, keys and values": split(bf16, (2048,), (4096, 1024, 1024)),
    "pad: reflected pictures": pad(f32, (8, 3, 256, 256), 3, "reflect"),
    "pad: reflected feature maps": pad(f32, (4, 256, 32, 32), 1, "reflect"),
    "pad: reflected long rows": pad(f32, (1, 4, 8, 40_000), 5, "reflect"),
    "flip: an RGB picture": flip(u8, (1080, 1920, 3), 1),
    "roll: shifted windows": roll(f16, (16, 56, 56, 96), (-3, -3), (1, 2)),
    "select: embedding rows": select(bf16, (50_000, 768), 4096, 0),
    "select: short feature rows": select(f32, (500_000, 8), 200_000, 0),
    "select: a few large rows": select(f32, (16, 200_000), 6, 0),
    "scatter: rows of a paged cache": scatter(bf16, (32_768, 8, 128), 2048),
    "interleave: keys for each query head": interleave(bf16, (2, 8, 1024, 128), 1, 4, 4),
    "interleave: a length regulator": interleave(f32, (2000, 256), 0, 0, 10),
    "cast: float32 to float16": cast(f32, f16, 2_000_000),
    "cast: float16 to float32": cast(f16, f32, 16_000_000),
    "cast: float32 to bfloat16": cast(f32, bf16, 16_000_000),
    "cast: bfloat16 to float32": cast(bf16, f32, 2_000_000),
}
