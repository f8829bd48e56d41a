// Attention, whatever the operator's layout and options. It takes a block of queries at a time, so its
// workspace grows with the keys and not with their product.
#pragma once

#include "core/region.h"
#include "operators/schema/store.h"

namespace foothill::ops {

inline constexpr int kBadAttention = ACLNN_ERR_INNER_TILING_ERROR;

enum SparseMode : int64_t {
  kMaskAndBand,
  kMaskAlone,
  kCausal,
  kCausalFromTheEnd,
  kBandFromTheEnd,
  kPrefix,
  kShortPrefix,
  kSplitFromTheEnd,
  kSplitFromTheStart,
  kTreeMask
};

// Each view is [batch, heads, positions, elements]. Query head h reads key head h / (heads / key heads).
struct Attention {
  static constexpr int64_t kFar = int64_t{1} << 40;

  struct Gradients {
    View out;  // This one is given.
    View query;
    View key;
    View value;
    std::optional<View> shift;  // In float32, with extent 1 where the shift is broadcast. It is added to.
  };

  // Sets `first` and `last`.
  void SetBand(int64_t mode, int64_t before, int64_t after);
  // out = dropout(softmax(mask(scale * query key^T + shift_scale * shift))) value. A query that sees no key
  // gives zeros.
  void AddTo(Call& call) const;
  // It reads out, greatest and sum.
  void AddGradientsTo(Call& call, const Gradients& gradients) const;

  View query;
  View key;
  View value;
  View out;
  // These three are [batch, heads, queries, keys].
  std::optional<View> shift;
  std::optional<View> mask;  // A key is hidden where it is not zero.
  std::optional<View> kept;  // A weight is dropped where it is zero.
  // These are outputs with one element for each query: its greatest score, the sum of its powers once that is
  // taken off, and the log of the whole sum.
  std::optional<View> greatest;
  std::optional<View> sum;
  std::optional<View> log_sum;
  double scale = 1;
  double shift_scale = 1;
  double kept_scale = 1;
  // Query i sees keys i + first to i + last, and those below `prefix`. None is beyond kFar.
  int64_t first = -kFar;
  int64_t last = kFar;
  int64_t prefix = 0;
};

// As [B, N, S, D], from BSH, SBH, BSND or BNSD.
View ByHeads(const Tensor& tensor, std::string_view layout, int64_t heads);

// A mask or a shift as [B, N, Sq, Skv]. Its last two axes may be longer.
View ForScores(const Tensor& given, const View& view, const Shape& scores);

}  // namespace foothill::ops
