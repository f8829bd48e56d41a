// The functions of elementary mathematics. Those of integers are computed in float32, unless they are exact.
#include <numbers>

#include "operators/schema/declare.h"
#include "operators/schema/scalar_rules.h"

namespace foothill::ops {

FH_OPERATOR(Abs,
            ("abs", "The magnitude of self.",
             Takes(kNumbers - DTypeSet{DType::kC128} + DTypeSet{DType::kC32}).OfAnyRank()),
            (In, self), (Out, out, Takes(kReals))) {
  Store(out, Info(self.dtype).kind == Kind::kComplex ? As(Abs(Widened(self)), DType::kF32) : Abs(self));
}

FH_UNARY(
    Neg,
    ("neg", "-self.",
     Elementwise(kFloats + kFloat64 + kComplex + kIndices + DTypeSet{DType::kI8}).Casting().NotOn310P())) {
  Store(out, -self);
}

FH_OPERATOR(Sign,
            ("sign", "self / abs(self), and 0 for 0 or a real NaN.",
             Takes(kFloats + kFloat64 + kComplex + kIndices + kBool).OfAnyRank().NotOnOlder()),
            (In, self), (Out, result)) {
  if (Info(self.dtype).kind == Kind::kComplex)
    return Store(result, Where(Equal(self, 0), self, self / Abs(self)));
  Store(result, Sign(self));
}

FH_UNARY(Sqrt, ("sqrt", "The square root of self.", Elementwise(kNumbers).NotOn310P())) {
  Store(out, Sqrt(AsInexact(self)));
}

FH_UNARY(Rsqrt, ("rsqrt", "1 / sqrt(self).", Elementwise(kNumbers))) {
  Store(out, 1 / Sqrt(AsInexact(self)));
}

FH_UNARY(Reciprocal, (.header = "reciprocal", .meaning = "1 / self.", .support = Elementwise(kNumbers),
                      .odd_const = "selfRef")) {
  Store(out, 1 / AsInexact(self));
}

FH_UNARY(Log1p, ("log1p", "log(1 + self).", Elementwise(kReals))) { Store(out, Log1p(AsInexact(self))); }

FH_UNARY(Exp, ("exp", "e to the power of self.",
               Elementwise(kFloats + kFloat64 + kComplex + kBool + DTypeSet{DType::kI64}).NotOnOlder())) {
  Store(out, Exp(AsInexact(self)));
}

FH_UNARY(Log, ("log", "The natural logarithm of self.", Elementwise(kNumbers).NotOnOlder())) {
  Store(out, Log(AsInexact(self)));
}

FH_UNARY(Exp2, ("exp2", "2 to the power of self.", Elementwise(kReals).NotOn310P())) {
  Store(out, Exp2(AsInexact(self)));
}

FH_UNARY(Expm1, ("expm1", "exp(self) - 1.",
                 Elementwise(kFloats + kBool + DTypeSet{DType::kI64}).Tolerating(kFloat64))) {
  Store(out, Expm1(AsInexact(self)));
}

FH_UNARY(Log2, (.header = "log2", .meaning = "The logarithm of self to base 2.",
                .support = Elementwise(kNumbers).NotOnOlder(), .odd_const = "selfRef out")) {
  Store(out,
        Info(self.dtype).kind == Kind::kComplex ? Log(self) * std::numbers::log2e : Log2(AsInexact(self)));
}

FH_UNARY(Log10, ("log10", "The logarithm of self to base 10.", Elementwise(kNumbers).NotOnOlder())) {
  Store(out, Log10(AsInexact(self)));
}

// How far the lesser is below the greater. Two equal infinities are not apart.
static Expr Shortfall(const Expr& a, const Expr& b) { return Where(Equal(a, b), 0, -Abs(a - b)); }

FH_OPERATOR(LogAddExp,
            ("logaddexp", "log(exp(self) + exp(other)), with no overflow.",
             Elementwise(kReals + kWideUnsigned)),
            (In, self), (In, other), (Out, out, Takes(kFloats))) {
  const Expr a = AsInexact(self);
  const Expr b = AsInexact(other);
  Store(out, Maximum(a, b) + Log1p(Exp(Shortfall(a, b))));
}

FH_OPERATOR(LogAddExp2,
            ("logaddexp2", "log2(2^self + 2^other), with no overflow.", Elementwise(kReals + kWideUnsigned)),
            (In, self), (In, other), (Out, out, Takes(kFloats))) {
  const Expr a = AsInexact(self);
  const Expr b = AsInexact(other);
  Store(out, Maximum(a, b) + Log1p(Exp2(Shortfall(a, b))) * std::numbers::log2e);
}

static Expr XLogY(const Expr& x, const Expr& y) {
  const DType dtype = Promoted(x.dtype, y.dtype);
  return Where(Not(x) & Equal(y, y), 0, x * Log(AsInexact(As(y, dtype))));
}

FH_BINARY(XLogYTensor, XLogYScalarOther,
          (.header = "x_log_y_tensor",
           .meaning = "self * log(other), but 0 where self is 0 and other is not NaN.",
           .support = Elementwise(kReals - kFloat64).Tolerating(kFloat64).NotOn950(),
           .scalar_header = "x_log_y_scalar_other")) {
  Store(out, XLogY(self, Beside(self, other)));
}

FH_OPERATOR(XLogYScalarSelf,
            ("x_log_y_scalar_self", "XLogYTensor, with a number for self.", Elementwise(kReals).NotOn950()),
            (NumberOperand, self), (In, other), (Out, out)) {
  Store(out, XLogY(Beside(other, self), other));
}

FH_OPERATOR(Logit,
            (.header = "logit",
             .meaning = "log(x / (1 - x)). Unless eps is negative, x is input clamped to [eps, 1 - eps].",
             .support = Elementwise(kFloats).NotOnOlder(), .odd_const = "out"),
            (In, input), (Double, eps), (Out, out)) {
  const Expr x = eps < 0 ? input : Where(eps > input, eps, Minimum(input, 1 - eps));
  Store(out, Log(x / (1 - x)));
}

FH_OPERATOR(LogitGrad,
            (.header = "logit_grad", .meaning = "The gradient of Logit at x.",
             .support = Elementwise(kFloats).NotOnOlder(), .odd_const = "out"),
            (In, x), (In, dy), (Double, eps), (Out, out)) {
  const double least = eps < 0 ? 0 : eps;
  Store(out, Where((least > x) | (x > 1 - least), eps < 0 ? std::nan("") : 0, dy / (x * (1 - x))));
}

constexpr Support kErrorFunction = Elementwise(kFloats + kFloat64 + kBool + DTypeSet{DType::kI64});

FH_UNARY(Erf, ("erf", "The error function of self.", kErrorFunction.Casting().NotOn310P())) {
  Store(out, Erf(AsInexact(self)));
}

FH_UNARY(Erfc,
         (.header = "erfc", .meaning = "1 - erf(self).", .support = kErrorFunction, .odd_const = "selfRef")) {
  Store(out, Erfc(AsInexact(self)));
}

FH_UNARY(Erfinv, (.header = "erfinv", .meaning = "The inverse error function of self.",
                  .support = Elementwise(kReals - kFloat64).NotOn310P(), .odd_const = "selfRef")) {
  Store(out, Erfinv(AsInexact(self)));
}

FH_OPERATOR(PowTensorTensor, ("pow_tensor_tensor", "self to the power of exponent.", Elementwise(kNumbers)),
            (In, self), (In, exponent), (Out, out, Takes(kStandard))) {
  Store(out, Power(self, exponent));
}

FH_OPERATOR(InplacePowTensorTensor,
            (.header = "pow_tensor_tensor", .meaning = "Raises self to the power of exponent.",
             .support = Elementwise(kNumbers - kBool).Tolerating(kBool), .odd_const = "self"),
            (InOut, self), (In, exponent)) {
  Store(self, Power(self, exponent));
}

// The usual exponents need no call of the C library.
static Expr PowerOf(const Tensor& self, const Scalar& exponent) {
  const Expr power = Beside(self, exponent);
  const Expr x = As(self, power.dtype);
  const double n = Info(exponent.dtype).kind == Kind::kComplex ? 0 : exponent.Real();
  FH_REQUIRE(n >= 0 || !IsWhole(x.dtype), "exponent is {}, but an integer has no negative power", n);
  if (n == 2 || n == 3) return n == 2 ? x * x : x * x * x;
  if (n == -1 || n == -2) return 1 / (n == -1 ? x : x * x);
  if (std::abs(n) == 0.5) return n > 0 ? Sqrt(x) : 1 / Sqrt(x);
  return n == 1 ? x : Power(x, power);
}

FH_OPERATOR(PowTensorScalar,
            (.header = "pow", .meaning = "self to the power of exponent.", .support = Elementwise(kNumbers),
             .odd_const = "out"),
            (In, self), (NumberOperand, exponent), (Out, out, Takes(kStandard))) {
  Store(out, PowerOf(self, exponent));
}

FH_OPERATOR(InplacePowTensorScalar,
            (.header = "pow", .meaning = "Raises self to the power of exponent.",
             .support = Elementwise(kNumbers - kBool).Tolerating(kBool), .odd_const = "self"),
            (InOut, self), (Number, exponent)) {
  Store(self, PowerOf(self, exponent));
}

FH_OPERATOR(PowScalarTensor,
            (.header = "pow", .meaning = "self to the power of exponent.",
             .support = Elementwise(kNumbers - kBool).Tolerating(kBool), .odd_const = "out"),
            (NumberOperand, self), (In, exponent), (Out, out, Takes(kStandard - kBool).Tolerating(kBool))) {
  Store(out, Power(Beside(exponent, self), exponent));
}

}  // namespace foothill::ops
