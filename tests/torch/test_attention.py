"""Fused attention and rotary embedding, called directly, against their formulas in float64."""

import os
import subprocess
import sys

import pytest
import torch
import torch_npu
from direct import FLOATS, Refusal, blank, call, drawn, expect

BATCH, HEADS, KEY_HEADS, WIDTH, SCALE = 2, 4, 2, 16, 0.3


def inputs(queries, keys, dtype=torch.float16):
    shapes = [(HEADS, queries), (KEY_HEADS, keys), (KEY_HEADS, keys)]
    return [drawn(BATCH, *shape, WIDTH, dtype=dtype, seed=seed) for seed, shape in enumerate(shapes)]


def formula(q, k, v, hidden=None, shift=0):
    k, v = (x.double().repeat_interleave(HEADS // KEY_HEADS, 1) for x in (k, v))
    scores = q.double() @ k.mT * SCALE + shift
    if hidden is not None:
        scores = scores.masked_fill(hidden, -torch.inf)
    return scores.softmax(-1).nan_to_num() @ v, scores.logsumexp(-1, True)


def attend(q, k, v, out, layout="BNSD", mode=0, window=(65535, 65535), block=0, lse=None, **given):
    def on_device(x):
        return [item.npu() for item in (x if isinstance(x, list) else [x])]

    options = [None] * 21
    for name, place in {"shift": 0, "mask": 1, "lengths": 2, "key_lengths": 3, "quantized": 4, "table": 11}.items():
        options[place] = given[name].npu() if torch.is_tensor(given.get(name)) else given.get(name)
    settings = HEADS, SCALE, *window, layout, KEY_HEADS, mode, 2, block, 0, lse is not None, 0, 0
    return call("FusedInferAttentionScoreV2", q.npu(), on_device(k), on_device(v), *options, *settings, out, lse)


def laid_out(x, layout):
    return x if layout == "BNSD" else x.transpose(1, 2).flatten(2 if layout == "BSH" else 3).contiguous()


@pytest.mark.parametrize("dtype", FLOATS[1:], ids=str)
@pytest.mark.parametrize("layout", ["BNSD", "BSND", "BSH", "BNSD_BSND"])
@pytest.mark.parametrize("queries", [1, 9])
def test_layouts(queries, layout, dtype):
    given = inputs(queries, 37, dtype)
    reference, log_sum = formula(*given)
    reference = laid_out(reference, layout[-4:])
    out, lse = blank(reference, dtype), blank(log_sum.float())
    attend(*(laid_out(x, layout[:4]) for x in given), out, layout, lse=lse)
    expect(out, reference)
    expect(lse, log_sum)


@pytest.mark.parametrize(("queries", "keys"), [(9, 37), (37, 9), (300, 1100)])
@pytest.mark.parametrize("mode", range(5))
def test_sparse_modes(mode, queries, keys):
    given, pre, after = inputs(queries, keys), 5, 2
    ahead = torch.arange(keys) - torch.arange(queries)[:, None] - (keys - queries) * (mode >= 3)
    outside = (ahead < -pre) | (ahead > after)
    mask = drawn(BATCH, 1, queries, keys) > 0.5 if mode < 2 else torch.ones(2048, 2048, dtype=torch.bool).triu(1)
    hidden = mask | outside if mode == 0 else mask if mode == 1 else outside if mode == 4 else ahead > 0
    attend(*given, out := blank(given[0]), mode=mode, window=(pre, after), mask=mask)
    expect(out, formula(*given, hidden)[0])


def test_a_window_needs_a_mask_and_several_queries():
    given = inputs(9, 37)
    attend(*given, out := blank(given[0]), window=(1, 0))
    expect(out, formula(*given)[0])
    given, mask = inputs(1, 37), drawn(BATCH, 40) > 0
    attend(*given, out := blank(given[0]), mode=3, window=(1, 0), mask=mask)
    expect(out, formula(*given, mask[:, None, None, :37])[0])


def test_a_padded_shift_that_hides_keys():
    given, shift = inputs(9, 37), drawn(1, HEADS, 16, 48, dtype=torch.float16)
    shift[..., :30], shift[0, 1, 2] = -torch.inf, -torch.inf
    attend(*given, out := blank(given[0]), shift=shift)
    expect(out, formula(*given, shift=shift[..., :9, :37])[0])


@pytest.mark.parametrize("cache", ["whole", "listed", "paged", "paged by heads"])
def test_sequences_of_their_own_lengths(cache):
    q, k, v = inputs(9, 384)
    lengths, key_lengths = [9, 4], [129, 384]
    hidden = (torch.arange(384) >= torch.tensor(key_lengths).view(-1, 1, 1, 1)) | (
        torch.arange(9)[:, None] >= torch.tensor(lengths).view(-1, 1, 1, 1)
    )
    reference, options = formula(q, k, v, hidden)[0], {}
    if cache == "listed":
        k, v = ([x[b : b + 1, :, :length] for b, length in enumerate(key_lengths)] for x in (k, v))
    if cache.startswith("paged"):
        order = torch.tensor([4, 0, 5, 2, 1, 3])
        k, v = (x.unflatten(2, (3, 128)).transpose(1, 2).flatten(0, 1)[order.argsort()] for x in (k, v))
        k, v = (laid_out(x, "BSH" if cache == "paged" else "BNSD") for x in (k, v))
        options = {"table": order.view(BATCH, 3).int(), "block": 128}
    attend(q, k, v, out := blank(q), lengths=lengths, key_lengths=key_lengths, **options)
    expect(out, reference)


def test_the_workspace_grows_no_faster_than_the_sequence():
    short, long = (attend(*(given := inputs(length, length)), blank(given[0])) for length in (1024, 4096))
    assert long <= 4 * short


def test_an_option_that_is_left_out_is_named():
    given = inputs(1, 5)
    with pytest.raises(Refusal, match="Foothill lacks the option deqScale1Optional"):
        attend(*given, blank(given[0]), quantized=torch.ones(1))


def turned(x, parts):
    pieces = x.chunk(parts, -1)
    return torch.cat([-pieces[i + 1] if i % 2 == 0 else pieces[i - 1] for i in range(parts)], -1)


def expect_rotary(mode, dtype=torch.float32):
    x, (cos, sin) = drawn(2, 5, 3, 24, dtype=dtype), drawn(2, 1, 5, 1, 24, dtype=dtype, seed=1)
    u = (torch.cat([x[..., 0::2], x[..., 1::2]], -1) if mode == 3 else x).double()
    r = turned(u, {1: 24, 2: 4}.get(mode, 2))
    call("RotaryPositionEmbedding", out := x.npu(), cos.npu(), sin.npu(), mode, out)
    expect(out, u * cos + r * sin)


@pytest.mark.parametrize("dtype", FLOATS, ids=str)
@pytest.mark.parametrize("mode", [0, 1])
def test_rotary_embedding(mode, dtype):
    expect_rotary(mode, dtype)


def test_the_rotary_modes_that_the_910b_lacks():
    with pytest.raises(Refusal, match=r"561002.*mode is 2"):
        expect_rotary(2)
    code = "from test_attention import expect_rotary; expect_rotary(2); expect_rotary(3)"
    variables = os.environ | {"FOOTHILL_SOC": "unlimited", "PYTHONPATH": os.pathsep.join(sys.path)}
    subprocess.run([sys.executable, "-c", code], cwd=os.path.dirname(__file__), env=variables, check=True)


def test_a_paged_cache_through_torch_npu():
    q, k, v = inputs(1, 32)
    reference = formula(q, k, v, torch.arange(32) >= torch.tensor([17, 32]).view(-1, 1, 1, 1))[0]
    pools = (laid_out(x, "BSH").view(4, 16, -1).flip(0).npu() for x in (k, v))
    table = torch.tensor([[3, 2], [1, 0]]).int().npu()
    options = {"num_heads": HEADS, "num_key_value_heads": KEY_HEADS, "scale": SCALE, "input_layout": "BNSD"}
    paging = {"block_table": table, "block_size": 16, "actual_seq_lengths_kv": [17, 32]}
    expect(torch_npu.npu_fused_infer_attention_score(q.npu(), *pools, **options, **paging)[0], reference)
