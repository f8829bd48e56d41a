// The same elements in another arrangement. Arguments are not checked: that is for the operator.
#pragma once

#include "graph/value.h"

namespace foothill::graph {

// `count` elements from `begin`, `step` apart. A step of 0 repeats, and a negative one goes back.
Value Slice(const Value& x, int64_t axis, int64_t begin, int64_t count, int64_t step = 1);
// One slice, without its axis.
Value Select(const Value& x, int64_t axis, int64_t index);
Value Flip(const Value& x, int64_t axis);
// Of the last two axes.
Value Diagonal(const Value& x);
// `count` windows that start `step` apart take the place of the axis. Their elements are a new last axis.
Value Unfold(const Value& x, int64_t axis, int64_t count, int64_t step, int64_t size, int64_t dilation = 1);

// Adds so many axes of extent 1. An axis of -1 puts them last.
Value ExpandDims(const Value& x, int64_t axis, size_t count = 1);
// Adds such axes in front.
Value AtLeastRank(const Value& x, size_t rank);
// The axes of x from `axis` on, among `rank` of them.
Value OnAxis(const Value& x, size_t axis, size_t rank);
Value BroadcastTo(const Value& x, const Shape& shape);

// Axis i of the result is axis order[i] of x.
Value Transpose(const Value& x, const Shape& order);
Value SwapAxes(const Value& x, int64_t a, int64_t b);
// Moves `count` neighbouring axes, so that they start at `to`. The others keep their order.
Value MoveAxis(const Value& x, int64_t from, int64_t to, size_t count = 1);

// In row-major order.
Value Reshape(const Value& x, const Shape& shape);
// Makes one axis of all from `first` on.
Value Flatten(const Value& x, size_t first = 0);
// Makes several axes of one.
Value Unflatten(const Value& x, int64_t axis, const Shape& extents);

// The same bytes. A narrower dtype adds a last axis for the parts of an element, and a wider one takes it.
Value BitCast(const Value& x, DType dtype);
// Of bytes with a bit for each element, the lowest first: from bit `first` on, a byte for each element of
// this shape, which is not zero if its bit is set. And the reverse, for bools that fill whole bytes.
Value UnpackBits(const Value& bytes, const Shape& shape, int64_t first = 0);
Value PackBits(const Value& bools);
// The same elements, dense and in row-major order, for a reader that is much quicker on those.
Value Contiguous(const Value& x);

// The parts have one dtype, and differ in shape only on that axis.
Value Concatenate(Values parts, int64_t axis);
inline Value Concatenate(std::initializer_list<Value> parts, int64_t axis) {
  return Concatenate(Values(parts.begin(), parts.size()), axis);
}
// With so many more elements on each side, which equal `fill`.
Value Pad(const Value& x, int64_t axis, int64_t before, int64_t after, double fill = 0);

}  // namespace foothill::graph
