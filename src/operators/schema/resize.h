// Gives an image a size of the caller's choice, one axis after the other.
#pragma once

#include "operators/schema/stretch.h"

namespace foothill::ops {

struct Resizing {
  Taps (Stretch::*taps)() const;
  FixedVector<double, 3> scales;  // One for each axis of the image.
  bool aligns_corners = false;
};

void Resize(const Tensor& image, Ints size, const Tensor& out, const Resizing& method);
// The gradient of the image, from that of the result.
void ResizeBack(const Tensor& gradient, Ints size, const Tensor& out, const Resizing& method);

}  // namespace foothill::ops
