// Activation functions and their gradients.
#include <numbers>

#include "ops/declare.h"

namespace foothill::ops {

namespace {

// The approximate form is usually written with tanh(y), which is 2 sigmoid(2 y) - 1.
Expr Gelu(const Expr& x, bool approximates) {
  constexpr double kSlope = 2 * std::numbers::sqrt2 * std::numbers::inv_sqrtpi;
  if (approximates) return TimesSigmoid(x, x * (x * x * (0.044715 * kSlope) + kSlope));
  return x * 0.5 * Erfc(x * (-std::numbers::sqrt2 / 2));
}

Expr Ramp(const Expr& x) { return Minimum(Maximum(x + 3, 0), 6) / 6; }

std::pair<Expr, Expr> Halves(const Tensor& x, int64_t dim) {
  const size_t axis = AxisOf({"dim"}, dim, x.rank());
  const int64_t half = x.extent(axis) / 2;
  FH_REQUIRE(x.extent(axis) % 2 == 0, "{} has shape {} but axis {} must be of even length", x.name, x.shape(),
             axis);
  return {{*x.call, x.Slice(axis, 0, half)}, {*x.call, x.Slice(axis, half, half)}};
}

}  // namespace

FH_UNARY(Relu,
         (.header = "relu", .meaning = "max(self, 0).",
          .support = Takes(kFloats + kIndices + DTypeSet{DType::kI8}).Tolerating({DType::kU8}).NotOn310P(),
          .odd_const = "out")) {
  StoreAlike(out, Maximum(self, 0));
}

FH_UNARY(LeakyRelu,
         ("leaky_relu", "self where it is positive, and elsewhere self * negativeSlope.",
          Takes(kFloats).Tolerating(kFloat64).NotOn310P()),
         (Number, negativeSlope)) {
  Store(out, Where(self > 0, self, self * negativeSlope.Real()));
}

FH_UNARY(Threshold,
         ("threshold", "self where it is over threshold, and elsewhere value.",
          Takes(kIntegers + kFloats).NotOn310P()),
         (Number, threshold), (Number, value)) {
  Store(out, Where(self > ConstantOf(call, threshold, self.dtype, false), self,
                   ConstantOf(call, value, self.dtype)));
}

FH_UNARY(Elu,
         ("elu",
          "scale times: self where it is positive, and elsewhere alpha * (exp(self * inputScale) - 1).",
          Takes(kFloats).Tolerating(kFloat64)),
         (Number, alpha), (Number, scale), (Number, inputScale)) {
  Store(out, Where(self > 0, self, Expm1(self * inputScale.Real()) * alpha.Real()) * scale.Real());
}

FH_OPERATOR(Softplus,
            ("softplus", "log(1 + exp(self * beta)) / beta, or self where self * beta is over threshold.",
             Takes(kFloats).NotOn950()),
            (In, self), (Number, beta), (Number, threshold), (Out, out)) {
  const Expr scaled = self * beta.Real();
  Store(out, Where(scaled > threshold.Real(), self, Log1p(Exp(scaled)) / beta.Real()));
}

FH_UNARY(Sigmoid, ("sigmoid", "1 / (1 + exp(-self)).", Takes(kFloats).Tolerating(kNumbers - kFloats))) {
  Store(out,
        Info(self.dtype).kind == Kind::kComplex ? 1 / (1 + Exp(-self)) : TimesSigmoid(1, AsInexact(self)));
}

FH_UNARY(Hardsigmoid,
         (.header = "hardsigmoid", .meaning = "clamp(self + 3, 0, 6) / 6.",
          .support = Takes(kFloats + DTypeSet{DType::kI32}).NotOn310P(), .odd_const = "selfRef")) {
  StoreAnyKind(out, Ramp(AsInexact(self)));
}

FH_UNARY(Hardswish, (.header = "hardswish", .meaning = "self * clamp(self + 3, 0, 6) / 6.",
                     .support = Takes(kFloats).NotOn310P(), .odd_const = "selfRef out")) {
  Store(out, self * Ramp(self));
}

FH_OPERATOR(Gelu, ("gelu", "GELU, in its approximation with tanh.", Takes(kFloats)), (In, self), (Out, out)) {
  Store(out, Gelu(self, true));
}

FH_OPERATOR(GeluV2,
            ("gelu_v2", "GELU: with tanh if `approximate` is 1, and otherwise with erf.", Takes(kFloats)),
            (In, x), (Int64, approximate), (Out, y)) {
  StoreAlike(y, Gelu(x, approximate == 1));
}

FH_OPERATOR(GeGluV3,
            ("geglu",
             "With self halved along `dim` into a and b: gelu(a) * b if `activateLeft`, or else a * gelu(b). "
             "`approximate` is 0 for erf or 1 for tanh. outGelu gets that factor.",
             Takes(kFloats).NotOn910()),
            (In, self), (Int64, dim), (Int64, approximate), (Flag, activateLeft), (Out, out),
            (Out, outGelu)) {
  RequireSameDType(self, out);
  RequireSameDType(self, outGelu);
  FH_REQUIRE(approximate == 0 || approximate == 1, "approximate is {} but must be 0 or 1", approximate);
  const auto [a, b] = Halves(self, dim);
  const Expr gate = Gelu(activateLeft ? a : b, approximate == 1);
  Store({{outGelu, gate}, {out, gate * (activateLeft ? b : a)}});
}

FH_OPERATOR(SwiGlu,
            (.header = "swi_glu", .meaning = "With x halved along `dim` into a and b: silu(a) * b.",
             .support = Takes(kFloats).NotOn910(), .odd_const = "out"),
            (In, x), (Int64, dim), (Out, out)) {
  const auto [a, b] = Halves(x, dim);
  Store(out, TimesSigmoid(a, a) * b);
}

FH_OPERATOR(Silu, ("silu", "self * sigmoid(self).", Takes(kFloats)), (In, self), (Out, out)) {
  Store(out, TimesSigmoid(self, self));
}

FH_OPERATOR(SiluBackward, ("silu_backward", "The gradient of Silu at `self`.", Takes(kFloats).NotOn310P()),
            (In, gradOutput), (In, self), (Out, gradInput)) {
  Store(gradInput, TimesSiluSlope(gradOutput, self));
}

}  // namespace foothill::ops
