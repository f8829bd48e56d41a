// Operators that count the elements in each bin.
#include "operators/schema/declare.h"

namespace foothill::ops {

FH_OPERATOR(Bincount,
            ("For each position of out, how many elements equal it, or the sum of their weights.",
             Takes(kIntegers), Torch("bincount")),
            (In, self, Rank(1)), (OptionalIn, weights, Takes(kReals - kBFloat16), SameShape("self")),
            (Int64, minlength), (Out, out, Takes(kIndices + kFloat64 + DTypeSet{DType::kF32}), Rank(1))) {
  FH_REQUIRE(0 <= minlength && minlength <= out.size(), "minlength is {} but must be from 0 to out's {}",
             minlength, out.size());
  const Value bins = Checked(AsType(self, DType::kI64), out.size());
  Store(out, Put(Zeros(out.shape(), out.dtype), bins, weights.missing ? 1 : Value(weights), Combiner::kSum));
}

FH_OPERATOR(Histc,
            ("How many elements fall into each of `bins` equal parts of min to max, or if those are equal, "
             "of the data's range.",
             Takes(kIntegers + kFloats - kBFloat16), Torch("histc")),
            (In, self), (Int64, bins, AtLeast(1)), (Number, min), (Number, max), (Out, out)) {
  FH_REQUIRE(min.Real() <= max.Real(), "the range is {} to {}, but max may not be below min", min.Real(),
             max.Real());
  RequireShape(out, {bins});
  // As in PyTorch, since the last bit may decide the bin.
  const Value x = IsIntegral(self.dtype) ? AsType(self, DType::kF64) : Widened(self);
  const bool is_given = min.Real() < max.Real();
  const Value least = is_given ? Constant(min, x.dtype) : Min(x, AllAxes(x));
  const Value most = is_given ? Constant(max, x.dtype) : Max(x, AllAxes(x));
  const auto parts = static_cast<double>(bins);
  const Value place = Where(Equal(least, most), parts / 2, (x - least) * parts / (most - least));
  const Value bin = Clamp(AsType(place, DType::kI64), 0, parts - 1);
  Store(out, Put(Zeros({bins}, DType::kI64), bin, (x >= least) & (x <= most), Combiner::kSum));
}

}  // namespace foothill::ops
