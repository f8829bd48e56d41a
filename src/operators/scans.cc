// Operators that give the result so far at each position along an axis.
#include "operators/schema/declare.h"

namespace foothill::ops {

namespace {

constexpr Support kMultipliable = Takes(kReals - kBool + kWideUnsigned).NotOnOlder().NotOn950();

void StoreScanned(Combiner combiner, const Tensor& self, int64_t dim, DType dtype, const Tensor& out) {
  FH_CHECK(dtype == out.dtype, kBadDType, "out is {} but dtype is {}", out.dtype, dtype);
  const AxisSet axis = AxisSetOf({"dim"}, dim, self.rank());
  if (const auto to = Call::Result(out, self.shape(), Fit::kExact))
    StoreRunning(combiner, *to, As(self, dtype), axis);
}

int64_t DimFromScalar(const Scalar& dim) {
  FH_CHECK(IsWhole(dim.dtype), kBadDType, "{} is {} but must be an integer", dim.name, dim.dtype);
  return std::bit_cast<std::array<int64_t, 2>>(dim.As(DType::kI64))[0];
}

void StoreRunningExtreme(const Tensor& self, int64_t dim, bool is_least, const Tensor& values,
                         const Tensor& indices) {
  const size_t axis = AxisOf({"dim"}, dim, std::max<size_t>(self.rank(), 1));
  const Expr x = is_least ? Reversed(self) : self;
  const Tensor best = KeptRunning(Combiner::kMax, x, AxisSet{1} << axis);
  StoreAnyKind(values, is_least ? As(Reversed(best), self.dtype) : best);
  RequireShape(indices, self.shape());
  const Expr leads = Maximum(x >= best, IsNan(x));
  StoreRunning(Combiner::kMax, indices, Where(leads, Coordinate(*self.call, self.shape(), axis), 0),
               AxisSet{1} << axis);
}

}  // namespace

FH_OPERATOR(Cumsum,
            ("cumsum", "Converts to `dtype`, which must be out's, and gives the sums so far along `dim`.",
             Takes(kNumbers - kBool)),
            (In, self, Takes(kStandard)), (Int64, dim), (DataType, dtype), (Out, out)) {
  StoreScanned(Combiner::kSum, self, dim, DTypeOf({"dtype"}, dtype), out);
}

FH_OPERATOR(Cumprod,
            (.header = "cumprod", .meaning = "Cumsum, with products.", .support = kMultipliable,
             .odd_const = "dtype"),
            (In, input, kMultipliable.Tolerating(kBool)), (Number, dim), (DataType, dtype), (Out, out)) {
  StoreScanned(Combiner::kProduct, input, DimFromScalar(dim), DTypeOf({"dtype"}, dtype), out);
}

FH_OPERATOR(InplaceCumprod, ("cumprod", "Sets input to its products so far along `dim`.", kMultipliable),
            (InOut, input), (Number, dim)) {
  StoreScanned(Combiner::kProduct, input, DimFromScalar(dim), input.dtype, input);
}

FH_OPERATOR(Cummax,
            ("cummax", "The greatest element so far along `dim`, and its last position. NaN is the greatest.",
             Takes(kReals).NotOn310P().NotOn950()),
            (In, self), (Int64, dim), (Out, valuesOut), (Out, indicesOut, Takes(kIndices))) {
  StoreRunningExtreme(self, dim, false, valuesOut, indicesOut);
}

FH_OPERATOR(Cummin,
            ("cummin", "The least element so far along `dim`, and its last position. NaN is the least.",
             Takes(kReals)),
            (In, self), (Int64, dim), (Out, valuesOut), (Out, indicesOut, Takes(kIndices))) {
  StoreRunningExtreme(self, dim, true, valuesOut, indicesOut);
}

}  // namespace foothill::ops
