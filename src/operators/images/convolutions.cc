#include "operators/images/windows.h"
#include "operators/linalg/cube.h"
#include "operators/schema/declare.h"

namespace foothill::ops {
namespace {

Shape ShapeOfImage(const Tensor& features, const Windows& windows, Ints output_padding) {
  Shape shape = features.shape();
  for (size_t a = 0; a < windows.size(); ++a) {
    const Window& window = windows[a];
    const int64_t extra =
        output_padding.empty() ? 0 : WindowSize("outputPadding", output_padding, a, windows.size(), 0);
    FH_REQUIRE(extra < std::max(window.stride, window.dilation),
               "outputPadding is {} but must be below the stride or the dilation", output_padding);
    const int64_t count = WindowSize("the input", Ints(features.shape()).subspan(2), a, windows.size(), 1);
    shape[a + 2] = (count - 1) * window.stride + window.reach() - 2 * window.before + extra;
    FH_REQUIRE(shape[a + 2] > 0, "the padding of {} leaves nothing of the output", window.before);
  }
  return shape;
}

Convolution::Options CheckedConvolution(const Tensor& input, const Tensor& weight, const Tensor& output,
                                        Ints stride, Ints padding, Ints dilation, bool transposed,
                                        Ints output_padding, int64_t groups, int8_t math) {
  const Rounding rounding = CubePrecision(input.dtype, weight.dtype, output.dtype, math).inputs;
  RequireRank(weight, input.rank(), input.rank());
  FH_REQUIRE(groups > 0 && !weight.empty() && weight.extent(0) % groups == 0 &&
                 input.extent(1) == (transposed ? weight.extent(0) : weight.extent(1) * groups),
             "weight has shape {}, which does not suit input's {} in {} groups", weight.shape(),
             input.shape(), groups);
  const size_t axes = input.rank() - 2;
  const size_t sides = !transposed && axes < 3 && padding.size() == 2 * axes ? 2 : 1;
  Windows windows;
  for (size_t a = 0; a < axes; ++a)
    windows.push_back({WindowSize("the kernel", Ints(weight.shape()).subspan(2), a, axes, 1),
                       WindowSize("stride", stride, a, axes, 1), WindowSize("dilation", dilation, a, axes, 1),
                       WindowSize("padding", padding, a * sides, axes * sides, 0),
                       WindowSize("padding", padding, a * sides + sides - 1, axes * sides, 0)});
  Shape shape = transposed ? ShapeOfImage(input, windows, output_padding) : ShapeOfWindows(input, windows);
  shape[1] = transposed ? weight.extent(1) * groups : weight.extent(0);
  RequireShape(output, shape);
  return {windows, groups, rounding};
}

// The chip's convolution has no stride over 63. It takes such frames of one channel as a plain matmul.
bool HasLongFrames(const Tensor& input, const Window& frame) {
  constexpr int64_t kLongestStride = 63;
  return input.rank() == 3 && input.extent(1) == 1 && frame.stride == frame.kernel &&
         frame.stride > kLongestStride && frame.dilation == 1 && frame.before == 0 && frame.after == 0;
}

void StoreConvolved(const Tensor& out, const ConvolutionInputs& inputs, const Convolution::Options& options,
                    const Shape& shape) {
  if (!out.missing)
    Store(out, Convolve(inputs, options, shape, kFloats.contains(out.dtype) ? out.dtype : DType::kF32));
}

// The operands of ConvTbc, as Convolution takes them.
Tensor TimeLast(const Tensor& x) { return {x.WithAxisLast(0), x.name, ACL_FORMAT_NCL}; }
Tensor FiltersFirst(const Tensor& x) { return {x.WithAxisLast(1).WithAxisLast(0), x.name, ACL_FORMAT_NCL}; }

}  // namespace

FH_OPERATOR(Convolution,
            ("As aten.convolution, with formats NCL, NCHW or NCDHW. Unless it is transposed, in 1 or 2 "
             "dimensions each side may have its own padding.",
             Takes(kFloats).NotOn910().Unimplemented({DType::kHiF8, DType::kE4M3}),
             Torch("_convolution _nnpack_spatial_convolution _slow_conv2d_forward convolution_overrideable "
                   "slow_conv3d_forward slow_conv_dilated2d slow_conv_transpose2d")),
            (In, input, Rank(3, 5), ChannelsFirst()), (In, weight, SameFormat("input")), (OptionalIn, bias),
            (IntList, stride), (IntList, padding), (IntList, dilation), (Flag, transposed),
            (OptionalIntList, outputPadding), (Int64, groups), (Out, output, SameFormat("input")),
            (Int8, cubeMathType, kCubeMathType)) {
  Convolution::Options options = CheckedConvolution(input, weight, output, stride, padding, dilation,
                                                    transposed, outputPadding, groups, cubeMathType);
  RequireShape(bias, {output.extent(1)});
  if (transposed) return StoreConvolved(output, {{}, weight, input, bias}, options, output.shape());
  if (HasLongFrames(input, options.windows[0]) && options.rounding == Rounding::kHf32)
    options.rounding = Rounding::kExact;
  StoreConvolved(output, {input, weight, {}, bias}, options, output.shape());
}

FH_OPERATOR(ConvolutionBackward,
            ("The gradients of Convolution that outputMask asks for.", Takes(kFloats),
             Torch("_slow_conv2d_backward convolution_backward convolution_backward_overrideable "
                   "slow_conv_dilated2d_backward slow_conv_transpose2d_backward")),
            (In, gradOutput, SameFormat("input")), (In, input, Rank(3, 5), ChannelsFirst()),
            (In, weight, SameFormat("input")),
            FH_UNUSED(OptionalIntList, biasSizes, "a bias has an element for each channel"),
            (IntList, stride), (IntList, padding), (IntList, dilation), (Flag, transposed),
            (OptionalIntList, outputPadding), (Int, groups), (BoolList, outputMask),
            (Int8, cubeMathType, kCubeMathType), (OptionalOut, gradInput), (OptionalOut, gradWeight),
            (OptionalOut, gradBias)) {
  const Convolution::Options options = CheckedConvolution(
      input, weight, gradOutput, stride, padding, dilation, transposed, outputPadding, groups, cubeMathType);
  using Inputs = ConvolutionInputs;
  StoreConvolved(Wanted(outputMask, 0, gradInput),
                 transposed ? Inputs{gradOutput, weight} : Inputs{{}, weight, gradOutput}, options,
                 input.shape());
  StoreConvolved(Wanted(outputMask, 1, gradWeight),
                 transposed ? Inputs{gradOutput, {}, input} : Inputs{input, {}, gradOutput}, options,
                 weight.shape());
  Store(Wanted(outputMask, 2, gradBias), Flatten(Sum(Widened(gradOutput), AllAxes(gradOutput) ^ OneAxis(1))));
}

FH_OPERATOR(ConvDepthwise2d,
            ("Convolution with a group for each channel.",
             Takes(kFloats).Unimplemented({DType::kHiF8}).NotOnOlder(), Header("convolution"),
             Torch("_conv_depthwise2d")),
            (In, self, Rank(4)), (In, weight), FH_UNUSED(IntList, kernelSize, "weight has it"),
            (OptionalIn, bias), (IntList, stride), (IntList, padding), (IntList, dilation), (Out, out),
            (Int8, cubeMathType, kCubeMathType)) {
  call.Run("Convolution", {self, weight, bias, stride, padding, dilation, false, nullptr, self.extent(1), out,
                           cubeMathType});
}

FH_OPERATOR(ConvTbc,
            ("A 1-D convolution of [time, batch, channels] by [kernel, channels, filters].",
             Takes(kFloats).Unimplemented({DType::kHiF8}).NotOnOlder(), Header("convolution"),
             Torch("conv_tbc")),
            (In, self, Rank(3)), (In, weight, Rank(3)), (In, bias), (Int64, pad), (Out, output, Rank(3)),
            (Int8, cubeMathType, kCubeMathType)) {
  call.Run("Convolution", {TimeLast(self), FiltersFirst(weight), bias, Shape{1}, Shape{pad}, Shape{1}, false,
                           nullptr, 1, TimeLast(output), cubeMathType});
}

FH_OPERATOR(ConvTbcBackward,
            ("The gradients of ConvTbc. self is that of its output.", Takes(kFloats).NotOn310P(),
             Header("convolution_backward"), Torch("conv_tbc_backward")),
            (In, self, Rank(3)), (In, input, Rank(3)), (In, weight, Rank(3)),
            FH_UNUSED(In, bias, "no gradient depends on it"), (Int64, pad),
            (Int8, cubeMathType, kCubeMathType), (Out, gradInput, Rank(3)), (Out, gradWeight, Rank(3)),
            (Out, gradBias)) {
  call.Run("ConvolutionBackward", {TimeLast(self), TimeLast(input), FiltersFirst(weight), nullptr, Shape{1},
                                   Shape{pad}, Shape{1}, false, nullptr, 1, Shape{1, 1, 1}, cubeMathType,
                                   TimeLast(gradInput), FiltersFirst(gradWeight), gradBias});
}

}  // namespace foothill::ops
