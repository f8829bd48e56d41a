"""Times an all-reduce on the hccl back end beside PyTorch's own gloo back end. Start it with torchrun."""

from __future__ import annotations

import os
import statistics
import time
from typing import Any

import torch
import torch.distributed as dist

ROUNDS = 15
npu: Any = getattr(torch, "npu", None)


def main() -> None:
    npu.set_device(int(os.environ["LOCAL_RANK"]))
    dist.init_process_group("hccl")
    gloo = dist.new_group(backend="gloo")
    for size in (4, 1 << 20, 64 << 20):
        tensors = {None: torch.zeros(size // 4, device="npu"), gloo: torch.zeros(size // 4)}
        times: dict[object, list[float]] = {group: [] for group in tensors}
        for _ in range(ROUNDS):
            for group, x in tensors.items():
                dist.barrier(gloo)
                start = time.perf_counter()
                dist.all_reduce(x, group=group)
                npu.synchronize()
                times[group].append(time.perf_counter() - start)
        ours, theirs = map(statistics.median, times.values())
        if dist.get_rank() == 0:
            print(f"{size} bytes: {ours * 1e3:.2f} ms, {ours / theirs:.2f} of gloo's time")
    dist.destroy_process_group()


if __name__ == "__main__":
    main()
