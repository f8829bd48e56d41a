"""Reads expected_failures.toml."""

import re
from dataclasses import dataclass
from pathlib import Path

import tomllib

MODES = ["float32", "backward", "float16", "bfloat16", "int64", "bool"]


@dataclass
class Group:
    reason: str
    entries: str
    modes: str = " ".join(MODES)
    whose: str = ""
    evidence: str = ""
    message: str = ""
    error: float = 0

    def __post_init__(self):
        self.places = dict(re.findall(r"([\w.]+)(?:\[(.*?)\])?", self.entries))

    def has(self, mode, entry):
        return entry in self.places and mode in self.modes.split()

    def samples(self, mode, entry, count):
        """The numbers of those that it lists, among an entry's `count`."""
        if not self.has(mode, entry):
            return set()
        numbers = set()
        for place in (self.places[entry] or ":").split(","):
            bounds = [int(bound) if bound.strip() else None for bound in place.split(":")]
            numbers.update(bounds if len(bounds) == 1 else range(count)[slice(*bounds)])
        return numbers

    def explains(self, message, error):
        return bool(re.search(self.message, message)) and error <= self.error


GROUPS = {
    kind: [Group(**fields) for fields in groups]
    for kind, groups in tomllib.loads(Path(__file__).with_name("expected_failures.toml").read_text()).items()
}


def is_listed(kind, mode, entry):
    return any(group.has(mode, entry) for group in GROUPS[kind])
