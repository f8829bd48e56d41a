// Operators that find where values belong in sorted rows.
#include "operators/schema/declare.h"
#include "operators/schema/scalar_rules.h"
#include "operators/schema/search.h"

namespace foothill::ops {

namespace {

constexpr Support kSearchable = Takes(kReals - kBool - kBFloat16).NotOn310P();

Tensor InSortedOrder(const Tensor& rows, const Tensor& sorter) {
  RequireShape(sorter, rows.shape());
  if (sorter.missing || rows.empty()) return rows;
  AddIndexCheck(rows.call->plan(), AddFlattened(rows.call->plan(), sorter), rows.axes.back().extent);
  return Kept(AlongLastAxis(rows, sorter).Read());
}

// Values is a tensor or a scalar.
template <class Values>
void StoreInsertionPoints(const Tensor& rows, const Values& values, bool is_narrow, bool goes_right,
                          const Tensor& sorter, const Tensor& out) {
  const DType dtype = is_narrow ? DType::kI32 : DType::kI64;
  FH_CHECK(out.dtype == dtype, kBadDType, "out is {} but outInt32 asks for {}", out.dtype, dtype);
  FH_REQUIRE(!is_narrow || rows.axes.back().extent <= INT32_MAX,
             "sortedSequence has shape {}, which is too long for outInt32", rows.shape());
  const Tensor count = CountLeading(InSortedOrder(rows, sorter), out.shape(), [&](const Expr& element) {
    // NaN is the greatest, as it is in a sort.
    const Expr value = Beside(rows, values);
    const Expr is_before = goes_right ? value >= element : value > element;
    return IsWhole(value.dtype) ? is_before : Maximum(is_before, IsNan(value));
  });
  AddCopy(out.call->plan(), count, out);
}

}  // namespace

FH_OPERATOR(SearchSorted,
            ("searchsorted",
             "For each value of self, how many in its row of sortedSequence are less, or if `right`, no "
             "greater. `sorter` may give the order of each row.",
             kSearchable),
            (In, sortedSequence), (In, self), (Flag, outInt32), (Flag, right),
            (OptionalIn, sorter, Takes({DType::kI64})), (Out, out, Takes(kIndices))) {
  RequireRank(sortedSequence, 1, kMaxRank);
  const size_t leading = sortedSequence.rank() - 1;
  FH_REQUIRE(leading == 0 || (self.rank() == leading + 1 &&
                              std::ranges::equal(Ints(self.shape()).first(leading),
                                                 Ints(sortedSequence.shape()).first(leading))),
             "self has shape {} and sortedSequence has {}, but only their last axes may differ", self.shape(),
             sortedSequence.shape());
  RequireShape(out, self.shape());
  StoreInsertionPoints(sortedSequence, self, outInt32, right, sorter, Seen(out, out.AtLeast1d()));
}

FH_OPERATOR(SearchSorteds,
            (.header = "searchsorted", .meaning = "SearchSorted, for one number in one row.",
             .support = kSearchable.NotOn950(), .odd_const = "outInt32 right"),
            (In, sortedSequence), (Number, self), (Flag, outInt32), (Flag, right),
            (OptionalIn, sorter, Takes({DType::kI64})), (Out, out, Takes(kIndices))) {
  RequireRank(sortedSequence, 1, 1);
  StoreInsertionPoints(sortedSequence, self, outInt32, right, sorter, Single(out, 1));
}

}  // namespace foothill::ops
