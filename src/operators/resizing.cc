// Operators that give images a size of the caller's choice, one axis after the other.
#include <cmath>

#include "ops/declare.h"
#include "ops/taps.h"
#include "ops/windows.h"

namespace foothill::ops {

namespace {

// An axis that goes from one length to another.
struct Stretch {
  Taps NearestByRatio() const { return Chosen(index() * from / to); }
  // These two round as PyTorch does, since the last bit may decide which element is taken.
  Taps Nearest() const { return Chosen(As(index(), DType::kF32) * static_cast<float>(step())); }
  Taps NearestCenter() const { return Chosen(As(index() + 0.5, DType::kF32) * static_cast<float>(step())); }

  Taps Linear() const {
    const Expr at = Maximum(source(), 0);
    const Expr position = Floor(at) + tap(2);
    return Made(position, 1 - Abs(at - position));
  }

  Taps Cubic() const {
    const Expr at = source();
    const Expr position = Floor(at) - 1 + tap(4);
    return Made(position, CubicShare(at - position, -0.75));
  }

  Taps SmoothLinear() const {
    return Smoothed(1, [](const Expr& distance) { return Maximum(1 - Abs(distance), 0); });
  }
  Taps SmoothCubic() const {
    return Smoothed(2, [](const Expr& distance) { return CubicShare(distance, -0.5); });
  }

  // A window that is shorter than the longest ends in shares of 0.
  Taps Averaged() const {
    const EvenWindows windows{static_cast<int64_t>(from), static_cast<int64_t>(to)};
    const Expr begin = Kept(windows.Begin(As(index(), DType::kI64)));
    const Expr end = Kept(windows.End(As(index(), DType::kI64)));
    const Expr position = begin + tap(static_cast<double>(windows.longest()));
    return Made(position, Where(end > position, 1 / As(end - begin, DType::kF64), 0));
  }

  // Against aliasing, the filter widens as the axis shrinks. It is 0 beyond `radius`.
  Taps Smoothed(double radius, Expr (*filter)(const Expr&)) const {
    const double width = std::max(step(), 1.0);
    const Expr center = (index() + 0.5) * step();
    const Expr position =
        Floor(Maximum(center - radius * width + 0.5, 0)) + tap(std::min(std::ceil(2 * radius * width), from));
    const Expr share = Kept(Where(from > position, filter((position + 0.5 - center) / width), 0));
    return Made(position, Where(share, share / Kept(Sum(share, 1)), 0));
  }

  // How far apart the new elements are among the old.
  double step() const {
    return aligns_corners ? (to > 1 ? (from - 1) / (to - 1) : 0) : scale > 0 ? 1 / scale : from / to;
  }
  Expr source() const { return aligns_corners ? index() * step() : (index() + 0.5) * step() - 0.5; }
  Expr index() const { return Along(axis + 1, to); }
  Expr tap(double count) const { return Along(0, count); }
  Expr Along(size_t which, double count) const {
    return As(PositionOn(*image.call, which, image.rank() + 1, static_cast<int64_t>(count)), DType::kF64);
  }

  Tensor Inside(const Expr& positions) const {
    return Kept(As(Minimum(Maximum(As(positions, DType::kF64), 0), from - 1), DType::kI64));
  }
  Taps Chosen(const Expr& position) const { return {Inside(position), Tensor::Missing({})}; }
  Taps Made(const Expr& positions, const Expr& shares) const {
    return {Inside(positions), Kept(As(shares, Widened(image).dtype))};
  }

  const Tensor& image;
  size_t axis;
  double from;
  double to;
  double scale;  // to / from, as the caller has it. If it is not positive, there is none.
  bool aligns_corners;
};

struct Resizing {
  // The axes that change. No image on the way is larger than both ends, and the passes over the largest move
  // whole rows.
  std::vector<Stretch> Passes(const Tensor& image, const Tensor& resized, Ints size) const {
    const size_t axes = scales.size();
    RequireSameDType(image, resized);
    RequireRank(image, axes + (taps == &Stretch::Averaged ? 1 : 2), axes + 2);
    const bool has_channels_last = image.rank() == axes + 2 && axes > 1 &&
                                   image.format == (axes == 2 ? ACL_FORMAT_NHWC : ACL_FORMAT_NDHWC);
    const size_t first = has_channels_last ? 1 : image.rank() - axes;
    RequireShape(resized, ResizedShape(image, first, axes, size));
    // PyTorch's linear filters leave an axis of the same length alone, whatever the scale.
    const bool minds_scale =
        taps != &Stretch::Linear && taps != &Stretch::SmoothLinear && taps != &Stretch::SmoothCubic;
    // An axis that all but vanishes goes first, since most of the image is then never read.
    std::vector<Stretch> passes;
    std::vector<Stretch> shrinking;
    std::vector<Stretch> growing;
    for (size_t a = first; a < first + axes; ++a) {
      const Stretch stretch{image,
                            a,
                            static_cast<double>(image.extent(a)),
                            static_cast<double>(resized.extent(a)),
                            scales[a - first],
                            aligns_corners};
      if (stretch.from != stretch.to || (minds_scale && stretch.step() != 1))
        (stretch.from > 64 * stretch.to ? passes
         : stretch.from > stretch.to    ? shrinking
                                        : growing)
            .push_back(stretch);
    }
    std::ranges::copy(shrinking, std::back_inserter(passes));
    std::ranges::reverse_copy(growing, std::back_inserter(passes));
    return passes;
  }

  bool HasLongWindows(const Stretch& stretch) const {
    return taps == &Stretch::Averaged && stretch.to <= Taps::kFew && stretch.from > Taps::kFew * stretch.to;
  }

  Taps TapsOf(const Stretch& stretch) const {
    stretch.image.call->builder().NextRound();
    return (stretch.*taps)();
  }

  Taps (Stretch::*taps)() const;
  FixedVector<double, 3> scales;  // One for each axis of the image.
  bool aligns_corners = false;
};

Tensor Stretched(const Tensor& x, size_t axis, const View& like, DType dtype) {
  Shape shape = x.shape();
  shape[axis] = like.extent(axis);
  return Temporary(*x.call, dtype, shape);
}

// Calls visit(window, mean) with the elements of each even window along an axis, and its place among the
// means.
template <class Visit>
void ForEachWindow(const Tensor& image, size_t axis, const Tensor& means, Visit visit) {
  const int64_t from = image.extent(axis);
  const int64_t to = means.extent(axis);
  for (int64_t i = 0; i < to; ++i) {
    const int64_t begin = i * from / to;
    image.call->builder().NextRound();
    visit(Seen(image, image.Slice(axis, begin, ((i + 1) * from - 1) / to + 1 - begin)),
          Seen(means, means.Slice(axis, i, 1)));
  }
}

// For long windows, which these two take where they lie.
void StoreMeans(const Tensor& x, size_t axis, const Tensor& out) {
  ForEachWindow(x, axis, out, [axis](const Tensor& window, const Tensor& mean) {
    Store(mean, Sum(Widened(window), AxisSet{1} << axis) / static_cast<double>(window.extent(axis)));
  });
}

void AddGradientOfMeans(const Tensor& gradient, size_t axis, const Tensor& sums) {
  ForEachWindow(sums, axis, gradient, [axis](const Tensor& window, const Tensor& mean) {
    Store(window, window + Widened(mean) / static_cast<double>(window.extent(axis)));
  });
}

void Resize(const Tensor& image, Ints size, const Tensor& out, const Resizing& method) {
  const std::vector<Stretch> passes = method.Passes(image, out, size);
  if (passes.empty() || out.empty()) return AddCopy(image.call->plan(), image, out);
  Tensor x = image;
  for (const Stretch& pass : passes) {
    const auto next = [&](DType dtype) {
      return &pass == &passes.back() ? out : Stretched(x, pass.axis, out, dtype);
    };
    const Tensor from = x;
    if (method.HasLongWindows(pass)) {
      StoreMeans(from, pass.axis, x = next(Widened(x).dtype));
    } else {
      const Taps taps = method.TapsOf(pass);
      Interpolate(from, pass.axis, taps, x = next((taps.shares.missing ? x : taps.shares).dtype));
    }
  }
}

void ResizeBack(const Tensor& gradient, Ints size, const Tensor& out, const Resizing& method) {
  const std::vector<Stretch> passes = method.Passes(out, gradient, size);
  if (passes.empty() || out.empty()) return AddCopy(out.call->plan(), gradient, out);
  Tensor x = gradient;
  for (size_t i = passes.size(); i-- > 0;) {
    const size_t axis = passes[i].axis;
    const Tensor next = i == 0 ? out : Stretched(x, axis, out, Widened(out).dtype);
    StoreAddedUp(next, [&](const View& sums) {
      method.HasLongWindows(passes[i]) ? AddGradientOfMeans(x, axis, Seen(next, sums))
                                       : InterpolateBack(x, axis, method.TapsOf(passes[i]), sums);
    });
    x = next;
  }
}

void RequireUpsampled(const Tensor& given, const Tensor& out) {
  RequireImages(given, out);
  RequireRank(given, 4, 4);
  if (given.format != ACL_FORMAT_NHWC) RequireFormat(given, ACL_FORMAT_NCHW);
}

constexpr Support kUpsampled = Takes(kFloats + kFloat64 + DTypeSet{DType::kU8});

}  // namespace

FH_OPERATOR(AdaptiveAvgPool2d,
            ("adaptive_avg_pool2d",
             "The means of windows that cover the image evenly. The format is as for AvgPool2d.",
             Takes(kFloats)),
            (In, self), (IntList, outputSize), (Out, out)) {
  RequireImages(self, out);
  RequireChannelsFirst(self);
  Resize(self, outputSize, out, {&Stretch::Averaged, {0, 0}});
}

FH_OPERATOR(AdaptiveAvgPool2dBackward,
            ("adaptive_avg_pool2d_backward", "The gradient of AdaptiveAvgPool2d.", Takes(kFloats)),
            (In, gradOutput), (In, self), (Out, out)) {
  RequireImages(self, gradOutput);
  RequireAlike(self, {&out});
  ResizeBack(gradOutput, Ints(gradOutput.shape()).last(2), out, {&Stretch::Averaged, {0, 0}});
}

FH_OPERATOR(AdaptiveAvgPool3d,
            ("adaptive_avg_pool3d", "AdaptiveAvgPool2d, on three axes.", Takes(kFloats).NotOn910()),
            (In, self), (IntList, outputSize), (Out, out)) {
  Resize(self, outputSize, out, {&Stretch::Averaged, {0, 0, 0}});
}

FH_OPERATOR(AdaptiveAvgPool3dBackward,
            ("adaptive_avg_pool3d_backward", "The gradient of AdaptiveAvgPool3d.",
             Takes(kFloats).Tolerating(kFloat64)),
            (In, gradOutput), (In, self), (Out, out)) {
  RequireImages(self, gradOutput, 3);
  RequireAlike(self, {&out});
  const size_t first = self.rank() == 5 && out.format == ACL_FORMAT_NDHWC ? 1 : self.rank() - 3;
  ResizeBack(gradOutput, Ints(gradOutput.shape()).subspan(first, 3), out, {&Stretch::Averaged, {0, 0, 0}});
}

FH_OPERATOR(UpsampleNearest2d,
            ("upsample_nearest_2d",
             "Position i of each image axis is position i * in / out of self, rounded down. The format is "
             "NCHW or NHWC.",
             kUpsampled),
            (In, self), (IntList, outputSize), (Out, out)) {
  RequireUpsampled(self, out);
  Resize(self, outputSize, out, {&Stretch::NearestByRatio, {0, 0}});
}

FH_OPERATOR(UpsampleNearest2dV2,
            ("upsample_nearest_2d_v2",
             "UpsampleNearest2d, where a positive scale takes the place of out / in.", kUpsampled),
            (In, self), (IntList, outputSize), (Float, scalesH), (Float, scalesW), (Out, out)) {
  RequireUpsampled(self, out);
  Resize(self, outputSize, out, {&Stretch::Nearest, {scalesH, scalesW}});
}

FH_OPERATOR(UpsampleNearest2dBackward,
            ("upsample_nearest_2d_backward", "The gradient of UpsampleNearest2dV2.", Takes(kFloats)),
            (In, gradOut), (IntList, outputSize), (IntList, inputSize), (Double, scalesH), (Double, scalesW),
            (Out, gradInput)) {
  RequireUpsampled(gradOut, gradInput);
  ResizeBack(gradOut, outputSize, gradInput, {&Stretch::Nearest, {scalesH, scalesW}});
}

FH_OPERATOR(UpsampleBilinear2d,
            ("upsample_bilinear_2d", "As aten.upsample_bilinear2d. A scale that is not positive means none.",
             Takes(kFloats + kFloat64)),
            (In, self), (IntList, outputSize), (Flag, alignCorners), (Double, scalesH), (Double, scalesW),
            (Out, out)) {
  RequireUpsampled(self, out);
  Resize(self, outputSize, out, {&Stretch::Linear, {scalesH, scalesW}, alignCorners});
}

FH_OPERATOR(UpsampleBilinear2dBackwardV2,
            ("upsample_bilinear_2d_backward_v2", "The gradient of UpsampleBilinear2d.", Takes(kFloats)),
            (In, gradOut), (IntList, outputSize), (IntList, inputSize), (Flag, alignCorners),
            (Double, scalesH), (Double, scalesW), (Out, out)) {
  RequireUpsampled(gradOut, out);
  ResizeBack(gradOut, outputSize, out, {&Stretch::Linear, {scalesH, scalesW}, alignCorners});
}

FH_OPERATOR(UpsampleNearest1d, ("upsample_nearest_1d", "UpsampleNearest2d, on one axis.", kUpsampled),
            (In, self), (IntList, outputSize), (Out, out)) {
  Resize(self, outputSize, out, {&Stretch::NearestByRatio, {0}});
}

FH_OPERATOR(UpsampleNearest1dV2, ("upsample_nearest_1d_v2", "UpsampleNearest2dV2, on one axis.", kUpsampled),
            (In, self), (IntList, outputSize), (Float, scaleL), (Out, out)) {
  Resize(self, outputSize, out, {&Stretch::Nearest, {scaleL}});
}

FH_OPERATOR(UpsampleNearest1dBackward,
            ("upsample_nearest_1d_backward", "The gradient of UpsampleNearest1dV2.",
             Takes(kFloats + kFloat64)),
            (In, gradOut), (IntList, outputSize), (IntList, inputSize), (Double, scales), (Out, out)) {
  ResizeBack(gradOut, outputSize, out, {&Stretch::Nearest, {scales}});
}

FH_OPERATOR(UpsampleNearest3d, ("upsample_nearest_3d", "UpsampleNearest2dV2, on three axes.", kUpsampled),
            (In, self), (IntList, outputSize), (Double, scalesD), (Double, scalesH), (Double, scalesW),
            (Out, out)) {
  Resize(self, outputSize, out, {&Stretch::Nearest, {scalesD, scalesH, scalesW}});
}

FH_OPERATOR(UpsampleNearest3dBackward,
            ("upsample_nearest_3d_backward", "The gradient of UpsampleNearest3d.",
             Takes(kFloats + kFloat64).NotOn310P()),
            (In, gradOut), (IntList, outputSize), (IntList, inputSize), (Double, scalesD), (Double, scalesH),
            (Double, scalesW), (Out, gradInput)) {
  ResizeBack(gradOut, outputSize, gradInput, {&Stretch::Nearest, {scalesD, scalesH, scalesW}});
}

FH_OPERATOR(UpsampleNearestExact1d,
            ("upsample_nearest_exact1d",
             "Position i is position (i + 0.5) * in / out of self, rounded down. A positive scale takes the "
             "place of out / in.",
             Takes(kFloats + DTypeSet{DType::kU8}).NotOn910()),
            (In, self), (IntList, outputSize), (Double, scales), (Out, out)) {
  Resize(self, outputSize, out, {&Stretch::NearestCenter, {scales}});
}

FH_OPERATOR(UpsampleNearestExact1dBackward,
            ("upsample_nearest_exact1d_backward", "The gradient of UpsampleNearestExact1d.",
             Takes(kFloats).NotOnOlder()),
            (In, gradOutput), (IntList, outputSize), (IntList, inputSize), (Double, scales), (Out, out)) {
  ResizeBack(gradOutput, outputSize, out, {&Stretch::NearestCenter, {scales}});
}

FH_OPERATOR(UpsampleNearestExact2d,
            ("upsample_nearest_exact2d", "UpsampleNearestExact1d, on two axes.",
             Takes(kFloats + DTypeSet{DType::kU8}).NotOn910()),
            (In, self), (IntList, outputSize), (Double, scalesH), (Double, scalesW), (Out, out)) {
  Resize(self, outputSize, out, {&Stretch::NearestCenter, {scalesH, scalesW}});
}

FH_OPERATOR(UpsampleNearestExact2dBackward,
            ("upsample_nearest_exact2d_backward", "The gradient of UpsampleNearestExact2d.",
             Takes(kFloats).NotOnOlder()),
            (In, gradOutput), (IntList, outputSize), (IntList, inputSize), (Double, scalesH),
            (Double, scalesW), (Out, out)) {
  ResizeBack(gradOutput, outputSize, out, {&Stretch::NearestCenter, {scalesH, scalesW}});
}

FH_OPERATOR(UpsampleNearestExact3d,
            ("upsample_nearest_exact3d", "UpsampleNearestExact1d, on three axes.", Takes(kFloats).NotOn910()),
            (In, self), (IntList, outputSize), (Double, scalesD), (Double, scalesH), (Double, scalesW),
            (Out, out)) {
  Resize(self, outputSize, out, {&Stretch::NearestCenter, {scalesD, scalesH, scalesW}});
}

FH_OPERATOR(UpsampleNearestExact3dBackward,
            ("upsample_nearest_exact3d_backward", "The gradient of UpsampleNearestExact3d.",
             Takes(kFloats).NotOnOlder()),
            (In, gradOut), (IntList, outputSize), (IntList, inputSize), (Double, scalesD), (Double, scalesH),
            (Double, scalesW), (Out, gradInput)) {
  ResizeBack(gradOut, outputSize, gradInput, {&Stretch::NearestCenter, {scalesD, scalesH, scalesW}});
}

FH_OPERATOR(UpsampleLinear1d,
            ("upsample_linear_1d", "UpsampleBilinear2d, on one axis.", Takes(kFloats).NotOn310P()),
            (In, self), (IntList, outputSize), (Flag, alignCorners), (Double, scale), (Out, out)) {
  Resize(self, outputSize, out, {&Stretch::Linear, {scale}, alignCorners});
}

FH_OPERATOR(UpsampleLinear1dBackward,
            ("upsample_linear_1d_backward", "The gradient of UpsampleLinear1d.", Takes(kFloats).NotOn310P()),
            (In, gradOut), (IntList, outputSize), (IntList, inputSize), (Flag, alignCorners),
            (Double, scales), (Out, out)) {
  ResizeBack(gradOut, outputSize, out, {&Stretch::Linear, {scales}, alignCorners});
}

FH_OPERATOR(UpsampleTrilinear3d,
            ("upsample_trilinear_3d", "UpsampleBilinear2d, on three axes.", Takes(kFloats + kFloat64)),
            (In, self), (IntList, outputSize), (Flag, alignCorners), (Double, scalesD), (Double, scalesH),
            (Double, scalesW), (Out, out)) {
  Resize(self, outputSize, out, {&Stretch::Linear, {scalesD, scalesH, scalesW}, alignCorners});
}

FH_OPERATOR(UpsampleTrilinear3dBackward,
            ("upsample_trilinear_3d_backward", "The gradient of UpsampleTrilinear3d.",
             Takes(kFloats + kFloat64).NotOn950()),
            (In, gradOut), (IntList, outputSize), (IntList, inputSize), (Flag, alignCorners),
            (Double, scalesD), (Double, scalesH), (Double, scalesW), (Out, gradInput)) {
  ResizeBack(gradOut, outputSize, gradInput, {&Stretch::Linear, {scalesD, scalesH, scalesW}, alignCorners});
}

FH_OPERATOR(UpsampleBicubic2d,
            ("upsample_bicubic_2d", "As aten.upsample_bicubic2d. A scale that is not positive means none.",
             Takes(kFloats)),
            (In, self), (IntList, outputSize), (Flag, alignCorners), (Double, scalesH), (Double, scalesW),
            (Out, out)) {
  Resize(self, outputSize, out, {&Stretch::Cubic, {scalesH, scalesW}, alignCorners});
}

FH_OPERATOR(UpsampleBicubic2dBackward,
            ("upsample_bicubic_2d_backward", "The gradient of UpsampleBicubic2d.",
             Takes(kFloats).NotOn310P()),
            (In, gradOut), (IntList, outputSize), (IntList, inputSize), (Flag, alignCorners),
            (Double, scalesH), (Double, scalesW), (Out, gradInput)) {
  ResizeBack(gradOut, outputSize, gradInput, {&Stretch::Cubic, {scalesH, scalesW}, alignCorners});
}

FH_OPERATOR(UpsampleBilinear2dAA,
            ("upsample_bilinear2d_aa", "UpsampleBilinear2d, with antialiasing.", Takes(kFloats).NotOnOlder()),
            (In, input), (IntList, outputSize), (Flag, alignCorners), (Double, scalesH), (Double, scalesW),
            (Out, out)) {
  Resize(input, outputSize, out, {&Stretch::SmoothLinear, {scalesH, scalesW}, alignCorners});
}

FH_OPERATOR(UpsampleBilinear2dAABackward,
            ("upsample_bilinear2d_aa_backward", "The gradient of UpsampleBilinear2dAA.",
             Takes(kFloats).NotOnOlder()),
            (In, gradOutput), (IntList, outputSize), (IntList, inputSize), (Flag, alignCorners),
            (Double, scalesH), (Double, scalesW), (Out, out)) {
  ResizeBack(gradOutput, outputSize, out, {&Stretch::SmoothLinear, {scalesH, scalesW}, alignCorners});
}

FH_OPERATOR(UpsampleBicubic2dAA,
            ("upsample_bicubic2d_aa", "UpsampleBicubic2d, with antialiasing.", Takes(kFloats).NotOnOlder()),
            (In, x), (IntList, outputSize), (Flag, alignCorners), (Double, scalesH), (Double, scalesW),
            (Out, out)) {
  Resize(x, outputSize, out, {&Stretch::SmoothCubic, {scalesH, scalesW}, alignCorners});
}

FH_OPERATOR(UpsampleBicubic2dAAGrad,
            ("upsample_bicubic2d_aa_grad", "The gradient of UpsampleBicubic2dAA.",
             Takes(kFloats).NotOnOlder()),
            (In, gradOutput), (IntList, outputSize), (IntList, inputSize), (Flag, alignCorners),
            (Double, scalesH), (Double, scalesW), (Out, out)) {
  ResizeBack(gradOutput, outputSize, out, {&Stretch::SmoothCubic, {scalesH, scalesW}, alignCorners});
}

}  // namespace foothill::ops
