#include "core/integers.h"
#include "ops/ops.h"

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

void StridedSliceAssignV2(Call& call, const Tensor& var, const Tensor& value, Ints begin, Ints end,
                          Ints strides, Ints axes) {
  call.RequireSupported(var, value);
  RequireRank(var, 1, kMaxRank);
  RequireRank(value, var.rank(), var.rank());
  constexpr std::array<int64_t, kMaxRank> kEveryAxis = {0, 1, 2, 3, 4, 5, 6, 7};
  if (axes.empty()) axes = Ints(kEveryAxis).first(var.rank());
  FH_REQUIRE(
      begin.size() == axes.size() && end.size() == axes.size() && strides.size() == axes.size(),
      "begin, end and strides have {}, {} and {} entries but must each have {}, one for each sliced axis",
      begin.size(), end.size(), strides.size(), axes.size());
  const auto sliced = DistinctAxesOf("axesOptional", axes, var.rank());
  View slice = var;
  int64_t last_stride = 1;
  for (size_t i = 0; i < sliced.size(); ++i) {
    FH_REQUIRE(strides[i] >= 1, "strides[{}] is {} but must be 1 or more", i, strides[i]);
    slice = SliceAxis(slice, sliced[i], begin[i], end[i], strides[i]);
    if (sliced[i] == var.rank() - 1) last_stride = strides[i];
  }
  FH_REQUIRE(value.HasShape(slice.shape()),
             "inputValue has shape {} but the slice of varRef has shape {}; it is not broadcast",
             value.shape(), slice.shape());
  if (slice.empty()) return;
  FH_CHIP_LIMIT(call, last_stride == 1, ACLNN_ERR_PARAM_INVALID,
                "strides has {} for the last axis but must have 1", last_stride);
  AddCopy(call.plan(), value, slice);
}

void Slice(Call& call, const Tensor& self, int64_t dim, int64_t start, int64_t end, int64_t step,
           const Tensor& out) {
  call.RequireSupported(self, out);
  const size_t axis = AxisOf({"dim"}, dim, self.rank());
  FH_REQUIRE(step >= 1, "step is {} but must be 1 or more", step);
  call.Store(self, SliceAxis(self, axis, start, end, step), out, Fit::kExact);
}

void SliceV2(Call& call, const Tensor& self, Ints starts, Ints ends, Ints axes, Ints steps,
             const Tensor& out) {
  call.RequireSupported(self, out);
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
  call.Store(self, slice, out, Fit::kExact);
}

}  // namespace foothill::ops
