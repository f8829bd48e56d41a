"""Elementwise functions, reductions and fills, called directly, against PyTorch on the CPU in float64."""

import math

import pytest
import torch
import torch.nn.functional as F
from direct import DTYPES, FLOATS, Number, Refusal, blank, call, drawn, exists, expect

# For each, the arguments between self and out, and what it means.
OF_ONE = [
    ("Abs", [], torch.abs),
    ("Clamp", [Number(-1), Number(0.5)], lambda x: x.clamp(-1, 0.5)),
    ("Clamp", [None, Number(0.5)], lambda x: x.clamp(max=0.5)),
    ("Clamp", [Number(2), Number(1)], lambda x: x.clamp(2, 1)),
    ("ClampMax", [Number(0.5)], lambda x: x.clamp(max=0.5)),
    ("ClampMin", [Number(0.5)], lambda x: x.clamp(min=0.5)),
    ("Cos", [], torch.cos),
    ("Divs", [Number(-3)], lambda x: x / -3),
    ("Elu", [Number(1.5), Number(2), Number(0.5)], lambda x: torch.ops.aten.elu(x, 1.5, 2, 0.5)),
    ("EqScalar", [Number(3)], lambda x: x == 3),
    ("Exp", [], torch.exp),
    ("Gelu", [], lambda x: F.gelu(x, approximate="tanh")),
    ("GeluV2", [1], lambda x: F.gelu(x, approximate="tanh")),
    ("GeluV2", [0], lambda x: x * torch.special.ndtr(x)),
    ("Hardsigmoid", [], F.hardsigmoid),
    ("Hardswish", [], F.hardswish),
    ("IndexFillTensor", [-2, [0, -1, 0], Number(7)], lambda x: x.index_fill(-2, torch.tensor([0, -1]), 7)),
    ("LeakyRelu", [Number(0.25)], lambda x: F.leaky_relu(x, 0.25)),
    ("Log", [], torch.log),
    ("Neg", [], torch.neg),
    ("Relu", [], torch.relu),
    ("Sigmoid", [], torch.sigmoid),
    ("Sign", [], torch.sign),
    ("Sin", [], torch.sin),
    ("Softplus", [Number(2), Number(5)], lambda x: F.softplus(x, 2, 5)),
    ("Sqrt", [], torch.sqrt),
    ("Subs", [Number(3), Number(0.5)], lambda x: x - 1.5),
    ("Tanh", [], torch.tanh),
    ("Threshold", [Number(0.5), Number(-2)], lambda x: torch.where(x > 0.5, x, -2)),
    ("Tril", [-1], lambda x: x.tril(-1)),
    ("Triu", [2], lambda x: x.triu(2)),
    ("Triu", [-(1 << 62)], lambda x: x),
]
OF_TWO = [
    ("Div", [], torch.div),
    ("EqTensor", [], torch.eq),
    ("PowTensorTensor", [], torch.pow),
    ("Sub", [Number(2)], lambda x, y: x - 2 * y),
]


def sample(dtype):
    x = drawn(2, 5, 67) * 4
    x[0, 1, :9] = torch.tensor([0, -0.0, 1, 3, -3, 1e-30, 80, -80, math.nan])
    return x.to(dtype)


def expect_both_forms(name, x, arguments, reference):
    out = blank(x)
    call(name, x.npu(), *arguments, out)
    expect(out, reference)
    if exists(f"Inplace{name}"):
        call(f"Inplace{name}", out := x.npu(), *arguments)
        expect(out, reference)


@pytest.mark.parametrize("dtype", FLOATS, ids=str)
@pytest.mark.parametrize(("name", "arguments", "meaning"), OF_ONE, ids=[row[0] for row in OF_ONE])
def test_of_one(name, arguments, meaning, dtype):
    x = sample(dtype)
    expect_both_forms(name, x, arguments, meaning(x.double()))


@pytest.mark.parametrize("dtype", FLOATS, ids=str)
@pytest.mark.parametrize(("name", "arguments", "meaning"), OF_TWO, ids=[row[0] for row in OF_TWO])
def test_of_two(name, arguments, meaning, dtype):
    x = sample(dtype)
    expect_both_forms(name, x, [x[0, 1].npu(), *arguments], meaning(x.double(), x[0, 1].double()))


def test_integers():
    x = torch.arange(-6, 6, dtype=torch.int32).view(3, 4)
    for name, arguments, reference in [
        ("Abs", [], x.abs()),
        ("Sign", [], x.sign()),
        ("Relu", [], x.relu()),
        ("Div", [x[1].npu()], x / x[1]),
        ("Sqrt", [], x.sqrt()),
        ("PowTensorTensor", [x[1].npu()], x ** x[1]),
    ]:
        call(name, x.npu(), *arguments, out := blank(reference))
        expect(out, reference)


def test_a_power_of_a_number():
    x = sample(torch.float32)
    call("PowScalarTensor", Number(1.5), x.npu(), out := blank(x))
    expect(out, 1.5 ** x.double())


def test_a_float64_divisor_is_rounded_to_float16_first():
    x = torch.tensor([2047.0]).half()
    for kind, divisor in [(torch.float64, torch.tensor(0.1).half().float()), (torch.float32, 0.1)]:
        call("Divs", x.npu(), Number(0.1, kind), out := blank(x))
        expect(out, x.float() / divisor, rtol=0, atol=0)


@pytest.mark.parametrize("dtype", FLOATS, ids=str)
@pytest.mark.parametrize("dim", [0, -1])
def test_gates(dim, dtype):
    x = drawn(4, 70, dtype=dtype)
    a, b = x.double().chunk(2, dim)
    out, gate = blank(a, dtype), blank(a, dtype)
    call("SwiGlu", x.npu(), dim, out)
    expect(out, F.silu(a) * b)
    call("GeGluV3", x.npu(), dim, 0, True, out, gate)
    expect(gate, F.gelu(a))
    expect(out, F.gelu(a) * b)
    call("GeGluV3", x.npu(), dim, 1, False, out, gate)
    expect(out, a * F.gelu(b, approximate="tanh"))


@pytest.mark.parametrize("dtype", FLOATS, ids=str)
@pytest.mark.parametrize(("dims", "keeps"), [([-1], False), ([0, 2], True), ([], False)], ids=str)
def test_means_and_norms(dims, keeps, dtype):
    x = drawn(3, 4, 70, dtype=dtype).relu() - (torch.arange(70) % 2).to(dtype)
    mean = x.double().mean(dims or None, keeps)
    call("Mean", x.npu(), dims, keeps, DTYPES[dtype], out := blank(mean, dtype))
    expect(out, mean)
    for p in (0, 1, 2, 3.5, math.inf, -math.inf):
        call("Norm", x.npu(), Number(p), dims, keeps, out)
        expect(out, torch.linalg.vector_norm(x.double(), p, dims or None, keeps))


def test_the_mean_and_the_norm_of_nothing():
    x, out = torch.empty(2, 0).npu(), blank(torch.empty(2))
    call("Mean", x, [1], False, DTYPES[torch.float32], out)
    assert out.cpu().isnan().all()
    call("Norm", x, Number(3), [1], False, out)
    assert out.tolist() == [0, 0]


@pytest.mark.parametrize("descending", [False, True])
def test_argsort(descending):
    x = sample(torch.float16)
    call("Argsort", x.npu(), 1, descending, out := blank(x, torch.int64))
    expect(out, x.argsort(dim=1, descending=descending, stable=True))


def test_arange_fills_any_shape():
    out = blank(torch.empty(3, 2))
    call("Arange", Number(1), Number(-2), Number(-0.5), out.T)
    assert out.T.tolist() == [[1, 0.5, 0], [-0.5, -1, -1.5]]
    call("Arange", *(Number(n, torch.int64) for n in (2**60, 2**60 + 6, 1)), out := blank(out, torch.int64))
    assert out.flatten().tolist() == list(range(2**60, 2**60 + 6))
    with pytest.raises(Refusal, match="step is 1, which does not lead from 1 to -2"):
        call("Arange", Number(1), Number(-2), Number(1), out)
