// Operators that combine elements along axes.
#include "operators/schema/declare.h"

namespace foothill::ops {

namespace {

using Fold = Expr (*)(const Expr& x, AxisSet axes);

void StoreExtreme(Fold extreme, const Tensor& self, AxisSet axes, bool keeps, const Tensor& out) {
  const std::optional<Tensor> to = ReducedOutput(out, self.shape(), axes, keeps);
  if (to && !self.empty()) StoreAnyKind(*to, extreme(self, axes));
}

void StorePositionOfMax(const Expr& x, int64_t dim, bool keeps, const Tensor& out) {
  const Shape shape = x.form().shape();
  const size_t axis = AxisOf({"dim"}, dim, std::max<size_t>(shape.size(), 1));
  if (const auto to = ReducedOutput(out, shape, AxisSet{1} << axis, keeps)) StoreIndexOfMax(*to, x, axis);
}

void StoreBothExtremes(const Tensor& self, AxisSet axes, bool keeps, const Tensor& least,
                       const Tensor& greatest) {
  StoreExtreme(Min, self, axes, keeps, least);
  StoreExtreme(Max, self, axes, keeps, greatest);
}

// Converts to `dtype` first.
void StoreFolded(Fold fold, const Expr& x, aclDataType dtype, AxisSet axes, bool keeps, const Tensor& out) {
  const DType folded = DTypeOf({"dtype"}, dtype);
  x.call->RequireSupported({"dtype"}, folded);
  if (const auto to = ReducedOutput(out, x.form().shape(), axes, keeps))
    StoreAnyKind(*to, fold(As(x, folded), axes));
}

// The variance, or its root. The mean may be missing. In float32 the sums would overflow long before these
// do.
void StoreSpread(const Tensor& self, Ints dims, int64_t correction, bool keeps, bool takes_root,
                 const Tensor& out, const Tensor& mean_out = Tensor::Missing({})) {
  const AxisSet axes = AxesOrAll("dim", dims, self.rank());
  const std::optional<Tensor> to = ReducedOutput(out, self.shape(), axes, keeps);
  if (!to) return;
  const auto count = static_cast<double>(self.size()) / static_cast<double>(to->size());
  const Tensor mean = Kept(Sum(As(self, DType::kF64), axes) / count);
  const Expr centred = self - mean;
  const Expr variance = Sum(centred * centred, axes) / std::max(count - static_cast<double>(correction), 0.0);
  Store(*to, takes_root ? Sqrt(variance) : variance);
  if (!mean_out.missing) Store(*ReducedOutput(mean_out, self.shape(), axes, keeps), mean);
}

}  // namespace

FH_OPERATOR(ReduceSum,
            ("reduce_sum", "Converts to `dtype`, and sums over `dims`, or with none, over all axes.",
             Takes(kNumbers)),
            (In, self), (IntList, dims), (Flag, keepDims), (DataType, dtype), (Out, out)) {
  StoreFolded(Sum, self, dtype, AxesOrAll("dims", dims, self.rank()), keepDims, out);
}

FH_OPERATOR(ReduceNansum,
            ("reduce_nansum", "ReduceSum, with 0 for each NaN.", Takes(kReals - kFloat64).NotOnOlder()),
            (In, self), (IntList, dim), (Flag, keepDim), (DataType, dtype), (Out, out)) {
  StoreFolded(Sum, Where(Equal(self, self), self, 0), dtype, AxesOrAll("dim", dim, self.rank()), keepDim,
              out);
}

FH_OPERATOR(Prod,
            (.header = "prod", .meaning = "Converts to `dtype`, and multiplies all elements.",
             .support = Takes(kNumbers), .odd_const = "dtype"),
            (In, self), (DataType, dtype), (Out, out)) {
  StoreFolded(Product, self, dtype, AxesOrAll("dim", {}, self.rank()), false, out);
}

FH_OPERATOR(ProdDim,
            (.header = "prod", .meaning = "Converts to `dtype`, and multiplies along `dim`.",
             .support = Takes(kNumbers), .odd_const = "dtype"),
            (In, self), (Int64, dim), (Flag, keepDim), (DataType, dtype), (Out, out)) {
  StoreFolded(Product, self, dtype, AxisSetOf({"dim"}, dim, self.rank()), keepDim, out);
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
  const Expr sum = IsWhole(averaged) ? As(Sum(As(x, DType::kI64), axes), DType::kF64) : Sum(x, axes);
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
  StorePositionOfMax(self, dim, keepdim, out);
}

FH_OPERATOR(ArgMin,
            ("argmin", "The position of the first least element along `dim`. NaN is the least.",
             Takes(kReals - kBool)),
            (In, self), (Int64, dim), (Flag, keepdim), (Out, out, Takes(kIndices))) {
  StorePositionOfMax(Reversed(self), dim, keepdim, out);
}

FH_OPERATOR(MaxDim,
            ("max_dim", "The greatest element along `dim`, and its position.",
             Takes(kBool + kFloats + DTypeSet{DType::kI64}, kIndices)),
            (In, self), (Int64, dim), (Flag, keepdim), (Out, out), (Out, indices, Takes(kIndices))) {
  StoreExtreme(Max, self, AxisSetOf({"dim"}, dim, self.rank()), keepdim, out);
  StorePositionOfMax(self, dim, keepdim, indices);
}

FH_OPERATOR(MinDim,
            ("min_dim", "The least element along `dim`, and its position.",
             Takes(kBool + kFloats + DTypeSet{DType::kI64}, kIndices)),
            (In, self), (Int64, dim), (Flag, keepdim), (Out, out), (Out, indices, Takes(kIndices))) {
  StoreExtreme(Min, self, AxisSetOf({"dim"}, dim, self.rank()), keepdim, out);
  StorePositionOfMax(Reversed(self), dim, keepdim, indices);
}

FH_OPERATOR(Max, ("max", "The greatest of all elements.", Takes(kReals)), (In, self), (Out, out)) {
  StoreExtreme(Max, self, AxesOrAll("dim", {}, self.rank()), false, out);
}

FH_OPERATOR(Min, ("min", "The least of all elements.", Takes(kReals)), (In, self), (Out, out)) {
  StoreExtreme(Min, self, AxesOrAll("dim", {}, self.rank()), false, out);
}

FH_OPERATOR(Amax, ("amax", "The greatest element over `dim`, or with none, over all axes.", Takes(kReals)),
            (In, self), (IntList, dim), (Flag, keepDim), (Out, out)) {
  StoreExtreme(Max, self, AxesOrAll("dim", dim, self.rank()), keepDim, out);
}

FH_OPERATOR(Amin, ("amin", "The least element over `dim`, or with none, over all axes.", Takes(kReals)),
            (In, self), (IntList, dim), (Flag, keepDim), (Out, out)) {
  StoreExtreme(Min, self, AxesOrAll("dim", dim, self.rank()), keepDim, out);
}

FH_OPERATOR(Aminmax, ("aminmax", "Amin and Amax.", Takes(kReals)), (In, self), (IntList, dim),
            (Flag, keepDim), (Out, minOut), (Out, maxOut)) {
  StoreBothExtremes(self, AxesOrAll("dim", dim, self.rank()), keepDim, minOut, maxOut);
}

FH_OPERATOR(AminmaxAll, ("aminmax_all", "Min and Max.", Takes(kReals).NotOn310P()), (In, self), (Out, minOut),
            (Out, maxOut)) {
  StoreBothExtremes(self, AxesOrAll("dim", {}, self.rank()), false, minOut, maxOut);
}

FH_OPERATOR(AminmaxDim,
            (.header = "aminmax_dim", .meaning = "Amin and Amax, along one axis.",
             .support = Takes(kReals).NotOn310P(), .odd_const = "dim"),
            (In, self), (Int64, dim), (Flag, keepDim), (Out, minOut), (Out, maxOut)) {
  StoreBothExtremes(self, AxisSetOf({"dim"}, dim, self.rank()), keepDim, minOut, maxOut);
}

FH_OPERATOR(Any, ("any", "Whether some element over `dim` is not zero.", Takes(kReals)), (In, self),
            (IntList, dim), (Flag, keepdim), (Out, out, Takes(kBool).Tolerating({DType::kU8}))) {
  const AxisSet axes = AxesOrAll("dim", dim, self.rank());
  if (const auto to = ReducedOutput(out, self.shape(), axes, keepdim))
    Store(*to, Max(As(self, DType::kBool), axes));
}

FH_OPERATOR(All, ("all", "Whether no element over `dim` is zero.", Takes(kReals)), (In, self), (IntList, dim),
            (Flag, keepdim), (Out, out, Takes({DType::kBool, DType::kU8}))) {
  const AxisSet axes = AxesOrAll("dim", dim, self.rank());
  if (const auto to = ReducedOutput(out, self.shape(), axes, keepdim)) Store(*to, Not(Max(Not(self), axes)));
}

FH_OPERATOR(LinalgVectorNorm,
            ("linalg_vector_norm", "Converts to `dtype`, and then is Norm.", Takes(kFloats).NotOn310P()),
            (In, self), (Number, ord), (IntList, dims), (Flag, keepDims), (DataType, dtype), (Out, out)) {
  const DType computed = DTypeOf({"dtype"}, dtype);
  call.RequireSupported({"dtype"}, computed);
  const AxisSet axes = AxesOrAll("dims", dims, self.rank());
  if (const auto to = ReducedOutput(out, self.shape(), axes, keepDims))
    Store(*to, VectorNorm(Widened(As(self, computed)), ord.Real(), axes));
}

FH_OPERATOR(Std,
            ("std", "The standard deviation over `dim`. Its divisor is the count less `correction`.",
             Takes(kFloats)),
            (In, self), (OptionalIntList, dim), (Int64, correction), (Flag, keepdim), (Out, out)) {
  StoreSpread(self, dim, correction, keepdim, true, out);
}

FH_OPERATOR(StdMeanCorrection, ("std_mean_correction", "Std, and the mean.", Takes(kFloats).NotOn310P()),
            (In, self), (OptionalIntList, dim), (Int64, correction), (Flag, keepdim), (Out, stdOut),
            (Out, meanOut)) {
  StoreSpread(self, dim, correction, keepdim, true, stdOut, meanOut);
}

FH_OPERATOR(VarCorrection, ("var", "The square of Std.", Takes(kFloats)), (In, self), (OptionalIntList, dim),
            (Int64, correction), (Flag, keepdim), (Out, out)) {
  StoreSpread(self, dim, correction, keepdim, false, out);
}

FH_OPERATOR(VarMean, ("var_mean", "The square of Std, and the mean.", Takes(kFloats).NotOn310P()), (In, self),
            (OptionalIntList, dim), (Int64, correction), (Flag, keepdim), (Out, varOut), (Out, meanOut)) {
  StoreSpread(self, dim, correction, keepdim, false, varOut, meanOut);
}

FH_OPERATOR(LogSumExp,
            ("logsumexp", "log(sum(exp(self))) over `dim`, with no overflow.", Takes(kReals - kFloat64)),
            (In, self), (IntList, dim), (Flag, keepDim), (Out, out, Takes(kFloats))) {
  const AxisSet axes = AxesOrAll("dim", dim, self.rank());
  const std::optional<Tensor> to = ReducedOutput(out, self.shape(), axes, keepDim);
  if (!to) return;
  const Expr x = As(self, DType::kF32);
  const Expr greatest = Max(x, axes);
  const Tensor shift = Kept(Where(kInfinity > Abs(greatest), greatest, 0));
  Store(*to, shift + Log(Sum(Exp(x - shift), axes)));
}

}  // namespace foothill::ops
