"""Reaches the library from this process."""

from __future__ import annotations

import ctypes
import functools
import json
import os
import sys
from collections.abc import Callable
from importlib.abc import MetaPathFinder
from pathlib import Path

from . import sdk


@functools.cache
def function(library: Path, name: str) -> Callable[..., bytes | None]:
    found = ctypes.CDLL(str(library))[name]
    found.restype = ctypes.c_char_p
    return found


def ask(command: str, first: str = "", second: str = "") -> list[str]:
    """src/api/tools/commands.cc has the commands. Raises ValueError."""
    words = map(os.fsencode, (command, first, second))
    answer: list[str] | str = json.loads(function(sdk.LIBRARY, "foothillPrivateCommand")(*words) or b"")
    if isinstance(answer, str):
        raise ValueError(answer)
    return answer


def open_by_name(name: str) -> None:
    if failure := function(sdk.prefix() / "lib64/libfoothill_names.so", "foothillPrivateOpen")(name.encode()):
        raise OSError(os.fsdecode(failure))


class BeforeTorchNpu(MetaPathFinder):
    """One library must be loaded after PyTorch's and before torch_npu's. It finds no module."""

    def find_spec(self, fullname: str, path: object, target: object = None) -> None:
        if fullname.startswith("torch_npu."):
            open_by_name("libge_runner.so")


def activate() -> None:
    """Does for this process, and for those that it starts, what set_env.sh does for a new one."""
    os.environ.update(sdk.variables())
    for link in sdk.links():
        if link.startswith("lib64/"):
            open_by_name(Path(link).name)
    sys.meta_path.insert(0, BeforeTorchNpu())
