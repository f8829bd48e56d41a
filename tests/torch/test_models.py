"""Whole models on the "npu" device, against the CPU."""

import runpy
from pathlib import Path

import pytest
import torch
import torch_npu  # noqa: F401
import transformers
from architectures import ARCHITECTURES, build


def error(ours, wanted):
    return (ours.cpu() - wanted).norm() / wanted.norm()


@pytest.mark.parametrize("name", ARCHITECTURES)
def test_the_loss_and_its_gradients(name, exact_convolutions):
    def step(device):
        model, batch = build(name, device)
        result = model(**batch)
        result.loss.backward()
        gradients = [parameter.grad.flatten() for parameter in model.parameters() if parameter.grad is not None]
        return result.logits[:, -1].detach(), torch.cat(gradients)

    # A chip's GELU is the form with tanh.
    for ours, wanted in zip(step("npu"), step("cpu"), strict=True):
        assert error(ours, wanted) < 2e-3


def generate(device, **options):
    model, batch = build("llama", device)
    del batch["labels"]
    return model.generate(**batch, max_new_tokens=6, pad_token_id=0, **options).cpu()


@pytest.mark.parametrize("options", [{}, {"num_beams": 3}, {"repetition_penalty": 1.5}], ids=str)
def test_generation(options):
    assert torch.equal(generate("npu", **options), generate("cpu", **options))


@pytest.mark.parametrize("options", [{"top_k": 1}, {"top_k": 20, "top_p": 0.01}], ids=str)
def test_sampling_among_one_token_is_greedy(options):
    assert torch.equal(generate("npu", do_sample=True, temperature=0.7, **options), generate("cpu"))


@torch.no_grad()
def test_a_decoding_step_in_a_graph():
    def decoder(device):
        model, _ = build("llama", device)
        cache = transformers.StaticCache(model.config, max_cache_len=8)
        token, position = (torch.zeros(1, 1, dtype=torch.long, device=device) for _ in range(2))

        def step():
            mask = (torch.arange(8, device=device) <= position)[None, None]
            return model(token, mask, position, cache, cache_position=position[0]).logits

        return token, position, step

    (token, position, step), (our_token, our_position, our_step) = decoder("cpu"), decoder("npu")
    assert error(our_step(), step()) < 1e-5
    graph = torch.npu.NPUGraph()
    with torch.npu.graph(graph):
        logits = our_step()
    for at, chosen in enumerate([17, 250, 4], start=1):
        for tensor, value in [(token, chosen), (our_token, chosen), (position, at), (our_position, at)]:
            tensor.fill_(value)
        graph.replay()
        assert error(logits, step()) < 1e-5


@torch.no_grad()
def test_a_published_model():
    name = "sentence-transformers/all-MiniLM-L6-v2"
    model = transformers.AutoModel.from_pretrained(name)
    batch = transformers.AutoTokenizer.from_pretrained(name)(
        ["Hills.", "Low hills."], padding=True, return_tensors="pt"
    )
    wanted = model(**batch).last_hidden_state
    assert error(model.npu()(**batch.to("npu")).last_hidden_state, wanted) < 5e-3


def test_the_example(capsys):
    runpy.run_path(Path(__file__).parents[2] / "examples/train.py")
    printed = capsys.readouterr().out
    assert printed in (Path(__file__).parents[2] / "README.md").read_text()
