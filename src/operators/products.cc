// Matrix products.
#include "ops/cube.h"
#include "ops/declare.h"

namespace foothill::ops {

namespace {

Shape WithMatrix(Shape batch, int64_t rows, int64_t columns) {
  batch.push_back(rows);
  batch.push_back(columns);
  return batch;
}

// As torch.matmul. `out` may have any shape of the right size.
void MultiplyMatrices(const Tensor& left, const Tensor& right, const Tensor& out,
                      Matmul::Precision precision) {
  const View a = left.WithUnitAxes(0, left.rank() == 1 ? 1 : 0);
  const View b = right.WithUnitAxes(1, right.rank() == 1 ? 1 : 0);
  const int64_t depth = a.axes.back().extent;
  const std::optional<Shape> batch =
      Broadcast(Ints(a.shape()).first(a.rank() - 2), Ints(b.shape()).first(b.rank() - 2));
  FH_REQUIRE(batch && b.extent(b.rank() - 2) == depth,
             "{} has shape {} and {} has {}, which cannot be multiplied", left.name, left.shape(), right.name,
             right.shape());
  const int64_t rows = a.extent(a.rank() - 2);
  const int64_t columns = b.axes.back().extent;
  const Shape shape = WithMatrix(*batch, rows, columns);
  FH_REQUIRE(Size(shape) == out.size(), "out has shape {} but the result has {} elements", out.shape(),
             Size(shape));
  if (out.empty()) return;
  Plan& plan = out.call->plan();
  FillReshaped(plan, out, shape, [&](const View& to) {
    AddProduct(plan, *a.BroadcastTo(WithMatrix(*batch, rows, depth)),
               *b.BroadcastTo(WithMatrix(*batch, depth, columns)), to, precision);
  });
}

// out = beta * self + alpha * (left right). With a beta of 0, self is not read.
void MultiplyAndAdd(const Tensor& self, const Tensor& left, const Tensor& right, const Scalar& beta,
                    const Scalar& alpha, const Tensor& out, size_t rank, int8_t math) {
  for (const Tensor* tensor : {&left, &right, &out}) RequireRank(*tensor, rank, rank);
  Shape shape = (left.extent(0) == 1 && rank == 3 ? right : left).shape();
  shape[rank - 2] = left.extent(rank - 2);
  shape.back() = right.axes.back().extent;
  RequireShape(out, shape);
  FH_REQUIRE(self.BroadcastTo(shape), "{} has shape {}, which does not broadcast to the product's {}",
             self.name, self.shape(), shape);
  const Tensor sums = Seen(out, AddTemporary(out.call->plan(), DType::kF32, shape));
  MultiplyMatrices(left, right, sums, {CubePrecision(left, right, out, math).inputs});
  const auto times = [](const Expr& x, const Scalar& factor) {
    return factor.Real() == 1 ? x : Widened(x) * factor.Real();
  };
  Store(out, beta.Real() == 0 ? times(sums, alpha) : times(sums, alpha) + times(self, beta));
}

}  // namespace

FH_OPERATOR(Addmm, ("addmm", "beta * self + alpha * (mat1 mat2).", Takes(kFloats)), (In, self), (In, mat1),
            (In, mat2), (Number, beta), (Number, alpha), (Out, out), (Int8, cubeMathType)) {
  MultiplyAndAdd(self, mat1, mat2, beta, alpha, out, 2, cubeMathType);
}

FH_OPERATOR(InplaceAddmm,
            (.header = "addmm", .meaning = "Sets selfRef to beta * selfRef + alpha * (mat1 mat2).",
             .support = Takes(kFloats), .odd_const = "selfRef"),
            (InOut, selfRef), (In, mat1), (In, mat2), (Number, beta), (Number, alpha), (Int8, cubeMathType)) {
  MultiplyAndAdd(selfRef, mat1, mat2, beta, alpha, selfRef, 2, cubeMathType);
}

FH_OPERATOR(Baddbmm, ("baddbmm", "Addmm of two batches of matrices.", Takes(kFloats)), (In, self),
            (In, batch1), (In, batch2), (Number, beta), (Number, alpha), (Out, out), (Int8, cubeMathType)) {
  MultiplyAndAdd(self, batch1, batch2, beta, alpha, out, 3, cubeMathType);
}

FH_OPERATOR(Matmul,
            ("matmul", "As torch.matmul, for ranks from 1 to 6. `out` may have any shape of the right size.",
             Takes(kFloats)),
            (In, self), (Weights, mat2), (Out, out), (Int8, cubeMathType)) {
  RequireRank(self, 1, 6);
  RequireRank(mat2, 1, 6);
  MultiplyMatrices(self, mat2, out, CubePrecision(self, mat2, out, cubeMathType, RoundsResult::kYes));
}

FH_OPERATOR(Mm, ("mm", "The product of two matrices.", Takes(kFloats)), (In, self), (Weights, mat2),
            (Out, out), (Int8, cubeMathType)) {
  RequireRank(self, 2, 2);
  RequireRank(mat2, 2, 2);
  RequireShape(out, {self.extent(0), mat2.extent(1)});
  MultiplyMatrices(self, mat2, out, CubePrecision(self, mat2, out, cubeMathType, RoundsResult::kYes));
}

FH_OPERATOR(BatchMatMul,
            ("batch_matmul",
             "The products of two batches of matrices. A batch of one serves every matrix of the other.",
             Takes(kFloats)),
            (In, self), (Weights, mat2), (Out, out), (Int8, cubeMathType)) {
  RequireRank(self, 3, 3);
  RequireRank(mat2, 3, 3);
  RequireShape(out, {(self.extent(0) == 1 ? mat2 : self).extent(0), self.extent(1), mat2.extent(2)});
  MultiplyMatrices(self, mat2, out, CubePrecision(self, mat2, out, cubeMathType));
}

FH_OPERATOR(Mv, ("mv", "The product of a matrix and a vector.", Takes(kFloats)), (In, self), (In, vec),
            (Out, out), (Int8, cubeMathType)) {
  RequireSameDType(self, vec);
  RequireSameDType(self, out);
  RequireRank(self, 2, 2);
  RequireRank(vec, 1, 1);
  RequireShape(out, {self.extent(0)});
  MultiplyMatrices(self, vec, out, CubePrecision(self, vec, out, cubeMathType));
}

}  // namespace foothill::ops
