// Operators that slice, reorder or index.
#include <algorithm>
#include <numeric>

#include "aclnnop/aclnn_flip.h"
#include "aclnnop/aclnn_index_copy.h"
#include "aclnnop/aclnn_index_select.h"
#include "aclnnop/aclnn_permute.h"
#include "aclnnop/aclnn_roll.h"
#include "aclnnop/aclnn_slice.h"
#include "aclnnop/aclnn_slice_v2.h"
#include "aclnnop/aclnn_strided_slice_assign_v2.h"
#include "fuzz/operators.h"

namespace foothill::test {
namespace {

// Python's begin:end:step, on some axes.
struct Slices {
  // Any bounds are valid, and any step from 1 on.
  Slices(Choices& choose, Dims shape, Dims some) : axes(std::move(some)) {
    for (const int64_t axis : axes) {
      const int64_t reach = std::clamp<int64_t>(Entry(shape, axis), 0, 1000);
      const auto bound = [&](int64_t plain) {
        return choose.OneIn(8)   ? choose.Extreme()
               : choose.OneIn(3) ? choose.Between(-reach - 1, reach + 1)
                                 : plain;
      };
      begin.push_back(bound(0));
      end.push_back(bound(INT64_MAX));
      step.push_back(choose.OneIn(3) ? std::max<int64_t>(bound(2), 1) : 1);
    }
    for (Dims* entries : {&axes, &begin, &end, &step}) {
      if (choose.OneIn(4)) *entries = choose.MaybeHostile(*entries);
    }
  }

  struct Range {
    int64_t first;
    int64_t count;
    int64_t step;
  };

  // As far as the entries make sense.
  std::vector<Range> RangesOf(const Dims& shape) const {
    std::vector<Range> ranges;
    for (const int64_t extent : shape) ranges.push_back({0, extent, 1});
    const int64_t rank = std::ssize(shape);
    for (size_t i = 0; i < std::min({axes.size(), begin.size(), end.size(), step.size()}); ++i) {
      if (axes[i] < -rank || axes[i] >= rank || step[i] < 1) continue;
      const int64_t n = std::max<int64_t>(shape[AxisOf(axes[i], rank)], 0);
      const int64_t first = std::clamp<int64_t>(begin[i] < 0 ? begin[i] + n : begin[i], 0, n);
      const int64_t stop = std::clamp<int64_t>(end[i] < 0 ? end[i] + n : end[i], first, n);
      ranges[AxisOf(axes[i], rank)] = {first, stop == first ? 0 : (stop - first - 1) / step[i] + 1, step[i]};
    }
    return ranges;
  }

  Dims ShapeOf(const Dims& whole) const {
    Dims shape;
    for (const Range& range : RangesOf(whole)) shape.push_back(range.count);
    return shape;
  }

  void MustBeValid(int64_t rank) const {
    MUST(begin.size() == axes.size() && end.size() == axes.size() && step.size() <= axes.size());
    for (const int64_t each : step) MUST(each >= 1);
    std::set<int64_t> seen;
    for (const int64_t axis : axes) MUST(seen.insert(AxisOf(axis, rank)).second);
  }

  void Expect(Trial& trial, const Tensor& self, const Tensor& out) const {
    MustBeValid(self.rank());
    const std::vector<Range> ranges = RangesOf(self.shape);
    trial.ExpectGathered(self, out, ShapeOf(self.shape), [&](Dims index) {
      for (size_t a = 0; a < index.size(); ++a) index[a] = ranges[a].first + index[a] * ranges[a].step;
      return index;
    });
  }

  Dims axes;
  Dims begin;
  Dims end;
  Dims step;
};

Tensor AnyInput(Choices& choose, int64_t least_rank) {
  const aclDataType dtype = choose.DType();
  return choose.Input(choose.Shape(least_rank, 8), dtype);
}

Tensor AnyOutput(Choices& choose, int64_t least_rank) {
  const aclDataType dtype = choose.DType();
  return choose.Output(choose.Shape(least_rank, 8), dtype);
}

void FuzzSlice(Choices& choose, Trial& trial) {
  const Tensor self = AnyInput(choose, 1);
  Slices slices(choose, self.shape, {choose.Axis(self.rank())});
  for (Dims* entries : {&slices.axes, &slices.begin, &slices.end, &slices.step}) entries->resize(1);
  const Tensor out = choose.Output(slices.ShapeOf(self.shape), self.dtype);
  if (trial.Accepts(OP(Slice), self, slices.axes[0], slices.begin[0], slices.end[0], slices.step[0], out))
    slices.Expect(trial, self, out);
}

void FuzzSliceV2(Choices& choose, Trial& trial) {
  const Tensor self = AnyInput(choose, 0);
  const Slices slices(choose, self.shape, choose.Axes(self.rank(), choose.Between(0, self.rank())));
  const Tensor out = choose.Output(slices.ShapeOf(self.shape), self.dtype);
  if (trial.Accepts(OP(SliceV2), self, slices.begin, slices.end, slices.axes, slices.step, out))
    slices.Expect(trial, self, out);
}

void FuzzSliceAssign(Choices& choose, Trial& trial) {
  const Tensor var = AnyOutput(choose, 1);
  Dims every(var.rank());
  std::iota(every.begin(), every.end(), 0);
  const bool names_axes = choose.OneIn(2) && var.rank() > 0;
  Slices slices(choose, var.shape,
                names_axes ? choose.Axes(var.rank(), choose.Between(1, var.rank())) : every);
  const OptionalDims axes{names_axes ? slices.axes : Dims()};
  if (axes.values.empty()) slices.axes = every;
  const Tensor value = choose.Input(slices.ShapeOf(var.shape), var.dtype);
  if (!trial.Accepts(OP(StridedSliceAssignV2), var, value, slices.begin, slices.end, slices.step, axes))
    return;
  slices.MustBeValid(var.rank());
  MUST(slices.step.size() == slices.axes.size() && value.shape == slices.ShapeOf(var.shape));
  if (SizeOf(value.shape) == 0) return;
  MUST(var.FitsItsBlock());
  Tensor slice = var.With(value.shape, var.strides, var.offset);
  const std::vector<Slices::Range> ranges = slices.RangesOf(var.shape);
  for (size_t a = 0; a < ranges.size(); ++a) {
    slice.offset += ranges[a].first * var.strides[a];
    slice.strides[a] *= ranges[a].count > 1 ? ranges[a].step : 0;
  }
  trial.ExpectGathered(value, slice, value.shape, [](const Dims& index) { return index; });
}

void FuzzPermute(Choices& choose, Trial& trial) {
  Tensor self = AnyInput(choose, 0);
  const Dims dims = choose.MaybeHostile(choose.Axes(self.rank(), self.rank()));
  Dims shape;
  for (const int64_t dim : dims) shape.push_back(Entry(self.shape, dim));
  const Tensor out = choose.Output(shape, self.dtype);
  if (!trial.Accepts(OP(Permute), self, dims, out)) return;
  MUST(std::ssize(dims) == self.rank());
  trial.ExpectGathered(self, out, shape, [&](const Dims& index) {
    Dims source(dims.size(), -1);
    for (size_t a = 0; a < dims.size(); ++a) source[AxisOf(dims[a], self.rank())] = index[a];
    return source;
  });
}

void FuzzFlip(Choices& choose, Trial& trial) {
  const Tensor self = AnyInput(choose, 0);
  const int64_t rank = std::max<int64_t>(self.rank(), 1);
  const Dims dims = choose.MaybeHostile(choose.Axes(rank, choose.Between(0, rank)));
  const Tensor out = choose.Output(self.shape, self.dtype);
  if (!trial.Accepts(OP(Flip), self, dims, out)) return;
  std::set<int64_t> axes;
  for (const int64_t dim : dims) MUST(axes.insert(AxisOf(dim, rank)).second);
  trial.ExpectGathered(self, out, self.shape, [&](Dims index) {
    for (int64_t a = 0; a < self.rank(); ++a)
      index[a] = axes.contains(a) ? self.shape[a] - 1 - index[a] : index[a];
    return index;
  });
}

void FuzzRoll(Choices& choose, Trial& trial) {
  const Tensor x = AnyInput(choose, 0);
  Dims dims(x.rank() == 0 ? 0 : choose.Between(0, 10));
  for (int64_t& dim : dims) dim = choose.Axis(x.rank());
  Dims shifts(std::max<size_t>(dims.size(), 1));
  for (int64_t& shift : shifts) shift = choose.OneIn(4) ? choose.Extreme() : choose.Between(-9, 9);
  shifts = choose.MaybeHostile(shifts);
  const Tensor out = choose.Output(x.shape, x.dtype);
  if (!trial.Accepts(OP(Roll), x, shifts, dims, out)) return;
  MUST(shifts.size() == std::max<size_t>(dims.size(), 1));
  const auto back = [](int64_t position, int64_t shift, int64_t n) { return (position - shift % n + n) % n; };
  trial.ExpectGathered(x, out, x.shape, [&](Dims index) {
    int64_t flat = 0;
    for (int64_t a = 0; a < x.rank(); ++a) flat = flat * x.shape[a] + index[a];
    if (dims.empty()) return Unravel(back(flat, shifts[0], SizeOf(x.shape)), x.shape);
    for (size_t i = 0; i < dims.size(); ++i) {
      const int64_t axis = AxisOf(dims[i], x.rank());
      index[axis] = back(index[axis], shifts[i], x.shape[axis]);
    }
    return index;
  });
}

// Into one axis of `self`.
Tensor AnyIndices(Choices& choose, const Tensor& self, int64_t dim) {
  Dims shape = AtLeast1d(self.shape);
  const int64_t extent = Entry(shape, dim);
  if (extent == 0) choose.AllowRefusal();
  const int64_t most = std::clamp<int64_t>(
      (choose.OneIn(8) ? 8000 : 200) * choose.scale() / std::max<int64_t>(SizeOf(With(shape, dim, 1)), 1), 1,
      600);
  const int64_t count = choose.MaybeHostile(self.rank() == 0 ? 1 : choose.Between(0, most));
  Dims values(choose.Between(1, 30));
  for (int64_t& value : values) value = choose.Between(0, Plus(extent, -1));
  if (0 < count && count <= std::min<int64_t>(extent, 600) && choose.OneIn(2)) {
    // Distinct ones, in order or not, may be shared among threads.
    values.resize(count);
    std::iota(values.begin(), values.end(), choose.Between(0, extent - count));
    if (choose.OneIn(2)) std::ranges::reverse(values);
  }
  values.back() = choose.MaybeHostile(values.back());
  return choose.Integers(count, values);
}

void FuzzIndexSelect(Choices& choose, Trial& trial) {
  const Tensor self = AnyInput(choose, 0);
  const int64_t rank = std::max<int64_t>(self.rank(), 1);
  const int64_t dim = choose.Axis(rank);
  const Tensor indices = AnyIndices(choose, self, dim);
  const Dims shape = With(self.shape, dim, SizeOf(indices.shape));
  const Tensor out = choose.Output(shape, self.dtype);
  if (!trial.Accepts(OP(IndexSelect), self, dim, indices, out)) return;
  const int64_t axis = AxisOf(dim, rank);
  MUST(self.rank() > 0 || (SizeOf(indices.shape) == 1 && trial.ReadInteger(indices, 0) == 0));
  trial.ExpectGathered(self, out, shape, [&](const Dims& index) {
    return index.empty() ? index : With(index, axis, trial.ReadInteger(indices, index[axis]));
  });
}

void FuzzIndexCopy(Choices& choose, Trial& trial) {
  const Tensor self = AnyOutput(choose, 0);
  const Dims whole = AtLeast1d(self.shape);
  const int64_t dim = choose.Axis(std::ssize(whole));
  const Tensor indices = AnyIndices(choose, self, dim);
  const Dims shape = With(whole, dim, SizeOf(indices.shape));
  const Tensor source = choose.Input(self.rank() == 0 ? Dims() : shape, self.dtype);
  // Broadcast, these may be a valid call that takes years.
  if (SizeOf(source.shape) > 100'000 && indices.FitsItsBlock() && source.FitsItsBlock()) return;
  if (!trial.Accepts(OP(InplaceIndexCopy), self, dim, indices, source)) return;
  const int64_t axis = AxisOf(dim, std::ssize(whole));
  MUST(AtLeast1d(source.shape) == shape && source.dtype == self.dtype);
  if (SizeOf(shape) == 0) return;
  std::map<int64_t, int64_t> last_to_name;
  for (int64_t i = 0; i < shape[axis]; ++i) last_to_name[trial.ReadInteger(indices, i)] = i;
  MUST(last_to_name.begin()->first >= 0 && last_to_name.rbegin()->first < whole[axis]);
  trial.Expect(self, whole, self.dtype, [&](const Dims& index) {
    const auto named = last_to_name.find(index[axis]);
    if (named == last_to_name.end()) return trial.Read(self, index);
    return trial.Read(source, source.rank() == 0 ? Dims() : With(index, axis, named->second));
  });
}

}  // namespace

std::vector<FuzzedOperator> Selecting() {
  return {{"Slice", FuzzSlice},
          {"SliceV2", FuzzSliceV2},
          {"StridedSliceAssignV2", FuzzSliceAssign},
          {"Permute", FuzzPermute},
          {"Flip", FuzzFlip},
          {"Roll", FuzzRoll},
          {"IndexSelect", FuzzIndexSelect},
          {"InplaceIndexCopy", FuzzIndexCopy}};
}

}  // namespace foothill::test
