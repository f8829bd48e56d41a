"""A refusal reaches the user of torch_npu with the wording of its kind, and with no other."""

import pytest
import torch
import torch.nn.functional as F
import torch_npu
from direct import WORDINGS, drawn

ENDS = [1, 3]


def packed(x):
    """Three tokens of four heads, as query, key and value."""
    return [x.half().repeat(1, 1, 16)] * 3


def infer_in_tnd(x):
    options = {"num_heads": 4, "input_layout": "TND", "actual_seq_lengths": ENDS, "actual_seq_lengths_kv": ENDS}
    return torch_npu.npu_fused_infer_attention_score(*packed(x), **options)


def gradient_of_elu_in_place(x):
    F.elu_(x.requires_grad_().clone(), alpha=-2).sum().backward()


@pytest.mark.parametrize(
    ("whose", "call", "words"),
    [
        ("caller", lambda x: x.renorm(-1, 0, 1), "p is -1"),
        ("caller", lambda x: x.kthvalue(6), "k is 6"),
        ("caller", gradient_of_elu_in_place, "alpha"),
        ("chip", lambda x: x.long() @ x.long().mT, "aclnnMatmulGetWorkspaceSize: refused by this chip: self is int64"),
        ("chip", lambda x: x.cpu().double().npu().repeat_interleave(2, dim=0), "161002.*self is float64"),
        ("chip", lambda x: x.repeat(2, 2, 2, 2, 2), "561103.*at most 4 entries"),
        ("foothill", lambda x: torch_npu.npu_iou(x[0, :, :4], x[1, :, :4]), "Foothill lacks the operator Iou"),
        ("foothill", infer_in_tnd, "Foothill lacks .*TND"),
    ],
)
def test_a_refusal_says_whose_it_is_and_the_device_goes_on(whose, call, words):
    x = drawn(3, 4, 5)
    with pytest.raises(RuntimeError, match="(?s)" + words) as refusal:
        call(x.npu())
    assert [kind for kind, wording in WORDINGS.items() if wording in str(refusal.value)] == [whose]
    assert torch.equal(x.npu().flip(0).cpu(), x.flip(0))


def test_torch_npu_names_an_operator_that_is_not_exported():
    """With no legacy path to fall back on, no call reaches Foothill, so the words are torch_npu's."""
    with pytest.raises(RuntimeError, match=r"aclnnMoeComputeExpertTokens .*not in libopapi\.so"):
        torch_npu.npu_moe_compute_expert_tokens(torch.zeros(1).int().npu(), 2)
    with pytest.raises(RuntimeError, match=r"aclnnFlashAttentionVarLenScore .*not in libopapi\.so"):
        torch_npu.npu_fusion_attention(
            *packed(drawn(3, 4, 5).npu()), 4, "TND", actual_seq_qlen=ENDS, actual_seq_kvlen=ENDS
        )
