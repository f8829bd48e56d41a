"""Optimizers, their operators on lists, and the scaling of the loss, against PyTorch on the CPU."""

import pytest
import torch
import torch_npu  # noqa: F401
from direct import drawn


def tensors(device, seed):
    return [drawn(*shape, seed=seed).to(device) for shape in [(3, 70), (5,), (1,)]]


@pytest.mark.parametrize(
    ("kind", "options"),
    [
        (torch.optim.SGD, {"momentum": 0.9, "weight_decay": 0.1, "nesterov": True, "foreach": True}),
        (torch.optim.Adam, {"amsgrad": True, "foreach": True}),
        (torch.optim.AdamW, {"foreach": True}),
        (torch.optim.AdamW, {"fused": True}),
        (torch.optim.AdamW, {"fused": True, "amsgrad": True, "maximize": True}),
        (torch.optim.RMSprop, {"centered": True, "foreach": True}),
    ],
)
def test_steps(kind, options):
    def run(device):
        parameters = tensors(device, 0)
        optimizer = kind(parameters, lr=0.1, **options)
        for step in range(1, 4):
            for parameter, gradient in zip(parameters, tensors(device, step), strict=True):
                parameter.grad = gradient
            torch.nn.utils.clip_grad_norm_(parameters, 5, foreach=True)
            optimizer.step()
        return [parameter.cpu() for parameter in parameters]

    torch.testing.assert_close(run("npu"), run("cpu"))


@pytest.mark.parametrize("name", ["add", "sub", "mul", "div", "pow", "maximum", "minimum"])
def test_lists(name):
    def run(device):
        x, function = [item.abs() for item in tensors(device, 0)], getattr(torch, f"_foreach_{name}")
        return [item.cpu() for other in (1.5, [2.0, 0.5, 3.0], tensors(device, 1)) for item in function(x, other)]

    torch.testing.assert_close(run("npu"), run("cpu"))


def test_the_scale_follows_overflows():
    def run(device):
        parameter = torch.ones(3, device=device, requires_grad=True)
        optimizer, scaler = torch.optim.SGD([parameter], 0.5), torch.amp.GradScaler(device, 8.0, growth_interval=2)
        history = []
        for factor in (1, 1, 1, torch.inf, torch.nan, 2, 2):
            optimizer.zero_grad()
            scaler.scale((parameter * factor).sum()).backward()
            scaler.step(optimizer)
            scaler.update()
            history.append((scaler.get_scale(), parameter.tolist()))
        return history

    assert run("npu") == run("cpu")
