// Attention, whatever the operator's layout and options. It takes a block of queries at a time, so its
// workspace grows with the keys and not with their product.
#pragma once

#include "operators/schema/tensor.h"

namespace foothill::ops {

// Each value is [batch, heads, tokens, elements]. Query head h reads key head h / (heads / key heads).
struct Attention {
  static constexpr int64_t kFar = int64_t{1} << 40;

  struct Results {
    Value out;  // In the dtype of the query.
    // These have one element for each query: its greatest score, the sum of its powers once that is taken
    // off, and the log of the whole sum.
    Value greatest;
    Value sum;
    Value log_sum;
  };
  struct Gradients {
    Value query;
    Value key;
    Value value;
    Value shift;
  };

  // out = dropout(softmax(mask(scale * query key^T + shift_scale * shift))) value. A query that sees no key
  // gives zeros.
  Results Forward() const;
  // `saved` needs no log_sum.
  Gradients Backward(const Value& gradient, const Results& saved) const;

  Value query;
  Value key;
  Value value;
  // These three may be missing, and are [batch, heads, queries, keys]. A shift's batch and queries may be 1.
  Value shift;
  Value mask;  // A key is hidden where it is not zero.
  Value kept;  // A weight is dropped where it is zero.
  double scale = 1;
  double shift_scale = 1;
  double kept_scale = 1;
  // Query i sees keys i + first to i + last, and those below its sequence's prefix, if there are any. None of
  // these is beyond kFar.
  int64_t first = -kFar;
  int64_t last = kFar;
  std::vector<int64_t> prefixes;
};

}  // namespace foothill::ops
