// Operators that take matrices apart.
#include "operators/schema/declare.h"

namespace foothill::ops {

namespace {

View WithRowsLast(const View& matrices) { return matrices.WithAxisLast(matrices.rank() - 2); }

// The extents of each matrix.
struct Matrices {
  explicit Matrices(const Tensor& given) : self(given) {
    RequireRank(self, 2, kMaxRank);
    rows = self.extent(self.rank() - 2);
    columns = self.axes.back().extent;
  }

  int64_t least() const { return std::min(rows, columns); }
  // Gives the factor back.
  View Require(const Tensor& factor, int64_t its_rows, int64_t its_columns) const {
    RequireSameDType(self, factor);
    Shape shape = self.shape();
    shape[shape.size() - 2] = its_rows;
    shape.back() = its_columns;
    RequireShape(factor, shape);
    return factor;
  }

  const Tensor& self;
  int64_t rows;
  int64_t columns;
};

// `views` are those of a Factorize step, but in any layout and type, with rows before columns.
void AddFactors(Call& call, Factorize::Kind kind, const std::vector<View>& views) {
  Plan& plan = call.plan();
  const size_t rank = views[0].rank();
  if (views[0].empty()) {
    // Only a complete basis has elements, and any will do.
    for (const View& basis : views) {
      if (basis.empty()) continue;
      StoreAnyKind({basis, {"a factor"}}, Equal(Coordinate(call, basis.shape(), rank - 2),
                                                Coordinate(call, basis.shape(), rank - 1)));
    }
    return;
  }
  const int64_t batch = Size(Ints(views[0].shape()).first(rank - 2));
  Factorize step{kind, {}};
  std::vector<View> copies;
  for (const View& view : views) {
    const bool is_real =
        !kComplex.contains(views[0].dtype) || (kind == Factorize::Kind::kSvd && copies.size() == 1);
    const View& copy = copies.emplace_back(
        AddTemporary(plan, is_real ? DType::kF64 : DType::kC128, WithRowsLast(view).shape()));
    step.views.push_back(
        View::Dense(copy.origin, copy.dtype, {batch, copy.extent(rank - 2), copy.extent(rank - 1)}));
  }
  AddCopy(plan, WithRowsLast(views[0]), copies[0]);
  plan.Add(std::move(step));
  for (size_t i = 1; i < views.size(); ++i) AddCopy(plan, copies[i], WithRowsLast(views[i]));
}

}  // namespace

FH_OPERATOR(LinalgCholesky,
            ("linalg_cholesky",
             "As torch.linalg.cholesky. A matrix that is not positive definite is bad data.",
             Takes(kFloats - DTypeSet{DType::kF16}).Tolerating({DType::kF16}).NotOnOlder().NotOn950()),
            (In, self), (Flag, upper), (Out, out)) {
  const Matrices matrices(self);
  FH_REQUIRE(matrices.rows == matrices.columns, "self has shape {} but its matrices must be square",
             self.shape());
  RequireAlike(self, {&out});
  const auto as_lower = [&](const View& view) { return upper ? WithRowsLast(view) : view; };
  AddFactors(call, Factorize::Kind::kCholesky, {as_lower(self), as_lower(out)});
}

FH_OPERATOR(LinalgQr,
            ("linalg_qr", "As torch.linalg.qr. `mode` is 0 for reduced, 1 for complete or 2 for R alone.",
             Takes(kFloats - kBFloat16 + kFloat64 + kComplex).NotOn310P().NotOn950()),
            (In, self), (Int64, mode), (Out, Q), (Out, R)) {
  FH_REQUIRE(0 <= mode && mode <= 2, "mode is {} but must be 0, 1 or 2", mode);
  const Matrices matrices(self);
  const int64_t inner = mode == 1 ? matrices.rows : matrices.least();
  std::vector<View> views = {self, matrices.Require(R, inner, matrices.columns)};
  if (mode != 2) views.push_back(matrices.Require(Q, matrices.rows, inner));
  AddFactors(call, Factorize::Kind::kQr, views);
}

FH_OPERATOR(Svd,
            ("svd",
             "input = u diag(sigma) v^H. u and v are written only with computeUV. A matrix that is not "
             "finite gives NaN.",
             Takes(kComplex + kFloat64 + DTypeSet{DType::kF32}).NotOnOlder()),
            (In, input), (Flag, fullMatrices), (Flag, computeUV), (Out, sigma), (Out, u), (Out, v)) {
  const Matrices matrices(input);
  Shape shape = input.shape();
  shape.pop_back();
  shape.back() = matrices.least();
  RequireShape(sigma, shape);
  std::vector<View> views = {input, sigma.WithUnitAxes(sigma.rank(), 1)};
  if (computeUV) {
    views.push_back(matrices.Require(u, matrices.rows, fullMatrices ? matrices.rows : matrices.least()));
    views.push_back(
        matrices.Require(v, matrices.columns, fullMatrices ? matrices.columns : matrices.least()));
  }
  AddFactors(call, Factorize::Kind::kSvd, views);
}

}  // namespace foothill::ops
