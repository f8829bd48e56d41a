"""Checks one case, and times it against the rest of the field."""

from __future__ import annotations

import statistics
import time
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, partial

import numpy as np
import torch

from .case import Array, Builder, array
from .client import Client, Form

ROUNDS = 3
ROUND_SECONDS = 0.015
# A form that is this many times slower than the best of its kind gets no second round.
HOPELESS = 3
LINE = 64


@dataclass(frozen=True)
class Mode:
    is_cold: bool = False  # Other data is read before each call, until nothing of the call is left in the caches.
    reads_result: bool = False  # The time includes one pass over the result, as the next operator would make.


MODES = {"hot": Mode(), "cold": Mode(True), "hot-read": Mode(False, True), "cold-read": Mode(True, True)}


@dataclass
class Result:
    name: str
    written: int
    peer: str
    peer_seconds: float
    floor_seconds: float
    seconds: float
    line_floor_seconds: float | None = (
        None  # If the writes have gaps: the floor for all the cache lines that they touch.
    )

    @property
    def lead(self) -> float:
        return self.peer_seconds / self.seconds

    @property
    def share(self) -> float:
        return self.floor_seconds / self.seconds

    @property
    def line_share(self) -> float:
        return (self.line_floor_seconds or self.floor_seconds) / self.seconds


def await_quiet() -> None:
    """The last form's threads may still spin, which would take a core from the next."""
    deadline = time.perf_counter() + 1
    busy = True
    while busy and time.perf_counter() < deadline:
        used = time.process_time()
        time.sleep(0.004)
        busy = time.process_time() - used > 0.001


@cache
def other_data() -> Array:
    return np.ones(128 << 20, np.uint8)


def time_round(form: Form, is_cold: bool) -> float:
    await_quiet()
    times: list[float] = []
    end = time.perf_counter() + ROUND_SECONDS
    while len(times) < 4 or time.perf_counter() < end:
        if is_cold:
            other_data().max()
        start = time.perf_counter()
        form()
        times.append(time.perf_counter() - start)
    return statistics.median(times[1:])


def race(mode: Mode, targets: Sequence[torch.Tensor], teams: list[dict[str, Form]]) -> list[tuple[float, str]]:
    """The best median of each team, and the form that had it."""
    if mode.reads_result:
        teams = [{name: partial(run_and_read, form, targets) for name, form in team.items()} for team in teams]
    best = [dict.fromkeys(team, float("inf")) for team in teams]
    for _ in range(ROUNDS):
        for team, seconds in zip(teams, best, strict=True):
            limit = HOPELESS * min(seconds.values())
            for name in [name for name in team if seconds[name] <= limit]:
                seconds[name] = min(seconds[name], time_round(team[name], mode.is_cold))
    return [min((value, name) for name, value in seconds.items()) for seconds in best]


def run_and_read(form: Form, targets: Sequence[torch.Tensor]) -> None:
    """A form that gives no array has written the targets."""
    result = form()
    for x in [result] if isinstance(result, np.ndarray | torch.Tensor) else targets:
        elements = array(x) if isinstance(x, torch.Tensor) else x
        elements.view(f"u{min(elements.itemsize, 8)}").max()


def bytes_of_lines(x: torch.Tensor) -> int:
    """Of all the cache lines that x has a byte in, as estimated from its first runs."""
    axes = sorted(
        (stride * x.itemsize, extent) for stride, extent in zip(x.stride(), x.shape, strict=True) if extent > 1
    )
    run, starts = x.itemsize, np.array([x.data_ptr()])
    for stride, extent in axes:
        if stride == run and starts.size == 1:
            run *= extent
        elif starts.size < 4096:
            starts = np.add.outer(np.arange(min(extent, 4096)) * stride, starts).ravel()
    first, last = starts // LINE, (starts + run - 1) // LINE
    lines = int((last - first + 1).sum() - (first[1:] == last[:-1]).sum())
    return int(x.nbytes * lines * LINE // (run * starts.size))


def measure(client: Client, name: str, build: Builder, with_onnx: bool, mode: Mode = MODES["hot"]) -> Result:
    torch.manual_seed(0)
    case = build(client)
    ours = client.call(case.operator, case.arguments, case.reshaped)
    client.check(ours())
    is_right = partial(torch.allclose, rtol=case.tolerance, atol=case.tolerance) if case.tolerance else torch.equal
    if not all(is_right(*pair) for pair in zip(case.targets, case.expected(), strict=True)):
        raise RuntimeError(f"{name}: the result is wrong")

    read, written = (sum(x.nbytes for x in side) for side in (case.sources, case.targets))
    written = case.written or written
    teams = [client.peers(case.peers | (case.onnx() if with_onnx else {})), client.floors(read, written), {"": ours}]
    if not case.written and (touched := sum(map(bytes_of_lines, case.targets))) > 1.1 * written:
        # A line that is written in part must be read first, so it cannot be streamed.
        teams.append({name: form for name, form in client.floors(read, touched).items() if "streamed" not in name})
    (peer_seconds, peer), (floor_seconds, _), (seconds, _), *lines = race(mode, case.targets, teams)
    client.release()
    return Result(name, written, peer, peer_seconds, floor_seconds, seconds, lines[0][0] if lines else None)
