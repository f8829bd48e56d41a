#include "graph/creation.h"

#include <bit>

#include "graph/node.h"
#include "graph/views.h"
#include "plan/primitives.h"

namespace foothill::graph {

Value Unrounded(const Scalar& scalar, DType dtype) {
  const DType wide = primitives::Widened(dtype);
  return {MakeValue(node::Constant{scalar.As(wide)}, {{}, wide, {}}).node(), dtype};
}

Value Constant(const Scalar& scalar, DType dtype) {
  return Unrounded({scalar.name, dtype, scalar.As(dtype)}, dtype);
}

Value Integer(uint64_t bits, DType dtype) {
  return Unrounded({{"a constant"}, dtype, std::bit_cast<ElementBytes>(std::array<uint64_t, 2>{bits})},
                   dtype);
}

Value Array(Ints integers) {
  const auto* bytes = reinterpret_cast<const Byte*>(integers.data());
  return MakeValue(node::Array{{bytes, bytes + integers.size_bytes()}},
                   Shaped(DType::kI64, {std::ssize(integers)}));
}

Value Full(const Shape& shape, const Scalar& fill, DType dtype) {
  const ElementBytes bytes = fill.As(dtype);
  return BroadcastTo(MakeValue(node::Array{{bytes.begin(), bytes.begin() + Width(dtype)}}, Shaped(dtype, {})),
                     shape);
}

Value Empty(const Shape& shape, DType dtype) { return MakeValue(node::Empty{}, Shaped(dtype, shape)); }

Value FlatIndices(const Shape& shape) {
  View view = Shaped(DType::kU8, shape);
  view.dtype = DType::kI64;
  return MakeValue(node::Iota{}, view);
}

Value Coordinate(const Shape& shape, size_t axis) {
  View view{{}, DType::kI64, {}};
  for (size_t a = 0; a < shape.size(); ++a) view.axes.push_back({shape[a], a == axis ? 1 : 0});
  return MakeValue(node::Iota{}, view);
}

}  // namespace foothill::graph
