// Interpolation, where each new element is made of a few old ones along an axis: its taps.
#pragma once

#include "operators/schema/indexing.h"

namespace foothill::ops {

// The first axis of both counts the taps, and the others broadcast to the new elements.
struct Taps {
  // Beyond this, a step for each few taps would cost more than it saves.
  static constexpr int64_t kFew = 16;

  int64_t count() const { return positions.extent(0); }
  Expr Position(int64_t tap) const;

  Tensor positions;
  Tensor shares;  // If they are missing, there is one tap, which is taken as it is.
};

// These two start new rounds of the builder. A share of 0 gives 0, even of an infinity.
void Interpolate(const View& x, size_t axis, const Taps& taps, const Tensor& out);
// The gradient of that, which is added to `sums`.
void InterpolateBack(const View& gradient, size_t axis, const Taps& taps, const View& sums);

// A copy of the elements at `positions`, with the taps as its first axis. The positions are dense, and vary
// only with the tap and along `axis`.
View CopyOfTaps(const View& x, size_t axis, const Tensor& positions);

// Keys' cubic convolution, for an old element that lies so far from the new one. `a` is its slope at 1.
Expr CubicShare(const Expr& distance, double a);
Expr CubicSlope(const Expr& distance, double a);

}  // namespace foothill::ops
