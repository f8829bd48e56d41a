"""What differs between NumPy's arrays, PyTorch's and the rest. The compiled module calls on it."""

from __future__ import annotations

import sys
from typing import Any

import numpy as np

from . import _core, _tensors
from ._dlpack import from_dlpack
from ._tensors import is_torch

# Both libraries spell the dtypes as we do, but for this one.
NAMES = [name.replace("e8m0", "e8m0fnu") for name in _core.DTYPES]
CODES = {name: code for code, name in enumerate(NAMES)}

# Each NumPy dtype that has been met. With these, the module needs no call into Python.
numpy_codes: dict[np.dtype[Any], int] = {}
numpy_dtypes: dict[int, np.dtype[Any]] = {}


def code_of(dtype: Any, name: str) -> int | str:
    """For a dtype of either library. An 8-bit float that can only be moved has no code but its name."""
    spelling = str(dtype)
    if spelling.startswith("torch."):
        spelling = spelling.removeprefix("torch.")
    else:
        dtype = np.dtype(dtype)
        if not dtype.isnative:
            raise TypeError(f"{name} is byte-swapped; convert it with astype(dtype.newbyteorder('='))")
        spelling = dtype.name
        if spelling in CODES:
            numpy_codes[dtype] = CODES[spelling]
            numpy_dtypes.setdefault(CODES[spelling], dtype)
    if spelling not in CODES:
        if spelling.startswith("float8_"):
            return spelling
        raise TypeError(f"{name} has dtype {dtype}, but only bool and numbers of whole bytes are supported")
    return CODES[spelling]


def as_array(x: Any, name: str, written: bool = False) -> Any:
    """A tensor as it is, and anything else as a NumPy array. An array is never copied."""
    if is_torch(x):
        return x
    if isinstance(x, np.ma.MaskedArray):
        raise TypeError(f"{name} is a masked array, whose mask would be lost")
    if isinstance(x, np.ndarray):
        return np.asarray(x)
    if hasattr(x, "__dlpack__"):
        return from_dlpack(x, name, written)
    if not written and isinstance(x, list | tuple | range | int | float | complex | np.generic):
        return np.asarray(x)
    try:
        return np.asarray(memoryview(x))
    except TypeError:
        if not hasattr(x, "__array__") and not hasattr(x, "__array_interface__"):
            raise TypeError(f"{name} is a {type(x).__name__} but must be an array") from None
    if written:
        raise TypeError(f"{name} is a {type(x).__name__}, which may give a copy of its data, and so cannot be written")
    return as_array(np.asanyarray(x), name)


def as_integers(x: Any) -> Any:
    """NumPy would make floats of an empty list."""
    return np.empty(0, np.int64) if isinstance(x, list | tuple | range) and not x else x


def describe(x: Any, name: str, written: bool) -> tuple[object, int | str, tuple[int, int]]:
    """A buffer or a DLPack capsule of the memory of `x`, the code of its dtype, and its GPU and stream."""
    x = as_array(x, name, written)
    code = code_of(x.dtype, name)
    exporter, place = (x, _tensors.ON_HOST) if isinstance(x, np.ndarray) else _tensors.export(x, name, written)
    return exporter, code, place


def allocate(like: Any, shape: list[int], code: int | str) -> object:
    """An uninitialized, dense array from the library that `like` is of."""
    spelling = code if isinstance(code, str) else NAMES[code]
    if type(like) is not np.ndarray and is_torch(like):
        return like.new_empty(shape, dtype=getattr(sys.modules["torch"], spelling))
    return np.empty(shape, spelling if isinstance(code, str) else numpy_dtypes.get(code, spelling))


_core.set_helpers(np.ndarray, numpy_codes, describe, allocate, _tensors.note_write)
