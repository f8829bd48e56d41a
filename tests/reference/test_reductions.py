"""Sums, extremes and moments, whole or running; and softmax."""

import numpy as np
import pytest
from checks import (
    BF16,
    BOOL,
    C64,
    F16,
    F32,
    F64,
    FLOATS,
    I8,
    I32,
    I64,
    LONG,
    U8,
    Out,
    check,
    draw,
    dtypes,
    exact,
    floats,
    halves,
    rounded,
)

AXES = [([0], False), ([-1], True), ([0, 2], True), ([], False)]
axes = pytest.mark.parametrize(("dims", "keep"), AXES)


def over(dims, keep):
    return {"axis": tuple(dims) or None, "keepdims": keep}


def norm(x, p, **where):
    if p in (0, np.inf, -np.inf):
        return {0: 1.0 * (x != 0).sum(**where), np.inf: abs(x).max(**where), -np.inf: abs(x).min(**where)}[p]
    return (abs(x) ** p).sum(**where) ** (1 / p)


def with_ties_and_nans(dtype):
    x = draw(dtype, 4, 5, 37)
    if dtype in FLOATS:
        x = np.round(x * 2)
        x[1, 2, [3, 9]], x[2, 0, 5] = np.nan, -np.inf
    return x


@dtypes(*FLOATS, F64, C64, I32, I64)
def test_sums(dtype):
    x = draw(dtype, 4, 5, 37)
    for dims, keep in AXES:
        where = over(dims, keep)
        check("ReduceSum", dtype, x, dims, keep, dtype, Out(x.sum(**where), ulps=1, scale=abs(x).sum(**where)))
        if dtype not in (I32, I64):
            check("Mean", dtype, x, dims, keep, dtype, Out(x.mean(**where), ulps=2, scale=1))
        if dtype in FLOATS:
            holed = np.where(x > 1, np.nan, x)
            out = Out(np.nansum(holed, **where), ulps=1, scale=abs(x).sum(**where))
            check("ReduceNansum", dtype, holed, dims, keep, dtype, out)


def test_the_input_is_converted_first():
    x, small, flags = draw(F32, 99), draw(I8, 99, low=100, high=127), draw(BOOL, 999)
    check("ReduceSum", F32, x, [0], False, F16, Out(rounded(x, F16).sum(), F16))
    check("ReduceSum", I8, small, [0], False, I64, exact(small.sum(), I64))
    check("Mean", I8, small, [0], False, F32, Out(small.mean(), F32))
    check("ReduceSum", BOOL, flags, [0], False, I64, exact(flags.sum(), I64))
    check("Cumsum", BOOL, flags, 0, I64, exact(flags.cumsum(), I64))
    check("Cumprod", BOOL, flags, 0, I64, exact(flags.cumprod(), I64))


def test_an_empty_axis():
    x = np.zeros((3, 0))
    check("ReduceSum", F32, x, [1], False, F32, exact(np.zeros(3)))
    check("Mean", F32, x, [1], False, F32, exact(np.full(3, np.nan)))
    check("ProdDim", F32, x, 1, False, F32, exact(np.ones(3)))
    check("Norm", F32, x, 2.0, [1], False, exact(np.zeros(3)))


@dtypes(*FLOATS, I32, I64)
def test_products(dtype):
    x = draw(dtype, 3, 4, low=1, high=3) * (-1) ** np.arange(4)
    check("Prod", dtype, x, dtype, Out(x.prod(), ulps=6))
    for dim in (0, -1):
        check("ProdDim", dtype, x, dim, True, dtype, Out(x.prod(dim, keepdims=True), scale=0))
        check("Cumprod", dtype, x, dim, dtype, Out(x.cumprod(dim), scale=0))
        check("Cumsum", dtype, x, dim, dtype, Out(x.cumsum(dim)))


@dtypes(*FLOATS, F64, U8, I32, I64, BOOL)
def test_extremes(dtype):
    x = with_ties_and_nans(dtype)
    for dims, keep in AXES:
        where = over(dims, keep)
        least, greatest = exact(x.min(**where)), exact(x.max(**where))
        check("Amin", dtype, x, dims, keep, least)
        check("Amax", dtype, x, dims, keep, greatest)
        check("Aminmax", dtype, x, dims, keep, least, greatest)
        check("All", dtype, x, dims, keep, exact(x.all(**where)))
        check("Any", dtype, x * (x > 1), dims, keep, exact((x * (x > 1)).any(**where)))
        if len(dims) == 1:
            check("AminmaxDim", dtype, x, *dims, keep, least, greatest)
            for name, out, find in [("Min", least, x.argmin), ("Max", greatest, x.argmax)]:
                places = exact(find(*dims, keepdims=keep))
                if dtype is not BOOL:
                    check(f"Arg{name}", dtype, x, *dims, keep, places)
                if dtype in (*FLOATS, I64, BOOL):
                    check(f"{name}Dim", dtype, x, *dims, keep, out, places)
    for whole in (x, x[0]):
        check("Min", dtype, whole, exact(whole.min()))
        check("Max", dtype, whole, exact(whole.max()))
        check("AminmaxAll", dtype, whole, exact(whole.min()), exact(whole.max()))


@dtypes(*FLOATS, I32)
def test_running_extremes(dtype):
    x = with_ties_and_nans(dtype)
    for name, choose in {"Cummax": np.maximum, "Cummin": np.minimum}.items():
        for dim in (1, 2):
            best = choose.accumulate(x, dim)
            places = np.maximum.accumulate(np.indices(x.shape)[dim] * ((x == best) | np.isnan(x)), dim)
            check(name, dtype, x, dim, exact(best), exact(places))


def check_norms_and_moments(dtype, x, dims, keep):
    where = over(dims, keep)
    for p in (0, 1, 2, 3, 0.5, -1, np.inf, -np.inf):
        out = Out(norm(x, p, **where), ulps=8, scale=0)
        check("Norm", dtype, x, float(p), dims, keep, out)
        check("LinalgVectorNorm", dtype, x, float(p), dims, keep, dtype, out)
    check("LogSumExp", dtype, 64 * x, dims, keep, Out(np.log(np.exp(64 * x).sum(**where))))
    mean = Out(x.mean(**where), scale=1)
    for correction in (0, 1):
        variance = x.var(ddof=correction, **where)
        for alone, with_mean, out in [
            ("VarCorrection", "VarMean", Out(variance)),
            ("Std", "StdMeanCorrection", Out(np.sqrt(variance))),
        ]:
            check(alone, dtype, x, dims, correction, keep, out)
            check(with_mean, dtype, x, dims, correction, keep, out, mean)


@floats
@axes
def test_norms_and_moments(dtype, dims, keep):
    check_norms_and_moments(dtype, draw(dtype, 4, 5, 7), dims, keep)


@floats
@pytest.mark.parametrize(("shape", "dim"), [((3, LONG), 1), ((LONG, 3), 0)])
def test_long_axes(dtype, shape, dim):
    x = draw(dtype, *shape, low=0.5)
    check("ReduceSum", dtype, x, [dim], False, dtype, Out(x.sum(dim)))
    check("ReduceNansum", dtype, x, [dim], False, dtype, Out(x.sum(dim)))
    check("Mean", dtype, 64 * x, [dim], False, dtype, Out(64 * x.mean(dim)))
    check("Cumsum", dtype, x, dim, dtype, Out(x.cumsum(dim), scale=0))
    check("Norm", dtype, 64 * x, 2.0, [dim], False, Out(norm(64 * x, 2, axis=dim)))
    check("LogSumExp", dtype, x, [dim], False, Out(np.log(np.exp(x).sum(dim))))
    check("VarMean", dtype, x, [dim], 1, False, Out(x.var(dim, ddof=1)), Out(x.mean(dim)))
    check_softmax(dtype, x, dim)


@halves
def test_a_long_product(dtype):
    x = draw(dtype, 400, low=0.98, high=1.02)
    check("Prod", dtype, x, dtype, Out(x.prod(), ulps=32))
    check("Cumprod", dtype, x, 0, dtype, Out(x.cumprod(), ulps=32))


def test_variance_far_from_zero():
    x = draw(F32, LONG, low=999, high=1001)
    check("VarCorrection", F32, x, [0], 1, False, Out(x.var(ddof=1), ulps=16))
    x = draw(F32, 100_000, low=-2e17, high=2e17)
    check("VarCorrection", F32, x, [0], 1, False, Out(x.var(ddof=1)))
    check("Std", BF16, rounded(x, BF16), [0], 1, False, Out(rounded(x, BF16).std(ddof=1)))


def test_null_dims_are_all_axes():
    x = draw(F32, 4, 5)
    check("Std", F32, x, None, 1, False, Out(x.std(ddof=1)))
    check("VarMean", F32, x, None, 1, False, Out(x.var(ddof=1)), Out(x.mean(), scale=1))


def check_softmax(dtype, x, dim):
    logarithm = x - np.log(np.exp(x).sum(dim, keepdims=True))
    check("Softmax", dtype, x, dim, Out(np.exp(logarithm), ulps=8, scale=0))
    check("LogSoftmax", dtype, x, dim, Out(logarithm, scale=1))
    dy, y, log_y = draw(dtype, *x.shape, low=0), rounded(np.exp(logarithm), dtype), rounded(logarithm, dtype)
    check("SoftmaxBackward", dtype, dy, y, dim, Out(y * (dy - (y * dy).sum(dim, keepdims=True)), scale=2 * y))
    check("LogSoftmaxBackward", dtype, dy, log_y, dim, Out(dy - np.exp(log_y) * dy.sum(dim, keepdims=True), scale=2))


@floats
@pytest.mark.parametrize("dim", [0, 1, -1])
def test_softmax(dtype, dim):
    x = draw(dtype, 4, 5, 37, low=200, high=204)
    x[1, 2, 3] = -np.inf
    check_softmax(dtype, x, dim)


@floats
@pytest.mark.parametrize("is_unbiased", [False, True])
def test_the_older_variance(dtype, is_unbiased):
    x = draw(dtype, 3, 40)
    check("Var", dtype, x, [1], is_unbiased, False, Out(x.var(1, ddof=int(is_unbiased))))
