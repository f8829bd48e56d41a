// Binary search, for many values at once.
#pragma once

#include <functional>

#include "operators/schema/indexing.h"

namespace foothill::ops {

// For each position of `shape`, as an int64: how many elements of its row pass the test. Those that do must
// come first. The rows lie along the last axis, and the others broadcast to the shape.
// This takes a round for each halving, so no earlier Expr may be used again, not even by the test.
Tensor CountLeading(const Tensor& rows, const Shape& shape, const std::function<Expr(const Expr&)>& passes);

}  // namespace foothill::ops
