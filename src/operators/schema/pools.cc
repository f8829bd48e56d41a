#include "operators/schema/pools.h"

#include "operators/schema/indexing.h"

namespace foothill::ops {

Windows PoolWindows(size_t axes, Ints kernel, Ints strides, Ints padding, Ints dilation) {
  Windows windows;
  for (size_t a = 0; a < axes; ++a) {
    const int64_t pad = WindowSize("the padding", padding, a, axes, 0);
    windows.push_back({WindowSize("kernelSize", kernel, a, axes, 1),
                       WindowSize("the stride", strides.empty() ? kernel : strides, a, axes, 1),
                       dilation.empty() ? 1 : WindowSize("dilation", dilation, a, axes, 1), pad, pad});
  }
  return windows;
}

Tensor RequirePooled(const Tensor& x, const Windows& windows, bool rounds_up, const Tensor& pooled) {
  RequireImages(x, pooled, windows.size());
  Shape counts = {pooled.size()};
  for (const Window& window : windows) {
    FH_REQUIRE(std::max(window.before, window.after) <= window.kernel / 2,
               "the padding may be at most half of the kernel's {}", window.kernel);
    counts.push_back(window.kernel);
  }
  RequireShape(pooled, ShapeOfWindows(x, windows, rounds_up));
  FH_REQUIRE(Size(counts) <= kMaxBytes, "the windows of {} are over the limit of 2^60 elements", x.name);
  return Seen(pooled, pooled.WithUnitAxes(pooled.rank(), windows.size()));
}

Expr Starts(const Tensor& pooled, size_t axis, const Window& window) {
  return PositionOn(*pooled.call, axis, pooled.rank(), pooled.extent(axis)) * Real(window.stride) -
         Real(window.before);
}

}  // namespace foothill::ops
