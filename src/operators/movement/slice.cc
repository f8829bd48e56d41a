#include <bit>
#include "core/integers.h"

#include "core/integers.h"
#include "operators/schema/declare.h"

namespace foothill::ops {
namespace {

// Python's begin:end:step, for a step of 1 or more.
View SliceAxis(const View& view, size_t axis, int64_t begin, int64_t end, int64_t step) {
  const int64_t extent = view.extent(axis);
  const auto clamped = [extent](int64_t bound) {
    return std::clamp<int64_t>(bound < 0 ? bound + extent : bound, 0, extent);
  };
  const int64_t first = clamped(begin);
  return view.Slice(axis, first, CeilDiv(std::max<int64_t>(clamped(end) - first, 0), step), step);
}

}  // namespace

FH_OPERATOR(StridedSliceAssignV2,
            ("varRef[begin:end:strides] = inputValue. Entry i applies to axis axesOptional[i], or to axis i.",
             Exactly(kLacks, kLacks, kFloats + kFloat64 + kIndices + DTypeSet{DType::kI8}, kLacks)),
            (InOut, varRef, RankFrom(1)), (In, inputValue, SameDType("varRef")), (IntList, begin),
            (IntList, end), (IntList, strides), (OptionalIntList, axesOptional)) {
  RequireRank(inputValue, varRef.rank(), varRef.rank());
  constexpr std::array<int64_t, kMaxRank> kEveryAxis = {0, 1, 2, 3, 4, 5, 6, 7};
  const Ints axes = axesOptional.empty() ? Ints(kEveryAxis).first(varRef.rank()) : axesOptional;
  FH_REQUIRE(
      begin.size() == axes.size() && end.size() == axes.size() && strides.size() == axes.size(),
      "begin, end and strides have {}, {} and {} entries but must each have {}, one for each sliced axis",
      begin.size(), end.size(), strides.size(), axes.size());
  const auto sliced = DistinctAxesOf("axesOptional", axes, varRef.rank());
  View slice = varRef;
  int64_t last_stride = 1;
  for (size_t i = 0; i < sliced.size(); ++i) {
    FH_REQUIRE(strides[i] >= 1, "strides[{}] is {} but must be 1 or more", i, strides[i]);
    slice = SliceAxis(slice, sliced[i], begin[i], end[i], strides[i]);
    if (sliced[i] == varRef.rank() - 1) last_stride = strides[i];
  }
  FH_REQUIRE(inputValue.HasShape(slice.shape()),
             "inputValue has shape {} but the slice of varRef has shape {}; it is not broadcast",
             inputValue.shape(), slice.shape());
  if (slice.empty()) return;
  FH_CHIP_LIMIT(call, last_stride == 1, ACLNN_ERR_PARAM_INVALID,
                "strides has {} for the last axis but must have 1", last_stride);
  AddCopy(call.plan(), inputValue, slice);
}

FH_OPERATOR(Slice,
            ("Copies start:end:step along `dim`, with Python's rules for bounds.",
             Exactly(kBasic).With(Profile::k310P, kLacks)),
            (In, self), (Int64, dim), (Int64, start), (Int64, end), (Int64, step),
            (Out, out, SameDType("self"))) {
  const size_t axis = AxisOf({"dim"}, dim, self.rank());
  FH_REQUIRE(step >= 1, "step is {} but must be 1 or more", step);
  call.Copy(self, SliceAxis(self, axis, start, end, step), out, Fit::kExact);
}

FH_OPERATOR(SliceV2,
            ("Slices axis axes[i] by starts[i]:ends[i]:steps[i].",
             Exactly(kBasic).With(Profile::k310P, kLacks)),
            (In, self), (IntList, starts), (IntList, ends), (IntList, axes), (IntList, steps),
            (Out, out, SameDType("self"))) {
  const auto sliced = DistinctAxesOf("axes", axes, self.rank());
  FH_REQUIRE(starts.size() == axes.size() && ends.size() == axes.size() && steps.size() <= axes.size(),
             "starts, ends and steps have {}, {} and {} entries but axes has {}", starts.size(), ends.size(),
             steps.size(), axes.size());
  View slice = self;
  for (size_t i = 0; i < sliced.size(); ++i) {
    const int64_t step = i < steps.size() ? steps[i] : 1;
    FH_REQUIRE(step >= 1, "steps[{}] is {} but must be 1 or more", i, step);
    slice = SliceAxis(slice, sliced[i], starts[i], ends[i], step);
    FH_REQUIRE(i < steps.size() || slice.extent(sliced[i]) == self.extent(sliced[i]),
               "steps has no entry for axes[{}], which is not kept whole", i);
  }
  call.Copy(self, slice, out, Fit::kExact);
}

FH_OPERATOR(StridedSlice,
            ("self[begin:end:strides], with the masks of TensorFlow's strided_slice.",
             Takes(kWithFloat8 + DTypeSet{DType::kC32}).NotOnOlder().NotListedFor(Profile::kA2),
             Torch("npu_indexing")),
            (In, self), (IntList, begin), (IntList, end), (IntList, strides), (Int64, beginMask),
            (Int64, endMask), (Int64, ellipsisMask), (Int64, newAxisMask), (Int64, shrinkAxisMask),
            (Out, out, SameDType("self"))) {
  const size_t count = begin.size();
  FH_REQUIRE(end.size() == count && strides.size() == count && count <= kMaxRank &&
                 std::popcount<uint64_t>(ellipsisMask) <= 1 && std::ranges::count(strides, 0) == 0,
             "begin is {}, end {} and strides {}, but they must have one length, no stride of 0, and at most "
             "one ellipsis",
             begin, end, strides);
  const int64_t named = std::popcount<uint64_t>(~(ellipsisMask | newAxisMask) & ((1 << count) - 1));
  FH_REQUIRE(std::cmp_less_equal(named, self.rank()), "{} axes are named but self has shape {}", named,
             self.shape());
  View part = self;
  for (size_t i = 0, axis = 0; i < count; ++i) {
    const auto has = [i](int64_t mask) { return (mask >> i & 1) != 0; };
    if (has(ellipsisMask)) {
      axis += self.rank() - named;
    } else if (has(newAxisMask)) {
      part.InsertAxis(axis++);
    } else if (has(shrinkAxisMask)) {
      part = part.Slice(
          axis, static_cast<int64_t>(AxisOf({"begin", static_cast<int64_t>(i)}, begin[i], part.extent(axis))),
          1);
      part.axes.erase(axis);
    } else {
      const int64_t extent = part.extent(axis);
      const int64_t step = std::clamp(strides[i], -extent - 1, extent + 1);
      const int64_t least = step > 0 ? 0 : -1;
      const auto bound = [&](int64_t given, bool is_open, bool is_low) {
        return is_open ? (is_low ? least : least + extent)
                       : std::clamp(given < 0 ? given + extent : given, least, least + extent);
      };
      const int64_t first = bound(begin[i], has(beginMask), step > 0);
      const int64_t length = (bound(end[i], has(endMask), step < 0) - first) * (step > 0 ? 1 : -1);
      part = part.Slice(axis++, length > 0 ? first : 0, CeilDiv(std::max<int64_t>(length, 0), std::abs(step)),
                        step);
    }
  }
  if (const std::optional<View> to = Call::Result(out, part.shape(), Fit::kLoose))
    AddCopy(call.plan(), part, *to);
}

}  // namespace foothill::ops
