// Triangles and diagonals of matrices.
#include "operators/schema/declare.h"

namespace foothill::ops {
namespace {

constexpr Support kAnyMatrix = Takes(kStandard - DTypeSet{DType::kC128} + DTypeSet{DType::kC32});

// For each row of the last two axes.
Value ColumnOfDiagonal(const Value& x, int64_t diagonal) {
  return Coordinate({x.extent(-2), 1}, 0) + std::clamp(diagonal, -x.extent(-2), x.extent(-1));
}

// Solves `size` rows of x from `begin` on, for a lower triangle. Their second half takes off what the first
// gives, as one matmul.
Value Substitute(const Value& a, Value x, int64_t begin, int64_t size,
                 bool has_unit_diagonal) {  // NOLINT(misc-no-recursion)
  const int64_t half = size / 2;
  const Value factors = Slice(Slice(a, -2, begin + half, size - half), -1, begin, std::max<int64_t>(half, 1));
  if (size == 1) return has_unit_diagonal ? x : PutSlice(x, -2, begin, Slice(x, -2, begin, 1) / factors);
  x = Substitute(a, x, begin, half, has_unit_diagonal);
  const Value known = Slice(x, -2, begin, half);
  Value rest = Slice(x, -2, begin + half, size - half);
  if (half > 4) {
    rest = rest - Matmul(factors, known);
  } else {
    // A step costs more than so few terms do.
    for (int64_t i = 0; i < half; ++i) rest = rest - Slice(factors, -1, i, 1) * Slice(known, -2, i, 1);
  }
  return Substitute(a, PutSlice(x, -2, begin + half, rest), begin + half, size - half, has_unit_diagonal);
}

// An upper triangle is a lower one, read backwards.
Value SolveTriangular(const Value& a, const Value& b, bool is_upper, bool has_unit_diagonal) {
  if (!is_upper) return Substitute(a, b, 0, a.extent(-1), has_unit_diagonal);
  return Contiguous(
      Flip(Substitute(Flip(Flip(a, -2), -1), Flip(b, -2), 0, a.extent(-1), has_unit_diagonal), -2));
}

}  // namespace

FH_OPERATOR(Triu,
            ("self on and above `diagonal`, and 0 below it.", kAnyMatrix, Torch("triu"), InPlace("triu_")),
            (In, self, RankFrom(2)), (Int64, diagonal), (Out, out, SameDType("self"))) {
  Store(out, Where(Arange(self.extent(-1)) < ColumnOfDiagonal(self, diagonal), 0, self));
}

FH_OPERATOR(Tril,
            ("self on and below `diagonal`, and 0 above it.", kAnyMatrix.NotOn310P(), Torch("tril"),
             InPlace("tril_"), OddConst("selfRef")),
            (In, self, RankFrom(2)), (Int64, diagonal), (Out, out, SameDType("self"))) {
  Store(out, Where(Arange(self.extent(-1)) > ColumnOfDiagonal(self, diagonal), 0, self));
}

FH_OPERATOR(Trace,
            ("The sum of the diagonal. Integers are summed as int64.", Takes(kNumbers), Torch("trace")),
            (In, self, Rank(2)), (Out, out)) {
  Store(out,
        ShapedLike(out, Sum(IsIntegral(self.dtype) ? AsType(Diagonal(self), DType::kI64) : Diagonal(self),
                            OneAxis(0))));
}

FH_OPERATOR(TriangularSolve,
            ("Solves A xOut = self, reading one triangle of A. mOut gets all of A, broadcast.",
             Takes(kComplex + kFloat64 + DTypeSet{DType::kF32}).NotOn310P(),
             Torch("linalg_solve_triangular triangular_solve")),
            (In, self, RankFrom(2)), (In, A, RankFrom(2), SameDType("self")), (Flag, upper),
            (Flag, transpose), (Flag, unitriangular), (Out, xOut, SameDType("self")),
            (Out, mOut, SameDType("self"))) {
  const int64_t size = self.extent(-2);
  std::optional<Shape> shape =
      Broadcast(Ints(self.shape()).first(self.rank() - 2), Ints(A.shape()).first(A.rank() - 2));
  FH_REQUIRE(shape && A.extent(-2) == size && A.extent(-1) == size,
             "A has shape {}, which is not that of square matrices for self's {}", A.shape(), self.shape());
  shape->push_back(size);
  shape->push_back(size);
  const Value a = BroadcastTo(A, *shape);
  Store(mOut, a);
  shape->back() = self.extent(-1);
  RequireShape(xOut, *shape);
  if (xOut.empty()) return;
  Store(xOut, SolveTriangular(transpose ? SwapAxes(a, -2, -1) : a, BroadcastTo(self, *shape),
                              upper != transpose, unitriangular));
}

}  // namespace foothill::ops
