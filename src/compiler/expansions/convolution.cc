// Convolution, as a matmul with the windows of the image laid side by side.
#include <functional>

#include "compiler/expansions/expand.h"
#include "graph/creation.h"
#include "graph/elementwise.h"
#include "graph/indexing.h"
#include "graph/linalg.h"
#include "graph/views.h"
#include "graph/windows.h"

namespace foothill::compiler {
namespace {

using namespace graph;
using graph::Matmul;

class UnfoldedConvolution {
 public:
  UnfoldedConvolution(const Convolution& step, int64_t piece) : step_(step), piece_(piece) {}

  Value ToFeatures() const {
    const Value all = SlideWindows(InputOf(step_, Convolution::kImage), 2, windows_, features_);
    Value features = Empty(features_, DType::kF32);
    ForEachPart([&](const Part& part) {
      const Value where = SwapAxes(part.Of(FlatIndices(features_)), 0, 1);
      features = Put(features, where, Reshape(Product(Kernel(), ColumnsOf(part.Of(all))), where.shape()));
    });
    return features;
  }

  // With the padding before the first row, as that of each part's own windows starts there.
  Value ToImage() const {
    Shape padded = step_[Convolution::kImage].shape();
    const int64_t rows = std::exchange(padded[2], 0);
    Windows windows = windows_;
    const Window& down = windows_[0];
    windows[0].before = 0;
    padded[2] = std::max(down.before + rows, (features_[2] - 1) * down.stride + down.reach());
    Value sums = Zeros(padded, DType::kF32);
    ForEachPart([&](const Part& part) {
      const Value gradient = part.Of(InputOf(step_, Convolution::kFeatures));
      Shape by_taps = {padded[1], part.samples.size()};
      for (size_t a = 0; a < windows.size(); ++a) {
        by_taps.insert(1 + a, windows[a].kernel);
        by_taps.push_back(gradient.extent(2 + a));
      }
      const Value columns = Reshape(Product(SwapAxes(Kernel(), 1, 2), RowsOf(gradient)), by_taps);
      const Value where =
          Slice(Slice(FlatIndices(padded), 0, part.samples.begin, part.samples.size()), 2,
                part.rows.begin * down.stride, (part.rows.size() - 1) * down.stride + down.reach());
      const Value elements = SwapAxes(MoveAxis(columns, 1, 2 + windows.size(), windows.size()), 0, 1);
      sums = AddAt(sums, where, SumWindows(elements, windows, where.shape()));
    });
    return Slice(sums, 2, down.before, rows);
  }

  Value ToWeight() const {
    const Value all = SlideWindows(InputOf(step_, Convolution::kImage), 2, windows_, features_);
    Value total;
    ForEachPart([&](const Part& part) {
      const Value more = Product(RowsOf(part.Of(InputOf(step_, Convolution::kFeatures))),
                                 SwapAxes(ColumnsOf(part.Of(all)), 1, 2));
      total = total ? AddAt(total, FlatIndices(more.shape()), more) : more;
    });
    return Reshape(total, step_[Convolution::kWeight].shape());
  }

 private:
  // Of the features.
  struct Part {
    Value Of(const Value& x) const {
      return Slice(Slice(x, 0, samples.begin, samples.size()), 2, rows.begin, rows.size());
    }

    Span samples;
    Span rows;
  };

  // Some samples or some rows at a time, so that the workspace stays small.
  void ForEachPart(const std::function<void(const Part&)>& visit) const {
    const int64_t rows = std::max<int64_t>(piece_ / groups_ / depth_ / Size(Ints(features_).subspan(3)), 1);
    const int64_t samples = std::max<int64_t>(rows / features_[2], 1);
    for (int64_t n = 0; n < features_[0]; n += samples) {
      for (int64_t i = 0; i < features_[2]; i += rows)
        visit({{n, std::min(n + samples, features_[0])}, {i, std::min(i + rows, features_[2])}});
    }
  }

  Value Product(const Value& a, const Value& b) const { return Matmul(a, b, {step_.options.rounding}); }
  Value AsMatrices(const Value& x, int64_t rows) const {
    return Reshape(Contiguous(x), {groups_, rows, x.size() / groups_ / rows});
  }
  Value Kernel() const { return AsMatrices(InputOf(step_, Convolution::kWeight), filters_); }
  // From [samples, channels, pixels..., kernel...] to [channels, kernel..., samples, pixels...].
  Value ColumnsOf(const Value& windows) const {
    return AsMatrices(MoveAxis(SwapAxes(windows, 0, 1), 2 + windows_.size(), 1, windows_.size()), depth_);
  }
  Value RowsOf(const Value& features) const { return AsMatrices(SwapAxes(features, 0, 1), filters_); }

  const Convolution& step_;
  const int64_t piece_;
  const Windows& windows_ = step_.options.windows;
  const Shape features_ = step_[Convolution::kFeatures].shape();
  const int64_t groups_ = step_.options.groups;
  const int64_t filters_ = features_[1] / groups_;  // In a group.
  const int64_t depth_ = step_[Convolution::kWeight].size() / features_[1];
};

}  // namespace

Goals Expansion(const Convolution& step, int64_t piece) {
  const UnfoldedConvolution unfolded(step, piece);
  Value sums = step.wanted() == Convolution::kFeatures ? unfolded.ToFeatures()
               : step.wanted() == Convolution::kImage  ? unfolded.ToImage()
                                                       : unfolded.ToWeight();
  if (step.Has(Convolution::kBias)) sums = sums + OnAxis(InputOf(step, Convolution::kBias), 1, sums.rank());
  Goals goals;
  goals.outputs.emplace_back(step.views.back(), AsType(sums, step.views.back().dtype));
  return goals;
}

}  // namespace foothill::compiler
