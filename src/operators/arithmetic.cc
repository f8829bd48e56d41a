// Sums, products and comparisons of elements.
#include "ops/declare.h"
#include "ops/scalar_rules.h"

namespace foothill::ops {

FH_BINARY(Add, Adds,
          (.header = "add", .meaning = "self + alpha * other.", .support = Takes(kNumbers),
           .const_self_ref = {true, true}),
          (Number, alpha)) {
  Store(out, self + Scaled(Addend(other, self, out), alpha, self));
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
           .support = Takes(kStandard), .scalar_header = "gt_scalar", .const_self_ref = {true, false})) {
  const auto [a, b] = Compared(self, other);
  Store(out, a > b);
}

}  // namespace foothill::ops
