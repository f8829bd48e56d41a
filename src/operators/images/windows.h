// The windows of convolutions and pools, from their parameters.
#pragma once

#include "operators/schema/tensor.h"

namespace foothill::ops {

// `to` windows that cover an axis of `from` elements evenly, as those of the adaptive pools do.
struct EvenWindows {
  // These two take an int64.
  Value Begin(const Value& window) const { return TruncDivide(window * from, to); }
  Value End(const Value& window) const { return TruncDivide((window + 1) * from - 1, to) + 1; }
  int64_t longest() const;

  int64_t from;
  int64_t to;
};

// Entry `axis` of a parameter that has one for each of `axes`, or one for all. It is at least `least`.
int64_t WindowSize(const char* name, Ints values, size_t axis, size_t axes, int64_t least);
// No strides mean the kernel's size, and no dilation means 1.
Windows WindowsOf(size_t axes, Ints kernel, Ints strides, Ints padding, Ints dilation = {});
// The shape of x, with the number of windows on each of its last axes.
Shape ShapeOfWindows(const Tensor& x, const Windows& windows, bool rounds_up = false);
// `pooled` must have an element for each window of x.
void RequirePooled(const Tensor& x, const Windows& windows, bool rounds_up, const Tensor& pooled);
// Gives the shape of `image` with `size` on so many axes, from `first` on.
Shape ResizedShape(const Tensor& image, size_t first, size_t axes, Ints size);

// Where each window starts, along one axis of so many.
Value StartsOf(const Window& window, const Shape& counts, size_t axis);

}  // namespace foothill::ops
