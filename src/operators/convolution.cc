// Convolution, as a product with the windows of the input laid side by side.
#include "core/integers.h"
#include "ops/cube.h"
#include "ops/declare.h"
#include "ops/windows.h"

namespace foothill::ops {

namespace {

// From [N, C, positions..., kernel...] to [N, C, kernel..., positions...].
View WithPositionsLast(View windows, size_t axes) {
  for (size_t a = 0; a < axes; ++a) windows = windows.WithAxisLast(windows.rank() - 2 * axes);
  return windows;
}

// A transposed convolution is a plain one of the input spaced out, with the kernel reversed and its channels
// swapped.
View AsPlainKernel(View weight, int64_t groups) {
  for (size_t a = 2; a < weight.rank(); ++a)
    weight = weight.Slice(a, weight.extent(a) - 1, weight.extent(a), -1);
  weight.SplitAxis(0, groups, weight.extent(0) / groups);
  std::swap(weight.axes[1], weight.axes[2]);
  return weight;
}

// `kernel` is [groups, outputs, inputs * elements of a window], and `bias` [groups, outputs, 1].
void Convolve(Call& call, const View& windows, const View& kernel, const Tensor& bias, const View& out,
              Matmul::Precision precision) {
  Plan& plan = call.plan();
  const int64_t samples = out.extent(0);
  const int64_t positions = Size(Ints(out.shape()).subspan(2));
  const Shape shape = {samples, kernel.extent(0), kernel.extent(1), positions};
  const View columns = AddFlattened(plan, WithPositionsLast(windows, out.rank() - 2))
                           .Unflatten({samples, kernel.extent(0), kernel.extent(2), positions});
  FillReshaped(plan, out, shape, [&](const View& to) {
    const View sums = bias.missing ? to : AddTemporary(plan, DType::kF32, shape);
    AddProduct(plan, *kernel.BroadcastTo({samples, kernel.extent(0), kernel.extent(1), kernel.extent(2)}),
               columns, sums, {precision.inputs});
    if (!bias.missing) Store({to, {"output"}}, Expr(call, sums) + bias);
  });
  call.builder().NextRound();
}

}  // namespace

FH_OPERATOR(Convolution,
            ("convolution",
             "As aten.convolution, with formats NCL, NCHW or NCDHW. Unless it is transposed, in 1 or 2 "
             "dimensions each side may have its own padding.",
             Takes(kFloats).NotOn910()),
            (In, input), (In, weight), (OptionalIn, bias), (IntList, stride), (IntList, padding),
            (IntList, dilation), (Flag, transposed), (OptionalIntList, outputPadding), (Int64, groups),
            (Out, output), (Int8, cubeMathType)) {
  constexpr std::array kFormats = {ACL_FORMAT_NCL, ACL_FORMAT_NCHW, ACL_FORMAT_NCDHW};
  RequireRank(input, 3, 5);
  const size_t axes = input.rank() - 2;
  for (const Tensor* tensor : {&input, &weight, &output}) {
    RequireRank(*tensor, input.rank(), input.rank());
    RequireFormat(*tensor, kFormats[axes - 1]);
  }
  const Matmul::Precision precision = CubePrecision(input, weight, output, cubeMathType);
  FH_REQUIRE(groups > 0 && !weight.empty() && weight.extent(0) % groups == 0 &&
                 input.extent(1) == (transposed ? weight.extent(0) : weight.extent(1) * groups),
             "weight has shape {}, which does not suit input's {} in {} groups", weight.shape(),
             input.shape(), groups);

  const size_t sides = !transposed && axes < 3 && padding.size() == 2 * axes ? 2 : 1;
  Windows windows;
  for (size_t a = 0; a < axes; ++a) {
    Window window{WindowSize("the kernel", Ints(weight.shape()).subspan(2), a, axes, 1),
                  WindowSize("stride", stride, a, axes, 1), WindowSize("dilation", dilation, a, axes, 1),
                  WindowSize("padding", padding, a * sides, axes * sides, 0),
                  WindowSize("padding", padding, a * sides + sides - 1, axes * sides, 0)};
    if (transposed) {
      const int64_t extra =
          outputPadding.empty() ? 0 : WindowSize("outputPadding", outputPadding, a, axes, 0);
      FH_REQUIRE(extra < std::max(window.stride, window.dilation),
                 "outputPadding is {} but must be below the stride or the dilation", outputPadding);
      const int64_t margin = window.reach() - 1 - window.before;
      window = {window.kernel, 1, window.dilation, margin, margin + extra, window.stride};
    }
    windows.push_back(window);
  }
  Shape shape = ShapeOfWindows(input, windows);
  shape[1] = transposed ? weight.extent(1) * groups : weight.extent(0);
  RequireShape(bias, {shape[1]});
  if (!Call::Result(output, shape, Fit::kExact)) return;

  const int64_t depth = weight.size() / shape[1];
  const View kernel = AddFlattened(call.plan(), transposed ? AsPlainKernel(weight, groups) : View(weight))
                          .Unflatten({groups, shape[1] / groups, depth});
  Tensor by_group = bias;
  if (!bias.missing) static_cast<View&>(by_group) = bias.Unflatten({groups, shape[1] / groups, 1});
  const View all = SlideWindows(call.plan(), input, windows, shape);
  // The windows are copied out some samples or some rows at a time, so that the workspace stays small.
  constexpr int64_t kElementsAtOnce = 2 * kMiB;
  const int64_t rows = std::max<int64_t>(kElementsAtOnce / all.Slice(0, 0, 1).Slice(2, 0, 1).size(), 1);
  const int64_t samples = std::max<int64_t>(rows / shape[2], 1);
  for (int64_t n = 0; n < shape[0]; n += samples) {
    for (int64_t i = 0; i < shape[2]; i += rows) {
      const auto part = [&](const View& view) {
        return view.Slice(0, n, std::min(samples, shape[0] - n)).Slice(2, i, std::min(rows, shape[2] - i));
      };
      Convolve(call, part(all), kernel, by_group, part(output), precision);
    }
  }
}

FH_OPERATOR(
    Im2col,
    (.header = "im2col",
     .meaning = "As torch.nn.functional.unfold: each window of an image becomes a column.",
     .support = Takes(kFloats, kStandard - DTypeSet{DType::kC128} + DTypeSet{DType::kC32}).NotOnOlder(),
     .odd_const = "out"),
    (In, self), (IntList, kernelSize), (IntList, dilation), (IntList, padding), (IntList, stride),
    (Out, out)) {
  RequireSameDType(self, out);
  RequireRank(self, 3, 4);
  Windows windows;
  for (size_t a = 0; a < 2; ++a) {
    const int64_t pad = WindowSize("padding", padding, a, 2, 0);
    windows.push_back({WindowSize("kernelSize", kernelSize, a, 2, 1), WindowSize("stride", stride, a, 2, 1),
                       WindowSize("dilation", dilation, a, 2, 1), pad, pad});
  }
  const Shape positions = ShapeOfWindows(self, windows);
  const size_t channels = self.rank() - 3;
  Shape shape = positions;
  shape.pop_back();
  shape[channels] = Size(std::array{positions[channels], windows[0].kernel, windows[1].kernel});
  shape.back() = Size(Ints(positions).last(2));
  std::optional<View> to = Call::Result(out, shape, Fit::kExact);
  if (!to) return;
  to->SplitAxis(channels + 1, positions[channels + 1], positions.back());
  to->SplitAxis(channels, positions[channels] * windows[0].kernel, windows[1].kernel);
  to->SplitAxis(channels, positions[channels], windows[0].kernel);
  AddCopy(call.plan(), WithPositionsLast(SlideWindows(call.plan(), self, windows, positions), 2), *to);
}

}  // namespace foothill::ops
