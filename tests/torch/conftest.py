import pytest
import torch


@pytest.fixture
def exact_convolutions():
    torch.npu.conv.allow_hf32 = False
    yield
    torch.npu.conv.allow_hf32 = True


@pytest.fixture
def internal_formats():
    torch.npu.config.allow_internal_format = True
    yield
    torch.npu.config.allow_internal_format = False
