#include "operators/images/taps.h"

#include "core/integers.h"

namespace foothill::ops {
namespace {

Value Weighted(const Value& x, const Value& weight) { return weight ? Where(weight, x * weight, 0) : x; }

// The copy of the taps may be several times the image. So it is of a part of another axis at a time: the
// outermost that is long enough, so that runs stay long.
Value InterpolateInParts(const Value& x, size_t axis, const Taps& taps) {
  constexpr int64_t kElementsAtOnce = 1 << 17;
  Shape copied = x.shape();
  copied[axis] = taps.indices.size();
  const int64_t parts = std::clamp<int64_t>(Size(copied) / kElementsAtOnce, 1, 64);
  copied[axis] = 0;
  const size_t cut =
      std::ranges::max_element(copied, {}, [parts](int64_t extent) { return std::min(extent, parts); }) -
      copied.begin();
  const int64_t at_once = std::max<int64_t>(CeilDiv(x.extent(cut), parts), 1);
  const Value indices = Flatten(taps.indices, 1);
  std::vector<Value> results;
  for (int64_t i = 0; i == 0 || i < x.extent(cut); i += at_once) {
    const Value elements = CopyOfTaps(Slice(x, cut, i, std::min(at_once, x.extent(cut) - i)), axis, indices);
    results.push_back(Select(Sum(Weighted(elements, taps.weights), OneAxis(0)), 0, 0));
  }
  return Concatenate(results, cut);
}

}  // namespace

Value Interpolate(const Value& x, size_t axis, const Taps& taps) {
  const int64_t count = taps.indices.extent(0);
  if (count > Taps::kFew) return InterpolateInParts(x, axis, taps);
  const auto term = [&](int64_t tap) {
    return Weighted(TakeAlongAxis(x, axis, Select(taps.indices, 0, tap)), Select(taps.weights, 0, tap));
  };
  Value sum = term(0);
  for (int64_t tap = 1; tap < count; ++tap) sum = sum + term(tap);
  return sum;
}

Value InterpolateBackward(const Value& gradient, size_t axis, const Taps& taps, const Shape& shape) {
  return PutAlongAxis(Zeros(shape, Widened(gradient.dtype)), axis, taps.indices,
                      Weighted(gradient, taps.weights), Combiner::kSum);
}

// A reduction over the taps is quickest if a few lie far apart, and many lie side by side.
Value CopyOfTaps(const Value& x, size_t axis, const Value& indices) {
  if (indices.extent(0) > Taps::kFew)
    return MoveAxis(IndexSelect(x, axis, SwapAxes(indices, 0, 1)), axis + 1, 0);
  std::vector<Value> taps;
  for (int64_t tap = 0; tap < indices.extent(0); ++tap)
    taps.push_back(IndexSelect(ExpandDims(x, 0), axis + 1, Select(indices, 0, tap)));
  return Concatenate(taps, 0);
}

Value CubicWeight(const Value& distance, double a) {
  const Value d = Minimum(Abs(distance), 2);
  return Where(d > 1, (((d - 5) * d + 8) * d - 4) * a, (d * (a + 2) - (a + 3)) * d * d + 1);
}

Value CubicSlope(const Value& distance, double a) {
  const Value d = Minimum(Abs(distance), 2);
  const Value slope = Where(d > 1, ((d * 3 - 10) * d + 8) * a, (d * (3 * a + 6) - (2 * a + 6)) * d);
  return Where(distance < 0, -slope, slope);
}

}  // namespace foothill::ops
