// Operators that pick an element by its place in sorted order. Equal elements keep the order that they had.
#include <cmath>
#include <functional>

#include "operators/reductions/reduced.h"
#include "operators/schema/declare.h"

namespace foothill::ops {
namespace {

constexpr Support kRankable = Takes(kIntegers + kFloats);

// Gives the index to pick in each sorted row, which has its NaNs last.
using IndexInRow = std::function<Value(const Value& sorted)>;

Value CountOfNumbers(const Value& sorted) {
  return Sum(AsType(Equal(sorted, sorted), DType::kI64), LastAxes(sorted));
}

// The lower middle, or else the first NaN.
Value IndexOfMedian(const Value& sorted) {
  const Value numbers = CountOfNumbers(sorted);
  return Where(Equal(numbers, sorted.extent(-1)), Integer((sorted.extent(-1) - 1) / 2), numbers);
}

Value IndexOfNanMedian(const Value& sorted) { return TruncDivide(CountOfNumbers(sorted) - 1, 2); }

// The elements that are picked along an axis, which stays with extent 1, and their indices.
Sorted Ranked(const Value& x, size_t axis, const IndexInRow& index_in_row) {
  const auto [sorted, order] = Sort(MoveAxis(x, axis, -1));
  const Value index = index_in_row(sorted);
  return {MoveAxis(TakeAlongAxis(sorted, -1, index), -1, axis),
          MoveAxis(TakeAlongAxis(order, -1, index), -1, axis)};
}

void StoreRanked(const Tensor& self, int64_t dim, bool keeps, const IndexInRow& index_in_row,
                 const Tensor& values, const Tensor& indices) {
  const size_t axis = DimOf(self, dim);
  const Value x = AtLeastRank(self, 1);
  FH_REQUIRE(x.extent(axis) > 0, "self has shape {}, so there is nothing to pick along axis {}", self.shape(),
             axis);
  const Sorted picked = Ranked(x, axis, index_in_row);
  Store(values, ReducedFor(values, picked.values, OneAxis(axis), keeps));
  Store(indices, ReducedFor(indices, picked.indices, OneAxis(axis), keeps));
}

Value RankedOfAll(const Value& x, const IndexInRow& index_in_row) {
  return x.empty() ? AsType(Constant(0, DType::kF32) / 0, x.dtype)
                   : Ranked(Flatten(x), 0, index_in_row).values;
}

}  // namespace

FH_OPERATOR(Kthvalue,
            ("The k-th least element along `dim`, from 1, and its index. NaN is the greatest.",
             Takes(kIntegers + kFloats, kWideUnsigned), Torch("kthvalue")),
            (In, self), (Int64, k), (Int64, dim), (Flag, keepdim), (Out, valuesOut, SameDType("self")),
            (Out, indicesOut, Takes({DType::kI64}))) {
  const int64_t length = self.AtLeast1d().extent(DimOf(self, dim));
  FH_REQUIRE(1 <= k && k <= length, "k is {} but must be from 1 to {}", k, length);
  StoreRanked(
      self, dim, keepdim, [&](const Value& /*sorted*/) { return Integer(k - 1); }, valuesOut, indicesOut);
}

FH_OPERATOR(Median,
            ("The lower middle of all elements. It is NaN if one is, or if there are none.", kRankable,
             Torch("median")),
            (In, self), (Out, valuesOut, SameDType("self"))) {
  Store(valuesOut, ShapedLike(valuesOut, RankedOfAll(self, IndexOfMedian)));
}

FH_OPERATOR(MedianDim,
            ("The lower middle along `dim`, or else the first NaN, and its index.", kRankable,
             Header("median"), Torch("median")),
            (In, self), (Int64, dim), (Flag, keepDim), (Out, valuesOut, SameDType("self")),
            (Out, indicesOut, Takes({DType::kI64}))) {
  StoreRanked(self, dim, keepDim, IndexOfMedian, valuesOut, indicesOut);
}

FH_OPERATOR(NanMedian,
            ("Median of the elements that are not NaN.", kRankable.NotOn310P(), Header("median"),
             Torch("nanmedian")),
            (In, self), (Out, out, SameDType("self"))) {
  Store(out, ShapedLike(out, RankedOfAll(self, IndexOfNanMedian)));
}

FH_OPERATOR(NanMedianDim,
            ("MedianDim of the elements that are not NaN.", kRankable.NotOn310P(), Header("median"),
             Torch("nanmedian")),
            (In, self), (Int64, dim), (Flag, keepDim), (Out, valuesOut, SameDType("self")),
            (Out, indicesOut, Takes({DType::kI64}))) {
  StoreRanked(self, dim, keepDim, IndexOfNanMedian, valuesOut, indicesOut);
}

}  // namespace foothill::ops
