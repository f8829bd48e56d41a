// Turns work that is described with views into the simplified steps of a plan. Empty views add nothing.
#pragma once

#include "plan/plan.h"

namespace foothill {

// A dense view of fresh workspace.
View AddTemporary(Plan& plan, DType dtype, const Shape& shape);

// to = from. They have one shape; if their dtypes differ, the values are converted.
void AddCopy(Plan& plan, const View& from, const View& to);

// With extent 1 on the axes along which nothing changes.
View WithoutRepeats(View view);

// Every element of `to`, which may overlap itself, becomes the constant at `value`.
void AddFill(Plan& plan, Place value, const View& to);
void AddZeros(Plan& plan, const View& to);

// For the last axes of `to`, one each, what their positions read in `from`. The other axes have equal
// extents.
using Remapping = FixedVector<Segments, kMaxRank>;
void AddRemap(Plan& plan, const View& from, const View& to, const Remapping& remapping, Place constant = {});

// `to` is 0 repeated counts[0] times, then 1 repeated counts[1] times, and so on. Both have rank 1 and one
// dtype, int32 or int64.
void AddRuns(Plan& plan, const View& counts, const View& to);

// Fails unless the counts add up to `total`.
void AddCountCheck(Plan& plan, const View& counts, int64_t total);

// Along `axis`, to[i] = from[indices[i]]; or, to scatter, to[indices[i]] = from[i].
enum class IndexedSide : uint8_t { kSource, kDestination };
void AddGather(Plan& plan, const View& from, const View& to, size_t axis, const View& indices,
               IndexedSide side);

// Fails unless each index is from 0 to below `extent`.
void AddIndexCheck(Plan& plan, const View& indices, int64_t extent);

// Its operands may be empty.
void AddMatmul(Plan& plan, Matmul matmul);

// The view as one axis, which is a copy in the workspace if it has to be.
View AddFlattened(Plan& plan, const View& view);

// Copies between consecutive slices of one tensor, along `axis`, and separate tensors.
class JoinBuilder {
 public:
  JoinBuilder(Plan& plan, size_t axis, size_t expected_parts);

  // As AddCopy. Parts whose rows are contiguous share one step, and then this is true.
  bool Add(const View& from, const View& to);
  // For a part that differs from the last one, which shared the step, only in where it lies.
  void AddAlike(Place from, Place to) {
    const Join::Strip& last = join_.strips.back();
    join_.strips.push_back({from, to, last.from_step, last.to_step, last.column + last.bytes, last.bytes});
  }

  void Finish();

 private:
  Plan& plan_;
  size_t axis_;
  Join join_{};
};

}  // namespace foothill
