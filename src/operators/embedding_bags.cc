// What an embedding table can do beyond giving its rows.
#include "operators/schema/declare.h"
#include "operators/schema/indexing.h"

namespace foothill::ops {

namespace {

// The indices as one column. It fails unless each names a row of the table.
Expr CheckedRows(const Tensor& indices, const Tensor& table) {
  const View list = AddFlattened(table.call->plan(), indices);
  AddIndexCheck(table.call->plan(), list, table.extent(0));
  return As({*table.call, list.WithUnitAxes(1, 1)}, DType::kI64);
}

// For each of `count` positions, how many of the offsets after the first it has reached.
View BagOfEach(Call& call, const View& offsets, int64_t count) {
  Plan& plan = call.plan();
  AddIndexCheck(plan, offsets.Slice(0, 0, 1), 1);
  AddIndexCheck(plan, offsets, count + 1);
  const View starts = AddTemporary(plan, DType::kI64, {count + 1});
  AddZeros(plan, starts);
  ElementsAt(starts, {call, offsets.Slice(0, 1, offsets.size() - 1)})
      .Write(IntegerOf(call, 1), Combiner::kSum);
  View bags = AddTemporary(plan, DType::kI64, {count});
  StoreRunningSum(bags, {call, starts.Slice(0, 0, count)}, 1);
  return bags;
}

// Callers make room for one more than there is, or for none if they do not want it.
void StoreList(const Tensor& out, const View& list) {
  if (out.empty()) return;
  const View to = IntegersOf(out);
  FH_REQUIRE(to.size() == list.size() || to.size() == list.size() + 1,
             "{} has shape {} but must have {} elements", out.name, out.shape(), list.size());
  AddCopy(out.call->plan(), list, to.Slice(0, 0, list.size()));
  AddZeros(out.call->plan(), to.Slice(0, list.size(), to.size() - list.size()));
}

}  // namespace

FH_OPERATOR(EmbeddingBag,
            ("embedding_bag",
             "As aten._embedding_bag. `mode` is 0 for the sum, 1 for the mean or 2 for the maximum, and only "
             "that gives maxIndices.",
             Takes(kFloats)),
            (In, weight), (In, indices, Takes(kIndices).Tolerating(kIntegers)),
            (In, offsets, Takes(kIndices).Tolerating(kIntegers)), (Flag, scaleGradByFreq), (Int64, mode),
            (Flag, sparse), (OptionalIn, perSampleWeights), (Flag, includeLastOffset), (Int64, paddingIdx),
            (Out, output), (Out, offset2bag, Takes(kIndices)), (Out, bagSize, Takes(kIndices)),
            (Out, maxIndices, Takes(kIndices))) {
  enum : uint8_t { kSum, kMean, kMax };
  FH_REQUIRE(kSum <= mode && mode <= kMax, "mode is {} but must be 0, 1 or 2", mode);
  FH_REQUIRE(perSampleWeights.missing || (mode == kSum && perSampleWeights.size() == indices.size()),
             "perSampleWeights needs mode 0, and an element for each of the {} indices", indices.size());
  RequireSameDType(weight, output);
  RequireRank(weight, 2, 2);
  RequireRank(offsets, 0, 1);
  FH_REQUIRE(!offsets.empty() || !includeLastOffset, "offsets is empty, so it cannot include the last one");
  const int64_t bags = offsets.size() - (includeLastOffset ? 1 : 0);
  const int64_t count = indices.size();
  RequireShape(output, {bags, weight.extent(1)});
  if (mode == kMax) RequireShape(maxIndices, output.shape());
  if (offsets.empty()) return;

  Plan& plan = call.plan();
  const Tensor list = Kept(As(indices, DType::kI64));
  const Expr rows = CheckedRows(list, weight);
  const View bag_of_each = BagOfEach(call, Kept(As({call, offsets.AtLeast1d()}, DType::kI64)), count);
  // What belongs to no bag goes to one more.
  Expr bag(call, bag_of_each.WithUnitAxes(1, 1));
  if (paddingIdx >= 0)
    bag = Kept(Where(Equal(rows, IntegerOf(call, paddingIdx, DType::kI64)),
                     IntegerOf(call, bags, DType::kI64), bag));
  const auto combined = [&](const Expr& values, Combiner combiner, double start = 0) {
    View all =
        AddTemporary(plan, values.dtype, {bags + 1, values.form().rank() > 0 ? values.form().extent(1) : 1});
    AddFill(plan, plan.AddConstant(Scalar::Of(start).As(all.dtype)), all);
    SlicesAt(all, 0, bag).Write(values, combiner);
    return all;
  };
  const auto real_bags = [&](const View& all) { return Expr(call, all.Slice(0, 0, bags)); };
  const View sizes = combined(IntegerOf(call, 1, DType::kI64), Combiner::kSum);
  Expr values = Widened(SlicesAt(weight, 0, rows).Read());
  if (!perSampleWeights.missing)
    values = values * Expr(call, AddFlattened(plan, perSampleWeights).WithUnitAxes(1, 1));
  const View totals =
      mode == kMax ? combined(values, Combiner::kMax, -kInfinity) : combined(values, Combiner::kSum);
  Store(output, mode == kSum
                    ? real_bags(totals)
                    : Where(real_bags(sizes),
                            mode == kMean ? real_bags(totals) / real_bags(sizes) : real_bags(totals), 0));
  StoreList(offset2bag, bag_of_each);
  StoreList(bagSize, *sizes.Slice(0, 0, bags).Flatten());
  if (mode != kMax || count == 0) return AddZeros(plan, maxIndices);
  // Counted from the end, the first of the greatest is the furthest.
  const Expr from_end = static_cast<double>(count) - Coordinate(call, {count, 1}, 0);
  const Expr furthest =
      real_bags(combined(Where(SlicesAt(totals, 0, bag).Read() > values, 0, from_end), Combiner::kMax));
  Store(maxIndices, Where(furthest, ElementsAt(*list.Flatten(), -furthest).Read(), 0));
}

FH_OPERATOR(
    EmbeddingRenorm,
    ("embedding_renorm",
     "Scales each row that `indices` names down to maxNorm, if its norm is greater. Negative indices wrap.",
     Takes(kFloats).NotOn310P()),
    (InOut, selfRef), (In, indices, Takes(kIndices)), (Double, maxNorm), (Double, normType)) {
  RequireRank(selfRef, 2, 2);
  if (selfRef.empty() || indices.empty()) return;
  const Expr rows(call, AddFlattened(call.plan(), indices).WithUnitAxes(1, 1));
  const auto factor_for = [&](const Expr& x) {
    const Expr norm = Kept(VectorNorm(Widened(x), normType, 0b10));
    return Where(norm > maxNorm, maxNorm / (norm + 1e-7), 1);
  };
  // The work is for each index or for each row, whichever are fewer.
  if (indices.size() < selfRef.extent(0)) {
    const Expr named = Kept(SlicesAt(selfRef, 0, rows).Read());
    return SlicesAt(selfRef, 0, rows).Write(named * Kept(factor_for(named)));
  }
  const View is_named = AddTemporary(call.plan(), DType::kBool, {selfRef.extent(0), 1});
  AddZeros(call.plan(), is_named);
  SlicesAt(is_named, 0, rows).Write(IntegerOf(call, 1));
  Store(selfRef, selfRef * Kept(Where({call, is_named}, factor_for(selfRef), 1)));
}

}  // namespace foothill::ops
