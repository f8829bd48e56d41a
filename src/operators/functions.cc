// The functions of elementary mathematics. Those of integers are computed in float32, unless they are exact.
#include "ops/declare.h"
#include "ops/scalar_rules.h"

namespace foothill::ops {

FH_OPERATOR(Abs,
            ("abs", "The magnitude of self.",
             Takes(kNumbers - DTypeSet{DType::kC128} + DTypeSet{DType::kC32})),
            (In, self), (Out, out, Takes(kReals))) {
  Store(out, Info(self.dtype).kind == Kind::kComplex ? As(Abs(Widened(self)), DType::kF32) : Abs(self));
}

FH_UNARY(Neg, ("neg", "-self.",
               Takes(kFloats + kFloat64 + kComplex + kIndices + DTypeSet{DType::kI8}).NotOn310P())) {
  Store(out, -self);
}

FH_OPERATOR(Sign,
            ("sign", "self / abs(self), and 0 for 0 or a real NaN.",
             Takes(kFloats + kFloat64 + kComplex + kIndices + kBool).NotOnOlder()),
            (In, self), (Out, result)) {
  if (Info(self.dtype).kind == Kind::kComplex)
    return Store(result, Where(Equal(self, 0), self, self / Abs(self)));
  Store(result, As(self > 0, self.dtype) - As(0 > self, self.dtype));
}

FH_UNARY(Sqrt, ("sqrt", "The square root of self.", Takes(kNumbers).NotOn310P())) {
  Store(out, Sqrt(AsInexact(self)));
}

FH_UNARY(Rsqrt, ("rsqrt", "1 / sqrt(self).", Takes(kNumbers))) { Store(out, 1 / Sqrt(AsInexact(self))); }

FH_UNARY(Reciprocal, (.header = "reciprocal", .meaning = "1 / self.", .support = Takes(kNumbers),
                      .odd_const = "selfRef")) {
  Store(out, 1 / AsInexact(self));
}

FH_UNARY(Log1p, ("log1p", "log(1 + self).", Takes(kReals))) { Store(out, Log1p(AsInexact(self))); }

FH_UNARY(Exp, ("exp", "e to the power of self.",
               Takes(kFloats + kFloat64 + kComplex + kBool + DTypeSet{DType::kI64}).NotOnOlder())) {
  Store(out, Exp(AsInexact(self)));
}

FH_UNARY(Log, ("log", "The natural logarithm of self.", Takes(kNumbers).NotOnOlder())) {
  Store(out, Log(AsInexact(self)));
}

FH_UNARY(Sin, ("sin", "The sine of self.", Takes(kNumbers))) { Store(out, Sin(AsInexact(self))); }

FH_UNARY(Cos, ("cos", "The cosine of self.", Takes(kNumbers).NotOn950())) {
  Store(out, Cos(AsInexact(self)));
}

FH_UNARY(Tanh, ("tanh", "The hyperbolic tangent of self.", Takes(kReals - kFloat64).NotOn310P())) {
  Store(out, Tanh(AsInexact(self)));
}

FH_OPERATOR(PowTensorTensor, ("pow_tensor_tensor", "self to the power of exponent.", Takes(kNumbers)),
            (In, self), (In, exponent), (Out, out, Takes(kStandard))) {
  Store(out, Power(self, exponent));
}

FH_OPERATOR(InplacePowTensorTensor,
            (.header = "pow_tensor_tensor", .meaning = "Raises self to the power of exponent.",
             .support = Takes(kNumbers - kBool).Tolerating(kBool), .odd_const = "self"),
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
            (.header = "pow", .meaning = "self to the power of exponent.", .support = Takes(kNumbers),
             .odd_const = "out"),
            (In, self), (Number, exponent), (Out, out, Takes(kStandard))) {
  Store(out, PowerOf(self, exponent));
}

FH_OPERATOR(InplacePowTensorScalar,
            (.header = "pow", .meaning = "Raises self to the power of exponent.",
             .support = Takes(kNumbers - kBool).Tolerating(kBool), .odd_const = "self"),
            (InOut, self), (Number, exponent)) {
  Store(self, PowerOf(self, exponent));
}

FH_OPERATOR(PowScalarTensor,
            (.header = "pow", .meaning = "self to the power of exponent.",
             .support = Takes(kNumbers - kBool).Tolerating(kBool), .odd_const = "out"),
            (Number, self), (In, exponent), (Out, out, Takes(kStandard - kBool).Tolerating(kBool))) {
  Store(out, Power(Beside(exponent, self), exponent));
}

}  // namespace foothill::ops
