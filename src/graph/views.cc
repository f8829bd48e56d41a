#include "graph/views.h"

#include <algorithm>

#include "core/integers.h"
#include "graph/creation.h"
#include "graph/elementwise.h"
#include "graph/strides.h"

namespace foothill::graph {
namespace {

// `change` makes the view that is wanted of x's layout. A view of a view is one node.
template <class Change>
Value Viewed(const Value& x, Change change) {
  if (!x || x.is_literal()) return x;
  const Node& source = x.node();
  View view = LayoutOf(source);
  change(view);
  if (source.is<node::Iota>()) view.dtype = DType::kI64;
  const Node& base = source.is<node::Strided>() ? *source.inputs[0] : source;
  if (base.group() == Node::Group::kStrided)
    return {MakeValue(Operation(base.operation), view).node(), x.dtype};
  if (NameSameElements(view, LayoutOf(base))) return {base, x.dtype};
  return {MakeValue(node::Strided{}, view, {Value(base, base.dtype())}).node(), x.dtype};
}

}  // namespace

Value Slice(const Value& x, int64_t axis, int64_t begin, int64_t count, int64_t step) {
  return Viewed(x, [&](View& view) { view = view.Slice(AxisIndex(axis, view.rank()), begin, count, step); });
}

Value Select(const Value& x, int64_t axis, int64_t index) {
  return Viewed(x, [&](View& view) {
    const size_t a = AxisIndex(axis, view.rank());
    view = view.Slice(a, index, 1);
    view.axes.erase(a);
  });
}

Value Flip(const Value& x, int64_t axis) { return Slice(x, axis, x.extent(axis) - 1, x.extent(axis), -1); }

Value Diagonal(const Value& x) {
  return Viewed(x, [](View& view) {
    const Axis columns = view.axes.back();
    view.axes.pop_back();
    const int64_t length = std::min(view.axes.back().extent, columns.extent);
    view.axes.back() = {length, length > 1 ? view.axes.back().stride + columns.stride : 0};
  });
}

Value Unfold(const Value& x, int64_t axis, int64_t count, int64_t step, int64_t size, int64_t dilation) {
  return Viewed(x, [&](View& view) {
    const size_t a = AxisIndex(axis, view.rank());
    view.axes.push_back(view.Slice(a, 0, size, dilation).axes[a]);
    view = view.Slice(a, 0, count, step);
  });
}

Value ExpandDims(const Value& x, int64_t axis, size_t count) {
  if (count == 0) return x;
  return Viewed(x, [&](View& view) { view = view.WithUnitAxes(AxisIndex(axis, view.rank() + 1), count); });
}

Value AtLeastRank(const Value& x, size_t rank) {
  return x && x.rank() < rank ? ExpandDims(x, 0, rank - x.rank()) : x;
}

Value OnAxis(const Value& x, size_t axis, size_t rank) {
  return x ? AtLeastRank(ExpandDims(x, -1, rank - axis - x.rank()), rank) : x;
}

Value BroadcastTo(const Value& x, const Shape& shape) {
  return Viewed(x, [&](View& view) { view = view.BroadcastTo(shape).value(); });
}

Value Transpose(const Value& x, const Shape& order) {
  return Viewed(x, [&](View& view) {
    const Axes axes = view.axes;
    for (size_t a = 0; a < order.size(); ++a) view.axes[a] = axes[order[a]];
  });
}

Value SwapAxes(const Value& x, int64_t a, int64_t b) {
  return Viewed(x, [&](View& view) {
    std::swap(view.axes[AxisIndex(a, view.rank())], view.axes[AxisIndex(b, view.rank())]);
  });
}

Value MoveAxis(const Value& x, int64_t from, int64_t to, size_t count) {
  return Viewed(x, [&](View& view) {
    Axis* source = view.axes.begin() + AxisIndex(from, view.rank());
    Axis* target = view.axes.begin() + AxisIndex(to, view.rank());
    if (source < target) {
      std::rotate(source, source + count, target + count);
    } else {
      std::rotate(target, source, source + count);
    }
  });
}

Value AsStrided(const Value& x, const View& part) {
  const std::optional<View> rebased = Rebase(part, LayoutOf(x.node()));
  if (!rebased) return AsStrided(Contiguous(x), part);
  return Viewed(x, [&](View& view) { view = *rebased; });
}

Value Reshape(const Value& x, const Shape& shape) {
  if (!x || x.node().view.HasShape(shape)) return x;
  return AsStrided(x, View::Dense({}, LayoutOf(x.node()).dtype, shape));
}

Value Flatten(const Value& x, size_t first) {
  Shape shape = x.shape();
  const int64_t size = Size(Ints(shape).subspan(first));
  while (shape.size() > first) shape.pop_back();
  shape.push_back(size);
  return Reshape(x, shape);
}

Value Unflatten(const Value& x, int64_t axis, const Shape& extents) {
  if (!x) return x;
  Shape shape = x.shape();
  size_t a = AxisIndex(axis, shape.size());
  shape.erase(a);
  for (const int64_t extent : extents) shape.insert(a++, extent);
  return Reshape(x, shape);
}

Value BitCast(const Value& x, DType dtype) {
  const int64_t width = Width(x.dtype);
  const bool needs_memory = x.node().is<node::Constant>() || x.node().is<node::Iota>();
  const Value bytes = needs_memory || Width(dtype) > width ? Contiguous(Rounded(x)) : Rounded(x);
  Value result = Viewed(bytes, [&](View& view) {
    if (Width(dtype) < width) view.axes.push_back({width / Width(dtype), Width(dtype)});
    if (Width(dtype) > width) view.axes.pop_back();
    view.dtype = dtype;
  });
  result.dtype = dtype;
  return result;
}

// Both treat eight bytes as one number, and let a product move each bit to its place.
Value UnpackBits(const Value& bytes, const Shape& shape, int64_t first) {
  const Value wide = AsType(Slice(bytes, 0, first / 8, CeilDiv(first % 8 + Size(shape), 8)), DType::kU64);
  const Value spread =
      (wide * Integer(0x0101'0101'0101'0101, DType::kU64)) & Integer(0x8040'2010'0804'0201, DType::kU64);
  return Reshape(Slice(Flatten(BitCast(spread, DType::kU8)), 0, first % 8, Size(shape)), shape);
}

Value PackBits(const Value& bools) {
  const Value words = BitCast(Reshape(bools, {bools.size() / 8, 8}), DType::kU64);
  return Select(BitCast(words * Integer(0x0102'0408'1020'4080, DType::kU64), DType::kU8), -1, 7);
}

Value Contiguous(const Value& x) {
  const Node& source = x.node();
  if (!source.is<node::Constant>() && !source.is<node::Iota>() && LayoutOf(source).contiguous()) return x;
  return {MakeValue(node::Copy{}, source.view, {x}).node(), x.dtype};
}

Value Concatenate(Values parts, int64_t axis) {
  const size_t a = AxisIndex(axis, parts[0].rank());
  Shape shape = parts[0].shape();
  shape[a] = 0;
  std::vector<Value> filled;
  for (const Value& part : parts) {
    if (part.extent(a) > 0) filled.push_back(Rounded(part));
    shape[a] += part.extent(a);
  }
  if (filled.size() == 1) return filled[0];
  return MakeValue(node::Concatenate{a}, Shaped(parts[0].dtype, shape), filled);
}

Value Pad(const Value& x, int64_t axis, int64_t before, int64_t after, double fill) {
  if (before == 0 && after == 0) return x;
  const auto border = [&](int64_t extent) {
    Shape shape = x.shape();
    shape[AxisIndex(axis, shape.size())] = extent;
    return Full(shape, fill, x.dtype);
  };
  return Concatenate({border(before), x, border(after)}, axis);
}

}  // namespace foothill::graph
