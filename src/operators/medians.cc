// Operators that pick an element by its place in sorted order. Equal elements keep the order that they had.
#include "operators/schema/declare.h"
#include "operators/schema/search.h"

namespace foothill::ops {

namespace {

constexpr Support kRankable = Takes(kIntegers + kFloats);

// Gives the place to pick in each sorted row, which has its NaNs last.
using PlaceInRow = std::function<Expr(const Tensor& sorted)>;

Expr CountOfNumbers(const Tensor& sorted) {
  return Kept(Sum(As(Equal(sorted, sorted), DType::kI64), LastAxes(1, sorted.rank())));
}

// The lower middle, or else the first NaN.
Expr PlaceOfMedian(const Tensor& sorted) {
  const int64_t length = sorted.axes.back().extent;
  const Expr numbers = CountOfNumbers(sorted);
  return Where(Equal(numbers, static_cast<double>(length)),
               IntegerOf(*sorted.call, (length - 1) / 2, DType::kI64), numbers);
}

Expr PlaceOfMedianOfNumbers(const Tensor& sorted) { return WholeQuotient(CountOfNumbers(sorted) - 1, 2); }

// The indices may be missing.
void StoreRanked(const Tensor& self, int64_t dim, bool keeps, const PlaceInRow& place, const Tensor& values,
                 const Tensor& indices) {
  RequireSameDType(self, values);
  const View x = self.AtLeast1d();
  const size_t axis = AxisOf({"dim"}, dim, x.rank());
  FH_REQUIRE(x.extent(axis) > 0, "self has shape {}, so there is nothing to pick along axis {}", self.shape(),
             axis);
  const auto by_row = [&](const Tensor& out) {
    const std::optional<Tensor> to = ReducedOutput(out, x.shape(), AxisSet{1} << axis, keeps);
    return to ? Seen(out, to->WithAxisLast(axis)) : Tensor::Missing(out.name);
  };
  const Tensor values_to = by_row(values);
  const Tensor indices_to = indices.missing ? indices : by_row(indices);
  if (self.empty()) return;
  const auto [sorted, order] = AddSorted(self.call->plan(), x.WithAxisLast(axis), false);
  const Expr places = place(Seen(self, sorted));
  Store({{values_to, AlongLastAxis(Seen(self, sorted), places).Read()},
         {indices_to, AlongLastAxis(Seen(self, order), places).Read()}});
}

void StoreRankedOfAll(const Tensor& self, const PlaceInRow& place, const Tensor& out) {
  Call& call = *self.call;
  if (!self.empty())
    return StoreRanked(Seen(self, AddFlattened(call.plan(), self)), 0, false, place, out,
                       Tensor::Missing({}));
  RequireSameDType(self, out);
  StoreAnyKind(Single(out), IntegerOf(call, 0, DType::kF32) / 0);
}

}  // namespace

FH_OPERATOR(Kthvalue,
            ("kthvalue", "The k-th least element along `dim`, from 1, and its position. NaN is the greatest.",
             Takes(kIntegers + kFloats, kWideUnsigned)),
            (In, self), (Int64, k), (Int64, dim), (Flag, keepdim), (Out, valuesOut),
            (Out, indicesOut, Takes({DType::kI64}))) {
  const View x = self.AtLeast1d();
  const int64_t length = x.extent(AxisOf({"dim"}, dim, x.rank()));
  FH_REQUIRE(1 <= k && k <= length, "k is {} but must be from 1 to {}", k, length);
  const auto place = [&](const Tensor& /*sorted*/) { return IntegerOf(call, k - 1, DType::kI64); };
  StoreRanked(self, dim, keepdim, place, valuesOut, indicesOut);
}

FH_OPERATOR(Median,
            ("median", "The lower middle of all elements. It is NaN if one is, or if there are none.",
             kRankable),
            (In, self), (Out, valuesOut)) {
  StoreRankedOfAll(self, PlaceOfMedian, valuesOut);
}

FH_OPERATOR(MedianDim,
            ("median", "The lower middle along `dim`, or else the first NaN, and its position.", kRankable),
            (In, self), (Int64, dim), (Flag, keepDim), (Out, valuesOut),
            (Out, indicesOut, Takes({DType::kI64}))) {
  StoreRanked(self, dim, keepDim, PlaceOfMedian, valuesOut, indicesOut);
}

FH_OPERATOR(NanMedian, ("median", "Median of the elements that are not NaN.", kRankable.NotOn310P()),
            (In, self), (Out, out)) {
  StoreRankedOfAll(self, PlaceOfMedianOfNumbers, out);
}

FH_OPERATOR(NanMedianDim, ("median", "MedianDim of the elements that are not NaN.", kRankable.NotOn310P()),
            (In, self), (Int64, dim), (Flag, keepDim), (Out, valuesOut),
            (Out, indicesOut, Takes({DType::kI64}))) {
  StoreRanked(self, dim, keepDim, PlaceOfMedianOfNumbers, valuesOut, indicesOut);
}

}  // namespace foothill::ops
