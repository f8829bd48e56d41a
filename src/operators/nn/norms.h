// The formulas that scale rows by their own statistics. Those keep the axes of a row, with extent 1.
#pragma once

#include "operators/schema/tensor.h"

namespace foothill::ops {

struct Normalized {
  Value value;
  Value mean;  // Missing for RmsNorm.
  Value rstd;
};

// A row is the last `rank` axes. The weight and the bias may be missing.
Normalized LayerNorm(const Value& x, size_t rank, const Value& weight, const Value& bias, double epsilon);
// A row has the axes of gamma.
Normalized RmsNorm(const Value& x, const Value& gamma, double epsilon);

}  // namespace foothill::ops
