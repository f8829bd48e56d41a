// Products of matrices and vectors.
#include "operators/schema/cube.h"
#include "operators/schema/declare.h"

namespace foothill::ops {

namespace {

Shape WithMatrix(Shape batch, int64_t rows, int64_t columns) {
  batch.push_back(rows);
  batch.push_back(columns);
  return batch;
}

// Such a product would spend its time in starting the kernel of Matmul, again and again.
bool IsManyShortSums(const Shape& result, int64_t depth) {
  const Ints matrix = Ints(result).last(2);
  const bool is_tiny = Size(matrix) <= 32 || std::ranges::min(matrix) == 1;
  return is_tiny && 0 < depth && depth <= 16 && Size(result) >= 4096;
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
    if (!IsManyShortSums(shape, depth))
      return AddProduct(plan, *a.BroadcastTo(WithMatrix(*batch, rows, depth)),
                        *b.BroadcastTo(WithMatrix(*batch, depth, columns)), to, precision);
    const Expr terms = AsCubeInput({*out.call, a.WithUnitAxes(a.rank(), 1)}, precision) *
                       AsCubeInput({*out.call, b.WithUnitAxes(b.rank() - 2, 1)}, precision);
    StoreAnyKind(Seen(out, to.WithUnitAxes(to.rank() - 1, 1)),
                 As(Sum(terms, AxisSet{1} << (to.rank() - 1)), precision.sums));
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
  const Tensor sums = Temporary(*out.call, DType::kF32, shape);
  MultiplyMatrices(left, right, sums, {CubePrecision(left, right, out, math).inputs});
  const auto times = [](const Expr& x, const Scalar& factor) {
    return factor.Real() == 1 ? x : Widened(x) * factor.Real();
  };
  Store(out, beta.Real() == 0 ? times(sums, alpha) : times(sums, alpha) + times(self, beta));
}

// The sum of a batch's products is one product, with the batch as a part of its depth.
void MultiplyAndAddBatch(const Tensor& self, const Tensor& left, const Tensor& right, const Scalar& beta,
                         const Scalar& alpha, const Tensor& out, int8_t math) {
  RequireRank(left, 3, 3);
  RequireRank(right, 3, 3);
  const int64_t batch = (left.extent(0) == 1 ? right : left).extent(0);
  const std::optional<View> a = left.BroadcastTo({batch, left.extent(1), left.extent(2)});
  const std::optional<View> b = right.BroadcastTo({batch, right.extent(1), right.extent(2)});
  FH_REQUIRE(b && left.extent(2) == right.extent(1),
             "batch1 has shape {} and batch2 has {}, which cannot be multiplied", left.shape(),
             right.shape());
  const int64_t depth = Size(std::array{batch, left.extent(2)});
  const auto as_matrix = [](const Tensor& tensor, const View& view, const Shape& shape) {
    const View flat =
        view.empty() ? View::Dense(view.origin, view.dtype, {0}) : AddFlattened(tensor.call->plan(), view);
    return Seen(tensor, flat.Unflatten(shape));
  };
  MultiplyAndAdd(self, as_matrix(left, a->WithAxisLast(0).WithAxisLast(1), {left.extent(1), depth}),
                 as_matrix(right, *b, {depth, right.extent(2)}), beta, alpha, out, 2, math);
}

// The same in any dtype, for a product that is an expression. A missing factor is 1.
void StoreScaledSum(const Tensor& self, const Expr& product, const std::optional<Scalar>& beta,
                    const std::optional<Scalar>& alpha, const Tensor& out) {
  FH_REQUIRE(self.BroadcastTo(product.form().shape()),
             "{} has shape {}, which does not broadcast to the product's {}", self.name, self.shape(),
             product.form().shape());
  const DType dtype = Promoted(self.dtype, product.dtype);
  const auto times = [&](const Expr& x, const std::optional<Scalar>& factor) {
    return factor ? x * ConstantOf(*self.call, *factor, dtype, dtype == DType::kBool) : x;
  };
  Store(out, beta && beta->Real() == 0 ? times(product, alpha) : times(product, alpha) + times(self, beta));
}

Expr OuterProduct(const Tensor& column, const Tensor& row) {
  RequireRank(column, 0, 1);
  RequireRank(row, 0, 1);
  return Seen(column, column.AtLeast1d().WithUnitAxes(1, 1)) * Seen(row, row.AtLeast1d());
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

FH_OPERATOR(InplaceBaddbmm,
            (.header = "baddbmm", .meaning = "Baddbmm, with selfRef as its out.", .support = Takes(kFloats),
             .odd_const = "selfRef"),
            (InOut, selfRef), (In, batch1), (In, batch2), (Number, beta), (Number, alpha),
            (Int8, cubeMathType)) {
  MultiplyAndAdd(selfRef, batch1, batch2, beta, alpha, selfRef, 3, cubeMathType);
}

FH_OPERATOR(Addbmm,
            ("addbmm", "beta * self + alpha * the sum of the products of two batches of matrices.",
             Takes(kFloats)),
            (In, self), (In, batch1), (In, batch2), (Number, beta), (Number, alpha), (Out, out),
            (Int8, cubeMathType)) {
  MultiplyAndAddBatch(self, batch1, batch2, beta, alpha, out, cubeMathType);
}

FH_OPERATOR(InplaceAddbmm, ("addbmm", "Addbmm, with selfRef as its out.", Takes(kFloats)), (InOut, selfRef),
            (In, batch1), (In, batch2), (Number, beta), (Number, alpha), (Int8, cubeMathType)) {
  MultiplyAndAddBatch(selfRef, batch1, batch2, beta, alpha, selfRef, cubeMathType);
}

FH_OPERATOR(Addmv, ("addmv", "beta * self + alpha * (mat vec).", Takes(kReals)), (In, self), (In, mat),
            (In, vec), (Number, alpha), (Number, beta), (Out, out, Takes(kReals - kBool)),
            (Int8, cubeMathType)) {
  RequireRank(mat, 2, 2);
  RequireShape(vec, {mat.extent(1)});
  const bool uses_cube = kFloats.contains(mat.dtype) && kFloats.contains(vec.dtype);
  const Tensor sums =
      Temporary(call, uses_cube ? DType::kF32 : Promoted(mat.dtype, vec.dtype), {mat.extent(0)});
  if (uses_cube) MultiplyMatrices(mat, vec, sums, {CubePrecision(mat, vec, out, cubeMathType).inputs});
  if (!uses_cube) StoreSum(Seen(sums, sums.WithUnitAxes(1, 1)), mat * vec);
  StoreScaledSum(self, sums, beta, alpha, out);
}

FH_UNARY(Addr,
         ("addr", "beta * self + alpha * the outer product of vec1 and vec2. A null factor is 1.",
          Takes(kReals).NotOn310P()),
         (In, vec1), (In, vec2), (OptionalNumber, betaOptional), (OptionalNumber, alphaOptional)) {
  StoreScaledSum(self, OuterProduct(vec1, vec2), betaOptional, alphaOptional, out);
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

FH_OPERATOR(Dot,
            ("dot", "The inner product of two vectors.",
             Takes(kFloats + DTypeSet{DType::kI32, DType::kI8, DType::kU8})),
            (In, self), (In, tensor), (Out, out)) {
  RequireRank(self, 1, 1);
  RequireAlike(self, {&tensor});
  StoreAlike(Single(out, 1), Sum(self * tensor, LastAxes(1, 1)));
}

FH_OPERATOR(LinalgCross,
            ("linalg_cross", "The cross product of the vectors along `dim`, whose length is 3.",
             Takes(kNumbers - kBool)),
            (In, self), (In, other), (Int64, dim), (Out, out)) {
  const std::optional<Shape> shape = Broadcast(self.shape(), other.shape());
  FH_REQUIRE(shape, "self has shape {}, which does not broadcast with other's {}", self.shape(),
             other.shape());
  RequireShape(out, *shape);
  const size_t axis = AxisOf({"dim"}, dim, out.rank());
  FH_REQUIRE(out.extent(axis) == 3, "the operands have shape {} but axis {} must have length 3", *shape,
             axis);
  const auto part = [&](const Tensor& x, int64_t i) {
    return Seen(x, x.BroadcastTo(*shape)->Slice(axis, i % 3, 1));
  };
  for (int64_t i = 0; i < 3; ++i)
    Store(part(out, i), part(self, i + 1) * part(other, i + 2) - part(self, i + 2) * part(other, i + 1));
}

}  // namespace foothill::ops
