#include "operators/schema/declare.h"

namespace foothill::ops {

FH_OPERATOR(InplaceCopy,
            ("Converts and broadcasts `src` into `selfRef`.",
             Exactly(kWithFloat8, kWithFloat8, kWithFloat8, kWithFloat8), Torch("copy_")),
            (Out, selfRef), (In, src)) {
  const std::optional<View> from = src.BroadcastTo(selfRef.shape());
  FH_REQUIRE(from, "src has shape {}, which does not broadcast to the {} of selfRef", src.shape(),
             selfRef.shape());
  if (selfRef.empty()) return;
  call.RequireConvertible(src.name, src.dtype, selfRef.dtype);
  if (src.HasShape(selfRef.shape())) RequireStorableFormat(src, selfRef);
  AddCopy(call.plan(), *from, selfRef);
}

FH_OPERATOR(Cast,
            ("Converts each element to `dtype`, which must be out's.",
             Exactly(kStandard, kFloat8 + DTypeSet{DType::kC32}),
             Torch("_foreach_norm _npu_dtype_cast copy_ npu_dtype_cast")),
            (In, self), (DataType, dtype), (Out, out)) {
  if (!Call::Result(out, self.shape(), Fit::kExact)) return;
  call.RequireConvertible(self.name, self.dtype, dtype);
  FH_CHECK(out.dtype == dtype, Cause(ACLNN_ERR_INNER_NULLPTR, Topic::kDType), "out is {} but dtype is {}",
           out.dtype, dtype);
  call.Copy(self, self, out, Fit::kExact);
}

FH_OPERATOR(InplaceFillScalar,
            ("Sets every element to `value`.",
             Exactly(kNumbers - kBFloat16, kNumbers - kBFloat16, kStandard, kStandard),
             Torch("fill_ hardswish_backward npu_one_hot")),
            (Filled, selfRef), (Number, value)) {
  FH_REQUIRE(Promote(selfRef.dtype, value.dtype),
             "value is {}, which has no common type with the {} of selfRef", value.dtype, selfRef.dtype);
  if (selfRef.empty()) return;
  AddFill(call.plan(), call.plan().AddConstant(value.As(selfRef.dtype)), selfRef);
}

constexpr DTypeSet kZeroable = kNumbers + kUInt16;

FH_OPERATOR(InplaceZero,
            ("Sets every element to zero.",
             Exactly(kZeroable, kZeroable, kZeroable, kZeroable + kFloat8).OfAnyRank(), Torch("zero_")),
            (Filled, selfRef)) {
  AddZeros(call.plan(), selfRef);
}

FH_OPERATOR(InplaceOne,
            ("Sets every element to 1.", Takes(kReals + kUInt16), Header("ones"),
             Torch("_amp_foreach_non_finite_check_and_unscale_ one_ ones ones_like"), OddConst("selfRef")),
            (Filled, selfRef)) {
  const Scalar one{{"one"}, DType::kU8, {1}};
  AddFill(call.plan(), call.plan().AddConstant(one.As(selfRef.dtype)), selfRef);
}

FH_OPERATOR(InplaceFillTensor,
            ("Sets every element to the one of `value`.",
             Takes(kReals - kFloat64 + kWideUnsigned).Tolerating(kNumbers - kBFloat16),
             Torch("fill_ hardswish_backward npu_one_hot")),
            (Filled, selfRef), (In, value, OneElement())) {
  const View to = WithoutRepeats(selfRef);
  AddCopy(call.plan(), *View{value.origin, value.dtype, {}}.BroadcastTo(to.shape()), to);
}

}  // namespace foothill::ops
