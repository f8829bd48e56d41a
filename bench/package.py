"""Times the Python functions beside NumPy's and PyTorch's plain calls. All of them allocate their results."""

from __future__ import annotations

from functools import partial
from typing import Any

import numpy as np
import torch

from .case import Builder, Case, array
from .client import Client, Form
from .core import WORKLOADS as CORE
from .core import f32, pad, repeat, stack
from .race import Mode, Result, race

SMALL = {
    "repeat: 64 elements": repeat(f32, (8, 8), (2, 2)),
    "stack: 64 elements": stack(f32, 2, (8, 8), 0),
    "pad: 64 elements": pad(f32, (8, 8), 2, 2),
}
SUITES = {"python": CORE, "python-small": SMALL}


def forms(case: Case) -> tuple[Form, dict[str, Form]]:
    import foothill

    tensors: list[Any] = case.arguments
    x: Any = [array(item) for item in tensors[0]] if case.operator == "Stack" else array(tensors[0])
    given = tensors[1]
    if case.operator == "Repeat":
        return partial(foothill.repeat, x, given), {name: case.peers[name] for name in ("numpy tile", "torch repeat")}
    if case.operator == "Stack":
        peers: dict[str, Form] = {
            "numpy stack": partial(np.stack, x, given),
            "torch stack": partial(torch.stack, tensors[0], given),
        }
        return partial(foothill.stack, x, given), peers
    if case.operator == "ReplicationPad1d":
        peers = {
            "numpy pad": partial(np.pad, x, [(0, 0)] * (x.ndim - 1) + [given], "edge"),
            "torch pad": partial(torch.nn.functional.pad, tensors[0], given, "replicate"),
        }
        return partial(foothill.replication_pad1d, x, given), peers
    if case.operator == "StridedSliceAssignV2":
        return partial(foothill.strided_slice_assign, x, array(given), *tensors[2:]), case.peers
    return partial(foothill.repeat_interleave, x, output_size=given), case.peers


def measure(client: Client, name: str, build: Builder, mode: Mode) -> Result:
    torch.manual_seed(0)
    case = build(client)
    ours, peers = forms(case)
    result: Any = ours()
    written = array(case.targets[0]) if case.operator == "StridedSliceAssignV2" else result
    if not np.array_equal(written, array(case.expected()[0])):
        raise RuntimeError(f"{name}: the result is wrong")
    if name in SMALL:
        peers = {peer: form for peer, form in peers.items() if peer.startswith("numpy")}
    floors = client.floors(sum(x.nbytes for x in case.sources), written.nbytes)
    (peer_seconds, peer), (floor_seconds, _), (seconds, _) = race(mode, case.targets, [peers, floors, {"": ours}])
    client.release()
    return Result(name, written.nbytes, peer, peer_seconds, floor_seconds, seconds)
