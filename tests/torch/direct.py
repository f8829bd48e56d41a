"""Calls an operator by its name, on tensors of the "npu" device, with arguments that torch_npu may never pass."""

from ctypes import c_float
from dataclasses import dataclass

import aclnn
import torch
import torch_npu  # noqa: F401
from aclnn import FRACTAL_NZ, INT4, LIBRARY, ND, NHWC, Refusal, array  # noqa: F401

DTYPES = {getattr(torch, kind.__name__): code for kind, code in aclnn.DTYPES.items()}
WORDINGS = {"caller": "wrong anywhere: ", "chip": "refused by this chip: ", "foothill": "Foothill lacks "}


@dataclass
class Number:
    value: float
    dtype: torch.dtype = torch.float64


@dataclass
class Described:
    """A tensor whose descriptor says something else than torch_npu's would."""

    tensor: torch.Tensor
    format: int | None = None
    dtype: int | None = None
    shape: tuple[int, ...] | None = None
    strides: tuple[int, ...] | None = None


def describe(given):
    given = given if isinstance(given, Described) else Described(given)
    x = given.tensor
    storage = x.untyped_storage()
    length = storage.nbytes() * 2 if given.dtype == INT4 else storage.nbytes() // x.element_size()
    view = given.shape or x.shape, given.strides or x.stride(), x.storage_offset()
    return aclnn.Tensor(storage.data_ptr(), given.dtype or DTYPES[x.dtype], *view, length, given.format)


def convert(value):
    match value:
        case torch.Tensor() | Described():
            return describe(value)
        case [*_]:
            return list(map(convert, value))
        case Number(number, dtype):
            return next(kind for kind, code in aclnn.DTYPES.items() if code == DTYPES[dtype])(number)
        case c_float():
            return value.value
    return value


def exists(name):
    return name in aclnn.OPERATORS


def call(name, *arguments):
    """Runs it to its end, and gives the size of its workspace."""
    return aclnn.call(name, *map(convert, arguments), stream=torch.npu.current_stream().npu_stream)


def blank(like, dtype=None):
    """An output, holding what no test expects."""
    return torch.full(like.shape, 77, dtype=dtype or like.dtype).npu()


def drawn(*shape, dtype=torch.float32, seed=0):
    return torch.randn(shape, generator=torch.Generator().manual_seed(seed)).to(dtype)


def expect(out, reference, **tolerances):
    torch.testing.assert_close(out.cpu(), reference.to(out.dtype), equal_nan=True, **tolerances)


FLOATS = [torch.float32, torch.float16, torch.bfloat16]
