"""Random operators, by their bounds and distributions. Each draw has a fixed seed."""

import numpy as np
import pytest
from checks import (
    BF16,
    BOOL,
    F16,
    F32,
    F64,
    FLOATS,
    I8,
    I32,
    I64,
    U8,
    Out,
    blank,
    check,
    draw,
    dtypes,
    erfc,
    exact,
    floats,
)

COUNT = 20_000
SEED = 5, 0  # And the offset.


def expect_distribution(x, share_below, points):
    """By Kolmogorov and Smirnov, which a fair sample fails once in 10^5. Neighbours must be independent too."""
    shares = np.searchsorted(np.sort(x), points) / x.size
    assert abs(shares - share_below(points)).max() < 2.5 / np.sqrt(x.size)
    assert abs(np.corrcoef(x[1:], x[:-1])[0, 1]) < 4.5 / np.sqrt(x.size)


def expect_chances(x, chances):
    assert set(np.unique(x)) == set(np.flatnonzero(chances))
    expect_distribution(1.0 * x, lambda _: np.cumsum(chances), np.arange(len(chances)) + 0.5)


def expect_uniform(x, low, high):
    assert low <= x.min() and x.max() < high
    expect_distribution(1.0 * x, lambda x: (x - low) / (high - low), np.linspace(low, high, 17))


@dtypes(*FLOATS, F64)
def test_uniform(dtype):
    draws = [check("InplaceUniform", dtype, blank(COUNT), -1, 3, *seed)[0] for seed in [SEED, (6, 0), (5, 12)]]
    for x in draws:
        expect_uniform(x, -1, 3)
    assert abs(np.corrcoef(draws) - np.eye(3)).max() < 4.5 / np.sqrt(COUNT)
    # The same again, in each layout.
    check("InplaceUniform", dtype, exact(draws[0].reshape(100, -1)), -1, 3, *SEED)


@dtypes(*FLOATS, F64)
def test_normal(dtype):
    mean, deviation = draw(dtype, COUNT, low=-1, high=1), draw(dtype, COUNT, low=1)
    for name, mu, sigma in [
        ("InplaceNormal", 0.5, 2),
        ("NormalFloatFloat", 0.5, 2),
        ("NormalFloatTensor", 0.5, deviation),
        ("NormalTensorFloat", mean, 2),
        ("NormalTensorTensor", mean, deviation),
    ]:
        arguments = (blank(COUNT), mu, sigma, *SEED) if name == "InplaceNormal" else (mu, sigma, *SEED, blank(COUNT))
        z = (check(name, dtype, *arguments)[0] - mu) / sigma
        expect_distribution(z, lambda z: erfc(-z / np.sqrt(2)) / 2, np.linspace(-4, 4, 33))
        assert 3.3 < abs(z).max() < 6


@dtypes(*FLOATS, I8, I32, I64)
def test_integers(dtype):
    (x,) = check("InplaceRandom", dtype, blank(COUNT), -3, 4, *SEED)
    expect_chances(x + 3, np.full(7, 1 / 7))


@pytest.mark.parametrize(
    ("dtype", "low", "high"),
    [(BF16, 0, 1024), (BF16, -1025, -1), (F16, 0, 8192), (F32, 2**26 + 1, 2**26 + 1024), (I64, -(2**62), 2**62)],
)
def test_integers_stay_in_their_bounds(dtype, low, high):
    (x,) = check("InplaceRandom", dtype, blank(COUNT), low, high, *SEED)
    expect_uniform(x, low, high)


@dtypes(*FLOATS, U8, I64, BOOL)
def test_bernoulli(dtype):
    expect_chances(*check("InplaceBernoulli", dtype, blank(COUNT), 0.3, *SEED), [0.7, 0.3])
    (x,) = check("InplaceBernoulliTensor", dtype, blank((COUNT, 3)), np.tile(F32([0, 0.8, 1]), (COUNT, 1)), *SEED)
    assert not x[:, 0].any() and x[:, 2].all()
    expect_chances(x[:, 1], [0.2, 0.8])


@floats
def test_dropout(dtype):
    size = -(-COUNT // 128) * 16
    (mask,) = check("DropoutGenMask", U8, [100, COUNT // 100], 0.25, *SEED, blank(size))
    check("DropoutGenMaskV2", U8, [COUNT], 0.25, *SEED, dtype, exact(mask))
    kept, x = np.unpackbits(mask, count=COUNT, bitorder="little"), draw(dtype, 100, COUNT // 100)
    expect_chances(kept, [0.25, 0.75])
    check("DropoutDoMask", dtype, x, mask, 0.25, Out(x * kept.reshape(x.shape) / 0.75, ulps=2, scale=0))
    check("DropoutGenMaskV2", U8, [0], 0.25, *SEED, dtype, blank(0))
    check("DropoutGenMask", U8, [128], 0, *SEED, exact(np.full(16, 255.0)))
    check("DropoutGenMask", U8, [128], 1, *SEED, exact(np.zeros(16)))


@floats
def test_multinomial(dtype):
    weights = np.array([0, 1, 0, 2, 5, 0.0])
    (x,) = check("Multinomial", dtype, weights, COUNT, True, *SEED, blank(COUNT, I64))
    expect_chances(x, weights / 8)
    (x,) = check("Multinomial", dtype, np.tile(weights, (5000, 1)), 3, False, *SEED, blank((5000, 3), I64))
    assert (np.sort(x) == [1, 3, 4]).all()
    expect_chances(x[:, 0], weights / 8)
    expect_chances(x[x[:, 0] == 4, 1], [0, 1 / 3, 0, 2 / 3])
    (x,) = check("Multinomial", dtype, np.ones(8192), COUNT, True, *SEED, blank(COUNT, I64))
    expect_uniform(x, 0, 8192)


@dtypes(F32, I32, I64)
def test_permutation(dtype):
    (x,) = check("Randperm", dtype, COUNT, *SEED, blank(COUNT))
    assert (np.sort(x) == np.arange(COUNT)).all()
    expect_uniform(x[: COUNT // 4], 0, COUNT)


@dtypes(U8, I8, F16, BF16)
def test_a_permutation_in_a_narrow_dtype(dtype):
    (x,) = check("Randperm", dtype, 128, *SEED, blank(128))
    assert (np.sort(x) == np.arange(128)).all()


@floats
def test_random_slopes(dtype):
    x = draw(dtype, COUNT)
    check("RReluWithNoise", dtype, x, blank(COUNT), 0.25, 0.5, False, *SEED, exact(np.where(x > 0, x, 0.375 * x)))
    noise, _ = check("RReluWithNoise", dtype, x, blank(COUNT), 0.25, 0.5, True, *SEED, blank(COUNT))
    assert (noise[x > 0] == 1).all()
    expect_uniform(noise[x < 0], 0.25, np.nextafter(0.5, 1))  # A slope may be rounded up to the end.
    check("RReluWithNoise", dtype, x, exact(noise), 0.25, 0.5, True, *SEED, exact(x * noise))


def test_the_numbers_of_the_chip():
    """As triton-ascend's example of vector addition prints them. torch_npu moves the offset by 12 for each call."""
    x, y = (check("InplaceUniform", F32, blank(98432), 0, 1, 0, offset)[0] for offset in (0, 12))
    assert (x + y)[[0, 1, 2, -3, -2, -1]].round(4).tolist() == [0.8329, 1.0024, 1.3639, 1.0796, 1.0406, 1.5811]


@floats
def test_a_seed_in_device_memory(dtype):
    state = I64([5]), I64([8]), 4
    for name, options in {
        "InplaceUniform": (-1, 3),
        "InplaceNormal": (0.5, 2),
        "InplaceRandom": (-3, 4),
        "InplaceRandomWithoutFromTo": (),
    }.items():
        (x,) = check(name, dtype, blank(300), *options, 5, 12)
        check(f"{name}Tensor", dtype, exact(x), *options, *state)
    weights = draw(dtype, 3, 9, low=0.1)
    (x,) = check("Multinomial", dtype, weights, 4, True, 5, 12, blank((3, 4), I64))
    check("MultinomialTensor", dtype, weights, 4, True, *state, exact(x))
    (mask,) = check("DropoutGenMaskV2", U8, [256], 0.25, 5, 12, dtype, blank(32))
    check("DropoutGenMaskV2Tensor", U8, [256], 0.25, *state, dtype, exact(mask))


@dtypes(U8, BF16)
def test_integers_without_bounds(dtype):
    (x,) = check("InplaceRandomWithoutFromTo", dtype, blank(COUNT), *SEED)
    assert np.unique(x).tolist() == list(range(256 if dtype is U8 else 257))


@floats
def test_bernoulli_and_dropout_share_their_masks(dtype):
    x = draw(dtype, 256)
    (kept,) = check("Bernoulli", dtype, x, 0.75, *SEED, blank(256))
    check("BernoulliTensor", dtype, x, np.full(256, 0.75), *SEED, exact(kept))
    mask = exact(np.packbits(kept > 0, bitorder="little"))
    check("DropoutV3", dtype, x, None, 0.25, *SEED, Out(x * kept / 0.75), mask)


@floats
def test_exponential(dtype):
    (x,) = check("SimThreadExponential", dtype, blank(COUNT), COUNT, 2, *SEED)
    expect_distribution(x, lambda x: -np.expm1(-2 * x), np.linspace(0, 4, 33))
