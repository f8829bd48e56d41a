// Convolution, as a product with the windows of the input laid side by side.
#include "core/integers.h"
#include "operators/schema/cube.h"
#include "operators/schema/declare.h"
#include "operators/schema/thin_convolution.h"

namespace foothill::ops {

namespace {

// Windows slide over the `image`, and each position of theirs is one of the `features`. A transposed
// convolution goes from the features to the image.
class Convolution {
 public:
  Convolution(const Tensor& input, const Tensor& weight, const Tensor& output, Ints stride, Ints padding,
              Ints dilation, bool transposed, Ints output_padding, int64_t groups, int8_t math)
      : call_(*input.call), groups_(groups), precision_{CubePrecision(input, weight, output, math).inputs} {
    constexpr std::array kFormats = {ACL_FORMAT_NCL, ACL_FORMAT_NCHW, ACL_FORMAT_NCDHW};
    RequireRank(input, 3, 5);
    const size_t axes = input.rank() - 2;
    for (const Tensor* tensor : {&input, &weight, &output}) {
      RequireRank(*tensor, input.rank(), input.rank());
      RequireFormat(*tensor, kFormats[axes - 1]);
    }
    FH_REQUIRE(groups > 0 && !weight.empty() && weight.extent(0) % groups == 0 &&
                   input.extent(1) == (transposed ? weight.extent(0) : weight.extent(1) * groups),
               "weight has shape {}, which does not suit input's {} in {} groups", weight.shape(),
               input.shape(), groups);
    const size_t sides = !transposed && axes < 3 && padding.size() == 2 * axes ? 2 : 1;
    for (size_t a = 0; a < axes; ++a)
      windows_.push_back({WindowSize("the kernel", Ints(weight.shape()).subspan(2), a, axes, 1),
                          WindowSize("stride", stride, a, axes, 1),
                          WindowSize("dilation", dilation, a, axes, 1),
                          WindowSize("padding", padding, a * sides, axes * sides, 0),
                          WindowSize("padding", padding, a * sides + sides - 1, axes * sides, 0)});
    Shape shape = transposed ? ShapeOfImage(input, output_padding) : ShapeOfWindows(input, windows_);
    shape[1] = transposed ? weight.extent(1) * groups : weight.extent(0);
    RequireShape(output, shape);
    features_ = (transposed ? input : output).shape();
    kernel_ = {groups, weight.extent(0) / groups, weight.size() / weight.extent(0)};
  }

  // The chip's convolution has no stride over 63. It takes such frames of one channel as a plain product.
  void MultiplyLongFramesInFull() {
    constexpr int64_t kLongestStride = 63;
    const Window& frame = windows_[0];
    const bool has_long_frames = windows_.size() == 1 && groups_ == 1 && kernel_[2] == frame.kernel &&
                                 frame.stride == frame.kernel && frame.stride > kLongestStride &&
                                 frame.dilation == 1 && frame.before == 0 && frame.after == 0;
    if (has_long_frames && precision_.inputs == Matmul::Precision::Inputs::kHf32) precision_ = {};
  }

  void ToFeatures(const View& image, const View& weight, const Tensor& bias, const Tensor& features) const {
    if (IsThinConvolution(kernel_[1], kernel_[2], windows_)) {
      const Expr sums = ThinConvolution(call_, image, weight, windows_, features_, precision_);
      return Store({WithGroups(features, 1, groups_), features.name},
                   bias.missing
                       ? sums
                       : sums + Seen(bias, WithGroups(bias, 0, groups_).WithUnitAxes(2, windows_.size())));
    }
    const View kernel = AddFlattened(call_.plan(), weight).Unflatten(kernel_);
    const View windows = Slide(image);
    InParts([&](const auto& part) {
      const View to = ChannelsFirst(part(features));
      const View columns = Columns(part(windows));
      const Shape shape = {groups_, kernel_[1], columns.extent(2)};
      const auto multiply = [&](const View& sums) {
        AddProduct(call_.plan(), kernel, columns, sums, precision_);
      };
      if (bias.missing) return FillReshaped(call_.plan(), to, shape, multiply);
      const View sums = AddTemporary(call_.plan(), DType::kF32, shape);
      multiply(sums);
      Store({to, features.name}, Expr(call_, sums.Flatten()->Unflatten(to.shape())) +
                                     Seen(bias, bias.WithUnitAxes(1, to.rank() - 1)));
    });
  }

  void ToImage(const View& features, const View& weight, const Tensor& bias, const Tensor& image) const {
    const View kernel = AddFlattened(call_.plan(), weight).Unflatten(kernel_).WithAxisLast(1);
    Shape shape = features_;
    shape[1] = image.extent(1);
    const WindowSums sums(call_, image.shape(), windows_, shape);
    InParts([&](const auto& part) {
      const View rows = Rows(part(features));
      const View to = part(sums.slid);
      View columns = AddTemporary(call_.plan(), DType::kF32, InColumnOrder(to).shape());
      AddProduct(call_.plan(), kernel, rows,
                 columns.Flatten()->Unflatten({groups_, kernel_[2], rows.extent(2)}), precision_);
      for (size_t a = 0; a < windows_.size(); ++a) columns = columns.WithAxisLast(1);
      sums.Add(to, ChannelsFirst(columns));
    });
    const Expr total(call_, sums.inside);
    Store(image, bias.missing ? total : total + Seen(bias, bias.WithUnitAxes(1, windows_.size())));
  }

  void ToWeight(const View& image, const View& features, const Tensor& weight) const {
    const View windows = Slide(image);
    const Tensor total = Temporary(call_, DType::kF32, kernel_);
    const Tensor more = Temporary(call_, DType::kF32, kernel_);
    bool is_first = true;
    InParts([&](const auto& part) {
      AddProduct(call_.plan(), Rows(part(features)), Columns(part(windows)).WithAxisLast(1),
                 is_first ? total : more, precision_);
      if (!std::exchange(is_first, false)) Store(total, total + more);
    });
    is_first ? AddZeros(call_.plan(), weight)
             : AddCopy(call_.plan(), total.Flatten()->Unflatten(weight.shape()), weight);
  }

 private:
  Shape ShapeOfImage(const Tensor& features, Ints output_padding) const {
    Shape shape = features.shape();
    for (size_t a = 0; a < windows_.size(); ++a) {
      const Window& window = windows_[a];
      const int64_t extra =
          output_padding.empty() ? 0 : WindowSize("outputPadding", output_padding, a, windows_.size(), 0);
      FH_REQUIRE(extra < std::max(window.stride, window.dilation),
                 "outputPadding is {} but must be below the stride or the dilation", output_padding);
      const int64_t positions =
          WindowSize("the input", Ints(features.shape()).subspan(2), a, windows_.size(), 1);
      shape[a + 2] = (positions - 1) * window.stride + window.reach() - 2 * window.before + extra;
      FH_REQUIRE(shape[a + 2] > 0, "the padding of {} leaves nothing of the output", window.before);
    }
    return shape;
  }

  View Slide(const View& image) const {
    Shape shape = features_;
    shape[1] = image.extent(1);
    return SlideWindows(call_.plan(), image, windows_, shape);
  }

  // Some samples or some rows at a time, so that the workspace stays small. Small images go together, to make
  // a product that is wide enough.
  template <class Work>
  void InParts(Work work) const {
    constexpr int64_t kElementsAtOnce = 2 * kMiB;
    constexpr int64_t kEnoughPositions = 1024;
    const int64_t row = Size(Ints(features_).subspan(3));
    const int64_t rows = std::max<int64_t>(kElementsAtOnce / groups_ / kernel_[2] / row, 1);
    const int64_t samples = std::max<int64_t>(std::min(rows, kEnoughPositions / row) / features_[2], 1);
    for (int64_t n = 0; n < features_[0]; n += samples) {
      for (int64_t i = 0; i < features_[2]; i += rows, call_.builder().NextRound()) {
        work([&](const View& view) {
          return view.Slice(0, n, std::min(samples, features_[0] - n))
              .Slice(2, i, std::min(rows, features_[2] - i));
        });
      }
    }
  }

  static View ChannelsFirst(View view) {
    std::swap(view.axes[0], view.axes[1]);
    return view;
  }
  // As [C, kernel..., N, positions...].
  View InColumnOrder(const View& windows) const {
    return WithPositionsLast(ChannelsFirst(windows), windows_.size() + 1, windows_.size());
  }
  View AsMatrices(const View& view, int64_t rows) const {
    const View flat = AddFlattened(call_.plan(), view);
    return flat.Unflatten({groups_, rows, flat.size() / groups_ / rows});
  }
  View Columns(const View& windows) const { return AsMatrices(InColumnOrder(windows), kernel_[2]); }
  View Rows(const View& features) const { return AsMatrices(ChannelsFirst(features), kernel_[1]); }

  Call& call_;
  int64_t groups_;
  Matmul::Precision precision_;
  Windows windows_;
  Shape features_;
  Shape kernel_;  // [groups, features, channels of the image * elements of a window]
};

}  // namespace

FH_OPERATOR(Convolution,
            ("convolution",
             "As aten.convolution, with formats NCL, NCHW or NCDHW. Unless it is transposed, in 1 or 2 "
             "dimensions each side may have its own padding.",
             Takes(kFloats).NotOn910().Unimplemented({DType::kHiF8, DType::kE4M3})),
            (In, input), (In, weight), (OptionalIn, bias), (IntList, stride), (IntList, padding),
            (IntList, dilation), (Flag, transposed), (OptionalIntList, outputPadding), (Int64, groups),
            (Out, output), (Int8, cubeMathType)) {
  Convolution convolution(input, weight, output, stride, padding, dilation, transposed, outputPadding, groups,
                          cubeMathType);
  RequireShape(bias, {output.extent(1)});
  if (output.empty()) return;
  if (!transposed) convolution.MultiplyLongFramesInFull();
  transposed ? convolution.ToImage(input, weight, bias, output)
             : convolution.ToFeatures(input, weight, bias, output);
}

FH_OPERATOR(ConvolutionBackward,
            ("convolution_backward", "The gradients of Convolution that outputMask asks for.",
             Takes(kFloats)),
            (In, gradOutput), (In, input), (In, weight), (OptionalIntList, biasSizes), (IntList, stride),
            (IntList, padding), (IntList, dilation), (Flag, transposed), (OptionalIntList, outputPadding),
            (Int, groups), (BoolList, outputMask), (Int8, cubeMathType), (OptionalOut, gradInput),
            (OptionalOut, gradWeight), (OptionalOut, gradBias)) {
  const Convolution convolution(input, weight, gradOutput, stride, padding, dilation, transposed,
                                outputPadding, groups, cubeMathType);
  const Tensor no_bias = Tensor::Missing({});
  if (const Tensor to = Wanted(outputMask, 0, gradInput, input.shape()); !to.missing && !to.empty())
    transposed ? convolution.ToFeatures(gradOutput, weight, no_bias, to)
               : convolution.ToImage(gradOutput, weight, no_bias, to);
  if (const Tensor to = Wanted(outputMask, 1, gradWeight, weight.shape()); !to.missing)
    convolution.ToWeight(transposed ? gradOutput : input, transposed ? input : gradOutput, to);
  if (const Tensor to = Wanted(outputMask, 2, gradBias, {gradOutput.extent(1)}); !to.missing)
    StoreSum(Seen(to, to.WithUnitAxes(1, input.rank() - 2)), Widened(gradOutput));
}

}  // namespace foothill::ops
