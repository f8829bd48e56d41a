"""Times the CUDA back end beside PyTorch's CUDA kernels and a copy on the device. usage: python -m bench.gpu BUILD"""

from __future__ import annotations

import os
import sys
from collections.abc import Sequence
from functools import partial
from pathlib import Path

import torch

from . import core, report
from .case import Builder
from .client import Client, Form
from .race import Result, race

# The workloads are this many times as large, which puts most of them past the card's cache.
SCALE = 32


class GpuClient(Client):
    def zeros(self, shape: Sequence[int], dtype: torch.dtype) -> torch.Tensor:
        return torch.zeros(tuple(shape), dtype=dtype, device="cuda")


def finished(form: Form) -> None:
    form()
    torch.cuda.synchronize()


def measure(client: Client, name: str, build: Builder) -> Result:
    case = build(client)
    ours = client.call(case.operator, case.arguments)
    torch.cuda.synchronize()
    client.check(ours())
    if not torch.equal(case.targets[0], case.expected()[0]):
        raise RuntimeError(f"{name}: the result is wrong")

    # The copy has the same traffic, of which half is read and half written.
    read, written = (sum(x.nbytes for x in side) for side in (case.sources, case.targets))
    source, target = (client.zeros([(read + written) // 2], torch.uint8) for _ in range(2))
    peers: dict[str, Form] = {peer: partial(finished, form) for peer, form in case.peers.items() if "torch" in peer}
    copy: dict[str, Form] = {"": partial(finished, partial(target.copy_, source))}
    (peer_seconds, peer), (floor_seconds, _), (seconds, _) = race(peers, copy, {"": ours})
    client.release()
    return Result(name, written, peer, peer_seconds, floor_seconds, seconds)


def main() -> None:
    os.environ.update(FOOTHILL_BACKEND="cuda", FOOTHILL_SOC="unlimited")
    client = GpuClient(Path(sys.argv[1]).resolve() / "bench/libbench_native.so")
    print(torch.cuda.get_device_name(), report.HEADER, sep="\n")
    results: list[Result] = []
    for name, build in core.workloads(SCALE).items():
        results.append(measure(client, name, build))
        print(report.row(results[-1]), flush=True)
    print(report.summary(results))


if __name__ == "__main__":
    main()
