// Operators that read or write a diagonal.
#include "operators/schema/declare.h"

namespace foothill::ops {
namespace {

constexpr Support kOnDiagonals = Takes(kReals + kComplex64);

// It lies `offset` above the main one.
Value DiagonalAt(const Value& x, int64_t offset) {
  const int64_t axis = offset > 0 ? 1 : 0;
  const int64_t skipped = std::abs(std::clamp(offset, -x.extent(0), x.extent(1)));
  return Diagonal(Slice(x, axis, skipped, x.extent(axis) - skipped));
}

void StoreOnDiagonal(const Value& elements, int64_t offset, const Tensor& out) {
  FH_REQUIRE(-kMaxBytes < offset && offset < kMaxBytes, "diagonal is {}, which is too far out", offset);
  const int64_t side = elements.size() + std::abs(offset);
  RequireShape(out, {side, side});
  Store(out, Put(Zeros(out.shape(), elements.dtype), DiagonalAt(FlatIndices(out.shape()), offset), elements));
}

}  // namespace

FH_OPERATOR(Diag, ("A diagonal of a matrix, or the matrix that has a vector there.", kOnDiagonals),
            (In, self, Rank(1, 2)), (Int64, diagonal), (Out, out)) {
  if (self.rank() == 1) return StoreOnDiagonal(self, diagonal, out);
  Store(out, DiagonalAt(self, diagonal));
}

FH_OPERATOR(DiagFlat, ("The matrix that has all elements of self on a diagonal.", kOnDiagonals.NotOn950()),
            (In, self), (Int64, diagonal), (Out, out)) {
  StoreOnDiagonal(Flatten(self), diagonal, out);
}

FH_OPERATOR(
    InplaceFillDiagonal,
    ("Fills the main diagonal. With `wrap`, that of a tall matrix starts again after a gap of one row.",
     kOnDiagonals.NotOn910(), Torch("fill_diagonal_")),
    (InOut, selfRef, RankFrom(2)), (Number, fillValue), (Flag, wrap)) {
  const int64_t side = selfRef.extent(1);
  FH_REQUIRE(selfRef.rank() == 2 || std::ranges::count(selfRef.shape(), side) == std::ssize(selfRef.axes),
             "selfRef has shape {} but with over two axes, all must be as long", selfRef.shape());
  if (selfRef.empty()) return;
  const Place value = call.plan().AddConstant(fillValue.As(selfRef.dtype));
  int64_t step = 0;
  for (const Axis& axis : selfRef.axes) step += axis.stride;
  const int64_t rows = selfRef.extent(0);
  const int64_t whole = wrap ? rows / (side + 1) : 0;
  const int64_t period = whole > 0 ? (side + 1) * selfRef.axes[0].stride : 0;
  AddFill(call.plan(), value, {selfRef.origin, selfRef.dtype, {{whole, period}, {side, step}}});
  AddFill(
      call.plan(), value,
      {selfRef.origin + whole * period, selfRef.dtype, {{std::min(rows - whole * (side + 1), side), step}}});
}

}  // namespace foothill::ops
