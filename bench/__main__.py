"""Times Foothill beside its peers and the floor, and checks each result."""

from __future__ import annotations

import argparse
import ctypes
import itertools
import os
import re
import sys
from functools import partial
from pathlib import Path

from . import arithmetic, core, drawn, family, package, report, sweep
from .client import Client
from .race import MODES, Result, measure

SUITES = {
    "core": core.WORKLOADS,
    "family": family.WORKLOADS,
    "arithmetic": arithmetic.WORKLOADS,
    "sweep": sweep.POINTS,
} | package.SUITES


def keep_freed_pages() -> None:
    """So that a peer that allocates its result is not charged for page faults."""
    trim_threshold, mmap_max = -1, -4
    mallopt = ctypes.CDLL(None).mallopt
    mallopt(trim_threshold, 2**31 - 1)
    mallopt(mmap_max, 0)


def main() -> None:
    parser = argparse.ArgumentParser(prog="bench", description=__doc__)
    parser.add_argument("build", type=Path, help="the build folder; reports go to its bench/results")
    parser.add_argument(
        "--suite", choices=[*SUITES, *drawn.suites(0)], action="append", help="the default is all of them"
    )
    parser.add_argument(
        "--mode", choices=MODES, action="append", help="the default is all for core, and hot for the rest"
    )
    parser.add_argument("--only", type=re.compile, default="", metavar="REGEX", help="picks cases by name")
    parser.add_argument("--seed", type=int, default=1, help="of the drawn suites")
    parser.add_argument("--runs", type=int, default=1, help="a case counts with its median run")
    options = parser.parse_args()
    if options.runs < 1:
        parser.error("--runs must be 1 or more")
    suites = SUITES | drawn.suites(options.seed)
    chosen = {
        suite: {name: build for name, build in suites[suite].items() if options.only.search(name)}
        for suite in options.suite or suites
    }
    if not any(chosen.values()):
        parser.error(f"no case has a name that matches {options.only.pattern!r}")

    # The sweep goes past what a chip takes.
    os.environ["FOOTHILL_SOC"] = "unlimited"
    sys.path.insert(0, str(options.build / "site"))
    keep_freed_pages()
    client = Client(options.build.resolve() / "bench/libbench_native.so")
    for (suite, cases), mode in itertools.product(chosen.items(), MODES):
        if not cases or mode not in (options.mode or (MODES if suite == "core" else ["hot"])):
            continue
        print(f"\n{suite}, {mode}\n{'':8}{report.HEADER}")
        results: list[Result] = []
        for name, build in cases.items():
            run = package.measure if suite in package.SUITES else partial(measure, with_onnx=suite.endswith("core"))
            runs = sorted(
                (run(client, name, build, mode=MODES[mode]) for _ in range(options.runs)),
                key=lambda result: result.lead,
            )
            results.append(runs[len(runs) // 2])
            print(f"{len(results):3}/{len(cases):<4}{report.row(results[-1])}", flush=True)
        stem = options.build / "bench/results" / f"{suite}-{mode}"
        report.save(results, stem)
        print(f"{report.summary(results)}\nWrote {stem}.md, .json and .svg")


if __name__ == "__main__":
    main()
