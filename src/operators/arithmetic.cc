// Sums, products and comparisons of elements.
#include "ops/declare.h"
#include "ops/scalar_rules.h"

namespace foothill::ops {

FH_BINARY(Add, Adds,
          (.header = "add", .meaning = "self + alpha * other.", .support = Takes(kNumbers),
           .odd_const = "selfRef"),
          (Number, alpha)) {
  Store(out, self + Scaled(Addend(other, self, out), alpha, self));
}

FH_BINARY(Sub, Subs, ("sub", "self - alpha * other.", Takes(kNumbers)), (Number, alpha)) {
  Store(out, self - Scaled(Addend(other, self, out), alpha, self));
}

FH_BINARY(Div, Divs, ("div", "self / other. That of integers is a float32.", Takes(kNumbers).NotOn310P())) {
  Store(out, Quotient(self, other));
}

FH_BINARY(Mul, Muls, ("mul", "self * other.", Takes(kNumbers))) {
  // The vendor skips the test of out's kind in one form, and which one it is depends on the chip.
  const bool takes_any = (call.profile() == Profile::k950) == std::same_as<Other, Tensor>;
  const Expr product = self * Factor(other, self, out);
  takes_any ? StoreAnyKind(out, product) : Store(out, product);
}

FH_BINARY(GtTensor, GtScalar,
          (.header = "gt_tensor",
           .meaning = "1 where self > other, and 0 elsewhere. Only out may be complex.",
           .support = Takes(kStandard), .odd_const = "selfRef", .scalar_header = "gt_scalar",
           .scalar_odd_const = "")) {
  const auto [a, b] = Compared(self, other);
  Store(out, a > b);
}

FH_BINARY(EqTensor, EqScalar,
          (.header = "eq_tensor", .meaning = "1 where self equals other, and 0 elsewhere.",
           .support = Takes(kNumbers, kWideUnsigned).NotOn310P(), .odd_const = "selfRef",
           .scalar_header = "eq_scalar")) {
  const auto [a, b] = Compared(self, other);
  Store(out, Equal(a, b));
}

FH_OPERATOR(Clamp,
            ("clamp", "min(max(self, clipValueMin), clipValueMax). One of the two may be null.",
             Takes(kReals - kBool).Tolerating(kBool)),
            (In, self), (OptionalNumber, clipValueMin), (OptionalNumber, clipValueMax), (Out, out)) {
  FH_REQUIRE(clipValueMin || clipValueMax, "clipValueMin and clipValueMax are both null");
  const Expr raised = clipValueMin ? Maximum(self, Beside(self, *clipValueMin)) : self;
  Store(out, clipValueMax ? Minimum(raised, Beside(self, *clipValueMax)) : raised);
}

FH_OPERATOR(ClampMin, ("clamp", "max(self, clipValueMin).", Takes(kReals - kBool)), (In, self),
            (Number, clipValueMin), (Out, out)) {
  Store(out, Maximum(self, Beside(self, clipValueMin)));
}

FH_UNARY(ClampMax,
         (.header = "clamp", .meaning = "min(self, clipValueMax).", .support = Takes(kReals - kBool),
          .odd_const = "selfRef"),
         (Number, clipValueMax)) {
  Store(out, Minimum(self, Beside(self, clipValueMax)));
}

}  // namespace foothill::ops
