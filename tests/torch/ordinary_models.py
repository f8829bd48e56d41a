"""usage: ordinary_models.py (train | infer) [SETTING...]

Runs a small CNN, an LSTM and a transformer on the device and on the CPU, and fails if they differ. The chip and the
settings last as long as a process, so test_chips.py starts one for each.
"""

import copy
import sys

import torch
import torch.nn.functional as F
import torch_npu
from torch import nn


class Cnn(nn.Module):
    def __init__(self):
        super().__init__()
        self.stem = nn.Sequential(nn.Conv2d(3, 20, 3, padding=1), nn.BatchNorm2d(20), nn.ReLU(), nn.MaxPool2d(2))
        self.block = nn.Sequential(nn.Conv2d(20, 20, 3, padding=1, groups=20), nn.SiLU(), nn.Conv2d(20, 20, 1))
        self.head = nn.Sequential(nn.AvgPool2d(2), nn.AdaptiveAvgPool2d(1), nn.Flatten(), nn.Linear(20, 5))

    def forward(self, x):
        x = self.stem(x)
        return self.head(x + self.block(x))


class Recurrent(nn.Module):
    def __init__(self, directions):
        super().__init__()
        self.embed, self.head = nn.Embedding(30, 16), nn.Linear(32 * directions, 5)
        self.lstm = nn.LSTM(16, 32, num_layers=2, batch_first=True, bidirectional=directions == 2)

    def forward(self, x):
        return self.head(self.lstm(self.embed(x))[0][:, -1])


class Transformer(nn.Module):
    def __init__(self):
        super().__init__()
        self.embed, self.head = nn.Embedding(30, 32), nn.Linear(32, 5)
        # It is asked for its weights, since on the 910 torch_npu fails in scaled_dot_product_attention by itself.
        self.attention, self.norm = nn.MultiheadAttention(32, 2, batch_first=True), nn.LayerNorm(32)
        self.feed = nn.Sequential(nn.LayerNorm(32), nn.Linear(32, 64), nn.ReLU(), nn.Linear(64, 32))

    def forward(self, x):
        x = self.embed(x)
        x = x + self.attention(*[self.norm(x)] * 3, need_weights=True)[0]
        return self.head((x + self.feed(x)).mean(1).tanh())


def train(model, x, labels):
    # torch_npu refuses the _foreach functions in a private format.
    optimizer, losses = torch.optim.AdamW(model.parameters(), 3e-3, foreach=False), []
    for _ in range(5):
        loss = F.cross_entropy(model(x), labels)
        optimizer.zero_grad()
        loss.backward()
        nn.utils.clip_grad_norm_(model.parameters(), 1, foreach=False)
        optimizer.step()
        losses.append(loss.item())
    return torch.tensor(losses)


@torch.no_grad()
def infer(model, x, labels):
    return model.eval()(x).softmax(1).cpu()


if __name__ == "__main__":
    run, settings = {"train": train, "infer": infer}[sys.argv[1]], sys.argv[2:]
    if "jit_compile" in settings:
        torch.npu.set_compile_mode(jit_compile=True)
    if "internal_format" in settings:
        torch.npu.config.allow_internal_format = True
    if "compatible" in settings:
        torch_npu.npu.use_compatible_impl(True)
    torch.manual_seed(0)
    tokens, labels = torch.randint(30, (8, 6)), torch.randint(5, (8,))
    # The second direction takes aclnnFlip, which the 310P lacks.
    recurrent = Recurrent(2 if run is train else 1)
    for model, x in (Cnn(), torch.randn(8, 3, 12, 12)), (recurrent, tokens), (Transformer(), tokens):
        theirs = run(copy.deepcopy(model).npu(), x.npu(), labels.npu())
        # The older chips multiply in float16.
        torch.testing.assert_close(theirs, run(model, x, labels), rtol=3e-3, atol=1e-3)
