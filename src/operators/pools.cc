// Operators that shrink or enlarge images.
#include <cmath>

#include "ops/cube.h"
#include "ops/declare.h"
#include "ops/windows.h"

namespace foothill::ops {

namespace {

void RequireImages(const Tensor& self, const Tensor& out) {
  RequireSameDType(self, out);
  RequireRank(self, 3, 4);
  RequireSameFormat(self, out);
}

// The windows of x, with their elements on two more axes, and `out` with those as 1.
std::optional<std::pair<View, Tensor>> Pooled(Call& call, const Tensor& x, const Windows& windows,
                                              bool rounds_up, double padding, const Tensor& out) {
  for (const Window& window : windows)
    FH_REQUIRE(std::max(window.before, window.after) <= window.kernel / 2,
               "the padding may be at most half of the kernel's {}", window.kernel);
  const Shape shape = ShapeOfWindows(x, windows, rounds_up);
  if (!Call::Result(out, shape, Fit::kExact)) return std::nullopt;
  const Scalar pad{{"the padding"}, DType::kF64, std::bit_cast<ElementBytes>(std::array<double, 2>{padding})};
  const View all = SlideWindows(call.plan(), x, windows, shape, pad.As(x.dtype));
  FH_REQUIRE(all.size() <= kMaxBytes, "the windows have shape {}, which is over the limit of 2^60",
             all.shape());
  return std::pair(all, Tensor(out.WithUnitAxes(out.rank(), 2), out.name));
}

double LeastOf(DType dtype) {
  if (Info(dtype).kind == Kind::kFloat) return -kInfinity;
  return dtype < DType::kI8 ? 0 : -std::ldexp(1, 8 * static_cast<int>(Width(dtype)) - 1);
}

// For each window along one of the last two axes of `to`, how many of its elements count.
Expr Covered(Call& call, const Window& window, int64_t extent, const View& to, size_t axis,
             bool counts_padding) {
  Shape shape = {1, 1, 1, 1};
  shape[axis] = to.extent(to.rank() - 4 + axis);
  const auto number = [](int64_t value) { return static_cast<double>(value); };
  const Expr begin = Coordinate(call, shape, axis) * number(window.stride) - number(window.before);
  return Minimum(begin + number(window.kernel), number(extent + (counts_padding ? window.after : 0))) -
         (counts_padding ? begin : Maximum(begin, 0));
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
  RequireImages(self, out);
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
  if (const auto pooled = Pooled(call, self, windows, ceilMode != 0, LeastOf(self.dtype), out))
    Store(pooled->second, Max({call, pooled->first}, LastAxes(2, self.rank() + 2)));
}

FH_OPERATOR(
    AvgPool2d,
    ("avgpool2d",
     "The mean of each window. A divisorOverride of 0 means none. The format is NCHW, or NCL at rank 3.",
     Takes(kFloats)),
    (In, self), (IntList, kernelSize), (IntList, strides), (IntList, paddings), (Flag, ceilMode),
    (Flag, countIncludePad), (Int64, divisorOverride), (Int8, cubeMathType), (Out, out)) {
  RequireImages(self, out);
  RequireFormat(self, self.rank() == 3 ? ACL_FORMAT_NCL : ACL_FORMAT_NCHW);
  const Matmul::Precision precision = CubePrecision(self, self, out, cubeMathType);
  Windows windows;
  for (size_t a = 0; a < 2; ++a) {
    const int64_t pad = WindowSize("paddings", paddings, a, 2, 0);
    windows.push_back({WindowSize("kernelSize", kernelSize, a, 2, 1),
                       WindowSize("strides", strides.empty() ? kernelSize : strides, a, 2, 1), 1, pad, pad});
  }
  const auto pooled = Pooled(call, self, windows, ceilMode, 0, out);
  if (!pooled) return;
  const Tensor& to = pooled->second;
  const auto covered = [&](size_t a) {
    return As(Covered(call, windows[a], self.extent(self.rank() - 2 + a), to, a, countIncludePad),
              DType::kF32);
  };
  const Expr sum = Sum(AsCubeInput({call, pooled->first}, precision), LastAxes(2, to.rank()));
  Store(to, sum / (divisorOverride != 0 ? static_cast<double>(divisorOverride) : covered(0) * covered(1)));
}

FH_OPERATOR(UpsampleNearest2d,
            ("upsample_nearest_2d",
             "Position i of each image axis is position i * in / out of self, rounded down. The format is "
             "NCHW or NHWC.",
             Takes(kFloats + kFloat64 + DTypeSet{DType::kU8})),
            (In, self), (IntList, outputSize), (Out, out)) {
  RequireImages(self, out);
  RequireRank(self, 4, 4);
  if (self.format != ACL_FORMAT_NHWC) RequireFormat(self, ACL_FORMAT_NCHW);
  FH_REQUIRE(outputSize.size() == 2, "outputSize is {} but must have two entries", outputSize);
  const size_t first = self.format == ACL_FORMAT_NHWC ? 1 : 2;
  Shape shape = self.shape();
  View rest = self;
  std::vector<Expr> sources;
  for (const size_t axis : {first, first + 1}) {
    FH_REQUIRE(self.extent(axis) > 0, "self has shape {} but its images may not be empty", self.shape());
    Shape line = {1, 1, 1, 1};
    shape[axis] = line[axis] = WindowSize("outputSize", outputSize, axis - first, 2, 1);
    rest = rest.Slice(axis, 0, 1);
    const Tensor source(AddTemporary(call.plan(), DType::kI64, line), out.name);
    StoreAnyKind(source, As(Coordinate(call, line, axis), DType::kF64) *
                             static_cast<double>(self.extent(axis)) / static_cast<double>(line[axis]));
    sources.emplace_back(call, source);
  }
  Store(out, Indexed(call, rest, {self.axes[first], self.axes[first + 1]}, sources).Read());
}

}  // namespace foothill::ops
