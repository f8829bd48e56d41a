#include <utility>

#include "core/integers.h"
#include "operators/schema/declare.h"

namespace foothill::ops {
namespace {

constexpr Support kInterleavable =
    Exactly(kLacks, kLacks, kReals - kFloat64, kReals - kFloat64 + kWideUnsigned);

// What is repeated: the slices along an axis, or with no axis, the elements in row-major order.
struct Items {
  int64_t count() const { return axis ? self.extent(*axis) : self.size(); }
  Shape ResultShape(int64_t length) const {
    Shape shape = axis ? self.shape() : Shape{0};
    shape[axis.value_or(0)] = length;
    return shape;
  }

  const Tensor& self;
  std::optional<size_t> axis;
};

void AddEvenRepeats(Plan& plan, const Items& items, int64_t times, View to) {
  View from = items.self;
  if (items.axis) {
    from.InsertAxis(*items.axis + 1, times);
    to.SplitAxis(*items.axis, items.count(), times);
  } else {
    from.InsertAxis(from.rank(), times);
    to = to.Unflatten(from.shape());
  }
  AddCopy(plan, from, to);
}

void RepeatEvenly(Call& call, const Items& items, int64_t times, int64_t output_size, const Tensor& out) {
  FH_REQUIRE(times >= 0, "repeats is {} but must be 0 or more", times);
  const int64_t length = CheckedMul(items.count(), times, "the repeated length");
  const std::optional<View> to =
      Call::Result(out, items.ResultShape(length), times == 1 ? Fit::kLoose : Fit::kAnyEmpty);
  if (!to) return;
  FH_REQUIRE(output_size == length, "outputSize is {} but {} items, {} times each, make {}", output_size,
             items.count(), times, length);
  AddEvenRepeats(call.plan(), items, times, *to);
}

void RepeatByCounts(Call& call, const Items& items, const Tensor& repeats, int64_t output_size,
                    const Tensor& out) {
  View counts = repeats.AtLeast1d();
  const int64_t count = items.count();
  const bool one_for_all = counts.size() == 1;
  FH_REQUIRE(one_for_all || counts.size() == count, "repeats has {} counts but must have 1 or {}",
             counts.size(), count);
  FH_REQUIRE(output_size >= 0, "outputSize is {} but must be 0 or more", output_size);
  const Fit fit = one_for_all && !items.axis && output_size == count ? Fit::kLoose : Fit::kAnyEmpty;
  const std::optional<View> to = Call::Result(out, items.ResultShape(count == 0 ? 0 : output_size), fit);
  if (items.self.empty()) return;

  Plan& plan = call.plan();
  if (one_for_all || !to) {
    FH_REQUIRE(output_size % count == 0, "outputSize is {} but one count for {} items makes a multiple of {}",
               output_size, count, count);
    AddCountCheck(plan, *counts.BroadcastTo({count}), output_size);
    if (to) AddEvenRepeats(plan, items, output_size / count, *to);
    return;
  }
  // The indices are as wide as the counts.
  if (counts.dtype == DType::kI32 && count > INT32_MAX) {
    const View wide = AddTemporary(plan, DType::kI64, {count});
    AddCopy(plan, std::exchange(counts, wide), wide);
  }
  const View indices = AddTemporary(plan, counts.dtype, {output_size});
  AddRuns(plan, counts, indices);
  const View from = items.axis ? View(items.self) : AddFlattened(plan, items.self);
  AddGather(plan, from, *to, items.axis.value_or(0), indices, IndexedSide::kSource);
}

}  // namespace

FH_OPERATOR(RepeatInterleaveTensor,
            ("Writes each index i repeats[i] times. The counts must add up to `outputSize`.",
             Exactly(kLacks, kLacks, kIndices, kIndices).With(Profile::kUnlimited, kIndices),
             Header("repeat_interleave"), Torch("repeat_interleave")),
            (In, repeats, Rank(1)), (Int64, outputSize), (Out, out, SameDType("repeats"))) {
  constexpr int64_t kMostOnChip = int64_t{1} << 22;
  FH_REQUIRE(outputSize >= 0, "outputSize is {} but must be 0 or more", outputSize);
  const std::optional<View> to = Call::Result(out, {outputSize}, Fit::kExact);
  FH_REQUIRE(!repeats.empty() || outputSize == 0, "outputSize is {} but must be 0, since repeats is empty",
             outputSize);
  FH_CHIP_LIMIT(call, outputSize <= kMostOnChip, ACLNN_ERR_PARAM_INVALID,
                "outputSize is {} but must be at most {}", outputSize, kMostOnChip);
  // Even with nothing to write, the counts must be checked.
  if (to) return AddRuns(call.plan(), repeats, *to);
  if (!repeats.empty()) AddCountCheck(call.plan(), repeats, 0);
}

FH_OPERATOR(RepeatInterleave,
            ("Writes element i of the flattened `self` repeats[i] times. One count applies to all.",
             kInterleavable, Torch("repeat_interleave")),
            (In, self), (In, repeats, IndexList()), (Int64, outputSize), (Out, out, SameDType("self"))) {
  RepeatByCounts(call, {self}, repeats, outputSize, out);
}

FH_OPERATOR(RepeatInterleaveInt,
            ("Writes each element of the flattened `self` `repeats` times.", kInterleavable,
             Header("repeat_interleave"), Torch("repeat_interleave")),
            (In, self), (Int64, repeats), (Int64, outputSize), (Out, out, SameDType("self"))) {
  RepeatEvenly(call, {self}, repeats, outputSize, out);
}

FH_OPERATOR(RepeatInterleaveWithDim,
            ("Writes slice i along `dim` repeats[i] times. `outputSize` is out's extent there.",
             kInterleavable, Header("repeat_interleave"), Torch("repeat_interleave")),
            (In, self), (In, repeats, IndexList()), (Int64, dim), (Int64, outputSize),
            (Out, out, SameDType("self"))) {
  RepeatByCounts(call, {self, AxisOf({"dim"}, dim, self.rank())}, repeats, outputSize, out);
}

FH_OPERATOR(RepeatInterleaveIntWithDim,
            ("Writes each slice along `dim` `repeats` times.", kInterleavable, Header("repeat_interleave"),
             Torch("repeat_interleave")),
            (In, self), (Int64, repeats), (Int64, dim), (Int64, outputSize), (Out, out, SameDType("self"))) {
  RepeatEvenly(call, {self, AxisOf({"dim"}, dim, self.rank())}, repeats, outputSize, out);
}

}  // namespace foothill::ops
