#include "graph/linalg.h"

#include "graph/creation.h"
#include "graph/elementwise.h"
#include "graph/node.h"
#include "graph/reductions.h"
#include "graph/views.h"

namespace foothill::graph {
namespace {

Shape WithMatrix(Shape batch, int64_t rows, int64_t columns) {
  batch.push_back(rows);
  batch.push_back(columns);
  return batch;
}

Ints BatchOf(const Shape& shape) { return Ints(shape).first(shape.size() - 2); }

}  // namespace

Value Matmul(const Value& a, const Value& b, Precision precision) {
  if (Widened(a.dtype) != DType::kF32 || Widened(b.dtype) != DType::kF32) {
    const Value terms = ExpandDims(a, -1) * ExpandDims(b, -3);
    return Select(Rounded(Sum(terms, OneAxis(terms.rank() - 2))), -2, 0);
  }
  const Shape batch = Broadcast(BatchOf(a.shape()), BatchOf(b.shape())).value();
  const auto spread = [&](const Value& x) {
    return BroadcastTo(Rounded(x), WithMatrix(batch, x.extent(-2), x.extent(-1)));
  };
  return MakeValue(node::Matmul{precision, {}},
                   Shaped(DType::kF32, WithMatrix(batch, a.extent(-2), b.extent(-1))),
                   {spread(a), spread(b)});
}

Value QuantizedMatmul(const Value& a, const Value& bytes, const Value& scales, const Value& offsets,
                      foothill::Matmul::Quantization quantization) {
  const Shape shape = {a.extent(0), scales.extent(1)};
  if (a.empty()) return Zeros(shape, DType::kF32);
  std::vector<Value> inputs = {Rounded(a), bytes, Rounded(scales)};
  if (offsets) inputs.push_back(Rounded(offsets));
  return MakeValue(node::Matmul{{}, quantization}, Shaped(DType::kF32, shape), inputs);
}

std::vector<Value> Factors(Factorize::Kind kind, const Value& x, std::span<const Shape> shapes) {
  std::vector<Value> factors;
  if (x.empty()) {
    // Only a complete basis has elements, and any will do.
    for (const Shape& shape : shapes)
      factors.push_back(
          AsType(Equal(Coordinate(shape, x.rank() - 2), Coordinate(shape, x.rank() - 1)), DType::kF64));
    return factors;
  }
  // The step takes one axis of matrices, whose columns are contiguous.
  const int64_t count = Size(BatchOf(x.shape()));
  std::vector<Shape> by_columns;
  for (const Shape& shape : shapes) by_columns.push_back({count, shape.back(), shape[shape.size() - 2]});
  const DType dtype = IsComplexType(x.dtype) ? DType::kC128 : DType::kF64;
  const Value step = MakeValue(
      node::Factorize{kind, {by_columns.begin() + 1, by_columns.end()}},
      Shaped(kind == Factorize::Kind::kSvd ? DType::kF64 : dtype, by_columns[0]),
      {Reshape(Contiguous(AsType(SwapAxes(x, -2, -1), dtype)), {count, x.extent(-1), x.extent(-2)})});
  factors = {step};
  for (size_t i = 1; i < shapes.size(); ++i)
    factors.push_back(MakeValue(node::Result{i}, Shaped(dtype, by_columns[i]), {step}));
  for (size_t i = 0; i < shapes.size(); ++i) factors[i] = Reshape(SwapAxes(factors[i], 1, 2), shapes[i]);
  return factors;
}

}  // namespace foothill::graph
