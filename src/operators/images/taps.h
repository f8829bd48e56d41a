// Interpolation, where each new element is made of a few old ones along an axis: its taps.
#pragma once

#include "operators/schema/tensor.h"

namespace foothill::ops {

// The first axis of both counts the taps, and the others broadcast to the new elements.
struct Taps {
  // Beyond this, to gather them in a program would cost more than to copy them.
  static constexpr int64_t kFew = 16;

  Value indices;
  Value weights;  // If they are missing, there is one tap, which is taken as it is.
};

// A weight of 0 gives 0, even of an infinity.
Value Interpolate(const Value& x, size_t axis, const Taps& taps);
// The gradient of that, for an x of this shape.
Value InterpolateBackward(const Value& gradient, size_t axis, const Taps& taps, const Shape& shape);

// The elements at `indices`, which is [taps, new elements], with the taps as a new first axis.
Value CopyOfTaps(const Value& x, size_t axis, const Value& indices);

// Keys' cubic convolution, for an old element that lies so far from the new one. `a` is its slope at 1.
Value CubicWeight(const Value& distance, double a);
Value CubicSlope(const Value& distance, double a);

}  // namespace foothill::ops
