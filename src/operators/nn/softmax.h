#pragma once

#include "operators/schema/tensor.h"

namespace foothill::ops {

// Both are computed in the wider type.
Value Softmax(const Value& x, AxisSet axes);
Value LogSoftmax(const Value& x, AxisSet axes);

}  // namespace foothill::ops
