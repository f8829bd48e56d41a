// Operators that put elements in order.
#include "operators/schema/declare.h"

namespace foothill::ops {

// Unlike most, it has bfloat16 on every line, and on the A2 fewer types than on the older ones.
constexpr Support Sortable(DTypeSet dtypes) {
  const DTypeSet all = dtypes + kWideUnsigned;
  return Takes(dtypes, kWideUnsigned).With(Profile::k910, all).With(Profile::k310P, all);
}

static void StoreSorted(Call& call, const Tensor& self, int64_t dim, bool descends, const Tensor* values,
                        const Tensor& indices) {
  const size_t axis = AxisOf({"dim"}, dim, std::max<size_t>(self.rank(), 1));
  if (!Call::Result(indices, self.shape(), Fit::kExact)) return;
  const auto along = [axis](const View& view) { return view.AtLeast1d().WithAxisLast(axis); };
  const bool is_direct = values != nullptr && values->dtype == self.dtype;
  const View sorted = is_direct ? View(*values) : AddTemporary(call.plan(), self.dtype, self.shape());
  call.plan().Add(Sort{{along(self), along(sorted), along(indices)}, descends});
  if (values != nullptr && !is_direct) AddCopy(call.plan(), sorted, *values);
}

FH_OPERATOR(Sort,
            ("sort", "Sorts along `dim`, always stably. NaN is the greatest.",
             Sortable(kReals - kFloat64).OfAnyRank()),
            (In, self), (Flag, stable), (Int64, dim), (Flag, descending),
            (Out, valuesOut, Sortable(kReals).With(Profile::k950, kReals + kWideUnsigned - kFloat64)),
            (Out, indicesOut, Takes({DType::kI64}))) {
  Call::Result(valuesOut, self.shape(), Fit::kExact);
  StoreSorted(call, self, dim, descending, &valuesOut, indicesOut);
}

FH_OPERATOR(Argsort,
            ("argsort", "The indices that Sort gives.", Sortable(kReals - kFloat64 - kBool).OfAnyRank()),
            (In, self), (Int64, dim), (Flag, descending), (Out, out, Takes({DType::kI64}))) {
  StoreSorted(call, self, dim, descending, nullptr, out);
}

FH_OPERATOR(Topk,
            ("topk", "The first k that Sort gives, from the greatest if `largest`. They are always sorted.",
             Takes(kReals - kBool, kWideUnsigned)),
            (In, self), (Int64, k), (Int64, dim), (Flag, largest), (Flag, sorted), (Out, valuesOut),
            (Out, indicesOut, Takes({DType::kI64}))) {
  RequireSameDType(self, valuesOut);
  const View x = self.AtLeast1d();
  const size_t axis = AxisOf({"dim"}, dim, x.rank());
  FH_REQUIRE(0 <= k && k <= x.extent(axis), "k is {} but must be from 0 to {}", k, x.extent(axis));
  for (const Tensor* out : {&valuesOut, &indicesOut})
    RequireShape(Seen(*out, out->AtLeast1d()), x.Slice(axis, 0, k).shape());
  if (valuesOut.empty()) return;
  const auto along = [&](const View& view) { return view.AtLeast1d().WithAxisLast(axis); };
  call.plan().Add(Sort{{along(x), along(valuesOut), along(indicesOut)}, largest});
}

}  // namespace foothill::ops
