"""Sorts, medians, searches, and the operators whose shapes depend on the data."""

import numpy as np
import pytest
from checks import BOOL, F16, F32, FLOATS, I8, I32, I64, U8, check, draw, dtypes, exact

ordered = dtypes(*FLOATS, U8, I8, I32, I64)


def with_ties_and_nans(dtype, *shape):
    x = draw(dtype, *shape)
    if dtype in FLOATS:
        x = np.round(x * 4)
        x[1, [3, 9]], x[2, 5], x[2, 7] = np.nan, -np.inf, np.inf
    return x


def order(x, dim, descending=False):
    keys = np.nan_to_num(x, nan=1e9, posinf=1e8)
    return np.argsort(-keys if descending else keys, dim, kind="stable")


@ordered
@pytest.mark.parametrize(("length", "dim"), [(37, 0), (37, -1), (1000, 1)])
def test_sort(dtype, length, dim):
    x = with_ties_and_nans(dtype, 5, length)
    for descending in (False, True):
        places = order(x, dim, descending)
        values = np.take_along_axis(x, places, dim)
        check("Sort", dtype, x, True, dim, descending, exact(values), exact(places))
        check("Argsort", dtype, x, dim, descending, exact(places))
        check("Topk", dtype, x, 3, dim, descending, True, *(exact(y.take(range(3), dim)) for y in (values, places)))


@ordered
@pytest.mark.parametrize("dim", [0, 1])
def test_medians(dtype, dim):
    def ranked(ranks):
        places = np.take_along_axis(order(x, dim), ranks, dim)
        return exact(np.take_along_axis(x, places, dim)), exact(places)

    x = with_ties_and_nans(dtype, 5, 38)
    count = (~np.isnan(x)).sum(dim, keepdims=True)
    check("Kthvalue", dtype, x, 4, dim, True, *ranked(np.full_like(count, 3)))
    check("NanMedianDim", dtype, x, dim, True, *ranked((count - 1) // 2))
    check("NanMedianDim", dtype, x, dim, False, *(exact(out.values.squeeze(dim)) for out in ranked((count - 1) // 2)))
    check("MedianDim", dtype, x, dim, True, *ranked(np.where(count < x.shape[dim], count, (count - 1) // 2)))
    for whole in (x, x[3:]):
        numbers = np.sort(whole[~np.isnan(whole)])
        middle = numbers[(numbers.size - 1) // 2]
        check("NanMedian", dtype, whole, exact(middle))
        check("Median", dtype, whole, exact(middle if numbers.size == whole.size else np.nan))


@dtypes(F32, F16, I32, I64)
@pytest.mark.parametrize("right", [False, True])
def test_search(dtype, right):
    rows, x = np.round(draw(dtype, 3, 21)), np.round(draw(dtype, 3, 9) * 1.5)
    before = np.less_equal if right else np.less
    counts = before(rows[:, None], x[..., None]).sum(-1)
    check("SearchSorted", dtype, np.sort(rows), x, False, right, None, exact(counts))
    check("SearchSorted", dtype, rows, x, True, right, rows.argsort(), exact(counts, I32))
    check("SearchSorteds", dtype, np.sort(rows[0]), 1, False, right, None, exact(before(rows[0], 1).sum()))
    check("SearchSorteds", dtype, rows[0], 1, True, right, rows[0].argsort(), exact(before(rows[0], 1).sum(), I32))


@dtypes(*FLOATS, I8, I64, BOOL)
def test_selections(dtype):
    mask = draw(BOOL, 5, 37) == 1
    x, source = draw(dtype, 3, 5, 37), draw(dtype, 3, 5, 37)
    chosen = np.broadcast_to(mask, x.shape)
    check("MaskedSelect", dtype, x, mask, exact(x[chosen], capacity=(x.size,)))
    check("Nonzero", dtype, x * mask, exact(np.argwhere(x * mask), capacity=(x.size, 3)))
    check("NonzeroV2", dtype, x * mask, exact(np.argwhere(x * mask).T, capacity=(3, x.size)))
    filled = x.copy()
    filled[chosen] = source.flat[: chosen.sum()]
    check("InplaceMaskedScatter", dtype, exact(filled, start=x), mask, source)


@dtypes(*FLOATS, I8, I64, BOOL)
def test_unique(dtype):
    def outs(values, inverse, counts, shape):
        return exact(values, capacity=shape), exact(inverse), exact(counts, capacity=(inverse.size,))

    def runs(slices):
        starts = np.array([i == 0 or (slices[i] != slices[i - 1]).any() for i in range(len(slices))])
        return slices[starts], starts.cumsum() - 1, np.bincount(starts.cumsum() - 1)

    x = np.round(draw(dtype, 40, 2, low=0, high=2))
    everything = {"return_inverse": True, "return_counts": True}
    values, inverse, counts = np.unique(x, **everything)
    flat = outs(values, inverse.reshape(x.shape), counts, (x.size,))
    check("Unique", dtype, x, True, True, *flat[:2])
    check("Unique2", dtype, x, True, True, True, *flat)
    values, inverse, counts = np.unique(x, axis=0, **everything)
    check("UniqueDim", dtype, x, True, True, 0, *outs(values, inverse.ravel(), counts, x.shape))
    check("UniqueDim", dtype, x.T, True, True, 1, *outs(values.T, inverse.ravel(), counts, x.T.shape))
    check("UniqueConsecutive", dtype, x, True, True, 0, *outs(*runs(x), x.shape))
    check("UniqueConsecutive", dtype, x.ravel(), True, True, 1000, *outs(*runs(x.ravel()), (x.size,)))


@dtypes(F32, F16, I32)
@pytest.mark.parametrize("side", ["left", "right"])
def test_bucketize(dtype, side):
    x, bounds = draw(I32, 3, 40), np.array([-9.0, 0, 0, 4, 15])
    check("Bucketize", dtype, x, bounds, False, side == "right", exact(np.searchsorted(bounds, x, side)))
