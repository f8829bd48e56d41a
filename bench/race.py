"""Checks one case, and times it against the rest of the field."""

from __future__ import annotations

import statistics
import time
from dataclasses import dataclass
from functools import partial

import torch

from .case import Builder
from .client import Client, Form

ROUNDS = 3
ROUND_SECONDS = 0.015
# A form that is this many times slower than the best of its kind gets no second round.
HOPELESS = 3


@dataclass
class Result:
    name: str
    written: int
    peer: str
    peer_seconds: float
    floor_seconds: float
    seconds: float

    @property
    def lead(self) -> float:
        return self.peer_seconds / self.seconds

    @property
    def share(self) -> float:
        return self.floor_seconds / self.seconds


def await_quiet() -> None:
    """The last form's threads may still spin, which would take a core from the next."""
    deadline = time.perf_counter() + 1
    busy = True
    while busy and time.perf_counter() < deadline:
        used = time.process_time()
        time.sleep(0.004)
        busy = time.process_time() - used > 0.001


def time_round(form: Form) -> float:
    await_quiet()
    times: list[float] = []
    end = time.perf_counter() + ROUND_SECONDS
    while len(times) < 3 or time.perf_counter() < end:
        start = time.perf_counter()
        form()
        times.append(time.perf_counter() - start)
    return statistics.median(times[1:])


def race(*teams: dict[str, Form]) -> list[tuple[float, str]]:
    """The best median of each team, and the form that had it."""
    best = [dict.fromkeys(team, float("inf")) for team in teams]
    for _ in range(ROUNDS):
        for team, seconds in zip(teams, best, strict=True):
            limit = HOPELESS * min(seconds.values())
            for name in [name for name in team if seconds[name] <= limit]:
                seconds[name] = min(seconds[name], time_round(team[name]))
    return [min((value, name) for name, value in seconds.items()) for seconds in best]


def measure(client: Client, name: str, build: Builder, with_onnx: bool) -> Result:
    torch.manual_seed(0)
    case = build(client)
    ours = client.call(case.operator, case.arguments, case.reshaped)
    client.check(ours())
    is_right = partial(torch.allclose, rtol=case.tolerance, atol=case.tolerance) if case.tolerance else torch.equal
    if not all(is_right(*pair) for pair in zip(case.targets, case.expected(), strict=True)):
        raise RuntimeError(f"{name}: the result is wrong")

    read, written = (sum(x.nbytes for x in side) for side in (case.sources, case.targets))
    written = case.written or written
    peers = client.peers(case.peers | (case.onnx() if with_onnx else {}))
    (peer_seconds, peer), (floor_seconds, _), (seconds, _) = race(peers, client.floors(read, written), {"": ours})
    client.release()
    return Result(name, written, peer, peer_seconds, floor_seconds, seconds)
