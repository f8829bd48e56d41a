// Operators that find where values belong in sorted rows.
#include "operators/schema/declare.h"
#include "operators/schema/promotion.h"

namespace foothill::ops {
namespace {

constexpr Support kSearchable = Takes(kReals - kBool - kBFloat16).NotOn310P();

// NaN is the greatest, as it is in a sort. The sorter may be missing.
Value SearchSorted(const Value& rows, const Value& sorter, const Value& values, bool goes_right) {
  const Value sorted = sorter ? TakeAlongAxis(rows, -1, Checked(sorter, rows.extent(-1))) : rows;
  return PartitionPoint(sorted, AtLeastRank(values, 1).shape(), [&](const Value& element) {
    const Value is_before = goes_right ? element <= values : element < values;
    return IsIntegral(values.dtype) ? is_before : Maximum(is_before, IsNan(values));
  });
}

void RequireIndexType(const Tensor& rows, bool is_narrow, const Tensor& out) {
  const DType dtype = is_narrow ? DType::kI32 : DType::kI64;
  FH_CHECK(out.dtype == dtype, kBadDType, "out is {} but outInt32 asks for {}", out.dtype, dtype);
  FH_REQUIRE(!is_narrow || rows.extent(-1) <= INT32_MAX,
             "sortedSequence has shape {}, which is too long for outInt32", rows.shape());
}

}  // namespace

FH_OPERATOR(SearchSorted,
            ("For each value of self, how many in its row of sortedSequence are less, or if `right`, no "
             "greater. `sorter` may give the order of each row.",
             kSearchable, Header("searchsorted"), Torch("bucketize searchsorted")),
            (In, sortedSequence, RankFrom(1)), (In, self), (Flag, outInt32), (Flag, right),
            (OptionalIn, sorter, Takes({DType::kI64}), SameShape("sortedSequence")),
            (Out, out, Takes(kIndices), SameShape("self"))) {
  const size_t leading = sortedSequence.rank() - 1;
  FH_REQUIRE(leading == 0 || (self.rank() == leading + 1 &&
                              std::ranges::equal(Ints(self.shape()).first(leading),
                                                 Ints(sortedSequence.shape()).first(leading))),
             "self has shape {} and sortedSequence has {}, but only their last axes may differ", self.shape(),
             sortedSequence.shape());
  RequireIndexType(sortedSequence, outInt32, out);
  Store(out, ShapedLike(out, SearchSorted(sortedSequence, sorter, self, right)));
}

FH_OPERATOR(SearchSorteds,
            ("SearchSorted, for one number in one row.", kSearchable.NotOn950(), Header("searchsorted"),
             Torch("bucketize searchsorted"), OddConst("outInt32 right")),
            (In, sortedSequence, Rank(1)), (Number, self), (Flag, outInt32), (Flag, right),
            (OptionalIn, sorter, Takes({DType::kI64}), SameShape("sortedSequence")),
            (Out, out, Takes(kIndices))) {
  RequireIndexType(sortedSequence, outInt32, out);
  Store(out, ShapedLike(out, SearchSorted(sortedSequence, sorter, OperandFor(sortedSequence, self), right)));
}

FH_OPERATOR(Bucketize,
            ("SearchSorted among one list of boundaries.",
             Takes(kFloats - kBFloat16 + kIntegers)
                 .Unimplemented(kBFloat16)
                 .Tolerating(kFloat64)
                 .NotOnOlder()
                 .NotListedFor(Profile::kA2),
             Torch("bucketize")),
            (In, self), (In, boundaries, Rank(1)), (Flag, outInt32), (Flag, right),
            (Out, out, Takes(kIndices))) {
  call.Run("SearchSorted", {boundaries, self, outInt32, right, nullptr, out});
}

}  // namespace foothill::ops
