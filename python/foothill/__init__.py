"""The aclnn data-movement operators on NumPy and PyTorch arrays.

A result is a new dense array from the library of the first argument, or else `out`. Inputs are never copied first.
"""

from ._core import VERSION as _VERSION
from ._functions import (
    cast,
    cat,
    copy,
    expand,
    fill,
    flip,
    index_copy,
    index_select,
    pad,
    permute,
    repeat,
    repeat_interleave,
    replication_pad1d,
    roll,
    split,
    stack,
    strided_slice,
    strided_slice_assign,
)
from ._settings import get_num_threads, set_num_threads, soc

__version__: str = _VERSION
__all__ = [
    "cast",
    "cat",
    "copy",
    "expand",
    "fill",
    "flip",
    "get_num_threads",
    "index_copy",
    "index_select",
    "pad",
    "permute",
    "repeat",
    "repeat_interleave",
    "replication_pad1d",
    "roll",
    "set_num_threads",
    "soc",
    "split",
    "stack",
    "strided_slice",
    "strided_slice_assign",
]
