#include "operators/schema/expr.h"

#include "plan/primitives.h"

namespace foothill::ops {
namespace {

using Value = Builder::Value;
constexpr Value kNoValue = Builder::kNoValue;

void RequireBroadcast(const View& a, const View& b) {
  for (size_t back = 1; back <= std::min(a.rank(), b.rank()); ++back) {
    const int64_t x = a.extent(a.rank() - back);
    const int64_t y = b.extent(b.rank() - back);
    FH_REQUIRE(x == y || x == 1 || y == 1, "the shapes {} and {} do not broadcast together", a.shape(),
               b.shape());
  }
}

// Held in the type that `dtype` is computed in.
Value Computable(Call& call, const Expr& x, DType dtype) {
  const DType wide = primitives::Widened(dtype);
  if (x.call == nullptr) return call.builder().Constant(wide, Scalar::Of(x.literal).As(wide));
  // A 16-bit float that meets a wider one stays unrounded, as if its own operands had been widened first.
  const bool keeps_digits = x.dtype == dtype || (Info(x.dtype).kind == Kind::kFloat && dtype == wide);
  return call.builder().Convert(keeps_digits ? x.value : As(x, dtype).value, wide);
}

template <class Primitive>
Expr Apply(Call& call, DType dtype, const std::array<Value, 3>& sources) {
  constexpr bool kCompares = Primitive::kCompares;
  constexpr uint8_t kIndex = primitives::IndexOf<Primitive>();
  const DType wide = primitives::Widened(dtype);
  FH_CHECK(primitives::kFacts[kIndex].dtypes.contains(wide), kBadDType, "there is no {} of {}",
           Primitive::kName, dtype);
  return {call, call.builder().Apply(kIndex, kCompares ? DType::kBool : wide, sources),
          kCompares ? DType::kBool : dtype};
}

template <class Primitive>
Expr Unary(const Expr& x) {
  return Apply<Primitive>(*x.call, x.dtype, {Computable(*x.call, x, x.dtype), kNoValue, kNoValue});
}

DType Meet(const Expr& a, const Expr& b) {
  if (a.call == nullptr || b.call == nullptr) return a.call == nullptr ? b.dtype : a.dtype;
  RequireBroadcast(a.form(), b.form());
  return Promoted(a.dtype, b.dtype);
}

template <class Primitive>
Expr Binary(const Expr& a, const Expr& b) {
  Call& call = a.call != nullptr ? *a.call : *b.call;
  const DType dtype = Meet(a, b);
  return Apply<Primitive>(call, dtype, {Computable(call, a, dtype), Computable(call, b, dtype), kNoValue});
}

Expr Folded(Combiner combiner, const Expr& x, AxisSet axes) {
  return {*x.call, x.call->builder().Fold(combiner, Computable(*x.call, x, x.dtype), axes), x.dtype};
}

}  // namespace

Expr operator+(const Expr& a, const Expr& b) { return Binary<primitives::Add>(a, b); }
Expr operator-(const Expr& a, const Expr& b) { return Binary<primitives::Subtract>(a, b); }
Expr operator*(const Expr& a, const Expr& b) { return Binary<primitives::Multiply>(a, b); }
Expr operator/(const Expr& a, const Expr& b) { return Binary<primitives::Divide>(a, b); }
Expr operator>(const Expr& a, const Expr& b) { return Binary<primitives::Greater>(a, b); }
Expr operator-(const Expr& x) { return Unary<primitives::Negate>(x); }
Expr Exp(const Expr& x) { return Unary<primitives::Exp>(x); }
Expr TimesSigmoid(const Expr& a, const Expr& x) { return Binary<primitives::TimesSigmoid>(a, x); }
Expr TimesSiluSlope(const Expr& a, const Expr& x) { return Binary<primitives::TimesSiluSlope>(a, x); }
Expr Sqrt(const Expr& x) { return Unary<primitives::Sqrt>(x); }
Expr RoundedToHf32(const Expr& x) { return Unary<primitives::RoundToHf32>(x); }
Expr Abs(const Expr& x) { return Unary<primitives::Abs>(x); }
Expr Log(const Expr& x) { return Unary<primitives::Log>(x); }
Expr Sin(const Expr& x) { return Unary<primitives::Sin>(x); }
Expr Cos(const Expr& x) { return Unary<primitives::Cos>(x); }
Expr Tanh(const Expr& x) { return Unary<primitives::Tanh>(x); }
Expr Log1p(const Expr& x) { return Unary<primitives::Log1p>(x); }
Expr Expm1(const Expr& x) { return Unary<primitives::Expm1>(x); }
Expr Erfc(const Expr& x) { return Unary<primitives::Erfc>(x); }
Expr Log2(const Expr& x) { return Unary<primitives::Log2>(x); }
Expr Log10(const Expr& x) { return Unary<primitives::Log10>(x); }
Expr Exp2(const Expr& x) { return Unary<primitives::Exp2>(x); }
Expr Tan(const Expr& x) { return Unary<primitives::Tan>(x); }
Expr Sinh(const Expr& x) { return Unary<primitives::Sinh>(x); }
Expr Cosh(const Expr& x) { return Unary<primitives::Cosh>(x); }
Expr Asinh(const Expr& x) { return Unary<primitives::Asinh>(x); }
Expr Acosh(const Expr& x) { return Unary<primitives::Acosh>(x); }
Expr Atanh(const Expr& x) { return Unary<primitives::Atanh>(x); }
Expr Erf(const Expr& x) { return Unary<primitives::Erf>(x); }
Expr Erfinv(const Expr& x) { return Unary<primitives::Erfinv>(x); }
Expr Atan2(const Expr& y, const Expr& x) { return Binary<primitives::Atan2>(y, x); }
Expr operator<<(const Expr& a, const Expr& b) { return Binary<primitives::ShiftLeft>(a, b); }
Expr operator>>(const Expr& a, const Expr& b) { return Binary<primitives::ShiftRight>(a, b); }
Expr Maximum(const Expr& a, const Expr& b) { return Binary<primitives::Maximum>(a, b); }
Expr Minimum(const Expr& a, const Expr& b) { return Binary<primitives::Minimum>(a, b); }
Expr Power(const Expr& a, const Expr& b) { return Binary<primitives::Power>(a, b); }
Expr Equal(const Expr& a, const Expr& b) { return Binary<primitives::Equal>(a, b); }

Expr operator>=(const Expr& a, const Expr& b) { return Binary<primitives::AtLeast>(a, b); }
Expr operator&(const Expr& a, const Expr& b) { return Binary<primitives::And>(a, b); }
Expr operator^(const Expr& a, const Expr& b) { return Binary<primitives::Xor>(a, b); }
Expr operator|(const Expr& a, const Expr& b) { return (a ^ b) ^ (a & b); }
Expr Floor(const Expr& x) { return IsWhole(x.dtype) ? x : Unary<primitives::Floor>(x); }
Expr Round(const Expr& x) { return IsWhole(x.dtype) ? x : Unary<primitives::Round>(x); }
Expr Trunc(const Expr& x) { return IsWhole(x.dtype) ? x : Unary<primitives::Trunc>(x); }
Expr Fmod(const Expr& a, const Expr& b) { return Binary<primitives::Fmod>(a, b); }

Expr Sign(const Expr& x) { return As(x > 0, x.dtype) - As(0 > x, x.dtype); }
Expr Softplus(const Expr& x) { return Log1p(Exp(-Abs(x))) + Maximum(x, 0); }

Expr WholeQuotient(const Expr& a, const Expr& b) {
  return IsWhole(Meet(a, b)) ? Binary<primitives::WholeQuotient>(a, b) : Trunc(a / b);
}

Expr Lerp(const Expr& a, const Expr& b, const Expr& weight) {
  const Expr distance = b - a;
  return Where(0.5 > Abs(weight), a + distance * weight, b - distance * (1 - weight));
}

Expr MultiplyAdd(const Expr& a, const Expr& b, const Expr& c) {
  Call& call = *a.call;
  const DType dtype = Promoted(Promoted(Meet(a, b), Meet(a, c)), Meet(b, c));
  return Apply<primitives::MultiplyAdd>(
      call, dtype, {Computable(call, a, dtype), Computable(call, b, dtype), Computable(call, c, dtype)});
}

Expr Where(const Expr& condition, const Expr& a, const Expr& b) {
  Call& call = *condition.call;
  const DType dtype = Meet(a, b);
  for (const Expr* side : {&a, &b}) {
    if (side->call != nullptr) RequireBroadcast(condition.form(), side->form());
  }
  return Apply<primitives::Select>(
      call, dtype,
      {As(condition, DType::kBool).value, Computable(call, a, dtype), Computable(call, b, dtype)});
}

Expr RandomBits(const Expr& position, const Expr& stream, const Expr& seed) {
  const auto bits = [&](const Expr& x) { return Computable(*position.call, x, DType::kU64); };
  return Apply<primitives::Random>(*position.call, DType::kU64, {bits(position), bits(stream), bits(seed)});
}

DType Promoted(DType a, DType b) {
  if (a == b) return a;
  const std::optional<DType> common = Promote(a, b);
  FH_CHECK(common, kBadDType, "{} and {} have no common type", a, b);
  return *common;
}

Expr As(const Expr& x, DType dtype) {
  Builder& builder = x.call->builder();
  return {*x.call, builder.Convert(builder.Convert(x.value, x.dtype), dtype), dtype};
}

Expr Widened(const Expr& x) { return As(x, primitives::Widened(x.dtype)); }

Expr AsInexact(const Expr& x) { return IsWhole(x.dtype) ? As(x, DType::kF32) : x; }

Expr ConstantOf(Call& call, const Scalar& scalar, DType dtype, bool rounds) {
  const DType wide = primitives::Widened(dtype);
  const Scalar rounded = rounds && wide != dtype ? Scalar{scalar.name, dtype, scalar.As(dtype)} : scalar;
  return {call, call.builder().Constant(wide, rounded.As(wide)), dtype};
}

Expr IntegerOf(Call& call, uint64_t bits, DType dtype) {
  return ConstantOf(call, {{"a constant"}, dtype, std::bit_cast<ElementBytes>(std::array<uint64_t, 2>{bits})},
                    dtype);
}

Expr Coordinate(Call& call, const Shape& shape, size_t axis) {
  return {call, call.builder().Coordinate(shape, axis), DType::kI64};
}

Expr Sum(const Expr& x, AxisSet axes) { return Folded(Combiner::kSum, x, axes); }

Expr Product(const Expr& x, AxisSet axes) {
  const Expr product = Folded(Combiner::kProduct, x, axes);
  return x.form().empty() ? product + 1 : product;
}

Expr Max(const Expr& x, AxisSet axes) {
  FH_CHECK(Info(x.dtype).kind != Kind::kComplex, kBadDType, "there is no maximum of {}", x.dtype);
  return Folded(Combiner::kMax, x, axes);
}

Expr Min(const Expr& x, AxisSet axes) { return As(Reversed(Max(Reversed(x), axes)), x.dtype); }

Expr VectorNorm(const Expr& x, double p, AxisSet axes) {
  if (p == 2 || x.form().empty()) return Sqrt(Sum(x * x, axes));
  if (p == 1) return Sum(Abs(x), axes);
  if (p == 0) return Sum(1 - As(Not(x), x.dtype), axes);
  if (std::isinf(p)) return (p > 0 ? Max : Min)(Abs(x), axes);
  return Power(Sum(Power(Abs(x), p), axes), 1 / p);
}

Expr Reversed(const Expr& x) { return IsWhole(x.dtype) ? -Widened(x) - 1 : -x; }

AxisSet AxesOf(const char* name, Ints dims, size_t rank) {
  AxisSet axes = 0;
  for (const size_t axis : DistinctAxesOf(name, dims, std::max<size_t>(rank, 1))) axes |= AxisSet{1} << axis;
  return axes;
}

AxisSet AxesOrAll(const char* name, Ints dims, size_t rank) {
  return dims.empty() ? LastAxes(rank, rank) : AxesOf(name, dims, rank);
}

}  // namespace foothill::ops
