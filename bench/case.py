"""One call to time, and the ways in which the peers can make it."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import numpy.typing as npt
import torch

from .client import Argument, Client, Form

Array = npt.NDArray[Any]
Shape = tuple[int, ...]
View = Callable[[torch.Tensor], torch.Tensor]


@dataclass
class Case:
    operator: str
    arguments: list[Argument]
    sources: Sequence[torch.Tensor]  # The elements that must be read.
    targets: Sequence[torch.Tensor]  # Those that are written.
    expected: Callable[[], Sequence[torch.Tensor]]
    peers: dict[str, Form]  # Each name starts with its library's.
    onnx: Callable[[], dict[str, Form]] = field(default=dict)
    written: int = 0  # In bytes, if that is less than the targets.
    tolerance: float = 0  # Relative and absolute.
    reshaped: Shape = ()  # As for Client.call.


Builder = Callable[[Client], Case]


def as_is(x: torch.Tensor) -> torch.Tensor:
    return x


def array(x: torch.Tensor) -> Array:
    """NumPy has no bfloat16, and to move one it needs only the width."""
    if x.is_cuda:
        return np.empty(0)  # NumPy is no peer there.
    return np.asarray(x.view(torch.float16) if x.dtype == torch.bfloat16 else x)


def onnx_form(
    kind: str, inputs: Sequence[torch.Tensor], constants: Sequence[Shape], out: torch.Tensor, **attributes: Any
) -> dict[str, Form]:
    """One node, bound to these very buffers. ONNX Runtime takes no strided input."""
    import onnxruntime
    from onnx import helper, numpy_helper

    if not all(x.is_contiguous() for x in inputs):
        return {}
    dtype = array(out).dtype
    element = helper.np_dtype_to_tensor_dtype(dtype)
    variables = [helper.make_tensor_value_info(f"in{i}", element, x.shape) for i, x in enumerate(inputs)]
    fixed = [numpy_helper.from_array(np.array(values), f"fixed{i}") for i, values in enumerate(constants)]
    node = helper.make_node(kind, [item.name for item in variables + fixed], ["out"], **attributes)
    graph = helper.make_graph(
        [node], kind, variables, [helper.make_tensor_value_info("out", element, out.shape)], fixed
    )
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = torch.get_num_threads()
    options.add_session_config_entry("session.force_spinning_stop", "1")
    model = helper.make_model_gen_version(graph, opset_imports=[helper.make_opsetid("", 19)])
    session = onnxruntime.InferenceSession(model.SerializeToString(), options, ["CPUExecutionProvider"])
    binding = session.io_binding()
    for variable, x in zip(variables, inputs, strict=True):
        binding.bind_input(variable.name, "cpu", 0, dtype, x.shape, x.data_ptr())
    binding.bind_output("out", "cpu", 0, dtype, out.shape, out.data_ptr())
    return {"onnxruntime": lambda: session.run_with_iobinding(binding)}


def copy_forms(source: torch.Tensor, target: torch.Tensor) -> dict[str, Form]:
    """Often a peer's best form: a copy between views that were made beforehand."""
    from_array, to_array = array(source), array(target)
    return {"numpy copy": lambda: np.copyto(to_array, from_array, "unsafe"), "torch copy": lambda: target.copy_(source)}
