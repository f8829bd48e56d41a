// Softmax, its logarithm, and their gradients.
#include "operators/nn/softmax.h"

#include "operators/schema/declare.h"

namespace foothill::ops {

Value Softmax(const Value& x, AxisSet axes) {
  const Value powers = Exp(Widened(x) - Max(Widened(x), axes));
  return powers * (1 / Sum(powers, axes));
}

Value LogSoftmax(const Value& x, AxisSet axes) {
  const Value shifted = Widened(x) - Max(Widened(x), axes);
  return shifted - Log(Sum(Exp(shifted), axes));
}

FH_OPERATOR(Softmax,
            ("exp(self), divided by its sum along `dim`.", Takes(kFloats + kFloat64),
             Torch("_softmax npu_attn_softmax_")),
            (In, self), (Int64, dim), (Out, out)) {
  Store(out, Softmax(self, OneAxis(DimOf(self, dim))));
}

FH_OPERATOR(LogSoftmax,
            ("The logarithm of Softmax.", Takes(kFloats + kFloat64), Header("logsoftmax"),
             Torch("_log_softmax")),
            (In, self), (Int64, dim), (Out, out)) {
  Store(out, LogSoftmax(self, OneAxis(DimOf(self, dim))));
}

FH_OPERATOR(SoftmaxBackward,
            ("The gradient of Softmax, from its output.", Takes(kFloats).Casting(),
             Torch("_softmax_backward_data npu_attn_softmax_backward_")),
            (In, gradOutput, SameShape("output")), (In, output), (Int64, dim), (Out, out)) {
  const Value gradient = Widened(gradOutput);
  Store(out, (gradient - Sum(gradient * output, OneAxis(DimOf(output, dim)))) * output);
}

FH_OPERATOR(LogSoftmaxBackward,
            ("The gradient of LogSoftmax, from its output.", Takes(kFloats).Casting(Casts::kPerhaps),
             Header("logsoftmax_backward"), Torch("_log_softmax_backward_data")),
            (In, gradOutput, SameShape("output")), (In, output), (Int64, dim), (Out, out)) {
  const Value gradient = Widened(gradOutput);
  Store(out, gradient - Exp(Widened(output)) * Sum(gradient, OneAxis(DimOf(output, dim))));
}

// As in Megatron, a hidden score is far below the others, and not infinitely so.
constexpr double kHiddenScore = -10000;

FH_OPERATOR(ScaledMaskedSoftmax,
            ("The softmax of each row of x * scale, with -10000 where the mask is true.",
             Takes(kFloats).NotOnOlder().NotOn950(), Torch("_masked_softmax npu_scaled_masked_softmax")),
            (In, x, Rank(4)), (In, mask, Takes(kBool), Rank(4)), (Double, scale), (Flag, fixedTriuMask),
            (Out, y, Like("x"))) {
  FH_IMPLEMENTED(!fixedTriuMask, "the option fixedTriuMask");
  Store(y, Softmax(Where(BroadcastTo(mask, x.shape()), kHiddenScore, Widened(x) * scale), LastAxes(x)));
}

FH_OPERATOR(ScaledMaskedSoftmaxBackward,
            ("The gradient of ScaledMaskedSoftmax, from its result.", Takes(kFloats).NotOnOlder().NotOn950(),
             Torch("npu_scaled_masked_softmax_backward")),
            (In, gradOutput, Like("y")), (In, y, Rank(4)), (In, mask, Takes(kBool), Rank(4)), (Double, scale),
            (Flag, fixTriuMask), (Out, out, Like("y"))) {
  FH_IMPLEMENTED(!fixTriuMask, "the option fixTriuMask");
  const Value dy = Widened(gradOutput);
  Store(out, Where(BroadcastTo(mask, y.shape()), 0, (dy - Sum(dy * y, LastAxes(y))) * y * scale));
}

FH_OPERATOR(
    MaskedSoftmaxWithRelPosBias,
    ("The softmax of each row of x * scaleValue + attenMask + relativePosBias, for windows of an image.",
     Takes(kFloats).NotOn910().NotOn950(), Torch("npu_masked_softmax_with_rel_pos_bias"), OddConst("out")),
    (In, x, Rank(4, 5)), (OptionalIn, attenMaskOptional, SameDType("x"), Rank(3, 5)),
    (In, relativePosBias, SameDType("x")), (Double, scaleValue),
    FH_UNUSED(Int64, innerPrecisionMode, "the softmax is always in float32"), (Out, out, Like("x"))) {
  // x is [batch, windows, heads, queries, keys], and the first two may be one axis. The mask has no heads.
  const int64_t windows =
      attenMaskOptional.missing ? 1 : attenMaskOptional.extent(attenMaskOptional.rank() == 5 ? 1 : 0);
  const int64_t all = Size(Ints(x.shape()).first(x.rank() - 3));
  FH_REQUIRE(windows > 0 && all % windows == 0, "x has shape {}, which is no whole number of {} windows",
             x.shape(), windows);
  const auto [heads, queries, keys] = std::array{x.extent(-3), x.extent(-2), x.extent(-1)};
  Value scores = Widened(Reshape(x, {all / windows, windows, heads, queries, keys})) * scaleValue;
  if (!attenMaskOptional.missing) scores = scores + InShape(attenMaskOptional, {windows, 1, queries, keys});
  Store(out,
        Reshape(Softmax(scores + InShape(relativePosBias, {heads, queries, keys}), OneAxis(4)), x.shape()));
}

}  // namespace foothill::ops
