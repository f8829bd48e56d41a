"""The factors of a matrix are not unique, so PyTorch's operator database cannot judge them."""

import pytest
import torch
from direct import blank, call, drawn, expect

SHAPES = [(2, 3, 5, 5), (2, 40, 19), (3, 7), (4, 0), (0, 2, 3)]
DTYPES = [torch.float32, torch.complex64]


def matrices(shape, dtype):
    return torch.complex(drawn(*shape), drawn(*shape, seed=1)) if dtype.is_complex else drawn(*shape)


def expect_orthonormal(columns):
    product = columns.mH @ columns
    expect(product, torch.eye(columns.shape[-1]).expand_as(product))


def outputs(*models):
    return [torch.empty(model.shape, dtype=model.dtype, device="npu") for model in models]


@pytest.mark.parametrize("dtype", DTYPES)
@pytest.mark.parametrize("shape", SHAPES)
def test_qr(shape, dtype):
    x = matrices(shape, dtype)
    for code, mode in enumerate(["reduced", "complete", "r"]):
        wanted = torch.linalg.qr(x, mode)
        outs = outputs(*wanted)
        call("LinalgQr", x.npu(), code, *outs)
        for out, reference in zip(outs, wanted, strict=True):
            expect(out, reference, rtol=1e-4, atol=1e-4)


@pytest.mark.parametrize("dtype", DTYPES)
@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("is_full", [False, True])
def test_svd(shape, dtype, is_full):
    x = matrices(shape, dtype)
    u, values, vh = torch.linalg.svd(x, is_full)
    outs = outputs(values, u, vh.mH)
    call("Svd", x.npu(), is_full, True, *outs)
    sigma, u, v = (out.cpu() for out in outs)
    expect(sigma, values)
    expect_orthonormal(u)
    expect_orthonormal(v)
    count = sigma.shape[-1]
    expect(u[..., :count] * sigma[..., None, :] @ v[..., :count].mH, x)


def test_svd_of_matrices_with_many_equal_values():
    sparse = (drawn(60, 41, 60) > 2).float()
    chain = torch.eye(46) + torch.ones(46, 46).triu(1).tril(1) * 1e-8
    for x in (sparse, chain, torch.ones(67, 67), torch.ones(9, 9).triu(1)):
        u, values, vh = (factor.cpu() for factor in torch.linalg.svd(x.npu(), False))
        expect(values, torch.linalg.svdvals(x.double()))
        expect_orthonormal(u)
        expect_orthonormal(vh.mH)
        expect(u * values[..., None, :] @ vh, x)


def test_svd_of_what_is_not_finite():
    x = torch.stack([torch.eye(2), torch.full((2, 2), torch.inf), torch.zeros(2, 2)])
    expect(torch.linalg.svdvals(x.npu()), torch.tensor([[1, 1], [torch.nan] * 2, [0, 0]]))


@pytest.mark.parametrize("upper", [False, True])
def test_cholesky_reads_one_triangle(upper):
    x = drawn(2, 40, 40) + 50 * torch.eye(40)
    out = blank(x)
    call("LinalgCholesky", x.npu(), upper, out)
    expect(out, torch.linalg.cholesky(x, upper=upper))
