#pragma once

#include "operators/schema/tensor.h"

namespace foothill::ops {

// The result of a reduction over `axes`, which it lacks unless it `keeps` them. An `out` of one element may
// have any rank.
inline Value ReducedFor(const Tensor& out, const Value& result, AxisSet axes, bool keeps) {
  if (result.size() == 1 && out.size() == 1) return Reshape(result, out.shape());
  return keeps ? result : Squeeze(result, axes);
}

}  // namespace foothill::ops
