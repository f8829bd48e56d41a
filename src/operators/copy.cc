#include "operators/schema/declare.h"

namespace foothill::ops {

FH_OPERATOR(InplaceCopy,
            ("copy", "Converts and broadcasts `src` into `selfRef`.",
             Exactly(kWithFloat8, kWithFloat8, kWithFloat8, kWithFloat8)),
            (Out, selfRef), (In, src)) {
  call.RequireSupported(selfRef);
  call.RequireSupported(src);
  const std::optional<View> from = src.BroadcastTo(selfRef.shape());
  FH_REQUIRE(from, "src has shape {}, which does not broadcast to the {} of selfRef", src.shape(),
             selfRef.shape());
  if (selfRef.empty()) return;
  call.RequireConvertible(src.name, src.dtype, selfRef.dtype);
  if (src.HasShape(selfRef.shape())) RequireStorableFormat(src, selfRef);
  AddCopy(call.plan(), *from, selfRef);
}

FH_OPERATOR(Cast,
            ("cast", "Converts each element to `dtype`, which must be out's.",
             Exactly(kStandard, kFloat8 + DTypeSet{DType::kC32})),
            (In, self), (DataType, dtype), (Out, out)) {
  call.RequireSupported(self);
  const DType wanted = DTypeOf({"dtype"}, dtype);
  call.RequireSupported({"dtype"}, wanted);
  if (!Call::Result(out, self.shape(), Fit::kExact)) return;
  call.RequireConvertible(self.name, self.dtype, wanted);
  FH_CHECK(out.dtype == wanted, Cause(ACLNN_ERR_INNER_NULLPTR, Topic::kDType), "out is {} but dtype is {}",
           out.dtype, wanted);
  call.Store(self, self, out, Fit::kExact);
}

FH_OPERATOR(InplaceFillScalar,
            ("fill_scalar", "Sets every element to `value`.",
             Exactly(kNumbers - kBFloat16, kNumbers - kBFloat16, kStandard, kStandard)),
            (Filled, selfRef), (Number, value)) {
  call.RequireSupported(selfRef);
  FH_REQUIRE(Promote(selfRef.dtype, value.dtype),
             "value is {}, which has no common type with the {} of selfRef", value.dtype, selfRef.dtype);
  if (selfRef.empty()) return;
  AddFill(call.plan(), call.plan().AddConstant(value.As(selfRef.dtype)), selfRef);
}

constexpr DTypeSet kZeroable = kNumbers + kUInt16;

FH_OPERATOR(InplaceZero,
            ("zero", "Sets every element to zero.",
             Exactly(kZeroable, kZeroable, kZeroable, kZeroable + kFloat8).OfAnyRank()),
            (Filled, selfRef)) {
  call.RequireSupported(selfRef);
  AddZeros(call.plan(), selfRef);
}

}  // namespace foothill::ops
