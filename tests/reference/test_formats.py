"""The chip's private formats, against their layouts as the vendor's manual draws them."""

from dataclasses import replace

import numpy as np
import pytest
from aclnn import FRACTAL_NZ, ND, call
from checks import F16, F32, I8, Out, check, convert, draw, dtypes, exact, halves
from recording import Array, download, record
from test_matmul import product

NC1HWC0, FRACTAL_Z, NDC1HWC0, FRACTAL_Z_3D = 3, 4, 32, 33
KEEP_DTYPE = 0


def cut(x, axis, length):
    """An axis becomes two, after it is padded to whole blocks."""
    axis %= x.ndim
    x = np.pad(x, [(0, -extent % length * (i == axis)) for i, extent in enumerate(x.shape)])
    return x.reshape(*x.shape[:axis], -1, length, *x.shape[axis + 1 :])


def pack(x, label):
    if label == FRACTAL_NZ:
        return cut(np.moveaxis(cut(x, -1, 32 if x.itemsize == 1 else 16), -2, -3), -2, 16)
    x = np.moveaxis(cut(x, 1, 16), 2, -1)
    x = x.swapaxes(1, 2) if label in (NDC1HWC0, FRACTAL_Z_3D) else x
    return x if label in (NC1HWC0, NDC1HWC0) else cut(np.moveaxis(x, 0, -2).reshape(-1, len(x), 16), 1, 16)


def labelled(stored, x, label):
    return replace(
        stored,
        shape=x.shape,
        strides=tuple(np.array(x.copy().strides) // x.itemsize),
        format=label,
        storage=stored.shape,
    )


@dtypes(F16, F32, I8)
@pytest.mark.parametrize(
    ("label", "shape"),
    [
        (FRACTAL_NZ, (32, 64)),
        (FRACTAL_NZ, (2, 19, 37)),
        (NC1HWC0, (2, 19, 3, 4)),
        (FRACTAL_Z, (18, 21, 3, 2)),
        (NDC1HWC0, (2, 19, 2, 3, 4)),
        (FRACTAL_Z_3D, (18, 21, 2, 3, 2)),
    ],
)
def test_casts(dtype, label, shape, upload):
    x = convert(draw(dtype, *shape), dtype)
    packed = pack(x, label)
    check("NpuFormatCast", dtype, labelled(upload(packed), x, label), exact(x))
    target = upload(np.ones_like(packed))
    call("NpuFormatCast", upload(x), labelled(target, x, label))
    assert (download(target).values == packed).all()
    check("NpuFormatCast", dtype, x, exact(x))


@halves
@pytest.mark.parametrize(("m", "k", "n"), [(1, 64, 48), (3, 48, 80), (40, 96, 32), (2, 37, 19)])
def test_weights_that_the_program_packed(dtype, m, k, n, upload):
    x, weight, bias = draw(dtype, 2, m, k), draw(dtype, 2, k, n), draw(dtype, n)

    def nz(weight):
        return labelled(upload(pack(weight.astype(dtype), FRACTAL_NZ)), weight, FRACTAL_NZ)

    turned = replace(nz(weight[0].T), shape=(k, n), strides=(1, k))
    for name in ("Matmul", "MatmulWeightNz"):
        for stored in (nz(weight[0]), turned):
            check(name, dtype, x[0], stored, product(x[0], weight[0]), KEEP_DTYPE)
    check("BatchMatMulWeightNz", dtype, x, nz(weight), product(x, weight), KEEP_DTYPE)
    y = Out(bias + 2 * x[0] @ weight[0], ulps=16)
    check("AddmmWeightNz", dtype, bias, x[0], nz(weight[0]), 1, 2, y, KEEP_DTYPE)

    # The fuzzer's chip has no limits, and takes plain weights too.
    def plain(*shape):
        return Array(np.zeros(shape, dtype), is_generic=True)

    record("MatmulWeightNz", dtype, [plain(m, k), plain(k, n), plain(m, n), KEEP_DTYPE])
    record("BatchMatMulWeightNz", dtype, [plain(2, m, k), plain(2, k, n), plain(2, m, n), KEEP_DTYPE])
    record("AddmmWeightNz", dtype, [plain(n), plain(m, k), plain(k, n), 1, 2, plain(m, n), KEEP_DTYPE])


@dtypes(F16, I8)
def test_weights_that_the_library_packs(dtype, upload):
    weight = convert(draw(dtype, 19, 37), dtype)
    packed = pack(weight, FRACTAL_NZ)
    room = upload(np.resize(weight, packed.shape))
    call("TransMatmulWeight", replace(room, shape=weight.shape, strides=(37, 1), format=ND))
    assert (download(room).values == packed).all()
    record("TransMatmulWeight", dtype, [Array(np.zeros((32, 64), dtype), is_generic=True, is_dense=True)])
