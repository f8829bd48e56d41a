#include "ops/ops.h"

namespace foothill::ops {

void IndexSelect(Call& call, const Tensor& self, int64_t dim, const Tensor& index, const Tensor& out) {
  call.RequireSupported(self, out);
  const View indices = IntegersOf(index);
  const View from = self.AtLeast1d();
  const size_t axis = AxisOf({"dim"}, dim, from.rank());
  FH_REQUIRE(self.rank() > 0 || indices.size() == 1,
             "index has {} entries but must have 1, since self has no axes", indices.size());
  Shape shape = self.shape();
  if (self.rank() > 0) shape[axis] = indices.size();
  const std::optional<View> to = Call::Result(out, shape, Fit::kAnyEmpty);
  if (to) AddGather(call.plan(), from, to->AtLeast1d(), axis, indices, Indexed::kSource);
  if (!to && call.follows_pytorch()) AddIndexCheck(call.plan(), indices, from.extent(axis));
}

void InplaceIndexCopy(Call& call, const Tensor& self, int64_t dim, const Tensor& index,
                      const Tensor& source) {
  call.RequireSupported(self, source);
  const View indices = IntegersOf(index);
  const View from = source.AtLeast1d();
  const View to = self.AtLeast1d();
  const size_t axis = AxisOf({"dim"}, dim, to.rank());
  Shape shape = to.shape();
  shape[axis] = indices.size();
  FH_REQUIRE(from.HasShape(shape), "source has shape {} but {} indices into selfRef of shape {} need {}",
             source.shape(), indices.size(), self.shape(), shape);
  AddGather(call.plan(), from, to, axis, indices, Indexed::kDestination);
  if (from.empty() && call.follows_pytorch()) AddIndexCheck(call.plan(), indices, to.extent(axis));
}

}  // namespace foothill::ops
