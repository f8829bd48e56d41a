#include "operators/attention/layouts.h"

#include <algorithm>

namespace foothill::ops {

void SetBand(Attention::Sequences& sequences, int64_t mode, int64_t before, int64_t after) {
  const auto near = [](int64_t tokens) {
    return std::clamp(tokens, -Attention::kFar / 2, Attention::kFar / 2);
  };
  const int64_t surplus = mode >= kCausalFromTheEnd ? sequences.keys.size() - sequences.queries.size() : 0;
  const bool is_band = mode == kMaskAndBand || mode == kBandFromTheEnd;
  if (is_band) sequences.first = surplus - near(before);
  if (mode != kMaskAlone) sequences.last = surplus + (is_band ? near(after) : 0);
}

Value ByHeads(const Tensor& tensor, std::string_view layout, int64_t heads) {
  const bool is_merged = layout.ends_with('H');
  FH_CHECK(tensor.rank() == layout.size() && heads > 0 &&
               (is_merged ? tensor.extent(2) % heads == 0 : tensor.extent(layout.find('N')) == heads),
           kBadAttention, "{} has shape {}, which is not {} with {} heads", tensor.name, tensor.shape(),
           layout, heads);
  FH_CHECK(std::ranges::max(tensor.shape()) < Attention::kFar / 4, kBadAttention,
           "{} has shape {}, which is over the limit of 2^38", tensor.name, tensor.shape());
  Value x = is_merged ? Unflatten(tensor, 2, {heads, tensor.extent(2) / heads}) : tensor;
  if (layout == "SBH") x = SwapAxes(x, 0, 1);
  return layout == "BNSD" ? x : SwapAxes(x, 1, 2);
}

Value InLayout(Value by_heads, std::string_view layout) {
  if (layout != "BNSD") by_heads = SwapAxes(by_heads, 1, 2);
  if (layout == "SBH") by_heads = SwapAxes(by_heads, 0, 1);
  return layout.ends_with('H') ? Flatten(by_heads, 2) : by_heads;
}

Value ForScores(const Tensor& given, const Value& x, const Shape& scores) {
  const auto fits = [&](size_t axis) { return x.extent(axis) == 1 || x.extent(axis) == scores[axis]; };
  FH_CHECK(x.rank() == 4 && fits(0) && fits(1) && x.extent(2) >= scores[2] && x.extent(3) >= scores[3],
           kBadAttention, "{} has shape {}, which does not cover the scores' {}", given.name, given.shape(),
           scores);
  return BroadcastTo(Slice(Slice(x, 2, 0, scores[2]), 3, 0, scores[3]), scores);
}

}  // namespace foothill::ops
