#include "core/view.h"

#include <limits>

namespace foothill {

View View::Dense(Place origin, DType dtype, const Shape& shape) {
  View view{origin, dtype, {}};
  int64_t stride = Width(dtype);
  for (size_t a = shape.size(); a-- > 0;) {
    view.axes.insert(0, {shape[a], stride});
    // Only the extents of an empty view can be so large, and its strides do not matter.
    if (__builtin_mul_overflow(stride, shape[a], &stride)) stride = 0;
  }
  return view;
}

Shape View::shape() const {
  Shape shape;
  for (const Axis& axis : axes) shape.push_back(axis.extent);
  return shape;
}

int64_t View::size() const { return Size(shape()); }

bool View::contiguous() const {
  if (empty()) return true;
  int64_t stride = width();
  for (size_t a = rank(); a-- > 0;) {
    if (axes[a].extent != 1 && axes[a].stride != stride) return false;
    stride *= axes[a].extent;
  }
  return true;
}

View View::Slice(size_t axis, int64_t begin, int64_t count, int64_t step) const {
  View view = *this;
  // A bound or a step that is never taken may be huge, and must not be multiplied.
  if (count > 0) view.origin.offset += begin * axes[axis].stride;
  view.axes[axis] = {count, count > 1 ? step * axes[axis].stride : 0};
  return view;
}

std::optional<View> View::Flatten() const {
  Axis flat{1, 0};
  for (size_t a = rank(); a-- > 0;) {
    if (axes[a].extent == 1) continue;
    if (flat.extent == 1) flat.stride = axes[a].stride;
    if (axes[a].stride != flat.extent * flat.stride) return std::nullopt;
    flat.extent *= axes[a].extent;
  }
  return View{origin, dtype, {flat}};
}

View View::Unflatten(const Shape& shape) const {
  View view = Dense(origin, dtype, shape);
  for (Axis& axis : view.axes) axis.stride = axis.stride / width() * axes[0].stride;
  return view;
}

View View::AtLeast1d() const { return rank() > 0 ? *this : View{origin, dtype, {{1, 0}}}; }

View View::WithAxisLast(size_t axis) const {
  View view = *this;
  std::rotate(view.axes.begin() + axis, view.axes.begin() + axis + 1, view.axes.end());
  return view;
}

std::optional<View> View::BroadcastTo(const Shape& shape) const {
  if (rank() > shape.size()) return std::nullopt;
  View view = *this;
  while (view.rank() < shape.size()) view.InsertAxis(0);
  for (size_t a = 0; a < shape.size(); ++a) {
    if (view.extent(a) == shape[a]) continue;
    if (view.extent(a) != 1 || shape[a] < 0) return std::nullopt;
    view.axes[a] = {shape[a], 0};
  }
  return view;
}

std::optional<Shape> Broadcast(Ints a, Ints b) {
  Shape shape;
  for (size_t back = std::max(a.size(), b.size()); back > 0; --back) {
    const int64_t x = back <= a.size() ? a[a.size() - back] : 1;
    const int64_t y = back <= b.size() ? b[b.size() - back] : 1;
    if (x != y && x != 1 && y != 1) return std::nullopt;
    shape.push_back(x == 1 ? y : x);
  }
  return shape;
}

int64_t Size(Ints shape) {
  int64_t size = 1;
  for (const int64_t extent : shape) {
    if (__builtin_mul_overflow(size, extent, &size)) size = std::numeric_limits<int64_t>::max();
  }
  return size;
}

}  // namespace foothill
