// Triangles and diagonals of matrices.
#include "operators/schema/declare.h"

namespace foothill::ops {

namespace {

constexpr Support kAnyMatrix = Takes(kStandard - DTypeSet{DType::kC128} + DTypeSet{DType::kC32});

// For each row of the last two axes.
Expr ColumnOfDiagonal(Call& call, const Tensor& self, int64_t diagonal) {
  RequireRank(self, 2, kMaxRank);
  const int64_t rows = self.extent(self.rank() - 2);
  return Coordinate(call, {rows, 1}, 0) +
         static_cast<double>(std::clamp(diagonal, -rows, self.axes.back().extent));
}

// Solves in place, for a lower triangle. The second half takes off what the first gives, as one product.
void Substitute(Call& call, const View& a, const View& x,
                bool has_unit_diagonal) {  // NOLINT(misc-no-recursion)
  const size_t rows = x.rank() - 2;
  const int64_t size = x.extent(rows);
  call.builder().NextRound();
  if (size == 1 && !has_unit_diagonal) Store({x, {"xOut"}}, Expr(call, x) / Expr(call, a));
  if (size == 1) return;

  const int64_t half = size / 2;
  const View known = x.Slice(rows, 0, half);
  const View rest = x.Slice(rows, half, size - half);
  const View lower = a.Slice(rows, half, size - half);
  const View factors = lower.Slice(rows + 1, 0, half);
  Substitute(call, a.Slice(rows, 0, half).Slice(rows + 1, 0, half), known, has_unit_diagonal);
  call.builder().NextRound();
  Expr left(call, rest);
  if (half > 4) {
    left = left - KeptProduct(call, factors, known);
  } else {
    // A step costs more than so few terms do.
    for (int64_t i = 0; i < half; ++i)
      left = left - Expr(call, factors.Slice(rows + 1, i, 1)) * Expr(call, known.Slice(rows, i, 1));
  }
  Store({rest, {"xOut"}}, left);
  Substitute(call, lower.Slice(rows + 1, half, size - half), rest, has_unit_diagonal);
}

}  // namespace

FH_UNARY(Triu, ("triu", "self on and above `diagonal`, and 0 below it.", kAnyMatrix), (Int64, diagonal)) {
  const Expr first = ColumnOfDiagonal(call, self, diagonal);
  StoreAlike(out, Where(first > Coordinate(call, {self.axes.back().extent}, 0), 0, self));
}

FH_UNARY(Tril,
         (.header = "tril", .meaning = "self on and below `diagonal`, and 0 above it.",
          .support = kAnyMatrix.NotOn310P(), .odd_const = "selfRef"),
         (Int64, diagonal)) {
  const Expr last = ColumnOfDiagonal(call, self, diagonal);
  StoreAlike(out, Where(Coordinate(call, {self.axes.back().extent}, 0) > last, 0, self));
}

FH_OPERATOR(Trace, ("trace", "The sum of the diagonal. Integers are summed as int64.", Takes(kNumbers)),
            (In, self), (Out, out)) {
  RequireRank(self, 2, 2);
  const int64_t length = std::min(self.extent(0), self.extent(1));
  const int64_t stride = length > 1 ? self.axes[0].stride + self.axes[1].stride : 0;
  const Expr diagonal(call, {self.origin, self.dtype, {{length, stride}}});
  Store(Single(out, 1), Sum(IsWhole(self.dtype) ? As(diagonal, DType::kI64) : diagonal, LastAxes(1, 1)));
}

FH_OPERATOR(TriangularSolve,
            ("triangular_solve",
             "Solves A xOut = self, reading one triangle of A. mOut gets all of A, broadcast.",
             Takes(kComplex + kFloat64 + DTypeSet{DType::kF32}).NotOn310P()),
            (In, self), (In, A), (Flag, upper), (Flag, transpose), (Flag, unitriangular), (Out, xOut),
            (Out, mOut)) {
  for (const Tensor* other : {&A, &xOut, &mOut}) RequireSameDType(self, *other);
  RequireRank(self, 2, kMaxRank);
  RequireRank(A, 2, kMaxRank);
  const int64_t size = self.extent(self.rank() - 2);
  std::optional<Shape> shape =
      Broadcast(Ints(self.shape()).first(self.rank() - 2), Ints(A.shape()).first(A.rank() - 2));
  FH_REQUIRE(shape && A.extent(A.rank() - 2) == size && A.axes.back().extent == size,
             "A has shape {}, which is not that of square matrices for self's {}", A.shape(), self.shape());
  const size_t rows = shape->size();
  shape->push_back(size);
  shape->push_back(size);
  RequireShape(mOut, *shape);
  View a = *A.BroadcastTo(*shape);
  shape->back() = self.axes.back().extent;
  RequireShape(xOut, *shape);
  AddCopy(call.plan(), a, mOut);
  if (xOut.empty()) return;

  // An upper triangle is a lower one, read backwards.
  const View solution = AddTemporary(call.plan(), self.dtype, *shape);
  const bool is_backwards = upper != transpose;
  const auto in_order = [&](const View& view, size_t axis) {
    return is_backwards ? view.Slice(axis, size - 1, size, -1) : view;
  };
  if (transpose) a = a.WithAxisLast(rows);
  AddCopy(call.plan(), in_order(*self.BroadcastTo(*shape), rows), solution);
  Substitute(call, in_order(in_order(a, rows), rows + 1), solution, unitriangular);
  AddCopy(call.plan(), in_order(solution, rows), xOut);
}

}  // namespace foothill::ops
