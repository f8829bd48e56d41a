"""Results as a table, as JSON and as a chart."""

from __future__ import annotations

import json
import os
import platform
import re
from collections.abc import Sequence
from dataclasses import asdict
from importlib.metadata import version
from pathlib import Path
from statistics import geometric_mean

from .race import Result

HEADER = f"| {'Case':56} | {'Fastest peer':23} | Peer µs | Floor µs | Ours µs | x peer | of floor | by lines |"
RULE = "|:-|:-|-:|-:|-:|-:|-:|-:|"


def row(r: Result) -> str:
    times = f"{r.peer_seconds * 1e6:7.1f} | {r.floor_seconds * 1e6:8.1f} | {r.seconds * 1e6:7.1f}"
    return f"| {r.name:56} | {r.peer:23} | {times} | {r.lead:6.2f} | {r.share:8.2f} | {r.line_share:8.2f} |"


def summary(results: Sequence[Result]) -> str:
    leads, shares = [r.lead for r in results], [r.share for r in results]
    return (
        f"Geometric mean of {len(results)}: {geometric_mean(leads):.2f}x the fastest peer (least {min(leads):.2f}), "
        f"{geometric_mean(shares):.2f} of the floor (least {min(shares):.2f}), "
        f"and {geometric_mean(r.line_share for r in results):.2f} of the floor that counts whole lines."
    )


def setting() -> dict[str, object]:
    models = re.findall(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    return {
        "cpu": models[0] if models else platform.machine(),
        "cores": len(os.sched_getaffinity(0)),
        "peers": {name: version(name) for name in ("numpy", "torch", "onnxruntime")},
        "environment": {name: value for name, value in os.environ.items() if name.startswith("FOOTHILL_")},
    }


def draw(results: Sequence[Result], path: Path) -> None:
    import matplotlib
    from matplotlib.figure import Figure

    matplotlib.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "foothill", "font.size": 9})
    figure = Figure(figsize=(8, 1.1 + 0.24 * len(results)), layout="constrained")
    axes = figure.subplots()
    names = [f"{r.name}: {r.lead:.1f}x" for r in results]
    axes.barh(names, [r.lead - 1 for r in results], left=1, color="#2f7d6d", label="Foothill")
    floors = [r.peer_seconds / r.floor_seconds for r in results]
    axes.scatter(floors, names, marker="|", s=90, color="#222222", label="A plain copy of the same bytes", zorder=3)
    axes.axvline(1, color="#888888", linewidth=0.8)
    axes.set(xscale="log", xlabel="Speed relative to the fastest peer", ylim=(len(results) - 0.4, -0.6))
    axes.set_xticks([1, 2, 5, 10, 20, 50], ["1x", "2x", "5x", "10x", "20x", "50x"])
    axes.set_xlim(0.8, 1.6 * max(*floors, *(r.lead for r in results)))
    axes.spines[["top", "right"]].set_visible(False)
    figure.legend(loc="outside upper right", ncols=2, frameon=False)
    figure.savefig(path, metadata={"Date": None, "Creator": None})


def save(results: Sequence[Result], stem: Path) -> None:
    stem.parent.mkdir(parents=True, exist_ok=True)
    table = "\n".join([HEADER, RULE, *map(row, results), "", summary(results), ""])
    stem.with_suffix(".md").write_text(table, encoding="utf-8")
    stem.with_suffix(".json").write_text(json.dumps(setting() | {"results": [asdict(r) for r in results]}, indent=1))
    draw(results, stem.with_suffix(".svg"))
