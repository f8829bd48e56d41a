"""Losses in each reduction, and their gradients as the slopes of the same formulas."""

import itertools

import numpy as np
import pytest
from checks import F32, I32, I64, LONG, Out, blank, check, draw, draw_indices, exact, floats, gradients, rounded, slope

NONE, MEAN, SUM, BATCH_MEAN = range(4)
reductions = pytest.mark.parametrize("reduction", [NONE, MEAN, SUM])


def reduced(losses, reduction):
    return [losses, losses.mean(), losses.sum(), losses.sum() / len(losses)][reduction]


def near(values):
    return Out(values, ulps=8)


def softplus(x):
    return np.logaddexp(0, x)


def log_softmax(x):
    return x - np.log(np.exp(x).sum(-1, keepdims=True))


def check_loss(name, dtype, formula, x, target, reduction, before=(), after=(), of_target=False):
    losses, arguments = formula(x, target), (x, target, *before, reduction, *after)
    check(name, dtype, *arguments, Out(reduced(losses, reduction), ulps=8, scale=reduced(abs(losses), reduction).max()))
    dy = draw(dtype, *np.shape(reduced(losses, reduction)), low=1)
    share = dy / [1, x.size, 1, len(x)][reduction]
    check(f"{name}Backward", dtype, dy, *arguments, near(share * slope(lambda x: formula(x, target), x)))
    if of_target:
        check(f"{name}TargetBackward", dtype, dy, *arguments, near(share * slope(lambda t: formula(x, t), target)))


def smooth_l1(x, t):
    return np.where(abs(x - t) < 0.75, (x - t) ** 2 / 1.5, abs(x - t) - 0.375)


@floats
@reductions
@pytest.mark.parametrize("shape", [(3, 7), (2, 1024)])
def test_elementwise_losses(dtype, reduction, shape):
    (x, t), (p, q), (weight, positive) = (
        draw(dtype, 2, *shape),
        draw(dtype, 2, *shape, low=0.05, high=0.95),
        draw(dtype, 2, shape[1], low=0),
    )
    weight = weight + 0 * x

    def entropy(p, q):
        return -weight * (q * np.log(p) + (1 - q) * np.log(1 - p))

    def entropy_of_logits(x, q):
        return weight * (positive * q * softplus(-x) + (1 - q) * softplus(x))

    check_loss("L1Loss", dtype, lambda x, t: abs(x - t), x, t, reduction)
    check_loss("MseLoss", dtype, lambda x, t: (x - t) ** 2, x, t, reduction)
    check_loss("SmoothL1Loss", dtype, smooth_l1, x, t, reduction, after=[0.75])
    check_loss("SoftMarginLoss", dtype, lambda x, t: softplus(-x * t), x, np.sign(t), reduction)
    check_loss("BinaryCrossEntropy", dtype, entropy, p, q, reduction, [weight])
    check_loss("BinaryCrossEntropyWithLogits", dtype, entropy_of_logits, x, q, reduction, [weight, positive])


@floats
@pytest.mark.parametrize("reduction", [NONE, MEAN, SUM, BATCH_MEAN])
def test_divergence(dtype, reduction):
    x, q = draw(dtype, 4, 512, high=0), draw(dtype, 4, 512, low=0.05, high=0.95)
    check_loss("KlDiv", dtype, lambda x, q: q * (np.log(q) - x), x, q, reduction, after=[False], of_target=True)
    check_loss("KlDiv", dtype, lambda x, t: np.exp(t) * (t - x), x, -q, reduction, after=[True], of_target=True)


def test_the_ends_of_logarithms():
    ends = np.array([0.0, 1.0])
    check("BinaryCrossEntropy", F32, ends, 1 - ends, None, NONE, exact([100.0, 100.0]))
    check("BinaryCrossEntropyWithLogits", F32, 400 * ends - 200, 1 - ends, None, None, NONE, exact([200.0, 200.0]))
    check("KlDiv", F32, -1 - ends, ends, NONE, False, exact(2 * ends))


def test_an_integer_target():
    x, t = draw(F32, 9), draw(I64, 9)
    check("L1Loss", F32, x, t.astype(I64), MEAN, near(abs(x - t).mean()))


@floats
@reductions
@pytest.mark.parametrize(("name", "shape"), [("NLLLoss", (9,)), ("NLLLoss", (LONG,)), ("NLLLoss2d", (2, 40, 50))])
def test_likelihood(dtype, reduction, name, shape):
    x, target, weight = draw(dtype, shape[0], 4, *shape[1:], high=0), draw_indices(4, *shape), draw(dtype, 4, low=0.5)
    weights = weight[target] * (target != 2)
    factors = -np.moveaxis(np.eye(4)[target], -1, 1) * weights[:, None]
    losses, total = (factors * x).sum(1), weights.sum()
    y = [losses, losses.sum() / total, losses.sum()][reduction]
    check(name, dtype, x, target, weight, reduction, 2, near(y), blank(()) if reduction == NONE else near(total))
    dy = draw(dtype, *y.shape, low=1)
    dx = factors * (dy[:, None] if reduction == NONE else dy) / (rounded(total, dtype) if reduction == MEAN else 1)
    check(f"{name}Backward", dtype, dy, x, target, weight, reduction, 2, total, near(dx))


@floats
@reductions
def test_multilabel_margin(dtype, reduction):
    x, target = draw(dtype, 3, 5), np.array([[3, 0, -1, 1, 2], [-1, 1, 2, 3, 4], [4, 2, 1, -1, 0]])
    is_target = np.array([[1.0, 0, 0, 1, 0], [0, 0, 0, 0, 0], [0, 1, 1, 0, 1]])
    margins = np.maximum(1 - x[:, :, None] + x[:, None], 0)
    losses = np.einsum("nij,ni,nj->n", margins, is_target, 1 - is_target) / 5
    check("MultilabelMarginLoss", dtype, x, target, reduction, near(reduced(losses, reduction)), exact(is_target))


@floats
@pytest.mark.parametrize("classes", [7, LONG])
def test_cross_entropy(dtype, classes):
    x, labels = draw(dtype, 3, classes), draw(dtype, 3, classes, low=0, high=1)
    y = log_softmax(x)
    check("SoftmaxCrossEntropyWithLogits", dtype, x, labels, near(-(labels * y).sum(1)), near(np.exp(y) - labels))


@pytest.mark.parametrize("blank_class", [0, 2])
def test_ctc(blank_class):
    """By the definition: the sum over every path that spells the target."""
    a, b = (c for c in range(3) if c != blank_class)
    targets, lengths, target_lengths = np.array([[a, b, a], [b, b, a], [a, a, a]]), [5, 4, 2], [3, 2, 0]

    def paths(length, target):
        def spelling(path):
            return [c for c, _ in itertools.groupby(path) if c != blank_class]

        return [path for path in itertools.product(range(3), repeat=length) if spelling(path) == list(target)]

    spelt = [paths(n, target[:count]) for n, target, count in zip(lengths, targets, target_lengths, strict=True)]

    def losses(logits):
        x = log_softmax(logits)
        return np.array([-np.log(np.exp(x[range(lengths[i]), i, spelt[i]].sum(1)).sum()) for i in range(3)])

    x, dy = rounded(log_softmax(draw(F32, 5, 3, 3)), F32), draw(F32, 3)
    given = x, targets, lengths, target_lengths
    y, alpha = check("CtcLoss", F32, *given, blank_class, False, near(losses(x)), blank((3, 5, 7)))
    # As in PyTorch, this is the gradient for the logits.
    check("CtcLossBackward", F32, dy, *given, y, alpha, blank_class, False, Out(*gradients(losses, dy, x), ulps=16))


@floats
@pytest.mark.parametrize("reduction", ["mean", "sum", "none"])
@pytest.mark.parametrize("smoothing", [0, 0.25])
def test_fused_cross_entropy(dtype, reduction, smoothing):
    x, weight, target = draw(dtype, 4, 7), draw(F32, 7, low=0.5), np.array([3, -100, 0, 6])
    logs, counts = x - np.log(np.exp(x).sum(1, keepdims=True)), target >= 0
    shares = (np.eye(7)[target % 7] * (1 - smoothing) + smoothing / 7) * weight * counts[:, None]
    shares /= weight[target[counts]].sum() if reduction == "mean" else 1
    loss = -(shares * logs).sum(1) if reduction == "none" else [-(shares * logs).sum()]
    options = reduction, -100, smoothing, 0
    _, logs = check(
        "CrossEntropyLoss", dtype, x, target, F32(weight), *options, False, Out(loss), Out(logs), None, None
    )
    dy = draw(dtype, len(loss))
    dx = dy[:, None] * (np.exp(logs) * shares.sum(1, keepdims=True) - shares)
    check("CrossEntropyLossGrad", dtype, dy, logs, target, F32(weight), None, None, *options, Out(dx))


@floats
def test_top_k_and_top_p(dtype):
    x = rounded(np.log([[4, 1, 8, 2, 1]] * 4), dtype)
    kept = np.array([[1, 1, 1, 1, 1], [1, 0, 1, 0, 0], [1, 0, 1, 1, 0], [0, 0, 1, 0, 0]]) == 1
    check("ApplyTopKTopP", dtype, x, [1, 1, 0.8, 0], I32([4, 2, 5, 5]), exact(np.where(kept, x, -np.inf)))
