"""Factorizations, triangular systems, distances and the Fourier transform."""

import itertools

import numpy as np
import pytest
from checks import BF16, C64, F16, F32, F64, LONG, Out, blank, check, draw, dtypes, exact, floats, gradients, rounded

shapes = pytest.mark.parametrize(("m", "n"), [(5, 3), (4, 4), (3, 5)])


def adjoint(x):
    return x.conj().swapaxes(-1, -2)


def expect_near(got, wanted, dtype):
    np.testing.assert_allclose(got, np.broadcast_to(wanted, got.shape), 0, 64 * np.finfo(dtype).eps)


@dtypes(F32, BF16)
def test_cholesky(dtype):
    x = draw(F32, 2, 6, 6)
    x = rounded(x @ adjoint(x) + 4 * np.eye(6), dtype)
    check("LinalgCholesky", dtype, x, False, Out(np.linalg.cholesky(x)))
    check("LinalgCholesky", dtype, x, True, Out(adjoint(np.linalg.cholesky(x))))


@dtypes(F32, F16, F64, C64)
@shapes
def test_qr(dtype, m, n):
    x = draw(dtype, 2, m, n)
    for code, mode in enumerate(["reduced", "complete"]):
        check("LinalgQr", dtype, x, code, *(Out(factor, ulps=32) for factor in np.linalg.qr(x, mode)))
    check("LinalgQr", dtype, x, 2, blank(0), Out(np.linalg.qr(x, "r"), ulps=32))


@dtypes(F32, F64, C64)
@shapes
@pytest.mark.parametrize("is_full", [False, True])
def test_svd(dtype, m, n, is_full):
    """The vectors are not unique, so they are held to their definition."""
    x, k = draw(dtype, 2, m, n), min(m, n)
    u, sigma, vh = np.linalg.svd(x, is_full)
    values = Out(sigma, F32 if dtype is C64 else None, ulps=16)
    sigma, u, v = check("Svd", dtype, x, is_full, True, values, blank(u.shape), blank(adjoint(vh).shape))
    expect_near(u[..., :k] * sigma[:, None] @ adjoint(v[..., :k]), x, dtype)
    for vectors in (u, v):
        expect_near(adjoint(vectors) @ vectors, np.eye(vectors.shape[-1]), dtype)


@dtypes(F32, F64)
def test_triangular_solve(dtype):
    a, b = rounded(draw(dtype, 1, 5, 5) + 4 * np.eye(5), dtype), draw(dtype, 2, 5, 3)
    for upper, transpose, unit in itertools.product([False, True], repeat=3):
        matrix = np.triu(a) if upper else np.tril(a)
        matrix = np.where(unit * np.eye(5), 1, adjoint(matrix) if transpose else matrix)
        x = Out(np.linalg.solve(matrix, b), ulps=8)
        check("TriangularSolve", dtype, b, a, upper, transpose, unit, x, exact(a[[0, 0]]))


def distances(a, b, p):
    return np.linalg.norm(a[..., None, :] - b[..., None, :, :], p, -1)


@floats
@pytest.mark.parametrize("p", [0, 1, 2, 3, np.inf])
@pytest.mark.parametrize("width", [5, LONG])
def test_distances(dtype, p, width):
    a, b = draw(dtype, 2, 4, width), draw(dtype, 2, 3, width)
    for mode in (1, 2):
        check("Cdist", dtype, a, b, p, mode, Out(distances(a, b, p), ulps=8))
    if dtype is not BF16:
        check("Pdist", dtype, a[0], p, Out(distances(a[0], a[0], p)[np.triu_indices(4, 1)], ulps=8))


@floats
@pytest.mark.parametrize("p", [1, 2, 3])
def test_distance_gradient(dtype, p):
    a, b, dy = draw(dtype, 2, 4, 5), draw(dtype, 2, 3, 5), draw(dtype, 2, 4, 3)
    y = distances(a, b, p)
    # The gradient goes as the saved distance to the power of 1 - p, so its rounding counts.
    (da,) = gradients(lambda a: distances(a, b, p), dy * (rounded(y, dtype) / y) ** (1 - p), a)
    check("CdistBackward", dtype, dy, a, b, y, p, Out(da, ulps=8))


@floats
@pytest.mark.parametrize("p", [1, 2, 3, np.inf, 0])
def test_renorm(dtype, p):
    x = draw(dtype, 3, 4, 5)
    x[:, 1] = rounded(x[:, 1] / 64, dtype)
    norms = np.linalg.norm(x.swapaxes(0, 1).reshape(4, -1), p, 1)[:, None]
    check("Renorm", dtype, x, float(p), 1, 1.5, Out(np.where(norms > 1.5, x * 1.5 / (norms + 1e-7), x)))


@dtypes(F32, F64, C64)
@pytest.mark.parametrize(("size", "hop", "width"), [(16, 4, 16), (15, 7, 10), (400, 160, 400), (202, 50, 202)])
def test_stft(dtype, size, hop, width):
    x, window = draw(dtype, 2, 3 * size), draw(dtype, width)
    centred = np.pad(window, ((size - width) // 2, (size - width + 1) // 2))
    frames = np.lib.stride_tricks.sliding_window_view(x, size, -1)[:, ::hop]
    y = np.fft.fft(frames * centred).swapaxes(1, 2)
    spectrum, real = (np.complex128, F64) if dtype is F64 else (C64, F32)
    check("Stft", dtype, x, window, Out(y, spectrum, ulps=16), size, hop, width, False, False, True)
    if dtype is not C64:
        half = np.stack([y.real, y.imag], -1)[:, : size // 2 + 1] / np.sqrt(size)
        check("Stft", dtype, x, window, Out(half, real, ulps=16), size, hop, width, True, True, False)


@dtypes(F32, F64, C64)
def test_inverses_and_determinants(dtype):
    x = rounded(draw(dtype, 3, 5, 5) + 8 * np.eye(5), dtype)
    check("Logdet", dtype, x, Out(np.log(np.linalg.det(x)), ulps=16))
    x[0, 0] *= -1
    sign, log = np.linalg.slogdet(x)
    check("Slogdet", dtype, x, Out(sign, ulps=16), Out(log, F32 if dtype is C64 else None, ulps=16))
    check("Inverse", dtype, x, Out(np.linalg.inv(x), ulps=16))
    check("Qr", dtype, x, True, *(Out(factor, ulps=32) for factor in np.linalg.qr(x)))


def test_a_singular_matrix():
    x = np.array([[1.0, 2], [2, 4]])
    check("Slogdet", F32, x, exact(0.0), exact(-np.inf))
