// Tables of embeddings.
#include "operators/schema/declare.h"

namespace foothill::ops {
namespace {

// For each of `count` indices, how many of the offsets after the first it has reached.
Value BagOfEach(const Value& offsets, int64_t count) {
  const Value later = Slice(Checked(offsets, count + 1), 0, 1, offsets.size() - 1);
  const Value starts = Put(Zeros({count + 1}, DType::kI64), later, 1, Combiner::kSum);
  return Cumulative(Combiner::kSum, Slice(starts, 0, 0, count), OneAxis(0));
}

// Callers make room for one more than there is, or for none if they do not want it.
void StoreList(const Tensor& out, const Value& list) {
  if (out.empty()) return;
  RequireRank(out, 0, 1);
  FH_REQUIRE(out.size() == list.size() || out.size() == list.size() + 1,
             "{} has shape {} but must have {} elements", out.name, out.shape(), list.size());
  Store(out, ShapedLike(out, Pad(list, 0, 0, out.size() - list.size())));
}

}  // namespace

FH_OPERATOR(Embedding,
            ("The rows of weight that `indices` names. A negative index is bad data.",
             Takes(kNumbers).Tolerating({DType::kC32, DType::kU16}), Torch("embedding"), OddConst("out")),
            (In, weight, Rank(2)), (In, indices, Takes(kIndices)), (Out, out, SameDType("weight"))) {
  Store(out, IndexSelect(weight, 0, indices));
}

FH_OPERATOR(EmbeddingDenseBackward,
            ("The gradient of Embedding. Row paddingIdx, if there is one, is 0.", Takes(kFloats).NotOn310P(),
             Torch("embedding_dense_backward"), OddConst("out")),
            (In, grad, RankFrom(1)), (In, indices, Takes(kReals - kBFloat16)), (UInt64, numWeights),
            (UInt64, paddingIdx), (Flag, scaleGradByFreq), (Out, out)) {
  if (out.dtype != DType::kF32) RequireSameDType(grad, out);
  const int64_t width = grad.extent(-1);
  RequireShape(out, {static_cast<int64_t>(numWeights), width});
  if (out.empty()) return;
  FH_REQUIRE(grad.size() / width == indices.size(), "grad has shape {} but indices has {}", grad.shape(),
             indices.shape());
  const Value rows = Checked(AsType(Reshape(indices, {indices.size(), 1}), DType::kI64), out.extent(0));
  const auto add_up = [&](const Value& zeros, const Value& x) {
    return PutAlongAxis(zeros, 0, rows, x, Combiner::kSum);
  };
  const Value sums = add_up(Zeros(out.shape(), DType::kF32), Reshape(grad, {indices.size(), width}));
  const Value uses = add_up(Zeros({out.extent(0), 1}, DType::kI32), 1);
  const Value result = AsType(scaleGradByFreq ? sums / Maximum(uses, 1) : sums, out.dtype);
  Store(out,
        paddingIdx < numWeights ? PutSlice(result, 0, paddingIdx, Zeros({1, width}, out.dtype)) : result);
}

FH_OPERATOR(EmbeddingBag,
            ("As aten._embedding_bag. `mode` is 0 for the sum, 1 for the mean or 2 for the maximum, and only "
             "that gives maxIndices.",
             Takes(kFloats), Torch("_embedding_bag _embedding_bag_forward_only")),
            (In, weight, Rank(2)), (In, indices, Takes(kIndices).Tolerating(kIntegers)),
            (In, offsets, Takes(kIndices).Tolerating(kIntegers), Rank(0, 1)),
            FH_UNUSED(Flag, scaleGradByFreq, "it is for the gradient"), (Int64, mode, Between(0, 2)),
            FH_UNUSED(Flag, sparse, "it is for the gradient"), (OptionalIn, perSampleWeights),
            (Flag, includeLastOffset), (Int64, paddingIdx), (Out, output, SameDType("weight")),
            (Out, offset2bag, Takes(kIndices)), (Out, bagSize, Takes(kIndices)),
            (Out, maxIndices, Takes(kIndices))) {
  enum : uint8_t { kSum, kMean, kMax };
  FH_REQUIRE(perSampleWeights.missing || (mode == kSum && perSampleWeights.size() == indices.size()),
             "perSampleWeights needs mode 0, and an element for each of the {} indices", indices.size());
  FH_REQUIRE(!offsets.empty() || !includeLastOffset, "offsets is empty, so it cannot include the last one");
  const int64_t bags = offsets.size() - (includeLastOffset ? 1 : 0);
  const int64_t count = indices.size();
  RequireShape(output, {bags, weight.extent(1)});
  if (mode == kMax) RequireShape(maxIndices, output.shape());
  if (offsets.empty()) return;

  const Value rows = Checked(AsType(Reshape(indices, {count, 1}), DType::kI64), weight.extent(0));
  const Value starts = AsType(Flatten(offsets), DType::kI64);
  call.Check(rows);
  call.Check(Checked(Slice(starts, 0, 0, 1), 1));
  const Value bag_of_each = BagOfEach(starts, count);
  call.Check(bag_of_each);
  // What belongs to no bag goes to one more.
  Value bag = ExpandDims(bag_of_each, -1);
  if (paddingIdx >= 0) bag = Where(Equal(rows, Integer(paddingIdx)), Integer(bags), bag);
  const auto combined = [&](const Value& x, Combiner combiner, double start = 0) {
    return PutAlongAxis(Full({bags + 1, x.extent(1)}, start, x.dtype), 0, bag, x, combiner);
  };
  const auto real_bags = [&](const Value& all) { return Slice(all, 0, 0, bags); };

  Value values = Widened(TakeAlongAxis(weight, 0, rows));
  if (!perSampleWeights.missing) values = values * Reshape(perSampleWeights, {count, 1});
  const Value sizes = real_bags(combined(AtLeastRank(Integer(1), 2), Combiner::kSum));
  const Value totals =
      mode == kMax ? combined(values, Combiner::kMax, -kInfinity) : combined(values, Combiner::kSum);
  const Value total = real_bags(totals);
  Store(output, mode == kSum ? total : Where(sizes, mode == kMean ? total / sizes : total, 0));
  StoreList(offset2bag, bag_of_each);
  StoreList(bagSize, Flatten(sizes));
  if (mode != kMax || count == 0) return Store(maxIndices, Zeros(maxIndices.shape(), maxIndices.dtype));
  // Counted from the end, the first of the greatest is the furthest.
  const Value from_end = count - Coordinate({count, 1}, 0);
  const Value furthest =
      real_bags(combined(Where(TakeAlongAxis(totals, 0, bag) > values, 0, from_end), Combiner::kMax));
  Store(maxIndices, Where(furthest, Take(rows, -furthest), 0));
}

FH_OPERATOR(
    EmbeddingRenorm,
    ("Scales each row that `indices` names down to maxNorm, if its norm is greater. Negative indices wrap.",
     Takes(kFloats).NotOn310P(), Torch("embedding_renorm_")),
    (InOut, selfRef, Rank(2)), (In, indices, Takes(kIndices)), (Double, maxNorm), (Double, normType)) {
  if (selfRef.empty() || indices.empty()) return;
  const Value rows = Reshape(indices, {indices.size(), 1});
  const auto factor_for = [&](const Value& x) {
    const Value norm = VectorNorm(Widened(x), normType, OneAxis(1));
    return Where(norm > maxNorm, maxNorm / (norm + 1e-7), 1);
  };
  // The work is for each index or for each row, whichever are fewer.
  if (indices.size() < selfRef.extent(0)) {
    const Value named = TakeAlongAxis(selfRef, 0, rows);
    return Store(selfRef, PutAlongAxis(selfRef, 0, rows, named * factor_for(named)));
  }
  const Value is_named = PutAlongAxis(Zeros({selfRef.extent(0), 1}, DType::kBool), 0, rows, 1);
  Store(selfRef, selfRef * Where(is_named, factor_for(selfRef), 1));
}

}  // namespace foothill::ops
