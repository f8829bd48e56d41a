"""Times the CUDA back end beside PyTorch's CUDA kernels and a copy on the device, and checks each result."""

from __future__ import annotations

import argparse
import os
import re
from collections.abc import Sequence
from functools import partial
from pathlib import Path

import torch

from . import arithmetic, core, report
from .client import Argument, Client, Form
from .race import Result, measure

SUITES = {"core": core.workloads, "arithmetic": arithmetic.workloads}


class GpuClient(Client):
    def zeros(self, shape: Sequence[int], dtype: torch.dtype) -> torch.Tensor:
        return torch.zeros(tuple(shape), dtype=dtype, device="cuda")

    def call(self, operator: str, arguments: Sequence[Argument], reshaped: Sequence[int] = ()) -> Form:
        torch.cuda.synchronize()  # Our stream does not wait for PyTorch's, which makes the inputs.
        return super().call(operator, arguments, reshaped)

    def peers(self, forms: dict[str, Form]) -> dict[str, Form]:
        return {name: partial(finished, form) for name, form in forms.items() if "torch" in name}

    def floors(self, read: int, written: int) -> dict[str, Form]:
        """A copy with the same traffic, of which half is read and half written."""
        source, target = (self.zeros([(read + written) // 2], torch.uint8) for _ in range(2))
        return {"copy": partial(finished, partial(target.copy_, source))}


def finished(form: Form) -> None:
    form()
    torch._C._cuda_synchronize()  # The public function also switches devices, which takes as long as a small kernel.


def main() -> None:
    parser = argparse.ArgumentParser(prog="bench.gpu", description=__doc__)
    parser.add_argument("build", type=Path, help="the build folder")
    parser.add_argument("--suite", choices=SUITES, action="append", help="the default is both")
    parser.add_argument("--only", type=re.compile, default="", metavar="REGEX", help="picks cases by name")
    parser.add_argument("--scale", type=int, default=32, help="the default puts most cases past a card's cache")
    options = parser.parse_args()

    os.environ.update(FOOTHILL_BACKEND="cuda", FOOTHILL_SOC="unlimited")
    client = GpuClient(options.build.resolve() / "bench/libbench_native.so")
    print(f"{torch.cuda.get_device_name()}, PyTorch {torch.__version__}")
    failures = 0
    for suite in options.suite or SUITES:
        results: list[Result] = []
        print(f"\n{suite}\n{report.HEADER}")
        for name, build in SUITES[suite](options.scale).items():
            if not options.only.search(name):
                continue
            try:
                results.append(measure(client, name, build, with_onnx=False))
                print(report.row(results[-1]), flush=True)
            except RuntimeError as error:  # Time on a GPU is dear, so the other cases still run.
                print(f"FAILED {name}: {error}", flush=True)
                failures += 1
        if results:
            print(report.summary(results))
    if failures:
        raise SystemExit(f"{failures} cases failed")


if __name__ == "__main__":
    main()
