"""Random numbers are not the CPU's, so these test their distributions, each with one seed."""

import pytest
import torch
import torch.nn.functional as F
import torch_npu  # noqa: F401

COUNT = 100_000
DRAWS = {
    "uniform": (lambda: torch.empty(COUNT, device="npu").uniform_(-1, 3), lambda x: (x + 1) / 4),
    "normal": (lambda: torch.empty(COUNT, device="npu").normal_(1, 2), lambda x: torch.special.ndtr((x - 1) / 2)),
    "exponential": (lambda: torch.empty(COUNT, device="npu").exponential_(2), lambda x: 1 - (-2 * x).exp()),
    "integers": (lambda: torch.randint(-(10**9), 10**9, (COUNT,), device="npu"), lambda x: x / 2e9 + 0.5),
    "permutation": (lambda: torch.randperm(COUNT, device="npu"), lambda x: x / COUNT),
}


@pytest.fixture(autouse=True)
def seed():
    torch.manual_seed(5)


def shares(values, count):
    return values.cpu().flatten().long().bincount(minlength=count) / values.numel()


@pytest.mark.parametrize("name", DRAWS)
def test_distribution(name):
    draw, share_below = DRAWS[name]
    first, second = draw().cpu(), draw().cpu()
    uniform = share_below(torch.stack([first, second, first.roll(1)]).double())
    assert (uniform[0].sort().values - torch.linspace(0, 1, COUNT)).abs().max() < 2 / COUNT**0.5
    torch.testing.assert_close(uniform.corrcoef(), torch.eye(3).double(), rtol=0, atol=0.015)
    torch.manual_seed(5)
    assert torch.equal(draw().cpu(), first)


def test_a_narrow_uniform_stays_below_its_end():
    assert torch.empty(COUNT, dtype=torch.bfloat16, device="npu").uniform_(1, 2).max() < 2


def test_bernoulli():
    chances = torch.tensor([0, 0.3, 1])
    drawn = torch.bernoulli(chances.repeat(COUNT, 1).npu()).cpu()
    torch.testing.assert_close(drawn.mean(0), chances, rtol=0.02, atol=0)
    assert torch.empty(COUNT, device="npu").bernoulli_(0.3).mean().item() == pytest.approx(0.3, 0.02)


@pytest.mark.parametrize("count", [1001, 3 * COUNT])
def test_dropout(count):
    x = torch.ones(count, device="npu", requires_grad=True)
    y = F.dropout(x, 0.2)
    y.sum().backward()
    assert torch.equal(x.grad, y) and set(y.tolist()) == {0, 1.25}
    assert y.mean().item() == pytest.approx(1, abs=2 / count**0.5)


def test_multinomial():
    weights = torch.tensor([0, 1, 0, 2, 5, 0.0])
    drawn = torch.multinomial(weights.npu(), COUNT, replacement=True)
    torch.testing.assert_close(shares(drawn, 6), weights / 8, rtol=0.03, atol=0)
    drawn = torch.multinomial(weights.repeat(COUNT, 1).npu(), 3)
    torch.testing.assert_close(shares(drawn[:, 0], 6), weights / 8, rtol=0.03, atol=0)
    assert (drawn.cpu().sort().values == torch.tensor([1, 3, 4])).all()
