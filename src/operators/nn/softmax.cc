// Softmax, its logarithm, and their gradients.
#include "operators/nn/softmax.h"

#include "operators/schema/declare.h"

namespace foothill::ops {

Value Softmax(const Value& x, AxisSet axes) {
  const Value powers = Exp(Widened(x) - Max(Widened(x), axes));
  return powers * (1 / Sum(powers, axes));
}

Value LogSoftmax(const Value& x, AxisSet axes) {
  const Value shifted = Widened(x) - Max(Widened(x), axes);
  return shifted - Log(Sum(Exp(shifted), axes));
}

FH_OPERATOR(Softmax,
            ("exp(self), divided by its sum along `dim`.", Takes(kFloats + kFloat64),
             Torch("_softmax npu_attn_softmax_")),
            (In, self), (Int64, dim), (Out, out)) {
  Store(out, Softmax(self, OneAxis(DimOf(self, dim))));
}

FH_OPERATOR(LogSoftmax,
            ("The logarithm of Softmax.", Takes(kFloats + kFloat64), Header("logsoftmax"),
             Torch("_log_softmax")),
            (In, self), (Int64, dim), (Out, out)) {
  Store(out, LogSoftmax(self, OneAxis(DimOf(self, dim))));
}

FH_OPERATOR(SoftmaxBackward,
            ("The gradient of Softmax, from its output.", Takes(kFloats).Casting(),
             Torch("_softmax_backward_data npu_attn_softmax_backward_")),
            (In, gradOutput, SameShape("output")), (In, output), (Int64, dim), (Out, out)) {
  const Value gradient = Widened(gradOutput);
  Store(out, (gradient - Sum(gradient * output, OneAxis(DimOf(output, dim)))) * output);
}

FH_OPERATOR(LogSoftmaxBackward,
            ("The gradient of LogSoftmax, from its output.", Takes(kFloats).Casting(Casts::kPerhaps),
             Header("logsoftmax_backward"), Torch("_log_softmax_backward_data")),
            (In, gradOutput, SameShape("output")), (In, output), (Int64, dim), (Out, out)) {
  const Value gradient = Widened(gradOutput);
  Store(out, gradient - Exp(Widened(output)) * Sum(gradient, OneAxis(DimOf(output, dim))));
}

// As in Megatron, a hidden score is far below the others, and not infinitely so.
constexpr double kHiddenScore = -10000;

FH_OPERATOR(ScaledMaskedSoftmax,
            ("The softmax of each row of x * scale, with -10000 where the mask is true.",
             Takes(kFloats).NotOnOlder().NotOn950(), Torch("_masked_softmax npu_scaled_masked_softmax")),
            (In, x, Rank(4)), (In, mask, Takes(kBool), Rank(4)), (Double, scale), (Flag, fixedTriuMask),
            (Out, y, Like("x"))) {
  FH_IMPLEMENTED(!fixedTriuMask, "the option fixedTriuMask");
  Store(y, Softmax(Where(BroadcastTo(mask, x.shape()), kHiddenScore, Widened(x) * scale), LastAxes(x)));
}

FH_OPERATOR(ScaledMaskedSoftmaxBackward,
            ("The gradient of ScaledMaskedSoftmax, from its result.", Takes(kFloats).NotOnOlder().NotOn950(),
             Torch("npu_scaled_masked_softmax_backward")),
            (In, gradOutput, Like("y")), (In, y, Rank(4)), (In, mask, Takes(kBool), Rank(4)), (Double, scale),
            (Flag, fixTriuMask), (Out, out, Like("y"))) {
  FH_IMPLEMENTED(!fixTriuMask, "the option fixTriuMask");
  const Value dy = Widened(gradOutput);
  Store(out, Where(BroadcastTo(mask, y.shape()), 0, (dy - Sum(dy * y, LastAxes(y))) * y * scale));
}

}  // namespace foothill::ops
