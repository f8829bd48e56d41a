#include "graph/reductions.h"

#include <cmath>

#include "core/error.h"
#include "graph/creation.h"
#include "graph/elementwise.h"
#include "graph/node.h"
#include "graph/views.h"

namespace foothill::graph {
namespace {

Shape ReducedShape(const Value& x, AxisSet axes) {
  Shape shape = x.shape();
  FH_REQUIRE(Size(shape) <= kMaxBytes, "a value has shape {}, which is over the limit of 2^60", shape);
  for (size_t a = 0; a < shape.size(); ++a) shape[a] = (axes & OneAxis(a)) != 0 ? 1 : shape[a];
  return shape;
}

Value Reduced(Combiner combiner, const Value& x, AxisSet axes) {
  const Shape shape = ReducedShape(x, axes);
  if (x.empty()) return BroadcastTo(Constant(combiner == Combiner::kProduct ? 1 : 0, x.dtype), shape);
  const Value wide = WithAllDigits(x);
  return {MakeValue(node::Reduce{combiner, axes}, Shaped(wide.dtype, shape), {wide}).node(), x.dtype};
}

}  // namespace

Value Sum(const Value& x, AxisSet axes) { return Reduced(Combiner::kSum, x, axes); }
Value Product(const Value& x, AxisSet axes) { return Reduced(Combiner::kProduct, x, axes); }

Value Max(const Value& x, AxisSet axes) {
  FH_CHECK(!IsComplexType(x.dtype), kBadDType, "there is no maximum of {}", x.dtype);
  return Reduced(Combiner::kMax, x, axes);
}

Value Min(const Value& x, AxisSet axes) {
  return AsType(OrderReversed(Max(OrderReversed(x), axes)), x.dtype);
}

Value VectorNorm(const Value& x, double p, AxisSet axes) {
  if (p == 2 || x.empty()) return Sqrt(Sum(x * x, axes));
  if (p == 1) return Sum(Abs(x), axes);
  if (p == 0) return Sum(1 - AsType(Not(x), x.dtype), axes);
  if (std::isinf(p)) return (p > 0 ? Max : Min)(Abs(x), axes);
  return Power(Sum(Power(Abs(x), p), axes), 1 / p);
}

Value ArgMax(const Value& x, size_t axis) {
  const Shape shape = ReducedShape(x, OneAxis(axis));
  if (x.empty()) return Zeros(shape, DType::kI64);
  return MakeValue(node::ArgMax{axis}, Shaped(DType::kI64, shape), {WithAllDigits(x)});
}

Value Mean(const Value& x, AxisSet axes) {
  double count = 1;
  for (size_t a = 0; a < x.rank(); ++a) count *= (axes & OneAxis(a)) != 0 ? x.extent(a) : 1;
  return Sum(x, axes) / count;
}

Value Squeeze(const Value& x, AxisSet axes) {
  Shape shape;
  for (size_t a = 0; a < x.rank(); ++a) {
    if ((axes & OneAxis(a)) == 0) shape.push_back(x.extent(a));
  }
  return Reshape(x, shape);
}

Value SumTo(const Value& x, const Shape& shape) {
  const Value terms = AtLeastRank(x, shape.size());
  const size_t more = terms.rank() - shape.size();
  AxisSet axes = 0;
  for (size_t a = 0; a < terms.rank(); ++a) axes |= a < more || shape[a - more] == 1 ? OneAxis(a) : 0;
  return Squeeze(Sum(terms, axes), OneAxis(more) - 1);
}

Value Cumulative(Combiner combiner, const Value& x, AxisSet axes) {
  const Value wide = WithAllDigits(x);
  return {MakeValue(node::Scan{combiner, axes}, wide.node().view, {wide}).node(), x.dtype};
}

Value CumulativeCount(const Value& x) {
  return Cumulative(Combiner::kSum, AsType(AsType(x, DType::kBool), DType::kI64), AllAxes(x));
}

}  // namespace foothill::graph
