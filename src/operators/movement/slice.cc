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

}  // namespace foothill::ops
