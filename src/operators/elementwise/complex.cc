// Operators that make complex numbers from their parts, or take them apart.
#include <numbers>

#include "operators/schema/declare.h"

namespace foothill::ops {
namespace {

Value FromParts(const Value& real, const Value& imaginary, DType dtype) {
  const DType part = dtype == DType::kC128 ? DType::kF64 : dtype == DType::kC64 ? DType::kF32 : DType::kF16;
  return BitCast(
      Concatenate({ExpandDims(AsType(real, part), -1), ExpandDims(AsType(imaginary, part), -1)}, -1), dtype);
}

}  // namespace

FH_OPERATOR(Complex,
            ("real + imag * i.", Takes(kFloats - kBFloat16 + kFloat64).OfAnyRank(), Torch("complex copy_")),
            (In, real), (In, imag, SameDType("real")), (Out, out, Takes(kComplex + DTypeSet{DType::kC32}))) {
  const Shape shape = BroadcastShapes(real, imag);
  Store(out, FromParts(BroadcastTo(real, shape), BroadcastTo(imag, shape), out.dtype));
}

FH_OPERATOR(Polar,
            ("The complex number of magnitude `input` at `angle`.",
             Takes({DType::kF32}).OfAnyRank().NotOn910(), Torch("polar")),
            (In, input), (In, angle), (Out, out, Takes(kComplex64))) {
  Store(out, FromParts(input * Cos(angle), input * Sin(angle), out.dtype));
}

FH_OPERATOR(AngleV2,
            ("The angle of x, from -pi to pi. That of a real number is 0 or pi.",
             Takes(kReals - kFloat64 + kComplex64).OfAnyRank().NotOnOlder(), Torch("angle"), OddConst("out")),
            (In, x), (Out, out, Takes(kFloats))) {
  if (x.dtype == DType::kC64) {
    const Value parts = BitCast(x, DType::kF32);
    return Store(out, Atan2(Select(parts, -1, 1), Select(parts, -1, 0)));
  }
  const Value real = AsFloat(x);
  Store(out, Where(real >= 0, 0, Maximum(real, std::numbers::pi)));
}

FH_OPERATOR(Real,
            ("The real part of self.",
             Takes(kFloats - kBFloat16 + kComplex + DTypeSet{DType::kC32}).NotOn310P().NotOn950()),
            (In, self), (Out, out, Takes(kFloats - kBFloat16 + kFloat64))) {
  Store(out, IsComplexType(self.dtype) ? Select(BitCast(self, PartOf(self.dtype)), -1, 0) : self);
}

}  // namespace foothill::ops
