// Triangles and diagonals of matrices.
#include "ops/declare.h"

namespace foothill::ops {

namespace {

constexpr Support kAnyMatrix = Takes(kStandard - DTypeSet{DType::kC128} + DTypeSet{DType::kC32});

// For each row of the last two axes.
Expr ColumnOfDiagonal(Call& call, const Tensor& self, int64_t diagonal) {
  RequireRank(self, 2, kMaxRank);
  const int64_t rows = self.extent(self.rank() - 2);
  return Coordinate(call, {rows, 1}, 0) + static_cast<double>(std::clamp(diagonal, -rows, self.axes.back().extent));
}

}  // namespace

FH_UNARY(Triu, ("triu", "self on and above `diagonal`, and 0 below it.", kAnyMatrix), (Int64, diagonal)) {
  StoreAlike(out, Where(ColumnOfDiagonal(call, self, diagonal) > Coordinate(call, {self.axes.back().extent}, 0), 0, self));
}

FH_UNARY(Tril,
         (.header = "tril", .meaning = "self on and below `diagonal`, and 0 above it.",
          .support = kAnyMatrix.NotOn310P(), .odd_const = "selfRef"),
         (Int64, diagonal)) {
  StoreAlike(out, Where(Coordinate(call, {self.axes.back().extent}, 0) > ColumnOfDiagonal(call, self, diagonal), 0, self));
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

  // Substitution, a row at a time. An upper triangle is a lower one, read backwards.
  const View solution = AddTemporary(call.plan(), self.dtype, *shape);
  AddCopy(call.plan(), *self.BroadcastTo(*shape), solution);
  View x = solution;
  if (transpose) a = a.WithAxisLast(rows);
  if (upper != transpose) {
    a = a.Slice(rows, size - 1, size, -1).Slice(rows + 1, size - 1, size, -1);
    x = x.Slice(rows, size - 1, size, -1);
  }
  for (int64_t i = 0; i < size; ++i, call.builder().NextRound()) {
    const View column = a.Slice(rows + 1, i, 1);
    const View row = x.Slice(rows, i, 1);
    const View later = x.Slice(rows, i + 1, size - i - 1);
    if (!unitriangular) Store({row, xOut.name}, Expr(call, row) / Expr(call, column.Slice(rows, i, 1)));
    Store({later, xOut.name},
          Expr(call, later) - Expr(call, column.Slice(rows, i + 1, size - i - 1)) * Expr(call, row));
  }
  AddCopy(call.plan(), solution, xOut);
}

}  // namespace foothill::ops
