// Windows that slide over the last axes of a tensor, for convolutions and pools.
#pragma once

#include "ops/call.h"

namespace foothill::ops {

// Along one axis.
struct Window {
  int64_t reach() const { return (kernel - 1) * dilation + 1; }
  // How many fit. With `rounds_up` the last may hang over the end, as long as it starts before the padding.
  int64_t CountIn(int64_t extent, bool rounds_up = false) const;

  int64_t kernel = 1;
  int64_t stride = 1;
  int64_t dilation = 1;
  int64_t before = 0;  // Padding. A negative amount cuts the input off.
  int64_t after = 0;
  int64_t spacing = 1;  // Of the input's elements, with padding between them, as in a transposed convolution.
};

using Windows = FixedVector<Window, 3>;

// Entry `axis` of a parameter that has one for each of `axes`, or one for all. It is at least `least`.
int64_t WindowSize(const char* name, Ints values, size_t axis, size_t axes, int64_t least);

// The shape of x, with the number of windows on each of its last axes.
Shape ShapeOfWindows(const Tensor& x, const Windows& windows, bool rounds_up = false);

// A view of that `shape`, and then an axis for each window's elements. It is of a padded copy, if there is
// padding.
View SlideWindows(Plan& plan, View x, const Windows& windows, const Shape& shape,
                  const ElementBytes& padding = {});

}  // namespace foothill::ops
