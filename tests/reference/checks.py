"""Holds a call to the values that a formula gives.

A test keeps its data in float64, at values that the dtype under test holds, and `check` converts them to that dtype.
Arrays of other types, such as indices, go as they are.
"""

import math
from contextlib import ExitStack, contextmanager
from ctypes import c_uint64, c_void_p
from dataclasses import dataclass, replace

import numpy as np
import pytest
from aclnn import DTYPES, LIBRARY, OPERATORS, Refusal, Tensor, allocate, call, succeed
from ml_dtypes import bfloat16
from recording import Array, record

F16, BF16, F32, F64, C64, BOOL = np.float16, bfloat16, np.float32, np.float64, np.complex64, np.bool_
U8, I8, I16, I32, I64 = np.uint8, np.int8, np.int16, np.int32, np.int64
HALVES = [F16, BF16]
FLOATS = [F32, *HALVES]
INTEGERS = [U8, I8, I16, I32, I64]
# Enough ones to stall a sum that is kept in 16 bits: that of float16 stops at 2,048, and that of bfloat16 at 256.
LONG = 5000

TIES = -1  # In place of ulps, for `levels`.

RANDOM = np.random.RandomState()

erf, erfc = (np.vectorize(function, otypes=[F64]) for function in (math.erf, math.erfc))


def dtypes(*kinds):
    return pytest.mark.parametrize("dtype", kinds)


floats, halves = dtypes(*FLOATS), dtypes(*HALVES)


def convert(values, dtype):
    """To `dtype`, as integers wrap."""
    values = np.asarray(values)
    return (values.astype(I64) if dtype in INTEGERS else values).astype(dtype, copy=False)


def rounded(values, dtype):
    return convert(values, dtype).astype(np.complex128 if dtype is C64 else F64)


def hf32(values):
    """To 11 stored bits, with ties away from zero."""
    fraction, exponent = np.frexp(values)
    return np.ldexp(np.trunc(fraction * 2**12 + np.copysign(0.5, fraction)), exponent - 12)


def draw(dtype, *shape, low=None, high=None):
    if dtype is C64:
        return draw(F32, *shape, low=low, high=high) + 1j * draw(F32, *shape, low=low, high=high)
    bounds = {BOOL: (0, 2), U8: (0, 20)}.get(dtype, (-20, 20) if dtype in INTEGERS else (-2, 2))
    values = RANDOM.uniform(bounds[0] if low is None else low, bounds[1] if high is None else high, shape)
    return rounded(np.floor(values) if dtype in [BOOL, *INTEGERS] else values, dtype)


def draw_indices(count, *shape, low=0):
    return RANDOM.randint(low, count, shape)


def sweep(dtype):
    """Special values, numbers near 1, and numbers of every magnitude."""
    if dtype not in FLOATS:
        return draw(dtype, 300)
    size = np.dtype(dtype).itemsize
    special = np.array([0, 0.5, 1, 1.5, 2, 2.5, 3, np.inf, np.nan])
    anywhere = np.frombuffer(RANDOM.bytes(600 * size), dtype).astype(F64) + 0  # The addition quiets the NaNs.
    return np.concatenate([special, -special, anywhere, draw(dtype, 200), draw(dtype, 200, low=-12, high=12)])


def slope(function, x, step=1e-6):
    """The derivative of an elementwise function."""
    return (function(x + step) - function(x - step)) / (2 * step)


def gradients(function, weights, *inputs, step=1e-6):
    """Those of sum(weights * function(*inputs)), by central differences."""

    def partial(which, place):
        def moved(by):
            x = inputs[which].copy()
            x[place] += by
            return function(*inputs[:which], x, *inputs[which + 1 :])

        return np.sum(weights * slope(moved, 0, step))

    return [np.reshape([partial(i, at) for at in np.ndindex(x.shape)], x.shape) for i, x in enumerate(inputs)]


@dataclass
class Out:
    """An output, and the values that it must get.

    An integer must be exact. A float must be the rounding of a number within `ulps` units of float32 of its value, or
    of float64 if it is one. So a 16-bit float has no slack for a second rounding. Where terms may cancel, the unit is
    that of `scale`, which by default is the greatest of the values.
    """

    values: np.ndarray
    dtype: type | None = None
    ulps: float | None = 4  # None leaves the values to the test.
    scale: float | np.ndarray | None = None
    start: np.ndarray | None = None  # What it holds before, if it is read too.
    capacity: tuple[int, ...] | None = None  # Its shape before, if the call sets that.


def exact(values, dtype=None, **options):
    return Out(values, dtype, ulps=0, **options)


def blank(shape, dtype=None):
    return Out(np.zeros(shape), dtype, ulps=None)


def expect(got, out, what="the result"):
    wanted, dtype = np.asarray(out.values), got.dtype.type
    assert got.shape == wanted.shape, what
    if out.ulps is None:
        return
    if out.ulps == TIES:
        is_right = abs(got - wanted) < 0.5002
    elif dtype in [BOOL, *INTEGERS]:
        is_right = got == convert(wanted, dtype)
    else:
        size = np.where(np.isfinite(wanted), abs(wanted), 0).astype(F64)
        limits = np.finfo(F64 if dtype in (F64, np.complex128) else F32)
        size = np.maximum(size, size.max(initial=0) if out.scale is None else np.nan_to_num(out.scale))
        slack = out.ulps * np.ldexp(float(limits.eps), np.frexp(size.clip(limits.tiny, limits.max))[1] - 1)
        is_right = True
        for part in (np.real, np.imag) if got.dtype.kind == "c" else (np.asarray,):
            low, high = (rounded(part(wanted) + error, part(got).dtype.type) for error in (-slack, slack))
            value = part(got).astype(F64)
            is_right &= (low <= value) & (value <= high) | np.isnan(value) & np.isnan(low)
    if not is_right.all():
        places = [tuple(place.tolist()) for place in np.argwhere(~is_right)]
        samples = "; ".join(f"{got[place].item()} at {list(place)} for {wanted[place]}" for place in places[:4])
        pytest.fail(f"{what} has {len(places)} of {got.size} wrong: {samples}")


class Operand:
    """An array on the device. A strided one is transposed, and has a gap before each element."""

    def __init__(self, values, cleanup, is_strided=False, label=None):
        self.storage = np.full((*values.shape[::-1], 2) if is_strided else values.shape, 77, values.dtype)
        self.view = self.storage[..., 1].T if is_strided else self.storage
        self.view[...] = values
        strides = tuple(stride // values.itemsize for stride in self.view.strides)
        address, dtype = allocate(self.storage.nbytes, cleanup), DTYPES[values.dtype.type]
        self.tensor = Tensor(address, dtype, values.shape, strides, int(is_strided), self.storage.size, label)
        self.copy(address, self.storage.ctypes.data, 1)

    def copy(self, target, source, direction):
        if size := self.storage.nbytes:
            succeed(LIBRARY.aclrtMemcpy(c_void_p(target), c_uint64(size), c_void_p(source), c_uint64(size), direction))

    def read(self, is_output=True):
        """Its values now. Nothing but an output's elements may have changed."""
        before = self.view.copy(), self.storage.tobytes()
        self.copy(self.storage.ctypes.data, self.tensor.address, 2)
        values = self.view.copy()
        if is_output:
            self.view[...] = before[0]
        assert self.storage.tobytes() == before[1], "an input or a gap was written"
        return values.ravel()[: math.prod(self.tensor.shape)].reshape(self.tensor.shape)


@contextmanager
def right_or_lacking():
    try:
        yield
    except Refusal as refusal:
        assert "Foothill lacks" in str(refusal)


def dtype_of(values, dtype):
    own = np.asarray(values).dtype.type
    return dtype if own in (F64, np.complex128) else own


def to_array(given, dtype):
    """What an input holds, or an output before the call."""
    if not isinstance(given, Out):
        own = dtype_of(given, dtype)
        is_index = np.asarray(given).dtype in (I32, I64)
        return Array(convert(given, own), is_generic=own is dtype and not is_index)
    own = given.dtype or dtype_of(given.values, dtype)
    if given.start is not None:
        return Array(convert(given.start, own), is_generic=own is dtype)
    is_index = own in (I32, I64) and (given.dtype or np.asarray(given.values).dtype == own)
    values = np.full(given.capacity or np.shape(given.values), 77).astype(own)
    return Array(values, own is dtype and not is_index, is_read=False, is_dense=given.capacity is not None)


def check_once(name, dtype, arguments, is_strided, label):
    operands, results = [], []

    def place(kind, parameter, given):
        """The argument for the call, and for its record."""
        if kind == "aclTensorList" and given is not None:
            items = [place("aclTensor", f"{parameter}[{i}]", item) for i, item in enumerate(given)]
            return [tensor for tensor, _ in items], [array for _, array in items]
        if kind != "aclTensor" or given is None or isinstance(given, Tensor):
            return given, given
        array, out = to_array(given, dtype), given if isinstance(given, Out) else None
        operand = Operand(array.values, cleanup, is_strided and not array.is_dense, label)
        operands.append((operand, out, f"{parameter} of {'strided' if is_strided else 'dense'} {name}"))
        return operand.tensor, array

    with ExitStack() as cleanup:
        placed = [place(*parameter, given) for parameter, given in zip(OPERATORS[name][1], arguments, strict=True)]
        call(name, *(argument for argument, _ in placed))
        for operand, out, what in operands:
            values = operand.read(is_output=out is not None)
            if out:
                expect(values, out, what)
                results.append(values.astype(F64) if values.dtype.type in FLOATS else values)
    assert results, f"{name} has no output to check"
    if is_strided:
        record(name, dtype, [array for _, array in placed], label)
    return results


def check(name, dtype, *arguments, label=None, **named):
    """Calls it on dense and on strided tensors, and its in-place form too if that fits. Gives the outputs.

    Parameters after `arguments` that are not `named` are null or zero.
    """
    arguments = [*arguments, *(named.pop(parameter, None) for _, parameter in OPERATORS[name][1][len(arguments) :])]
    assert not named
    results = check_once(name, dtype, arguments, False, label)
    check_once(name, dtype, arguments, True, label)
    if (in_place := f"Inplace{name}") in OPERATORS and name != "AddRmsNorm":  # That one updates two tensors.
        out = [given for given in arguments if isinstance(given, Out)][-1]
        first, *others = (given for given in arguments if given is not out and not isinstance(given, type))
        own = dtype_of(first, dtype)
        if np.shape(first) == np.shape(out.values) and (out.dtype or dtype_of(out.values, dtype)) in (own, BOOL):
            check_once(in_place, dtype, [replace(out, dtype=own, start=first), *others], True, label)
    return results


def check_any(name, dtype, **named):
    """As `check`, for one of several forms: what it has no parameter for is left out. Names need no `Optional`."""
    names = {parameter.removesuffix("Optional"): parameter for _, parameter in OPERATORS[name][1]}
    return check(name, dtype, **{names[key]: value for key, value in named.items() if key in names})


def has_parameter(name, parameter):
    return any(own.removesuffix("Optional") == parameter for _, own in OPERATORS[name][1])


def levels(values, top=127):
    """An output that is rounded to integers. Only a value next to a tie may go either way."""
    return Out(np.clip(values, -top - 1, top), I8, ulps=TIES)


def sigmoid(x):
    return 1 / (1 + np.exp(-x))


def pack_int4(x):
    x = x.astype(I64)
    return np.ascontiguousarray((x[..., ::2] & 15 | x[..., 1::2] << 4).astype(U8)).view(I32)
