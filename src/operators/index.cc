#include "ops/declare.h"

namespace foothill::ops {

FH_OPERATOR(IndexSelect,
            ("index_select",
             "Slice i of `out` along `dim` is slice index[i] of `self`. Negative indices do not wrap.",
             Exactly(kStandard)),
            (In, self), (Int64, dim), (In, index), (Out, out)) {
  call.RequireSupported(self, out);
  const View indices = IntegersOf(index);
  const View from = self.AtLeast1d();
  const size_t axis = AxisOf({"dim"}, dim, from.rank());
  FH_REQUIRE(self.rank() > 0 || indices.size() == 1,
             "index has {} entries but must have 1, since self has no axes", indices.size());
  Shape shape = self.shape();
  if (self.rank() > 0) shape[axis] = indices.size();
  const std::optional<View> to = Call::Result(out, shape, Fit::kAnyEmpty);
  if (to) AddGather(call.plan(), from, to->AtLeast1d(), axis, indices, IndexedSide::kSource);
  if (!to && call.follows_pytorch()) AddIndexCheck(call.plan(), indices, from.extent(axis));
}

FH_OPERATOR(
    InplaceIndexCopy,
    ("index_copy",
     "Slice index[i] of `selfRef` along `dim` becomes slice i of `source`. Of equal indices, the last wins.",
     Exactly(kLacks, kLacks, kNumbers, kStandard - kUInt16)),
    (InOut, selfRef), (Int64, dim), (In, index), (In, source)) {
  call.RequireSupported(selfRef, source);
  const View indices = IntegersOf(index);
  const View from = source.AtLeast1d();
  const View to = selfRef.AtLeast1d();
  const size_t axis = AxisOf({"dim"}, dim, to.rank());
  Shape shape = to.shape();
  shape[axis] = indices.size();
  FH_REQUIRE(from.HasShape(shape), "source has shape {} but {} indices into selfRef of shape {} need {}",
             source.shape(), indices.size(), selfRef.shape(), shape);
  AddGather(call.plan(), from, to, axis, indices, IndexedSide::kDestination);
  if (from.empty() && call.follows_pytorch()) AddIndexCheck(call.plan(), indices, to.extent(axis));
}

}  // namespace foothill::ops
