"""Calls an operator by its name, on tensors of the "npu" device, with arguments that torch_npu may never pass."""

import ctypes
from contextlib import ExitStack
from ctypes import byref, c_double, c_int64, c_uint64, c_void_p
from dataclasses import dataclass

import torch
import torch_npu  # noqa: F401

LIBRARY = ctypes.CDLL("libopapi.so")
for maker in ("aclCreateTensor", "aclCreateTensorList", "aclCreateIntArray", "aclCreateBoolArray", "aclCreateScalar"):
    getattr(LIBRARY, maker).restype = c_void_p
LIBRARY.aclGetRecentErrMsg.restype = ctypes.c_char_p

DTYPES = {
    torch.float32: 0,
    torch.float16: 1,
    torch.int8: 2,
    torch.int32: 3,
    torch.uint8: 4,
    torch.int64: 9,
    torch.float64: 11,
    torch.bool: 12,
    torch.complex64: 16,
    torch.bfloat16: 27,
}
NCHW, NHWC, ND, FRACTAL_NZ, NCDHW, NCL, INT4 = 0, 1, 2, 29, 30, 47, 29


class Refusal(Exception):
    pass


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


def array(values, kind=c_int64):
    return (kind * len(values))(*values), c_uint64(len(values))


def describe(given):
    given = given if isinstance(given, Described) else Described(given)
    x = given.tensor
    label = {3: NCL, 4: NCHW, 5: NCDHW}.get(x.dim(), ND) if given.format is None else given.format
    storage = x.untyped_storage()
    length = storage.nbytes() * 2 if given.dtype == INT4 else storage.nbytes() // x.element_size()
    return LIBRARY.aclCreateTensor(
        *array(given.shape or x.shape),
        given.dtype or DTYPES[x.dtype],
        array(given.strides or x.stride())[0],
        c_int64(x.storage_offset()),
        label,
        *array([length]),
        c_void_p(storage.data_ptr()),
    )


def to_c(value, cleanup):
    def owned(kind, handle):
        cleanup.callback(getattr(LIBRARY, f"aclDestroy{kind}"), c_void_p(handle))
        return c_void_p(handle)

    match value:
        case torch.Tensor() | Described():
            return owned("Tensor", describe(value))
        case [torch.Tensor(), *_]:
            return owned("TensorList", LIBRARY.aclCreateTensorList(*array(list(map(describe, value)), c_void_p)))
        case [bool(), *_]:
            return owned("BoolArray", LIBRARY.aclCreateBoolArray(*array(value, ctypes.c_bool)))
        case [*_]:
            return owned("IntArray", LIBRARY.aclCreateIntArray(*array(value)))
        case Number(number, dtype):
            held = torch.tensor(number, dtype=dtype)
            return owned("Scalar", LIBRARY.aclCreateScalar(c_void_p(held.data_ptr()), DTYPES[dtype]))
        case str():
            return value.encode()
        case float():
            return c_double(value)
        case ctypes.c_float():
            return value
    return c_int64(value or 0)


def check(status):
    if status != 0:
        raise Refusal(f"{status}: {LIBRARY.aclGetRecentErrMsg().decode()}")


def exists(name):
    return hasattr(LIBRARY, f"aclnn{name}")


def call(name, *arguments):
    """Runs it to its end, and gives the size of its workspace."""
    size, executor = c_uint64(), c_void_p()
    with ExitStack() as cleanup:
        words = [to_c(argument, cleanup) for argument in arguments]
        check(getattr(LIBRARY, f"aclnn{name}GetWorkspaceSize")(*words, byref(size), byref(executor)))
        workspace = torch.empty(size.value, dtype=torch.uint8, device="npu")
        stream = c_void_p(torch.npu.current_stream().npu_stream)
        check(getattr(LIBRARY, f"aclnn{name}")(c_void_p(workspace.data_ptr()), size, executor, stream))
        torch.npu.synchronize()
    return size.value


def blank(like, dtype=None):
    """An output, holding what no test expects."""
    return torch.full(like.shape, 77, dtype=dtype or like.dtype).npu()


def drawn(*shape, dtype=torch.float32, seed=0):
    return torch.randn(shape, generator=torch.Generator().manual_seed(seed)).to(dtype)


def expect(out, reference, **tolerances):
    torch.testing.assert_close(out.cpu(), reference.to(out.dtype), equal_nan=True, **tolerances)


FLOATS = [torch.float32, torch.float16, torch.bfloat16]
