// A tensor argument as an operator sees it, and the checks that many operators share.
#pragma once

#include <span>

#include "core/name.h"
#include "core/view.h"

namespace foothill::ops {

// Its rank is at most kMaxRank, and no size or offset in it overflows.
struct Tensor : View {
  Name name;
  aclFormat format = ACL_FORMAT_ND;
};

using Tensors = std::span<const Tensor>;

inline void RequireSameDType(const Tensor& a, const Tensor& b) {
  FH_REQUIRE(a.dtype == b.dtype, "{} is {} but {} is {}; they must have one dtype", b.name, b.dtype, a.name,
             a.dtype);
}

inline void RequireRank(const Tensor& tensor, size_t least, size_t most) {
  FH_REQUIRE(least <= tensor.rank() && tensor.rank() <= most, "{} has shape {} but its rank must be {}",
             tensor.name, tensor.shape(),
             least == most ? fmt::to_string(least) : fmt::format("from {} to {}", least, most));
}

// The axis that `dim` names among `rank` of them. A negative one counts from the end.
inline size_t AxisOf(Name name, int64_t dim, size_t rank) {
  const auto count = static_cast<int64_t>(rank);
  FH_REQUIRE(-count <= dim && dim < count, "{} is {} but must be from {} to {}", name, dim, -count,
             count - 1);
  return dim < 0 ? dim + count : dim;
}

// The axes that `dims` names, each at most once.
inline FixedVector<size_t, kMaxRank> DistinctAxesOf(const char* name, Ints dims, size_t rank) {
  FixedVector<size_t, kMaxRank> axes;
  for (const int64_t dim : dims) {
    const Name item{name, std::ssize(axes)};
    const size_t axis = AxisOf(item, dim, rank);
    FH_REQUIRE(std::ranges::count(axes, axis) == 0, "{} is {} but axis {} may be named only once", item, dim,
               axis);
    axes.push_back(axis);
  }
  return axes;
}

}  // namespace foothill::ops
