"""PyTorch's CUDA tensors. scripts/test-gpu runs these."""

import pytest

import foothill

torch = pytest.importorskip("torch")
pytestmark = pytest.mark.skipif(not torch.cuda.is_available(), reason="there is no GPU")

CALLS = {
    "repeat": lambda x, index: foothill.repeat(x, (2, 3)),
    "stack": lambda x, index: foothill.stack([x, x, x], 2),
    "replication_pad1d": lambda x, index: foothill.replication_pad1d(x, (3, 9)),
    "assign": lambda x, index: foothill.strided_slice_assign(x.clone(), x[:20], [1], [41], [2]),
    "repeat_interleave": lambda x, index: foothill.repeat_interleave(index),
    "index_select": lambda x, index: foothill.index_select(x, 1, index),
    "index_copy": lambda x, index: foothill.index_copy(x, 0, index[:7], x[:7]),
    "cast": lambda x, index: foothill.cast(x.T, torch.int16),
}


@pytest.mark.parametrize("dtype", [torch.uint8, torch.bfloat16, torch.float32])
@pytest.mark.parametrize("name", CALLS)
def test_the_result_is_the_cpus(name, dtype):
    torch.manual_seed(0)
    x, index = torch.randint(100, (50, 70)).to(dtype), torch.randint(50, (300,))
    result = CALLS[name](x.cuda(), index.cuda())
    assert result.is_cuda and torch.equal(result.cpu(), CALLS[name](x, index))


def test_work_is_queued_on_the_current_stream():
    x = torch.zeros(1000, device="cuda")
    torch.cuda.synchronize()
    with torch.cuda.stream(torch.cuda.Stream()):
        torch.cuda._sleep(10**8)
        assert foothill.repeat(x.add_(1), 2).sum().item() == 2000


def test_a_bad_index_is_raised_and_does_not_stick():
    x = torch.arange(4, device="cuda")
    with pytest.raises((ValueError, IndexError), match="9"):
        foothill.index_select(x, 0, x + 6 * (x == 3))
    assert foothill.index_select(x, 0, x).tolist() == [0, 1, 2, 3]
