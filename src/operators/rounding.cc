// Rounding to whole numbers, and the divisions that do.
#include "operators/schema/declare.h"
#include "operators/schema/scalar_rules.h"

namespace foothill::ops {

namespace {

// Whether a quotient that was rounded towards zero, and left this rest, went up.
Expr WentUp(const Expr& rest, const Expr& b) { return Not(Equal(rest, 0)) & ((0 > rest) ^ (0 > b)); }

Expr Remainder(const Expr& a, const Expr& b) {
  const Expr rest = Fmod(a, b);
  return Where(WentUp(rest, b) & Not(Equal(b, 0)), rest + b, rest);
}

// For floats it goes by the exact rest, since a / b itself may round up to a whole number.
Expr FloorQuotient(const Expr& a, const Expr& b) {
  const Expr rest = Fmod(a, b);
  const Expr whole = IsWhole(rest.dtype) ? WholeQuotient(a, b) : Round((a - rest) / b);
  const Expr floor = whole - As(WentUp(rest, b), rest.dtype);
  return Where(Equal(b, 0), WholeQuotient(a, b), floor);
}

// To a multiple of 10^digits, with ties to even. It stays in integers, since a double would lose low bits.
Expr RoundedInteger(const Expr& x, int64_t digits) {
  if (digits > std::numeric_limits<int64_t>::digits10) return x * 0;
  uint64_t power = 1;
  while (digits-- > 0) power *= 10;
  const Expr unit = IntegerOf(*x.call, power, DType::kI64);
  const Expr below = FloorQuotient(x, unit);
  const Expr rest = x - below * unit;
  return As((below + (rest + (below & 1) > unit - rest)) * unit, x.dtype);
}

}  // namespace

FH_UNARY(Floor,
         ("floor", "self, rounded down.", Takes(kReals - kBool + kWideUnsigned).OfAnyRank().NotOn310P())) {
  StoreAlike(out, Floor(self));
}

FH_UNARY(Ceil, ("ceil", "self, rounded up.", Takes(kFloats + kFloat64).OfAnyRank())) {
  StoreAlike(out, -Floor(-self));
}

FH_UNARY(Round,
         (.header = "round", .meaning = "self, rounded to the nearest whole number, with ties to even.",
          .support = Takes(kFloats + kFloat64 + kIndices).OfAnyRank().NotOn310P(), .odd_const = "selfRef")) {
  StoreAlike(out, Round(self));
}

FH_UNARY(Trunc, ("trunc", "self, rounded towards zero.",
                 Takes(kFloats, {DType::kI32, DType::kI8, DType::kU8}).OfAnyRank())) {
  StoreAlike(out, Trunc(self));
}

FH_UNARY(RoundDecimals,
         ("round", "Round, to `decimals` places after the point, or if negative, before it.",
          Takes(kFloats + kFloat64 + kIndices).OfAnyRank().NotOn310P()),
         (Int64, decimals)) {
  const int64_t places = std::abs(std::max<int64_t>(decimals, -INT64_MAX));
  if (IsWhole(self.dtype)) return StoreAlike(out, decimals < 0 ? RoundedInteger(self, places) : self);
  const double scale = std::pow(10, places);
  StoreAlike(out, decimals < 0 ? Round(self / scale) * scale : Round(self * scale) / scale);
}

FH_UNARY(Frac, ("frac", "self - trunc(self).", Takes(kIntegers + kFloats).OfAnyRank().NotOn310P())) {
  StoreAlike(out, self - Trunc(self));
}

FH_BINARY(FmodTensor, FmodScalar,
          (.header = "fmod_tensor", .meaning = "What is left of self over other. It has the sign of self.",
           .support = Elementwise(kReals - kBool - kInt16), .scalar_header = "fmod_scalar")) {
  Store(out, Fmod(self, Beside(self, other)));
}

FH_BINARY(FloorDivide, FloorDivides,
          ("floor_divide", "self / other, rounded down.", Elementwise(kReals).Casting())) {
  Store(out, FloorQuotient(self, Beside(self, other)));
}

FH_BINARY(RemainderTensorTensor, RemainderTensorScalar,
          ("remainder", "What is left of self over other. It has the sign of other.",
           Elementwise(kFloats + kFloat64 + kIndices).Casting().Tolerating(kIntegers))) {
  Store(out, Remainder(self, Beside(self, other)));
}

FH_OPERATOR(RemainderScalarTensor,
            ("remainder", "RemainderTensorTensor, with a number for self.",
             Elementwise(kFloats + kFloat64 + kIndices).Casting().NotOn310P()),
            (NumberOperand, self), (In, other), (Out, out)) {
  Store(out, Remainder(Beside(other, self), other));
}

FH_BINARY(DivMod, DivMods,
          ("div", "self / other: as it is in mode 0, rounded towards zero in 1, and down in 2.",
           Elementwise(kNumbers).NotOn310P()),
          (Int, mode)) {
  FH_REQUIRE(0 <= mode && mode <= 2, "mode is {} but must be from 0 to 2", mode);
  if (mode == 0) return Store(out, Quotient(self, other));
  const Expr divisor = Beside(self, other);
  if (mode == 2) return Store(out, FloorQuotient(self, divisor));
  const DType dtype = Promoted(self.dtype, divisor.dtype);
  const bool is_exact = call.profile() == Profile::k950 || Info(dtype).kind == Kind::kComplex ||
                        (dtype == DType::kI32 && call.profile() >= Profile::kA2);
  Store(out, is_exact ? WholeQuotient(self, divisor)
                      : As(WholeQuotient(As(self, DType::kF32), As(divisor, DType::kF32)), dtype));
}

}  // namespace foothill::ops
