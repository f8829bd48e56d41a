// Operators that make complex numbers from their parts, or take them apart.
#include <numbers>

#include "operators/schema/declare.h"

namespace foothill::ops {

namespace {

// The real and the imaginary parts, as tensors of their own.
std::pair<Tensor, Tensor> ComplexParts(const Tensor& z) {
  const DType part = z.dtype == DType::kC128  ? DType::kF64
                     : z.dtype == DType::kC64 ? DType::kF32
                                              : DType::kF16;
  return {Seen(z, {z.origin, part, z.axes}), Seen(z, {z.origin + Width(part), part, z.axes})};
}

}  // namespace

FH_OPERATOR(Complex, ("complex", "real + imag * i.", Takes(kFloats - kBFloat16 + kFloat64).OfAnyRank()),
            (In, real), (In, imag), (Out, out, Takes(kComplex + DTypeSet{DType::kC32}))) {
  RequireSameDType(real, imag);
  const std::optional<Shape> shape = Broadcast(real.shape(), imag.shape());
  FH_REQUIRE(shape, "real has shape {}, which does not broadcast with imag's {}", real.shape(), imag.shape());
  RequireShape(out, *shape);
  const auto [x, y] = ComplexParts(out);
  AddCopy(call.plan(), *real.BroadcastTo(*shape), x);
  AddCopy(call.plan(), *imag.BroadcastTo(*shape), y);
}

FH_OPERATOR(Polar,
            ("polar", "The complex number of magnitude `input` at `angle`.",
             Takes({DType::kF32}).OfAnyRank().NotOn910()),
            (In, input), (In, angle), (Out, out, Takes(kComplex64))) {
  const auto [x, y] = ComplexParts(out);
  Store({{x, input * Cos(angle)}, {y, input * Sin(angle)}});
}

FH_OPERATOR(AngleV2,
            (.header = "angle_v2",
             .meaning = "The angle of x, from -pi to pi. That of a real number is 0 or pi.",
             .support = Takes(kReals - kFloat64 + kComplex64).OfAnyRank().NotOnOlder(), .odd_const = "out"),
            (In, x), (Out, out, Takes(kFloats))) {
  if (x.dtype == DType::kC64) {
    const auto [real, imaginary] = ComplexParts(x);
    return Store(out, Atan2(imaginary, real));
  }
  const Expr real = AsInexact(x);
  Store(out, Where(real >= 0, 0, Maximum(real, std::numbers::pi)));
}

}  // namespace foothill::ops
