"""Operators on lists of tensors, and the optimizers' steps."""

import itertools

import numpy as np
import pytest
from checks import BF16, F16, F32, FLOATS, I32, LONG, Out, check, draw, dtypes, exact, floats, rounded

SHAPES = [(3, 5), (70,), (), (2, 1, 4)]
BINARY = {
    "Add": np.add,
    "Sub": np.subtract,
    "Mul": np.multiply,
    "Div": np.divide,
    "Maximum": np.maximum,
    "Minimum": np.minimum,
    "Pow": np.power,
}


def items(dtype, **bounds):
    return [draw(dtype, *shape, **bounds) for shape in SHAPES]


def each(formula, *lists):
    return [Out(formula(*item), scale=4) for item in zip(*lists, strict=True)]


@dtypes(*FLOATS, I32)
def test_two_operands(dtype):
    x, y, numbers = items(dtype), items(dtype), [3, 1, 2, 5] if dtype is I32 else [3.0, 1.5, -2.0, 0.75]
    for name, formula in BINARY.items():
        if (name, dtype) == ("Div", I32):
            continue
        check(f"Foreach{name}ScalarList", dtype, x, numbers, each(formula, x, numbers))
        check(f"Foreach{name}ScalarV2", dtype, x, numbers[0], each(formula, x, numbers[:1] * 4))
        if name in ("Add", "Sub"):
            check(f"Foreach{name}ListV2", dtype, x, y, 2, each(formula, x, [2 * item for item in y]))
        elif name != "Pow":
            check(f"Foreach{name}List", dtype, x, y, each(formula, x, y))


@floats
def test_three_operands(dtype):
    # Products of these are exact, so that only a quotient shows where float16 is rounded.
    x, y, z = items(dtype), items(BF16), [np.ceil(item) for item in items(dtype, low=0.5, high=7)]
    numbers = np.array([2, -1, 0.5, 4])
    for name, formula in {
        "Addcmul": lambda x, y, z, c: x + c * y * z,
        "Addcdiv": lambda x, y, z, c: x + c * (rounded(y / z, F16) if dtype is F16 else y / z),
    }.items():
        check(f"Foreach{name}ScalarV2", dtype, x, y, z, 2.0, each(formula, x, y, z, [2] * 4))
        check(f"Foreach{name}ScalarList", dtype, x, y, z, numbers, each(formula, x, y, z, numbers))
    check("ForeachLerpScalar", dtype, x, y, 0.25, each(lambda x, y: x + (y - x) / 4, x, y))
    check("ForeachSqrt", dtype, x, each(np.sqrt, x))


def test_a_float16_product_is_rounded_as_on_the_chip():
    check("ForeachSubListV2", F16, [[5124.0]], [[1025.0]], 5, [exact([0.0])])


@floats
@pytest.mark.parametrize("p", [1, 2, 3, np.inf])
def test_norm(dtype, p):
    x = [*items(dtype), draw(dtype, LONG)]
    check("ForeachNorm", dtype, x, float(p), each(lambda x: np.linalg.norm(x.ravel(), p), x))


@floats
@pytest.mark.parametrize(("value", "before", "after"), [(1, 0, 0), (1, 1, 1), (-np.inf, 0, 1), (np.nan, 0, 1)])
def test_unscale(dtype, value, before, after):
    x = items(dtype)
    x[1][-1] = value
    found = exact([after], F32, start=[before])
    check("ForeachNonFiniteCheckAndUnscale", dtype, [exact(item / 8, start=item) for item in x], found, F32([1 / 8]))


@pytest.mark.parametrize(
    ("scale", "count", "found", "after"),
    [(8, 1, 0, (8, 2)), (8, 2, 0, (16, 0)), (8, 2, 1, (2, 0)), (2.0**127, 2, 0, (2.0**127, 0))],
)
def test_update_scale(scale, count, found, after):
    outs = exact([after[0]], F32), exact([after[1]], I32)
    check("AmpUpdateScale", F32, F32([scale]), I32([count]), F32([found]), 2, 0.25, 3, *outs)


@pytest.mark.parametrize(("dtype", "moments"), [(F32, F32), (F16, F16), (BF16, BF16), (F32, F16)])
def test_adamw(dtype, moments):
    rate, beta1, beta2, decay, eps = rounded([0.1, 0.9, 0.95, 0.3, 1e-3], F32)
    x, grad, m = draw(dtype, 4, 37), draw(dtype, 4, 37), draw(moments, 4, 37)
    v, peak = draw(moments, 2, 4, 37, low=0.1)
    for step, amsgrad, maximize in itertools.product([1, 7], [False, True], [False, True]):
        new_m = beta1 * m + (1 - beta1) * (-grad if maximize else grad)
        new_v = beta2 * v + (1 - beta2) * grad**2
        divisor = np.maximum(peak, new_v) if amsgrad else new_v
        new_x = x * (1 - rate * decay) - rate * new_m / (1 - beta1**step) / (np.sqrt(divisor / (1 - beta2**step)) + eps)
        state = Out(new_x, ulps=8, start=x), Out(new_m, moments, start=m), Out(new_v, moments, start=v)
        new_peak = Out(divisor, moments, start=peak) if amsgrad else None
        options = rate, beta1, beta2, decay, eps, amsgrad, maximize
        check("ApplyAdamWV2", dtype, *state, new_peak, grad, [step - 1], *options)
