#include "operators/movement/borders.h"

#include "core/integers.h"
#include "operators/schema/checks.h"

namespace foothill::ops {
namespace {

using enum Segment::Source;

// `length` elements of the segments in turn, from element `skip` on.
Segments Crop(std::initializer_list<Segment> whole, int64_t skip, int64_t length) {
  Segments segments;
  for (const Segment& segment : whole) {
    const int64_t skipped = std::clamp<int64_t>(segment.count, 0, skip);
    const int64_t count = std::clamp<int64_t>(segment.count, skipped, skipped + length) - skipped;
    if (count > 0) segments.push_back({count, segment.first + skipped * segment.direction(), segment.source});
    skip -= skipped;
    length -= count;
  }
  return segments;
}

// With the same thing all the way on each side: the edge, or the constant.
Segments Extend(const Border& b, Segment::Source outside) {
  return Crop({{b.before, 0, outside}, {b.extent, 0, kForward}, {b.length, b.extent - 1, outside}},
              -std::clamp<int64_t>(b.before, -b.extent, 0), b.length);
}

}  // namespace

Borders BordersOf(const Tensor& self, Ints padding) {
  Borders borders;
  for (size_t i = 0; i < padding.size(); i += 2) {
    const int64_t extent = self.extent(self.rank() - 1 - i / 2);
    const int64_t length =
        CheckedAdd(extent, CheckedAdd(padding[i], padding[i + 1], "the padding"), "the padded extent");
    FH_REQUIRE(length >= 0, "the padding ({}, {}) crops more than the {} of its axis", padding[i],
               padding[i + 1], extent);
    borders.insert(0, {padding[i], extent, padding[i + 1], length});
  }
  return borders;
}

Shape PaddedShape(const Tensor& self, const Borders& borders) {
  Shape shape = self.shape();
  for (size_t i = 0; i < borders.size(); ++i) shape[self.rank() - borders.size() + i] = borders[i].length;
  return shape;
}

Segments Surround(const Border& b) { return Extend(b, kConstant); }
Segments Replicate(const Border& b) { return Extend(b, kRepeated); }

Segments Reflect(const Border& b) {
  return Crop({{b.before, b.before, kBackward}, {b.extent, 0, kForward}, {b.after, b.extent - 2, kBackward}},
              std::max<int64_t>(-b.before, 0), b.length);
}

Segments Wrap(const Border& b) {
  const int64_t first = std::max<int64_t>(-b.before, 0);
  const int64_t end = b.extent + std::min<int64_t>(b.after, 0);
  return Crop(
      {{b.before, end - b.before, kForward}, {end - first, first, kForward}, {b.after, first, kForward}}, 0,
      b.length);
}

Borders CheckedBorders(const Tensor& self, Ints padding, const Tensor& out, size_t axes) {
  RequireRank(out, self.rank(), self.rank());
  FH_REQUIRE(padding.size() == 2 * axes, "padding is {} but must have {} entries", padding, 2 * axes);
  return BordersOf(self, padding);
}

std::optional<View> CheckedResult(const Tensor& self, const Borders& borders, const Tensor& out, Fit fit) {
  const Shape shape = PaddedShape(self, borders);
  std::optional<View> to = Call::Result(out, shape, fit);
  const bool is_batch = self.rank() == borders.size() + 2 && Size(Ints(self.shape()).subspan(1)) > 0;
  FH_REQUIRE(is_batch || (to && !self.empty()),
             "self has shape {} and the result has {}, but only a batch may be empty", self.shape(), shape);
  return to;
}

void RequireReflectable(const Borders& borders) {
  for (const Border& b : borders)
    FH_REQUIRE(std::max(b.before, b.after) < b.extent,
               "padding has ({}, {}) for an axis of {}, but each must be less", b.before, b.after, b.extent);
}

void RequireWrappable(const Borders& borders) {
  for (const Border& b : borders) {
    const int64_t kept = b.extent + std::min<int64_t>(b.before, 0) + std::min<int64_t>(b.after, 0);
    FH_CHECK(kept > 0 && std::max(b.before, b.after) <= kept, ACLNN_ERR_INNER_NULLPTR,
             "padding has ({}, {}) for an axis of {}, but may wrap round only once", b.before, b.after,
             b.extent);
  }
}

}  // namespace foothill::ops
