"""The chip that calls are held to, and the threads that they use."""

from __future__ import annotations

import operator
from collections.abc import Iterator
from contextlib import contextmanager
from typing import SupportsIndex

from . import _core


@contextmanager
def soc(name: str) -> Iterator[None]:
    """Holds this thread's calls to the operators, dtypes and limits of a chip.

    >>> with foothill.soc("Ascend910B4"):
    ...     foothill.expand(np.zeros(1, np.float64), [2])
    Traceback (most recent call last):
    TypeError: refused by this chip: x is float64 ...
    """
    try:
        profile = _core.profile_of(name)
    except ValueError as error:
        raise ValueError(f"name is {name!r} but {error}") from None
    outer = _core.exchange_profile(profile)
    try:
        yield
    finally:
        _core.exchange_profile(outer)


def set_num_threads(count: SupportsIndex) -> None:
    """Sets the most threads that work on one call. The cores of the process, and FOOTHILL_NUM_THREADS, cap it."""
    number = operator.index(count)
    if number < 1:
        raise ValueError(f"count is {number} but must be 1 or more")
    _core.set_threads(min(number, 2**30))


def get_num_threads() -> int:
    """The most threads that work on one call.

    >>> foothill.get_num_threads() >= 1
    True
    """
    return _core.threads()
