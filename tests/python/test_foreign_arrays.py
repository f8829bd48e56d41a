"""Arrays that are not plain NumPy ones."""

import ml_dtypes
import numpy as np
import pytest
from numpy.lib.stride_tricks import as_strided

import foothill


class OnlyArray:
    def __array__(self, dtype=None, copy=None):
        return np.array([1, 0, 2])


class OnlyDLPack:
    def __init__(self, x):
        self.x = x

    def __dlpack_device__(self):
        return self.x.__dlpack_device__()

    def __dlpack__(self, **options):
        return self.x.__dlpack__(**options)


class PrefersToCopy(OnlyDLPack):
    def __dlpack__(self, **options):
        return self.x.__dlpack__(**options | {"copy": options.get("copy") is not False})


class AlwaysCopies(OnlyDLPack):
    def __dlpack__(self, **options):
        return self.x.__dlpack__(**options | {"copy": True})


def test_an_object_with_only_array_is_read_but_not_written():
    assert foothill.flip(OnlyArray(), 0).tolist() == [2, 0, 1]
    assert foothill.repeat_interleave(np.array([5, 6, 7]), OnlyArray()).tolist() == [5, 7, 7]
    with pytest.raises(TypeError, match="may give a copy"):
        foothill.fill(OnlyArray(), 1)


@pytest.mark.skipif(np.lib.NumpyVersion(np.__version__) < "2.2.5", reason="its DLPack arrays are read-only")
def test_a_write_never_goes_to_a_copy():
    x = np.zeros(2)
    foothill.fill(PrefersToCopy(x), 3)
    assert x.tolist() == [3, 3]
    with pytest.raises(ValueError, match="gave a copy"):
        foothill.fill(AlwaysCopies(x), 4)
    assert foothill.flip(AlwaysCopies(x), 0).tolist() == [3, 3]


def test_bfloat16_through_dlpack():
    torch = pytest.importorskip("torch")
    result = foothill.flip(OnlyDLPack(torch.tensor([1.5, -2], dtype=torch.bfloat16)), 0)
    assert result.dtype == ml_dtypes.bfloat16 and result.tolist() == [-2, 1.5]


@pytest.mark.parametrize("step", [8, -8])
def test_a_view_that_leaves_its_base(step):
    x = np.zeros(4)
    with pytest.raises(ValueError, match="of a storage of 32 bytes"):
        foothill.flip(as_strided(x[1:], (1 << 20,), (step,)), 0)
    assert foothill.flip(as_strided(x[1:], (2,), (step,)), 0).tolist() == [0, 0]


@pytest.mark.parametrize("kind", ["e4m3fnuz", "e5m2fnuz", "e4m3b11fnuz", "e4m3", "e3m4"])
def test_other_8_bit_floats_are_moved_and_never_converted(kind):
    x = np.array([1, 2], getattr(ml_dtypes, f"float8_{kind}"))
    result = foothill.pad(foothill.cat([x, foothill.cast(x, x.dtype)]), (0, 1))
    assert result.dtype == x.dtype and result.tolist() == [1, 2, 1, 2, 0]
    other = x.view(ml_dtypes.float8_e3m4 if kind == "e4m3" else ml_dtypes.float8_e4m3)
    for call in (
        lambda: foothill.cast(x, np.float32),
        lambda: foothill.cast(np.ones(2), x.dtype),
        lambda: foothill.stack([x, other]),
        lambda: foothill.stack([x, np.ones(2)]),
        lambda: foothill.copy(other, x),
        lambda: foothill.fill(x, 1),
    ):
        with pytest.raises((TypeError, ValueError), match=f"float8_{kind}"):
            call()
