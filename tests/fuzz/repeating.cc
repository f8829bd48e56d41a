// Operators that repeat, broadcast, convert or fill.
#include <algorithm>
#include <cmath>

#include "aclnnop/aclnn_cast.h"
#include "aclnnop/aclnn_copy.h"
#include "aclnnop/aclnn_expand.h"
#include "aclnnop/aclnn_fill_scalar.h"
#include "aclnnop/aclnn_repeat.h"
#include "aclnnop/aclnn_repeat_interleave.h"
#include "aclnnop/aclnn_zero.h"
#include "fuzz/operators.h"
#include "support/numbers.h"

namespace foothill::test {
namespace {

Dims TiledShape(const Dims& shape, Dims repeats) {
  for (int64_t a = 1; a <= std::ssize(shape); ++a)
    Entry(repeats, -a) = Times(Entry(repeats, -a), shape.end()[-a]);
  return repeats;
}

void FuzzRepeat(Choices& choose, Trial& trial) {
  const Dims shape = choose.Shape(0, 8);
  Dims repeats(choose.Between(std::ssize(shape), 8), 1);
  const int64_t most = (choose.OneIn(8) ? 8000 : 400) * choose.scale();
  for (int64_t& times : repeats)
    times = choose.Between(
        1, std::min<int64_t>(40, most / std::max<int64_t>(SizeOf(TiledShape(shape, repeats)), 1)));
  repeats = choose.MaybeHostile(repeats);
  const Tensor self = choose.Input(shape, choose.DType());
  const Tensor out = choose.Output(TiledShape(self.shape, repeats), self.dtype);
  if (!trial.Accepts(OP(Repeat), self, repeats, out)) return;
  MUST(std::ssize(repeats) >= self.rank());
  MUST(std::ranges::all_of(repeats, [](int64_t times) { return times >= 0; }));
  trial.ExpectGathered(self, out, TiledShape(self.shape, repeats),
                       [&](const Dims& index) { return BroadcastIndex(index, self.shape); });
}

Dims BroadcastSource(Choices& choose, const Dims& shape) {
  Dims source(shape.begin() + (choose.OneIn(3) ? choose.Between(0, std::ssize(shape)) : 0), shape.end());
  for (int64_t& extent : source) extent = choose.OneIn(3) ? 1 : extent;
  return source;
}

void ExpectBroadcast(Trial& trial, const Tensor& in, const Tensor& out) {
  MUST(in.rank() <= out.rank());
  for (int64_t a = 1; a <= in.rank(); ++a)
    MUST(in.shape.end()[-a] == 1 || in.shape.end()[-a] == out.shape.end()[-a]);
  trial.Expect(out, out.shape, in.dtype,
               [&](const Dims& index) { return trial.Read(in, BroadcastIndex(index, in.shape)); });
}

void FuzzExpand(Choices& choose, Trial& trial) {
  const Dims size = choose.Shape(0, 8);
  const aclDataType dtype = choose.DType();
  const Tensor self = choose.Input(BroadcastSource(choose, size), dtype);
  const Tensor out = choose.Output(size, self.dtype);
  if (!trial.Accepts(OP(Expand), self, size, out)) return;
  MUST(out.shape == size && out.dtype == self.dtype);
  ExpectBroadcast(trial, self, out);
}

void FuzzCopy(Choices& choose, Trial& trial) {
  const aclDataType dtype = choose.ConvertibleDType();
  const Tensor self = choose.Output(choose.Shape(0, 8), dtype);
  const aclDataType other = choose.OneIn(2) ? choose.ConvertibleDType() : dtype;
  const Tensor src = choose.Input(BroadcastSource(choose, self.shape), other);
  if (trial.Accepts(OP(InplaceCopy), self, src)) ExpectBroadcast(trial, src, self);
}

void FuzzCast(Choices& choose, Trial& trial) {
  const aclDataType from = choose.ConvertibleDType();
  const aclDataType to = choose.ConvertibleDType();
  const Tensor self = choose.Input(choose.Shape(0, 8), from);
  const Tensor out = choose.Output(self.shape, to);
  const auto dtype = static_cast<aclDataType>(choose.MaybeHostile(to));
  if (!trial.Accepts(OP(Cast), self, dtype, out)) return;
  MUST(out.shape == self.shape && (out.dtype == dtype || SizeOf(out.shape) == 0));
  ExpectBroadcast(trial, self, out);
}

void FuzzFill(Choices& choose, Trial& trial) {
  const aclDataType dtype = choose.DType();
  const Tensor self = choose.Output(choose.Shape(0, 8), dtype);
  const Scalar value = choose.AnyScalar(self.dtype);
  if (trial.Accepts(OP(InplaceFillScalar), self, value))
    trial.Expect(self, self.shape, self.dtype,
                 [&](const Dims&) { return ConvertedScalar(value.dtype, value.bytes.data(), self.dtype); });
}

void FuzzZero(Choices& choose, Trial& trial) {
  const aclDataType dtype = choose.DType();
  const Tensor self = choose.Output(choose.Shape(0, 8), dtype);
  if (trial.Accepts(OP(InplaceZero), self))
    trial.Expect(self, self.shape, self.dtype, [&](const Dims&) { return Bytes(self.width()); });
}

struct Counts {
  Tensor tensor;
  int64_t total;
};

// For `items` items. A long list has one value.
Counts AnyCounts(Choices& choose, int64_t items, bool may_be_single) {
  const bool single = may_be_single && choose.OneIn(4);
  const bool alike = single || items < 1 || items > 3000 * choose.scale() || choose.OneIn(8);
  const auto most = choose.OneOf<int64_t>(
      {1, 1, 3, items < 100 * choose.scale() ? 40 : 3, items < 5 * choose.scale() ? 300 : 8});
  const auto sparseness = choose.OneOf<int64_t>({1, 1, 1, 100});
  Dims values(alike ? 1 : std::min(items, 50 * choose.scale()));
  for (int64_t& value : values) value = choose.OneIn(sparseness) ? choose.Between(0, most) : 0;
  if (!alike && std::ssize(values) == items && choose.OneIn(8))
    values[choose.Between(0, items - 1)] = 100 * choose.scale();
  Entry(values, choose.Between(0, 3)) = choose.MaybeHostile(choose.Between(0, most));
  int64_t total = alike ? Times(items, values[0]) : 0;
  for (int64_t i = 0; !alike && i < items; ++i) total = Plus(total, values[i % values.size()]);
  return {choose.Integers(single ? 1 : items, values), choose.MaybeHostile(total)};
}

// Which item each of the `total` positions holds.
Dims RunsOf(const Trial& trial, const Tensor& counts, int64_t items, int64_t total) {
  const bool single = SizeOf(counts.shape) == 1;
  MUST(single || SizeOf(counts.shape) == items);
  Dims runs;
  for (int64_t i = 0; i < items; ++i) {
    const int64_t count = trial.ReadInteger(counts, single ? 0 : i);
    MUST(0 <= count && count <= total - std::ssize(runs));
    runs.insert(runs.end(), count, i);
    if (count == 0 && (single || counts.strides[0] == 0)) break;
  }
  MUST(std::ssize(runs) == total);
  return runs;
}

void FuzzRuns(Choices& choose, Trial& trial) {
  const int64_t items = SizeOf(choose.Shape(1, 2));
  const Counts counts = AnyCounts(choose, items, false);
  if (counts.tensor.rank() == 0) choose.AllowRefusal();
  const Tensor out = choose.Output({counts.total}, counts.tensor.dtype);
  if (!trial.Accepts(OP(RepeatInterleaveTensor), counts.tensor, counts.total, out)) return;
  MUST(counts.tensor.rank() == 1 && out.dtype == counts.tensor.dtype);
  const Dims runs = RunsOf(trial, counts.tensor, counts.tensor.shape[0], counts.total);
  trial.Expect(out, {counts.total}, ACL_INT64,
               [&](const Dims& index) { return Scalar(ACL_INT64, runs[index[0]]).bytes; });
}

template <bool kHasDim, bool kHasCounts, auto kPhaseOne, PhaseTwo kPhaseTwo>
void FuzzInterleave(Choices& choose, Trial& trial) {
  const aclDataType dtype = choose.DType();
  const Tensor self = choose.Input(choose.Shape(kHasDim ? 1 : 0, 8), dtype);
  const int64_t dim = kHasDim ? choose.Axis(self.rank()) : 0;
  Dims items = kHasDim ? self.shape : Dims{SizeOf(self.shape)};
  const int64_t count = Entry(items, dim);
  const int64_t times = choose.MaybeHostile(choose.Between(0, 5));
  const Counts counts =
      kHasCounts ? AnyCounts(choose, count, true) : Counts{{}, choose.MaybeHostile(Times(count, times))};
  if (IsTooLong(choose, With(items, dim, counts.total))) return;
  const Tensor out = choose.Output(With(items, dim, counts.total), self.dtype);
  const auto accepts = [&](const auto& repeats) {
    if constexpr (kHasDim) {
      return trial.Accepts(kPhaseOne, kPhaseTwo, self, repeats, dim, counts.total, out);
    } else {
      return trial.Accepts(kPhaseOne, kPhaseTwo, self, repeats, counts.total, out);
    }
  };
  if constexpr (kHasCounts) {
    if (!accepts(counts.tensor)) return;
  } else {
    if (!accepts(times)) return;
  }
  const int64_t axis = AxisOf(dim, std::ssize(items));
  if (SizeOf(self.shape) == 0 || (!kHasCounts && times == 0)) return MUST(SizeOf(out.shape) == 0);
  MUST(kHasCounts || counts.total == Times(count, times));
  MUST(SizeOf(With(items, dim, counts.total)) == SizeOf(out.shape));
  const Dims runs = kHasCounts ? RunsOf(trial, counts.tensor, count, counts.total) : Dims();
  trial.ExpectGathered(self, out, With(items, dim, counts.total), [&](Dims index) {
    index[axis] = kHasCounts ? runs[index[axis]] : index[axis] / times;
    return kHasDim ? index : Unravel(index[0], self.shape);
  });
}

}  // namespace

std::vector<FuzzedOperator> Repeating() {
  return {{"Repeat", FuzzRepeat},
          {"Expand", FuzzExpand},
          {"InplaceCopy", FuzzCopy},
          {"Cast", FuzzCast},
          {"InplaceFillScalar", FuzzFill},
          {"InplaceZero", FuzzZero},
          {"RepeatInterleaveTensor", FuzzRuns},
          {"RepeatInterleave", FuzzInterleave<false, true, OP(RepeatInterleave)>},
          {"RepeatInterleaveInt", FuzzInterleave<false, false, OP(RepeatInterleaveInt)>},
          {"RepeatInterleaveWithDim", FuzzInterleave<true, true, OP(RepeatInterleaveWithDim)>},
          {"RepeatInterleaveIntWithDim", FuzzInterleave<true, false, OP(RepeatInterleaveIntWithDim)>}};
}

}  // namespace foothill::test
