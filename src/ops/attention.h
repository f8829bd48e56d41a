// Attention, whatever the operator's layout and options. It takes a block of queries at a time, so its
// workspace grows with the keys and not with their product.
#pragma once

#include "core/region.h"
#include "ops/expr.h"

namespace foothill::ops {

// Each view is [batch, heads, positions, elements]. Query head h reads key head h / (heads / key heads).
struct Attention {
  static constexpr int64_t kFar = int64_t{1} << 40;

  // out = softmax(mask(scale * query key^T + shift)) value. A query that sees no key gives zeros.
  void AddTo(Call& call) const;

  View query;
  View key;
  View value;
  View out;
  // These two are [batch, heads, queries, keys].
  std::optional<View> shift;
  std::optional<View> mask;     // A key is hidden where it is not zero.
  std::optional<View> log_sum;  // An output with one element for each query: the log of its sum of powers.
  double scale = 1;
  // Query i sees keys i + first to i + last. Neither is beyond kFar.
  int64_t first = -kFar;
  int64_t last = kFar;
};

}  // namespace foothill::ops
