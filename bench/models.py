"""Times whole models through torch_npu, beside the same models on PyTorch's own CPU device."""

from __future__ import annotations

import argparse
import re
import statistics
import time
from collections.abc import Callable
from typing import Any

import torch
import transformers

Job = Callable[[], object]
ROUNDS = 3

DECODER = {"hidden_size": 512, "intermediate_size": 1536, "num_hidden_layers": 8, "num_attention_heads": 8}
LLAMA = DECODER | {"vocab_size": 16000, "num_key_value_heads": 4}


def build(name: str, head: str, device: str, **settings: Any) -> Any:
    config = transformers.AutoConfig.for_model(name, **settings)
    return getattr(transformers, f"AutoModelFor{head}").from_config(config).to(device)


def tokens(device: str, *shape: int) -> torch.Tensor:
    return torch.randint(1000, shape).to(device)


def pictures(device: str, count: int, size: int) -> torch.Tensor:
    return torch.randn(count, 3, size, size).to(device)


def generating(model: Any, prompt: torch.Tensor) -> Job:
    return lambda: model.eval().generate(prompt, max_new_tokens=24, min_new_tokens=24, pad_token_id=0).cpu()


def inferring(model: Any, batch: torch.Tensor) -> Job:
    def infer() -> object:
        with torch.no_grad():
            return model.eval()(batch).logits.cpu()

    return infer


def training(model: Any, batch: torch.Tensor, labels: torch.Tensor) -> Job:
    optimizer = torch.optim.AdamW(model.parameters())

    def train() -> object:
        optimizer.zero_grad()
        model.train()(batch, labels=labels).loss.backward()
        optimizer.step()
        return next(model.parameters()).flatten()[0].item()

    return train


JOBS: dict[str, Callable[[str], Job]] = {
    "Llama writes": lambda on: generating(build("llama", "CausalLM", on, **LLAMA), tokens(on, 1, 32)),
    "GPT-2 writes": lambda on: generating(build("gpt2", "CausalLM", on, n_layer=4), tokens(on, 4, 32)),
    "BERT reads": lambda on: inferring(build("bert", "SequenceClassification", on, **DECODER), tokens(on, 4, 256)),
    "ResNet-50 looks": lambda on: inferring(build("resnet", "ImageClassification", on), pictures(on, 4, 224)),
    "ViT looks": lambda on: inferring(build("vit", "ImageClassification", on, **DECODER), pictures(on, 4, 224)),
    "Llama learns": lambda on: training(build("llama", "CausalLM", on, **LLAMA), *[tokens(on, 2, 256)] * 2),
    "BERT learns": lambda on: training(build("bert", "MaskedLM", on, **DECODER), *[tokens(on, 4, 128)] * 2),
    "ResNet learns": lambda on: training(
        build("resnet", "ImageClassification", on, depths=[1] * 4, num_labels=1000), pictures(on, 8, 128), tokens(on, 8)
    ),
}


def seconds(job: Job) -> float:
    start = time.perf_counter()
    job()
    return time.perf_counter() - start


def main() -> None:
    parser = argparse.ArgumentParser(prog="bench.models", description=__doc__)
    parser.add_argument("--only", type=re.compile, default="", metavar="REGEX", help="picks models by name")
    names = list(filter(parser.parse_args().only.search, JOBS))
    if not names:
        parser.error(f"--only matches none of: {', '.join(JOBS)}")
    transformers.logging.set_verbosity_error()
    ratios = []
    for name in names:
        jobs = [JOBS[name](device) for device in ("cpu", "npu")]
        rounds = [[seconds(job) for job in jobs] for _ in range(ROUNDS)]
        theirs, ours = map(min, zip(*rounds, strict=True))
        ratios.append(ours / theirs)
        print(f"{name:16} {ours:6.2f} s, which is {ratios[-1]:.2f} times the CPU device's", flush=True)
    print(f"Geometric mean: {statistics.geometric_mean(ratios):.2f}")


if __name__ == "__main__":
    main()
