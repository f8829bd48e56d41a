"""Every entry of PyTorch's operator database passes, or fails as expected_failures.toml says."""

import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
import tomllib

HERE = Path(__file__).parent
LISTS = tomllib.loads((HERE / "expected_failures.toml").read_text())
SKIPPED = [name for group in LISTS["skipped"] for name in group["entries"].split()]
MODES = ["float32", "backward", "float16", "bfloat16", "int64", "bool"]


@pytest.fixture(scope="module")
def outcomes():
    def run(modes):
        command = [sys.executable, HERE / "database.py", *modes, "--skip", *SKIPPED]
        result = subprocess.run(command, capture_output=True, text=True)
        assert result.returncode == 0, result.stderr
        return result.stdout

    with ThreadPoolExecutor() as pool:
        lines = "".join(pool.map(run, [MODES[::2], MODES[1::2]])).splitlines()
    return [line.split("\t") for line in lines]


def explains(group, mode, entry, outcome):
    is_listed = entry in group["entries"].split() and mode in group.get("modes", mode).split()
    return is_listed and re.search(group["message"], outcome)


@pytest.mark.parametrize("mode", MODES)
def test_only_the_listed_entries_fail(outcomes, mode):
    rows = [row for row in outcomes if row[0] == mode]
    failures = [row for row in rows if row[2] != "passes"]
    assert len(rows) - len(failures) > 300
    assert [row for row in failures if not any(explains(group, *row) for group in LISTS["failure"])] == []


def test_each_listed_entry_still_fails(outcomes):
    stale = [
        entry
        for group in LISTS["failure"]
        for entry in group["entries"].split()
        if not group.get("may_pass") and not any(row[1] == entry and explains(group, *row) for row in outcomes)
    ]
    assert stale == []
