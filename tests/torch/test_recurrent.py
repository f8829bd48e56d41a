import copy

import pytest
import torch
from torch import nn
from torch.nn.utils.rnn import pack_padded_sequence, pad_packed_sequence


# torch_npu keeps the padding in a packed sequence. Only its LSTM allows for that, and not in the input's gradient.
@pytest.mark.parametrize(("kind", "lengths"), [(nn.LSTM, None), (nn.GRU, None), (nn.RNN, None), (nn.LSTM, [5, 3, 2])])
@pytest.mark.parametrize("options", [{}, {"num_layers": 2, "bidirectional": True}])
def test_a_layer_and_its_gradients(kind, lengths, options):
    def run(layer, x):
        x = x.detach().requires_grad_()
        y = pad_packed_sequence(layer(pack_padded_sequence(x, lengths))[0])[0] if lengths else layer(x)[0]
        y.square().sum().backward()
        with torch.no_grad():
            inferred = layer.eval()(x)[0]
        leaves = [*layer.parameters(), *([] if lengths else [x])]
        return [result.cpu() for result in (y, inferred, *(leaf.grad for leaf in leaves))]

    torch.manual_seed(0)
    layer, x = kind(16, 32, **options), torch.randn(5, 3, 16)
    torch.testing.assert_close(run(copy.deepcopy(layer).npu(), x.npu()), run(layer, x), rtol=1e-4, atol=1e-5)
