// Operators that combine elements along axes.
#include <cmath>

#include "ops/declare.h"

namespace foothill::ops {

namespace {

AxisSet AxesOrAll(const char* name, Ints dims, size_t rank) {
  return dims.empty() ? LastAxes(rank, rank) : AxesOf(name, dims, rank);
}

Expr VectorNorm(const Expr& x, double p, AxisSet axes) {
  if (p == 2 || x.form().empty()) return Sqrt(Sum(x * x, axes));
  if (p == 1) return Sum(Abs(x), axes);
  if (p == 0) return Sum(1 - As(Equal(x, 0), x.dtype), axes);
  if (std::isinf(p)) return p > 0 ? Max(Abs(x), axes) : -Max(-Abs(x), axes);
  return Power(Sum(Power(Abs(x), p), axes), 1 / p);
}

}  // namespace

FH_OPERATOR(ReduceSum,
            ("reduce_sum", "Converts to `dtype`, and sums over `dims`, or with none, over all axes.",
             Takes(kNumbers)),
            (In, self), (IntList, dims), (Flag, keepDims), (DataType, dtype), (Out, out)) {
  const DType summed = DTypeOf({"dtype"}, dtype);
  call.RequireSupported({"dtype"}, summed);
  const AxisSet axes = AxesOrAll("dims", dims, self.rank());
  if (const auto to = ReducedOutput(out, self.shape(), axes, keepDims))
    StoreAnyKind(*to, Sum(As(self, summed), axes));
}

FH_OPERATOR(Mean,
            ("mean", "Converts to `dtype`, and averages over `dim`, or with none, over all axes.",
             Takes(kNumbers - kBool).Tolerating(kBool)),
            (In, self), (IntList, dim), (Flag, keepDim), (DataType, dtype), (Out, out)) {
  const DType averaged = DTypeOf({"dtype"}, dtype);
  call.RequireSupported({"dtype"}, averaged);
  const AxisSet axes = AxesOrAll("dim", dim, self.rank());
  const std::optional<Tensor> to = ReducedOutput(out, self.shape(), axes, keepDim);
  if (!to) return;
  const Expr x = As(self, averaged);
  const Expr sum =
      Info(averaged).kind < Kind::kFloat ? As(Sum(As(x, DType::kI64), axes), DType::kF64) : Sum(x, axes);
  const int64_t count = self.size() / to->size();
  StoreAnyKind(*to, As(sum / static_cast<double>(count), averaged));
}

FH_OPERATOR(Norm, ("norm", "The vector p-norm over `dim`, or with none, over all axes.", Takes(kFloats)),
            (In, self), (Number, pScalar), (IntList, dim), (Flag, keepdim), (Out, out)) {
  const AxisSet axes = AxesOrAll("dim", dim, self.rank());
  if (const auto to = ReducedOutput(out, self.shape(), axes, keepdim))
    Store(*to, VectorNorm(Widened(self), pScalar.Real(), axes));
}

FH_OPERATOR(ArgMax,
            ("argmax", "The position of the first greatest element along `dim`. NaN is the greatest.",
             Takes(kReals - kBool).Tolerating(kUInt16)),
            (In, self), (Int64, dim), (Flag, keepdim), (Out, out, Takes(kIndices))) {
  const size_t axis = AxisOf({"dim"}, dim, std::max<size_t>(self.rank(), 1));
  if (const auto to = ReducedOutput(out, self.shape(), AxisSet{1} << axis, keepdim))
    StoreIndexOfMax(*to, self, axis);
}

FH_OPERATOR(Cumsum,
            ("cumsum", "Converts to `dtype`, which must be out's, and gives the sums so far along `dim`.",
             Takes(kNumbers - kBool)),
            (In, self), (Int64, dim), (DataType, dtype), (Out, out)) {
  const DType summed = DTypeOf({"dtype"}, dtype);
  FH_CHECK(summed == out.dtype, kBadDType, "out is {} but dtype is {}", out.dtype, summed);
  const AxisSet axis = AxisSetOf({"dim"}, dim, self.rank());
  if (const auto to = Call::Result(out, self.shape(), Fit::kExact))
    StoreRunningSum(*to, As(self, summed), axis);
}

}  // namespace foothill::ops
