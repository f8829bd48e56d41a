// The formulas of activation functions that other operators use.
#pragma once

#include "operators/schema/tensor.h"

namespace foothill::ops {

// With erf, or in the approximation with tanh.
Value Gelu(const Value& x, bool approximates);
Value GeluSlope(const Value& x, bool approximates);
// The two halves of an axis, of which one is a gate for the other.
std::pair<Value, Value> Halves(const Value& x, int64_t dim);
inline Value Silu(const Value& x) { return TimesSigmoid(x, x); }
inline constexpr double kFastGeluBeta = 1.702;
inline Value FastGelu(const Value& x) { return TimesSigmoid(x, x * kFastGeluBeta); }

}  // namespace foothill::ops
