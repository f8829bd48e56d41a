"""Finds operators by the vendor's name or by PyTorch's."""

from __future__ import annotations

import difflib
import re
from pathlib import Path

from .library import ask


def short(symbol: str) -> str:
    return re.sub("^acl(nn)?", "", symbol)


def torch_names() -> dict[str, list[str]]:
    """Those of each operator, by its name in C."""
    lines = Path(__file__).with_name("torch_names.txt").read_text().splitlines()
    known = {name: rest for name, *rest in map(str.split, lines)}
    return {name: known.get(short(name), []) for name in sorted(ask("operators"))}


def plain(name: str) -> str:
    """What `aclnnLogSoftmax`, `log softmax` and `torch.ops.aten._log_softmax.out` have in common."""
    name = re.sub(
        r"^(acl(nn)?|aten::|(torch|torch_npu|ops|aten|nn|functional|f|tensor|special)\.)+", "", name.strip().lower()
    )
    name = re.sub(r"^linalg\.", "linalg_", name).split(".")[0].removesuffix("getworkspacesize")
    return re.sub(r"[\s_()-]|^native_", "", name)


def find(wanted: str) -> list[str]:
    """Raises LookupError, with the nearest names, if there is none."""
    spellings = {name: [short(name), *others] for name, others in torch_names().items()}
    found = [name for name, each in spellings.items() if plain(wanted) in map(plain, each)]
    if found:
        return found
    known = {plain(spelling): spelling for each in spellings.values() for spelling in each}
    near = ", ".join(known[key] for key in difflib.get_close_matches(plain(wanted), known))
    raise LookupError(
        f"no operator is named {wanted!r}, or is called for a PyTorch function of that name"
        + (f"; the nearest names are {near}" if near else "")
        + ". A function that PyTorch makes of others, such as linear, has none of its own"
    )


def describe(name: str, chip: str) -> str:
    meaning, *dtypes = ask("describe", short(name), chip)
    called_for = [f"in PyTorch: {', '.join(others)}"] if (others := torch_names()[name]) else []
    return "\n  ".join([f"{name}: {meaning}", *called_for, *dtypes])
