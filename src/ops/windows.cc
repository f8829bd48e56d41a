#include "ops/windows.h"

#include "core/integers.h"

namespace foothill::ops {
namespace {

// So that no product of two overflows.
constexpr int64_t kLargestWindow = int64_t{1} << 30;

}  // namespace

int64_t Window::CountIn(int64_t extent, bool rounds_up) const {
  const int64_t room = (extent - 1) * spacing + 1 + before + after - reach() + (rounds_up ? stride - 1 : 0);
  if (room < 0) return 0;
  return room / stride + (rounds_up && room / stride * stride >= extent + before ? 0 : 1);
}

int64_t WindowSize(const char* name, Ints values, size_t axis, size_t axes, int64_t least) {
  FH_REQUIRE(values.size() == 1 || values.size() == axes, "{} has {} entries but must have 1 or {}", name,
             values.size(), axes);
  const int64_t value = values[values.size() == 1 ? 0 : axis];
  FH_REQUIRE(least <= value && value <= kLargestWindow, "{} is {} but each must be from {} to 2^30", name,
             values, least);
  return value;
}

Shape ShapeOfWindows(const Tensor& x, const Windows& windows, bool rounds_up) {
  Shape shape = x.shape();
  int64_t* extent = shape.end() - windows.size();
  for (const Window& window : windows) {
    FH_REQUIRE(0 < *extent && *extent <= kLargestWindow,
               "{} has shape {} but each axis with windows must have from 1 to 2^30 elements", x.name,
               x.shape());
    *extent = window.CountIn(*extent, rounds_up);
    FH_REQUIRE(*extent++ > 0, "{} has shape {}, in which no window of {} elements fits", x.name, x.shape(),
               window.reach());
  }
  return shape;
}

View SlideWindows(Plan& plan, View x, const Windows& windows, const Shape& shape,
                  const ElementBytes& padding) {
  const size_t first = x.rank() - windows.size();
  Shape padded = x.shape();
  for (size_t a = first; a < x.rank(); ++a) {
    const Window& window = windows[a - first];
    padded[a] =
        std::max(std::max<int64_t>(window.before, 0) + (x.extent(a) - 1) * window.spacing + 1,
                 std::max<int64_t>(-window.before, 0) + (shape[a] - 1) * window.stride + window.reach());
  }
  if (!x.HasShape(padded)) {
    const View copy = AddTemporary(plan, x.dtype, padded);
    View inside = copy;
    for (size_t a = first; a < x.rank(); ++a)
      inside = inside.Slice(a, std::max<int64_t>(windows[a - first].before, 0), x.extent(a),
                            windows[a - first].spacing);
    AddFill(plan, plan.AddConstant(std::span(padding).first(x.width())), copy);
    AddCopy(plan, x, inside);
    x = copy;
  }
  for (size_t a = first; a < shape.size(); ++a) {
    const Window& window = windows[a - first];
    x.axes.push_back(x.Slice(a, 0, window.kernel, window.dilation).axes[a]);
    x = x.Slice(a, std::max<int64_t>(-window.before, 0), shape[a], window.stride);
  }
  return x;
}

}  // namespace foothill::ops
