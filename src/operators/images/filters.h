// The filters that give an axis another length, each as the taps of the new elements.
#pragma once

#include <cmath>

#include "operators/images/taps.h"
#include "operators/images/windows.h"

namespace foothill::ops {

// An axis that goes from one length to another.
struct ResizedAxis {
  Taps NearestByRatio() const { return {Inside(index() * from / to)}; }
  // These two round as PyTorch does, since the last bit may decide which element is taken.
  Taps Nearest() const { return {Inside(AsType(index(), DType::kF32) * static_cast<float>(step()))}; }
  Taps NearestCenter() const {
    return {Inside(AsType(index() + 0.5, DType::kF32) * static_cast<float>(step()))};
  }

  Taps Linear() const {
    const Value at = Maximum(source(), 0);
    const Value old = Floor(at) + tap(2);
    return Made(old, 1 - Abs(at - old));
  }

  Taps Cubic() const {
    const Value at = source();
    const Value old = Floor(at) - 1 + tap(4);
    return Made(old, CubicWeight(at - old, -0.75));
  }

  Taps AntialiasedLinear() const {
    return Antialiased(1, [](const Value& distance) { return Maximum(1 - Abs(distance), 0); });
  }

  Taps AntialiasedCubic() const {
    return Antialiased(2, [](const Value& distance) { return CubicWeight(distance, -0.5); });
  }

  // A window that is shorter than the longest ends in weights of 0.
  Taps Averaged() const {
    const EvenWindows windows{static_cast<int64_t>(from), static_cast<int64_t>(to)};
    const Value begin = windows.Begin(AsType(index(), DType::kI64));
    const Value end = windows.End(AsType(index(), DType::kI64));
    const Value old = begin + tap(static_cast<double>(windows.longest()));
    return Made(old, Where(old < end, 1 / AsType(end - begin, DType::kF64), 0));
  }

  // The filter widens as the axis shrinks. It is 0 beyond `radius`.
  Taps Antialiased(double radius, Value (*filter)(const Value&)) const {
    const double width = std::max(step(), 1.0);
    const Value center = Scaled(index() + 0.5);
    const Value old =
        Floor(Maximum(center - radius * width + 0.5, 0)) + tap(std::min(std::ceil(2 * radius * width), from));
    const Value weight = Where(old < from, filter((old + 0.5 - center) / width), 0);
    return Made(old, Where(weight, weight / Sum(weight, OneAxis(0)), 0));
  }

  // How far apart the new elements are among the old.
  double step() const {
    return aligns_corners ? (to > 1 ? (from - 1) / (to - 1) : 0) : scale > 0 ? 1 / scale : from / to;
  }
  Value source() const { return aligns_corners ? Scaled(index()) : Scaled(index() + 0.5) - 0.5; }
  // Rounded as the image's own arithmetic is, on the chip and in PyTorch. Far along a row, that shows.
  Value Scaled(const Value& x) const {
    return dtype == DType::kF64 ? x * step()
                                : AsType(AsType(x * static_cast<float>(step()), DType::kF32), DType::kF64);
  }
  Value index() const { return Along(axis + 1, to); }
  Value tap(double count) const { return Along(0, count); }
  Value Along(size_t which, double count) const {
    return AsType(OnAxis(Arange(static_cast<int64_t>(count)), which, rank + 1), DType::kF64);
  }
  Value Inside(const Value& old) const {
    return AsType(Clamp(AsType(old, DType::kF64), 0, from - 1), DType::kI64);
  }
  Taps Made(const Value& old, const Value& weights) const {
    return {Inside(old), AsType(weights, Widened(dtype))};
  }

  DType dtype;  // These two are the image's.
  size_t rank;
  size_t axis;
  double from;
  double to;
  double scale;  // to / from, as the caller has it. If it is not positive, there is none.
  bool aligns_corners;
};

}  // namespace foothill::ops
