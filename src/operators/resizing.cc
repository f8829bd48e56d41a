// Operators that give images a size of the caller's choice.
#include "core/integers.h"
#include "ops/declare.h"
#include "ops/windows.h"

namespace foothill::ops {

namespace {

// The windows of an adaptive pool along one axis, beside [..., rows, columns, rows of a window, its columns].
struct Stretch {
  Stretch(const Tensor& image, const Tensor& pooled, size_t axis) {
    const int64_t from = WindowSize(image.name.parameter, Ints(image.shape()).last(2), axis, 2, 1);
    const int64_t to = WindowSize(pooled.name.parameter, Ints(pooled.shape()).last(2), axis, 2, 1);
    Shape windows = {1, 1, 1, 1};
    Shape elements = windows;
    windows[axis] = to;
    elements[axis + 2] = std::min(CeilDiv(from, to) + (from % to != 0 ? 1 : 0), from);
    const auto scaled = [&](const Expr& i) {
      return As(i, DType::kF64) * static_cast<double>(from) / static_cast<double>(to);
    };
    const Expr i = Coordinate(*image.call, windows, axis);
    const Expr begin = Floor(scaled(i));
    const Expr end = -Floor(-scaled(i + 1));
    const Expr reached = begin + Coordinate(*image.call, elements, axis + 2);
    position = Kept(As(Minimum(reached, end - 1), DType::kI64));
    share = Kept(As(Where(end > reached, 1 / (end - begin), 0), DType::kF32));
  }

  Expr position = 0;
  Expr share = 0;  // 0 past the end of a window that is shorter than the longest.
};

struct AdaptiveWindows {
  AdaptiveWindows(const Tensor& image, const Tensor& pooled)
      : rows(image, pooled, 0), columns(image, pooled, 1) {
    Shape shape = pooled.shape();
    std::ranges::copy(Ints(image.shape()).first(image.rank() - 2), shape.begin());
    RequireShape(pooled, shape);
  }

  Indexed In(const View& image) const {
    const size_t row = image.rank() - 2;
    return {*rows.share.call,
            image.Slice(row, 0, 1).Slice(row + 1, 0, 1).WithUnitAxes(row, 2),
            {image.axes[row], image.axes.back()},
            {{rows.position, columns.position}}};
  }
  Expr Weighted(const Expr& x) const {
    const Expr share = rows.share * columns.share;
    return Where(share, x * share, 0);
  }

  Stretch rows;
  Stretch columns;
};

}  // namespace

FH_OPERATOR(AdaptiveAvgPool2d,
            ("adaptive_avg_pool2d",
             "The means of windows that cover the image evenly. The format is as for AvgPool2d.",
             Takes(kFloats)),
            (In, self), (IntList, outputSize), (Out, out)) {
  RequireImages(self, out);
  RequireChannelsFirst(self);
  FH_REQUIRE(std::ranges::equal(Ints(out.shape()).last(2), outputSize),
             "out has shape {} but outputSize is {}", out.shape(), outputSize);
  if (out.empty()) return;
  const AdaptiveWindows windows(self, out);
  Store(Seen(out, out.WithUnitAxes(out.rank(), 2)),
        Sum(windows.Weighted(windows.In(self).Read()), LastAxes(2, out.rank() + 2)));
}

FH_OPERATOR(AdaptiveAvgPool2dBackward,
            ("adaptive_avg_pool2d_backward", "The gradient of AdaptiveAvgPool2d.", Takes(kFloats)),
            (In, gradOutput), (In, self), (Out, out)) {
  RequireImages(self, gradOutput);
  RequireAlike(self, {&out});
  if (out.empty()) return;
  const AdaptiveWindows windows(self, gradOutput);
  const View sums = AddTemporary(call.plan(), DType::kF32, self.shape());
  AddZeros(call.plan(), sums);
  windows.In(sums).Write(windows.Weighted(Seen(gradOutput, gradOutput.WithUnitAxes(self.rank(), 2))),
                         Combiner::kSum);
  AddCopy(call.plan(), sums, out);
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
