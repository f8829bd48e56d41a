"""Elementary functions over all magnitudes, to the errors that docs/operators.md states."""

import math
from statistics import NormalDist

import numpy as np
import pytest
from checks import (
    BOOL,
    C64,
    F16,
    F32,
    F64,
    FLOATS,
    I8,
    I32,
    I64,
    RANDOM,
    Out,
    check,
    draw,
    dtypes,
    erf,
    erfc,
    exact,
    floats,
    rounded,
    slope,
    sweep,
)


@np.vectorize
def erfinv(x):
    if not abs(x) < 1:
        return x * np.inf if abs(x) == 1 else np.nan
    # Near 0, where 1 + x loses x, the first term of the series is enough.
    return x * np.sqrt(np.pi) / 2 if abs(x) < 1e-5 else NormalDist().inv_cdf((1 + x) / 2) / np.sqrt(2)


def xlogy(x, y):
    return np.where((x == 0) & ~np.isnan(y), 0, x * np.log(y))


ANALYTIC = {
    "Acosh": np.arccosh,
    "Asinh": np.arcsinh,
    "Atanh": np.arctanh,
    "Cos": np.cos,
    "Cosh": np.cosh,
    "Exp": np.exp,
    "Log": np.log,
    "Log10": np.log10,
    "Log2": np.log2,
    "Reciprocal": lambda x: 1 / x,
    "Rsqrt": lambda x: 1 / np.sqrt(x),
    "Sin": np.sin,
    "Sinh": np.sinh,
    "Sqrt": np.sqrt,
    "Tan": np.tan,
}
FUNCTIONS = ANALYTIC | {
    "Acos": np.arccos,
    "Asin": np.arcsin,
    "Atan": np.arctan,
    "Erf": erf,
    "Erfc": erfc,
    "Erfinv": erfinv,
    "Exp2": np.exp2,
    "Expm1": np.expm1,
    "Log1p": np.log1p,
    "Sigmoid": lambda x: np.exp(-np.logaddexp(0, -x)),
    "Tanh": np.tanh,
}
ULPS = {"Sqrt": 0, "Reciprocal": 0, "Exp": 2, "Sigmoid": 4}


@pytest.mark.parametrize("name", FUNCTIONS)
def test_function(name):
    for dtype in [*FLOATS, I64, BOOL] + [F64] * (name not in ("Erfinv", "Tanh")):
        x = sweep(dtype)
        out = F32 if dtype in (I64, BOOL) else dtype
        ulps = 8 if dtype is F64 else ULPS.get(name, 6)
        check(name, dtype, x, Out(FUNCTIONS[name](x), out, ulps, scale=0))


@pytest.mark.parametrize("name", ANALYTIC)
def test_complex_function(name):
    z = draw(C64, 300)
    check(name, C64, z, Out(ANALYTIC[name](z), ulps=8, scale=1))


@dtypes(*FLOATS, F64, I32, I64)
def test_signs(dtype):
    x = sweep(dtype)
    check("Abs", dtype, x, exact(abs(x)))
    check("Neg", dtype, x, exact(-x))
    check("Sign", dtype, x, exact(1.0 * (x > 0) - (x < 0)))


@floats
def test_sinc(dtype):
    x = np.append(draw(dtype, 300, low=-9, high=9), 0)
    check("Sinc", dtype, x, Out(np.sinc(x), ulps=2))


@floats
def test_two_operands(dtype):
    x = sweep(dtype)
    for y in (RANDOM.permutation(x), x[:18, None]):
        check("Atan2", dtype, x, y, Out(np.arctan2(x, y), ulps=6, scale=0))
        check("LogAddExp", dtype, x, y, Out(np.logaddexp(x, y), scale=1))
        check("LogAddExp2", dtype, x, y, Out(np.logaddexp2(x, y), scale=1))
        check("XLogYTensor", dtype, x, y, Out(xlogy(x, y), ulps=6, scale=0))
        check("PowTensorTensor", dtype, x, y, Out(x**y, ulps=6, scale=0))
    check("XLogYScalarOther", dtype, x, 2.5, Out(xlogy(x, 2.5), ulps=6, scale=0))
    check("XLogYScalarSelf", dtype, 2.5, x, Out(xlogy(2.5, x), ulps=6, scale=0))
    check("PowScalarTensor", dtype, 2.5, x, Out(2.5**x, ulps=6, scale=0))


def test_integers_give_floats():
    x, y = draw(I32, 2, 99, low=1, high=9)
    for name, arguments, result in [
        ("Atan2", (x, y), np.arctan2(x, y)),
        ("LogAddExp", (x, y), np.logaddexp(x, y)),
        ("LogAddExp2", (x, y), np.logaddexp2(x, y)),
        ("LogSumExp", (x, [0], False), np.logaddexp.reduce(x)),
        ("Sinc", (x,), np.sinc(x)),
        ("XLogYTensor", (x, y), xlogy(x, y)),
        ("XLogYScalarOther", (x, 2.5), xlogy(x, 2.5)),
        ("XLogYScalarSelf", (2.5, x), xlogy(2.5, x)),
    ]:
        check(name, I32, *arguments, Out(result, F32, ulps=6, scale=result.clip(1)))


@floats
@pytest.mark.parametrize("exponent", [0, 1, 2, 3, -1, -2, 0.5, -0.5, 2.5])
def test_power_by_a_number(dtype, exponent):
    x = draw(dtype, 300, low=-9, high=9)
    check("PowTensorScalar", dtype, x, exponent, Out(x**exponent, ulps=6, scale=0))


@dtypes(I8, I32, I64)
def test_integer_power(dtype):
    x, n = draw(dtype, 99).astype(dtype), draw(dtype, 99, low=0).astype(dtype)
    check("PowTensorTensor", dtype, x, n, exact(x**n))
    check("PowTensorScalar", dtype, x, 13, exact(x**13))
    check("PowScalarTensor", dtype, 3, n, exact(3**n))


@floats
@pytest.mark.parametrize("eps", [-1, 0.2 + 2**-12])
def test_logit(dtype, eps):
    def logit(x):
        x = x if eps < 0 else x.clip(eps, 1 - eps)
        return np.log(x / (1 - x))

    x, dy = draw(dtype, 300, low=0.01, high=0.99), draw(dtype, 300)
    check("Logit", dtype, x, eps, Out(logit(x), scale=1))
    check("LogitGrad", dtype, x, dy, eps, Out(dy * slope(logit, x), scale=1))


@dtypes(F16, F32, F64)
def test_gamma_functions(dtype):
    x = rounded(np.concatenate([np.arange(-6.4, 14, 0.25), [1, 2, 1e-3, 300, 6e4]]), dtype)
    lgamma = np.vectorize(math.lgamma)
    check("Lgamma", dtype, x, Out(lgamma(x), ulps=64 if dtype is F64 else 4, scale=1))
    check("Lgamma", dtype, [0.0, -3, np.inf], exact([np.inf] * 3))
    far = x[:, None] + np.arange(10**5)  # The series, whose rest is taken as an integral.
    digamma = np.log(far[:, -1] + 0.5) + 1 / (24 * far[:, -1] ** 2) - (1 / far).sum(1)
    check("Digamma", dtype, x, Out(digamma, ulps=512 if dtype is F64 else 4, scale=1))
    check("Digamma", dtype, [0.0, -3], exact([-np.inf, np.nan]))
