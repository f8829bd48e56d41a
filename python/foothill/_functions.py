# mypy: disable-error-code="no-any-return"
"""The public functions. Shape rules and checks are the library's; these only pick an operator."""

from __future__ import annotations

import math
import operator
from collections.abc import Iterable, Sequence
from typing import Any, Literal, SupportsIndex, TypeVar

import numpy as np

from . import _operators as op
from ._arrays import as_array, as_integers, code_of
from ._keywords import with_aliases
from ._tensors import export, is_torch

Array = TypeVar("Array")
Ints = Iterable[SupportsIndex] | SupportsIndex


def _integer(value: Any, name: str) -> int:
    try:
        return operator.index(value)
    except TypeError:
        raise TypeError(f"{name} is a {type(value).__name__} but must be an integer") from None


def _integers(values: Any, name: str) -> list[int]:
    return [_integer(value, name) for value in (values if np.iterable(values) else [values])]


def _arrays(values: Any, name: str) -> tuple[Any, ...]:
    if type(values) is not list and not np.iterable(values):
        raise TypeError(f"{name} is a {type(values).__name__} but must be a sequence of arrays")
    if items := tuple(values):
        return items
    raise ValueError(f"{name} is empty but must hold at least one array")


def _extent(x: Any, dim: SupportsIndex | None) -> int:
    """That of an axis, or with None, the number of elements. The operator refuses an axis that is not there."""
    shape = as_array(x, "x").shape
    if dim is None:
        return int(math.prod(shape))
    return int(shape[dim]) if -len(shape) <= _integer(dim, "dim") < len(shape) else 0


def _total(counts: Any) -> int:
    """The operator refuses counts that are negative, or not integers."""
    if is_torch(counts):
        export(counts, "repeats", written=False)  # PyTorch's own sum would crash on what this refuses.
    return max(int(counts.sum()), 0) if str(counts.dtype).endswith(("int32", "int64")) else 0


@with_aliases
def repeat(x: Array, repeats: Ints, *more: SupportsIndex, out: Array | None = None) -> Array:
    """Tiles `x` `repeats[i]` times along axis i. Surplus entries add leading axes.

    >>> foothill.repeat(np.array([1, 2]), (2, 2)).tolist()
    [[1, 2, 1, 2], [1, 2, 1, 2]]
    """
    return op.repeat(x, (repeats, *more) if more else repeats, out)


@with_aliases
def expand(x: Array, size: Ints, *more: SupportsIndex, out: Array | None = None) -> Array:
    """A copy of `x`, broadcast to `size`. An entry of -1 keeps that extent.

    >>> foothill.expand(np.array([1, 2]), (2, -1)).tolist()
    [[1, 2], [1, 2]]
    """
    extents = _integers((size, *more) if more else size, "size")
    for axis, own in zip(reversed(range(len(extents))), reversed(as_array(x, "x").shape), strict=False):
        extents[axis] = own if extents[axis] == -1 else extents[axis]
    return op.expand(x, extents, out)


@with_aliases
def stack(tensors: Iterable[Array], dim: SupportsIndex = 0, *, out: Array | None = None) -> Array:
    """Joins arrays of one shape along a new axis. Dtypes are promoted as in PyTorch.

    >>> foothill.stack([np.array([1, 2]), np.array([3, 4])], dim=1).tolist()
    [[1, 3], [2, 4]]
    """
    return op.stack(_arrays(tensors, "tensors"), dim, out)


@with_aliases
def cat(tensors: Iterable[Array], dim: SupportsIndex = 0, *, out: Array | None = None) -> Array:
    """Joins arrays along an axis that they have. Dtypes are promoted as in PyTorch.

    >>> foothill.cat([np.array([1, 2]), np.array([3])]).tolist()
    [1, 2, 3]
    """
    return op.cat(_arrays(tensors, "tensors"), dim, out)


@with_aliases
def split(
    x: Array, split_size_or_sections: Ints, dim: SupportsIndex = 0, *, out: Sequence[Array] | None = None
) -> tuple[Array, ...]:
    """Copies of the pieces of `x`: all of one size but the last, or of the sizes that are listed.

    >>> [piece.tolist() for piece in foothill.split(np.arange(5), 2)]
    [[0, 1], [2, 3], [4]]
    """
    sizes = _integers(split_size_or_sections, "split_size_or_sections")
    extent = _extent(x, dim)
    even = not np.iterable(split_size_or_sections)
    if even and sizes[0] < min(extent, 1):
        raise ValueError(f"split_size_or_sections is {sizes[0]} but must be 1 or more")
    count = -(-extent // sizes[0]) if even and extent > 0 else len(sizes)
    outputs = (None,) * count if out is None else _arrays(out, "out")
    if len(outputs) != count:
        raise ValueError(f"out has {len(outputs)} arrays but there are {count} pieces")
    if even:
        return tuple(op.split_evenly(x, min(sizes[0], extent), dim, outputs))
    return tuple(op.split(x, sizes, dim, outputs))


@with_aliases
def replication_pad1d(x: Array, padding: Ints, *, out: Array | None = None) -> Array:
    """Repeats the edges of the last axis, by (left, right) or by one number for both. `x` has 2 or 3 axes.

    >>> foothill.replication_pad1d(np.array([[1, 2, 3]]), (2, 1)).tolist()
    [[1, 1, 1, 2, 3, 3]]
    """
    return op.replication_pad1d(x, padding if np.iterable(padding) else (padding, padding), out)


@with_aliases
def pad(
    x: Array,
    pad: Ints,
    mode: Literal["constant", "reflect", "replicate", "circular"] = "constant",
    value: complex | None = None,
    *,
    out: Array | None = None,
) -> Array:
    """Pads by (before, after) pairs, from the last axis on. A negative entry crops.

    The modes other than "constant" take 1 to 3 pairs, and an `x` with one or two more axes than that.

    >>> foothill.pad(np.array([[1, 2, 3]]), (2, 1), "reflect").tolist()
    [[3, 2, 1, 2, 3, 2]]
    """
    name = str(mode).strip().lower()
    if name == "constant":
        return op.constant_pad(x, pad, 0 if value is None else value, out)
    if (name, 2) not in op.edge_pads:
        raise ValueError(f"mode is {mode!r} but must be 'constant', 'reflect', 'replicate' or 'circular'")
    if value:
        raise ValueError(f"value is {value!r} but only the mode 'constant' takes one")
    entries = _integers(pad, "pad")
    if len(entries) not in (2, 4, 6):
        raise ValueError(f"pad is {entries} but the mode {name!r} takes 2, 4 or 6 entries")
    if chosen := op.edge_pads.get((name, len(entries) // 2)):
        return chosen(x, entries, out)

    # There is no circular pad of one axis, so a second is added.
    source, target = as_array(x, "x"), None if out is None else as_array(out, "out", written=True)
    if source.ndim not in (2, 3) or (target is not None and target.ndim != source.ndim):
        raise ValueError(f"x has {source.ndim} axes, but with 2 entries in pad it and out must both have 2 or 3")
    rows = None if target is None else target[..., None, :]
    padded = op.edge_pads[name, 2](source[..., None, :], [*entries, 0, 0], rows)
    return padded[..., 0, :] if out is None else out


def strided_slice_assign(
    var: Array, value: Any, begin: Ints, end: Ints, strides: Ints, axes: Ints | None = None
) -> Array:
    """`var[begin:end:strides] = value`, on `axes` or on all of them, with no broadcasting. Returns `var`.

    >>> foothill.strided_slice_assign(np.zeros(5, int), np.array([7, 8]), [1], [5], [2]).tolist()
    [0, 7, 0, 8, 0]
    """
    return op.slice_assign(var, value, begin, end, strides, () if axes is None else axes)


@with_aliases
def strided_slice(
    x: Array, begin: Ints, end: Ints, strides: Ints, axes: Ints | None = None, *, out: Array | None = None
) -> Array:
    """A copy of `x[begin:end:strides]`, on `axes` or on all of them.

    >>> foothill.strided_slice(np.arange(5), [1], [5], [2]).tolist()
    [1, 3]
    """
    return op.strided_slice(x, begin, end, range(as_array(x, "x").ndim) if axes is None else axes, strides, out)


@with_aliases
def repeat_interleave(
    x: Any = None,
    repeats: Any = None,
    dim: SupportsIndex | None = None,
    *,
    output_size: SupportsIndex | None = None,
    out: Any = None,
) -> Any:
    """Repeats each slice along `dim`, or each element, by one count or by an array of them.

    With the counts alone, it repeats their own indices. `output_size`, the sum of the counts, saves adding them up.

    >>> foothill.repeat_interleave(np.array([1, 0, 2])).tolist()
    [0, 2, 2]
    >>> foothill.repeat_interleave(np.array([[1, 2]]), 2, dim=1).tolist()
    [[1, 1, 2, 2]]
    """
    if x is None or repeats is None:
        if dim is not None:
            raise TypeError("dim needs both x and repeats")
        counts = as_array(as_integers(repeats if x is None else x), "repeats")
        return op.runs(counts, _total(counts) if output_size is None else output_size, out)

    items = _extent(x, dim)
    if np.iterable(repeats) or (hasattr(repeats, "__array__") and not isinstance(repeats, np.generic)):
        repeats = as_array(as_integers(repeats), "repeats")
        flat, along = op.interleave_counts, op.interleave_counts_along
        if output_size is None:
            output_size = _total(repeats) * (items if math.prod(repeats.shape) == 1 else 1)
    else:
        flat, along = op.interleave_times, op.interleave_times_along
        if output_size is None:
            output_size = items * _integer(repeats, "repeats")
    return flat(x, repeats, output_size, out) if dim is None else along(x, repeats, dim, output_size, out)


@with_aliases
def permute(x: Array, dims: Ints, *more: SupportsIndex, out: Array | None = None) -> Array:
    """A copy whose axis i is axis `dims[i]` of `x`.

    >>> foothill.permute(np.array([[1, 2]]), (1, 0)).tolist()
    [[1], [2]]
    """
    return op.permute(x, (dims, *more) if more else dims, out)


@with_aliases
def flip(x: Array, dims: Ints, *more: SupportsIndex, out: Array | None = None) -> Array:
    """A copy with those axes reversed.

    >>> foothill.flip(np.arange(3), 0).tolist()
    [2, 1, 0]
    """
    return op.flip(x, (dims, *more) if more else dims, out)


@with_aliases
def roll(x: Array, shifts: Ints, dims: Ints | None = None, *, out: Array | None = None) -> Array:
    """Rotates those axes, or with no `dims`, the elements in row-major order.

    >>> foothill.roll(np.arange(4), 1).tolist()
    [3, 0, 1, 2]
    """
    return op.roll(x, shifts, () if dims is None else dims, out)


@with_aliases
def index_select(x: Array, dim: SupportsIndex, index: Any, *, out: Array | None = None) -> Array:
    """The slices along `dim` that `index` names. A negative index is an error.

    >>> foothill.index_select(np.array([5, 6, 7]), 0, np.array([2, 0])).tolist()
    [7, 5]
    """
    return op.index_select(x, dim, as_integers(index), out)


@with_aliases
def index_copy(x: Array, dim: SupportsIndex, index: Any, source: Any, *, out: Array | None = None) -> Array:
    """`x`, with slice `index[i]` along `dim` replaced by slice i of `source`. With `out=x` it works in place.

    >>> foothill.index_copy(np.array([5, 6, 7]), 0, np.array([2]), np.array([9])).tolist()
    [5, 6, 9]
    """
    index = as_integers(index)
    if out is x:
        return op.index_copy(x, dim, index, source)
    # By way of a copy, which a flip of no axes is, so that a bad index leaves `out` as it was.
    result = op.index_copy(op.flip(x, (), None), dim, index, source)
    return result if out is None else op.flip(result, (), out)


def copy(dst: Array, src: Any) -> Array:
    """Converts and broadcasts `src` into `dst`, which it returns.

    >>> foothill.copy(np.zeros((2, 2), int), np.array([1.9, -1.9])).tolist()
    [[1, -1], [1, -1]]
    """
    return op.copy(dst, src)


@with_aliases
def cast(x: Array, dtype: Any, *, out: Array | None = None) -> Array:
    """A copy in another dtype, of NumPy or of PyTorch. Floats round to nearest, ties to even.

    >>> foothill.cast(np.array([2049, 2051]), np.float16).tolist()
    [2048.0, 2052.0]
    """
    code = code_of(dtype, "dtype")
    if not isinstance(code, str):
        return op.cast(x, code, out)
    if code_of(as_array(x, "x").dtype, "x") != code:
        raise TypeError(f"dtype is {code}, which is moved but never converted")
    return op.flip(x, (), out)


def fill(dst: Array, value: complex) -> Array:
    """Sets every element of `dst`, which it returns.

    >>> foothill.fill(np.zeros(2), 7).tolist()
    [7.0, 7.0]
    """
    return op.fill(dst, value)
