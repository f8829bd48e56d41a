"""The values of the arithmetic operators, against PyTorch on the CPU."""

import pytest
import torch
import torch.nn.functional as F
import torch_npu  # noqa: F401


def on(x, values):
    return torch.tensor(values).to(x.device)


def put(x, *indices, values, accumulate=False):
    return x.clone().index_put_([on(x, index) for index in indices], values, accumulate)


def assigned(x):
    y = x.clone()
    y[:, on(x, [3, -4])] = x[:, :2]
    return y


EXACT = {
    "add": lambda x: x + x[0].flip(0),
    "add with alpha": lambda x: torch.add(x, x[:, :1], alpha=2),
    "add a number": lambda x: x + 3,
    "add in place": lambda x: x.clone().transpose(0, 2).add_(x[0, 0, :3]),
    "multiply": lambda x: x * x[..., :1],
    "multiply by a number": lambda x: (x * 3).mul_(2),
    "greater": lambda x: torch.stack([x > 2, x > x[0]]),
    "sum": lambda x: x.sum((0, -1)),
    "sum of all": lambda x: x.sum(),
    "argmax": lambda x: x.argmax(1),
    "cumsum": lambda x: x.cumsum(1),
    "sort": lambda x: x.sort(dim=1, descending=True, stable=True),
    "nonzero": lambda x: (x > 0).nonzero(),
    "put": assigned,
    "put and add": lambda x: put(x, [0, 2, 0], [1, 1, 1], values=x[:, 0], accumulate=True),
}
ROUNDED = {
    "silu": F.silu,
    "silu backward": lambda x: torch.ops.aten.silu_backward(x.flip(0), x),
    "softmax": lambda x: x.softmax(-1),
    "softmax down": lambda x: x.softmax(0),
    "layer norm": lambda x: torch.native_layer_norm(x, (4, 70), x[0], x[1], 1e-5)[0],
    "layer norm with no weights": lambda x: F.layer_norm(x, (70,)),
    "matmul": lambda x: x @ x.mT,
    "matmul by one matrix": lambda x: x.repeat(1, 20, 1) @ x[0].T.repeat(1, 9),
    "matmul by a vector": lambda x: x @ x[0, 0],
}
FLOATS = [torch.float32, torch.float16, torch.bfloat16]


def sample(dtype):
    return torch.randint(-4, 5, (3, 4, 70), generator=torch.Generator().manual_seed(1)).to(dtype)


def to_cpu(result):
    return result.cpu() if isinstance(result, torch.Tensor) else [item.cpu() for item in result]


@pytest.mark.parametrize("dtype", [*FLOATS, torch.int32, torch.int64], ids=str)
@pytest.mark.parametrize("name", EXACT)
def test_exact(name, dtype):
    x = sample(dtype)
    torch.testing.assert_close(to_cpu(EXACT[name](x.npu())), to_cpu(EXACT[name](x)), rtol=0, atol=0)


@pytest.mark.parametrize("dtype", FLOATS, ids=str)
@pytest.mark.parametrize("name", ROUNDED)
def test_rounded(name, dtype):
    x = sample(dtype) * 0.375
    torch.testing.assert_close(ROUNDED[name](x.npu()).cpu(), ROUNDED[name](x.float()).to(dtype))


def test_a_graph_replays_arithmetic():
    x, graph = sample(torch.float32).npu(), torch.npu.NPUGraph()
    with torch.npu.graph(graph):
        y = (x * 2 + x).softmax(0).sum(-1)
    x.copy_(x.flip(1))
    graph.replay()
    torch.testing.assert_close(y.cpu(), (x.cpu() * 3).softmax(0).sum(-1))


def test_a_large_product_leaves_pytorch_its_threads():
    x, threads = torch.ones(300, 300), torch.get_num_threads()
    assert torch.equal((x.npu()[None] @ x.npu()).cpu(), x[None] @ x)
    assert torch.get_num_threads() == threads
