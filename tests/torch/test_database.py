"""Every sample of PyTorch's operator database passes, or fails just as expected_failures.toml says."""

import json
import re
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest
from direct import WORDINGS
from listing import GROUPS, MODES

HERE = Path(__file__).parent
FAILURES = GROUPS["failure"]


@pytest.fixture(scope="module")
def rows():
    result = subprocess.run([sys.executable, HERE / "database.py"], capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
    return [json.loads(line) for line in result.stdout.splitlines()]


def listed(row):
    """Each group that has this entry, with the samples that it lists."""
    place = row["mode"], row["entry"]
    return [(group, group.samples(*place, row["samples"])) for group in FAILURES if group.has(*place)]


def explained(row):
    """Each difference, with the group that explains it or None."""
    groups = listed(row)
    for sample, message, error in row["differences"]:
        found = (group for group, samples in groups if sample in samples and group.explains(message, error))
        yield sample, message, error, next(found, None)


def expect_none(lines):
    assert not lines, "\n".join(line[:400] for line in lines[:100])


def test_each_entry_compares_something_and_ends(rows):
    expect_none([f"{row['mode']} {row['entry']}: {row['fault']}" for row in rows if row["fault"]])


@pytest.mark.parametrize("mode", MODES)
def test_only_the_listed_samples_differ(rows, mode):
    expect_none(
        [
            f"{row['entry']}[{sample}], error {error:.3g}: {message}"
            for row in rows
            if row["mode"] == mode
            for sample, message, error, group in explained(row)
            if group is None
        ]
    )


def test_each_listed_sample_differs(rows):
    stale = []
    for row in rows:
        for group, samples in listed(row):
            passing = samples - {sample for sample, *found in row["differences"] if group.explains(*found)}
            if passing or not samples:
                stale.append(f"{row['mode']} {row['entry']}{sorted(passing)}: {group.reason}")
    for group in FAILURES + GROUPS["tied"] + GROUPS["widened"]:
        ran = {row["entry"] for row in rows if group.has(row["mode"], row["entry"])}
        stale += [f"{entry} is not run: {group.reason}" for entry in group.places.keys() - ran]
    expect_none(stale)


def test_the_vendor_is_blamed_only_on_its_own_word():
    for group in FAILURES:
        assert group.whose in ("chip", "adapter", "pytorch", "foothill"), group
        assert group.evidence or group.whose in ("pytorch", "foothill"), group
        assert group.message and group.error < float("inf"), group


def test_a_refusal_has_the_wording_of_its_kind(rows):
    wrong = set()
    for row in rows:
        for _, message, _, group in explained(row):
            if group is None or message.startswith("result "):
                continue
            kinds = {kind for kind, wording in WORDINGS.items() if wording in message}
            if kinds != {group.whose} & WORDINGS.keys():
                wrong.add(f"{row['entry']} is listed under {group.whose}, but has the wording of {kinds or 'none'}")
            for operator in re.findall(rf"(aclnn\w+)GetWorkspaceSize: {WORDINGS['chip']}", message):
                if operator not in re.findall(r"\w+", group.evidence):
                    wrong.add(f"{row['entry']} is refused by {operator}, for which no evidence is cited")
    expect_none(sorted(wrong))


def test_the_published_counts(rows):
    def counts(mode):
        """An entry with several causes counts under the last of them."""
        causes = [None, "chip", "adapter", "pytorch", "foothill"]
        ours = [row for row in rows if row["mode"] == mode]
        tally = Counter(max((causes.index(group.whose) for group, _ in listed(row)), default=0) for row in ours)
        return sum(row["compared"] for row in ours), len(ours), *(tally[place] for place in range(len(causes)))

    names = {"backward": "float32, with gradients"}
    table = "\n".join(f"| {names.get(mode, mode)} | {' | '.join(f'{n:,}' for n in counts(mode))} |" for mode in MODES)
    assert table in (HERE.parents[1] / "docs/pytorch.md").read_text(), "\n" + table
    forward, backward = (f"{passes} of {entries}" for _, entries, passes, *_ in map(counts, MODES[:2]))
    sentence = f"{forward} functions on every sample in float32, and {backward} with their gradients"
    assert sentence in (HERE.parents[1] / "README.md").read_text(), sentence
