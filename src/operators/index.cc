#include "operators/schema/declare.h"
#include "operators/schema/indexing.h"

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

static void CopySlices(Call& call, int64_t dim, const Tensor& index, const Tensor& source, const View& out) {
  const View indices = IntegersOf(index);
  const View from = source.AtLeast1d();
  const View to = out.AtLeast1d();
  const size_t axis = AxisOf({"dim"}, dim, to.rank());
  Shape shape = to.shape();
  shape[axis] = indices.size();
  FH_REQUIRE(from.HasShape(shape), "source has shape {} but {} indices into selfRef of shape {} need {}",
             source.shape(), indices.size(), out.shape(), shape);
  AddGather(call.plan(), from, to, axis, indices, IndexedSide::kDestination);
  if (from.empty() && call.follows_pytorch()) AddIndexCheck(call.plan(), indices, to.extent(axis));
}

FH_OPERATOR(
    InplaceIndexCopy,
    ("index_copy",
     "Slice index[i] of `selfRef` along `dim` becomes slice i of `source`. Of equal indices, the last wins.",
     Exactly(kLacks, kLacks, kNumbers, kStandard - kUInt16)),
    (InOut, selfRef), (Int64, dim), (In, index), (In, source)) {
  call.RequireSupported(selfRef, source);
  CopySlices(call, dim, index, source, selfRef);
}

FH_OPERATOR(IndexCopy,
            (.header = "index_copy", .meaning = "InplaceIndexCopy, on a copy of selfRef.",
             .support = Takes(kNumbers, kStandard - kUInt16).NotOnOlder(), .odd_const = "selfRef"),
            (In, selfRef), (Int64, dim), (In, index, Takes(kIndices)), (In, source), (Out, outRef)) {
  RequireSameDType(selfRef, source);
  RequireAlike(selfRef, {&outRef});
  AddCopy(call.plan(), selfRef, outRef);
  CopySlices(call, dim, index, source, outRef);
}

FH_UNARY(IndexFill,
         ("index_fill", "IndexFillTensor, with the indices in a tensor.",
          Takes(kFloats + kIndices + kBool, kReals).NotOnOlder()),
         (Int64, dim), (In, index, Takes(kIndices)), (Number, value)) {
  RequireAlike(self, {&out});
  const View to = out.AtLeast1d();
  const size_t axis = AxisOf({"dim"}, dim, to.rank());
  if (&self != &out) AddCopy(call.plan(), self, out);
  SlicesAt(to, axis, {call, IntegersOf(index).WithUnitAxes(1, to.rank() - axis - 1)})
      .Write(ConstantOf(call, value, out.dtype));
}

FH_OPERATOR(Take,
            ("take", "The elements of the flattened self that `index` names. Negative indices wrap.",
             Takes(kStandard).OfAnyRank().NotOn310P()),
            (In, self), (In, index, Takes(kIndices)), (Out, out)) {
  RequireSameDType(self, out);
  if (!Call::Result(out, index.shape(), Fit::kExact)) return;
  FH_REQUIRE(!self.empty(), "self is empty, so nothing can be taken from it");
  // To copy an element is much quicker than to work out where one lies.
  const bool takes_few = index.size() < self.size() / 16;
  Store(out, ElementsInOrder(takes_few ? View(self) : AddFlattened(call.plan(), self), index).Read());
}

FH_OPERATOR(
    InplacePut,
    ("put",
     "The elements that Take would give become those of `source`, or with `accumulate` have them added.",
     Takes(kNumbers)),
    (InOut, selfRef), (In, index, Takes(kIndices)), (In, source), (Flag, accumulate)) {
  RequireSameDType(selfRef, source);
  FH_REQUIRE(index.size() == source.size(), "index has {} elements but source has {}", index.size(),
             source.size());
  if (index.empty()) return;
  FH_REQUIRE(!selfRef.empty(), "selfRef is empty, so nothing can be put in it");
  const Indexed elements = ElementsInOrder(selfRef, index);
  elements.Write({call, AddFlattened(call.plan(), source).Unflatten(index.shape())},
                 accumulate ? Combiner::kSum : Combiner::kReplace);
}

}  // namespace foothill::ops
