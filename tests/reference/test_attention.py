"""Fused attention and rotary embedding."""

import numpy as np
import pytest
from checks import BF16, BOOL, F32, I32, LONG, Out, blank, check, draw, floats, gradients, halves, rounded

BATCH, HEADS, KEY_HEADS, WIDTH, SCALE = 2, 4, 2, 16, 0.25
LAYOUTS = {
    "BNSD": lambda x: x,
    "BSND": lambda x: x.swapaxes(1, 2),
    "BSH": lambda x: x.swapaxes(1, 2).reshape(BATCH, x.shape[2], -1),
    "SBH": lambda x: x.transpose(2, 0, 1, 3).reshape(x.shape[2], BATCH, -1),
}
BEFORE, AFTER, PREFIX = 3, 1, [2, 7]
WINDOW = {"preTokens": BEFORE, "nextTokens": AFTER}
versions = pytest.mark.parametrize("version", [2, 3])


def near(values, dtype=None):
    return Out(values, dtype, ulps=16)


def operands(dtype, queries, keys):
    return draw(dtype, BATCH, HEADS, queries, WIDTH), *draw(dtype, 2, BATCH, KEY_HEADS, keys, WIDTH, low=-1)


def shared(x):
    return x.repeat(HEADS // KEY_HEADS, 1)


def visibility(mode, queries, keys):
    """The mask to pass, and which keys each query then sees."""
    (i, j), d = np.indices((queries, keys)), keys - queries
    mask = (draw(BOOL, queries, keys) == 1) & (i != j)
    if mode in (0, 1):
        return mask, ~mask & ((mode == 1) | (i - BEFORE <= j) & (j <= i + AFTER))
    prefixed = (j <= i + d) | (j < np.reshape(PREFIX, (-1, 1, 1, 1)))
    seen = {2: j <= i, 3: j <= i + d, 4: (i + d - BEFORE <= j) & (j <= i + d + AFTER), 5: prefixed}[mode]
    return ~seen if mode == 5 else ~np.tri(2048, dtype=BOOL), seen


def softmax(scores, seen):
    """The weights, which are zeros in a row that sees nothing; each row's greatest score; and its sum."""
    scores = np.where(seen, scores, -np.inf)
    peak = scores.max(-1, keepdims=True)
    terms = np.nan_to_num(np.exp(scores - peak))
    total = terms.sum(-1, keepdims=True)
    return np.nan_to_num(terms / total), peak, total


def check_inference(dtype, q, k, v, seen=True, shift=None, layout="BNSD", version=2, stored=None, **named):
    weights, peak, total = softmax(SCALE * q @ shared(k).swapaxes(2, 3) + (0 if shift is None else shift), seen)
    given, wanted = LAYOUTS[layout.split("_")[0]], LAYOUTS[layout.split("_")[-1]]
    options = {"numHeads": HEADS, "numKeyValueHeads": KEY_HEADS, "scaleValue": SCALE, "inputLayout": layout} | WINDOW
    if total.all():
        options |= {"softmaxLseFlag": True, "softmaxLse": near(peak + np.log(total), F32)}
    options |= {"innerPrecise": 2, "attentionOut": near(wanted(weights @ shared(v)))} | named
    keys, values = stored or ([given(k)], [given(v)])
    check(f"FusedInferAttentionScoreV{version}", dtype, given(q), keys, values, shift, **options)


@halves
@pytest.mark.parametrize("layout", ["BNSD", "BSND", "BSH", "BNSD_BSND"])
@pytest.mark.parametrize(("queries", "keys", "version"), [(1, 37, 2), (5, 9, 3)])
def test_inference(dtype, layout, queries, keys, version):
    shift = draw(dtype, 1, HEADS, queries, keys)
    check_inference(dtype, *operands(dtype, queries, keys), shift=shift, layout=layout, version=version)


@halves
@pytest.mark.parametrize(("queries", "keys"), [(1, LONG), (70, 600)])
def test_long_inference(dtype, queries, keys):
    check_inference(dtype, *operands(dtype, queries, keys))


def test_a_log_sum_that_is_not_asked_for_may_have_any_dtype():
    check_inference(BF16, *operands(BF16, 2, 3), softmaxLseFlag=False, softmaxLse=np.zeros(1, np.float16))


@versions
@pytest.mark.parametrize("mode", range(5))
def test_inference_masks(mode, version, upload):
    mask, seen = visibility(mode, 6, 9)
    check_inference(BF16, *operands(BF16, 6, 9), seen, version=version, attenMaskOptional=upload(mask), sparseMode=mode)
    if mode > 1:
        check_inference(BF16, *operands(BF16, 6, 9), seen, version=version, attenMaskOptional=~seen, sparseMode=mode)


@halves
@versions
def test_lengths_and_caches(dtype, version):
    q, k, v = operands(dtype, 3, 32)
    lengths = {"version": version, "actualSeqLengthsKvOptional": [32, 19]}
    seen = np.arange(32) < np.reshape([32, 19], (-1, 1, 1, 1))
    is_query = np.arange(3)[:, None] < np.reshape([2, 3], (-1, 1, 1, 1))
    check_inference(dtype, q, k, v, seen & is_query, actualSeqLengthsOptional=[2, 3], **lengths)
    check_inference(dtype, q, k, v, version=version, stored=(np.split(k, BATCH), np.split(v, BATCH)))
    table = np.array([[2, 0], [3, 1]], I32)
    pools = [[LAYOUTS["BSH"](x).reshape(4, 16, -1)[table.argsort(None)]] for x in (k, v)]
    paged = {"blockTableOptional": table, "blockSize": 16}
    check_inference(dtype, q[:, :, :1], k, v, seen, layout="BSH", stored=pools, **paged, **lengths)


def test_an_output_that_is_not_asked_for_is_not_checked():
    check_inference(BF16, *operands(BF16, 2, 3), softmaxLseFlag=False, softmaxLse=blank(1))


def check_training(dtype, queries, keys, layout="BNSD", mode=0, mask=None, seen=True, keep=1, is_shifted=False):
    (q, k, v), lay = operands(dtype, queries, keys), LAYOUTS[layout]
    shift = draw(dtype, BATCH, HEADS, queries, keys) * is_shifted
    kept = draw(F32, *shift.shape, low=0, high=1) <= keep
    bits = np.packbits(np.append(kept, np.zeros(-kept.size % 128, BOOL)), bitorder="little")
    weights, peak, total = softmax(SCALE * (q @ shared(k).swapaxes(2, 3) + shift), seen)
    y, dy = weights * kept / keep @ shared(v), draw(dtype, *q.shape)

    qkv, masks = (lay(q), lay(k), lay(v)), (shift if is_shifted else None, bits if keep < 1 else None, None, mask)
    options = PREFIX if mode == 5 else None, SCALE, keep, BEFORE, AFTER, HEADS, layout, 0, mode
    saved = [x.repeat(8, -1) for x in (peak, total)]
    check("FlashAttentionScore", dtype, *qkv, *masks, *options, *(near(x, F32) for x in saved), blank(0), near(lay(y)))

    # In closed form, since it reads the saved output, which is rounded.
    dweights = dy @ shared(v).swapaxes(2, 3) * kept / keep
    dscores = SCALE * weights * (dweights - (dy * rounded(y, dtype)).sum(-1, keepdims=True))
    dk, dv = (
        x.reshape(BATCH, KEY_HEADS, -1, keys, WIDTH).sum(2)
        for x in (dscores.swapaxes(2, 3) @ q, (weights * kept / keep).swapaxes(2, 3) @ dy)
    )
    outs = *(near(lay(x)) for x in (dscores @ shared(k), dk, dv)), near(dscores) if is_shifted else blank(0)
    saved = *(x.astype(F32) for x in saved), None, lay(y)
    check("FlashAttentionScoreGrad", dtype, *qkv, lay(dy), *masks, *saved, *options, *outs)


@floats
@pytest.mark.parametrize("layout", LAYOUTS)
def test_training(dtype, layout):
    check_training(dtype, 5, 9, layout)
    check_training(dtype, 5, 9, layout, 1, *visibility(1, 5, 9), keep=0.75, is_shifted=True)


@halves
@pytest.mark.parametrize(("queries", "keys"), [(2, 600), (600, 2), (70, 150)])
def test_long_training(dtype, queries, keys):
    check_training(dtype, queries, keys)


@pytest.mark.parametrize("mode", range(6))
def test_training_masks(mode, upload):
    mask, seen = visibility(mode, 6, 9)
    check_training(F32, 6, 9, mode=mode, mask=upload(mask), seen=seen)


def rotate(x, cos, sin, mode):
    if mode == 3:
        x = np.concatenate([x[..., ::2], x[..., 1::2]], -1)
    pairs = x.reshape(*x.shape[:-1], -1, 2, {0: 4, 1: 1, 2: 2, 3: 4}[mode])
    return x * cos + (pairs[..., ::-1, :] * [[-1], [1]]).reshape(x.shape) * sin


def check_rotary(dtype, mode):
    (x, dy), (cos, sin) = draw(dtype, 2, 2, 3, 2, 8), draw(dtype, 2, 1, 3, 1, 8)
    check("RotaryPositionEmbedding", dtype, x, cos, sin, mode, Out(rotate(x, cos, sin, mode)))
    outs = map(Out, gradients(lambda *inputs: rotate(*inputs, mode), dy, x, cos, sin))
    check("RotaryPositionEmbeddingGrad", dtype, dy, cos, sin, x, mode, *outs)


@floats
@pytest.mark.parametrize("mode", [0, 1])
def test_rotary(dtype, mode):
    check_rotary(dtype, mode)


@halves
def test_rotary_of_many_heads(dtype):
    x, one = np.ones((1, 1, LONG, 2)), np.ones((1, 1, 1, 2))
    outs = Out(x * [2, 0]), Out(LONG * one), Out(LONG * one * [-1, 1])
    check("RotaryPositionEmbeddingGrad", dtype, x, one, one, x, 0, *outs)


@floats
def test_split_of_a_projection(dtype):
    x, bias = draw(dtype, 2, 5, 3 * 2 * 16), draw(dtype, 3 * 2 * 16)
    q, k, v = (x + bias).reshape(2, 5, 3, 2, 16).transpose(2, 0, 3, 1, 4)
    check("TransformBiasRescaleQkv", dtype, x, bias, 2, Out(q / 4), Out(k), Out(v))
