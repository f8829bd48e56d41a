"""PyTorch's tensors, of which many kinds have no memory that could simply be read."""

from __future__ import annotations

import sys
from typing import Any

from . import _core

ON_HOST = -1, 0
DEVICES = _core.backends()


def is_torch(x: object) -> bool:
    """Whoever has a tensor has imported torch, so we never do."""
    torch = sys.modules.get("torch")
    return torch is not None and isinstance(x, torch.Tensor)


def require_unobserved(torch: Any, x: Any, name: str) -> None:
    """PyTorch does not see our work, so whatever follows its operators would lose it."""
    if x.requires_grad and torch.is_grad_enabled():
        raise ValueError(f"{name} requires grad, which would not flow through; pass {name}.detach()")
    if torch.autograd.forward_ad.unpack_dual(x).tangent is not None:
        raise ValueError(f"{name} has a forward-mode tangent, which would not flow through; pass {name}.detach()")
    proxies = getattr(sys.modules.get("torch.fx.experimental.proxy_tensor"), "get_proxy_mode", None)
    if torch.jit.is_tracing() or (proxies and proxies()):
        raise ValueError(f"{name} is being traced, and the trace would lack this call")


def require_data(x: Any, name: str) -> None:
    try:
        storage = x.untyped_storage()
        has_data = storage.device == x.device and storage.data_ptr() != 0
    except RuntimeError:
        has_data = False
    if not has_data:
        raise ValueError(f"{name} has no data: it is a fake, functional or wrapper tensor, or its storage was freed")
    if x.is_contiguous():
        end = x.storage_offset() + x.numel()
    else:
        end = x.storage_offset() + 1 + sum((n - 1) * step for n, step in zip(x.shape, x.stride(), strict=True))
    if end * x.itemsize > storage.nbytes():
        raise ValueError(f"{name} reaches byte {end * x.itemsize} of a storage of {storage.nbytes()} bytes")


def export(x: Any, name: str, written: bool) -> tuple[object, tuple[int, int]]:
    """A DLPack capsule of the memory of `x`, and its GPU and stream."""
    torch = sys.modules["torch"]
    if x.device.type not in DEVICES:
        raise ValueError(f"{name} is on the device {x.device}, which Foothill cannot reach")
    if x.layout != torch.strided or x.is_nested:
        raise TypeError(f"{name} is sparse or nested but must be a plain tensor")
    require_unobserved(torch, x, name)
    if x.is_conj() or x.is_neg() or x._is_zerotensor():
        if written:
            raise ValueError(f"{name} is conjugated, negated or zero only in name, and so cannot be written")
        x = (
            torch.zeros(x.shape, dtype=x.dtype, device=x.device)
            if x._is_zerotensor()
            else x.resolve_conj().resolve_neg()
        )
    if x.numel() > 0:
        require_data(x, name)
    place = (x.device.index, torch.cuda.current_stream(x.device).cuda_stream) if x.is_cuda else ON_HOST
    # Not every release exports the 8-bit floats.
    return torch.utils.dlpack.to_dlpack(x.view(torch.uint8) if x.itemsize == 1 else x), place


def note_write(x: Any) -> None:
    """So that a backward pass that has saved it notices the change."""
    if not x.is_inference():
        sys.modules["torch"].autograd.graph.increment_version(x)
