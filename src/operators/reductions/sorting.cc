// Operators that put elements in order.
#include "operators/schema/declare.h"

namespace foothill::ops {
namespace {

// Unlike most, it has bfloat16 on every line, and on the A2 fewer types than on the older ones.
constexpr Support Sortable(DTypeSet dtypes) {
  const DTypeSet all = dtypes + kWideUnsigned;
  return Takes(dtypes, kWideUnsigned).With(Profile::k910, all).With(Profile::k310P, all);
}

Sorted SortAlong(const Value& x, size_t axis, bool descends, int64_t most = INT64_MAX) {
  const auto [values, indices] = Sort(MoveAxis(AtLeastRank(x, 1), axis, -1), descends, most);
  return {MoveAxis(values, -1, axis), MoveAxis(indices, -1, axis)};
}

}  // namespace

FH_OPERATOR(Sort,
            ("Sorts along `dim`, always stably. NaN is the greatest.",
             Sortable(kReals - kFloat64).OfAnyRank(), Torch("sort")),
            (In, self), FH_UNUSED(Flag, stable, "every sort here is stable"), (Int64, dim),
            (Flag, descending),
            (Out, valuesOut, Sortable(kReals).With(Profile::k950, kReals + kWideUnsigned - kFloat64),
             SameShape("self"), AnyKind()),
            (Out, indicesOut, Takes({DType::kI64}), SameShape("self"))) {
  const auto [values, indices] = SortAlong(self, DimOf(self, dim), descending);
  Store(valuesOut, ShapedLike(valuesOut, values));
  Store(indicesOut, ShapedLike(indicesOut, indices));
}

FH_OPERATOR(Argsort, ("The indices that Sort gives.", Sortable(kReals - kFloat64 - kBool).OfAnyRank()),
            (In, self), (Int64, dim), (Flag, descending),
            (Out, out, Takes({DType::kI64}), SameShape("self"))) {
  Store(out, ShapedLike(out, SortAlong(self, DimOf(self, dim), descending).indices));
}

FH_OPERATOR(Topk,
            ("The first k that Sort gives, from the greatest if `largest`. They are always sorted.",
             Takes(kReals - kBool, kWideUnsigned), Torch("topk")),
            (In, self), (Int64, k), (Int64, dim), (Flag, largest),
            FH_UNUSED(Flag, sorted, "they are always sorted"), (Out, valuesOut, SameDType("self")),
            (Out, indicesOut, Takes({DType::kI64}))) {
  const size_t axis = DimOf(self, dim);
  const int64_t length = self.AtLeast1d().extent(axis);
  FH_REQUIRE(0 <= k && k <= length, "k is {} but must be from 0 to {}", k, length);
  const auto [values, indices] = SortAlong(self, axis, largest, k);
  Store(valuesOut, valuesOut.rank() == 0 && self.rank() <= 1 ? ShapedLike(valuesOut, values) : values);
  Store(indicesOut, indicesOut.rank() == 0 && self.rank() <= 1 ? ShapedLike(indicesOut, indices) : indices);
}

}  // namespace foothill::ops
