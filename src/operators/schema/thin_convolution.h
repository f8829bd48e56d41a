// A convolution with few filters for the height of its kernel, such as a depthwise one. Copying its whole
// windows would take far longer than the product, so only those of single rows are copied. The windows of a
// row of features are then a run of those, which overlaps the next run.
#pragma once

#include "operators/schema/windows.h"

namespace foothill::ops {

inline View WithGroups(View view, size_t axis, int64_t groups) {
  view.SplitAxis(axis, groups, view.extent(axis) / groups);
  return view;
}

inline bool IsThinConvolution(int64_t filters_in_group, int64_t depth, const Windows& windows) {
  const Window& down = windows[0];
  // Each row of features takes a product of its own. With one axis, a row is a single position.
  if (windows.size() == 1 && (depth < 256 || filters_in_group > 8)) return false;
  return down.dilation == 1 && down.stride < down.kernel &&
         filters_in_group <= std::max<int64_t>(4, down.kernel / down.stride);
}

// For features of that shape, as [sample, group, filter, positions...].
Expr ThinConvolution(Call& call, const View& image, const View& weight, const Windows& windows,
                     const Shape& features, Matmul::Precision precision);

}  // namespace foothill::ops
