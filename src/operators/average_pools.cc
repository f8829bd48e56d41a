// The mean of each window of an image.
#include "operators/schema/cube.h"
#include "operators/schema/declare.h"
#include "operators/schema/pools.h"

namespace foothill::ops {

namespace {

// For each window, what its sum is divided by. `pooled` is as RequirePooled gives it.
Expr Divisor(const Tensor& x, const Tensor& pooled, const Windows& windows, bool counts_padding,
             int64_t given) {
  if (given != 0) return Real(given);
  Expr product = 1;
  size_t axis = x.rank() - windows.size();
  for (const Window& window : windows) {
    const Expr begin = Starts(pooled, axis, window);
    const int64_t end = x.extent(axis++) + (counts_padding ? window.after : 0);
    product = product * As(Minimum(begin + Real(window.kernel), Real(end)) -
                               (counts_padding ? begin : Maximum(begin, 0)),
                           DType::kF32);
  }
  return Kept(product);
}

void Average(const Tensor& x, const Windows& windows, bool counts_padding, int64_t divisor,
             Matmul::Precision precision, const Tensor& pooled) {
  if (pooled.empty()) return;
  Shape shape = pooled.shape();
  while (shape.size() > x.rank()) shape.pop_back();
  const size_t axes = windows.size();
  const auto sums = [&](const View& image, const Windows& some, const Shape& counts) {
    const Expr elements(*x.call, SlideWindows(x.call->plan(), image, some, counts));
    return Sum(image.origin == x.origin ? AsCubeInput(elements, precision) : elements,
               LastAxes(some.size(), x.rank() + some.size()));
  };
  // Large windows overlap much, so they are summed along one axis after another.
  View image = x;
  Windows rest = windows;
  for (size_t a = 0; a + 1 < axes && windows[a].kernel > 3 && windows[a].stride < windows[a].kernel; ++a) {
    Windows one;
    while (one.size() < axes) one.push_back({});
    std::swap(one[a], rest[a]);
    Shape counts = image.shape();
    counts[x.rank() - axes + a] = shape[x.rank() - axes + a];
    image = Kept(sums(image, one, counts));
    while (image.rank() > x.rank()) image.axes.pop_back();
  }
  Store(pooled, sums(image, rest, shape) / Divisor(x, pooled, windows, counts_padding, divisor));
}

void AverageBack(const Tensor& gradient, const Windows& windows, bool counts_padding, int64_t divisor,
                 Matmul::Precision precision, const Tensor& out) {
  if (gradient.empty()) return;
  const Tensor given = Seen(gradient, gradient.WithUnitAxes(gradient.rank(), windows.size()));
  const Tensor shares =
      Kept(AsCubeInput(given, precision) / Divisor(out, given, windows, counts_padding, divisor));
  // Windows that overlap take a pass for each element, so they go one axis after another.
  View sums = shares;
  for (size_t i = 0; i < windows.size(); ++i) sums.axes.pop_back();
  for (size_t end = windows.size(), a = end; a-- > 0;) {
    if (a > 0 && windows[a - 1].kernel <= windows[a - 1].stride && windows[a].kernel <= windows[a].stride)
      continue;
    Windows some;
    Shape image = sums.shape();
    for (size_t i = a, axis = out.rank() - windows.size() + a; i < windows.size(); ++i, ++axis) {
      some.push_back(i < end ? windows[i] : Window{});
      image[axis] = out.extent(axis);
    }
    const WindowSums spread(*out.call, image, some, sums.shape());
    spread.Add(spread.slid, *sums.WithUnitAxes(sums.rank(), some.size()).BroadcastTo(spread.slid.shape()));
    sums = spread.inside;
    end = a;
  }
  AddCopy(out.call->plan(), sums, out);
}

}  // namespace

FH_OPERATOR(
    AvgPool2d,
    ("avgpool2d",
     "The mean of each window. A divisorOverride of 0 means none. The format is NCHW, or NCL at rank 3.",
     Takes(kFloats)),
    (In, self), (IntList, kernelSize), (IntList, strides), (IntList, paddings), (Flag, ceilMode),
    (Flag, countIncludePad), (Int64, divisorOverride), (Int8, cubeMathType), (Out, out)) {
  const Windows windows = PoolWindows(2, kernelSize, strides, paddings);
  const Tensor to = RequirePooled(self, windows, ceilMode, out);
  RequireChannelsFirst(self);
  Average(self, windows, countIncludePad, divisorOverride, CubePrecision(self, self, out, cubeMathType), to);
}

FH_OPERATOR(AvgPool2dBackward, ("avgpool2d_backward", "The gradient of AvgPool2d.", Takes(kFloats)),
            (In, gradOutput), (In, self), (IntList, kernelSize), (IntList, stride), (IntList, padding),
            (Flag, ceilMode), (Flag, countIncludePad), (Int64, divisorOverride), (Int8, cubeMathType),
            (Out, gradInput)) {
  const Windows windows = PoolWindows(2, kernelSize, stride, padding);
  RequirePooled(self, windows, ceilMode, gradOutput);
  RequireAlike(self, {&gradInput});
  AverageBack(gradOutput, windows, countIncludePad, divisorOverride,
              CubePrecision(self, self, gradInput, cubeMathType), gradInput);
}

FH_OPERATOR(AvgPool3d, ("avgpool3d", "AvgPool2d, on three axes.", Takes(kFloats).NotOn910()), (In, self),
            (IntList, kernelSize), (IntList, stride), (IntList, padding), (Flag, ceilMode),
            (Flag, countIncludePad), (Int64, divisorOverride), (Out, out)) {
  const Windows windows = PoolWindows(3, kernelSize, stride, padding);
  Average(self, windows, countIncludePad, divisorOverride, {}, RequirePooled(self, windows, ceilMode, out));
}

FH_OPERATOR(AvgPool3dBackward,
            ("avgpool3d_backward", "The gradient of AvgPool3d.", Takes(kFloats).NotOnOlder()),
            (In, gradOutput), (In, self), (IntList, kernelSize), (IntList, stride), (IntList, padding),
            (Flag, ceilMode), (Flag, countIncludePad), (Int64, divisorOverride), (Out, output)) {
  const Windows windows = PoolWindows(3, kernelSize, stride, padding);
  RequirePooled(self, windows, ceilMode, gradOutput);
  RequireAlike(self, {&output});
  AverageBack(gradOutput, windows, countIncludePad, divisorOverride, {}, output);
}

}  // namespace foothill::ops
