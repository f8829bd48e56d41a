"""What differs between NumPy's arrays, PyTorch's and the rest. The compiled module calls on it."""

from __future__ import annotations

import sys
from typing import Any

import numpy as np

from . import _core

# Both libraries spell the dtypes as we do, but for this one.
NAMES = [name.replace("e8m0", "e8m0fnu") for name in _core.DTYPES]
CODES = {name: code for code, name in enumerate(NAMES)}

ON_HOST = -1, 0
DEVICES = _core.backends()

# Each NumPy dtype that has been met. With these, the module needs no call into Python.
numpy_codes: dict[np.dtype[Any], int] = {}
numpy_dtypes: dict[int, np.dtype[Any]] = {}


def is_torch(x: object) -> bool:
    """Whoever has a tensor has imported torch, so we never do."""
    torch = sys.modules.get("torch")
    return torch is not None and isinstance(x, torch.Tensor)


def code_of(dtype: Any, name: str) -> int:
    """For a dtype of either library."""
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
        raise TypeError(f"{name} has dtype {dtype}, but only bool and numbers of whole bytes are supported")
    return CODES[spelling]


def as_array(x: Any, name: str, written: bool = False) -> Any:
    """A tensor as it is, and anything else as a NumPy array. Only a list or a number is copied."""
    if is_torch(x):
        return x
    if isinstance(x, np.ma.MaskedArray):
        raise TypeError(f"{name} is a masked array, whose mask would be lost")
    if isinstance(x, np.ndarray):
        return np.asarray(x)
    if hasattr(x, "__dlpack__"):
        try:
            return np.from_dlpack(x)
        except (BufferError, RuntimeError) as error:
            raise ValueError(f"{name} cannot be read as an array in the host's memory: {error}") from error
    if not written and isinstance(x, list | tuple | range | int | float | complex | np.generic):
        return np.asarray(x)
    try:
        return np.asarray(memoryview(x))
    except TypeError:
        raise TypeError(f"{name} is a {type(x).__name__} but must be an array") from None


def describe(x: Any, name: str, written: bool) -> tuple[object, int, tuple[int, int]]:
    """A buffer or a DLPack capsule of the memory of `x`, the code of its dtype, and its GPU and stream."""
    x = as_array(x, name, written)
    code = code_of(x.dtype, name)
    if isinstance(x, np.ndarray):
        return x, code, ON_HOST

    torch = sys.modules["torch"]
    if x.requires_grad:
        raise ValueError(f"{name} requires grad, which would not flow through; pass {name}.detach()")
    if x.device.type not in DEVICES:
        raise ValueError(f"{name} is on the device {x.device}, which Foothill cannot reach")
    if x.layout != torch.strided or x.is_nested:
        raise TypeError(f"{name} is sparse or nested but must be a plain tensor")
    if x.is_conj() or x.is_neg():
        if written:
            raise ValueError(f"{name} is a conjugated or negated view, which cannot be written")
        x = x.resolve_conj().resolve_neg()
    if written and not x.is_inference():
        # So that a backward pass that has saved it notices the change.
        torch.autograd.graph.increment_version(x)
    place = (x.device.index, torch.cuda.current_stream(x.device).cuda_stream) if x.is_cuda else ON_HOST
    # Not every release exports the 8-bit floats.
    return torch.utils.dlpack.to_dlpack(x.view(torch.uint8) if x.itemsize == 1 else x), code, place


def allocate(like: Any, shape: list[int], code: int) -> object:
    """An uninitialized, dense array from the library that `like` is of."""
    if type(like) is not np.ndarray and is_torch(like):
        return like.new_empty(shape, dtype=getattr(sys.modules["torch"], NAMES[code]))
    return np.empty(shape, numpy_dtypes.get(code, NAMES[code]))


_core.set_helpers(np.ndarray, numpy_codes, describe, allocate)
