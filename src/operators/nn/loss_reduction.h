// What the losses share: how one for each element becomes the result.
#pragma once

#include "operators/schema/checks.h"
#include "operators/schema/rules.h"

namespace foothill::ops {

enum Reduction : uint8_t { kNoReduction, kMeanReduction, kSumReduction };
inline constexpr auto kReduction = Between(0, 2, "0 for none, 1 for the mean or 2 for the sum");

// A total may go to an `out` of any rank.
inline Value ReducedLoss(const Value& losses, int64_t reduction, const Tensor& out) {
  if (reduction == kNoReduction) return losses;
  const Value sum = Sum(losses, AllAxes(losses));
  return ShapedLike(out, reduction == kMeanReduction ? AsFloat(sum) / losses.size() : sum);
}

// The gradient of each loss that went into a reduction. There are as many as `out` has elements.
inline Value Unreduced(const Value& gradient, int64_t reduction, const Tensor& out) {
  return Widened(gradient) / (reduction == kMeanReduction ? out.size() : 1);
}

}  // namespace foothill::ops
