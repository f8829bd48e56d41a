"""PyTorch's tensors that have no plain memory, or whose use is being followed."""

import pytest

import foothill

torch = pytest.importorskip("torch")


class Wrapper(torch.Tensor):
    @staticmethod
    def __new__(cls, shape):
        return torch.Tensor._make_wrapper_subclass(cls, shape)

    @classmethod
    def __torch_dispatch__(cls, *arguments, **keywords):
        raise NotImplementedError


def flip(x):
    return foothill.flip(x, 0)


def with_storage_of(size, x):
    x.untyped_storage().resize_(size)
    return x


def test_a_gradient_that_is_zero_only_in_name():
    x = torch.ones(3, requires_grad=True)
    [gradient] = torch.autograd.grad(x.sgn().sum(), x)
    assert gradient._is_zerotensor() and flip(gradient).tolist() == [0, 0, 0]
    with pytest.raises(ValueError, match="cannot be written"):
        foothill.fill(gradient, 1)


@pytest.mark.parametrize(
    "call",
    [
        lambda: flip(torch._subclasses.FakeTensorMode().from_tensor(torch.ones(3))),
        lambda: torch.func.functionalize(flip)(torch.ones(3)),
        lambda: torch.func.vmap(flip)(torch.ones(3, 2)),
        lambda: flip(Wrapper((3,))),
        lambda: flip(with_storage_of(0, torch.ones(3))),
        lambda: foothill.fill(with_storage_of(0, torch.ones(3)), 1),
        lambda: foothill.repeat_interleave(with_storage_of(0, torch.ones(3, dtype=torch.int64))),
    ],
)
def test_no_data(call):
    with pytest.raises(ValueError, match="has no data"):
        call()


@pytest.mark.parametrize("view", [lambda x: x, lambda x: x[1::2]])
def test_a_storage_that_has_shrunk(view):
    with pytest.raises(ValueError, match="reaches byte 400 of a storage of 396"):
        flip(with_storage_of(396, view(torch.ones(100))))


@pytest.mark.filterwarnings("ignore")
def test_what_would_lose_the_call():
    from torch.fx.experimental.proxy_tensor import make_fx

    x, ad = torch.ones(3), torch.autograd.forward_ad
    with ad.dual_level(), pytest.raises(ValueError, match="tangent"):
        flip(ad.make_dual(x, x))
    with pytest.raises(ValueError, match="being traced"):
        torch.jit.trace(flip, x)
    with pytest.raises(ValueError, match="being traced"):
        make_fx(flip)(x)


def test_a_parameter_under_no_grad():
    weight = torch.nn.Parameter(torch.tensor([1.0, 2]))
    with torch.no_grad():
        assert flip(weight).tolist() == [2, 1]
        assert foothill.fill(weight, 3).tolist() == [3, 3]


def test_a_refused_call_leaves_the_version_alone():
    saved = torch.ones(2)
    product = (torch.ones(2, requires_grad=True) * saved).sum()
    with pytest.raises(ValueError, match="shape"):
        foothill.flip(torch.ones(3), 0, out=saved)
    with pytest.raises(IndexError):
        foothill.index_select(torch.ones(3), 0, [0, 3], out=saved)
    product.backward()


def test_joins_convert_as_pytorch_does():
    for parts in ([torch.empty(0), torch.ones(2).half()], [torch.empty(0).half(), torch.empty(0)]):
        assert foothill.cat(parts).dtype == torch.cat(parts).dtype == torch.float32
    parts = [torch.tensor([2**24 + 1]), torch.ones(1)]
    ours, theirs = (library.stack(parts, out=torch.empty(2, 1).double()) for library in (foothill, torch))
    assert ours.tolist() == theirs.tolist() == [[2**24 + 1], [1]]


def test_an_8_bit_float_that_is_only_moved():
    result = flip(torch.tensor([1.0, 2]).to(torch.float8_e4m3fnuz))
    assert result.dtype == torch.float8_e4m3fnuz and result.float().tolist() == [2, 1]
