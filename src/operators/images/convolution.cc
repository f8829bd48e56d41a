#include "operators/images/convolution.h"

#include <functional>

#include "core/integers.h"

namespace foothill::ops {
namespace {

using Part = std::function<Value(const Value&)>;

// Some samples or some rows at a time, so that the workspace stays small. Small images go together, to make a
// matmul that is wide enough. `visit` is told how to cut a value to the part, and whether that ends its
// samples.
void ForEachPart(const Convolution& c, const std::function<void(const Part&, bool)>& visit) {
  constexpr int64_t kElementsAtOnce = 2 * kMiB;
  constexpr int64_t kEnoughPixels = 1024;
  const int64_t row = Size(Ints(c.features).subspan(3));
  const int64_t rows = std::max<int64_t>(kElementsAtOnce / c.groups / c.depth() / row, 1);
  const int64_t samples = std::max<int64_t>(std::min(rows, kEnoughPixels / row) / c.features[2], 1);
  for (int64_t n = 0; n < c.features[0]; n += samples) {
    for (int64_t i = 0; i < c.features[2]; i += rows) {
      const auto part = [&](const Value& x) {
        return Slice(Slice(x, 0, n, std::min(samples, c.features[0] - n)), 2, i,
                     std::min(rows, c.features[2] - i));
      };
      visit(part, i + rows >= c.features[2]);
    }
  }
}

Value AsMatrices(const Convolution& c, const Value& x, int64_t rows) {
  return Reshape(Contiguous(x), {c.groups, rows, x.size() / c.groups / rows});
}

// From [samples, channels, pixels..., kernel...] to [channels, kernel..., samples, pixels...].
Value InColumnOrder(const Convolution& c, const Value& windows) {
  return MoveAxis(SwapAxes(windows, 0, 1), 2 + c.windows.size(), 1, c.windows.size());
}

Value ColumnsOf(const Convolution& c, const Value& windows) {
  return AsMatrices(c, InColumnOrder(c, windows), c.depth());
}
Value RowsOf(const Convolution& c, const Value& features) {
  return AsMatrices(c, SwapAxes(features, 0, 1), c.filters());
}

}  // namespace

Value Convolution::ToFeatures(const Value& image, const Value& weight, const Value& bias, DType dtype) const {
  if (Size(features) == 0) return Zeros(features, dtype);
  if (IsThin(*this)) {
    const Value sums = ThinConvolution(*this, image, weight);
    return Reshape(
        AsType(bias ? sums + OnAxis(Reshape(bias, {groups, filters()}), 1, sums.rank()) : sums, dtype),
        features);
  }
  const Value kernel = AsMatrices(*this, weight, filters());
  const Value all = SlideWindows(image, 2, windows, features);
  std::vector<Value> samples;
  std::vector<Value> rows;
  ForEachPart(*this, [&](const Part& part, bool ends_samples) {
    const Shape shape = SwapAxes(part(FlatIndices(features)), 0, 1).shape();
    const Value sums = SwapAxes(Reshape(Matmul(kernel, ColumnsOf(*this, part(all)), precision), shape), 0, 1);
    rows.push_back(AsType(bias ? sums + OnAxis(bias, 1, sums.rank()) : sums, dtype));
    if (ends_samples) samples.push_back(Concatenate(std::exchange(rows, {}), 2));
  });
  return Concatenate(samples, 0);
}

Value Convolution::ToImage(const Value& gradient, const Value& weight, const Value& bias) const {
  if (Size(image_shape) == 0) return Zeros(image_shape, DType::kF32);
  const Value kernel = SwapAxes(AsMatrices(*this, weight, filters()), 1, 2);
  WindowSums sums(image_shape, 2, windows, features);
  ForEachPart(*this, [&](const Part& part, bool /*ends_samples*/) {
    const Value where = part(sums.all());
    const Value columns = Reshape(Matmul(kernel, RowsOf(*this, part(gradient)), precision),
                                  InColumnOrder(*this, where).shape());
    sums.Add(where, SwapAxes(MoveAxis(columns, 1, 2 + windows.size(), windows.size()), 0, 1));
  });
  return bias ? sums.total() + OnAxis(bias, 1, image_shape.size()) : sums.total();
}

Value Convolution::ToWeight(const Value& image, const Value& gradient) const {
  const Value all = SlideWindows(image, 2, windows, features);
  Value total;
  ForEachPart(*this, [&](const Part& part, bool /*ends_samples*/) {
    const Value more =
        Matmul(RowsOf(*this, part(gradient)), SwapAxes(ColumnsOf(*this, part(all)), 1, 2), precision);
    total = total ? AddAt(total, FlatIndices(more.shape()), more) : more;
  });
  return total ? Reshape(total, weight_shape) : Zeros(weight_shape, DType::kF32);
}

}  // namespace foothill::ops
