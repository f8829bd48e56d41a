// Comparisons, truth values and bits.
#include "operators/schema/declare.h"
#include "operators/schema/scalar_rules.h"

namespace foothill::ops {

namespace {

constexpr Support kBits = Elementwise(kBool + kIntegers + kUInt16, kWideUnsigned).Casting();
constexpr Support kClassified = Elementwise(kFloats + kFloat64).Tolerating(kBool + kIntegers);

Expr Truth(const Expr& x) { return As(x, DType::kBool); }

}  // namespace

FH_BINARY(GtTensor, GtScalar,
          (.header = "gt_tensor",
           .meaning = "1 where self > other, and 0 elsewhere. Only out may be complex.",
           .support = Elementwise(kStandard), .odd_const = "selfRef", .scalar_header = "gt_scalar",
           .scalar_odd_const = "")) {
  const auto [a, b] = Compared(self, other);
  Store(out, a > b);
}

FH_BINARY(GeTensor, GeScalar,
          (.header = "ge_tensor",
           .meaning = "1 where self >= other, and 0 elsewhere. Only out may be complex.",
           .support = Elementwise(kStandard), .scalar_header = "ge_scalar")) {
  const auto [a, b] = Compared(self, other);
  Store(out, a >= b);
}

FH_BINARY(LtTensor, LtScalar,
          (.header = "lt_tensor",
           .meaning = "1 where self < other, and 0 elsewhere. Only out may be complex.",
           .support = Elementwise(kStandard).NotOn310P(), .odd_const = "selfRef",
           .scalar_header = "lt_scalar")) {
  const auto [a, b] = Compared(self, other);
  Store(out, b > a);
}

FH_BINARY(LeTensor, LeScalar,
          (.header = "le_tensor",
           .meaning = "1 where self <= other, and 0 elsewhere. Only out may be complex.",
           .support = Elementwise(kStandard), .scalar_header = "le_scalar")) {
  const auto [a, b] = Compared(self, other);
  Store(out, b >= a);
}

FH_BINARY(EqTensor, EqScalar,
          (.header = "eq_tensor", .meaning = "1 where self equals other, and 0 elsewhere.",
           .support = Elementwise(kNumbers, kWideUnsigned).NotOn310P(), .odd_const = "selfRef",
           .scalar_header = "eq_scalar")) {
  const auto [a, b] = Compared(self, other);
  Store(out, Equal(a, b));
}

FH_BINARY(NeTensor, NeScalar,
          (.header = "ne_tensor", .meaning = "1 where self differs from other, and 0 elsewhere.",
           .support = Elementwise(kNumbers, kWideUnsigned).NotOn310P(), .scalar_header = "ne_scalar")) {
  const auto [a, b] = Compared(self, other);
  Store(out, Not(Equal(a, b)));
}

FH_OPERATOR(Equal,
            ("equal", "Whether self and other have one shape and equal elements.",
             Takes(kReals + kWideUnsigned).OfAnyRank()),
            (In, self), (In, other), (Out, out)) {
  const size_t rank = self.rank();
  StoreAnyKind(Single(out, rank), self.HasShape(other.shape())
                                      ? Not(Max(Not(Equal(self, other)), LastAxes(rank, rank)))
                                      : Coordinate(call, Single(out, rank).shape(), 0));
}

FH_OPERATOR(IsFinite, ("isfinite", "Whether self is neither infinite nor NaN.", kClassified.NotOn310P()),
            (In, self), (Out, out, Takes(kBool))) {
  Store(out, kInfinity > Abs(AsInexact(self)));
}

FH_OPERATOR(IsInf,
            (.header = "is_inf", .meaning = "Whether x is infinite.",
             .support = Elementwise(kReals).NotOn910(), .odd_const = "out"),
            (In, x), (Out, out, Takes(kBool))) {
  Store(out, Equal(Abs(AsInexact(x)), kInfinity));
}

FH_OPERATOR(IsPosInf, ("isposinf", "Whether self is +infinity.", kClassified.NotOn910()), (In, self),
            (Out, out, Takes(kBool))) {
  Store(out, Equal(AsInexact(self), kInfinity));
}

FH_OPERATOR(IsNegInf, ("isneginf", "Whether self is -infinity.", kClassified.NotOn910()), (In, self),
            (Out, out, Takes(kBool))) {
  Store(out, Equal(AsInexact(self), -kInfinity));
}

FH_OPERATOR(Signbit,
            ("signbit", "Whether self has its sign bit set, as -0.0 has.",
             Elementwise(kReals + kWideUnsigned).NotOn310P()),
            (In, self), (Out, out, Takes(kBool))) {
  const DType bits = self.width() == 2 ? DType::kI16 : self.width() == 4 ? DType::kI32 : DType::kI64;
  Store(out, 0 > (IsWhole(self.dtype) ? self : Seen(self, {self.origin, bits, self.axes})));
}

FH_OPERATOR(IsClose,
            ("isclose", "Whether self equals other, or is within atol + rtol * abs(other) of a finite one.",
             Elementwise(kReals)),
            (In, self), (In, other), (Double, rtol), (Double, atol), (Flag, equalNan),
            (Out, out, Takes(kBool))) {
  FH_REQUIRE(rtol >= 0 && atol >= 0, "rtol is {} and atol is {}, but neither may be negative", rtol, atol);
  const Expr error = Abs(AsInexact(self) - AsInexact(other));
  const Expr is_near = (kInfinity > error) & (Abs(AsInexact(other)) * rtol + atol >= error);
  const Expr is_close = Maximum(Equal(self, other), is_near);
  Store(out, equalNan ? Maximum(is_close, IsNan(self) & IsNan(other)) : is_close);
}

FH_UNARY(LogicalNot, ("logical_not", "1 where self is zero, and 0 elsewhere.", Elementwise(kReals))) {
  Store(out, Not(self));
}

FH_UNARY(LogicalAnd, ("logical_and", "1 where neither is zero, and 0 elsewhere.", Elementwise(kNumbers)),
         (In, other)) {
  Store(out, Truth(self) & Truth(other));
}

FH_UNARY(LogicalOr,
         ("logical_or", "0 where both are zero, and 1 elsewhere.", Elementwise(kNumbers).Casting()),
         (In, other)) {
  Store(out, Maximum(Truth(self), Truth(other)));
}

FH_OPERATOR(LogicalXor, ("logical_xor", "1 where just one is zero, and 0 elsewhere.", Elementwise(kNumbers)),
            (In, self), (In, other), (Out, out)) {
  Store(out, Truth(self) ^ Truth(other));
}

FH_OPERATOR(BitwiseNot,
            ("bitwise_not", "~self, or for a bool, its opposite.",
             Takes(kBool + kIntegers).OfAnyRank().Tolerating(kWideUnsigned)),
            (In, self), (Out, out)) {
  StoreAlike(out, self.dtype == DType::kBool ? Not(self) : -self - 1);
}

FH_BINARY(BitwiseAndTensor, BitwiseAndScalar,
          (.header = "bitwise_and_tensor", .meaning = "self & other.", .support = kBits,
           .odd_const = "selfRef", .scalar_header = "bitwise_and_scalar")) {
  Store(out, self & Beside(self, other));
}

FH_BINARY(BitwiseOrTensor, BitwiseOrScalar,
          (.header = "bitwise_or_tensor", .meaning = "self | other.", .support = kBits,
           .scalar_header = "bitwise_or_scalar")) {
  Store(out, self | Beside(self, other));
}

FH_BINARY(BitwiseXorTensor, BitwiseXorScalar,
          (.header = "bitwise_xor_tensor", .meaning = "self ^ other.", .support = kBits,
           .scalar_header = "bitwise_xor_scalar")) {
  Store(out, self ^ Beside(self, other));
}

constexpr Support kShifted = Elementwise(kIntegers + kWideUnsigned).NotOnOlder();

FH_OPERATOR(LeftShift, ("left_shift", "self << shiftBits.", kShifted), (In, self), (In, shiftBits),
            (Out, out)) {
  Store(out, self << shiftBits);
}

FH_OPERATOR(LeftShifts, ("left_shift", "self << shiftBits.", kShifted), (In, self),
            (NumberOperand, shiftBits), (Out, out)) {
  Store(out, self << Beside(self, shiftBits));
}

FH_OPERATOR(RightShift, ("right_shift", "input >> shiftBits, which keeps the sign.", kShifted), (In, input),
            (In, shiftBits), (Out, out)) {
  Store(out, input >> shiftBits);
}

FH_OPERATOR(SWhere,
            ("s_where", "self where the condition holds, and other elsewhere.", Elementwise(kStandard)),
            (In, condition, Takes(kBool + DTypeSet{DType::kU8})), (In, self), (In, other), (Out, out)) {
  Store(out, Where(condition, self, other));
}

FH_OPERATOR(InplaceMaskedFillScalar,
            ("masked_fill_scalar", "Sets selfRef to `value` where `mask` is true.",
             Elementwise(kBasic - DTypeSet{DType::kU8})),
            (InOut, selfRef), (In, mask, Takes(kBool)), (Number, value)) {
  Store(selfRef, Where(mask, ConstantOf(call, value, selfRef.dtype), selfRef));
}

FH_OPERATOR(InplaceMaskedFillTensor,
            ("masked_fill_tensor", "Sets selfRef to the one element of `value` where `mask` is true.",
             Elementwise(kBasic - DTypeSet{DType::kU8}).NotOn310P()),
            (InOut, selfRef), (In, mask, Takes(kBool)), (In, value)) {
  Store(selfRef, Where(mask, As(Single(value), selfRef.dtype), selfRef));
}

FH_UNARY(NanToNum,
         ("nan_to_num", "self, with these numbers for NaN and the two infinities.",
          Takes(kReals - kFloat64).OfAnyRank().NotOnOlder()),
         (Float, nan), (Float, posinf), (Float, neginf)) {
  const Expr x = self;
  StoreAlike(out, IsWhole(x.dtype) ? x
                                   : Where(Equal(x, kInfinity), posinf,
                                           Where(Equal(x, -kInfinity), neginf, Where(Equal(x, x), x, nan))));
}

}  // namespace foothill::ops
