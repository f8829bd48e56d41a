"""Comparisons, bits, rounding, selections and writes into caches, against PyTorch on the CPU."""

import math
import operator

import pytest
import torch
import torch.nn.functional as F
import torch_npu
from direct import drawn

WHOLE = torch.tensor([[-7, -1, 0, 1, 6, 7], [2, -2, 3, 1, -3, 7]])
REAL = torch.tensor([[-2.5, -0.0, 0.5, 1.5, math.inf, math.nan], [-2.5, 3, -math.inf, 0.4, 2, 1]])
COMPARISONS = [operator.lt, operator.le, operator.ge, operator.ne]
BITS = [operator.and_, operator.or_, operator.xor]


def expect_alike(function, x):
    results = [result.cpu() for result in function(x.npu())]
    torch.testing.assert_close(results, list(function(x)), rtol=0, atol=0, equal_nan=True)


@pytest.mark.parametrize("x", [WHOLE, WHOLE.int(), REAL, REAL.bfloat16()], ids=lambda x: str(x.dtype))
@pytest.mark.parametrize(
    "function",
    [
        lambda x: [compare(x, other) for compare in COMPARISONS for other in (x[1], 1)],
        lambda x: [x.logical_not(), x.logical_and(x[1]), x.logical_or(x[0]), x.logical_xor(x[0].flip(0))],
        lambda x: [x.any(0), x.all(1), x.any(), x.all(), x[:, :0].any(1), x[:, :0].all(1)],
        lambda x: [x.isfinite(), x.isinf(), x.isposinf(), x.isneginf(), x.isnan()],
        lambda x: [x.floor(), x.float().ceil(), x.round(), x.float().trunc()],
        lambda x: [x.max(), x.min(), x.amin(1), x.argmin(1)],
        lambda x: [x.masked_select(x[0] > 0), x.nonzero(), *x.nonzero(as_tuple=True), x[x > 99]],
        lambda x: [x.nan_to_num(7, 8, 9), x.float().nan_to_num(0, 1, 2).histc(4), x[1, 3:].float().histc(3, 1, 2)],
        lambda x: [torch.ones_like(x), x.clone().fill_(x[1, 1])],
    ],
)
def test_any_numbers(function, x):
    expect_alike(function, x)


@pytest.mark.parametrize("x", [WHOLE, WHOLE.int(), WHOLE / 2], ids=lambda x: str(x.dtype))
def test_whole_division(x):
    def divide(x):
        return [x // x[1], x % x[1], x // -2, x % 3, *(x.div(x[1], rounding_mode=how) for how in ("trunc", "floor"))]

    expect_alike(divide, x)


@pytest.mark.parametrize("x", [WHOLE, WHOLE.to(torch.uint8), WHOLE > 0], ids=lambda x: str(x.dtype))
def test_bits(x):
    expect_alike(lambda x: [~x, *(combine(x, other) for combine in BITS for other in (x[1], True))], x)


def test_making_tensors():
    def make(x):
        return [torch.eye(3, 5, device=x.device), torch.linspace(-1, 3, 9, device=x.device), F.one_hot(x.abs(), 9)]

    expect_alike(make, WHOLE)


def test_equal():
    x = WHOLE.npu()
    assert torch.equal(x, x.clone()) and not torch.equal(x, x.flip(0))


def test_printing():
    for x in (drawn(3, 2000), REAL, WHOLE, WHOLE > 0):
        assert str(x.npu()).replace(",\n      ", ",") == str(x).replace(",\n      ", ",")[:-1] + ", device='npu:0')"


def test_writes_into_a_cache():
    cache, new = drawn(3, 2, 6, 4), drawn(3, 2, 2, 4, seed=1)
    on_device = cache.npu()
    torch_npu.scatter_update_(on_device, torch.tensor([4, 0, 1]).npu(), new.npu(), 2)
    torch_npu.npu_scatter_nd_update_(on_device, torch.tensor([[2, 1], [0, 0]]).npu(), cache[1].npu())
    expected = cache.clone()
    for b, start in enumerate([4, 0, 1]):
        expected[b, :, start : start + 2] = new[b]
    expected[2, 1], expected[0, 0] = cache[1]
    assert torch.equal(on_device.cpu(), expected)


@pytest.mark.parametrize("dtype", [torch.int8, torch.int32, torch.int64], ids=str)
def test_shifts(dtype):
    distances = torch.tensor([0, 1, 5, 31, 70, -1], dtype=dtype)
    expect_alike(lambda x: [x << distances.to(x.device), x >> distances.to(x.device), x << 3], WHOLE.to(dtype))


def test_bincount():
    expect_alike(lambda x: [x.bincount(), x.bincount(x.float() / 2, minlength=12)], WHOLE.abs().flatten())
