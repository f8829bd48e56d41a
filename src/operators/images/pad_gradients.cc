// The gradients of the pads that read an element more than once.
#include "operators/movement/borders.h"
#include "operators/schema/declare.h"

namespace foothill::ops {
namespace {

constexpr Support kPadGradient = Takes(kFloats + kFloat64 + kComplex);

// Adds each block of segments to the elements that it was read from, which are among `where`.
Value AddToSources(Value sums, const Value& where, const Value& gradient, std::span<const Segments> remapping,
                   AxisSet repeated = 0) {  // NOLINT(misc-no-recursion)
  if (remapping.empty())
    return AddAt(sums, where, repeated != 0 ? Sum(Widened(gradient), repeated) : Widened(gradient));
  const size_t axis = sums.rank() - remapping.size();
  int64_t begin = 0;
  for (const Segment& segment : remapping[0]) {
    const bool repeats = segment.source == Segment::Source::kRepeated;
    sums = AddToSources(sums,
                        Slice(where, axis, segment.first, repeats ? 1 : segment.count, segment.direction()),
                        Slice(gradient, axis, std::exchange(begin, begin + segment.count), segment.count),
                        remapping.subspan(1), repeated | (repeats ? OneAxis(axis) : 0));
  }
  return sums;
}

Value PadGradient(const Tensor& gradient, const Tensor& self, Ints padding, size_t axes, PadMode mode) {
  const Borders borders = CheckedBorders(self, padding, gradient, axes);
  if (mode == Reflect) RequireReflectable(borders);
  if (mode == Wrap) RequireWrappable(borders);
  CheckedResult(self, borders, gradient, Fit::kExact);
  Remapping remapping;
  for (const Border& border : borders) remapping.push_back(mode(border));
  return AddToSources(Zeros(self.shape(), Widened(self.dtype)), FlatIndices(self.shape()), gradient,
                      remapping);
}

}  // namespace

FH_OPERATOR(ReplicationPad1dBackward,
            ("The gradient of ReplicationPad1d.", kPadGradient, Torch("replication_pad1d_backward")),
            (In, gradOutput, SameDType("self"), SameFormat("self")), (In, self, Rank(2, 3)),
            (IntList, padding), (Out, gradInput, Like("self"))) {
  Store(gradInput, PadGradient(gradOutput, self, padding, 1, Replicate));
}

FH_OPERATOR(ReplicationPad2dBackward,
            ("The gradient of ReplicationPad2d.", kPadGradient, Header("pad2d_backward"),
             Torch("replication_pad2d_backward")),
            (In, gradOutput, SameDType("self"), SameFormat("self")), (In, self, Rank(3, 4)),
            (IntList, padding), (Out, gradInput, Like("self"))) {
  Store(gradInput, PadGradient(gradOutput, self, padding, 2, Replicate));
}

FH_OPERATOR(ReplicationPad3dBackward,
            ("The gradient of ReplicationPad3d.", kPadGradient, Torch("replication_pad3d_backward")),
            (In, gradOutput, SameDType("self"), SameFormat("self")), (In, self, Rank(4, 5)),
            (IntList, padding), (Out, gradInput, Like("self"))) {
  Store(gradInput, PadGradient(gradOutput, self, padding, 3, Replicate));
}

FH_OPERATOR(ReflectionPad1dBackward,
            ("The gradient of ReflectionPad1d.", kPadGradient, Torch("reflection_pad1d_backward")),
            (In, gradOutput, SameDType("self"), SameFormat("self")), (In, self, Rank(2, 3)),
            (IntList, padding), (Out, gradInput, Like("self"))) {
  Store(gradInput, PadGradient(gradOutput, self, padding, 1, Reflect));
}

FH_OPERATOR(ReflectionPad2dBackward,
            ("The gradient of ReflectionPad2d.", kPadGradient, Header("pad2d_backward"),
             Torch("reflection_pad2d_backward")),
            (In, gradOutput, SameDType("self"), SameFormat("self")), (In, self, Rank(3, 4)),
            (IntList, padding), (Out, gradInput, Like("self"))) {
  Store(gradInput, PadGradient(gradOutput, self, padding, 2, Reflect));
}

FH_OPERATOR(ReflectionPad3dBackward,
            ("The gradient of ReflectionPad3d.", kPadGradient, Torch("reflection_pad3d_backward")),
            (In, gradOutput, SameDType("self"), SameFormat("self")), (In, self, Rank(4, 5)),
            (IntList, padding), (Out, gradInput, Like("self"))) {
  Store(gradInput, PadGradient(gradOutput, self, padding, 3, Reflect));
}

FH_OPERATOR(CircularPad2dBackward, ("The gradient of CircularPad2d.", Takes(kFloats).NotOnOlder()),
            (In, gradOutput, SameDType("self"), SameFormat("self")), (In, self, Rank(3, 4)),
            (IntList, padding), (Out, gradInput, Like("self"))) {
  Store(gradInput, PadGradient(gradOutput, self, padding, 2, Wrap));
}

FH_OPERATOR(CircularPad3dBackward, ("The gradient of CircularPad3d.", Takes(kFloats).NotOnOlder()),
            (In, gradOutput, SameDType("self"), SameFormat("self")), (In, self, Rank(4, 5)),
            (IntList, padding), (Out, gradInput, Like("self"))) {
  Store(gradInput, PadGradient(gradOutput, self, padding, 3, Wrap));
}

}  // namespace foothill::ops
