"""Operators through torch_npu, against PyTorch on the CPU."""

import pytest
import torch
import torch.nn.functional as F
import torch_npu  # noqa: F401


def assigned(x):
    y = x.repeat(2, 1, 2)
    y[1::2, :, 2:7] = x
    return y


def indices(x, *values):
    return torch.tensor(values).to(x.device)


OPERATORS = {
    "repeat": lambda x: x.repeat(2, 1, 3, 1),
    "repeat of a view": lambda x: x.transpose(0, 2)[1:].repeat(1, 2, 2),
    "stack": lambda x: torch.stack([x, x.flip(0), x]),
    "stack on the last axis": lambda x: torch.stack([x[..., :2], x[..., 3:]], -1),
    "cat": lambda x: torch.cat([x, x[:, :1]], 1),
    "slice assignment": assigned,
    "interleave by a number": lambda x: x.repeat_interleave(2, dim=1),
    "interleave by counts": lambda x: x.repeat_interleave(indices(x, 2, 0, 1), dim=0, output_size=3),
    "constant pad": lambda x: F.pad(x, (1, 2, 0, 1), value=3),
    "roll": lambda x: x.roll((1, -2), (0, 2)),
    "flip": lambda x: x.flip(0, 2),
    "permute": lambda x: x.permute(2, 0, 1).contiguous(),
    "index_select": lambda x: x.index_select(2, indices(x, 4, 0, 0)),
    "index_copy": lambda x: x.clone().index_copy_(1, indices(x, 3, 1), x[:, :2]),
    "fill": lambda x: x.clone()[:, ::2].fill_(7),
    "zero": torch.zeros_like,
    "cast": lambda x: x.to(torch.float16).to(torch.int64),
}


def sample(dtype):
    return (torch.rand(3, 4, 5, generator=torch.Generator().manual_seed(1)) * 100).to(dtype)


@pytest.mark.parametrize("dtype", [torch.float32, torch.float16, torch.bfloat16, torch.int64], ids=str)
@pytest.mark.parametrize("name", OPERATORS)
def test_operator(name, dtype):
    x = sample(dtype)
    torch.testing.assert_close(OPERATORS[name](x.npu()).cpu(), OPERATORS[name](x), rtol=0, atol=0)


@pytest.mark.parametrize("padding", [(2, 3), (1, 2, 3, 0)])
@pytest.mark.parametrize("mode", ["replicate", "reflect", "circular"])
def test_pad(mode, padding):
    x = sample(torch.float32)
    assert torch.equal(F.pad(x.npu(), padding, mode).cpu(), F.pad(x, padding, mode))


def test_a_large_call():
    x = torch.arange(1 << 21).reshape(512, -1)
    assert torch.equal(torch.stack([x.npu(), x.npu().flip(1)], 1).cpu(), torch.stack([x, x.flip(1)], 1))
