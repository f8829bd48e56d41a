// A matmul of integers or in groups, as plain ones of floats.
#include "compiler/expansions/expand.h"
#include "core/integers.h"
#include "graph/creation.h"
#include "graph/elementwise.h"
#include "graph/indexing.h"
#include "graph/linalg.h"
#include "graph/views.h"

namespace foothill::compiler {
namespace {

using namespace graph;
using graph::Matmul;

// The int4 that a matrix of bytes holds, in int8.
Value UnpackNibbles(const Value& bytes, Packing packing) {
  if (packing == Packing::kNone) return bytes;
  const Value four = Integer(4, DType::kI8);
  const int64_t axis = packing == Packing::kDown ? 0 : 1;
  Shape shape = bytes.shape();
  shape[axis] *= 2;
  return Reshape(
      Concatenate({ExpandDims(Rounded(bytes << four) >> four, axis + 1), ExpandDims(bytes >> four, axis + 1)},
                  axis + 1),
      shape);
}

Value MatmulOfIntegers(const Value& a, const Value& b) {
  Value sums = Integer(0, DType::kI32);
  for (int64_t k = 0; k < a.extent(-1); k += foothill::Matmul::kExactDepth) {
    const int64_t depth = std::min(foothill::Matmul::kExactDepth, a.extent(-1) - k);
    const Value more =
        Matmul(AsType(Slice(a, -1, k, depth), DType::kF16), AsType(Slice(b, -2, k, depth), DType::kF16));
    sums = sums + AsType(more, DType::kI32);
  }
  return sums;
}

// With the matrices of this group, if b has several.
Value PlainProduct(const foothill::Matmul& step, const Value& a,
                   std::optional<int64_t> group = std::nullopt) {
  const auto part = [&](const View* view) {
    return view == nullptr ? Value() : group ? Select(Input(*view), 0, *group) : Input(*view);
  };
  const Value b = part(&step.b());
  if (step.is_integral()) return MatmulOfIntegers(a, UnpackNibbles(b, step.quantization.packing));
  if (step.scales() == nullptr) return Matmul(a, b, step.precision);
  return QuantizedMatmul(a, {b, part(step.scales()), part(step.offsets()), step.quantization});
}

// Each group takes a whole product, since its size is not known.
Value ProductsOfGroups(const foothill::Matmul& step) {
  const Value a = Input(step.a());
  const Value ends = Input(*step.ends());
  const Value begins = graph::Pad(ends, 0, 1, 0);
  const auto is_in = [&](int64_t group, size_t axis) {
    const Value index = OnAxis(Arange(a.extent(axis)), axis, 2);
    return (index >= Select(begins, 0, group)) & (index < Select(ends, 0, group));
  };
  Value c = Zeros(step.c().shape(), step.is_integral() ? DType::kI32 : DType::kF32);
  for (int64_t group = 0; group < ends.size(); ++group) {
    if (step.grouping == Grouping::kRows) {
      c = Put(c, FlatIndices(c.shape()), Where(is_in(group, 0), PlainProduct(step, a, group), c));
    } else {
      c = PutSlice(c, 0, group, ExpandDims(PlainProduct(step, Where(is_in(group, 1), a, 0)), 0));
    }
  }
  return c;
}

}  // namespace

Goals Expansion(const foothill::Matmul& step, int64_t /*piece*/) {
  const Value c = step.ends() != nullptr ? ProductsOfGroups(step) : PlainProduct(step, Input(step.a()));
  Goals goals;
  goals.outputs.emplace_back(step.c(), AsType(c, step.c().dtype));
  return goals;
}

}  // namespace foothill::compiler
