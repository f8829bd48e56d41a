// Operators that put elements in order.
#include "ops/declare.h"

namespace foothill::ops {

// Unlike most, it has bfloat16 on every line, and on the A2 fewer types than on the older ones.
constexpr Support Sortable(DTypeSet dtypes) {
  const DTypeSet all = dtypes + kWideUnsigned;
  return Takes(dtypes, kWideUnsigned).With(Profile::k910, all).With(Profile::k310P, all);
}

FH_OPERATOR(Sort,
            ("sort", "Sorts along `dim`, always stably. NaN is the greatest.", Sortable(kReals - kFloat64)),
            (In, self), (Flag, stable), (Int64, dim), (Flag, descending),
            (Out, valuesOut, Sortable(kReals).With(Profile::k950, kReals + kWideUnsigned - kFloat64)),
            (Out, indicesOut, Takes({DType::kI64}))) {
  const size_t axis = AxisOf({"dim"}, dim, std::max<size_t>(self.rank(), 1));
  Call::Result(indicesOut, self.shape(), Fit::kExact);
  if (!Call::Result(valuesOut, self.shape(), Fit::kExact)) return;
  const auto along = [axis](const View& view) { return view.AtLeast1d().WithAxisLast(axis); };
  const bool converts = valuesOut.dtype != self.dtype;
  const View values = converts ? AddTemporary(call.plan(), self.dtype, self.shape()) : View(valuesOut);
  call.plan().Add(Sort{{along(self), along(values), along(indicesOut)}, descending});
  if (converts) AddCopy(call.plan(), values, valuesOut);
}

}  // namespace foothill::ops
