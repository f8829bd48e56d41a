#include "operators/schema/thin_convolution.h"

#include "core/integers.h"
#include "operators/schema/cube.h"
#include "plan/build.h"

namespace foothill::ops {
namespace {

// As [group, row, channel, kernel..., sample, positions...], where the dots stand for the axes after the
// rows.
View WindowsOfRows(Plan& plan, const View& image, Windows windows, Shape features, int64_t groups) {
  const Window down = windows[0];
  windows[0] = {.before = down.before, .after = down.after};
  features[1] = image.extent(1);
  features[2] = (features[2] - 1) * down.stride + down.kernel;
  View view = SlideWindows(plan, image, windows, features);
  view.axes.erase(features.size());
  view = WithGroups(view, 1, groups);
  std::swap(view.axes[2], view.axes[3]);
  return WithPositionsLast(view.WithAxisLast(0), windows.size() - 1, windows.size());
}

// A copy as a matrix for each group, whose columns are the last so many axes.
View AsMatrixOfEachGroup(Plan& plan, View view, size_t column_axes, int64_t columns, bool runs_down) {
  const int64_t groups = view.extent(0);
  const int64_t rows = view.size() / groups / columns;
  if (!runs_down) return AddFlattened(plan, view).Unflatten({groups, rows, columns});
  view = WithPositionsLast(view, view.rank() - 1 - column_axes, column_axes);
  return AddFlattened(plan, view).Unflatten({groups, columns, rows}).WithAxisLast(1);
}

}  // namespace

Expr ThinConvolution(Call& call, const View& image, const View& weight, const Windows& windows,
                     const Shape& features, Matmul::Precision precision) {
  constexpr int64_t kElementsAtOnce = 2 * kMiB;
  Plan& plan = call.plan();
  const auto rounded = [&](const View& x) { return Kept(AsCubeInput({call, x}, precision)); };
  const int64_t samples = features[0];
  const int64_t groups = image.extent(1) / weight.extent(1);
  const int64_t filters = features[1] / groups;
  const int64_t rows = features[2];
  const int64_t positions = Size(Ints(features).subspan(3));
  const int64_t depth = weight.size() / weight.extent(0);
  const int64_t depth_of_row = depth / windows[0].kernel;

  View kernel = weight;
  std::swap(kernel.axes[1], kernel.axes[2]);
  kernel = AddFlattened(plan, rounded(kernel)).Unflatten({groups, filters, depth});
  kernel.InsertAxis(1, rows);
  const View all = WindowsOfRows(plan, rounded(image), windows, features, groups);
  View sums = AddTemporary(plan, DType::kF32, {groups, rows, filters, samples * positions});

  // Some groups or some samples at a time, so that the copy stays small.
  const int64_t fit = std::max<int64_t>(kElementsAtOnce / (all.size() / groups / samples), 1);
  const int64_t groups_at_once = std::max<int64_t>(fit / samples, 1);
  for (int64_t g = 0; g < groups; g += groups_at_once) {
    const auto some = [&](const View& x) { return x.Slice(0, g, std::min(groups_at_once, groups - g)); };
    for (int64_t n = 0; n < samples; n += fit, call.builder().NextRound()) {
      const int64_t count = std::min(fit, samples - n);
      const View lines =
          AsMatrixOfEachGroup(plan, some(all).Slice(all.rank() - windows.size(), n, count), windows.size(),
                              count * positions, depth > 8 * count * positions);
      View runs = lines.Slice(1, 0, depth);
      runs.axes.insert(1, lines.Slice(1, 0, rows, windows[0].stride * depth_of_row).axes[1]);
      AddProduct(plan, some(kernel), runs, some(sums).Slice(3, n * positions, count * positions));
    }
  }

  sums.SplitAxis(3, samples, positions);
  sums.axes = {sums.axes[3], sums.axes[0], sums.axes[2], sums.axes[1], sums.axes[4]};
  if (windows.size() == 1) sums.axes.pop_back();
  if (windows.size() == 3) sums.SplitAxis(4, features[3], features[4]);
  return {call, sums};
}

}  // namespace foothill::ops
