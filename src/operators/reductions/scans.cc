// Operators that give the result so far at each element along an axis.
#include <bit>

#include "operators/schema/declare.h"

namespace foothill::ops {
namespace {

constexpr Support kMultipliable = Takes(kReals - kBool + kWideUnsigned).NotOnOlder().NotOn950();

Value Scanned(Combiner combiner, const Tensor& x, int64_t dim, DType dtype, const Tensor& out) {
  FH_CHECK(dtype == out.dtype, kBadDType, "out is {} but dtype is {}", out.dtype, dtype);
  return Cumulative(combiner, AsType(x, dtype), OneAxis(DimOf(x, dim)));
}

int64_t DimFromScalar(const Scalar& dim) {
  FH_CHECK(IsIntegral(dim.dtype), kBadDType, "{} is {} but must be an integer", dim.name, dim.dtype);
  return std::bit_cast<std::array<int64_t, 2>>(dim.As(DType::kI64))[0];
}

// The greatest so far, and its last index.
std::pair<Value, Value> Cummax(const Value& x, size_t axis) {
  const Value best = Cumulative(Combiner::kMax, x, OneAxis(axis));
  const Value leads = Maximum(x >= best, IsNan(x));
  return {best, Cumulative(Combiner::kMax, Where(leads, Coordinate(x.shape(), axis), 0), OneAxis(axis))};
}

}  // namespace

FH_OPERATOR(Cumsum,
            ("Converts to `dtype`, which must be out's, and gives the sums so far along `dim`.",
             Takes(kNumbers - kBool), Torch("cumsum")),
            (In, self, Takes(kStandard)), (Int64, dim), (DataType, dtype), (Out, out)) {
  Store(out, Scanned(Combiner::kSum, self, dim, dtype, out));
}

FH_OPERATOR(Cumprod, ("Cumsum, with products.", kMultipliable, Torch("cumprod"), OddConst("dtype")),
            (In, input, kMultipliable.Tolerating(kBool)), (Number, dim), (DataType, dtype), (Out, out)) {
  Store(out, Scanned(Combiner::kProduct, input, DimFromScalar(dim), dtype, out));
}

FH_OPERATOR(InplaceCumprod, ("Sets input to its products so far along `dim`.", kMultipliable), (InOut, input),
            (Number, dim)) {
  Store(input, Scanned(Combiner::kProduct, input, DimFromScalar(dim), input.dtype, input));
}

FH_OPERATOR(Cummax,
            ("The greatest element so far along `dim`, and its last index. NaN is the greatest.",
             Takes(kReals).NotOn310P().NotOn950(), Torch("_cummax_helper")),
            (In, self), (Int64, dim), (Out, valuesOut, AnyKind()), (Out, indicesOut, Takes(kIndices))) {
  const auto [values, indices] = Cummax(self, DimOf(self, dim));
  Store(valuesOut, values);
  Store(indicesOut, indices);
}

FH_OPERATOR(Cummin,
            ("The least element so far along `dim`, and its last index. NaN is the least.", Takes(kReals),
             Torch("_cummin_helper")),
            (In, self), (Int64, dim), (Out, valuesOut, AnyKind()), (Out, indicesOut, Takes(kIndices))) {
  const auto [values, indices] = Cummax(OrderReversed(self), DimOf(self, dim));
  Store(valuesOut, AsType(OrderReversed(values), self.dtype));
  Store(indicesOut, indices);
}

}  // namespace foothill::ops
