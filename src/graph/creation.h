// Values that come from no tensor.
#pragma once

#include <limits>

#include "graph/scalar.h"
#include "graph/value.h"

namespace foothill::graph {

inline constexpr double kInfinity = std::numeric_limits<double>::infinity();

// A single number, rounded to `dtype`.
Value Constant(const Scalar& scalar, DType dtype);
inline Value Constant(double number, DType dtype) { return Constant(Scalar::Of(number), dtype); }
// The same, but with the precision of the type that `dtype` is computed in.
Value Unrounded(const Scalar& scalar, DType dtype);
// Unlike a number in the source, it keeps all 64 bits.
Value Integer(uint64_t bits, DType dtype = DType::kI64);

Value Array(Ints integers);
Value Full(const Shape& shape, const Scalar& fill, DType dtype);
inline Value Full(const Shape& shape, double fill, DType dtype) {
  return Full(shape, Scalar::Of(fill), dtype);
}
inline Value Zeros(const Shape& shape, DType dtype) { return Full(shape, 0, dtype); }
// For Put to fill in. What it leaves out is never written.
Value Empty(const Shape& shape, DType dtype);

// These three are int64. The first has each element's flat index, in row-major order.
Value FlatIndices(const Shape& shape);
inline Value Arange(int64_t count) { return FlatIndices({count}); }
// Each element's index along one axis.
Value Coordinate(const Shape& shape, size_t axis);

}  // namespace foothill::graph
