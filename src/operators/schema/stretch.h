// The filters that give an axis another length, each as the taps of the new elements.
#pragma once

#include <cmath>

#include "operators/schema/taps.h"
#include "operators/schema/windows.h"

namespace foothill::ops {

// An axis that goes from one length to another.
struct Stretch {
  Taps NearestByRatio() const { return Chosen(index() * from / to); }
  // These two round as PyTorch does, since the last bit may decide which element is taken.
  Taps Nearest() const { return Chosen(As(index(), DType::kF32) * static_cast<float>(step())); }
  Taps NearestCenter() const { return Chosen(As(index() + 0.5, DType::kF32) * static_cast<float>(step())); }

  Taps Linear() const {
    const Expr at = Maximum(source(), 0);
    const Expr position = Floor(at) + tap(2);
    return Made(position, 1 - Abs(at - position));
  }

  Taps Cubic() const {
    const Expr at = source();
    const Expr position = Floor(at) - 1 + tap(4);
    return Made(position, CubicShare(at - position, -0.75));
  }

  Taps SmoothLinear() const {
    return Smoothed(1, [](const Expr& distance) { return Maximum(1 - Abs(distance), 0); });
  }
  Taps SmoothCubic() const {
    return Smoothed(2, [](const Expr& distance) { return CubicShare(distance, -0.5); });
  }

  // A window that is shorter than the longest ends in shares of 0.
  Taps Averaged() const {
    const EvenWindows windows{static_cast<int64_t>(from), static_cast<int64_t>(to)};
    const Expr begin = Kept(windows.Begin(As(index(), DType::kI64)));
    const Expr end = Kept(windows.End(As(index(), DType::kI64)));
    const Expr position = begin + tap(static_cast<double>(windows.longest()));
    return Made(position, Where(end > position, 1 / As(end - begin, DType::kF64), 0));
  }

  // Against aliasing, the filter widens as the axis shrinks. It is 0 beyond `radius`.
  Taps Smoothed(double radius, Expr (*filter)(const Expr&)) const {
    const double width = std::max(step(), 1.0);
    const Expr center = Scaled(index() + 0.5);
    const Expr position =
        Floor(Maximum(center - radius * width + 0.5, 0)) + tap(std::min(std::ceil(2 * radius * width), from));
    const Expr share = Kept(Where(from > position, filter((position + 0.5 - center) / width), 0));
    return Made(position, Where(share, share / Kept(Sum(share, 1)), 0));
  }

  // How far apart the new elements are among the old.
  double step() const {
    return aligns_corners ? (to > 1 ? (from - 1) / (to - 1) : 0) : scale > 0 ? 1 / scale : from / to;
  }
  Expr source() const { return aligns_corners ? Scaled(index()) : Scaled(index() + 0.5) - 0.5; }
  // Rounded as the image's own arithmetic is, on the chip and in PyTorch. Far along a row, that shows.
  Expr Scaled(const Expr& position) const {
    if (image.dtype == DType::kF64) return position * step();
    return As(As(position * static_cast<float>(step()), DType::kF32), DType::kF64);
  }
  Expr index() const { return Along(axis + 1, to); }
  Expr tap(double count) const { return Along(0, count); }
  Expr Along(size_t which, double count) const {
    return As(PositionOn(*image.call, which, image.rank() + 1, static_cast<int64_t>(count)), DType::kF64);
  }

  Tensor Inside(const Expr& positions) const {
    return Kept(As(Minimum(Maximum(As(positions, DType::kF64), 0), from - 1), DType::kI64));
  }
  Taps Chosen(const Expr& position) const { return {Inside(position), Tensor::Missing({})}; }
  Taps Made(const Expr& positions, const Expr& shares) const {
    return {Inside(positions), Kept(As(shares, Widened(image).dtype))};
  }

  const Tensor& image;
  size_t axis;
  double from;
  double to;
  double scale;  // to / from, as the caller has it. If it is not positive, there is none.
  bool aligns_corners;
};

}  // namespace foothill::ops
