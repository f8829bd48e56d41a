#include "operators/schema/resize.h"

#include "operators/schema/declare.h"

namespace foothill::ops {
namespace {

// The axes that change. No image on the way is larger than both ends, and the passes over the largest move
// whole rows.
std::vector<Stretch> PassesOf(const Resizing& method, const Tensor& image, const Tensor& resized, Ints size) {
  const auto& [taps, scales, aligns_corners] = method;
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

bool HasLongWindows(const Resizing& method, const Stretch& stretch) {
  return method.taps == &Stretch::Averaged && stretch.to <= Taps::kFew &&
         stretch.from > Taps::kFew * stretch.to;
}

Taps TapsOf(const Resizing& method, const Stretch& stretch) {
  stretch.image.call->builder().NextRound();
  return (stretch.*method.taps)();
}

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

}  // namespace

void Resize(const Tensor& image, Ints size, const Tensor& out, const Resizing& method) {
  const std::vector<Stretch> passes = PassesOf(method, image, out, size);
  if (passes.empty() || out.empty()) return AddCopy(image.call->plan(), image, out);
  Tensor x = image;
  for (const Stretch& pass : passes) {
    const auto next = [&](DType dtype) {
      return &pass == &passes.back() ? out : Stretched(x, pass.axis, out, dtype);
    };
    const Tensor from = x;
    if (HasLongWindows(method, pass)) {
      StoreMeans(from, pass.axis, x = next(Widened(x).dtype));
    } else {
      const Taps taps = TapsOf(method, pass);
      Interpolate(from, pass.axis, taps, x = next((taps.shares.missing ? x : taps.shares).dtype));
    }
  }
}

void ResizeBack(const Tensor& gradient, Ints size, const Tensor& out, const Resizing& method) {
  const std::vector<Stretch> passes = PassesOf(method, out, gradient, size);
  if (passes.empty() || out.empty()) return AddCopy(out.call->plan(), gradient, out);
  Tensor x = gradient;
  for (size_t i = passes.size(); i-- > 0;) {
    const size_t axis = passes[i].axis;
    const Tensor next = i == 0 ? out : Stretched(x, axis, out, Widened(out).dtype);
    StoreAddedUp(next, [&](const View& sums) {
      HasLongWindows(method, passes[i]) ? AddGradientOfMeans(x, axis, Seen(next, sums))
                                        : InterpolateBack(x, axis, TapsOf(method, passes[i]), sums);
    });
    x = next;
  }
}

}  // namespace foothill::ops
