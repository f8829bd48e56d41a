"""Records the calls that pass their checks, for tests/fuzz to replay and mutate. recorded.h there gives the format."""

import math
from collections import defaultdict
from ctypes import c_uint64, c_void_p
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
from aclnn import DTYPES, INT4, LIBRARY, OPERATORS, Tensor, succeed

FILE = Path(__file__).parents[1] / "fuzz/recorded_calls.inc"
MAX_ELEMENTS = 100_000  # The fuzzer has no memory for more.
MAX_TENSORS = 60  # With more, one of the fuzzer's hostile choices spoils nearly every call.
MAX_VALUES = 12
LARGE = 2500  # More than a tile.


@dataclass
class Call:
    """One for all the dtypes in which it was made."""

    size: int
    features: set[tuple]
    dtypes: set[str] = field(default_factory=set)


CALLS: dict[str, dict[str, Call]] = defaultdict(dict)


@dataclass
class Array:
    """A tensor, as a call gets it."""

    values: np.ndarray
    is_generic: bool  # Whether its dtype is the one under test, and so varies with that.
    is_read: bool = True
    is_dense: bool = False  # Whether it must be.


def download(tensor: Tensor) -> Array:
    values = np.empty(tensor.shape, next(dtype for dtype, code in DTYPES.items() if code == tensor.dtype))
    size = c_uint64(values.nbytes)
    succeed(LIBRARY.aclrtMemcpy(c_void_p(values.ctypes.data), size, c_void_p(tensor.address), size, 2))
    return Array(values, is_generic=False, is_dense=True)


def has_dominant_diagonal(x: np.ndarray) -> bool:
    if x.ndim < 2 or not 3 < x.shape[-1] == x.shape[-2] or x.dtype.kind in "biu":
        return False
    sizes, is_diagonal = abs(x.astype(np.complex128)), np.eye(x.shape[-1], dtype=bool)
    return bool(sizes[..., is_diagonal].min() > 1.25 * sizes[..., ~is_diagonal].mean())


def joined(values) -> str:
    return ",".join(str(int(value)) for value in values)


def describe_array(array: Array, label: int | None) -> tuple[str, list]:
    """Its text, and what sets it apart from others."""
    x = array.values
    dtype = "T" if array.is_generic else x.dtype.name
    notes = ":dense" * array.is_dense + (f":format={label}" if label is not None else "")
    if array.is_read and has_dominant_diagonal(x):
        notes += ":dominant"
    features = [dtype, x.ndim, notes]
    # Such integers may be indices or counts, for which noise will not do.
    if array.is_read and not array.is_generic and x.dtype.kind in "iu" and x.size and abs(1.0 * x).max() < 2**16:
        notes += f":values={joined(x.flat[:MAX_VALUES])}"
    return f"{dtype}[{joined(x.shape)}]{notes}", features


def describe(kind: str, value, dtype: type, label: int | None) -> tuple[str, list]:
    if value is None:
        return "-", ["-"]
    if kind == "aclTensor":
        return describe_array(value, label)
    if kind in ("aclTensorList", "aclScalarList"):
        items = [describe(kind.removesuffix("List"), item, dtype, label) for item in value]
        return " ".join(["{", *(text for text, _ in items), "}"]), [tuple(tuple(features) for _, features in items)]
    match kind:
        case "aclScalar":
            text = f"{np.asarray(value).dtype.name}={np.asarray(value).item() * 1}"
        case "aclIntArray" | "aclBoolArray":
            text = f"[{joined(value)}]"
        case "aclDataType":
            text = "T" if value is dtype else np.dtype(value).name
        case "float" | "double":
            text = f"{value:g}"
        case "char":
            text = value
        case _:
            text = str(int(value))
    return text, [text]


def record(name: str, dtype: type, arguments: list, label: int | None = None) -> None:
    """Each tensor among the arguments is an Array, or a dense Tensor."""
    if any(isinstance(x, Tensor) and (x.dtype == INT4 or x.storage) for x in arguments):
        return
    arguments = [download(x) if isinstance(x, Tensor) else x for x in arguments]
    items = [item for x in arguments for item in (x if isinstance(x, list) else [x])]
    sizes = [item.values.size for item in items if isinstance(item, Array)]
    if max(sizes) > MAX_ELEMENTS or len(sizes) > MAX_TENSORS:
        return
    described = [describe(kind, x, dtype, label) for (kind, _), x in zip(OPERATORS[name][1], arguments, strict=True)]
    features = {(i, feature) for i, (_, some) in enumerate(described) for feature in some}
    features.add(("is large", max(sizes) > LARGE))
    # An empty call shows too little to stand for others.
    if 0 in sizes[:2]:
        features = {("empty", *feature) for feature in features}
    call = CALLS[name].setdefault(" ".join(text for text, _ in described), Call(sum(sizes), features))
    call.dtypes.add(np.dtype(dtype).name)


def select(calls: dict[str, Call]) -> list[str]:
    """A few small calls that together have every dtype, rank and option that any has."""
    features = {text: call.features | call.dtypes for text, call in sorted(calls.items())}
    chosen: list[str] = []
    seen: set = set()

    def worth(text: str) -> float:
        return len(features[text] - seen) / math.log(calls[text].size + 100)

    while worth(best := max(features, key=worth)) > 0:
        chosen.append(best)
        seen |= features[best]
    return sorted(chosen)


def render() -> str:
    lines = [
        f"{name} {','.join(sorted(calls[text].dtypes))} {text}\n"
        for name, calls in sorted(CALLS.items())
        for text in select(calls)
    ]
    return f'// `make generate` writes this file from the calls that tests/reference makes.\nR"(\n{"".join(lines)})"\n'
