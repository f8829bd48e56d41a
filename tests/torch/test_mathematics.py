"""What PyTorch's operator database leaves out: extreme values, forms that torch_npu never calls, and refusals."""

import math
from ctypes import c_float

import pytest
import torch
import torch.nn.functional as F
from direct import DTYPES, Number, Refusal, blank, call, drawn, expect

EDGES = torch.tensor([0, 1e-30, 1e-4, 0.5, 0.9999, 1, 1.0001, 3, 25, 89, 1e9, 3e38, math.inf, math.nan])
EDGES = torch.cat([EDGES, -EDGES])
TRIGONOMETRY = ["acos", "acosh", "asin", "asinh", "atan", "atanh", "cosh", "sinh", "tan"]


def expect_alike(function, *arguments, **tolerances):
    def moved(x):
        return x.npu() if isinstance(x, torch.Tensor) else x

    got, wanted = function(*map(moved, arguments)), function(*arguments)
    for ours, theirs in zip(*([x] if isinstance(x, torch.Tensor) else x for x in (got, wanted)), strict=True):
        assert ours.dtype == theirs.dtype
        expect(ours, theirs, **tolerances)


@pytest.mark.parametrize("name", [*TRIGONOMETRY, "erf", "erfc", "erfinv", "exp2", "expm1", "frac", "log10", "log2"])
def test_of_one_at_the_edges(name):
    wanted = getattr(torch, name)(EDGES.double())
    expect(getattr(torch, name)(EDGES.npu()), wanted, rtol=1e-6, atol=1e-37)
    expect(getattr(EDGES.npu(), f"{name}_")(), wanted, rtol=1e-6, atol=1e-37)


@pytest.mark.parametrize(
    "function",
    [torch.angle, torch.signbit, torch.logit, F.celu, F.hardshrink, F.softshrink, F.mish, F.logsigmoid],
    ids=lambda f: f.__name__,
)
def test_activations_and_signs_at_the_edges(function):
    expect_alike(function, EDGES)


@pytest.mark.parametrize("name", ["atan2", "logaddexp", "logaddexp2", "xlogy", "isclose", "clamp_min", "clamp_max"])
def test_of_two_at_the_edges(name):
    expect_alike(getattr(torch, name), EDGES[:, None], EDGES)


def test_fmod_is_exact():
    expect(
        torch.fmod(EDGES[:, None].npu(), EDGES.npu()),
        torch.tensor(
            [[math.nan if y == 0 or math.isinf(x) else math.fmod(x, y) for y in EDGES.tolist()] for x in EDGES.tolist()]
        ),
        rtol=0,
        atol=0,
    )


def test_whole_powers_and_logarithms_are_exact():
    n = torch.arange(-126, 128.0)
    assert torch.equal(n.npu().exp2().cpu(), (2 ** n.double()).float())
    assert torch.equal(n.npu().exp2().log2().cpu(), n)
    assert torch.tensor([10.0**k for k in range(39)]).npu().log10().tolist() == list(range(39))


@pytest.mark.parametrize(
    "name", ["acosh", "asinh", "atanh", "cosh", "sinh", "tan", "log2", "log10", "angle", "prod", "trace"]
)
def test_complex_numbers(name):
    expect_alike(getattr(torch, name), torch.complex(drawn(3, 3), drawn(3, 3, seed=1)))


def test_integers_are_rounded_to_tens_exactly():
    values = [15, 25, -15, -25, 26, -4, 2**62 + 11]
    x = torch.tensor(values)
    for decimals in (2, -1, -18, -19):
        call("RoundDecimals", x.npu(), decimals, out := blank(x))
        assert out.tolist() == [round(value, decimals) for value in values]


@pytest.mark.parametrize("dim", [0, 1])
@pytest.mark.parametrize("name", ["cummax", "cummin", "median", "nanmedian"])
def test_ties_and_nans(name, dim):
    x = (drawn(9, 70) * 2).round()
    x[2, 5] = x[2, 40] = x[7, 5] = math.nan
    x[4, :3] = -math.inf
    expect_alike(lambda x: getattr(torch, name)(x, dim), x)


def test_of_nothing():
    nothing = torch.empty(2, 0)
    for function in (torch.prod, lambda x: x.prod(1), torch.nansum, torch.trace, lambda x: torch.cdist(x, x)):
        expect_alike(function, nothing)
    call("NanMedian", nothing.npu(), out := blank(torch.empty(())))
    assert out.cpu().isnan()


@pytest.mark.parametrize("right", [False, True])
def test_search_in_rows_of_every_length(right):
    values = torch.tensor([-math.inf, -1, 0, 0.5, 1, 2, math.inf, math.nan]).repeat(2, 1)
    for length in range(1, 20):
        rows = (drawn(2, length, seed=length) * 2).round()
        expect_alike(
            lambda x, v, order: torch.searchsorted(x, v, right=right, sorter=order), rows, values, rows.argsort()
        )
    expect_alike(lambda x: torch.searchsorted(x, 2**60 + 1, right=right), torch.arange(4) + 2**60)


@pytest.mark.parametrize("p", [0, 0.5, 1, 2, 3, math.inf])
def test_distances(p):
    x1, x2, given = drawn(2, 30, 4).requires_grad_(), drawn(2, 7, 4, seed=1), drawn(2, 30, 7, seed=2)
    distances = torch.cdist(x1, x2, p, "donot_use_mm_for_euclid_dist")
    distances.backward(given)
    x1, gradient, distances = x1.detach(), x1.grad, distances.detach()
    for mode in (0, 1, 2):
        call("Cdist", x1.npu(), x2.npu(), c_float(p), mode, out := blank(distances))
        expect(out, distances)
    call("CdistBackward", given.npu(), x1.npu(), x2.npu(), out, c_float(p), result := blank(x1))
    expect(result, gradient, rtol=1e-4, atol=1e-4)
    expect_alike(lambda x: F.pdist(x, p), drawn(50, 3))


def test_multilabel_margins_with_repeated_targets():
    targets = torch.randint(-1, 30, (6, 30), generator=torch.Generator().manual_seed(0))
    targets[0, 0] = -1
    expect_alike(lambda x, y: F.multilabel_margin_loss(x, y, reduction="none"), drawn(6, 30), targets)


def test_forms_that_write_in_place():
    x, a, b = drawn(3, 4), drawn(2, 3, 5), drawn(2, 5, 4)
    call("InplaceAddbmm", out := x.npu(), a.npu(), b.npu(), Number(2), Number(3), 0)
    expect(out, x.addbmm(a, b, beta=2, alpha=3))
    call("InplaceAddr", out := x.npu(), x[:, 0].npu(), x[0].npu(), None, None)
    expect(out, x.addr(x[:, 0], x[0]))
    call("InplaceCumprod", out := x.npu(), Number(-1, torch.int64))
    expect(out, x.cumprod(-1))
    expect_alike(lambda x: x.clone().renorm_(1, 0, 2), x)


def test_random_slopes_are_kept_for_the_gradient():
    x = drawn(10_000).npu().requires_grad_()
    y = F.rrelu(x, 0.1, 0.3, training=True)
    y.sum().backward()
    expect(y.detach(), (x * x.grad).detach().cpu())
    slopes = x.grad[x < 0].cpu()
    assert (x.grad[x > 0] == 1).all() and 0.1 <= slopes.min() < 0.11 and 0.29 < slopes.max() <= 0.3
    expect_alike(lambda x: F.rrelu(x, 0.1, 0.3), drawn(9))


def test_normal_with_a_mean_and_a_deviation_for_each():
    mean, std = torch.tensor([[-5.0], [7]]), torch.tensor([[1.0], [3]]).expand(2, 50_000)
    call("NormalTensorTensor", mean.npu(), std.npu(), 1, 0, out := blank(std))
    expect(out.mean(1), mean[:, 0], rtol=0, atol=0.05)
    expect(out.std(1), std[:, 0], rtol=0.02, atol=0)


def test_refusals():
    x, out, index = drawn(2, 3).npu(), blank(torch.empty(2)), blank(torch.empty(2), torch.int64)
    for message, name, *arguments in [
        ("k is 4 but must be from 1 to 3", "Kthvalue", x, 4, 1, False, out, index),
        ("nothing to pick", "MedianDim", x[:, :0], 1, False, out, index),
        ("must have length 3", "LinalgCross", x, x, 0, x),
        ("each of the 3 channels", "Prelu", x, out, x),
        ("alpha may not be 0", "Celu", x, Number(0), x),
        ("lambd is -1", "Softshrink", x, Number(-1), x),
        ("both null", "ClampTensor", x, None, None, x),
        ("must be an integer", "Cumprod", x, Number(0.5), DTYPES[x.dtype], x),
        ("only their last axes", "SearchSorted", x, out, False, False, None, index),
        ("outInt32 asks for int32", "SearchSorted", x[0], out, True, False, None, index),
        ("p is -1 but must be 0 or more", "Renorm", x, Number(-1), 0, Number(1), x),
    ]:
        with pytest.raises(Refusal, match=message):
            call(name, *arguments)
    assert out.tolist() == [77, 77] and index.tolist() == [77, 77]


@pytest.mark.parametrize("dtype", [torch.float32, torch.complex64])
@pytest.mark.parametrize("shape", [(900,), (3, 900)])
@pytest.mark.parametrize(
    ("length", "window", "normalized"), [(400, 400, False), (65, 20, True), (31, 31, False), (512, 9, True)]
)
def test_stft(dtype, shape, length, window, normalized):
    x = torch.complex(drawn(*shape), drawn(*shape, seed=1)) if dtype.is_complex else drawn(*shape)

    def transform(x, weights):
        return torch.stft(x, length, 37, window, weights, center=False, normalized=normalized, return_complex=True)

    wanted = transform(x, torch.hann_window(window))
    actual = transform(x.npu(), torch.hann_window(window).npu()).cpu()
    assert (actual - wanted).abs().max() < 1e-5 * wanted.abs().max()
