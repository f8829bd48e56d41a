#include "core/region.h"

#include <numeric>

#include "core/integers.h"

namespace foothill {
namespace {

// The axes that have more than one position, with absolute strides in ascending order.
Axes SortedAxes(const Axes& axes) {
  Axes sorted;
  for (const Axis& axis : axes) {
    if (axis.extent == 1) continue;
    const int64_t stride = std::abs(axis.stride);
    const auto* after = std::ranges::upper_bound(sorted, stride, {}, &Axis::stride);
    sorted.insert(after - sorted.begin(), {axis.extent, stride});
  }
  return sorted;
}

// Decides whether sum(index[t] * stride[t]) can land in [low, high], trying the large strides first.
class SumSearch {
 public:
  SumSearch(const Axes& a, const Axes& b) {
    FixedVector<Axis, 2 * kMaxAxes> all;
    for (const Axis& axis : a) all.push_back(axis);
    for (const Axis& axis : b)
      all.insert(std::ranges::upper_bound(all, axis.stride, {}, &Axis::stride) - all.begin(), axis);
    Term below{};
    for (const Axis& axis : all) {
      int64_t most = axis.extent - 1;
      if (axis.stride == below.stride) {
        most += below.most;
        terms_.pop_back();
      }
      below = {axis.stride, most, below.reach + (axis.extent - 1) * axis.stride,
               std::gcd(below.divisor, axis.stride)};
      terms_.push_back(below);
    }
  }

  Overlap Run(int64_t low, int64_t high) { return Search(terms_.size(), low, high); }

 private:
  struct Term {
    int64_t stride;
    int64_t most;     // The highest index.
    int64_t reach;    // The highest sum of this term and those below it.
    int64_t divisor;  // Divides every such sum.
  };

  Overlap Search(size_t count, int64_t low, int64_t high) {
    if (high < 0) return Overlap::kNo;
    if (low <= 0) return Overlap::kYes;
    if (count == 0) return Overlap::kNo;
    const Term& term = terms_[count - 1];
    if (high / term.divisor * term.divisor < low) return Overlap::kNo;
    const int64_t reach_below = term.reach - term.most * term.stride;
    const int64_t last = std::min(term.most, high / term.stride);
    for (int64_t i = CeilDiv(std::max<int64_t>(low - reach_below, 0), term.stride); i <= last; ++i) {
      if (--budget_ < 0) return Overlap::kUndecided;
      const Overlap found = Search(count - 1, low - i * term.stride, high - i * term.stride);
      if (found != Overlap::kNo) return found;
    }
    return Overlap::kNo;
  }

  FixedVector<Term, 2 * kMaxAxes> terms_;
  int budget_ = 4096;
};

}  // namespace

Span Bounds(const Region& region) {
  Span span{region.start, region.start + region.width};
  for (const Axis& axis : region.axes) {
    (axis.stride < 0 ? span.begin : span.end) += (axis.extent - 1) * axis.stride;
  }
  return span;
}

Region Normalize(const Region& region) {
  Region normal{Bounds(region).begin, region.width, {}};
  for (const Axis& axis : SortedAxes(region.axes)) {
    if (axis.stride <= normal.width) {
      normal.width += (axis.extent - 1) * axis.stride;
    } else if (!normal.axes.empty() && axis.stride == normal.axes.back().extent * normal.axes.back().stride) {
      normal.axes.back().extent *= axis.extent;
    } else {
      normal.axes.push_back(axis);
    }
  }
  return normal;
}

bool MayOverlapItself(const Region& region) {
  int64_t span = region.width;
  for (const Axis& axis : SortedAxes(region.axes)) {
    if (axis.stride < span) return true;
    span += (axis.extent - 1) * axis.stride;
  }
  return false;
}

Overlap FindOverlap(const Region& a, const Region& b) {
  if (!Bounds(a).Meets(Bounds(b))) return Overlap::kNo;
  // Walk up from a's first byte and down from b's last. They meet if the two walks cover the distance.
  const Region up = Normalize(a);
  const Region down = Normalize(b);
  const int64_t distance = Bounds(b).end - 1 - up.start;
  return SumSearch(up.axes, down.axes).Run(distance - (up.width - 1) - (down.width - 1), distance);
}

}  // namespace foothill
