#include "operators/images/windows.h"

#include <numeric>

#include "core/integers.h"
#include "operators/schema/checks.h"

namespace foothill::ops {
namespace {

// So that no product of two overflows.
constexpr int64_t kLargestWindow = int64_t{1} << 30;

}  // namespace

int64_t EvenWindows::longest() const { return CeilDiv(from + to - std::gcd(from, to), to); }

int64_t WindowSize(const char* name, Ints values, size_t axis, size_t axes, int64_t least) {
  FH_REQUIRE(values.size() == 1 || values.size() == axes, "{} has {} entries but must have 1 or {}", name,
             values.size(), axes);
  const int64_t value = values[values.size() == 1 ? 0 : axis];
  FH_REQUIRE(least <= value, "{} is {} but each must be at least {}", name, values, least);
  FH_IMPLEMENTED(value <= kLargestWindow, "sizes over 2^30 here: {} is {}", name, values);
  return value;
}

Windows WindowsOf(size_t axes, Ints kernel, Ints strides, Ints padding, Ints dilation) {
  Windows windows;
  for (size_t a = 0; a < axes; ++a) {
    const int64_t pad = WindowSize("the padding", padding, a, axes, 0);
    windows.push_back({WindowSize("kernelSize", kernel, a, axes, 1),
                       WindowSize("the stride", strides.empty() ? kernel : strides, a, axes, 1),
                       dilation.empty() ? 1 : WindowSize("dilation", dilation, a, axes, 1), pad, pad});
  }
  return windows;
}

Shape ShapeOfWindows(const Tensor& x, const Windows& windows, bool rounds_up) {
  Shape shape = x.shape();
  int64_t* extent = shape.end() - windows.size();
  for (const Window& window : windows) {
    FH_IMPLEMENTED(*extent <= kLargestWindow, "windows on axes of over 2^30 elements: {} has shape {}",
                   x.name, x.shape());
    FH_REQUIRE(0 < *extent, "{} has shape {} but no axis with windows may be empty", x.name, x.shape());
    *extent = window.CountIn(*extent, rounds_up);
    FH_REQUIRE(*extent++ > 0, "{} has shape {}, in which no window of {} elements fits", x.name, x.shape(),
               window.reach());
  }
  return shape;
}

void RequirePooled(const Tensor& x, const Windows& windows, bool rounds_up, const Tensor& pooled) {
  for (const Window& window : windows) {
    FH_REQUIRE(std::max(window.before, window.after) <= window.kernel / 2,
               "the padding may be at most half of the kernel's {}", window.kernel);
  }
  RequireShape(pooled, ShapeOfWindows(x, windows, rounds_up));
}

Shape ResizedShape(const Tensor& image, size_t first, size_t axes, Ints size) {
  FH_REQUIRE(size.size() == axes, "outputSize is {} but must have {} entries", size, axes);
  Shape shape = image.shape();
  for (size_t a = 0; a < axes; ++a) {
    WindowSize(image.name.parameter, Ints(shape).subspan(first, axes), a, axes, 1);
    shape[first + a] = WindowSize("outputSize", size, a, axes, 1);
  }
  return shape;
}

Value StartsOf(const Window& window, const Shape& counts, size_t axis) {
  return OnAxis(Arange(counts[axis]), axis, counts.size()) * window.stride - window.before;
}

}  // namespace foothill::ops
