"""The arithmetic operators, on the shapes of small language models. PyTorch is the one peer."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

import torch

from .case import Builder, Case, Shape
from .client import DTYPE_CODES, Argument, Client, Form, Real
from .core import bf16, f16, f32, i64

TOLERANCES = {f32: 1e-3, f16: 1e-2, bf16: 5e-2}


class Maker:
    def __init__(self, client: Client, dtype: torch.dtype) -> None:
        self.client, self.dtype = client, dtype

    def normal(self, *shape: int) -> torch.Tensor:
        return self.out(*shape).normal_()

    def out(self, *shape: int, dtype: torch.dtype | None = None) -> torch.Tensor:
        return self.client.zeros(shape, dtype or self.dtype)

    def case(
        self,
        operator: str,
        arguments: list[Argument],
        out: torch.Tensor,
        fresh: Callable[[], torch.Tensor],
        ready: Form | None = None,
    ) -> Case:
        """`fresh` allocates its result, and `ready` writes to `out`."""
        sources = [x for x in arguments if isinstance(x, torch.Tensor) and x is not out] or [out]
        peers: dict[str, Form] = {"torch": fresh} | ({"torch, ready": ready} if ready else {})
        tolerance = TOLERANCES.get(out.dtype, 0)
        return Case(operator, arguments, sources, [out], lambda: [fresh()], peers, tolerance=tolerance)


def add(make: Maker, shape: Shape, other: Shape) -> Case:
    a, b, out = make.normal(*shape), make.normal(*other), make.out(*shape)
    return make.case("Add", [a, b, 1.0, out], out, partial(a.add, b), partial(torch.add, a, b, out=out))


def add_in_place(make: Maker, *shape: int) -> Case:
    a, b = make.out(*shape), make.normal(*shape).mul_(0.01)
    return Case("InplaceAdd", [a, b, 1.0], [b], [a], lambda: [b], {"torch": partial(a.add_, b)})


def scale(make: Maker, *shape: int) -> Case:
    x, out = make.normal(*shape), make.out(*shape)
    return make.case("Muls", [x, 0.125, out], out, partial(x.mul, 0.125), partial(torch.mul, x, 0.125, out=out))


def compare(make: Maker, *shape: int) -> Case:
    x, out = make.normal(*shape), make.out(*shape, dtype=torch.bool)
    return make.case("GtScalar", [x, 0.5, out], out, partial(x.gt, 0.5), partial(torch.gt, x, 0.5, out=out))


def silu(make: Maker, *shape: int) -> Case:
    x, out, aten = make.normal(*shape), make.out(*shape), torch.ops.aten.silu
    return make.case("Silu", [x, out], out, partial(torch.nn.functional.silu, x), partial(aten.out, x, out=out))


def silu_backward(make: Maker, *shape: int) -> Case:
    g, x, out, aten = make.normal(*shape), make.normal(*shape), make.out(*shape), torch.ops.aten.silu_backward
    return make.case(
        "SiluBackward", [g, x, out], out, partial(aten, g, x), partial(aten.grad_input, g, x, grad_input=out)
    )


def total(make: Maker, shape: Shape, dims: Shape) -> Case:
    x = make.normal(*shape)
    out = make.out(*x.sum(dims, True).shape)
    arguments: list[Argument] = [x, dims, True, DTYPE_CODES[x.dtype], out]
    return make.case(
        "ReduceSum", arguments, out, partial(x.sum, dims, True), partial(torch.sum, x, dims, True, out=out)
    )


def argmax(make: Maker, rows: int, length: int) -> Case:
    x, out = make.normal(rows, length), make.out(rows, dtype=i64)
    return make.case("ArgMax", [x, 1, False, out], out, partial(x.argmax, 1))


def softmax(make: Maker, *shape: int) -> Case:
    x, out, aten = make.normal(*shape), make.out(*shape), torch.ops.aten._softmax
    return make.case("Softmax", [x, -1, out], out, partial(x.softmax, -1), partial(aten.out, x, -1, False, out=out))


def layer_norm(make: Maker, rows: int, length: int) -> Case:
    x, weight, bias, out = make.normal(rows, length), make.normal(length), make.normal(length), make.out(rows, length)
    statistics = [make.out(rows, 1, dtype=f32) for _ in range(2)]
    fresh = partial(torch.nn.functional.layer_norm, x, (length,), weight, bias)
    return make.case("LayerNorm", [x, (length,), weight, bias, Real(1e-5), out, *statistics], out, fresh)


def cumsum(make: Maker, *shape: int) -> Case:
    x, out = make.normal(*shape), make.out(*shape)
    case = make.case(
        "Cumsum", [x, -1, DTYPE_CODES[x.dtype], out], out, partial(x.cumsum, -1), partial(torch.cumsum, x, -1, out=out)
    )
    # On a GPU, PyTorch rounds each partial sum to the dtype.
    return replace(case, expected=lambda: [x.double().cumsum(-1).to(x.dtype)])


def sort(make: Maker, *shape: int) -> Case:
    x, values, out = make.normal(*shape), make.out(*shape), make.out(*shape, dtype=i64)
    return make.case(
        "Sort", [x, True, -1, True, values, out], out, lambda: x.sort(stable=True, descending=True).indices
    )


def matmul(make: Maker, left: Shape, right: Shape) -> Case:
    """The right operand is transposed, as weights and keys are."""
    a, b, out = make.normal(*left), make.normal(*right).mT, make.out(*left[:-1], right[-2])
    return make.case("Matmul", [a, b, out, 0], out, partial(a.matmul, b), partial(torch.matmul, a, b, out=out))


def embed(make: Maker, rows: int, length: int, count: int) -> Case:
    table, index, out = make.normal(rows, length), make.out(count, dtype=i64).random_(rows), make.out(count, length)
    return make.case(
        "GatherV2",
        [table, 0, index, out],
        out,
        partial(table.index_select, 0, index),
        partial(torch.index_select, table, 0, index, out=out),
    )


def put(make: Maker, rows: int, length: int, count: int, accumulate: bool) -> Case:
    table, values = make.out(rows, length), make.normal(count, length)
    index = make.out(count, dtype=i64).copy_(torch.randperm(rows)[:count])
    expected: Sequence[torch.Tensor] = [table.index_put((index,), values)]
    peers: dict[str, Form] = {"torch": partial(table.index_put_, (index,), values, accumulate)}
    return Case(
        "IndexPutImpl",
        [table, [index], values, accumulate, False],
        [values],
        [table],
        lambda: expected,
        peers,
        written=values.nbytes,
    )


def nonzero(make: Maker, rows: int, length: int) -> Case:
    x, out = make.normal(rows, length).sub_(1).relu_(), make.out(rows * length, 2, dtype=i64)
    found = out[: int(x.count_nonzero())]
    return Case(
        "Nonzero", [x, out], [x], [found], lambda: [x.nonzero()], {"torch": x.nonzero}, reshaped=tuple(out.shape)
    )


def cases(k: int) -> dict[str, Callable[[Maker], Case]]:
    """Each is `k` times its real size."""
    return {
        "add: a residual": lambda make: add(make, (512 * k, 2048), (512 * k, 2048)),
        "add: a bias": lambda make: add(make, (512 * k, 3072), (3072,)),
        "add: one token": lambda make: add(make, (k, 4096), (k, 4096)),
        "add: a gradient, in place": lambda make: add_in_place(make, 3072 * k, 768),
        "scale: attention scores": lambda make: scale(make, 12 * k, 256, 256),
        "compare: a mask": lambda make: compare(make, 512 * k, 2048),
        "silu: a gate": lambda make: silu(make, 256 * k, 5632),
        "silu backward: a gate": lambda make: silu_backward(make, 256 * k, 5632),
        "sum: each row": lambda make: total(make, (1024 * k, 2048), (1,)),
        "sum: a bias gradient": lambda make: total(make, (2048 * k, 768), (0,)),
        "sum: all": lambda make: total(make, (1024 * k, 2048), (0, 1)),
        "argmax: logits": lambda make: argmax(make, 8 * k, 49152),
        "softmax: attention": lambda make: softmax(make, 12 * k, 256, 256),
        "softmax: logits": lambda make: softmax(make, 8 * k, 49152),
        "layer norm: a prompt": lambda make: layer_norm(make, 1024 * k, 768),
        "cumsum: probabilities": lambda make: cumsum(make, 8 * k, 49152),
        "sort: logits": lambda make: sort(make, 4 * k, 49152),
        "sort: experts": lambda make: sort(make, 1024 * k, 64),
        "matmul: a prompt": lambda make: matmul(make, (128 * k, 576), (1536, 576)),
        "matmul: one token": lambda make: matmul(make, (1, 2048), (2048 * k, 2048)),
        "matmul: attention": lambda make: matmul(make, (12 * k, 128, 64), (12 * k, 128, 64)),
        "gather: embeddings": lambda make: embed(make, 20_000, 768, 1024 * k),
        "put: a cache": lambda make: put(make, 8192 * k, 1024, 512 * k, False),
        "put: an embedding gradient": lambda make: put(make, 20_000 * k, 768, 1024 * k, True),
        "nonzero: a mask": lambda make: nonzero(make, 512 * k, 512),
    }


def in_dtype(case: Callable[[Maker], Case], dtype: torch.dtype) -> Builder:
    return lambda client: case(Maker(client, dtype))


def workloads(k: int) -> dict[str, Builder]:
    return {
        f"{name}, {str(dtype).removeprefix('torch.')}": in_dtype(case, dtype)
        for name, case in cases(k).items()
        for dtype in TOLERANCES
    }


WORKLOADS = workloads(1)
