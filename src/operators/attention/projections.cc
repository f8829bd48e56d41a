// What comes between a layer's projection and its attention.
#include <cmath>

#include "operators/schema/declare.h"

namespace foothill::ops {

FH_OPERATOR(TransformBiasRescaleQkv,
            ("Adds the bias to [batch, tokens, 3 * hidden], and gives each third as [batch, heads, tokens, "
             "width]. The query is divided by the root of that width.",
             Takes(kFloats).NotOnOlder(), Torch("_transform_bias_rescale_qkv"), OddConst("qOut kOut vOut")),
            (In, qkv, Rank(3)), (In, qkvBias, SameDType("qkv")), (Int64, numHeads, Between(1, INT32_MAX)),
            (Out, qOut), (Out, kOut), (Out, vOut)) {
  FH_REQUIRE(qkv.extent(2) % (3 * numHeads) == 0,
             "qkv has shape {}, whose rows do not hold three times {} heads", qkv.shape(), numHeads);
  const int64_t width = qkv.extent(2) / 3 / numHeads;
  const auto third = [&](int64_t which) {
    const auto of = [&](const Value& x) {
      return SwapAxes(Select(Unflatten(x, 2, {3, numHeads, width}), 2, which), 1, 2);
    };
    return of(qkv) + of(InShape(qkvBias, {1, 1, qkv.extent(2)}));
  };
  Store(qOut, third(0) / std::sqrt(width));
  Store(kOut, third(1));
  Store(vOut, third(2));
}

}  // namespace foothill::ops
