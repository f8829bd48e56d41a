// Circular and hyperbolic functions, and their inverses. Those of integers are computed in float32.
#include <numbers>

#include "operators/schema/declare.h"

namespace foothill::ops {

// In factors, since 1 - x^2 would lose its precision near 1.
static Expr OtherLeg(const Expr& x) { return Sqrt((1 - x) * (1 + x)); }

static Expr AngleOfPoint(const Tensor& y, const Tensor& x) {
  const DType dtype = Promoted(y.dtype, x.dtype);
  return Atan2(AsInexact(As(y, dtype)), AsInexact(As(x, dtype)));
}

FH_UNARY(Sin, ("sin", "The sine of self.", Elementwise(kNumbers))) { Store(out, Sin(AsInexact(self))); }

FH_UNARY(Cos, ("cos", "The cosine of self.", Elementwise(kNumbers).NotOn950())) {
  Store(out, Cos(AsInexact(self)));
}

FH_UNARY(Tan, (.header = "tan", .meaning = "The tangent of self.",
               .support = Elementwise(kNumbers).NotOn950(), .odd_const = "selfRef")) {
  Store(out, Tan(AsInexact(self)));
}

FH_UNARY(Sinc, ("sinc", "sin(pi self) / (pi self), and 1 for 0.", Elementwise(kReals).NotOn310P())) {
  const Expr angle = AsInexact(self) * std::numbers::pi;
  Store(out, Where(Equal(angle, 0), 1, Sin(angle) / angle));
}

FH_UNARY(Asin, ("asin", "The inverse sine of self.", Elementwise(kReals))) {
  const Expr x = AsInexact(self);
  Store(out, Atan2(x, OtherLeg(x)));
}

FH_UNARY(Acos, ("acos", "The inverse cosine of self.", Elementwise(kReals).NotOn950())) {
  const Expr x = AsInexact(self);
  Store(out, Atan2(OtherLeg(x), x));
}

FH_UNARY(Atan, ("atan", "The inverse tangent of self.", Elementwise(kReals))) {
  Store(out, Atan2(AsInexact(self), 1));
}

FH_OPERATOR(Atan2, ("atan2", "The angle of the point (other, self), from -pi to pi.", Elementwise(kReals)),
            (In, self), (In, other), (Out, out)) {
  Store(out, AngleOfPoint(self, other));
}

FH_OPERATOR(InplaceAtan2,
            (.header = "atan2", .meaning = "Sets selfRef to the angle of the point (other, selfRef).",
             .support = Elementwise(kReals), .odd_const = "other"),
            (InOut, selfRef), (In, other)) {
  Store(selfRef, AngleOfPoint(selfRef, other));
}

FH_UNARY(Sinh, ("sinh", "The hyperbolic sine of self.", Elementwise(kNumbers).NotOn950())) {
  Store(out, Sinh(AsInexact(self)));
}

FH_UNARY(Cosh, ("cosh", "The hyperbolic cosine of self.", Elementwise(kNumbers).NotOn950())) {
  Store(out, Cosh(AsInexact(self)));
}

FH_UNARY(Tanh, ("tanh", "The hyperbolic tangent of self.", Elementwise(kReals - kFloat64).NotOn310P())) {
  Store(out, Tanh(AsInexact(self)));
}

FH_UNARY(Asinh, ("asinh", "The inverse hyperbolic sine of self.", Elementwise(kNumbers).NotOn950())) {
  Store(out, Asinh(AsInexact(self)));
}

FH_UNARY(Acosh, ("acosh", "The inverse hyperbolic cosine of self.", Elementwise(kNumbers).NotOn950())) {
  Store(out, Acosh(AsInexact(self)));
}

FH_UNARY(Atanh, ("atanh", "The inverse hyperbolic tangent of self.", Elementwise(kNumbers).NotOn950())) {
  Store(out, Atanh(AsInexact(self)));
}

}  // namespace foothill::ops
