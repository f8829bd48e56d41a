import pytest
import torch


@pytest.fixture
def exact_convolutions():
    torch.npu.conv.allow_hf32 = False
    yield
    torch.npu.conv.allow_hf32 = True
