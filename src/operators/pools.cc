// The greatest or the mean of each window of an image.
#include <cmath>

#include "core/integers.h"
#include "ops/cube.h"
#include "ops/declare.h"
#include "ops/windows.h"

namespace foothill::ops {

namespace {

// No strides mean the kernel's size.
Windows PoolWindows(Ints kernel, Ints strides, Ints padding, Ints dilation = {}) {
  Windows windows;
  for (size_t a = 0; a < 2; ++a) {
    const int64_t pad = WindowSize("the padding", padding, a, 2, 0);
    windows.push_back({WindowSize("kernelSize", kernel, a, 2, 1),
                       WindowSize("the stride", strides.empty() ? kernel : strides, a, 2, 1),
                       dilation.empty() ? 1 : WindowSize("dilation", dilation, a, 2, 1), pad, pad});
  }
  return windows;
}

// `pooled` has an element for each window of x. This gives it with two more axes, for their elements.
Tensor RequirePooled(const Tensor& x, const Windows& windows, bool rounds_up, const Tensor& pooled) {
  RequireImages(x, pooled);
  for (const Window& window : windows)
    FH_REQUIRE(std::max(window.before, window.after) <= window.kernel / 2,
               "the padding may be at most half of the kernel's {}", window.kernel);
  RequireShape(pooled, ShapeOfWindows(x, windows, rounds_up));
  FH_REQUIRE(Size(std::array{pooled.size(), windows[0].kernel, windows[1].kernel}) <= kMaxBytes,
             "the windows of {} are over the limit of 2^60 elements", x.name);
  return Seen(pooled, pooled.WithUnitAxes(pooled.rank(), 2));
}

double LeastOf(DType dtype) {
  if (Info(dtype).kind == Kind::kFloat) return -kInfinity;
  return dtype < DType::kI8 ? 0 : -std::ldexp(1, 8 * static_cast<int>(Width(dtype)) - 1);
}

View WindowsOfMax(const Tensor& x, const Windows& windows, const Shape& shape) {
  const Scalar least{
      {"the padding"}, DType::kF64, std::bit_cast<ElementBytes>(std::array<double, 2>{LeastOf(x.dtype)})};
  return SlideWindows(x.call->plan(), x, windows, shape, least.As(x.dtype));
}

double Real(int64_t value) { return static_cast<double>(value); }

// Where each window starts, along the rows or the columns of an image. The last `more_axes` follow those.
Expr Starts(const Tensor& pooled, const Windows& windows, size_t axis, size_t more_axes = 0) {
  Shape line = View{}.WithUnitAxes(0, 2 + more_axes).shape();
  line[axis] = pooled.extent(pooled.rank() - 2 + axis);
  return Coordinate(*pooled.call, line, axis) * Real(windows[axis].stride) - Real(windows[axis].before);
}

// For each window, what its sum is divided by.
Expr Divisor(const Tensor& x, const Tensor& pooled, const Windows& windows, bool counts_padding,
             int64_t given) {
  const auto covered = [&](size_t axis) {
    const Expr begin = Starts(pooled, windows, axis, 2);
    const int64_t end = x.extent(x.rank() - 2 + axis) + (counts_padding ? windows[axis].after : 0);
    return As(
        Minimum(begin + Real(windows[axis].kernel), Real(end)) - (counts_padding ? begin : Maximum(begin, 0)),
        DType::kF32);
  };
  return given != 0 ? Real(given) : covered(0) * covered(1);
}

// The position in an image of element (row, column) of each window. One in the padding moves to the edge.
Expr PositionIn(const Tensor& x, const Tensor& pooled, const Windows& windows, const Expr& row,
                const Expr& column) {
  return Maximum(Starts(pooled, windows, 0) + row, 0) * Real(x.axes.back().extent) +
         Maximum(Starts(pooled, windows, 1) + column, 0);
}

// `positions` may be missing.
void PoolWithPositions(const Tensor& x, const Windows& windows, const Tensor& out, const Tensor& positions) {
  Call& call = *x.call;
  if (out.empty()) return;
  // With the elements of a window outermost, both folds run along whole rows.
  Shape shape = out.shape();
  shape.insert(0, windows[0].kernel * windows[1].kernel);
  const Expr elements(
      call, AddFlattened(call.plan(), WithPositionsLast(WindowsOfMax(x, windows, out.shape()), out.rank(), 2))
                .Unflatten(shape));
  Store(Seen(out, out.WithUnitAxes(0, 1)), Max(elements, 1));
  if (positions.missing) return;
  const Tensor which = Seen(out, AddTemporary(call.plan(), DType::kF64, out.shape()));
  StoreIndexOfMax(Seen(which, which.WithUnitAxes(0, 1)), elements, 0);
  const Expr row = Floor((which + 0.5) * (1 / Real(windows[1].kernel)));
  StoreAnyKind(positions, PositionIn(x, out, windows, row * Real(windows[0].dilation),
                                     (which - row * Real(windows[1].kernel)) * Real(windows[1].dilation)));
}

void Unpool(const Tensor& gradient, const Expr& positions, const Tensor& x, const Tensor& out) {
  RequireAlike(x, {&out});
  if (out.empty()) return;
  Plan& plan = x.call->plan();
  Shape planes = x.shape();
  planes.pop_back();
  planes.back() *= x.axes.back().extent;
  FillReshaped(plan, out, planes, [&](const View& to) {
    AddZeros(plan, to);
    const size_t last = to.rank() - 1;
    Indexed(*x.call, to.Slice(last, 0, 1).WithUnitAxes(last, 1), {to.axes[last]}, {{positions}})
        .Write(gradient, Combiner::kSum);
  });
}

// The chip's mask begins with dense int32 positions, except for windows of one element, for which it is too
// small.
Tensor PositionsInMask(const Tensor& mask, const Tensor& pooled, const Windows& windows) {
  const int64_t elements = windows[0].kernel * windows[1].kernel;
  Shape shape = pooled.shape();
  shape.back() = 32 * (CeilDiv(Size(Ints(shape).last(2)), 16) + 1);
  shape[shape.size() - 2] = elements;
  RequireShape(mask, shape);
  FH_REQUIRE(mask.contiguous(), "{} has gaps or is transposed, but must be dense", mask.name);
  return elements == 1 ? Tensor::Missing(mask.name)
                       : Seen(mask, View::Dense(mask.origin, DType::kI32, pooled.shape()));
}

Windows MaxPoolWindows(const Call& call, Ints kernel, Ints strides, Ints padding, Ints dilation) {
  FH_CHIP_LIMIT(call,
                call.profile() == Profile::k950 || std::ranges::count(dilation, 1) == std::ssize(dilation),
                ACLNN_ERR_PARAM_INVALID, "dilation is {} but before the 950 each must be 1", dilation);
  return PoolWindows(kernel, strides, padding, dilation);
}

}  // namespace

FH_OPERATOR(MaxPool,
            ("max_pool",
             "The greatest of each window. No strides mean 1, and four pads are top, left, bottom and right. "
             "autoPad must be 0, and dilations 1.",
             Takes({DType::kF16, DType::kF32}, kIntegers + kUInt16 + kBFloat16)
                 .With(Profile::k910, {DType::kF16})
                 .NotOn310P()),
            (In, self), (IntList, kernelShape), (IntList, strides), (Int64, autoPad), (IntList, pads),
            (IntList, dilations), (Int64, ceilMode), (Out, out)) {
  FH_REQUIRE(autoPad == 0, "autoPad is {} but must be 0", autoPad);
  FH_REQUIRE(std::ranges::count(dilations, 1) == std::ssize(dilations), "dilations is {} but each must be 1",
             dilations);
  const size_t sides = pads.size() == 4 ? 4 : 2;
  const auto pad = [&](size_t side) {
    return pads.empty() ? 0 : WindowSize("pads", pads, side % sides, sides, 0);
  };
  Windows windows;
  for (size_t a = 0; a < 2; ++a)
    windows.push_back({WindowSize("kernelShape", kernelShape, a, 2, 1),
                       strides.empty() ? 1 : WindowSize("strides", strides, a, 2, 1), 1, pad(a), pad(a + 2)});
  const Tensor to = RequirePooled(self, windows, ceilMode != 0, out);
  if (!to.empty()) Store(to, Max({call, WindowsOfMax(self, windows, out.shape())}, LastAxes(2, to.rank())));
}

FH_OPERATOR(MaxPool2dWithIndices,
            ("max_pool2d_with_indices", "The greatest of each window, and its position in the image.",
             Takes(kFloats).NotOnOlder()),
            (In, self), (IntList, kernelSize), (IntList, stride), (IntList, padding), (IntList, dilation),
            (Flag, ceilMode), (Out, out), (Out, indices, Takes(kIndices))) {
  const Windows windows = MaxPoolWindows(call, kernelSize, stride, padding, dilation);
  RequirePooled(self, windows, ceilMode, out);
  RequireShape(indices, out.shape());
  PoolWithPositions(self, windows, out, indices);
}

FH_OPERATOR(MaxPool2dWithIndicesBackward,
            ("max_pool2d_with_indices_backward", "The gradient of MaxPool2dWithIndices.",
             Takes({DType::kF32}, kFloats).Tolerating(kFloats).NotOnOlder()),
            (In, gradOutput), (In, self), (In, indices, Takes({DType::kI32}, kIndices)),
            (IntList, kernelSize), (IntList, stride), (IntList, padding), (IntList, dilation),
            (Flag, ceilMode), (Out, gradInput, Takes(kFloats))) {
  RequirePooled(self, MaxPoolWindows(call, kernelSize, stride, padding, dilation), ceilMode, gradOutput);
  RequireShape(indices, gradOutput.shape());
  Unpool(gradOutput, indices, self, gradInput);
}

FH_OPERATOR(MaxPool2dWithMask,
            ("max_pool2d_with_indices", "MaxPool2dWithIndices, with the positions in the chip's own layout.",
             Takes(kFloats).With(Profile::k950, kLacks)),
            (In, self), (IntList, kernelSize), (IntList, stride), (IntList, padding), (IntList, dilation),
            (Flag, ceilMode), (Out, out), (Out, indices, Takes({DType::kI8}))) {
  const Windows windows = MaxPoolWindows(call, kernelSize, stride, padding, dilation);
  RequirePooled(self, windows, ceilMode, out);
  PoolWithPositions(self, windows, out, PositionsInMask(indices, out, windows));
}

FH_OPERATOR(MaxPool2dWithMaskBackward,
            ("max_pool2d_with_indices_backward", "The gradient of MaxPool2dWithMask.",
             Takes(kFloats).With(Profile::k950, kLacks).NotOn310P()),
            (In, gradOutput), (In, self), (In, indices, Takes({DType::kI8})), (IntList, kernelSize),
            (IntList, stride), (IntList, padding), (IntList, dilation), (Flag, ceilMode), (Out, gradInput)) {
  const Windows windows = MaxPoolWindows(call, kernelSize, stride, padding, dilation);
  RequirePooled(self, windows, ceilMode, gradOutput);
  const Tensor positions = PositionsInMask(indices, gradOutput, windows);
  Unpool(gradOutput, positions.missing ? PositionIn(self, gradOutput, windows, 0, 0) : positions, self,
         gradInput);
}

FH_OPERATOR(
    AvgPool2d,
    ("avgpool2d",
     "The mean of each window. A divisorOverride of 0 means none. The format is NCHW, or NCL at rank 3.",
     Takes(kFloats)),
    (In, self), (IntList, kernelSize), (IntList, strides), (IntList, paddings), (Flag, ceilMode),
    (Flag, countIncludePad), (Int64, divisorOverride), (Int8, cubeMathType), (Out, out)) {
  const Windows windows = PoolWindows(kernelSize, strides, paddings);
  const Tensor to = RequirePooled(self, windows, ceilMode, out);
  RequireChannelsFirst(self);
  const Matmul::Precision precision = CubePrecision(self, self, out, cubeMathType);
  if (to.empty()) return;
  const Expr elements = AsCubeInput({call, SlideWindows(call.plan(), self, windows, out.shape())}, precision);
  Store(to, Sum(elements, LastAxes(2, to.rank())) /
                Divisor(self, out, windows, countIncludePad, divisorOverride));
}

FH_OPERATOR(AvgPool2dBackward, ("avgpool2d_backward", "The gradient of AvgPool2d.", Takes(kFloats)),
            (In, gradOutput), (In, self), (IntList, kernelSize), (IntList, stride), (IntList, padding),
            (Flag, ceilMode), (Flag, countIncludePad), (Int64, divisorOverride), (Int8, cubeMathType),
            (Out, gradInput)) {
  const Windows windows = PoolWindows(kernelSize, stride, padding);
  const Tensor given = RequirePooled(self, windows, ceilMode, gradOutput);
  RequireAlike(self, {&gradInput});
  const Matmul::Precision precision = CubePrecision(self, self, gradInput, cubeMathType);
  if (given.empty()) return;
  const Tensor shares = Kept(AsCubeInput(given, precision) /
                             Divisor(self, gradOutput, windows, countIncludePad, divisorOverride));
  const WindowSums sums(call, self.shape(), windows, gradOutput.shape());
  sums.Add(sums.slid, *shares.BroadcastTo(sums.slid.shape()));
  AddCopy(call.plan(), sums.inside, gradInput);
}

}  // namespace foothill::ops
