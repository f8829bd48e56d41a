#include "operators/schema/windows.h"

#include <numeric>

#include "core/integers.h"

namespace foothill::ops {
namespace {

// So that no product of two overflows.
constexpr int64_t kLargestWindow = int64_t{1} << 30;

Shape Padded(Shape image, const Windows& windows, const Shape& shape) {
  size_t a = image.size() - windows.size();
  for (const Window& window : windows) {
    image[a] = std::max(window.before + image[a], (shape[a] - 1) * window.stride + window.reach());
    ++a;
  }
  return image;
}

View Inside(View padded, const Shape& image, const Windows& windows) {
  for (size_t a = image.size() - windows.size(), i = 0; a < image.size(); ++a, ++i)
    padded = padded.Slice(a, windows[i].before, image[a]);
  return padded;
}

View Slid(View padded, const Windows& windows, const Shape& shape) {
  for (size_t a = shape.size() - windows.size(), i = 0; a < shape.size(); ++a, ++i) {
    padded.axes.push_back(padded.Slice(a, 0, windows[i].kernel, windows[i].dilation).axes[a]);
    padded = padded.Slice(a, 0, shape[a], windows[i].stride);
  }
  return padded;
}

}  // namespace

int64_t Window::CountIn(int64_t extent, bool rounds_up) const {
  const int64_t room = extent + before + after - reach() + (rounds_up ? stride - 1 : 0);
  if (room < 0) return 0;
  return room / stride + (rounds_up && room / stride * stride >= extent + before ? 0 : 1);
}

Expr EvenWindows::Begin(const Expr& window) const {
  return WholeQuotient(window * static_cast<double>(from), static_cast<double>(to));
}

Expr EvenWindows::End(const Expr& window) const {
  return WholeQuotient((window + 1) * static_cast<double>(from) - 1, static_cast<double>(to)) + 1;
}

int64_t EvenWindows::longest() const { return CeilDiv(from + to - std::gcd(from, to), to); }

Shape ResizedShape(const Tensor& image, size_t first, size_t axes, Ints size) {
  FH_REQUIRE(size.size() == axes, "outputSize is {} but must have {} entries", size, axes);
  Shape shape = image.shape();
  for (size_t a = 0; a < axes; ++a) {
    WindowSize(image.name.parameter, Ints(shape).subspan(first, axes), a, axes, 1);
    shape[first + a] = WindowSize("outputSize", size, a, axes, 1);
  }
  return shape;
}

int64_t WindowSize(const char* name, Ints values, size_t axis, size_t axes, int64_t least) {
  FH_REQUIRE(values.size() == 1 || values.size() == axes, "{} has {} entries but must have 1 or {}", name,
             values.size(), axes);
  const int64_t value = values[values.size() == 1 ? 0 : axis];
  FH_REQUIRE(least <= value, "{} is {} but each must be at least {}", name, values, least);
  FH_IMPLEMENTED(value <= kLargestWindow, "sizes over 2^30 here: {} is {}", name, values);
  return value;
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

View SlideWindows(Plan& plan, const View& x, const Windows& windows, const Shape& shape,
                  const ElementBytes& padding) {
  const Shape padded = Padded(x.shape(), windows, shape);
  if (x.HasShape(padded)) return Slid(x, windows, shape);
  const View copy = AddTemporary(plan, x.dtype, padded);
  AddFill(plan, plan.AddConstant(std::span(padding).first(x.width())), copy);
  AddCopy(plan, x, Inside(copy, x.shape(), windows));
  return Slid(copy, windows, shape);
}

View WithPositionsLast(View windows, size_t positions, size_t kernel) {
  for (size_t a = 0; a < positions; ++a) windows = windows.WithAxisLast(windows.rank() - positions - kernel);
  return windows;
}

WindowSums::WindowSums(Call& owner, const Shape& image, const Windows& sliding, const Shape& shape)
    : call(owner), windows(sliding) {
  const View sums = AddTemporary(call.plan(), DType::kF32, Padded(image, windows, shape));
  AddZeros(call.plan(), sums);
  inside = Inside(sums, image, windows);
  slid = Slid(sums, windows, shape);
}

void WindowSums::Add(const View& part, const View& values) const {
  // No step may write an element twice, so where windows overlap, their elements take turns.
  for (size_t a = part.rank() - windows.size(), i = 0; a < part.rank(); ++a, ++i) {
    if (part.extent(a) == 1 || windows[i].reach() <= windows[i].stride) continue;
    for (int64_t k = 0; k < part.extent(a); ++k) Add(part.Slice(a, k, 1), values.Slice(a, k, 1));
    return;
  }
  call.builder().NextRound();
  Store({part, {"the sums"}}, Expr(call, part) + Expr(call, values));
}

}  // namespace foothill::ops
