"""Times each entry of PyTorch's operator database through torch_npu, beside PyTorch's own CPU device.

The database's samples are tiny. Each is enlarged, in a few ways, until an input or a result has about a million
elements, and again to a tenth of that. The table has each entry's worst case.
"""

from __future__ import annotations

import argparse
import math
import re
import statistics
import time
import warnings
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any

import torch
from torch.testing._internal.common_methods_invocations import op_db
from torch.utils._pytree import tree_leaves, tree_map_only

ELEMENTS = 1 << 20
# A call that is quicker than this, such as one that makes a view, is timed as if it took so long.
LEAST_SECONDS = 100e-6
MOST_SECONDS = 0.5
npu: Any = getattr(torch, "npu", None)

Arguments = tuple[tuple[Any, ...], dict[str, Any]]
Picker = Callable[[torch.Tensor, int], bool]  # Whether an axis of a tensor grows.


@dataclass
class Timing:
    ratio: float
    seconds: float
    time_growth: float
    memory_growth: float
    shapes: str


def tensors_in(tree: object) -> list[torch.Tensor]:
    return [x for x in tree_leaves(tree) if isinstance(x, torch.Tensor)]


def pickers(first: torch.Tensor) -> list[Picker]:
    """Operands must agree, so all axes that look alike grow together."""
    return [
        lambda x, axis: axis == 0 and x.shape[0] == first.shape[0],
        lambda x, axis: axis == x.dim() - 1 and x.shape[-1] == first.shape[-1],
        lambda x, axis: x.shape[axis] > 1,
        lambda x, axis: x.dim() == first.dim() and axis >= 2 and x.shape[axis] == first.shape[axis],
    ]


def enlarged(arguments: Arguments, grows: Picker, factor: int) -> Arguments:
    """Integers are repeated, so that indices stay valid. Floats are drawn again, so that few are equal."""

    def enlarge(x: torch.Tensor) -> torch.Tensor:
        large = x.detach().repeat([factor if grows(x, axis) else 1 for axis in range(x.dim())])
        if x.is_floating_point() and large.numel() > x.numel() and x.isfinite().all():
            large.uniform_(float(x.min()), float(x.max()))
        return large.requires_grad_(x.requires_grad)

    result: Arguments = tree_map_only(torch.Tensor, enlarge, arguments)
    return result


def run(entry: Any, arguments: Arguments) -> list[torch.Tensor]:
    results = tensors_in(entry(*arguments[0], **arguments[1]))
    if outputs := [x for x in results if x.requires_grad]:
        inputs = [x for x in tensors_in(arguments) if x.requires_grad]
        torch.autograd.grad(outputs, inputs, [x.detach() for x in outputs], allow_unused=True)
    return results


def rounded(factor: float) -> int:
    """To three significant bits, since sizes with large prime factors are rare."""
    unit = 1 << max(round(factor).bit_length() - 3, 0)
    return round(factor / unit) * unit


def factors(entry: Any, arguments: Arguments, grows: Picker, elements: int) -> tuple[int, int, float] | None:
    """Those for about a tenth of the elements and for all, and the true ratio. Sizes are powers of the factor."""
    sizes = []
    for factor in (2, 4):
        given = enlarged(arguments, grows, factor)
        sizes.append([x.numel() for x in tensors_in(given) + run(entry, given)])
    laws = [(b, round(math.log2(b / a))) for a, b in zip(*sizes, strict=False) if 0 < 1.5 * a < b]
    if not laws:
        return None
    small, large = (rounded(min(4 * (n / size) ** (1 / p) for size, p in laws)) for n in (elements / 10, elements))
    return (small, large, (large / small) ** max(p for _, p in laws)) if small > 0 else None


def seconds_of(call: Callable[[], object]) -> float:
    times: list[float] = []
    while len(times) < 4 and sum(times) < MOST_SECONDS:
        start = time.perf_counter()
        call()
        times.append(time.perf_counter() - start)
    return max(min(times), LEAST_SECONDS)


def is_endless(entry: Any, arguments: Arguments, grows: Picker, factor: int) -> bool:
    """The work may grow far faster than the operands, as when a kernel grows with its image."""
    trials = (enlarged(arguments, grows, max(factor // part, 1)) for part in (64, 8, 1))
    return any(seconds_of(partial(run, entry, trial)) > MOST_SECONDS / 30 for trial in trials)


def on_device(entry: Any, arguments: Arguments) -> tuple[float, int]:
    """The time, and the most memory."""
    moved = tree_map_only(torch.Tensor, lambda x: x.detach().to("npu").requires_grad_(x.requires_grad), arguments)
    if "device" in moved[1]:
        moved[1]["device"] = "npu"
    npu.reset_peak_memory_stats()
    return seconds_of(lambda: (run(entry, moved), npu.synchronize())), npu.max_memory_allocated()


def timings(entry: Any, options: argparse.Namespace) -> Iterator[Timing]:
    torch.manual_seed(options.seed)
    samples = entry.sample_inputs("cpu", torch.float32, requires_grad=options.backward)
    candidates = [((x.input, *x.args), x.kwargs) for x in samples]
    candidates = [x for x in candidates if (given := tensors_in(x)) and given[0].numel() > 1]
    for pick in torch.randperm(len(candidates))[: options.samples]:
        arguments = candidates[pick]
        seen = set()
        for grows in pickers(tensors_in(arguments)[0]):
            try:
                if not (found := factors(entry, arguments, grows, options.elements)):
                    continue
                small, large = (enlarged(arguments, grows, factor) for factor in found[:2])
                shapes = " ".join("x".join(map(str, x.shape)) for x in tensors_in(large)[:4])
                if shapes in seen or is_endless(entry, arguments, grows, found[0]):
                    continue
                seen.add(shapes)
                theirs = seconds_of(partial(run, entry, large))
                (small_seconds, small_memory), (seconds, memory) = on_device(entry, small), on_device(entry, large)
            except Exception:
                continue  # The operands no longer fit together, or the entry is one that fails.
            others = [x for x in (*large[0], *large[1].items()) if not tensors_in(x)]
            growths = (10 / found[2] * x for x in (seconds / small_seconds, memory / small_memory))
            yield Timing(seconds / theirs, seconds, next(growths), next(growths), f"{shapes} {others}")


def main() -> None:
    parser = argparse.ArgumentParser(prog="bench.breadth", description=__doc__)
    parser.add_argument("--only", type=re.compile, default="", metavar="REGEX", help="picks entries by name")
    parser.add_argument("--backward", action="store_true", help="times the gradients too")
    parser.add_argument("--elements", type=int, default=ELEMENTS)
    parser.add_argument("--samples", type=int, default=2, help="of each entry")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    warnings.simplefilter("ignore")

    print("| Entry | Ours ms | x PyTorch's time | Growth of time | of memory | Arguments |\n|:-|-:|-:|-:|-:|:-|")
    ratios = []
    for entry in op_db:
        dtypes = entry.supported_backward_dtypes("cpu") if options.backward else entry.supported_dtypes("cpu")
        if torch.float32 not in dtypes or not options.only.search(entry.full_name):
            continue
        if all_timings := list(timings(entry, options)):
            worst = max(all_timings, key=lambda x: x.ratio)
            ratios.append(worst.ratio)
            growth = f"{max(x.time_growth for x in all_timings):.0f} | {max(x.memory_growth for x in all_timings):.0f}"
            row = f"{entry.full_name} | {worst.seconds * 1e3:.2f} | {worst.ratio:.2f} | {growth} | {worst.shapes[:110]}"
            print(f"| {row} |", flush=True)
    slow = sum(ratio > 5 for ratio in ratios)
    print(f"Geometric mean of {len(ratios)}: {statistics.geometric_mean(ratios):.2f}. Above 5: {slow}.")


if __name__ == "__main__":
    main()
