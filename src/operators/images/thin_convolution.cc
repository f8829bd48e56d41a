#include "core/integers.h"
#include "operators/images/convolution.h"
#include "operators/linalg/cube.h"

namespace foothill::ops {
namespace {

// As [group, row, channel, kernel..., sample, pixels...], where the dots stand for the axes after the rows.
Value WindowsOfRows(const Convolution& c, const Value& image) {
  Windows windows = c.windows;
  const Window down = std::exchange(windows[0], {.before = windows[0].before, .after = windows[0].after});
  const size_t rest = windows.size() - 1;
  Shape counts = c.features;
  counts[2] = (counts[2] - 1) * down.stride + down.kernel;
  Value x = Select(SlideWindows(image, 2, windows, counts), counts.size(), 0);
  x = SwapAxes(Unflatten(x, 1, {c.groups, image.extent(1) / c.groups}), 2, 3);
  return MoveAxis(MoveAxis(x, 4 + rest, 4, rest), 0, 3 + rest);
}

// A copy as a matrix for each group, whose columns are the last so many axes.
Value AsMatrixOfEachGroup(const Value& x, size_t column_axes, int64_t columns, bool runs_down) {
  const int64_t groups = x.extent(0);
  const int64_t rows = x.size() / groups / columns;
  if (!runs_down) return Reshape(Contiguous(x), {groups, rows, columns});
  return SwapAxes(
      Reshape(Contiguous(MoveAxis(x, x.rank() - column_axes, 1, column_axes)), {groups, columns, rows}), 1,
      2);
}

}  // namespace

bool IsThin(const Convolution& convolution) {
  const Window& down = convolution.windows[0];
  // Each row of features takes a matmul of its own. With one axis, a row is a single pixel.
  if (convolution.windows.size() == 1 && (convolution.depth() < 256 || convolution.filters() > 8))
    return false;
  return down.dilation == 1 && down.stride < down.kernel &&
         convolution.filters() <= std::max<int64_t>(4, down.kernel / down.stride);
}

Value ThinConvolution(const Convolution& convolution, const Value& image, const Value& weight) {
  constexpr int64_t kElementsAtOnce = 2 * kMiB;
  const Convolution& c = convolution;
  const int64_t samples = c.features[0];
  const int64_t pixels = Size(Ints(c.features).subspan(3));  // In a row.
  const int64_t run_step = c.windows[0].stride * (c.depth() / c.windows[0].kernel);
  const Value kernel = Reshape(Contiguous(AsCubeInput(SwapAxes(weight, 1, 2), c.precision)),
                               {c.groups, 1, c.filters(), c.depth()});
  const Value all = WindowsOfRows(c, AsCubeInput(image, c.precision));

  // Some groups or some samples at a time, so that the copy stays small.
  const int64_t fit = std::max<int64_t>(kElementsAtOnce / (all.size() / c.groups / samples), 1);
  const int64_t groups_at_once = std::max<int64_t>(fit / samples, 1);
  std::vector<Value> by_groups;
  for (int64_t g = 0; g < c.groups; g += groups_at_once) {
    const auto some = [&](const Value& x) { return Slice(x, 0, g, std::min(groups_at_once, c.groups - g)); };
    std::vector<Value> by_samples;
    for (int64_t n = 0; n < samples; n += fit) {
      const int64_t count = std::min(fit, samples - n);
      const Value lines =
          AsMatrixOfEachGroup(Slice(some(all), all.rank() - c.windows.size(), n, count), c.windows.size(),
                              count * pixels, c.depth() > 8 * count * pixels);
      by_samples.push_back(
          Matmul(some(kernel), SwapAxes(Unfold(lines, 1, c.features[2], run_step, c.depth()), 2, 3)));
    }
    by_groups.push_back(Concatenate(by_samples, 3));
  }
  Shape shape = c.features;
  shape[1] = c.filters();
  shape.insert(1, c.groups);
  return Reshape(Transpose(Unflatten(Concatenate(by_groups, 0), 3, {samples, pixels}), {3, 0, 2, 1, 4}),
                 shape);
}

}  // namespace foothill::ops
