// Operators that take one list of indices, of flattened elements or of slices.
#include "operators/schema/declare.h"

namespace foothill::ops {
namespace {

Value IndexFill(const Value& x, size_t axis, const Value& indices, const Scalar& value) {
  const Value flat = FlatIndices(AtLeastRank(x, 1).shape());
  return Put(x, TakeAlongAxis(flat, axis, OnAxis(Flatten(indices), axis, flat.rank())),
             Constant(value, x.dtype));
}

}  // namespace

FH_OPERATOR(IndexFill,
            ("IndexFillTensor, with the indices in a tensor.",
             Takes(kFloats + kIndices + kBool, kReals).NotOnOlder(), Torch("index_fill"),
             InPlace("index_fill_")),
            (In, self), (Int64, dim), (In, index, Takes(kIndices), Rank(0, 1)), (Number, value),
            (Out, out, Like("self"))) {
  Store(out, IndexFill(self, DimOf(self, dim), index, value));
}

FH_OPERATOR(Take,
            ("The elements of the flattened self that `index` names. Negative indices wrap.",
             Takes(kStandard).OfAnyRank().NotOn310P(), Torch("take")),
            (In, self), (In, index, Takes(kIndices)), (Out, out, SameDType("self"), SameShape("index"))) {
  if (out.empty()) return;
  FH_REQUIRE(!self.empty(), "self is empty, so nothing can be taken from it");
  // To copy an element is much quicker than to work out where one lies.
  Store(out, Take(index.size() < self.size() / 16 ? self : Flatten(self), index));
}

FH_OPERATOR(
    InplacePut,
    ("The elements that Take would give become those of `source`, or with `accumulate` have them added.",
     Takes(kNumbers), Torch("put_")),
    (InOut, selfRef), (In, index, Takes(kIndices)), (In, source, SameDType("selfRef")), (Flag, accumulate)) {
  FH_REQUIRE(index.size() == source.size(), "index has {} elements but source has {}", index.size(),
             source.size());
  if (index.empty()) return;
  FH_REQUIRE(!selfRef.empty(), "selfRef is empty, so nothing can be put in it");
  Store(selfRef, Put(selfRef, index, Reshape(source, index.shape()),
                     accumulate ? Combiner::kSum : Combiner::kReplace));
}

FH_OPERATOR(IndexFillTensor,
            ("self, with `value` in the slices along `dim` that `index` names. Negative indices wrap.",
             Takes(kFloats + kIndices + kBool).Tolerating(kReals - kFloats).NotOnOlder(), Torch("index_fill"),
             InPlace("index_fill_")),
            (In, self), (Int64, dim), (IntList, index), (Number, value), (Out, out, Like("self"))) {
  const size_t axis = DimOf(self, dim);
  const int64_t extent = self.AtLeast1d().extent(axis);
  for (const int64_t& i : index)
    FH_CHECK(-extent <= i && i < extent, kBadAxis, "index[{}] is {} but axis {} has {} slices",
             &i - index.data(), i, axis, extent);
  Store(out, IndexFill(self, axis, Array(index), value));
}

FH_OPERATOR(RepeatInterleaveGrad,
            ("The gradient of RepeatInterleaveWithDim.",
             Takes(kFloats).NotOnOlder().NotListedFor(Profile::kA2),
             Torch("repeat_interleave_backward_tensor"), OddConst("out")),
            (In, yGrad), (In, repeats, Takes(kIndices), Rank(0, 1)), (Int64, axis),
            (Out, out, SameDType("yGrad"))) {
  const size_t along = DimOf(yGrad, axis, "axis");
  const Value given = AtLeastRank(yGrad, 1);
  const Shape shape = out.AtLeast1d().shape();
  FH_REQUIRE(shape.size() == given.rank() && Slice(given, along, 0, shape[along], 0).shape() == shape,
             "out has shape {} but yGrad has {}; they may differ only on axis {}", out.shape(), yGrad.shape(),
             along);
  const Value counts = AsType(BroadcastTo(repeats, {shape[along]}), DType::kI64);
  if (out.empty()) return;
  const Value sources = OnAxis(RepeatIndices(counts, given.extent(along)), along, given.rank());
  Store(out, ShapedLike(out, PutAlongAxis(Zeros(shape, DType::kF32), along, sources, given, Combiner::kSum)));
}

}  // namespace foothill::ops
