"""Data-parallel training: FOOTHILL_DEVICES=2 foothill run -- torchrun --nproc-per-node 2 examples/ddp.py"""

import os

import torch
import torch.distributed as dist

torch.npu.set_device(int(os.environ["LOCAL_RANK"]))
dist.init_process_group("hccl")
torch.manual_seed(dist.get_rank())  # Each rank has its own data.
model = torch.nn.parallel.DistributedDataParallel(torch.nn.Linear(2, 1).to("npu"))
optimizer = torch.optim.SGD(model.parameters(), lr=0.2)
for _ in range(60):
    x = torch.randn(32, 2, device="npu")
    loss = torch.nn.functional.mse_loss(model(x), 3 * x[:, :1] - 2 * x[:, 1:])
    optimizer.zero_grad()
    loss.backward()
    optimizer.step()
# In one piece, so that the lines of two ranks do not mix.
print(f"rank {dist.get_rank()}: {model.module.weight.detach().round(decimals=3).tolist()}\n", end="")
dist.destroy_process_group()
