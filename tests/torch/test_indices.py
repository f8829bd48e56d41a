"""Operators that go by indices, lengths or the order of their data, beyond what PyTorch's database samples."""

import pytest
import torch
import torch.nn.functional as F
from direct import Refusal, blank, call, drawn, expect


def numbers(limit, *shape, seed=0):
    return torch.randint(limit, shape, generator=torch.Generator().manual_seed(seed))


def on_both(function, *tensors, **tolerances):
    actual = function(*[tensor.npu() for tensor in tensors])
    torch.testing.assert_close(actual, function(*tensors), check_device=False, equal_nan=True, **tolerances)


@pytest.mark.parametrize("dtype", [torch.float32, torch.bfloat16, torch.int8, torch.int64])
@pytest.mark.parametrize("includes_self", [False, True])
def test_scatter_reduce(dtype, includes_self):
    x, source = (numbers(5, 9, 70, seed=1) - 2).to(dtype), (numbers(5, 4, 70, seed=2) - 2).to(dtype)
    if dtype.is_floating_point:
        x[0, :9], source[1, 5:20] = torch.nan, torch.nan
    for index in (numbers(9, 4, 70), torch.tensor([[1], [0], [1], [7]]).expand(4, 70)):
        on_device = index[:, :1].npu().expand(4, 70) if index.stride(1) == 0 else index.npu()
        for code, name in enumerate(["sum", "prod", "amax", "amin", "mean"], 1):
            out = x.npu()
            call("InplaceScatterReduce", out, 0, on_device, source.npu(), code, includes_self)
            expect(out, x.scatter_reduce(0, index, source, name, include_self=includes_self))


def test_scatter_multiplies():
    x, index, source = drawn(3, 5), numbers(5, 3, 9), drawn(3, 9, seed=1)
    out = blank(x)
    call("Scatter", x.npu(), 1, index.npu(), source.npu(), 2, out)
    expect(out, x.scatter_reduce(1, index, source, "prod"))


def test_flat_indices_into_a_transposed_tensor():
    x, index, source = drawn(4, 5), torch.tensor([[-1, 3], [3, 7]]), drawn(4, seed=1)
    out = x.npu()
    call("InplacePut", out.T, index.npu(), source.npu(), True)
    expect(out.T, x.T.contiguous().put_(index, source, True))
    on_both(lambda x, index: x.T.take(index), x, index)


@pytest.mark.parametrize("dim", [None, 0, 1, 2])
@pytest.mark.parametrize("function", [torch.unique, torch.unique_consecutive])
def test_unique(function, dim):
    x = numbers(2, 3, 3, 4).float() - 1
    for axis in range(3):
        x = x.index_select(axis, numbers(3, 40, seed=axis))
    on_both(lambda x: function(x, return_inverse=True, return_counts=True, dim=dim), x)


@pytest.mark.parametrize("shape", [(300, 5, 3), (7, 40, 30, 1, 2), (3, 2000)])
def test_nonzero_with_short_and_long_axes(shape):
    on_both(torch.nonzero, numbers(3, *shape))


@pytest.mark.parametrize("width", [3, 8, 40, 200, 700])
@pytest.mark.parametrize("dtype", [torch.float32, torch.float16])
def test_whole_rows_by_index(width, dtype):
    table, rows, index = numbers(5, 20, width).to(dtype), numbers(5, 300, width).to(dtype), numbers(20, 300)
    on_both(lambda table, index, rows: table.index_add(0, index, rows), table, index, rows)
    on_both(lambda table, index: F.embedding_bag(index.view(30, 10), table, mode="sum"), table, index)
    on_both(
        lambda table, index, w: F.embedding_bag(index, table, mode="sum", per_sample_weights=w),
        table,
        index.view(4, 75),
        numbers(3, 4, 75).to(dtype),
    )


def test_nonzero_of_rank_0():
    for value in (0.0, 2.0):
        on_both(torch.nonzero, torch.tensor(value))


def test_each_nan_is_unique():
    on_both(lambda x: x.unique(return_counts=True), torch.tensor([torch.nan, 0.0, torch.inf, -0.0, torch.nan]))


@pytest.mark.parametrize("mode", [0, 1, 2])
def test_embedding_bag_with_empty_bags_and_padding(mode):
    weight, indices, offsets = (
        drawn(6, 70).round(),
        torch.tensor([1, 2, 5, 3, 3, 0, 4, 3]),
        torch.tensor([0, 0, 3, 5, 8]),
    )
    wanted = torch._embedding_bag(weight, indices, offsets, False, mode, False, None, False, 3)
    outs = [blank(wanted[0]), blank(indices), blank(offsets), blank(wanted[0], torch.int64)]
    call("EmbeddingBag", weight.npu(), indices.npu(), offsets.npu(), False, mode, False, None, False, 3, *outs)
    # PyTorch counts the bags' sizes only where it needs them.
    for out, reference in zip(outs[: mode + 2], wanted, strict=False):
        expect(out, reference)


@pytest.mark.parametrize("count", [3, 20])
def test_embedding_renorm_scales_a_repeated_row_once(count):
    on_both(lambda x, index: torch.embedding_renorm_(x, index, 2.0, 3.0), drawn(9, 7), numbers(2, count) * 4)


@pytest.mark.parametrize("dtype", [torch.float32, torch.float16])
@pytest.mark.parametrize("zeroes", [False, True])
def test_ctc_loss_with_repeated_empty_and_impossible_targets(dtype, zeroes):
    scores, targets = drawn(30, 4, 5).log_softmax(2).to(dtype), torch.tensor([1, 1, 3, 3, 3, 4, 4, 4, 0, 1])

    def results(x):
        loss = F.ctc_loss(x.requires_grad_(), targets.to(x.device), [30, 9, 4, 17], [5, 0, 3, 2], 2, "none", zeroes)
        return loss, *torch.autograd.grad(loss, x, torch.ones_like(loss))

    tolerance = 1e-4 if dtype == torch.float32 else 2e-3
    for out, wanted in zip(results(scores.npu()), results(scores.float()), strict=True):
        expect(out, wanted, rtol=tolerance, atol=tolerance)


def test_refusals():
    x, index = drawn(3, 4).npu(), torch.zeros(3, 4, dtype=torch.int64).npu()
    for words, name, *arguments in [
        ("reduce is 6", "InplaceScatterReduce", x, 0, index, x, 6, True),
        ("source has 4", "InplacePut", x, index, x[0], False),
        ("nothing can be taken", "Take", x[:0], index, x),
        ("must be dense", "UniqueDim", x, True, True, 0, drawn(4, 3).npu().T, index[0, :3], index[1, :3]),
        (r"inputLengths\[0\] is 4", "CtcLoss", x, index[0], [4], [1], 0, False, x[0, :1], x),
    ]:
        with pytest.raises(Refusal, match=words):
            call(name, *arguments)
