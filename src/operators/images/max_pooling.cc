#include "operators/images/max_pooling.h"

#include <algorithm>
#include <cmath>
#include <functional>

#include "operators/images/taps.h"

namespace foothill::ops {
namespace {

double LeastOf(DType dtype) {
  if (!IsIntegral(dtype)) return -kInfinity;
  return dtype < DType::kI8 ? 0 : -std::ldexp(1, 8 * static_cast<int>(Width(dtype)) - 1);
}

// So few are compared more quickly than they are reduced.
constexpr int64_t kFewElements = 4;

// The indices are int32.
Pooled MaxAndIndexOfFew(int64_t count, const std::function<Value(int64_t)>& element) {
  std::vector<Value> at(count);
  for (int64_t i = 0; i < count; ++i) at[i] = element(i);
  Value greatest = at[0];
  for (int64_t i = 1; i < count; ++i) greatest = Maximum(greatest, at[i]);
  greatest = Rounded(greatest);
  Value first = BroadcastTo(Constant(count - 1, DType::kI32), greatest.shape());
  for (int64_t i = count - 1; i-- > 0;)
    first = Where(at[i] >= greatest, i, Where(Equal(at[i], at[i]), first, i));
  return {greatest, first};
}

// Over the first axis, which goes.
Pooled MaxAndIndex(const Value& elements) {
  if (elements.extent(0) <= kFewElements)
    return MaxAndIndexOfFew(elements.extent(0), [&](int64_t i) { return Select(elements, 0, i); });
  return {Select(Rounded(Max(elements, OneAxis(0))), 0, 0),
          Select(AsType(ArgMax(elements, 0), DType::kI32), 0, 0)};
}

Pooled MaxOfWindows(const Value& x, size_t axis, const Window& window, const Shape& counts) {
  const auto elements_of = [&](const Window& some, const Shape& numbers) {
    return MoveAxis(SlideWindows(x, axis, {some}, numbers, LeastOf(x.dtype)), -1, 0);
  };
  // With a few elements outermost, both reductions run along whole rows.
  if (window.kernel > Taps::kFew) return MaxAndIndex(elements_of(window, counts));
  if (window.kernel > kFewElements || window.stride > kFewElements || x.extent(-1) < 64)
    return MaxAndIndex(Contiguous(elements_of(window, counts)));
  if (axis + 1 < x.rank() || window.stride == 1) return MaxAndIndex(elements_of(window, counts));
  // To split a row into the phases of its stride is much quicker than to pick each element by itself.
  Shape strides = counts;
  strides[axis] += (window.reach() - 1) / window.stride;
  const Value phases = Contiguous(elements_of({window.stride, window.stride, 1, window.before}, strides));
  return MaxAndIndexOfFew(window.kernel, [&](int64_t i) {
    return Slice(Select(phases, 0, i * window.dilation % window.stride), axis,
                 i * window.dilation / window.stride, counts[axis]);
  });
}

// Takes the greatest along one axis after another, from the last, and so finds the first in row-major order.
// max_along(x, axis) gives that of each window and which of its elements it is, and index_of(axis, which)
// says where that lies.
Pooled Greatest(const Value& image, size_t axes, const std::function<Pooled(const Value&, size_t)>& max_along,
                const std::function<Value(size_t, const Value&)>& index_of) {
  const size_t first = image.rank() - axes;
  std::array<Value, kMaxRank> winners;
  Value x = image;
  for (size_t a = image.rank(); a-- > first;) {
    const Pooled along = max_along(x, a);
    x = along.values;
    winners[a] = along.indices;
  }
  // The winner on each axis is looked up where the axes before it have led.
  std::vector<Value> path = {index_of(first, winners[first])};
  Value index = path[0];
  for (size_t a = first + 1; a < image.rank(); ++a) {
    path.push_back(
        index_of(a, Gather(MoveAxis(ExpandDims(winners[a], a, a - first), first, 0, a - first), path)));
    index = index * image.extent(a) + path.back();
  }
  return {x, index};
}

}  // namespace

Value MaxPool(const Value& image, const Windows& windows, const Shape& counts) {
  const Value elements =
      SlideWindows(image, image.rank() - windows.size(), windows, counts, LeastOf(image.dtype));
  return Reshape(Max(elements, LastAxes(elements, windows.size())), counts);
}

Pooled MaxPoolWithIndices(const Value& image, const Windows& windows, const Shape& counts) {
  const size_t first = image.rank() - windows.size();
  const auto max_along = [&](const Value& x, size_t axis) {
    return MaxOfWindows(x, axis, windows[axis - first], counts);
  };
  // Narrow numbers are quicker, and only a dilation or a huge image needs wide ones.
  const bool is_narrow =
      Size(Ints(image.shape()).subspan(first)) < (1 << 29) &&
      std::ranges::all_of(windows, [](const Window& window) { return window.dilation == 1; });
  const DType dtype = is_narrow ? DType::kI32 : DType::kI64;
  // The padding wins only among equals, and then the window's first element inside the image stands for it.
  const auto index_of = [&](size_t axis, const Value& which) {
    const Window& window = windows[axis - first];
    const Value index = AsType(StartsOf(window, counts, axis), dtype) +
                        (window.dilation == 1 ? which : AsType(which, dtype) * window.dilation);
    if (window.before == 0) return index;
    if (window.dilation == 1) return Maximum(index, 0);
    return Clamp(index, Fmod(index + window.before * window.dilation, window.dilation),
                 image.extent(axis) - 1);
  };
  // PyTorch gives a pool of one axis as one of two, with a single row.
  const bool is_row = windows.size() == 2 && image.extent(first) == 1 && counts[first] == 1;
  return Greatest(image, is_row ? 1 : windows.size(), max_along, index_of);
}

Pooled AdaptiveMaxPool(const Value& image, size_t axes, const Shape& counts) {
  const auto windows_on = [&](size_t axis) { return EvenWindows{image.extent(axis), counts[axis]}; };
  // A window that is shorter than the longest repeats its last element.
  const auto max_along = [&](const Value& x, size_t axis) {
    const EvenWindows windows = windows_on(axis);
    const Value numbers = Arange(counts[axis]);
    const Value indices = windows.Begin(numbers) + ExpandDims(Arange(windows.longest()), -1);
    return MaxAndIndex(CopyOfTaps(x, axis, Minimum(indices, windows.End(numbers) - 1)));
  };
  return Greatest(image, axes, max_along, [&](size_t axis, const Value& which) {
    return windows_on(axis).Begin(OnAxis(Arange(counts[axis]), axis, counts.size())) + which;
  });
}

Value Unpool(const Value& values, const Value& indices, size_t axes, const Shape& shape, Combiner combiner) {
  const size_t first = shape.size() - axes;
  const Value zeros = Zeros(shape, combiner == Combiner::kSum ? Widened(values.dtype) : values.dtype);
  if (zeros.empty()) return zeros;
  const Value planes = ExpandDims(Flatten(FlatIndices(shape), first), -1, axes - 1);
  return Put(zeros, TakeAlongAxis(planes, first, indices), values, combiner);
}

}  // namespace foothill::ops
