// Operators that combine elements along axes.
#include "ops/declare.h"

namespace foothill::ops {

FH_OPERATOR(ReduceSum,
            ("reduce_sum", "Converts to `dtype`, and sums over `dims`, or with none, over all axes.",
             Takes(kNumbers)),
            (In, self), (IntList, dims), (Flag, keepDims), (DataType, dtype), (Out, out)) {
  const DType summed = DTypeOf({"dtype"}, dtype);
  call.RequireSupported({"dtype"}, summed);
  const AxisSet axes = dims.empty() ? LastAxes(self.rank(), self.rank()) : AxesOf("dims", dims, self.rank());
  if (const auto to = ReducedOutput(out, self.shape(), axes, keepDims))
    StoreAnyKind(*to, Sum(As(self, summed), axes));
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
