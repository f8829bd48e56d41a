// The fused steps of training: AdamW, and the scaling of the loss.
#include "operators/elementwise/foreach.h"
#include "operators/schema/declare.h"

namespace foothill::ops {

FH_OPERATOR(ApplyAdamWV2,
            ("A step of PyTorch's AdamW. `step` holds the number of steps before this one.",
             Takes(kFloats).NotOnOlder(), Header("apply_adam_w_v2"), Torch("_fused_adamw_")),
            (InOut, varRef), (InOut, mRef, SameShape("varRef")), (InOut, vRef, SameShape("varRef")),
            (OptionalInOut, maxGradNormOptionalRef), (In, grad, SameShape("varRef")),
            (In, step, Takes({DType::kF32, DType::kI64})), (Float, lr), (Float, beta1), (Float, beta2),
            (Float, weightDecay), (Float, eps), (Flag, amsgrad), (Flag, maximize)) {
  const Tensor& greatest = amsgrad ? maxGradNormOptionalRef : vRef;
  RequirePresent(greatest);
  RequireShape(greatest, varRef.shape());
  const Value steps = AsType(AsScalar(step), DType::kF64) + 1;
  const auto unbiasing = [&](double beta) { return 1 / (1 - Power(beta, steps)); };
  const Value step_size = AsType(unbiasing(beta1) * lr, DType::kF32);
  const Value spread_factor = AsType(Sqrt(unbiasing(beta2)), DType::kF32);

  const Value g = Widened(grad);
  const Value m = Widened(mRef) * beta1 + g * (maximize ? beta1 - 1 : 1 - beta1);
  const Value v = Widened(vRef) * beta2 + g * g * (1 - beta2);
  const Value used = amsgrad ? Maximum(greatest, v) : v;
  Store(varRef,
        Widened(varRef) * (1 - lr * weightDecay) - m * step_size / (Sqrt(used) * spread_factor + eps));
  if (amsgrad) Store(greatest, used);
  Store(mRef, m);
  Store(vRef, v);
}

FH_OPERATOR(ForeachNonFiniteCheckAndUnscale,
            ("Multiplies each item by invScale, and sets foundInf to 1 if one has an infinity or a NaN.",
             Takes(kFloats).NotOn910(), Torch("_amp_foreach_non_finite_check_and_unscale_"),
             OddConst("scaledGrads foundInf")),
            (InOutList, scaledGrads), (InOut, foundInf, Takes({DType::kF32})),
            (In, invScale, Takes({DType::kF32}))) {
  Value found = AsScalar(foundInf);
  for (const Tensor& item : scaledGrads) {
    if (item.empty()) continue;
    found = Where(Reshape(Max(Abs(item), AllAxes(item)), {}) < kInfinity, found, 1);
    Store(item, item * AsScalar(invScale));
  }
  Store(foundInf, ShapedLike(foundInf, found));
}

FH_OPERATOR(AmpUpdateScale,
            ("Lowers the scale after an overflow, and raises it after growthInterval steps with none.",
             Takes(kFloats).NotOnOlder(), Torch("_amp_update_scale_"),
             OddConst("updatedScale updatedGrowthTracker")),
            (In, currentScale), (In, growthTracker, Takes({DType::kI32})), (In, foundInf),
            (Double, growthFactor), (Double, backoffFactor), (Int64, growthInterval), (Out, updatedScale),
            (Out, updatedGrowthTracker, Takes({DType::kI32}))) {
  const Value scale = AsScalar(currentScale);
  const Value overflowed = AsScalar(foundInf);
  const Value steps = AsScalar(growthTracker) + 1;
  const Value is_due = Equal(steps, Integer(growthInterval));
  const Value grown = Rounded(scale * growthFactor);
  const Value kept = Where(is_due & (grown < kInfinity), grown, scale);
  Store(updatedScale, ShapedLike(updatedScale, Where(overflowed, scale * backoffFactor, kept)));
  Store(updatedGrowthTracker,
        ShapedLike(updatedGrowthTracker, Where(overflowed, 0, Where(is_due, 0, steps))));
}

FH_OPERATOR(FusedSgd,
            ("A step of PyTorch's SGD for each item. With gradScale, the gradients are first divided by it, "
             "in place.",
             Takes(kFloats).NotOnOlder(), Torch("_fused_sgd_"),
             OddConst("paramsRef gradsRef momentumBufferListOptionalRef")),
            (InOutList, paramsRef), (InOutList, gradsRef), (OptionalInOutList, momentumBufferListOptionalRef),
            (OptionalIn, gradScaleOptional), (Float, weightDecay), (Float, momentum), (Float, lr),
            (Float, dampening), (Flag, nesterov), (Flag, maximize), (Flag, isFirstStep)) {
  const Tensors buffers = momentumBufferListOptionalRef;
  RequireCount("gradsRef", gradsRef.size(), paramsRef);
  if (!buffers.empty()) RequireCount("the list of momenta", buffers.size(), paramsRef);
  for (size_t i = 0; i < paramsRef.size(); ++i) {
    RequireLike(paramsRef[i], gradsRef[i]);
    Value g = Widened(gradsRef[i]);
    if (!gradScaleOptional.missing) Store(gradsRef[i], g = g / AsScalar(gradScaleOptional));
    g = maximize ? -g : g;
    if (weightDecay != 0) g = g + Widened(paramsRef[i]) * weightDecay;
    if (!buffers.empty()) {
      RequireLike(paramsRef[i], buffers[i]);
      const Value velocity = isFirstStep ? g : Widened(buffers[i]) * momentum + g * (1 - dampening);
      Store(buffers[i], velocity);
      g = nesterov ? g + velocity * momentum : velocity;
    }
    Store(paramsRef[i], paramsRef[i] - g * lr);
  }
}

FH_OPERATOR(
    ApplyAdamW,
    ("A step of AdamW whose settings are tensors. The powers of the betas are those before this step.",
     Takes(kFloats).NotOnOlder().NotListedFor(Profile::kA2), Torch("npu_apply_adam_w")),
    (InOut, varRef), (InOut, mRef, Like("varRef")), (InOut, vRef, Like("varRef")),
    (In, beta1Power, OneElement()), (In, beta2Power, OneElement()), (In, lr, OneElement()),
    (In, weightDecay, OneElement()), (In, beta1, OneElement()), (In, beta2, OneElement()),
    (In, eps, OneElement()), (In, grad, Like("varRef")), (OptionalIn, maxGradNormOptional), (Flag, amsgrad),
    (Flag, maximize)) {
  const auto of = [](const Tensor& setting) { return Widened(AsScalar(setting)); };
  const Value g = maximize ? -Widened(grad) : Widened(grad);
  const Value m = mRef * of(beta1) + g * (1 - of(beta1));
  const Value v = vRef * of(beta2) + g * g * (1 - of(beta2));
  if (amsgrad) RequirePresent(maxGradNormOptional);
  const Value divisor = Sqrt((amsgrad ? Maximum(v, InShape(maxGradNormOptional, v.shape())) : v) /
                             (1 - of(beta2Power) * of(beta2))) +
                        of(eps);
  Store(varRef,
        varRef * (1 - of(lr) * of(weightDecay)) - m * (of(lr) / (1 - of(beta1Power) * of(beta1))) / divisor);
  Store(mRef, m);
  Store(vRef, v);
}

}  // namespace foothill::ops
