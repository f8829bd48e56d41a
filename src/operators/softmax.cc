// Softmax, its logarithm, and their gradients.
#include "operators/schema/declare.h"

namespace foothill::ops {

FH_OPERATOR(Softmax, ("softmax", "exp(self), divided by its sum along `dim`.", Takes(kFloats + kFloat64)),
            (In, self), (Int64, dim), (Out, out)) {
  const AxisSet axis = AxisSetOf({"dim"}, dim, self.rank());
  const Expr x = Widened(self);
  const Expr powers = Exp(x - Max(x, axis));
  Store(out, powers * (1 / Sum(powers, axis)));
}

FH_OPERATOR(LogSoftmax, ("logsoftmax", "The logarithm of Softmax.", Takes(kFloats + kFloat64)), (In, self),
            (Int64, dim), (Out, out)) {
  const AxisSet axis = AxisSetOf({"dim"}, dim, self.rank());
  const Expr shifted = Widened(self) - Max(Widened(self), axis);
  Store(out, shifted - Log(Sum(Exp(shifted), axis)));
}

FH_OPERATOR(SoftmaxBackward,
            ("softmax_backward", "The gradient of Softmax, from its output.", Takes(kFloats).Casting()),
            (In, gradOutput), (In, output), (Int64, dim), (Out, out)) {
  RequireShape(gradOutput, output.shape());
  const Expr gradient = Widened(gradOutput);
  Store(out, (gradient - Sum(gradient * output, AxisSetOf({"dim"}, dim, output.rank()))) * output);
}

FH_OPERATOR(LogSoftmaxBackward,
            ("logsoftmax_backward", "The gradient of LogSoftmax, from its output.",
             Takes(kFloats).Casting(Casts::kPerhaps)),
            (In, gradOutput), (In, output), (Int64, dim), (Out, out)) {
  RequireShape(gradOutput, output.shape());
  const Expr gradient = Widened(gradOutput);
  Store(out, gradient - Exp(Widened(output)) * Sum(gradient, AxisSetOf({"dim"}, dim, output.rank())));
}

}  // namespace foothill::ops
