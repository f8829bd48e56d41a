"""PyTorch's and NumPy's names for our parameters."""

from __future__ import annotations

import functools
import inspect
from collections.abc import Callable
from typing import Any, TypeVar, cast

Function = TypeVar("Function", bound=Callable[..., Any])

ALIASES = {"x": "input", "dim": "axis", "dims": "axis"}


def with_aliases(function: Function) -> Function:
    own_names = {ALIASES[name]: name for name in inspect.signature(function).parameters if name in ALIASES}

    @functools.wraps(function)
    def call(*arguments: Any, **keywords: Any) -> Any:
        if not keywords:
            return function(*arguments)
        for alias, name in own_names.items():
            if alias in keywords:
                if name in keywords:
                    raise TypeError(f"{function.__name__}() got both {name} and {alias}, which mean the same")
                keywords[name] = keywords.pop(alias)
        return function(*arguments, **keywords)

    return cast(Function, call)
