// Operators that give images a size of the caller's choice.
#include "operators/images/resize.h"
#include "operators/schema/declare.h"

namespace foothill::ops {

constexpr Support kUpsampled = Takes(kFloats + kFloat64 + DTypeSet{DType::kU8});

FH_OPERATOR(AdaptiveAvgPool2d,
            ("The means of windows that cover the image evenly. The format is as for AvgPool2d.",
             Takes(kFloats), Torch("_adaptive_avg_pool2d adaptive_avg_pool2d")),
            (In, self, Rank(3, 4), ChannelsFirst()), (IntList, outputSize),
            (Out, out, SameDType("self"), SameFormat("self"))) {
  Store(out, Resize(self, outputSize, {&ResizedAxis::Averaged, {0, 0}}));
}

FH_OPERATOR(AdaptiveAvgPool2dBackward,
            ("The gradient of AdaptiveAvgPool2d.", Takes(kFloats), Torch("_adaptive_avg_pool2d_backward")),
            (In, gradOutput, SameDType("self"), SameFormat("self"), Rank(3, 4)), (In, self, Rank(3, 4)),
            (Out, out, Like("self"))) {
  Store(out, ResizeBackward(gradOutput, Ints(gradOutput.shape()).last(2), self.shape(), out,
                            {&ResizedAxis::Averaged, {0, 0}}));
}

FH_OPERATOR(AdaptiveAvgPool3d,
            ("AdaptiveAvgPool2d, on three axes.", Takes(kFloats).NotOn910(),
             Torch("_adaptive_avg_pool3d adaptive_avg_pool3d")),
            (In, self, Rank(4, 5)), (IntList, outputSize), (Out, out, SameDType("self"))) {
  Store(out, Resize(self, outputSize, {&ResizedAxis::Averaged, {0, 0, 0}}));
}

FH_OPERATOR(AdaptiveAvgPool3dBackward,
            ("The gradient of AdaptiveAvgPool3d.", Takes(kFloats).Tolerating(kFloat64),
             Torch("_adaptive_avg_pool3d_backward adaptive_avg_pool3d_backward")),
            (In, gradOutput, SameDType("self")), (In, self, Rank(4, 5)), (Out, out, Like("self"))) {
  RequireRank(gradOutput, self.rank(), self.rank());
  const size_t first = self.rank() == 5 && out.format == ACL_FORMAT_NDHWC ? 1 : self.rank() - 3;
  Store(out, ResizeBackward(gradOutput, Ints(gradOutput.shape()).subspan(first, 3), self.shape(), out,
                            {&ResizedAxis::Averaged, {0, 0, 0}}));
}

FH_OPERATOR(UpsampleNearest2d,
            ("Position i of each image axis is position i * in / out of self, rounded down. The format is "
             "NCHW or NHWC.",
             kUpsampled, Header("upsample_nearest_2d"), Torch("upsample_nearest2d")),
            (In, self, Rank(4), ChannelsFirstOrLast()), (IntList, outputSize),
            (Out, out, SameDType("self"), SameFormat("self"))) {
  Store(out, Resize(self, outputSize, {&ResizedAxis::NearestByRatio, {0, 0}}));
}

FH_OPERATOR(UpsampleNearest2dV2,
            ("UpsampleNearest2d, where a positive scale takes the place of out / in.", kUpsampled,
             Header("upsample_nearest_2d_v2"), Torch("upsample_nearest2d")),
            (In, self, Rank(4), ChannelsFirstOrLast()), (IntList, outputSize), (Float, scalesH),
            (Float, scalesW), (Out, out, SameDType("self"), SameFormat("self"))) {
  Store(out, Resize(self, outputSize, {&ResizedAxis::Nearest, {scalesH, scalesW}}));
}

FH_OPERATOR(UpsampleNearest2dBackward,
            ("The gradient of UpsampleNearest2dV2.", Takes(kFloats), Header("upsample_nearest_2d_backward"),
             Torch("upsample_nearest2d_backward")),
            (In, gradOut, Rank(4), ChannelsFirstOrLast()), (IntList, outputSize), (IntList, inputSize),
            (Double, scalesH), (Double, scalesW),
            (Out, gradInput, SameDType("gradOut"), SameFormat("gradOut"), Rank(4))) {
  Store(gradInput, ResizeBackward(gradOut, outputSize, inputSize, gradInput,
                                  {&ResizedAxis::Nearest, {scalesH, scalesW}}));
}

FH_OPERATOR(UpsampleBilinear2d,
            ("As aten.upsample_bilinear2d. A scale that is not positive means none.",
             Takes(kFloats + kFloat64), Header("upsample_bilinear_2d"), Torch("upsample_bilinear2d")),
            (In, self, Rank(4), ChannelsFirstOrLast()), (IntList, outputSize), (Flag, alignCorners),
            (Double, scalesH), (Double, scalesW), (Out, out, SameDType("self"), SameFormat("self"))) {
  Store(out, Resize(self, outputSize, {&ResizedAxis::Linear, {scalesH, scalesW}, alignCorners}));
}

FH_OPERATOR(UpsampleBilinear2dBackwardV2,
            ("The gradient of UpsampleBilinear2d.", Takes(kFloats),
             Header("upsample_bilinear_2d_backward_v2"), Torch("upsample_bilinear2d_backward")),
            (In, gradOut, Rank(4), ChannelsFirstOrLast()), (IntList, outputSize), (IntList, inputSize),
            (Flag, alignCorners), (Double, scalesH), (Double, scalesW),
            (Out, out, SameDType("gradOut"), SameFormat("gradOut"), Rank(4))) {
  Store(out, ResizeBackward(gradOut, outputSize, inputSize, out,
                            {&ResizedAxis::Linear, {scalesH, scalesW}, alignCorners}));
}

FH_OPERATOR(UpsampleNearest1d,
            ("UpsampleNearest2d, on one axis.", kUpsampled, Header("upsample_nearest_1d"),
             Torch("upsample_nearest1d")),
            (In, self, Rank(3)), (IntList, outputSize), (Out, out, SameDType("self"))) {
  Store(out, Resize(self, outputSize, {&ResizedAxis::NearestByRatio, {0}}));
}

FH_OPERATOR(UpsampleNearest1dV2,
            ("UpsampleNearest2dV2, on one axis.", kUpsampled, Header("upsample_nearest_1d_v2"),
             Torch("upsample_nearest1d")),
            (In, self, Rank(3)), (IntList, outputSize), (Float, scaleL), (Out, out, SameDType("self"))) {
  Store(out, Resize(self, outputSize, {&ResizedAxis::Nearest, {scaleL}}));
}

FH_OPERATOR(UpsampleNearest1dBackward,
            ("The gradient of UpsampleNearest1dV2.", Takes(kFloats + kFloat64),
             Header("upsample_nearest_1d_backward"), Torch("upsample_nearest1d_backward")),
            (In, gradOut, Rank(3)), (IntList, outputSize), (IntList, inputSize), (Double, scales),
            (Out, out, SameDType("gradOut"), Rank(3))) {
  Store(out, ResizeBackward(gradOut, outputSize, inputSize, out, {&ResizedAxis::Nearest, {scales}}));
}

FH_OPERATOR(UpsampleNearest3d,
            ("UpsampleNearest2dV2, on three axes.", kUpsampled, Header("upsample_nearest_3d"),
             Torch("upsample_nearest3d")),
            (In, self, Rank(5)), (IntList, outputSize), (Double, scalesD), (Double, scalesH),
            (Double, scalesW), (Out, out, SameDType("self"))) {
  Store(out, Resize(self, outputSize, {&ResizedAxis::Nearest, {scalesD, scalesH, scalesW}}));
}

FH_OPERATOR(UpsampleNearest3dBackward,
            ("The gradient of UpsampleNearest3d.", Takes(kFloats + kFloat64).NotOn310P(),
             Header("upsample_nearest_3d_backward"), Torch("upsample_nearest3d_backward")),
            (In, gradOut, Rank(5)), (IntList, outputSize), (IntList, inputSize), (Double, scalesD),
            (Double, scalesH), (Double, scalesW), (Out, gradInput, SameDType("gradOut"), Rank(5))) {
  Store(gradInput, ResizeBackward(gradOut, outputSize, inputSize, gradInput,
                                  {&ResizedAxis::Nearest, {scalesD, scalesH, scalesW}}));
}

FH_OPERATOR(UpsampleNearestExact1d,
            ("Position i is position (i + 0.5) * in / out of self, rounded down. A positive scale takes the "
             "place of out / in.",
             Takes(kFloats + DTypeSet{DType::kU8}).NotOn910(), Torch("_upsample_nearest_exact1d")),
            (In, self, Rank(3)), (IntList, outputSize), (Double, scales), (Out, out, SameDType("self"))) {
  Store(out, Resize(self, outputSize, {&ResizedAxis::NearestCenter, {scales}}));
}

FH_OPERATOR(UpsampleNearestExact1dBackward,
            ("The gradient of UpsampleNearestExact1d.", Takes(kFloats).NotOnOlder(),
             Torch("_upsample_nearest_exact1d_backward")),
            (In, gradOutput, Rank(3)), (IntList, outputSize), (IntList, inputSize), (Double, scales),
            (Out, out, SameDType("gradOutput"), Rank(3))) {
  Store(out, ResizeBackward(gradOutput, outputSize, inputSize, out, {&ResizedAxis::NearestCenter, {scales}}));
}

FH_OPERATOR(UpsampleNearestExact2d,
            ("UpsampleNearestExact1d, on two axes.", Takes(kFloats + DTypeSet{DType::kU8}).NotOn910(),
             Torch("_upsample_nearest_exact2d")),
            (In, self, Rank(4)), (IntList, outputSize), (Double, scalesH), (Double, scalesW),
            (Out, out, SameDType("self"))) {
  Store(out, Resize(self, outputSize, {&ResizedAxis::NearestCenter, {scalesH, scalesW}}));
}

FH_OPERATOR(UpsampleNearestExact2dBackward,
            ("The gradient of UpsampleNearestExact2d.", Takes(kFloats).NotOnOlder(),
             Torch("_upsample_nearest_exact2d_backward")),
            (In, gradOutput, Rank(4)), (IntList, outputSize), (IntList, inputSize), (Double, scalesH),
            (Double, scalesW), (Out, out, SameDType("gradOutput"), Rank(4))) {
  Store(out, ResizeBackward(gradOutput, outputSize, inputSize, out,
                            {&ResizedAxis::NearestCenter, {scalesH, scalesW}}));
}

FH_OPERATOR(UpsampleNearestExact3d,
            ("UpsampleNearestExact1d, on three axes.", Takes(kFloats).NotOn910(),
             Torch("_upsample_nearest_exact3d")),
            (In, self, Rank(5)), (IntList, outputSize), (Double, scalesD), (Double, scalesH),
            (Double, scalesW), (Out, out, SameDType("self"))) {
  Store(out, Resize(self, outputSize, {&ResizedAxis::NearestCenter, {scalesD, scalesH, scalesW}}));
}

FH_OPERATOR(UpsampleNearestExact3dBackward,
            ("The gradient of UpsampleNearestExact3d.", Takes(kFloats).NotOnOlder(),
             Torch("_upsample_nearest_exact3d_backward")),
            (In, gradOut, Rank(5)), (IntList, outputSize), (IntList, inputSize), (Double, scalesD),
            (Double, scalesH), (Double, scalesW), (Out, gradInput, SameDType("gradOut"), Rank(5))) {
  Store(gradInput, ResizeBackward(gradOut, outputSize, inputSize, gradInput,
                                  {&ResizedAxis::NearestCenter, {scalesD, scalesH, scalesW}}));
}

FH_OPERATOR(UpsampleLinear1d,
            ("UpsampleBilinear2d, on one axis.", Takes(kFloats).NotOn310P(), Header("upsample_linear_1d"),
             Torch("upsample_linear1d")),
            (In, self, Rank(3)), (IntList, outputSize), (Flag, alignCorners), (Double, scale),
            (Out, out, SameDType("self"))) {
  Store(out, Resize(self, outputSize, {&ResizedAxis::Linear, {scale}, alignCorners}));
}

FH_OPERATOR(UpsampleLinear1dBackward,
            ("The gradient of UpsampleLinear1d.", Takes(kFloats).NotOn310P(),
             Header("upsample_linear_1d_backward"), Torch("upsample_linear1d_backward")),
            (In, gradOut, Rank(3)), (IntList, outputSize), (IntList, inputSize), (Flag, alignCorners),
            (Double, scales), (Out, out, SameDType("gradOut"), Rank(3))) {
  Store(out,
        ResizeBackward(gradOut, outputSize, inputSize, out, {&ResizedAxis::Linear, {scales}, alignCorners}));
}

FH_OPERATOR(UpsampleTrilinear3d,
            ("UpsampleBilinear2d, on three axes.", Takes(kFloats + kFloat64), Header("upsample_trilinear_3d"),
             Torch("upsample_trilinear3d")),
            (In, self, Rank(5)), (IntList, outputSize), (Flag, alignCorners), (Double, scalesD),
            (Double, scalesH), (Double, scalesW), (Out, out, SameDType("self"))) {
  Store(out, Resize(self, outputSize, {&ResizedAxis::Linear, {scalesD, scalesH, scalesW}, alignCorners}));
}

FH_OPERATOR(UpsampleTrilinear3dBackward,
            ("The gradient of UpsampleTrilinear3d.", Takes(kFloats + kFloat64).NotOn950(),
             Header("upsample_trilinear_3d_backward"), Torch("upsample_trilinear3d_backward")),
            (In, gradOut, Rank(5)), (IntList, outputSize), (IntList, inputSize), (Flag, alignCorners),
            (Double, scalesD), (Double, scalesH), (Double, scalesW),
            (Out, gradInput, SameDType("gradOut"), Rank(5))) {
  Store(gradInput, ResizeBackward(gradOut, outputSize, inputSize, gradInput,
                                  {&ResizedAxis::Linear, {scalesD, scalesH, scalesW}, alignCorners}));
}

FH_OPERATOR(UpsampleBicubic2d,
            ("As aten.upsample_bicubic2d. A scale that is not positive means none.", Takes(kFloats),
             Header("upsample_bicubic_2d"), Torch("upsample_bicubic2d")),
            (In, self, Rank(4)), (IntList, outputSize), (Flag, alignCorners), (Double, scalesH),
            (Double, scalesW), (Out, out, SameDType("self"))) {
  Store(out, Resize(self, outputSize, {&ResizedAxis::Cubic, {scalesH, scalesW}, alignCorners}));
}

FH_OPERATOR(UpsampleBicubic2dBackward,
            ("The gradient of UpsampleBicubic2d.", Takes(kFloats).NotOn310P(),
             Header("upsample_bicubic_2d_backward"), Torch("upsample_bicubic2d_backward")),
            (In, gradOut, Rank(4)), (IntList, outputSize), (IntList, inputSize), (Flag, alignCorners),
            (Double, scalesH), (Double, scalesW), (Out, gradInput, SameDType("gradOut"), Rank(4))) {
  Store(gradInput, ResizeBackward(gradOut, outputSize, inputSize, gradInput,
                                  {&ResizedAxis::Cubic, {scalesH, scalesW}, alignCorners}));
}

FH_OPERATOR(UpsampleBilinear2dAA,
            ("UpsampleBilinear2d, with antialiasing.", Takes(kFloats).NotOnOlder(),
             Torch("_upsample_bilinear2d_aa")),
            (In, input, Rank(4)), (IntList, outputSize), (Flag, alignCorners), (Double, scalesH),
            (Double, scalesW), (Out, out, SameDType("input"))) {
  Store(out, Resize(input, outputSize, {&ResizedAxis::AntialiasedLinear, {scalesH, scalesW}, alignCorners}));
}

FH_OPERATOR(UpsampleBilinear2dAABackward,
            ("The gradient of UpsampleBilinear2dAA.", Takes(kFloats).NotOnOlder(),
             Header("upsample_bilinear2d_aa_backward"), Torch("_upsample_bilinear2d_aa_backward")),
            (In, gradOutput, Rank(4)), (IntList, outputSize), (IntList, inputSize), (Flag, alignCorners),
            (Double, scalesH), (Double, scalesW), (Out, out, SameDType("gradOutput"), Rank(4))) {
  Store(out, ResizeBackward(gradOutput, outputSize, inputSize, out,
                            {&ResizedAxis::AntialiasedLinear, {scalesH, scalesW}, alignCorners}));
}

FH_OPERATOR(UpsampleBicubic2dAA,
            ("UpsampleBicubic2d, with antialiasing.", Takes(kFloats).NotOnOlder(),
             Torch("_upsample_bicubic2d_aa")),
            (In, x, Rank(4)), (IntList, outputSize), (Flag, alignCorners), (Double, scalesH),
            (Double, scalesW), (Out, out, SameDType("x"))) {
  Store(out, Resize(x, outputSize, {&ResizedAxis::AntialiasedCubic, {scalesH, scalesW}, alignCorners}));
}

FH_OPERATOR(UpsampleBicubic2dAAGrad,
            ("The gradient of UpsampleBicubic2dAA.", Takes(kFloats).NotOnOlder(),
             Header("upsample_bicubic2d_aa_grad"), Torch("_upsample_bicubic2d_aa_backward")),
            (In, gradOutput, Rank(4)), (IntList, outputSize), (IntList, inputSize), (Flag, alignCorners),
            (Double, scalesH), (Double, scalesW), (Out, out, SameDType("gradOutput"), Rank(4))) {
  Store(out, ResizeBackward(gradOutput, outputSize, inputSize, out,
                            {&ResizedAxis::AntialiasedCubic, {scalesH, scalesW}, alignCorners}));
}

FH_OPERATOR(UpsampleBilinear2dBackward,
            ("UpsampleBilinear2dBackwardV2.", Takes(kFloats - kBFloat16),
             Header("upsample_bilinear_2d_backward"), Torch("upsample_bilinear2d_backward")),
            (In, gradOut), (IntList, outputSize), (IntList, inputSize), (Flag, alignCorners),
            (Double, scalesH), (Double, scalesW), (Out, out)) {
  call.Run("UpsampleBilinear2dBackwardV2",
           {gradOut, outputSize, inputSize, alignCorners, scalesH, scalesW, out});
}

}  // namespace foothill::ops
