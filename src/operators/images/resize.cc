#include "operators/images/resize.h"

#include <algorithm>

#include "operators/schema/checks.h"

namespace foothill::ops {
namespace {

bool HasChannelsLast(const Tensor& image, size_t axes) {
  return image.rank() == axes + 2 && axes > 1 &&
         image.format == (axes == 2 ? ACL_FORMAT_NHWC : ACL_FORMAT_NDHWC);
}

// The axes that change. No image on the way is larger than both ends, and the passes over the largest move
// whole rows.
std::vector<ResizedAxis> PassesOf(const Resizing& method, const Tensor& image, Ints size) {
  const auto& [filter, scales, aligns_corners] = method;
  const size_t first = HasChannelsLast(image, scales.size()) ? 1 : image.rank() - scales.size();
  const Shape resized = ResizedShape(image, first, scales.size(), size);
  // PyTorch's linear filters leave an axis of the same length alone, whatever the scale.
  const bool minds_scale = filter != &ResizedAxis::Linear && filter != &ResizedAxis::AntialiasedLinear &&
                           filter != &ResizedAxis::AntialiasedCubic;
  std::vector<ResizedAxis> passes;
  for (size_t a = first; a < first + scales.size(); ++a) {
    const ResizedAxis pass{image.dtype,
                           image.rank(),
                           a,
                           static_cast<double>(image.extent(a)),
                           static_cast<double>(resized[a]),
                           scales[a - first],
                           aligns_corners};
    if (pass.from != pass.to || (minds_scale && pass.step() != 1)) passes.push_back(pass);
  }
  // An axis that all but vanishes goes first, since most of the image is then never read.
  std::ranges::sort(passes, {}, [](const ResizedAxis& pass) {
    return pass.from > 64 * pass.to ? pass.axis
           : pass.from > pass.to    ? kMaxRank + pass.axis
                                    : 3 * kMaxRank - pass.axis;
  });
  return passes;
}

// Such windows are taken where they lie, one by one.
bool HasLongWindows(const Resizing& method, const ResizedAxis& pass) {
  return method.filter == &ResizedAxis::Averaged && pass.to <= Taps::kFew && pass.from > Taps::kFew * pass.to;
}

Value EvenWindow(const Value& x, size_t axis, int64_t i, int64_t count) {
  const int64_t begin = i * x.extent(axis) / count;
  return Slice(x, axis, begin, ((i + 1) * x.extent(axis) - 1) / count + 1 - begin);
}

Value MeansOfWindows(const Value& x, size_t axis, int64_t count) {
  std::vector<Value> means;
  for (int64_t i = 0; i < count; ++i)
    means.push_back(Mean(Widened(EvenWindow(x, axis, i, count)), OneAxis(axis)));
  return Concatenate(means, axis);
}

Value GradientOfMeans(const Value& gradient, size_t axis, const Shape& shape) {
  Value sums = Zeros(shape, Widened(gradient.dtype));
  for (int64_t i = 0; i < gradient.extent(axis); ++i) {
    const Value window = EvenWindow(FlatIndices(shape), axis, i, gradient.extent(axis));
    sums = AddAt(sums, window, Widened(Slice(gradient, axis, i, 1)) / window.extent(axis));
  }
  return sums;
}

}  // namespace

Value Resize(const Tensor& image, Ints size, const Resizing& method) {
  Value x = image;
  for (const ResizedAxis& pass : PassesOf(method, image, size)) {
    x = HasLongWindows(method, pass) ? MeansOfWindows(x, pass.axis, static_cast<int64_t>(pass.to))
                                     : Interpolate(x, pass.axis, (pass.*method.filter)());
  }
  return x;
}

Value ResizeBackward(const Tensor& gradient, Ints size, Ints input_size, const Tensor& out,
                     const Resizing& method) {
  const size_t axes = method.scales.size();
  const bool has_channels_last = HasChannelsLast(out, axes);
  // With the channels last, the vendor does not say which order inputSize has.
  FH_REQUIRE(std::ranges::equal(input_size, out.shape()) ||
                 (has_channels_last && std::ranges::equal(input_size, MoveAxis(out, -1, 1).shape())),
             "inputSize is {} but {} has shape {}", input_size, out.name, out.shape());
  RequireShape(gradient, ResizedShape(out, has_channels_last ? 1 : out.rank() - axes, axes, size));
  const std::vector<ResizedAxis> passes = PassesOf(method, out, size);
  Value x = gradient;
  for (auto pass = passes.rbegin(); pass != passes.rend(); ++pass) {
    Shape shape = x.shape();
    shape[pass->axis] = out.extent(pass->axis);
    x = HasLongWindows(method, *pass) ? GradientOfMeans(x, pass->axis, shape)
                                      : InterpolateBackward(x, pass->axis, (*pass.*method.filter)(), shape);
  }
  return x;
}

}  // namespace foothill::ops
