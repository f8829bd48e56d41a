// Sets of bytes, and whether they meet.
#pragma once

#include <algorithm>
#include <cstdint>

#include "core/view.h"

namespace foothill {

// The bytes [begin, end), as offsets or as addresses.
struct Span {
  int64_t begin = 0;
  int64_t end = 0;

  int64_t size() const { return end - begin; }
  bool Meets(const Span& other) const { return std::max(begin, other.begin) < std::min(end, other.end); }
  Span operator+(int64_t bytes) const { return {begin + bytes, end + bytes}; }
};

// `width` bytes at start + sum(index[a] * stride[a]), for every index. No extent is 0.
struct Region {
  int64_t start = 0;
  int64_t width = 0;
  Axes axes;

  bool operator==(const Region&) const = default;
};

inline Region RegionOf(const View& view) { return {view.origin.offset, view.width(), view.axes}; }

// The least span that holds the region.
Span Bounds(const Region& region);

// The same bytes, with positive strides in ascending order, and with axes that continue each other merged.
// A region with no gaps has no axes left.
Region Normalize(const Region& region);

// Whether some axis steps by less than the span of the axes with smaller strides. That is so for every region
// that names a byte twice, and for a few interleaved ones that do not.
bool MayOverlapItself(const Region& region);

enum class Overlap : uint8_t { kNo, kYes, kUndecided };

// Exact for slices of a common tensor, however they interleave. The general question is NP-hard, so the
// search gives up on contrived strides.
Overlap FindOverlap(const Region& a, const Region& b);

}  // namespace foothill
