"""Each function against NumPy, bit for bit, on arrays of any layout. The same through PyTorch, where it is."""

import importlib.util

import ml_dtypes
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import foothill

DTYPES = [np.bool_, np.uint8, np.int16, np.uint32, np.int64, np.float16, np.float32, np.complex128]
DTYPES += [ml_dtypes.bfloat16, ml_dtypes.float8_e4m3fn, ml_dtypes.float8_e5m2]
torch = importlib.import_module("torch") if importlib.util.find_spec("torch") else None


def ints(low, high, count):
    return st.lists(st.integers(low, high), min_size=count, max_size=count)


def make(draw, shape, dtype, broadcasts=True):
    order = draw(st.permutations(range(len(shape))))
    steps = [draw(st.sampled_from([1, 1, -1, 2] + [0] * broadcasts)) for _ in shape]
    stored = [shape[axis] * abs(steps[axis]) if steps[axis] else 1 for axis in order]
    x = np.random.default_rng(draw(st.integers(0, 99))).integers(0, 100, stored).astype(dtype)
    x = x.transpose(np.argsort(order))[(*(slice(None, None, step or 1) for step in steps), ...)]
    return np.broadcast_to(x, shape) if 0 in steps else x


def array(draw, least_rank=0, most_rank=4, least_extent=0):
    shape = draw(ints(least_extent, 6, draw(st.integers(least_rank, most_rank))))
    return make(draw, shape, draw(st.sampled_from(DTYPES)))


def axis_of(draw, rank):
    return draw(st.integers(-rank, rank - 1))


# Each gives a function, its arguments, NumPy's result and PyTorch's function.
def repeat(draw):
    x = array(draw)
    repeats = draw(ints(0, 3, x.ndim + draw(st.integers(0, 1))))
    return foothill.repeat, (x, repeats), np.tile(x, repeats), lambda t, r: t.repeat(r)


def stack(draw):
    x = array(draw)
    xs = [x] + [make(draw, x.shape, x.dtype) for _ in range(draw(st.integers(0, 4)))]
    dim = axis_of(draw, x.ndim + 1)
    return foothill.stack, (xs, dim), np.stack(xs, dim), lambda *a: torch.stack(*a)


def cat(draw):
    x = array(draw, 1)
    dim = axis_of(draw, x.ndim) % x.ndim
    xs = [x] + [make(draw, (*x.shape[:dim], n, *x.shape[dim + 1 :]), x.dtype) for n in draw(ints(0, 3, 2))]
    return foothill.cat, (xs, dim), np.concatenate(xs, dim), lambda *a: torch.cat(*a)


def replication_pad1d(draw):
    x, padding = array(draw, 2, 3, 1), draw(ints(0, 9, 2))
    return foothill.replication_pad1d, (x, padding), np.pad(x, [(0, 0)] * (x.ndim - 1) + [padding], "edge"), None


def pad(draw):
    x = array(draw, 2, 4, 2)
    mode, numpy_mode = draw(
        st.sampled_from([("constant",) * 2, ("reflect",) * 2, ("replicate", "edge"), ("circular", "wrap")])
    )
    pairs = [draw(ints(0, n - 1, 2)) for n in x.shape[draw(st.integers(1, min(2, x.ndim - 1))) :]]
    expected = np.pad(x, [(0, 0)] * (x.ndim - len(pairs)) + pairs, numpy_mode)
    return foothill.pad, (x, [n for pair in reversed(pairs) for n in pair], mode), expected, None


def runs(draw):
    counts = np.array(draw(st.lists(st.integers(0, 9))), draw(st.sampled_from([np.int32, np.int64])))
    expected = np.repeat(np.arange(len(counts), dtype=counts.dtype), counts)
    return foothill.repeat_interleave, (counts,), expected, lambda t: torch.repeat_interleave(t)


def repeat_interleave(draw):
    x = array(draw, 1, 3)
    dim = draw(st.none() | st.integers(-x.ndim, x.ndim - 1))
    items = x.size if dim is None else x.shape[dim]
    counts = draw(st.integers(0, 3).map(np.int16) | ints(0, 3, items).map(lambda c: np.array(c, np.int64)))
    return foothill.repeat_interleave, (x, counts, dim), np.repeat(x, counts, dim), None


def strided_slice(draw):
    x = array(draw)
    bounds = draw(ints(-7, 7, x.ndim)), draw(ints(-7, 7, x.ndim)), draw(ints(1, 3, x.ndim))
    return foothill.strided_slice, (x, *bounds), x[(*map(slice, *bounds), ...)], None


def permute(draw):
    x = array(draw)
    dims = draw(st.permutations(range(x.ndim)))
    return foothill.permute, (x, dims), x.transpose(dims), lambda t, d: t.permute(d)


def flip(draw):
    x = array(draw, 1)
    dims = list(draw(st.sets(st.integers(0, x.ndim - 1))))
    return foothill.flip, (x, dims), np.flip(x, dims), None


def roll(draw):
    x = array(draw, 1)
    shift, dim = draw(st.integers(-9, 9)), draw(st.none() | st.integers(-x.ndim, x.ndim - 1))
    return foothill.roll, (x, shift, dim), np.roll(x, shift, dim), None


def expand(draw):
    x = array(draw)
    return foothill.expand, (x, (2, *[-1] * x.ndim)), np.broadcast_to(x, (2, *x.shape)), lambda t, s: t.expand(s)


def index_select(draw):
    x = array(draw, 1, 3, 1)
    dim = axis_of(draw, x.ndim)
    index = np.array(draw(st.lists(st.integers(0, x.shape[dim] - 1))), np.int32)
    return foothill.index_select, (x, dim, index), np.take(x, index, dim), None


def index_copy(draw):
    x = array(draw, 1, 3, 1)
    index = np.array(draw(st.lists(st.integers(0, len(x) - 1), max_size=5)), np.int64)
    source, expected = make(draw, (len(index), *x.shape[1:]), x.dtype), x.copy()
    for i, row in zip(index, source, strict=True):
        expected[i] = row
    return foothill.index_copy, (x, 0, index, source), expected, None


def cast(draw):
    x, dtype = array(draw), draw(st.sampled_from([np.int32, np.float64, np.complex64]))
    return foothill.cast, (x, dtype), x.astype(np.complex128).real.astype(dtype), None


CASES = [repeat, stack, cat, replication_pad1d, pad, runs, repeat_interleave, strided_slice, permute, flip, roll]
CASES += [expand, index_select, index_copy, cast]


def assert_same(actual, expected):
    assert (type(actual), actual.dtype, actual.shape) == (np.ndarray, expected.dtype, expected.shape)
    assert actual.tobytes() == expected.tobytes()


@pytest.mark.parametrize("case", CASES)
@given(data=st.data())
def test_matches_numpy(case, data):
    function, arguments, expected, _ = case(data.draw)
    assert_same(function(*arguments), expected)
    out = make(data.draw, expected.shape, expected.dtype, broadcasts=False)
    assert function(*arguments, out=out) is out
    assert_same(out, expected)


def to_torch(x):
    if isinstance(x, list):
        return [to_torch(item) for item in x]
    if not isinstance(x, np.ndarray):
        return x
    raw = torch.tensor(list(x.T.tobytes()), dtype=torch.uint8)
    dtype = getattr(torch, x.dtype.name)
    flat = raw.view(dtype) if x.size else torch.empty(0, dtype=dtype)
    return flat.reshape(x.shape[::-1]).permute(*[list(reversed(range(x.ndim)))])


def bytes_of(t):
    return (
        bytes(t.flatten().clone(memory_format=torch.contiguous_format).view(torch.uint8).tolist()) if t.numel() else b""
    )


@pytest.mark.skipif(torch is None, reason="PyTorch is not installed")
@pytest.mark.parametrize("case", CASES)
@given(data=st.data())
def test_matches_torch(case, data):
    function, arguments, expected, by_torch = case(data.draw)
    tensors = [to_torch(argument) for argument in arguments]
    result = function(*tensors)
    for reference in [to_torch(expected)] + ([by_torch(*tensors)] if by_torch else []):
        assert (result.dtype, result.shape, bytes_of(result)) == (reference.dtype, reference.shape, bytes_of(reference))


@given(st.data())
def test_in_place_functions_and_split_match_numpy(data):
    draw = data.draw
    source = array(draw, 1)
    var = make(draw, source.shape, source.dtype, broadcasts=False)
    assert foothill.copy(var, source) is var
    assert_same(var, source)

    bounds = draw(ints(-7, 7, var.ndim)), draw(ints(-7, 7, var.ndim)), draw(ints(1, 3, var.ndim))
    part, expected = tuple(map(slice, *bounds)), var.copy()
    expected[part] = value = make(draw, var[part].shape, var.dtype)
    assert foothill.strided_slice_assign(var, value, *bounds) is var
    assert_same(var, expected)

    size = draw(st.integers(1, 7))
    for piece, reference in zip(foothill.split(var, size), np.split(var, range(size, len(var), size)), strict=True):
        assert_same(piece, reference)
    assert_same(foothill.fill(var, 1), np.ones_like(var))
