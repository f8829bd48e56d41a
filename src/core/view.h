// Strided views, and the algebra that operators describe their work in.
#pragma once

#include <cstdint>
#include <span>

#include "core/dtype.h"
#include "core/fixed_vector.h"

namespace foothill {

inline constexpr size_t kMaxRank = 8;             // Of a caller's tensor, wherever the vendor checks it.
inline constexpr size_t kMaxUncheckedRank = 12;   // Elsewhere. Such an operator adds at most four axes.
inline constexpr size_t kMaxAxes = 2 * kMaxRank;  // Of a derived view: tiling splits each axis in two.

// No tensor is larger, or reaches further from its data pointer. Sums of a few sizes therefore cannot
// overflow.
inline constexpr int64_t kMaxBytes = int64_t{1} << 60;

using Shape = FixedVector<int64_t, kMaxAxes>;
using Ints = std::span<const int64_t>;

struct Axis {
  int64_t extent;
  int64_t stride;  // In bytes.

  bool operator==(const Axis&) const = default;
};

using Axes = FixedVector<Axis, kMaxAxes>;

// A matrix of int4 is viewed as its bytes. Each holds two numbers that are neighbours this way, the low one
// first.
enum class Packing : uint8_t { kNone, kDown, kAcross };

// A position in one of a call's buffers. Slots get their addresses only when the call is launched.
struct Place {
  int slot = 0;
  int64_t offset = 0;

  Place operator+(int64_t bytes) const { return {slot, offset + bytes}; }
  bool operator==(const Place&) const = default;
};

struct View {
  static View Dense(Place origin, DType dtype, const Shape& shape);

  size_t rank() const { return axes.size(); }
  int64_t extent(size_t axis) const { return axes[axis].extent; }
  int64_t width() const { return Width(dtype); }
  Shape shape() const;
  bool HasShape(const Shape& shape) const { return std::ranges::equal(axes, shape, {}, &Axis::extent); }
  int64_t size() const;
  bool empty() const {
    return std::ranges::any_of(axes, [](const Axis& axis) { return axis.extent == 0; });
  }
  bool contiguous() const;

  // `count` positions of an axis, from `begin`, `step` apart. A step of 0 repeats; a negative one reverses.
  View Slice(size_t axis, int64_t begin, int64_t count, int64_t step = 1) const;

  // Adds an axis along which nothing changes.
  void InsertAxis(size_t axis, int64_t extent = 1) { axes.insert(axis, {extent, 0}); }

  View WithUnitAxes(size_t axis, size_t count) const {
    View view = *this;
    while (count-- > 0) view.InsertAxis(axis);
    return view;
  }

  // Makes two axes of one.
  void SplitAxis(size_t axis, int64_t outer, int64_t inner) {
    axes[axis].extent = inner;
    axes.insert(axis, {outer, outer > 1 ? inner * axes[axis].stride : 0});
  }

  // One axis with all the elements in row-major order, if they are evenly spaced.
  std::optional<View> Flatten() const;
  // The reverse, for a view of rank 1.
  View Unflatten(const Shape& shape) const;
  View AtLeast1d() const;
  // The other axes keep their order.
  View WithAxisLast(size_t axis) const;
  // Aligns the last axes, and repeats those of extent 1. Nothing if the shapes do not allow it.
  std::optional<View> BroadcastTo(const Shape& shape) const;

  Place origin;
  DType dtype = DType::kU8;
  Axes axes;
};

// The shape that both broadcast to, if there is one.
std::optional<Shape> Broadcast(Ints a, Ints b);

// The number of elements, which saturates at INT64_MAX.
int64_t Size(Ints shape);

}  // namespace foothill

template <>
struct fmt::formatter<foothill::Shape> : foothill::IntegersFormatter {};
