import copy

import pytest
import torch
from torch import nn
from torch.nn.utils.rnn import pack_padded_sequence, pad_packed_sequence


@pytest.mark.parametrize("kind", [nn.LSTM, nn.GRU, nn.RNN])
@pytest.mark.parametrize("lengths", [None, [5, 3, 2]])
@pytest.mark.parametrize("options", [{}, {"num_layers": 2, "bidirectional": True}])
def test_a_layer_and_its_gradients(kind, lengths, options):
    def run(layer, x):
        x = x.detach().requires_grad_()
        y = pad_packed_sequence(layer(pack_padded_sequence(x, lengths))[0])[0] if lengths else layer(x)[0]
        y.square().sum().backward()
        with torch.no_grad():
            inferred = layer.eval()(x)[0]
        return [result.cpu() for result in (y, inferred, x.grad, *(weight.grad for weight in layer.parameters()))]

    torch.manual_seed(0)
    layer, x = kind(16, 32, **options), torch.randn(5, 3, 16)
    torch.testing.assert_close(run(copy.deepcopy(layer).npu(), x.npu()), run(layer, x), rtol=1e-4, atol=1e-5)
