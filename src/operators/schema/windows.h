// Windows that slide over the last axes of a tensor, for convolutions and pools.
#pragma once

#include "operators/schema/store.h"

namespace foothill::ops {

// With channels and perhaps a batch before so many axes. Only the operators of two mind the format.
inline void RequireImages(const Tensor& self, const Tensor& out, size_t axes = 2) {
  RequireSameDType(self, out);
  RequireRank(self, axes + 1, axes + 2);
  RequireRank(out, self.rank(), self.rank());
  if (axes == 2) RequireSameFormat(self, out);
}

inline void RequireChannelsFirst(const Tensor& images) {
  RequireFormat(images, images.rank() == 3 ? ACL_FORMAT_NCL : ACL_FORMAT_NCHW);
}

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
  Expr Begin(const Expr& window) const;
  Expr End(const Expr& window) const;
  int64_t longest() const;

  int64_t from;
  int64_t to;
};

// Gives the shape of `image` with `size` on so many axes, from `first` on.
Shape ResizedShape(const Tensor& image, size_t first, size_t axes, Ints size);

// Entry `axis` of a parameter that has one for each of `axes`, or one for all. It is at least `least`.
int64_t WindowSize(const char* name, Ints values, size_t axis, size_t axes, int64_t least);

// The shape of x, with the number of windows on each of its last axes.
Shape ShapeOfWindows(const Tensor& x, const Windows& windows, bool rounds_up = false);

// A view of that `shape`, and then an axis for each window's elements. It is of a padded copy, if there is
// padding.
View SlideWindows(Plan& plan, const View& x, const Windows& windows, const Shape& shape,
                  const ElementBytes& padding = {});

// From [..., positions..., kernel...] to [..., kernel..., positions...], with so many axes of each.
View WithPositionsLast(View windows, size_t positions, size_t kernel);

// The reverse of SlideWindows: for each element of an image, the sum of what all its windows give it.
struct WindowSums {
  WindowSums(Call& owner, const Shape& image, const Windows& sliding, const Shape& shape);
  // `part` is some of `slid`, and `values` has its shape. It starts a new round of the builder.
  void Add(const View& part, const View& values) const;

  Call& call;
  Windows windows;
  View inside;  // In float32, with the shape of the image.
  View slid;    // As SlideWindows would give it.
};

}  // namespace foothill::ops
