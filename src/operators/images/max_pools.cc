// The greatest of each window of an image, and the way back from its index.
#include "core/integers.h"
#include "operators/images/max_pooling.h"
#include "operators/schema/declare.h"

namespace foothill::ops {
namespace {

constexpr Support kVolumeIndices = Takes({DType::kI32}, kIndices);
constexpr Support kUnpooled = Takes(kReals - kBool - kBFloat16).NotOnOlder();

void StorePooled(const Tensor& values, const Tensor& indices, const Pooled& pooled) {
  Store(values, pooled.values);
  Store(indices, pooled.indices);
}

void RequireSameChannels(const Tensor& image, const Tensor& pooled, size_t axes) {
  FH_REQUIRE(
      pooled.rank() == image.rank() && std::ranges::equal(Ints(image.shape()).first(image.rank() - axes),
                                                          Ints(pooled.shape()).first(image.rank() - axes)),
      "{} has shape {} but {} has {}; they may differ only on the last {} axes", pooled.name, pooled.shape(),
      image.name, image.shape(), axes);
}

Value MaxUnpool(const Tensor& x, const Tensor& indices, size_t axes, Ints size, const Tensor& out) {
  RequireSameChannels(x, out, axes);
  FH_REQUIRE(std::ranges::equal(size, Ints(out.shape()).last(axes)), "outputSize is {} but {} has shape {}",
             size, out.name, out.shape());
  return Unpool(x, Checked(indices, Size(size)), axes, out.shape(), Combiner::kReplace);
}

// The chip's mask begins with dense int32 indices, except for windows of one element, for which it is too
// small. Gives whether it has them.
bool CheckMask(const Tensor& mask, const Tensor& pooled, const Windows& windows) {
  const int64_t elements = windows[0].kernel * windows[1].kernel;
  Shape shape = pooled.shape();
  shape.back() = 32 * (CeilDiv(Size(Ints(shape).last(2)), 16) + 1);
  shape[shape.size() - 2] = elements;
  RequireShape(mask, shape);
  FH_IMPLEMENTED(mask.contiguous(), "masks that are not dense: {} has gaps or is transposed", mask.name);
  return elements > 1;
}

Windows MaxPoolWindows(const Call& call, Ints kernel, Ints strides, Ints padding, Ints dilation) {
  FH_CHIP_LIMIT(call,
                call.profile() == Profile::k950 || std::ranges::count(dilation, 1) == std::ssize(dilation),
                ACLNN_ERR_PARAM_INVALID, "dilation is {} but before the 950 each must be 1", dilation);
  return WindowsOf(2, kernel, strides, padding, dilation);
}

}  // namespace

FH_OPERATOR(MaxPool,
            ("The greatest of each window. No strides mean 1, and four pads are top, left, bottom and right. "
             "autoPad must be 0, and dilations 1.",
             Takes({DType::kF16, DType::kF32}, kIntegers + kUInt16 + kBFloat16)
                 .With(Profile::k910, {DType::kF16})
                 .NotOn310P()),
            (In, self, Rank(3, 4)), (IntList, kernelShape), (IntList, strides), (Int64, autoPad),
            (IntList, pads), (IntList, dilations), (Int64, ceilMode),
            (Out, out, SameDType("self"), SameFormat("self"))) {
  FH_REQUIRE(autoPad == 0, "autoPad is {} but must be 0", autoPad);
  FH_REQUIRE(std::ranges::count(dilations, 1) == std::ssize(dilations), "dilations is {} but each must be 1",
             dilations);
  const size_t sides = pads.size() == 4 ? 4 : 2;
  const auto pad = [&](size_t side) {
    return pads.empty() ? 0 : WindowSize("pads", pads, side % sides, sides, 0);
  };
  Windows windows;
  for (size_t a = 0; a < 2; ++a)
    windows.push_back({WindowSize("kernelShape", kernelShape, a, 2, 1),
                       strides.empty() ? 1 : WindowSize("strides", strides, a, 2, 1), 1, pad(a), pad(a + 2)});
  RequirePooled(self, windows, ceilMode != 0, out);
  Store(out, MaxPool(self, windows, out.shape()));
}

FH_OPERATOR(MaxPool2dWithIndices,
            ("The greatest of each window, and its index in the image.", Takes(kFloats).NotOnOlder(),
             Torch("max_pool2d_with_indices")),
            (In, self, Rank(3, 4)), (IntList, kernelSize), (IntList, stride), (IntList, padding),
            (IntList, dilation), (Flag, ceilMode), (Out, out, SameDType("self"), SameFormat("self")),
            (Out, indices, Takes(kIndices), SameShape("out"))) {
  const Windows windows = MaxPoolWindows(call, kernelSize, stride, padding, dilation);
  RequirePooled(self, windows, ceilMode, out);
  StorePooled(out, indices, MaxPoolWithIndices(self, windows, out.shape()));
}

FH_OPERATOR(MaxPool2dWithIndicesBackward,
            ("The gradient of MaxPool2dWithIndices.",
             Takes({DType::kF32}, kFloats).Tolerating(kFloats).NotOnOlder(),
             Torch("max_pool2d_with_indices_backward")),
            (In, gradOutput, SameDType("self"), SameFormat("self")), (In, self, Rank(3, 4)),
            (In, indices, Takes({DType::kI32}, kIndices), SameShape("gradOutput")), (IntList, kernelSize),
            (IntList, stride), (IntList, padding), (IntList, dilation), (Flag, ceilMode),
            (Out, gradInput, Takes(kFloats), Like("self"))) {
  RequirePooled(self, MaxPoolWindows(call, kernelSize, stride, padding, dilation), ceilMode, gradOutput);
  Store(gradInput, Unpool(gradOutput, indices, 2, self.shape(), Combiner::kSum));
}

FH_OPERATOR(MaxPool2dWithMask,
            ("MaxPool2dWithIndices, with the positions in the chip's own layout.",
             Takes(kFloats).With(Profile::k950, kLacks), Header("max_pool2d_with_indices"),
             Torch("max_pool2d_with_indices")),
            (In, self, Rank(3, 4)), (IntList, kernelSize), (IntList, stride), (IntList, padding),
            (IntList, dilation), (Flag, ceilMode), (Out, out, SameDType("self"), SameFormat("self")),
            (Out, indices, Takes({DType::kI8}))) {
  const Windows windows = MaxPoolWindows(call, kernelSize, stride, padding, dilation);
  RequirePooled(self, windows, ceilMode, out);
  const bool has_indices = CheckMask(indices, out, windows);
  const Pooled pooled = MaxPoolWithIndices(self, windows, out.shape());
  Store(out, pooled.values);
  if (!has_indices) return;
  const Value words = Concatenate(
      {Flatten(AsType(pooled.indices, DType::kI32)), Empty({indices.size() / 4 - out.size()}, DType::kI32)},
      0);
  Store(indices, ShapedLike(indices, BitCast(words, DType::kI8)));
}

FH_OPERATOR(MaxPool2dWithMaskBackward,
            ("The gradient of MaxPool2dWithMask.", Takes(kFloats).With(Profile::k950, kLacks).NotOn310P(),
             Header("max_pool2d_with_indices_backward"), Torch("max_pool2d_with_indices_backward")),
            (In, gradOutput, SameDType("self"), SameFormat("self")), (In, self, Rank(3, 4)),
            (In, indices, Takes({DType::kI8})), (IntList, kernelSize), (IntList, stride), (IntList, padding),
            (IntList, dilation), (Flag, ceilMode), (Out, gradInput, Like("self"))) {
  const Windows windows = MaxPoolWindows(call, kernelSize, stride, padding, dilation);
  RequirePooled(self, windows, ceilMode, gradOutput);
  const Shape counts = gradOutput.shape();
  const size_t rows = self.rank() - 2;
  Value where = StartsOf(windows[0], counts, rows) * self.extent(-1) + StartsOf(windows[1], counts, rows + 1);
  if (CheckMask(indices, gradOutput, windows))
    where = Reshape(
        Slice(BitCast(Reshape(indices, {indices.size() / 4, 4}), DType::kI32), 0, 0, Size(counts)), counts);
  Store(gradInput, Unpool(gradOutput, where, 2, self.shape(), Combiner::kSum));
}

FH_OPERATOR(MaxPool3dWithArgmax,
            ("MaxPool2dWithIndices, on three axes.", Takes(kFloats).NotOnOlder(),
             Torch("max_pool3d_with_indices")),
            (In, self, Rank(4, 5)), (IntList, kernelSize), (IntList, stride), (IntList, padding),
            (IntList, dilation), (Flag, ceilMode), (Out, out, SameDType("self")),
            (Out, indices, kVolumeIndices, SameShape("out"))) {
  const Windows windows = WindowsOf(3, kernelSize, stride, padding, dilation);
  RequirePooled(self, windows, ceilMode, out);
  StorePooled(out, indices, MaxPoolWithIndices(self, windows, out.shape()));
}

FH_OPERATOR(MaxPool3dWithArgmaxBackward,
            ("The gradient of MaxPool3dWithArgmax.", Takes(kFloats).NotOnOlder(),
             Torch("max_pool3d_with_indices_backward")),
            (In, gradOutput, SameDType("self")), (In, self, Rank(4, 5)),
            (In, indices, kVolumeIndices, SameShape("gradOutput")), (IntList, kernelSize), (IntList, stride),
            (IntList, padding), (IntList, dilation), (Flag, ceilMode), (Out, gradInput, Like("self"))) {
  RequirePooled(self, WindowsOf(3, kernelSize, stride, padding, dilation), ceilMode, gradOutput);
  Store(gradInput, Unpool(gradOutput, indices, 3, self.shape(), Combiner::kSum));
}

FH_OPERATOR(AdaptiveMaxPool2d,
            ("The greatest of windows that cover the image evenly, and their indices in it.",
             Takes(kFloats + kFloat64).NotOn310P(), Torch("adaptive_max_pool2d")),
            (In, self, Rank(3, 4)), (IntList, outputSize), (Out, outputOut, SameDType("self")),
            (Out, indicesOut, Takes({DType::kI64}))) {
  StorePooled(outputOut, indicesOut,
              AdaptiveMaxPool(self, 2, ResizedShape(self, self.rank() - 2, 2, outputSize)));
}

FH_OPERATOR(AdaptiveMaxPool2dBackward,
            ("The gradient of AdaptiveMaxPool2d.", Takes(kFloats).NotOnOlder(),
             Torch("adaptive_max_pool2d_backward")),
            (In, gradOutput, SameDType("self")), (In, self, Rank(3, 4)),
            (In, indices, Takes(kIndices), SameShape("gradOutput")), (Out, gradInput, Like("self"))) {
  RequireSameChannels(self, gradOutput, 2);
  Store(gradInput, Unpool(gradOutput, indices, 2, self.shape(), Combiner::kSum));
}

FH_OPERATOR(AdaptiveMaxPool3d,
            ("AdaptiveMaxPool2d, on three axes.", Takes(kFloats).NotOnOlder(), Torch("adaptive_max_pool3d")),
            (In, self, Rank(4, 5)), (IntList, outputSize), (Out, outputOut, SameDType("self")),
            (Out, indicesOut, kVolumeIndices)) {
  StorePooled(outputOut, indicesOut,
              AdaptiveMaxPool(self, 3, ResizedShape(self, self.rank() - 3, 3, outputSize)));
}

FH_OPERATOR(AdaptiveMaxPool3dBackward,
            ("The gradient of AdaptiveMaxPool3d.", Takes(kFloats).NotOnOlder(),
             Torch("adaptive_max_pool3d_backward")),
            (In, gradOutput, SameDType("self")), (In, self, Rank(4, 5)),
            (In, indices, kVolumeIndices, SameShape("gradOutput")), (Out, gradInput, Like("self"))) {
  RequireSameChannels(self, gradOutput, 3);
  Store(gradInput, Unpool(gradOutput, indices, 3, self.shape(), Combiner::kSum));
}

FH_OPERATOR(MaxUnpool2d,
            ("Images of zeros, with each element of self at the position that `indices` gives.", kUnpooled,
             Torch("max_unpool2d")),
            (In, self, Rank(3, 4)), (In, indices, Takes(kIndices), SameShape("self")), (IntList, outputSize),
            (Out, out, SameDType("self"))) {
  Store(out, MaxUnpool(self, indices, 2, outputSize, out));
}

FH_OPERATOR(MaxUnpool3d,
            ("MaxUnpool2d, on three axes. `stride` and `padding` change nothing.", kUnpooled,
             Torch("max_unpool3d")),
            (In, self, Rank(4, 5)), (In, indices, Takes(kIndices), SameShape("self")), (IntList, outputSize),
            FH_UNUSED(IntList, stride, "the indices say where each goes"),
            FH_UNUSED(IntList, padding, "the indices say where each goes"),
            (Out, outRef, SameDType("self"))) {
  Store(outRef, MaxUnpool(self, indices, 3, outputSize, outRef));
}

}  // namespace foothill::ops
