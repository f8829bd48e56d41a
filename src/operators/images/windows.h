// Windows that slide over some neighbouring axes of a tensor, for convolutions and pools.
#pragma once

#include "operators/schema/tensor.h"

namespace foothill::ops {

// Along one axis.
struct Window {
  int64_t reach() const { return (kernel - 1) * dilation + 1; }
  // How many fit. With `rounds_up` the last may hang over the end, as long as it starts before the padding.
  int64_t CountIn(int64_t extent, bool rounds_up = false) const;

  int64_t kernel = 1;
  int64_t stride = 1;
  int64_t dilation = 1;
  int64_t before = 0;  // Padding.
  int64_t after = 0;
};
using Windows = FixedVector<Window, 3>;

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

// The windows on the axes from `first` on, as many as `counts` has there. Their elements are new last axes.
Value SlideWindows(const Value& x, size_t first, const Windows& windows, const Shape& counts,
                   double padding = 0);
// Where each window starts, along one axis of so many.
Value StartsOf(const Window& window, const Shape& counts, size_t axis);

// The reverse of SlideWindows: for each element of an image, the float32 sum of what all its windows give it.
class WindowSums {
 public:
  WindowSums(const Shape& image, size_t first, const Windows& windows, const Shape& counts);

  // Flat indices, in the shape that SlideWindows gives.
  const Value& all() const { return all_; }
  // `part` is a slice of those, and `values` broadcasts to it.
  WindowSums& Add(const Value& part, const Value& values);
  Value total() const { return Take(sums_, inside_); }

 private:
  Windows windows_;
  Value sums_;  // With the padding.
  Value inside_;
  Value all_;
};

}  // namespace foothill::ops
