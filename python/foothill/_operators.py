"""The library's operators, with the names that their parameters have in Python."""

from __future__ import annotations

import re

from . import _arrays, _core  # noqa: F401  (_arrays gives the module its helpers.)

COMMON_WORDS = {
    "self": "x",
    "outputSize": "output_size",
    "FOOTHILL_SOC=unlimited": "unlimited",
}


def bind(name: str, parameters: str, written: str = "out", **words: str) -> _core.Operator:
    """`words` says how to reword the names of the C API in a message."""
    words = COMMON_WORDS | words
    pattern = r"\b(" + "|".join(words) + r")\b"
    names = parameters.split()

    def reword(text: str, opaque: str) -> str:
        text = re.sub(pattern, lambda match: words[match[0]], text)
        return text.replace("hifloat8", opaque) if opaque else text

    return _core.Operator(name, names, names.index(written), reword)


repeat = bind("Repeat", "x repeats out")
expand = bind("Expand", "x size out")
stack = bind("Stack", "tensors dim out")
cat = bind("Cat", "tensors dim out")
split_evenly = bind("SplitTensor", "x split_size_or_sections dim out", splitSections="split_size_or_sections")
split = bind("SplitWithSize", "x split_size_or_sections dim out", splitSize="split_size_or_sections")
runs = bind("RepeatInterleaveTensor", "repeats output_size out")
interleave_counts = bind("RepeatInterleave", "x repeats output_size out")
interleave_times = bind("RepeatInterleaveInt", "x repeats output_size out")
interleave_counts_along = bind("RepeatInterleaveWithDim", "x repeats dim output_size out")
interleave_times_along = bind("RepeatInterleaveIntWithDim", "x repeats dim output_size out")
replication_pad1d = bind("ReplicationPad1d", "x padding out")
constant_pad = bind("ConstantPadNd", "x pad value out")
edge_pads = {
    (mode, axes): bind(f"{kind}Pad{axes}d", "x pad out", padding="pad")
    for mode, kind in {"replicate": "Replication", "reflect": "Reflection", "circular": "Circular"}.items()
    for axes in (1, 2, 3)
    if (mode, axes) != ("circular", 1)
}
slice_assign = bind(
    "StridedSliceAssignV2",
    "var value begin end strides axes",
    "var",
    varRef="var",
    inputValue="value",
    axesOptional="axes",
)
strided_slice = bind("SliceV2", "x begin end axes strides out", starts="begin", ends="end", steps="strides")
permute = bind("Permute", "x dims out")
flip = bind("Flip", "x dims out")
roll = bind("Roll", "x shifts dims out")
index_select = bind("IndexSelect", "x dim index out")
index_copy = bind("InplaceIndexCopy", "x dim index source", "x", selfRef="x")
copy = bind("InplaceCopy", "dst src", "dst", selfRef="dst")
cast = bind("Cast", "x dtype out")
fill = bind("InplaceFillScalar", "dst value", "dst", selfRef="dst")
