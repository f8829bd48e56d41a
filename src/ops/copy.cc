#include "ops/ops.h"

namespace foothill::ops {

void InplaceCopy(Call& call, const Tensor& self, const Tensor& src) {
  call.RequireSupported(self);
  call.RequireSupported(src);
  const std::optional<View> from = src.BroadcastTo(self.shape());
  FH_REQUIRE(from, "src has shape {}, which does not broadcast to the {} of selfRef", src.shape(),
             self.shape());
  if (self.empty()) return;
  call.RequireConvertible(src.name, src.dtype, self.dtype);
  if (src.HasShape(self.shape())) RequireStorableFormat(src, self);
  AddCopy(call.plan(), *from, self);
}

void Cast(Call& call, const Tensor& self, aclDataType dtype, const Tensor& out) {
  call.RequireSupported(self);
  const DType wanted = DTypeOf({"dtype"}, dtype);
  call.RequireSupported({"dtype"}, wanted);
  if (!Call::Result(out, self.shape(), Fit::kExact)) return;
  call.RequireConvertible(self.name, self.dtype, wanted);
  FH_CHECK(out.dtype == wanted, Cause(ACLNN_ERR_INNER_NULLPTR, Topic::kDType), "out is {} but dtype is {}",
           out.dtype, wanted);
  call.Store(self, self, out, Fit::kExact);
}

void InplaceFillScalar(Call& call, const Tensor& self, const Scalar& value) {
  call.RequireSupported(self);
  FH_REQUIRE(Promote(self.dtype, value.dtype), "value is {}, which has no common type with the {} of selfRef",
             value.dtype, self.dtype);
  if (self.empty()) return;
  call.plan().constant = value.As(self.dtype);
  AddFill(call.plan(), self);
}

void InplaceZero(Call& call, const Tensor& self) {
  call.RequireSupported(self);
  AddFill(call.plan(), self);
}

}  // namespace foothill::ops
