// The fused steps of training: AdamW, and the scaling of the loss.
#include "operators/schema/declare.h"

namespace foothill::ops {

FH_OPERATOR(ApplyAdamWV2,
            ("apply_adam_w_v2",
             "A step of PyTorch's AdamW. `step` holds the number of steps before this one.",
             Takes(kFloats).NotOnOlder()),
            (InOut, varRef), (InOut, mRef), (InOut, vRef), (OptionalInOut, maxGradNormOptionalRef),
            (In, grad), (In, step, Takes({DType::kF32, DType::kI64})), (Float, lr), (Float, beta1),
            (Float, beta2), (Float, weightDecay), (Float, eps), (Flag, amsgrad), (Flag, maximize)) {
  for (const Tensor* other : {&mRef, &vRef, &grad}) RequireShape(*other, varRef.shape());
  const Tensor& greatest = amsgrad ? maxGradNormOptionalRef : vRef;
  RequirePresent(greatest);
  RequireShape(greatest, varRef.shape());
  const auto unbiasing = [steps = As(Single(step), DType::kF64) + 1](double beta) {
    return 1 / (1 - Power(beta, steps));
  };
  const Tensor step_size = Kept(As(unbiasing(beta1) * lr, DType::kF32));
  const Tensor spread_factor = Kept(As(Sqrt(unbiasing(beta2)), DType::kF32));
  const Expr g = Widened(grad);
  const Expr m = Widened(mRef) * beta1 + g * (maximize ? beta1 - 1 : 1 - beta1);
  const Expr v = Widened(vRef) * beta2 + g * g * (1 - beta2);
  const Expr used = amsgrad ? Maximum(greatest, v) : v;
  // Each of these reads the old values of those after it.
  Store(varRef,
        Widened(varRef) * (1 - lr * weightDecay) - m * step_size / (Sqrt(used) * spread_factor + eps));
  if (amsgrad) Store(greatest, used);
  Store({{mRef, m}, {vRef, v}});
}

FH_OPERATOR(
    ForeachNonFiniteCheckAndUnscale,
    (.header = "foreach_non_finite_check_and_unscale",
     .meaning = "Multiplies each item by invScale, and sets foundInf to 1 if one has an infinity or a NaN.",
     .support = Takes(kFloats).NotOn910(), .odd_const = "scaledGrads foundInf"),
    (InOutList, scaledGrads), (InOut, foundInf, Takes({DType::kF32})), (In, invScale, Takes({DType::kF32}))) {
  for (const Tensor& item : scaledGrads) {
    if (item.empty()) continue;
    const Tensor found = Single(foundInf, item.rank());
    Store(found, Where(kInfinity > Max(Abs(item), LastAxes(item.rank(), item.rank())), found, 1));
    Store(item, item * Single(invScale));
    call.builder().NextRound();
  }
}

FH_OPERATOR(
    AmpUpdateScale,
    (.header = "amp_update_scale",
     .meaning = "Lowers the scale after an overflow, and raises it after growthInterval steps with none.",
     .support = Takes(kFloats).NotOnOlder(), .odd_const = "updatedScale updatedGrowthTracker"),
    (In, currentScale), (In, growthTracker, Takes({DType::kI32})), (In, foundInf), (Double, growthFactor),
    (Double, backoffFactor), (Int64, growthInterval), (Out, updatedScale),
    (Out, updatedGrowthTracker, Takes({DType::kI32}))) {
  const Expr scale = Single(currentScale);
  const Expr overflowed = Single(foundInf);
  const Expr steps = Single(growthTracker) + 1;
  const Expr is_due = Equal(steps, IntegerOf(call, growthInterval, DType::kI64));
  const Expr grown = As(scale * growthFactor, scale.dtype);
  Store({{Single(updatedScale),
          Where(overflowed, scale * backoffFactor, Where(is_due & (kInfinity > grown), grown, scale))},
         {Single(updatedGrowthTracker), Where(overflowed, 0, Where(is_due, 0, steps))}});
}

}  // namespace foothill::ops
