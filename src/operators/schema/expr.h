// Arithmetic, as an operator writes it: on whole tensors, with the vendor's rules for shapes and dtypes.
// Nothing is computed until it is stored, and then a whole expression is one pass over memory.
#pragma once

#include "operators/schema/call.h"

namespace foothill::ops {

// Its value is held in a wider type if `dtype` is a narrow one, and is rounded when it is converted or
// stored.
struct Expr {
  Expr(const Tensor& tensor) : Expr(*tensor.call, tensor) {}
  Expr(Call& owner, const View& view) : Expr(owner, owner.builder().Load(view), view.dtype) {}
  Expr(Call& owner, Builder::Value held, DType type) : call(&owner), value(held), dtype(type) {}
  // A number in the source takes the dtype of what it is combined with.
  Expr(double number) : literal(number) {}

  const View& form() const { return call->builder().form(value); }

  Call* call = nullptr;
  Builder::Value value = Builder::kNoValue;
  DType dtype = DType::kF64;
  double literal = 0;
};

inline constexpr double kInfinity = std::numeric_limits<double>::infinity();

// Shapes broadcast and dtypes are promoted, or the call is refused.
Expr operator+(const Expr& a, const Expr& b);
Expr operator-(const Expr& a, const Expr& b);
Expr operator*(const Expr& a, const Expr& b);
Expr operator/(const Expr& a, const Expr& b);
Expr operator-(const Expr& x);
Expr operator>(const Expr& a, const Expr& b);
Expr operator>=(const Expr& a, const Expr& b);
// Bit by bit.
Expr operator&(const Expr& a, const Expr& b);
Expr operator^(const Expr& a, const Expr& b);
Expr operator|(const Expr& a, const Expr& b);
Expr operator<<(const Expr& a, const Expr& b);
Expr operator>>(const Expr& a, const Expr& b);
Expr Where(const Expr& condition, const Expr& a, const Expr& b);
// a * b + c, for floats.
Expr MultiplyAdd(const Expr& a, const Expr& b, const Expr& c);
Expr Exp(const Expr& x);
Expr TimesSigmoid(const Expr& a, const Expr& x);
Expr TimesSiluSlope(const Expr& a, const Expr& x);
Expr Sqrt(const Expr& x);
Expr Abs(const Expr& x);  // That of a complex number is complex too.
Expr RoundedToHf32(const Expr& x);
Expr Log(const Expr& x);
Expr Sin(const Expr& x);
Expr Cos(const Expr& x);
Expr Tanh(const Expr& x);
Expr Log1p(const Expr& x);
Expr Expm1(const Expr& x);
Expr Erfc(const Expr& x);
Expr Log2(const Expr& x);
Expr Log10(const Expr& x);
Expr Exp2(const Expr& x);
Expr Tan(const Expr& x);
Expr Sinh(const Expr& x);
Expr Cosh(const Expr& x);
Expr Asinh(const Expr& x);
Expr Acosh(const Expr& x);
Expr Atanh(const Expr& x);
Expr Erf(const Expr& x);
Expr Erfinv(const Expr& x);
Expr Atan2(const Expr& y, const Expr& x);
Expr Maximum(const Expr& a, const Expr& b);
Expr Minimum(const Expr& a, const Expr& b);
Expr Power(const Expr& a, const Expr& b);
Expr Equal(const Expr& a, const Expr& b);
inline Expr Not(const Expr& x) { return Equal(x, 0); }
inline Expr IsNan(const Expr& x) { return Not(Equal(x, x)); }
// 0 for 0 or NaN.
Expr Sign(const Expr& x);
// log(1 + exp(x)), with no overflow.
Expr Softplus(const Expr& x);
// These three leave an integer as it is.
Expr Floor(const Expr& x);
Expr Round(const Expr& x);
Expr Trunc(const Expr& x);
Expr Fmod(const Expr& a, const Expr& b);
// a / b, rounded towards zero.
Expr WholeQuotient(const Expr& a, const Expr& b);
// a + (b - a) * weight, which is exact at both ends.
Expr Lerp(const Expr& a, const Expr& b, const Expr& weight);

inline bool IsWhole(DType dtype) { return Info(dtype).kind < Kind::kFloat; }
DType Promoted(DType a, DType b);
// As Cast converts.
Expr As(const Expr& x, DType dtype);
// In the type that it is computed in, such as float32 for float16.
Expr Widened(const Expr& x);
// Integers and bools become float32.
Expr AsInexact(const Expr& x);
// A scalar as a value of `dtype`. Unless `rounds`, it keeps the precision of the type that `dtype` is
// computed in.
Expr ConstantOf(Call& call, const Scalar& scalar, DType dtype, bool rounds = true);
// Unlike a number in the source, it keeps all 64 bits.
Expr IntegerOf(Call& call, uint64_t bits, DType dtype = DType::kU64);
// The position along one axis of this shape, as an int64.
Expr Coordinate(Call& call, const Shape& shape, size_t axis);
// 64 bits that depend only on the three, which are integers.
Expr RandomBits(const Expr& position, const Expr& stream, const Expr& seed);

// The axes stay, with extent 1.
Expr Sum(const Expr& x, AxisSet axes);
Expr Product(const Expr& x, AxisSet axes);
Expr Max(const Expr& x, AxisSet axes);
Expr Min(const Expr& x, AxisSet axes);
Expr VectorNorm(const Expr& x, double p, AxisSet axes);
// Its order is the reverse of x's, and it is its own inverse.
Expr Reversed(const Expr& x);

// The axes that `dims` names, each at most once. A tensor of rank 0 counts as having one.
AxisSet AxesOf(const char* name, Ints dims, size_t rank);
// With no `dims`, all axes.
AxisSet AxesOrAll(const char* name, Ints dims, size_t rank);
inline AxisSet AxisSetOf(Name name, int64_t dim, size_t rank) {
  return AxisSet{1} << AxisOf(name, dim, std::max<size_t>(rank, 1));
}
inline AxisSet LastAxes(size_t count, size_t rank) { return ((AxisSet{1} << count) - 1) << (rank - count); }

}  // namespace foothill::ops
