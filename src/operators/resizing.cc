// Operators that give images a size of the caller's choice.
#include "operators/schema/declare.h"
#include "operators/schema/resize.h"

namespace foothill::ops {

namespace {

void RequireUpsampled(const Tensor& given, const Tensor& out) {
  RequireImages(given, out);
  RequireRank(given, 4, 4);
  if (given.format != ACL_FORMAT_NHWC) RequireFormat(given, ACL_FORMAT_NCHW);
}

constexpr Support kUpsampled = Takes(kFloats + kFloat64 + DTypeSet{DType::kU8});

}  // namespace

FH_OPERATOR(AdaptiveAvgPool2d,
            ("adaptive_avg_pool2d",
             "The means of windows that cover the image evenly. The format is as for AvgPool2d.",
             Takes(kFloats)),
            (In, self), (IntList, outputSize), (Out, out)) {
  RequireImages(self, out);
  RequireChannelsFirst(self);
  Resize(self, outputSize, out, {&Stretch::Averaged, {0, 0}});
}

FH_OPERATOR(AdaptiveAvgPool2dBackward,
            ("adaptive_avg_pool2d_backward", "The gradient of AdaptiveAvgPool2d.", Takes(kFloats)),
            (In, gradOutput), (In, self), (Out, out)) {
  RequireImages(self, gradOutput);
  RequireAlike(self, {&out});
  ResizeBack(gradOutput, Ints(gradOutput.shape()).last(2), out, {&Stretch::Averaged, {0, 0}});
}

FH_OPERATOR(AdaptiveAvgPool3d,
            ("adaptive_avg_pool3d", "AdaptiveAvgPool2d, on three axes.", Takes(kFloats).NotOn910()),
            (In, self), (IntList, outputSize), (Out, out)) {
  Resize(self, outputSize, out, {&Stretch::Averaged, {0, 0, 0}});
}

FH_OPERATOR(AdaptiveAvgPool3dBackward,
            ("adaptive_avg_pool3d_backward", "The gradient of AdaptiveAvgPool3d.",
             Takes(kFloats).Tolerating(kFloat64)),
            (In, gradOutput), (In, self), (Out, out)) {
  RequireImages(self, gradOutput, 3);
  RequireAlike(self, {&out});
  const size_t first = self.rank() == 5 && out.format == ACL_FORMAT_NDHWC ? 1 : self.rank() - 3;
  ResizeBack(gradOutput, Ints(gradOutput.shape()).subspan(first, 3), out, {&Stretch::Averaged, {0, 0, 0}});
}

FH_OPERATOR(UpsampleNearest2d,
            ("upsample_nearest_2d",
             "Position i of each image axis is position i * in / out of self, rounded down. The format is "
             "NCHW or NHWC.",
             kUpsampled),
            (In, self), (IntList, outputSize), (Out, out)) {
  RequireUpsampled(self, out);
  Resize(self, outputSize, out, {&Stretch::NearestByRatio, {0, 0}});
}

FH_OPERATOR(UpsampleNearest2dV2,
            ("upsample_nearest_2d_v2",
             "UpsampleNearest2d, where a positive scale takes the place of out / in.", kUpsampled),
            (In, self), (IntList, outputSize), (Float, scalesH), (Float, scalesW), (Out, out)) {
  RequireUpsampled(self, out);
  Resize(self, outputSize, out, {&Stretch::Nearest, {scalesH, scalesW}});
}

FH_OPERATOR(UpsampleNearest2dBackward,
            ("upsample_nearest_2d_backward", "The gradient of UpsampleNearest2dV2.", Takes(kFloats)),
            (In, gradOut), (IntList, outputSize), (IntList, inputSize), (Double, scalesH), (Double, scalesW),
            (Out, gradInput)) {
  RequireUpsampled(gradOut, gradInput);
  ResizeBack(gradOut, outputSize, gradInput, {&Stretch::Nearest, {scalesH, scalesW}});
}

FH_OPERATOR(UpsampleBilinear2d,
            ("upsample_bilinear_2d", "As aten.upsample_bilinear2d. A scale that is not positive means none.",
             Takes(kFloats + kFloat64)),
            (In, self), (IntList, outputSize), (Flag, alignCorners), (Double, scalesH), (Double, scalesW),
            (Out, out)) {
  RequireUpsampled(self, out);
  Resize(self, outputSize, out, {&Stretch::Linear, {scalesH, scalesW}, alignCorners});
}

FH_OPERATOR(UpsampleBilinear2dBackwardV2,
            ("upsample_bilinear_2d_backward_v2", "The gradient of UpsampleBilinear2d.", Takes(kFloats)),
            (In, gradOut), (IntList, outputSize), (IntList, inputSize), (Flag, alignCorners),
            (Double, scalesH), (Double, scalesW), (Out, out)) {
  RequireUpsampled(gradOut, out);
  ResizeBack(gradOut, outputSize, out, {&Stretch::Linear, {scalesH, scalesW}, alignCorners});
}

FH_OPERATOR(UpsampleNearest1d, ("upsample_nearest_1d", "UpsampleNearest2d, on one axis.", kUpsampled),
            (In, self), (IntList, outputSize), (Out, out)) {
  Resize(self, outputSize, out, {&Stretch::NearestByRatio, {0}});
}

FH_OPERATOR(UpsampleNearest1dV2, ("upsample_nearest_1d_v2", "UpsampleNearest2dV2, on one axis.", kUpsampled),
            (In, self), (IntList, outputSize), (Float, scaleL), (Out, out)) {
  Resize(self, outputSize, out, {&Stretch::Nearest, {scaleL}});
}

FH_OPERATOR(UpsampleNearest1dBackward,
            ("upsample_nearest_1d_backward", "The gradient of UpsampleNearest1dV2.",
             Takes(kFloats + kFloat64)),
            (In, gradOut), (IntList, outputSize), (IntList, inputSize), (Double, scales), (Out, out)) {
  ResizeBack(gradOut, outputSize, out, {&Stretch::Nearest, {scales}});
}

FH_OPERATOR(UpsampleNearest3d, ("upsample_nearest_3d", "UpsampleNearest2dV2, on three axes.", kUpsampled),
            (In, self), (IntList, outputSize), (Double, scalesD), (Double, scalesH), (Double, scalesW),
            (Out, out)) {
  Resize(self, outputSize, out, {&Stretch::Nearest, {scalesD, scalesH, scalesW}});
}

FH_OPERATOR(UpsampleNearest3dBackward,
            ("upsample_nearest_3d_backward", "The gradient of UpsampleNearest3d.",
             Takes(kFloats + kFloat64).NotOn310P()),
            (In, gradOut), (IntList, outputSize), (IntList, inputSize), (Double, scalesD), (Double, scalesH),
            (Double, scalesW), (Out, gradInput)) {
  ResizeBack(gradOut, outputSize, gradInput, {&Stretch::Nearest, {scalesD, scalesH, scalesW}});
}

FH_OPERATOR(UpsampleNearestExact1d,
            ("upsample_nearest_exact1d",
             "Position i is position (i + 0.5) * in / out of self, rounded down. A positive scale takes the "
             "place of out / in.",
             Takes(kFloats + DTypeSet{DType::kU8}).NotOn910()),
            (In, self), (IntList, outputSize), (Double, scales), (Out, out)) {
  Resize(self, outputSize, out, {&Stretch::NearestCenter, {scales}});
}

FH_OPERATOR(UpsampleNearestExact1dBackward,
            ("upsample_nearest_exact1d_backward", "The gradient of UpsampleNearestExact1d.",
             Takes(kFloats).NotOnOlder()),
            (In, gradOutput), (IntList, outputSize), (IntList, inputSize), (Double, scales), (Out, out)) {
  ResizeBack(gradOutput, outputSize, out, {&Stretch::NearestCenter, {scales}});
}

FH_OPERATOR(UpsampleNearestExact2d,
            ("upsample_nearest_exact2d", "UpsampleNearestExact1d, on two axes.",
             Takes(kFloats + DTypeSet{DType::kU8}).NotOn910()),
            (In, self), (IntList, outputSize), (Double, scalesH), (Double, scalesW), (Out, out)) {
  Resize(self, outputSize, out, {&Stretch::NearestCenter, {scalesH, scalesW}});
}

FH_OPERATOR(UpsampleNearestExact2dBackward,
            ("upsample_nearest_exact2d_backward", "The gradient of UpsampleNearestExact2d.",
             Takes(kFloats).NotOnOlder()),
            (In, gradOutput), (IntList, outputSize), (IntList, inputSize), (Double, scalesH),
            (Double, scalesW), (Out, out)) {
  ResizeBack(gradOutput, outputSize, out, {&Stretch::NearestCenter, {scalesH, scalesW}});
}

FH_OPERATOR(UpsampleNearestExact3d,
            ("upsample_nearest_exact3d", "UpsampleNearestExact1d, on three axes.", Takes(kFloats).NotOn910()),
            (In, self), (IntList, outputSize), (Double, scalesD), (Double, scalesH), (Double, scalesW),
            (Out, out)) {
  Resize(self, outputSize, out, {&Stretch::NearestCenter, {scalesD, scalesH, scalesW}});
}

FH_OPERATOR(UpsampleNearestExact3dBackward,
            ("upsample_nearest_exact3d_backward", "The gradient of UpsampleNearestExact3d.",
             Takes(kFloats).NotOnOlder()),
            (In, gradOut), (IntList, outputSize), (IntList, inputSize), (Double, scalesD), (Double, scalesH),
            (Double, scalesW), (Out, gradInput)) {
  ResizeBack(gradOut, outputSize, gradInput, {&Stretch::NearestCenter, {scalesD, scalesH, scalesW}});
}

FH_OPERATOR(UpsampleLinear1d,
            ("upsample_linear_1d", "UpsampleBilinear2d, on one axis.", Takes(kFloats).NotOn310P()),
            (In, self), (IntList, outputSize), (Flag, alignCorners), (Double, scale), (Out, out)) {
  Resize(self, outputSize, out, {&Stretch::Linear, {scale}, alignCorners});
}

FH_OPERATOR(UpsampleLinear1dBackward,
            ("upsample_linear_1d_backward", "The gradient of UpsampleLinear1d.", Takes(kFloats).NotOn310P()),
            (In, gradOut), (IntList, outputSize), (IntList, inputSize), (Flag, alignCorners),
            (Double, scales), (Out, out)) {
  ResizeBack(gradOut, outputSize, out, {&Stretch::Linear, {scales}, alignCorners});
}

FH_OPERATOR(UpsampleTrilinear3d,
            ("upsample_trilinear_3d", "UpsampleBilinear2d, on three axes.", Takes(kFloats + kFloat64)),
            (In, self), (IntList, outputSize), (Flag, alignCorners), (Double, scalesD), (Double, scalesH),
            (Double, scalesW), (Out, out)) {
  Resize(self, outputSize, out, {&Stretch::Linear, {scalesD, scalesH, scalesW}, alignCorners});
}

FH_OPERATOR(UpsampleTrilinear3dBackward,
            ("upsample_trilinear_3d_backward", "The gradient of UpsampleTrilinear3d.",
             Takes(kFloats + kFloat64).NotOn950()),
            (In, gradOut), (IntList, outputSize), (IntList, inputSize), (Flag, alignCorners),
            (Double, scalesD), (Double, scalesH), (Double, scalesW), (Out, gradInput)) {
  ResizeBack(gradOut, outputSize, gradInput, {&Stretch::Linear, {scalesD, scalesH, scalesW}, alignCorners});
}

FH_OPERATOR(UpsampleBicubic2d,
            ("upsample_bicubic_2d", "As aten.upsample_bicubic2d. A scale that is not positive means none.",
             Takes(kFloats)),
            (In, self), (IntList, outputSize), (Flag, alignCorners), (Double, scalesH), (Double, scalesW),
            (Out, out)) {
  Resize(self, outputSize, out, {&Stretch::Cubic, {scalesH, scalesW}, alignCorners});
}

FH_OPERATOR(UpsampleBicubic2dBackward,
            ("upsample_bicubic_2d_backward", "The gradient of UpsampleBicubic2d.",
             Takes(kFloats).NotOn310P()),
            (In, gradOut), (IntList, outputSize), (IntList, inputSize), (Flag, alignCorners),
            (Double, scalesH), (Double, scalesW), (Out, gradInput)) {
  ResizeBack(gradOut, outputSize, gradInput, {&Stretch::Cubic, {scalesH, scalesW}, alignCorners});
}

FH_OPERATOR(UpsampleBilinear2dAA,
            ("upsample_bilinear2d_aa", "UpsampleBilinear2d, with antialiasing.", Takes(kFloats).NotOnOlder()),
            (In, input), (IntList, outputSize), (Flag, alignCorners), (Double, scalesH), (Double, scalesW),
            (Out, out)) {
  Resize(input, outputSize, out, {&Stretch::SmoothLinear, {scalesH, scalesW}, alignCorners});
}

FH_OPERATOR(UpsampleBilinear2dAABackward,
            ("upsample_bilinear2d_aa_backward", "The gradient of UpsampleBilinear2dAA.",
             Takes(kFloats).NotOnOlder()),
            (In, gradOutput), (IntList, outputSize), (IntList, inputSize), (Flag, alignCorners),
            (Double, scalesH), (Double, scalesW), (Out, out)) {
  ResizeBack(gradOutput, outputSize, out, {&Stretch::SmoothLinear, {scalesH, scalesW}, alignCorners});
}

FH_OPERATOR(UpsampleBicubic2dAA,
            ("upsample_bicubic2d_aa", "UpsampleBicubic2d, with antialiasing.", Takes(kFloats).NotOnOlder()),
            (In, x), (IntList, outputSize), (Flag, alignCorners), (Double, scalesH), (Double, scalesW),
            (Out, out)) {
  Resize(x, outputSize, out, {&Stretch::SmoothCubic, {scalesH, scalesW}, alignCorners});
}

FH_OPERATOR(UpsampleBicubic2dAAGrad,
            ("upsample_bicubic2d_aa_grad", "The gradient of UpsampleBicubic2dAA.",
             Takes(kFloats).NotOnOlder()),
            (In, gradOutput), (IntList, outputSize), (IntList, inputSize), (Flag, alignCorners),
            (Double, scalesH), (Double, scalesW), (Out, out)) {
  ResizeBack(gradOutput, outputSize, out, {&Stretch::SmoothCubic, {scalesH, scalesW}, alignCorners});
}

}  // namespace foothill::ops
