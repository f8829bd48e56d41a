// The greatest of each window of an image, and the way back from its position.
#include <cmath>

#include "core/integers.h"
#include "operators/schema/declare.h"
#include "operators/schema/pools.h"
#include "operators/schema/taps.h"

namespace foothill::ops {

namespace {

double LeastOf(DType dtype) {
  if (Info(dtype).kind == Kind::kFloat) return -kInfinity;
  return dtype < DType::kI8 ? 0 : -std::ldexp(1, 8 * static_cast<int>(Width(dtype)) - 1);
}

View WindowsOfMax(const Tensor& x, const Windows& windows, const Shape& shape) {
  return SlideWindows(x.call->plan(), x, windows, shape, Scalar::Of(LeastOf(x.dtype)).As(x.dtype));
}

// Over the first axis. `winner` may be missing.
void StoreMaxAndWinner(const View& elements, const Tensor& max, const Tensor& winner) {
  Call& call = *max.call;
  if (!winner.missing && elements.extent(0) > 4) StoreIndexOfMax(winner, {call, elements}, 0);
  if (winner.missing || elements.extent(0) > 4) return Store(max, Max({call, elements}, 1));
  // So few are compared more quickly than they are folded.
  const auto at = [&](int64_t i) { return Expr(call, elements.Slice(0, i, 1)); };
  Expr greatest = at(0);
  for (int64_t i = 1; i < elements.extent(0); ++i) greatest = Maximum(greatest, at(i));
  Store(max, greatest);
  if (elements.extent(0) == 1) return AddZeros(call.plan(), winner);
  Expr first = IntegerOf(call, elements.extent(0) - 1, DType::kI32);
  for (int64_t i = elements.extent(0) - 1; i-- > 0;)
    first = Where(at(i) >= max, Real(i), Where(Equal(at(i), at(i)), first, Real(i)));
  Store(winner, first);
}

// Takes the greatest along one axis after another, from the last, and so finds the first in row-major order.
// elements_of(x, axis) has the elements of each window on a new first axis, and position_of(axis, which) says
// where one of them is. `positions` may be missing.
void StoreGreatest(const Tensor& image, size_t axes, const Tensor& out, const Tensor& positions,
                   const std::function<View(const Tensor&, size_t)>& elements_of,
                   const std::function<Expr(size_t, const Expr&)>& position_of) {
  if (out.empty()) return;
  Call& call = *image.call;
  const size_t first = image.rank() - axes;
  std::array<View, kMaxRank> winners;
  Tensor x = image;
  for (size_t a = image.rank(); a-- > first; call.builder().NextRound()) {
    const View elements = elements_of(x, a);
    Shape shape = x.shape();
    shape[a] = out.extent(a);
    x = a == first ? out : Temporary(call, x.dtype, shape);
    winners[a] = AddTemporary(call.plan(), DType::kI32, shape);
    StoreMaxAndWinner(elements, Seen(x, x.WithUnitAxes(0, 1)),
                      positions.missing ? positions : Seen(x, winners[a].WithUnitAxes(0, 1)));
  }
  if (positions.missing) return;

  // The winner on each axis is looked up where the axes before it have led.
  std::vector<Expr> path = {position_of(first, {call, winners[first]})};
  Expr position = path[0];
  for (size_t a = first + 1; a < image.rank(); ++a) {
    View rest = winners[a];
    Axes picked;
    for (size_t before = first; before < a; ++before) {
      picked.push_back(rest.axes[before]);
      rest = rest.Slice(before, 0, 1);
    }
    path.push_back(position_of(a, Indexed(call, rest, picked, path).Read()));
    position = position * Real(image.extent(a)) + path.back();
  }
  StoreAnyKind(positions, position);
}

void PoolWithPositions(const Tensor& image, const Windows& windows, const Tensor& out,
                       const Tensor& positions) {
  const size_t first = image.rank() - windows.size();
  const auto elements_of = [&](const Tensor& x, size_t axis) {
    Windows one = {windows[axis - first]};
    while (axis + one.size() < x.rank()) one.push_back({});
    Shape shape = x.shape();
    shape[axis] = out.extent(axis);
    View elements = WindowsOfMax(x, one, shape);
    while (elements.rank() > x.rank() + 1) elements.axes.pop_back();
    elements = WithPositionsLast(elements, x.rank(), 1);
    // With a few elements outermost, both folds run along whole rows.
    return elements.extent(0) > Taps::kFew
               ? elements
               : AddFlattened(x.call->plan(), elements).Unflatten(elements.shape());
  };
  // Narrow numbers are quicker, and only a dilation or a huge image needs wide ones.
  const bool is_narrow =
      Size(Ints(image.shape()).subspan(first)) < (1 << 29) &&
      std::ranges::all_of(windows, [](const Window& window) { return window.dilation == 1; });
  const DType dtype = is_narrow ? DType::kI32 : DType::kI64;
  // The padding wins only among equals, and then the window's first element inside the image stands for it.
  const auto position_of = [&](size_t axis, const Expr& which) {
    const Window& window = windows[axis - first];
    const double dilation = Real(window.dilation);
    const Expr position = Kept(As(Starts(out, axis, window), dtype)) +
                          (window.dilation == 1 ? which : As(which, dtype) * dilation);
    if (window.before == 0) return position;
    if (window.dilation == 1) return Maximum(position, 0);
    return Minimum(Maximum(position, Fmod(position + Real(window.before) * dilation, dilation)),
                   Real(image.extent(axis) - 1));
  };
  // PyTorch gives a pool of one axis as one of two, with a single row.
  const bool is_row = windows.size() == 2 && image.extent(first) == 1 && out.extent(first) == 1;
  StoreGreatest(image, is_row ? 1 : windows.size(), out, positions, elements_of, position_of);
}

void PoolEvenly(const Tensor& image, size_t axes, Ints size, const Tensor& out, const Tensor& positions) {
  RequireSameDType(image, out);
  RequireRank(image, axes + 1, axes + 2);
  RequireShape(out, ResizedShape(image, image.rank() - axes, axes, size));
  RequireShape(positions, out.shape());
  Call& call = *image.call;
  const auto windows_on = [&](size_t axis) { return EvenWindows{image.extent(axis), out.extent(axis)}; };
  const auto numbers_on = [&](size_t axis) { return PositionOn(call, axis, out.rank(), out.extent(axis)); };
  // A window that is shorter than the longest repeats its last element.
  const auto elements_of = [&](const Tensor& x, size_t axis) {
    const EvenWindows windows = windows_on(axis);
    const Expr position =
        Kept(windows.Begin(numbers_on(axis))) + PositionOn(call, 0, x.rank() + 1, windows.longest());
    return CopyOfTaps(x, axis, Kept(Minimum(position, Kept(windows.End(numbers_on(axis)) - 1))));
  };
  StoreGreatest(image, axes, out, positions, elements_of, [&](size_t axis, const Expr& which) {
    return Kept(windows_on(axis).Begin(numbers_on(axis))) + which;
  });
}

// Images of zeros, with the values at their positions.
void Unpool(const Tensor& values, const Expr& positions, size_t axes, const Tensor& out, Combiner combiner) {
  if (out.empty()) return;
  const size_t first = out.rank() - axes;
  Shape planes = out.shape();
  for (; planes.size() > first + 1; planes.pop_back()) planes[planes.size() - 2] *= planes.back();
  FillReshaped(out.call->plan(), out, planes, [&](const View& to) {
    const auto write = [&](const View& zeros) {
      SlicesAt(zeros.WithUnitAxes(first + 1, axes - 1), first, positions).Write(values, combiner);
    };
    if (combiner == Combiner::kSum) return StoreAddedUp(Seen(out, to), write);
    AddZeros(out.call->plan(), to);
    write(to);
  });
}

void RequireSameChannels(const Tensor& image, const Tensor& pooled, size_t axes) {
  RequireSameDType(image, pooled);
  RequireRank(image, axes + 1, axes + 2);
  FH_REQUIRE(pooled.rank() == image.rank() &&
                 std::equal(image.axes.begin(), image.axes.end() - axes, pooled.axes.begin(),
                            [](const Axis& a, const Axis& b) { return a.extent == b.extent; }),
             "{} has shape {} but {} has {}; they may differ only on the last {} axes", pooled.name,
             pooled.shape(), image.name, image.shape(), axes);
}

void StoreMaxPoolGradient(const Tensor& gradient, const Tensor& x, const Tensor& positions, size_t axes,
                          const Tensor& out) {
  RequireSameChannels(x, gradient, axes);
  RequireShape(positions, gradient.shape());
  RequireAlike(x, {&out});
  Unpool(gradient, positions, axes, out, Combiner::kSum);
}

void MaxUnpool(const Tensor& x, const Tensor& positions, size_t axes, Ints size, const Tensor& out) {
  RequireSameChannels(x, out, axes);
  RequireShape(positions, x.shape());
  FH_REQUIRE(std::ranges::equal(size, Ints(out.shape()).last(axes)), "outputSize is {} but {} has shape {}",
             size, out.name, out.shape());
  AddIndexCheck(x.call->plan(), AddFlattened(x.call->plan(), positions), Size(size));
  Unpool(x, positions, axes, out, Combiner::kReplace);
}

// The chip's mask begins with dense int32 positions, except for windows of one element, for which it is too
// small.
Tensor PositionsInMask(const Tensor& mask, const Tensor& pooled, const Windows& windows) {
  const int64_t elements = windows[0].kernel * windows[1].kernel;
  Shape shape = pooled.shape();
  shape.back() = 32 * (CeilDiv(Size(Ints(shape).last(2)), 16) + 1);
  shape[shape.size() - 2] = elements;
  RequireShape(mask, shape);
  FH_IMPLEMENTED(mask.contiguous(), "masks that are not dense: {} has gaps or is transposed", mask.name);
  return elements == 1 ? Tensor::Missing(mask.name)
                       : Seen(mask, View::Dense(mask.origin, DType::kI32, pooled.shape()));
}

Windows MaxPoolWindows(const Call& call, Ints kernel, Ints strides, Ints padding, Ints dilation) {
  FH_CHIP_LIMIT(call,
                call.profile() == Profile::k950 || std::ranges::count(dilation, 1) == std::ssize(dilation),
                ACLNN_ERR_PARAM_INVALID, "dilation is {} but before the 950 each must be 1", dilation);
  return PoolWindows(2, kernel, strides, padding, dilation);
}

constexpr Support kVolumePositions = Takes({DType::kI32}, kIndices);
constexpr Support kUnpooled = Takes(kReals - kBool - kBFloat16).NotOnOlder();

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
  StoreMaxPoolGradient(gradOutput, self, indices, 2, gradInput);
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
  const size_t rows = self.rank() - 2;
  const auto only_ones = [&] {
    return Kept(Starts(gradOutput, rows, windows[0]) * Real(self.axes.back().extent) +
                Starts(gradOutput, rows + 1, windows[1]));
  };
  RequireAlike(self, {&gradInput});
  Unpool(gradOutput, positions.missing ? only_ones() : positions, 2, gradInput, Combiner::kSum);
}

FH_OPERATOR(MaxPool3dWithArgmax,
            ("max_pool3d_with_argmax", "MaxPool2dWithIndices, on three axes.", Takes(kFloats).NotOnOlder()),
            (In, self), (IntList, kernelSize), (IntList, stride), (IntList, padding), (IntList, dilation),
            (Flag, ceilMode), (Out, out), (Out, indices, kVolumePositions)) {
  const Windows windows = PoolWindows(3, kernelSize, stride, padding, dilation);
  RequirePooled(self, windows, ceilMode, out);
  RequireShape(indices, out.shape());
  PoolWithPositions(self, windows, out, indices);
}

FH_OPERATOR(MaxPool3dWithArgmaxBackward,
            ("max_pool3d_with_argmax_backward", "The gradient of MaxPool3dWithArgmax.",
             Takes(kFloats).NotOnOlder()),
            (In, gradOutput), (In, self), (In, indices, kVolumePositions), (IntList, kernelSize),
            (IntList, stride), (IntList, padding), (IntList, dilation), (Flag, ceilMode), (Out, gradInput)) {
  RequirePooled(self, PoolWindows(3, kernelSize, stride, padding, dilation), ceilMode, gradOutput);
  StoreMaxPoolGradient(gradOutput, self, indices, 3, gradInput);
}

FH_OPERATOR(AdaptiveMaxPool2d,
            ("adaptive_max_pool2d",
             "The greatest of windows that cover the image evenly, and their positions in it.",
             Takes(kFloats + kFloat64).NotOn310P()),
            (In, self), (IntList, outputSize), (Out, outputOut), (Out, indicesOut, Takes({DType::kI64}))) {
  PoolEvenly(self, 2, outputSize, outputOut, indicesOut);
}

FH_OPERATOR(AdaptiveMaxPool2dBackward,
            ("adaptive_max_pool2d_backward", "The gradient of AdaptiveMaxPool2d.",
             Takes(kFloats).NotOnOlder()),
            (In, gradOutput), (In, self), (In, indices, Takes(kIndices)), (Out, gradInput)) {
  StoreMaxPoolGradient(gradOutput, self, indices, 2, gradInput);
}

FH_OPERATOR(AdaptiveMaxPool3d,
            ("adaptive_max_pool3d", "AdaptiveMaxPool2d, on three axes.", Takes(kFloats).NotOnOlder()),
            (In, self), (IntList, outputSize), (Out, outputOut), (Out, indicesOut, kVolumePositions)) {
  PoolEvenly(self, 3, outputSize, outputOut, indicesOut);
}

FH_OPERATOR(AdaptiveMaxPool3dBackward,
            ("adaptive_max_pool3d_backward", "The gradient of AdaptiveMaxPool3d.",
             Takes(kFloats).NotOnOlder()),
            (In, gradOutput), (In, self), (In, indices, kVolumePositions), (Out, gradInput)) {
  StoreMaxPoolGradient(gradOutput, self, indices, 3, gradInput);
}

FH_OPERATOR(MaxUnpool2d,
            ("max_unpool2d",
             "Images of zeros, with each element of self at the position that `indices` gives.", kUnpooled),
            (In, self), (In, indices, Takes(kIndices)), (IntList, outputSize), (Out, out)) {
  MaxUnpool(self, indices, 2, outputSize, out);
}

FH_OPERATOR(MaxUnpool3d,
            ("max_unpool3d", "MaxUnpool2d, on three axes. `stride` and `padding` change nothing.", kUnpooled),
            (In, self), (In, indices, Takes(kIndices)), (IntList, outputSize), (IntList, stride),
            (IntList, padding), (Out, outRef)) {
  MaxUnpool(self, indices, 3, outputSize, outRef);
}

}  // namespace foothill::ops
