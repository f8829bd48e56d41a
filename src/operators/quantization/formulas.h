// The formulas of quantization, which fused operators share.
#pragma once

#include <cmath>

#include "operators/schema/tensor.h"

namespace foothill::ops {

// The nearest integer that the dtype holds, with ties to even. NaN gives 0.
inline Value Saturated(const Value& x, DType dtype) {
  const double count = std::ldexp(1, 8 * static_cast<int>(Width(dtype)));
  const double least = dtype == DType::kU8 ? 0 : -count / 2;
  const Value wide = dtype == DType::kI32 ? AsType(x, DType::kF64) : WithAllDigits(x);
  return AsType(Where(IsNan(wide), 0, Clamp(Round(wide), least, least + count - 1)), dtype);
}

}  // namespace foothill::ops
