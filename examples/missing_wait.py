"""One stream reads what another may still be writing. `foothill run --check` finds that."""

import torch

side = torch.npu.Stream()
x = torch.ones(1024, 1024, device="npu")
with torch.npu.stream(side):  # It lacks side.wait_stream(torch.npu.default_stream()).
    y = x.sum()
