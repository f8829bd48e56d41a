// Values that combine the elements along some axes.
#pragma once

#include "graph/value.h"
#include "plan/program.h"

namespace foothill::graph {

inline AxisSet OneAxis(size_t axis) { return AxisSet{1} << axis; }
inline AxisSet LastAxes(const Value& x, size_t count = 1) {
  return (OneAxis(count) - 1) << (x.rank() - count);
}
inline AxisSet AllAxes(const Value& x) { return LastAxes(x, x.rank()); }

// The axes stay, with extent 1. Of no elements, each but the product gives 0.
Value Sum(const Value& x, AxisSet axes);
Value Product(const Value& x, AxisSet axes);
Value Max(const Value& x, AxisSet axes);
Value Min(const Value& x, AxisSet axes);
Value VectorNorm(const Value& x, double p, AxisSet axes);
// The index of the first greatest element. NaN is the greatest.
Value ArgMax(const Value& x, size_t axis);
// NaN for no elements.
Value Mean(const Value& x, AxisSet axes);

// Drops those axes of extent 1.
Value Squeeze(const Value& x, AxisSet axes);
// Sums over the axes along which `shape` is broadcast to x's, as the gradient of such an operand needs.
Value SumTo(const Value& x, const Shape& shape);

// The result so far at each element, in row-major order over the axes.
Value Cumulative(Combiner combiner, const Value& x, AxisSet axes);
// For each element, how many up to it are not zero, in row-major order.
Value CumulativeCount(const Value& x);

}  // namespace foothill::graph
