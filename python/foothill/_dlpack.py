"""Other libraries' arrays, by way of DLPack."""

from __future__ import annotations

import importlib
from typing import Any

import numpy as np

from . import _core

# The types that NumPy has only from ml_dtypes, by DLPack's codes.
FLOAT8 = "e3m4", "e4m3", "e4m3b11fnuz", "e4m3fn", "e4m3fnuz", "e5m2", "e5m2fnuz", "e8m0fnu"
ML_DTYPES = {4: "bfloat16"} | {code: f"float8_{kind}" for code, kind in enumerate(FLOAT8, 7)}


class Exporter:
    """Stands between NumPy and the real one, to see what that gives."""

    def __init__(self, x: Any, written: bool) -> None:
        self.x, self.written, self.code = x, written, 0

    def __dlpack_device__(self) -> Any:
        return self.x.__dlpack_device__()

    def __dlpack__(self, **options: Any) -> Any:
        # Without this option the exporter is too old to promise anything, and NumPy makes the array read-only.
        if self.written and "copy" in options:
            options["copy"] = False
        capsule = self.x.__dlpack__(**options)
        self.code, is_copy = _core.disguise(capsule)
        if self.written and is_copy:
            raise BufferError("its exporter gave a copy")
        return capsule


def from_dlpack(x: Any, name: str, written: bool) -> Any:
    exporter = Exporter(x, written)
    try:
        array = np.from_dlpack(exporter)
    except (BufferError, RuntimeError) as error:
        use = "written in place" if written else "read"
        raise ValueError(f"{name} cannot be {use} as an array in the host's memory: {error}") from error
    if exporter.code not in ML_DTYPES:
        return array
    try:
        return array.view(getattr(importlib.import_module("ml_dtypes"), ML_DTYPES[exporter.code]))
    except ImportError:
        raise TypeError(f"{name} is {ML_DTYPES[exporter.code]}, for which NumPy needs the package ml_dtypes") from None
