// Operators that give images a size of the caller's choice, one axis after the other.
#include <cmath>

#include "ops/declare.h"
#include "ops/windows.h"

namespace foothill::ops {

namespace {

// Along one axis: for each of the new positions, the old ones that it is made of and their shares. Both are
// [taps, new positions].
struct Taps {
  Tensor positions;
  Tensor shares;
};

// An axis that goes from one length to another.
struct Stretch {
  Taps Nearest(double scale) const {
    const Expr source = scale > 0 ? As(index(), DType::kF32) * (1 / scale) : index() * from / to;
    return Made(Floor(source), index() * 0 + 1);
  }

  Taps Linear(double scale, bool aligns_corners) const {
    const Expr source = aligns_corners
                            ? index() * ((from - 1) / std::max(to - 1, 1.0))
                            : Maximum((index() + 0.5) * (scale > 0 ? 1 / scale : from / to) - 0.5, 0);
    const Expr position = Floor(source) + tap(2);
    return Made(position, 1 - Abs(source - position));
  }

  // Windows that cover the axis evenly. One that is shorter than the longest ends in shares of 0.
  Taps Averaged() const {
    const Expr begin = Floor(index() * from / to);
    const Expr end = -Floor(-(index() + 1) * from / to);
    const Expr position =
        begin + tap(std::min(std::ceil(from / to) + (std::fmod(from, to) != 0 ? 1 : 0), from));
    return Made(Minimum(position, end - 1), Where(end > position, 1 / (end - begin), 0));
  }

  Expr index() const { return As(Coordinate(call, {1, static_cast<int64_t>(to)}, 1), DType::kF64); }
  Expr tap(double count) const { return Coordinate(call, {static_cast<int64_t>(count), 1}, 0); }
  Taps Made(const Expr& positions, const Expr& shares) const {
    return {Kept(As(Minimum(positions, from - 1), DType::kI64)), Kept(shares)};
  }

  Call& call;
  double from;
  double to;
};

using Method = std::function<Taps(const Stretch& stretch, size_t axis)>;

// Calls use(elements, share) for each tap, where `elements` are those of x that it names.
template <class Use>
void ForEachTap(const Taps& taps, const View& x, size_t axis, DType dtype, Use use) {
  Call& call = *taps.shares.call;
  for (int64_t t = 0; t < taps.shares.extent(0); ++t) {
    call.builder().NextRound();
    const auto row = [&](const View& table) {
      return Expr(call, table.Slice(0, t, 1).Flatten()->WithUnitAxes(1, x.rank() - axis - 1));
    };
    use(Indexed(call, x.Slice(axis, 0, 1), {x.axes[axis]}, {{row(taps.positions)}}),
        As(row(taps.shares), dtype));
  }
}

// Gives the first axis of the image.
size_t RequireResized(const Tensor& image, const Tensor& resized, Ints size) {
  RequireSameDType(image, resized);
  const size_t first = image.format == ACL_FORMAT_NHWC && image.rank() == 4 ? 1 : image.rank() - 2;
  FH_REQUIRE(size.size() == 2, "outputSize is {} but must have two entries", size);
  Shape shape = image.shape();
  for (size_t a = 0; a < 2; ++a) {
    WindowSize(image.name.parameter, Ints(shape).subspan(first, 2), a, 2, 1);
    shape[first + a] = WindowSize("outputSize", size, a, 2, 1);
  }
  RequireShape(resized, shape);
  return first;
}

Taps TapsOf(const Method& method, const Tensor& image, const View& resized, size_t first, size_t axis) {
  return method(
      {*image.call, static_cast<double>(image.extent(axis)), static_cast<double>(resized.extent(axis))},
      axis - first);
}

Tensor Stretched(const Tensor& x, size_t axis, const View& like, DType dtype) {
  Shape shape = x.shape();
  shape[axis] = like.extent(axis);
  return Seen(x, AddTemporary(x.call->plan(), dtype, shape));
}

void Resize(const Tensor& image, Ints size, const Tensor& out, const Method& method) {
  const size_t first = RequireResized(image, out, size);
  if (out.empty()) return;
  const DType wide = Widened(image).dtype;
  Tensor x = image;
  // The second pass moves whole rows, so it is the cheaper one for the larger result.
  for (const size_t axis : {first + 1, first}) {
    const Taps taps = TapsOf(method, image, out, first, axis);
    const bool is_single = taps.shares.extent(0) == 1;
    const DType dtype = is_single ? x.dtype : wide;
    const Tensor sums = axis == first && dtype == out.dtype ? out : Stretched(x, axis, out, dtype);
    bool is_first = true;
    ForEachTap(taps, x, axis, wide, [&](const Indexed& elements, const Expr& share) {
      const Expr term = is_single ? elements.Read() : Where(share, elements.Read() * share, 0);
      Store(sums, std::exchange(is_first, false) ? term : sums + term);
    });
    x = sums;
  }
  if (x.dtype != out.dtype) AddCopy(image.call->plan(), x, out);
}

void ResizeBack(const Tensor& gradient, Ints size, const Tensor& out, const Method& method) {
  const size_t first = RequireResized(out, gradient, size);
  if (out.empty()) return;
  Tensor x = gradient;
  for (const size_t axis : {first, first + 1}) {
    const Tensor sums = Stretched(x, axis, out, DType::kF32);
    AddZeros(out.call->plan(), sums);
    ForEachTap(TapsOf(method, out, gradient, first, axis), sums, axis, DType::kF32,
               [&](const Indexed& elements, const Expr& share) {
                 elements.Write(Where(share, x * share, 0), Combiner::kSum);
               });
    x = sums;
  }
  AddCopy(out.call->plan(), x, out);
}

void RequireUpsampled(const Tensor& given, const Tensor& out) {
  RequireImages(given, out);
  RequireRank(given, 4, 4);
  if (given.format != ACL_FORMAT_NHWC) RequireFormat(given, ACL_FORMAT_NCHW);
}

Method Nearest(double rows, double columns) {
  return [=](const Stretch& stretch, size_t axis) { return stretch.Nearest(axis == 0 ? rows : columns); };
}

Method Bilinear(double rows, double columns, bool aligns_corners) {
  return [=](const Stretch& stretch, size_t axis) {
    return stretch.Linear(axis == 0 ? rows : columns, aligns_corners);
  };
}

Taps Averaged(const Stretch& stretch, size_t /*axis*/) { return stretch.Averaged(); }

constexpr Support kUpsampled = Takes(kFloats + kFloat64 + DTypeSet{DType::kU8});

}  // namespace

FH_OPERATOR(AdaptiveAvgPool2d,
            ("adaptive_avg_pool2d",
             "The means of windows that cover the image evenly. The format is as for AvgPool2d.",
             Takes(kFloats)),
            (In, self), (IntList, outputSize), (Out, out)) {
  RequireImages(self, out);
  RequireChannelsFirst(self);
  Resize(self, outputSize, out, Averaged);
}

FH_OPERATOR(AdaptiveAvgPool2dBackward,
            ("adaptive_avg_pool2d_backward", "The gradient of AdaptiveAvgPool2d.", Takes(kFloats)),
            (In, gradOutput), (In, self), (Out, out)) {
  RequireImages(self, gradOutput);
  RequireAlike(self, {&out});
  ResizeBack(gradOutput, Ints(gradOutput.shape()).last(2), out, Averaged);
}

FH_OPERATOR(UpsampleNearest2d,
            ("upsample_nearest_2d",
             "Position i of each image axis is position i * in / out of self, rounded down. The format is "
             "NCHW or NHWC.",
             kUpsampled),
            (In, self), (IntList, outputSize), (Out, out)) {
  RequireUpsampled(self, out);
  Resize(self, outputSize, out, Nearest(0, 0));
}

FH_OPERATOR(UpsampleNearest2dV2,
            ("upsample_nearest_2d_v2",
             "UpsampleNearest2d, where a positive scale takes the place of out / in.", kUpsampled),
            (In, self), (IntList, outputSize), (Float, scalesH), (Float, scalesW), (Out, out)) {
  RequireUpsampled(self, out);
  Resize(self, outputSize, out, Nearest(scalesH, scalesW));
}

FH_OPERATOR(UpsampleNearest2dBackward,
            ("upsample_nearest_2d_backward", "The gradient of UpsampleNearest2dV2.", Takes(kFloats)),
            (In, gradOut), (IntList, outputSize), (IntList, inputSize), (Double, scalesH), (Double, scalesW),
            (Out, gradInput)) {
  RequireUpsampled(gradOut, gradInput);
  ResizeBack(gradOut, outputSize, gradInput, Nearest(scalesH, scalesW));
}

FH_OPERATOR(UpsampleBilinear2d,
            ("upsample_bilinear_2d", "As aten.upsample_bilinear2d. A scale that is not positive means none.",
             Takes(kFloats + kFloat64)),
            (In, self), (IntList, outputSize), (Flag, alignCorners), (Double, scalesH), (Double, scalesW),
            (Out, out)) {
  RequireUpsampled(self, out);
  Resize(self, outputSize, out, Bilinear(scalesH, scalesW, alignCorners));
}

FH_OPERATOR(UpsampleBilinear2dBackwardV2,
            ("upsample_bilinear_2d_backward_v2", "The gradient of UpsampleBilinear2d.", Takes(kFloats)),
            (In, gradOut), (IntList, outputSize), (IntList, inputSize), (Flag, alignCorners),
            (Double, scalesH), (Double, scalesW), (Out, out)) {
  RequireUpsampled(gradOut, out);
  ResizeBack(gradOut, outputSize, out, Bilinear(scalesH, scalesW, alignCorners));
}

}  // namespace foothill::ops
