// Activation functions and their gradients.
#include <numbers>

#include "operators/schema/declare.h"
#include "operators/schema/scalar_rules.h"

namespace foothill::ops {

namespace {

// The approximate form is usually written with tanh(y), which is 2 sigmoid(2 y) - 1.
constexpr double kGeluLinear = 2 * std::numbers::sqrt2 * std::numbers::inv_sqrtpi;
constexpr double kGeluCubic = 0.044715 * kGeluLinear;

Expr Gelu(const Expr& x, bool approximates) {
  if (approximates) return TimesSigmoid(x, x * (x * x * kGeluCubic + kGeluLinear));
  return x * 0.5 * Erfc(x * (-std::numbers::sqrt2 / 2));
}

Expr GeluSlope(const Expr& x, bool approximates) {
  const Expr square = x * x;
  if (!approximates)
    return 0.5 * Erfc(x * (-std::numbers::sqrt2 / 2)) + x * Exp(square * -0.5) * (kGeluLinear / 4);
  const Expr gate = TimesSigmoid(1, x * (square * kGeluCubic + kGeluLinear));
  return gate + gate * (1 - gate) * x * (square * (3 * kGeluCubic) + kGeluLinear);
}

Expr Ramp(const Expr& x) { return Minimum(Maximum(x + 3, 0), 6) / 6; }

std::pair<Tensor, Tensor> Halves(const Tensor& x, int64_t dim) {
  const size_t axis = AxisOf({"dim"}, dim, x.rank());
  const int64_t half = x.extent(axis) / 2;
  FH_REQUIRE(x.extent(axis) % 2 == 0, "{} has shape {} but axis {} must be of even length", x.name, x.shape(),
             axis);
  return {Seen(x, x.Slice(axis, 0, half)), Seen(x, x.Slice(axis, half, half))};
}

// tanh(softplus(x)), from one power. From 20 on it is 1.
Expr MishGate(const Expr& x) {
  const Expr power = Exp(Minimum(x, 20));
  const Expr grown = power * (power + 2);
  return grown / (grown + 2);
}

// For a gradient that uses self only in a condition, and so would not otherwise meet its type.
Expr InCommonType(const Tensor& gradient, const Tensor& self) {
  return As(gradient, Promoted(gradient.dtype, self.dtype));
}

Expr ZeroWithin(const Tensor& self, const Scalar& bound, const Expr& value) {
  return Where(ConstantOf(*self.call, bound, self.dtype) >= Abs(self), 0, value);
}

// Prelu's weights, of which there is one, or one for each channel of self.
Tensor SlopesFor(const Tensor& self, const Tensor& weight) {
  if (weight.size() == 1) return Single(weight, self.rank());
  const int64_t channels = self.rank() > 1 ? self.extent(1) : 1;
  FH_REQUIRE(weight.size() == channels,
             "{} has shape {} but must have one element, or one for each of the {} channels of self",
             weight.name, weight.shape(), channels);
  return Seen(weight,
              AddFlattened(self.call->plan(), weight).WithUnitAxes(1, self.rank() - 2).WithUnitAxes(0, 1));
}

}  // namespace

FH_UNARY(
    Relu,
    (.header = "relu", .meaning = "max(self, 0).",
     .support =
         Takes(kFloats + kIndices + DTypeSet{DType::kI8}).OfAnyRank().Tolerating({DType::kU8}).NotOn310P(),
     .odd_const = "out")) {
  StoreAlike(out, Maximum(self, 0));
}

FH_UNARY(LeakyRelu,
         ("leaky_relu", "self where it is positive, and elsewhere self * negativeSlope.",
          Elementwise(kFloats).Tolerating(kFloat64).NotOn310P()),
         (Number, negativeSlope)) {
  Store(out, Where(self > 0, self, self * negativeSlope.Real()));
}

FH_UNARY(Threshold,
         ("threshold", "self where it is over threshold, and elsewhere value.",
          Elementwise(kIntegers + kFloats).Casting().NotOn310P()),
         (Number, threshold), (Number, value)) {
  Store(out, Where(self > ConstantOf(call, threshold, self.dtype, false), self,
                   ConstantOf(call, value, self.dtype)));
}

FH_UNARY(Elu,
         ("elu",
          "scale times: self where it is positive, and elsewhere alpha * (exp(self * inputScale) - 1).",
          Elementwise(kFloats).Tolerating(kFloat64)),
         (Number, alpha), (Number, scale), (Number, inputScale)) {
  Store(out, Where(self > 0, self, Expm1(self * inputScale.Real()) * alpha.Real()) * scale.Real());
}

FH_OPERATOR(Softplus,
            ("softplus", "log(1 + exp(self * beta)) / beta, or self where self * beta is over threshold.",
             Elementwise(kFloats).Casting().NotOn950()),
            (In, self), (Number, beta), (Number, threshold), (Out, out)) {
  const Expr scaled = self * beta.Real();
  Store(out, Where(scaled > threshold.Real(), self, Log1p(Exp(scaled)) / beta.Real()));
}

FH_UNARY(Sigmoid, ("sigmoid", "1 / (1 + exp(-self)).", Elementwise(kFloats).Tolerating(kNumbers - kFloats))) {
  Store(out,
        Info(self.dtype).kind == Kind::kComplex ? 1 / (1 + Exp(-self)) : TimesSigmoid(1, AsInexact(self)));
}

FH_UNARY(Hardsigmoid,
         (.header = "hardsigmoid", .meaning = "clamp(self + 3, 0, 6) / 6.",
          .support = Elementwise(kFloats + DTypeSet{DType::kI32}).NotOn310P(), .odd_const = "selfRef")) {
  StoreAnyKind(out, Ramp(AsInexact(self)));
}

FH_UNARY(Hardswish, (.header = "hardswish", .meaning = "self * clamp(self + 3, 0, 6) / 6.",
                     .support = Elementwise(kFloats).NotOn310P(), .odd_const = "selfRef out")) {
  Store(out, self * Ramp(self));
}

FH_OPERATOR(Gelu, ("gelu", "GELU, in its approximation with tanh.", Takes(kFloats).OfAnyRank()), (In, self),
            (Out, out)) {
  Store(out, Gelu(self, true));
}

FH_OPERATOR(GeluV2,
            ("gelu_v2", "GELU: with tanh if `approximate` is 1, and otherwise with erf.",
             Takes(kFloats).OfAnyRank()),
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

FH_OPERATOR(Silu, ("silu", "self * sigmoid(self).", Takes(kFloats).OfAnyRank()), (In, self), (Out, out)) {
  Store(out, TimesSigmoid(self, self));
}

FH_OPERATOR(SiluBackward,
            ("silu_backward", "The gradient of Silu at `self`.", Takes(kFloats).OfAnyRank().NotOn310P()),
            (In, gradOutput), (In, self), (Out, gradInput)) {
  Store(gradInput, TimesSiluSlope(gradOutput, self));
}

FH_OPERATOR(SwiGluGrad,
            (.header = "swi_glu_grad", .meaning = "The gradient of SwiGlu at x.",
             .support = Takes(kFloats).NotOn910(), .odd_const = "out"),
            (In, yGrad), (In, x), (Int64, dim), (Out, out)) {
  RequireAlike(x, {&out});
  const auto [a, b] = Halves(x, dim);
  const auto [to_a, to_b] = Halves(out, dim);
  RequireAlike(a, {&yGrad});
  Store({{to_a, TimesSiluSlope(yGrad * b, a)}, {to_b, TimesSigmoid(yGrad * a, a)}});
}

FH_OPERATOR(GeluBackward,
            (.header = "gelu_backward", .meaning = "The gradient of Gelu at `self`.",
             .support = Elementwise(kFloats).Casting(), .odd_const = "gradInput"),
            (In, gradOutput), (In, self), (Out, gradInput)) {
  Store(gradInput, gradOutput * GeluSlope(self, true));
}

FH_OPERATOR(GeluBackwardV2,
            (.header = "gelu_backward_v2",
             .meaning = "The gradient of GeluV2 at `self`. `approximate` is none or tanh.",
             .support = Elementwise(kFloats), .odd_const = "approximate"),
            (In, gradOutput), (In, self), (Text, approximate), (Out, gradInput)) {
  FH_REQUIRE(approximate == "none" || approximate == "tanh",
             "approximate is \"{}\" but must be none or tanh, in small letters", approximate);
  Store(gradInput, gradOutput * GeluSlope(self, approximate == "tanh"));
}

FH_OPERATOR(TanhBackward,
            ("tanh_backward", "The gradient of Tanh, from its output.", Elementwise(kFloats + kFloat64)),
            (In, gradOutput), (In, output), (Out, gradInput)) {
  Store(gradInput, gradOutput * (1 - output * output));
}

FH_OPERATOR(SigmoidBackward,
            ("sigmoid_backward", "The gradient of Sigmoid, from its output.",
             Elementwise(kFloats + kFloat64).Unimplemented(kComplex)),
            (In, gradOutput), (In, output), (Out, gradInput)) {
  Store(gradInput, gradOutput * (1 - output) * output);
}

FH_OPERATOR(ThresholdBackward,
            ("threshold_backward", "0 where self is at most threshold, and gradOutput elsewhere.",
             Elementwise(kBasic - kBool - DTypeSet{DType::kI64}, {DType::kI64})),
            (In, gradOutput), (In, self), (Number, threshold), (Out, out)) {
  Store(out, Where(Beside(self, threshold) >= self, 0, gradOutput));
}

FH_OPERATOR(LeakyReluBackward,
            ("leaky_relu_backward", "The gradient of LeakyRelu at `self`.",
             Elementwise(kFloats + kFloat64).Tolerating(kReals)),
            (In, gradOutput), (In, self), (Number, negativeSlope), (Flag, selfIsResult), (Out, out)) {
  FH_REQUIRE(!selfIsResult || negativeSlope.Real() >= 0,
             "negativeSlope is {}, so the result does not tell the sign of the input", negativeSlope.Real());
  Store(out, Where(self > 0, gradOutput, InCommonType(gradOutput, self) * negativeSlope.Real()));
}

FH_UNARY(Hardtanh, ("hardtanh", "min(max(self, clipValueMin), clipValueMax).", Elementwise(kReals - kBool)),
         (Number, clipValueMin), (Number, clipValueMax)) {
  Store(out, Minimum(Maximum(self, ConstantOf(call, clipValueMin, self.dtype)),
                     ConstantOf(call, clipValueMax, self.dtype)));
}

FH_OPERATOR(HardtanhBackward,
            ("hardtanh_backward", "The gradient of Hardtanh at `self`.", Elementwise(kFloats)),
            (In, gradOutput), (In, self), (Number, min), (Number, max), (Out, out)) {
  Store(out, Where(min.Real() >= self, 0, Where(self >= max.Real(), 0, gradOutput)));
}

FH_OPERATOR(HardsigmoidBackward,
            ("hardsigmoid_backward", "The gradient of Hardsigmoid at `self`.", Elementwise(kFloats)),
            (In, gradOutput), (In, self), (Out, out)) {
  Store(out, Where(3 > Abs(self), InCommonType(gradOutput, self) / 6, 0));
}

FH_OPERATOR(HardswishBackwardV2,
            ("hardswish_backward_v2", "The gradient of Hardswish at `self`.",
             Elementwise(kFloats).NotOn310P()),
            (In, gradOutput), (In, self), (Out, out)) {
  Store(out, Where(-3 >= self, 0, Where(3 > self, gradOutput * (self / 3 + 0.5), gradOutput)));
}

FH_OPERATOR(HardswishBackward,
            ("hardswish_backward", "HardswishBackwardV2, but -3 and 3 count as part of the curve.",
             Elementwise(kFloats).NotOn310P()),
            (In, gradOutput), (In, self), (Out, out)) {
  Store(out, Where(-3 > self, 0, Where(3 >= self, gradOutput * (self / 3 + 0.5), gradOutput)));
}

FH_OPERATOR(EluBackward,
            ("elu_backward", "The gradient of Elu, from its input or its result.", Elementwise(kFloats)),
            (In, gradOutput), (Number, alpha), (Number, scale), (Number, inputScale), (Flag, isResult),
            (In, selfOrResult), (Out, gradInput)) {
  FH_REQUIRE(!(isResult && alpha.Real() < 0),
             "alpha is {}, so the result does not tell the sign of the input", alpha.Real());
  const double floor = alpha.Real() * scale.Real();
  const Expr height = isResult ? selfOrResult + floor : Exp(selfOrResult * inputScale.Real()) * floor;
  Store(gradInput, gradOutput * Where(0 >= selfOrResult, height * inputScale.Real(), scale.Real()));
}

FH_OPERATOR(SoftplusBackward,
            ("softplus_backward", "The gradient of Softplus at `self`.",
             Elementwise(kFloats + kFloat64).Tolerating(kReals).NotOn310P()),
            (In, gradOutput), (In, self), (Number, beta), (Number, threshold), (Out, gradInput)) {
  const Expr scaled = AsInexact(self) * beta.Real();
  Store(gradInput, Where(scaled > threshold.Real(), gradOutput, TimesSigmoid(gradOutput, scaled)));
}

FH_UNARY(Celu,
         ("celu", "self where it is positive, and elsewhere alpha * (exp(self / alpha) - 1).",
          Elementwise(kFloats).Casting().NotOn310P()),
         (Number, alpha)) {
  FH_REQUIRE(alpha.Real() != 0, "alpha may not be 0");
  Store(out, Where(self > 0, self, Expm1(self / alpha.Real()) * alpha.Real()));
}

FH_OPERATOR(Glu,
            (.header = "glu", .meaning = "With self halved along `dim` into a and b: a * sigmoid(b).",
             .support = Takes(kFloats + kFloat64), .odd_const = "out"),
            (In, self), (Int64, dim), (Out, out)) {
  const auto [a, b] = Halves(self, dim);
  Store(out, TimesSigmoid(a, b));
}

FH_OPERATOR(GluBackward,
            (.header = "glu_backward", .meaning = "The gradient of Glu at `self`.",
             .support = Takes(kFloats + kFloat64), .odd_const = "out"),
            (In, gradOut), (In, self), (Int64, dim), (Out, out)) {
  RequireAlike(self, {&out});
  const auto [a, b] = Halves(self, dim);
  const auto [to_a, to_b] = Halves(out, dim);
  RequireAlike(a, {&gradOut});
  const Expr gated = TimesSigmoid(gradOut, b);
  Store({{to_a, gated}, {to_b, TimesSigmoid(gated * a, -b)}});
}

FH_OPERATOR(Hardshrink,
            ("hardshrink", "0 where abs(self) is at most lambd, and self elsewhere.",
             Elementwise(kFloats).NotOn950()),
            (In, self), (Number, lambd), (Out, out)) {
  Store(out, ZeroWithin(self, lambd, self));
}

FH_OPERATOR(HardshrinkBackward,
            ("hardshrink_backward", "The gradient of Hardshrink at `self`.",
             Elementwise(kFloats).NotOn310P()),
            (In, gradOutput), (In, self), (Number, lambd), (Out, gradInput)) {
  Store(gradInput, ZeroWithin(self, lambd, gradOutput));
}

FH_OPERATOR(Softshrink,
            ("softshrink", "self, moved by lambd towards 0 but not past it.", Elementwise(kFloats)),
            (In, self), (Number, lambd), (Out, out)) {
  FH_REQUIRE(lambd.Real() >= 0, "lambd is {} but may not be negative", lambd.Real());
  Store(out, self - Minimum(Maximum(self, -lambd.Real()), lambd.Real()));
}

FH_OPERATOR(SoftshrinkBackward,
            ("softshrink_backward", "The gradient of Softshrink at `self`.", Elementwise(kFloats)),
            (In, gradOutput), (In, self), (Number, lambda), (Out, gradInput)) {
  Store(gradInput, ZeroWithin(self, lambda, gradOutput));
}

FH_OPERATOR(LogSigmoid,
            ("logsigmoid", "log(sigmoid(self)), with no overflow.", Takes(kFloats).OfAnyRank().NotOn310P()),
            (In, self), (Out, out)) {
  Store(out, -Softplus(-self));
}

FH_OPERATOR(LogSigmoidForward,
            ("logsigmoid", "LogSigmoid. Unless it is empty, `buffer` gets exp(-abs(self)).",
             Takes(kFloats).OfAnyRank()),
            (In, self), (Out, out), (Out, buffer)) {
  Store(out, -Softplus(-self));
  if (!buffer.empty()) Store(buffer, Exp(-Abs(self)));
}

FH_OPERATOR(LogSigmoidBackward,
            ("logsigmoid_backward", "The gradient of LogSigmoid at `self`. `buffer` is not read.",
             Elementwise(kFloats)),
            (In, gradOutput), (In, self), (OptionalIn, buffer), (Out, gradInput)) {
  Store(gradInput, TimesSigmoid(gradOutput, -self));
}

FH_UNARY(Mish, ("mish", "self * tanh(softplus(self)).", Elementwise(kFloats).NotOn310P())) {
  Store(out, self * MishGate(self));
}

FH_OPERATOR(MishBackward, ("mish_backward", "The gradient of Mish at `self`.", Elementwise(kFloats)),
            (In, gradOutput), (In, self), (Out, gradInput)) {
  const Expr gate = MishGate(self);
  Store(gradInput, gradOutput * (gate + TimesSigmoid(self, self) * (1 - gate * gate)));
}

FH_OPERATOR(Prelu,
            ("prelu", "LeakyRelu, with one slope in `weight`, or one for each position on axis 1.",
             Takes(kFloats)),
            (In, self), (In, weight), (Out, out)) {
  Store(out, Where(self > 0, self, self * SlopesFor(self, weight)));
}

FH_OPERATOR(PreluBackward, ("prelu_backward", "The gradients of Prelu.", Takes(kFloats).NotOn310P()),
            (In, gradOutput), (In, self), (In, weight), (Out, gradInput), (Out, gradWeight)) {
  RequireShape(gradOutput, self.shape());
  FH_REQUIRE(gradWeight.size() == weight.size(), "gradWeight has shape {} but weight has {}",
             gradWeight.shape(), weight.shape());
  const Tensor slopes = SlopesFor(self, weight);
  Store(gradInput, Where(self > 0, gradOutput, gradOutput * slopes));
  if (gradWeight.empty()) return;
  FillReshaped(call.plan(), gradWeight, slopes.shape(), [&](const View& to) {
    StoreSum(Seen(gradWeight, to), Where(self > 0, 0, gradOutput * self));
  });
}

}  // namespace foothill::ops
