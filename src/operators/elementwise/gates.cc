// Gated linear units, in which one half of a tensor scales the other.
#include "operators/elementwise/activations.h"
#include "operators/schema/declare.h"

namespace foothill::ops {
namespace {

std::pair<Value, Value> Halves(const Tensor& x, int64_t dim) {
  const size_t axis = AxisOf({"dim"}, dim, x.rank());
  const int64_t half = x.extent(axis) / 2;
  FH_REQUIRE(x.extent(axis) % 2 == 0, "{} has shape {} but axis {} must be of even length", x.name, x.shape(),
             axis);
  return {Slice(x, axis, 0, half), Slice(x, axis, half, half)};
}

}  // namespace

FH_OPERATOR(GeGluV3,
            ("With self halved along `dim` into a and b: gelu(a) * b if `activateLeft`, or else a * gelu(b). "
             "`approximate` is 0 for erf or 1 for tanh. outGelu gets that factor.",
             Takes(kFloats).NotOn910(), Header("geglu"), Torch("npu_geglu")),
            (In, self), (Int64, dim), (Int64, approximate, Between(0, 1)), (Flag, activateLeft),
            (Out, out, SameDType("self")), (Out, outGelu, SameDType("self"))) {
  const auto [a, b] = Halves(self, dim);
  const Value gate = Gelu(activateLeft ? a : b, approximate == 1);
  Store(outGelu, gate);
  Store(out, gate * (activateLeft ? b : a));
}

FH_OPERATOR(SwiGlu,
            ("With x halved along `dim` into a and b: silu(a) * b.", Takes(kFloats).NotOn910(),
             Torch("npu_swiglu"), OddConst("out")),
            (In, x), (Int64, dim), (Out, out)) {
  const auto [a, b] = Halves(x, dim);
  Store(out, Silu(a) * b);
}

FH_OPERATOR(SwiGluGrad,
            ("The gradient of SwiGlu at x.", Takes(kFloats).NotOn910(), Torch("npu_swiglu_backward"),
             OddConst("out")),
            (In, yGrad, SameDType("x")), (In, x), (Int64, dim), (Out, out, Like("x"))) {
  const auto [a, b] = Halves(x, dim);
  RequireShape(yGrad, a.shape());
  Store(out, Concatenate({TimesSiluSlope(yGrad * b, a), TimesSigmoid(yGrad * a, a)}, dim));
}

FH_OPERATOR(Glu,
            ("With self halved along `dim` into a and b: a * sigmoid(b).", Takes(kFloats + kFloat64),
             Torch("glu"), OddConst("out")),
            (In, self), (Int64, dim), (Out, out)) {
  const auto [a, b] = Halves(self, dim);
  Store(out, TimesSigmoid(a, b));
}

FH_OPERATOR(GluBackward,
            ("The gradient of Glu at `self`.", Takes(kFloats + kFloat64), Torch("glu_backward"),
             OddConst("out")),
            (In, gradOut, SameDType("self")), (In, self), (Int64, dim), (Out, out, Like("self"))) {
  const auto [a, b] = Halves(self, dim);
  RequireShape(gradOut, a.shape());
  const Value gated = TimesSigmoid(gradOut, b);
  Store(out, Concatenate({gated, TimesSigmoid(gated * a, -b)}, dim));
}

}  // namespace foothill::ops
