// Where an expression goes. It has the shape of the output, and is converted to its dtype.
#pragma once

#include "operators/schema/expr.h"

namespace foothill::ops {

struct Result {
  const Tensor& out;  // It may be missing.
  Expr value;
};

// Refuses an output of a lower kind, such as an integer for a float.
void Store(const Tensor& out, const Expr& value);
void StoreAnyKind(const Tensor& out, const Expr& value);
// For an operator whose out has the dtype of its input.
void StoreAlike(const Tensor& out, const Expr& value);
// In one pass if it can. The first is the largest.
void Store(std::initializer_list<Result> results);
// Dense, in the workspace, and not yet written.
Tensor Temporary(Call& call, DType dtype, const Shape& shape);
// In the workspace, so that it is worked out once, and not wherever it is broadcast or used again.
Tensor Kept(const Expr& value);
// a b, for matrices with the same batch, in the dtype of b. Any but float32 is far slower.
Tensor KeptProduct(Call& call, const View& a, const View& b);
// Sums over the axes along which `out` would be broadcast, as the gradient of such an operand needs.
void StoreSum(const Tensor& out, const Expr& value);
// For a reduction over `axes`, which `out` lacks unless it `keeps` them: out, as if it had them.
std::optional<Tensor> ReducedOutput(const Tensor& out, const Shape& whole, AxisSet axes, bool keeps);
void StoreIndexOfMax(const Tensor& out, const Expr& x, size_t axis);
// In row-major order over the axes.
void StoreRunning(Combiner combiner, const View& to, const Expr& x, AxisSet axes);
inline void StoreRunningSum(const View& to, const Expr& x, AxisSet axes) {
  StoreRunning(Combiner::kSum, to, x, axes);
}
// The same, in the workspace.
Tensor KeptRunning(Combiner combiner, const Expr& x, AxisSet axes);

// For each position, how many elements up to it are true, in row-major order.
View CountsSoFar(const Expr& truths);

}  // namespace foothill::ops
