// Sums, products and extremes of elements.
#include "operators/schema/declare.h"
#include "operators/schema/scalar_rules.h"

namespace foothill::ops {

FH_BINARY(Add, Adds,
          (.header = "add", .meaning = "self + alpha * other.", .support = Elementwise(kNumbers),
           .odd_const = "selfRef"),
          (Number, alpha)) {
  Store(out, self + Scaled(Addend(other, self, out), alpha, self));
}

FH_BINARY(Sub, Subs, ("sub", "self - alpha * other.", Elementwise(kNumbers)), (Number, alpha)) {
  Store(out, self - Scaled(Addend(other, self, out), alpha, self));
}

FH_BINARY(Div, Divs,
          ("div", "self / other. That of integers is a float32.", Elementwise(kNumbers).NotOn310P())) {
  Store(out, Quotient(self, other));
}

FH_BINARY(Mul, Muls, ("mul", "self * other.", Elementwise(kNumbers))) {
  // The vendor skips the test of out's kind in one form, and which one it is depends on the chip.
  const bool takes_any = (call.profile() == Profile::k950) == std::same_as<Other, Tensor>;
  const Expr product = self * Factor(other, self, out);
  takes_any ? StoreAnyKind(out, product) : Store(out, product);
}

FH_OPERATOR(Rsub, ("rsub", "other - alpha * self.", Elementwise(kNumbers - kBool).NotOn310P()), (In, self),
            (In, other), (Number, alpha), (Out, out)) {
  Store(out, other - Scaled(self, alpha, other));
}

FH_OPERATOR(Rsubs, ("rsub", "other - alpha * self.", Elementwise(kNumbers - kBool)), (In, self),
            (NumberOperand, other), (Number, alpha), (Out, out)) {
  const Expr minuend = Beside(self, other);
  Store(out, minuend - Scaled(As(self, minuend.dtype), alpha, self));
}

FH_UNARY(Addcmul,
         (.header = "addcmul", .meaning = "self + value * tensor1 * tensor2.",
          .support = Elementwise(kReals - kBool - kInt16).Tolerating(kBool + kInt16 + kComplex).NotOn310P(),
          .odd_const = "selfRef"),
         (In, tensor1), (In, tensor2), (Number, value)) {
  Store(out, self + Scaled(tensor1, value, tensor2) * tensor2);
}

FH_UNARY(Addcdiv,
         (.header = "addcdiv", .meaning = "self + value * tensor1 / tensor2.",
          .support = Elementwise(kFloats + kFloat64 + DTypeSet{DType::kI64}).NotOn310P(),
          .odd_const = "selfRef out"),
         (In, tensor1), (In, tensor2), (Number, value)) {
  StoreAnyKind(out, self + AsInexact(tensor1) * value.Real() / tensor2);
}

FH_UNARY(Lerp, ("lerp_tensor", "self + weight * (end - self).", Takes(kFloats).OfAnyRank()), (In, end),
         (In, weight)) {
  Store(out, Lerp(self, end, weight));
}

FH_UNARY(Lerps,
         ("lerp_scalar", "self + weight * (end - self).",
          Takes(kFloats).OfAnyRank().Tolerating(kFloat64).NotOn310P()),
         (In, end), (Number, weight)) {
  Store(out, Lerp(self, end, ConstantOf(call, weight, self.dtype, false)));
}

FH_OPERATOR(Maximum, ("maximum", "The greater of self and other, or NaN if either is.", Elementwise(kReals)),
            (In, self), (In, other), (Out, out)) {
  Store(out, Maximum(self, other));
}

FH_OPERATOR(Minimum, ("minimum", "The lesser of self and other, or NaN if either is.", Elementwise(kReals)),
            (In, self), (In, other), (Out, out)) {
  Store(out, Minimum(self, other));
}

FH_OPERATOR(Clamp,
            ("clamp", "min(max(self, clipValueMin), clipValueMax). One of the two may be null.",
             Elementwise(kReals - kBool).Tolerating(kBool)),
            (In, self), (OptionalNumber, clipValueMin), (OptionalNumber, clipValueMax), (Out, out)) {
  FH_REQUIRE(clipValueMin || clipValueMax, "clipValueMin and clipValueMax are both null");
  const Expr raised = clipValueMin ? Maximum(self, Beside(self, *clipValueMin)) : self;
  Store(out, clipValueMax ? Minimum(raised, Beside(self, *clipValueMax)) : raised);
}

FH_OPERATOR(ClampMin, ("clamp", "max(self, clipValueMin).", Elementwise(kReals - kBool)), (In, self),
            (NumberOperand, clipValueMin), (Out, out)) {
  Store(out, Maximum(self, Beside(self, clipValueMin)));
}

FH_UNARY(ClampMax,
         (.header = "clamp", .meaning = "min(self, clipValueMax).", .support = Elementwise(kReals - kBool),
          .odd_const = "selfRef"),
         (NumberOperand, clipValueMax)) {
  Store(out, Minimum(self, Beside(self, clipValueMax)));
}

FH_OPERATOR(ClampTensor, ("clamp", "Clamp, between tensors.", Elementwise(kReals - kBool).Tolerating(kBool)),
            (In, self), (OptionalIn, clipValueMin, Takes(kReals)), (OptionalIn, clipValueMax, Takes(kReals)),
            (Out, out)) {
  FH_REQUIRE(!clipValueMin.missing || !clipValueMax.missing, "clipValueMin and clipValueMax are both null");
  const Expr raised = clipValueMin.missing ? self : Maximum(self, clipValueMin);
  Store(out, clipValueMax.missing ? raised : Minimum(raised, clipValueMax));
}

FH_UNARY(ClampMinTensor, ("clamp", "max(self, clipValueMin).", Elementwise(kReals - kBool).NotOn310P()),
         (In, clipValueMin, Takes(kReals))) {
  Store(out, Maximum(self, clipValueMin));
}

FH_UNARY(ClampMaxTensor, ("clamp", "min(self, max).", Elementwise(kReals - kBool)),
         (In, max, Takes(kReals))) {
  Store(out, Minimum(self, max));
}

}  // namespace foothill::ops
