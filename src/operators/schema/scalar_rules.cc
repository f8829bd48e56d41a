#include "operators/schema/scalar_rules.h"

#include <bit>

namespace foothill::ops {
namespace {

bool IsOn950(const Tensor& tensor) { return tensor.call->profile() == Profile::k950; }

bool IsHalf(DType dtype) { return dtype == DType::kF16 || dtype == DType::kBF16; }

bool Holds(DType dtype, const Scalar& scalar) {
  return Scalar{scalar.name, dtype, scalar.As(dtype)}.As(DType::kC128) == scalar.As(DType::kC128);
}

bool IsOne(const Scalar& scalar) {
  constexpr ElementBytes kInteger = {1};
  if (Info(scalar.dtype).kind <= Kind::kInteger) return scalar.bytes == kInteger;
  return std::bit_cast<std::array<double, 2>>(
             scalar.As(Info(scalar.dtype).kind == Kind::kFloat ? DType::kF64 : DType::kC128)) ==
         std::array<double, 2>{1, 0};
}

DType InArithmetic(const Scalar& other, const Tensor& self, const Tensor& out) {
  const bool makes_floats = IsWhole(self.dtype) && Info(other.dtype).kind == Kind::kFloat;
  if (!makes_floats || IsOn950(self) || (other.dtype == DType::kF64 && out.dtype == DType::kF32))
    return WithScalar(self.dtype, other.dtype);
  FH_CHECK(Width(other.dtype) > 1, kBadDType, "{} is {}, in which nothing is computed", other.name,
           other.dtype);
  return other.dtype;
}

}  // namespace

DType WithScalar(DType tensor, DType scalar) {
  const Kind kind = Info(scalar).kind;
  if (kind <= Info(tensor).kind) return tensor;
  if (kind == Kind::kComplex) return tensor == DType::kF64 ? DType::kC128 : DType::kC64;
  return kind == Kind::kFloat ? DType::kF32 : Promoted(tensor, scalar);
}

Expr Addend(const Scalar& other, const Tensor& self, const Tensor& out) {
  const DType dtype = InArithmetic(other, self, out);
  const bool widens = IsOn950(self) && IsHalf(dtype) && !Holds(dtype, other);
  return ConstantOf(*self.call, other, widens ? DType::kF32 : dtype);
}

Expr Factor(const Scalar& other, const Tensor& self, const Tensor& out) {
  const DType dtype = InArithmetic(other, self, out);
  const bool widens =
      self.dtype == dtype && (dtype == DType::kBF16 || (dtype == DType::kF16 && IsOn950(self)));
  return ConstantOf(*self.call, other, widens ? DType::kF32 : dtype);
}

Expr Quotient(const Tensor& self, const Scalar& other) {
  const DType met = WithScalar(self.dtype, other.dtype);
  const DType dtype = IsWhole(met) ? DType::kF32 : met;
  const bool is_older = self.call->profile() < Profile::kA2;
  const bool keeps = !is_older && (IsOn950(self) || other.dtype == DType::kF32 ||
                                   (other.dtype == DType::kF64 && dtype == DType::kBF16));
  const Expr divisor = ConstantOf(*self.call, other, keeps && IsHalf(dtype) ? DType::kF32 : dtype);
  return IsOn950(self) && divisor.dtype == DType::kF32 ? self * (1 / divisor) : self / divisor;
}

Expr Quotient(const Tensor& self, const Tensor& other) {
  const bool is_whole = IsWhole(Promoted(self.dtype, other.dtype));
  return is_whole ? AsInexact(self) / AsInexact(other) : self / other;
}

Expr Beside(const Tensor& tensor, const Scalar& scalar) {
  return ConstantOf(*tensor.call, scalar, WithScalar(tensor.dtype, scalar.dtype), false);
}

std::pair<Expr, Expr> Compared(const Tensor& self, const Scalar& other) {
  const bool keeps =
      Info(self.dtype).kind == Kind::kFloat && other.dtype == DType::kF64 && Holds(self.dtype, other);
  const DType dtype = IsOn950(self) ? WithScalar(self.dtype, other.dtype)
                      : keeps       ? self.dtype
                                    : Promoted(self.dtype, other.dtype);
  return {self, ConstantOf(*self.call, other, dtype)};
}

std::pair<Expr, Expr> Compared(const Tensor& self, const Tensor& other) {
  if (!IsOn950(self) || (self.rank() == 0) == (other.rank() == 0)) return {self, other};
  const auto [single, full] =
      self.rank() == 0 ? std::pair(self.dtype, other.dtype) : std::pair(other.dtype, self.dtype);
  const DType dtype = Info(single).kind <= Info(full).kind ? full : Promoted(full, single);
  return {As(self, dtype), As(other, dtype)};
}

Expr Scaled(const Expr& x, const Scalar& alpha, const Tensor& self) {
  const DType dtype = Promoted(self.dtype, x.dtype);
  FH_CHECK(CanStore(alpha.dtype, dtype == DType::kBool ? DType::kI64 : dtype), kBadDType,
           "{} is {} but the operands meet in {}, which is of a lower kind", alpha.name, alpha.dtype, dtype);
  return IsOne(alpha) ? x : x * ConstantOf(*self.call, alpha, dtype, dtype == DType::kBool);
}

}  // namespace foothill::ops
