// Gives an image a size of the caller's choice, one axis after the other.
#pragma once

#include "operators/images/filters.h"

namespace foothill::ops {

struct Resizing {
  Taps (ResizedAxis::*filter)() const;
  FixedVector<double, 3> scales;  // One for each axis of the image.
  bool aligns_corners = false;
};

// Both check the sizes against the tensors, whose format says where the channels are.
Value Resize(const Tensor& image, Ints size, const Resizing& method);
// The gradient of an image like `out`, from that of the result.
Value ResizeBackward(const Tensor& gradient, Ints size, Ints input_size, const Tensor& out,
                     const Resizing& method);

}  // namespace foothill::ops
