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

}  // namespace foothill::ops
