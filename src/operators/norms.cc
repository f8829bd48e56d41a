// Operators that scale rows by their own statistics.
#include "operators/schema/declare.h"

namespace foothill::ops {

namespace {

// x * weight + bias, of which either may be missing.
Expr Affine(const Expr& x, const Tensor& weight, const Tensor& bias) {
  if (bias.missing) return weight.missing ? x : x * weight;
  return weight.missing ? x + bias : MultiplyAdd(x, weight, bias);
}

// Over the last `rank` axes.
Expr RowMean(const Expr& x, size_t rank) {
  const Shape shape = x.form().shape();
  return Sum(x, LastAxes(rank, shape.size())) / static_cast<double>(Size(Ints(shape).last(rank)));
}

struct Standardized {
  Expr value;
  Expr mean;
  Expr rstd;
};

Standardized Standardize(const Expr& input, size_t rank, double eps) {
  const Expr x = Widened(input);
  const Expr mean = x.form().empty() ? Sum(x, LastAxes(rank, x.form().rank())) : RowMean(x, rank);
  const Expr centred = x - mean;
  const Expr rstd = 1 / Sqrt(RowMean(centred * centred, rank) + eps);
  return {centred * rstd, mean, rstd};
}

// The gradient of Standardize, but for the factor rstd.
Expr Unstandardized(const Expr& gradient, const Expr& standard, size_t rank) {
  return gradient - RowMean(gradient, rank) - standard * RowMean(gradient * standard, rank);
}

// The channels of GroupNorm, as two axes. A row is then all but the first two.
struct Groups {
  Groups(const Tensor& x, int64_t samples, int64_t channels, int64_t positions, int64_t groups)
      : count(groups), row(x.rank() - 1) {
    RequireRank(x, 2, kMaxRank);
    const Shape shape = x.shape();
    FH_REQUIRE(samples == shape[0] && channels == shape[1] && positions == Size(Ints(shape).subspan(2)),
               "N, C and HxW are {}, {} and {} but {} has shape {}", samples, channels, positions, x.name,
               shape);
    FH_REQUIRE(count > 0 && channels % count == 0, "group is {} but must divide the {} channels", count,
               channels);
  }

  Tensor Of(Tensor tensor, size_t axis = 1) const {
    if (!tensor.missing) tensor.SplitAxis(axis, count, tensor.extent(axis) / count);
    return tensor;
  }
  Tensor OfChannels(const Tensor& tensor) const {
    return Of(Seen(tensor, tensor.WithUnitAxes(tensor.rank(), row - 1)), 0);
  }

  int64_t count;
  size_t row;
};

void RequireWeights(const Tensor& x, const Tensor& weights) {
  FH_CHECK(weights.missing || weights.dtype == x.dtype || weights.dtype == DType::kF32, kBadDType,
           "{} is {} but must be {}'s {} or float32", weights.name, weights.dtype, x.name, x.dtype);
}

// Gives the shape of a row of LayerNorm.
Shape RequireRow(const Tensor& input, Ints normalized, const Tensor& weight, const Tensor& bias) {
  const Shape shape = input.shape();
  const size_t rank = normalized.size();
  FH_REQUIRE(0 < rank && rank <= shape.size() && std::ranges::equal(Ints(shape).last(rank), normalized),
             "normalizedShape is {} but must be the last axes of input's {}", normalized, shape);
  Shape row;
  for (const int64_t extent : normalized) row.push_back(extent);
  for (const Tensor* given : {&weight, &bias}) {
    RequireWeights(input, *given);
    FH_REQUIRE(given->missing || given->HasShape(row), "{} has shape {} but normalizedShape is {}",
               given->name, given->shape(), row);
  }
  if (!weight.missing && !bias.missing) RequireSameDType(weight, bias);
  return row;
}

// A saved statistic, whatever its shape, beside the rows of the last `rank` axes of x.
Expr OfEachRow(const Tensor& saved, const Tensor& x, size_t rank) {
  Shape shape = x.shape();
  std::fill(shape.end() - rank, shape.end(), 1);
  FH_REQUIRE(saved.size() == Size(shape), "{} has shape {} but {} has {} rows", saved.name, saved.shape(),
             x.name, Size(shape));
  return Widened(Seen(saved, AddFlattened(x.call->plan(), saved).Unflatten(shape)));
}

// Gives the shape of x with the axes of gamma as 1.
Shape RequireGamma(const Tensor& x, const Tensor& gamma) {
  RequireWeights(x, gamma);
  Shape shape = x.shape();
  FH_CHECK(0 < gamma.rank() && gamma.rank() <= x.rank() &&
               std::ranges::equal(Ints(shape).last(gamma.rank()), gamma.shape()),
           ACLNN_ERR_INNER_TILING_ERROR, "gamma has shape {} but must have the last axes of {}'s {}",
           gamma.shape(), x.name, shape);
  std::fill(shape.end() - gamma.rank(), shape.end(), 1);
  return shape;
}

Expr InverseRms(const Expr& x, const Tensor& gamma, double epsilon) {
  return 1 / Sqrt(RowMean(x * x, gamma.rank()) + epsilon);
}

}  // namespace

FH_OPERATOR(
    LayerNorm,
    ("layer_norm",
     "(input - mean) * rstd * weight + bias, where rstd = 1 / sqrt(variance + eps), over the last axes.",
     Takes(kFloats).NotOn310P()),
    (In, input), (IntList, normalizedShape), (OptionalIn, weightOptional), (OptionalIn, biasOptional),
    (Double, eps), (Out, out), (OptionalOut, meanOutOptional), (OptionalOut, rstdOutOptional)) {
  const size_t rank = RequireRow(input, normalizedShape, weightOptional, biasOptional).size();
  const auto [value, mean, rstd] = Standardize(input, rank, eps);
  // With no rows, torch_npu gives the statistics the shape [0].
  if (mean.form().empty()) return Store(out, value);
  Store(
      {{out, Affine(value, weightOptional, biasOptional)}, {meanOutOptional, mean}, {rstdOutOptional, rstd}});
}

FH_OPERATOR(GroupNorm,
            ("group_norm",
             "LayerNorm of each of `group` parts of each sample's channels, with a gamma and a beta for each "
             "channel. meanOut and rstdOut are [N, group].",
             Takes(kFloats)),
            (In, self), (OptionalIn, gamma), (OptionalIn, beta), (Int64, N), (Int64, C), (Int64, HxW),
            (Int64, group), (Double, eps), (Out, out), (Out, meanOut), (Out, rstdOut)) {
  const Groups groups(self, N, C, HxW, group);
  for (const Tensor* written : {&out, &meanOut, &rstdOut}) {
    RequireSameDType(self, *written);
    RequireShape(*written, written == &out ? self.shape() : Shape{N, group});
  }
  for (const Tensor* given : {&gamma, &beta}) {
    RequireWeights(self, *given);
    RequireShape(*given, {C});
  }
  const size_t row = groups.row;
  const auto [value, mean, rstd] = Standardize(groups.Of(self), row, eps);
  Store({{groups.Of(out), Affine(value, groups.OfChannels(gamma), groups.OfChannels(beta))},
         {{meanOut.WithUnitAxes(2, row), meanOut.name}, mean},
         {{rstdOut.WithUnitAxes(2, row), rstdOut.name}, rstd}});
}

FH_OPERATOR(
    RmsNorm,
    (.header = "rms_norm",
     .meaning = "x * rstd * gamma, where rstd = 1 / sqrt(mean(x^2) + epsilon) over the axes of gamma.",
     .support = Takes(kFloats).NotOn910(), .odd_const = "yOut rstdOut"),
    (In, x), (In, gamma), (Double, epsilon), (Out, yOut), (Out, rstdOut, Takes({DType::kF32}))) {
  RequireSameDType(x, yOut);
  const Shape rows = RequireGamma(x, gamma);
  RequireShape(yOut, x.shape(), ACLNN_ERR_INNER_TILING_ERROR);
  const auto fits = [](const Axis& given, const Axis& whole) {
    return given.extent == 1 || given.extent == whole.extent;
  };
  FH_CHECK(rstdOut.rank() <= x.rank() &&
               std::equal(rstdOut.axes.begin(), rstdOut.axes.end(), x.axes.begin(), fits) &&
               rstdOut.size() == Size(rows),
           ACLNN_ERR_INNER_TILING_ERROR, "rstdOut has shape {} but the rows have {}", rstdOut.shape(), rows);
  if (rstdOut.empty()) return;
  FillReshaped(call.plan(), rstdOut, rows, [&](const View& to) {
    const Expr rstd = InverseRms(Widened(x), gamma, epsilon);
    Store({{yOut, x * rstd * gamma}, {{to, rstdOut.name}, rstd}});
  });
}

FH_OPERATOR(AddRmsNorm,
            ("add_rms_norm",
             "xOut = x1 + x2, and then RmsNorm of that. rstdOut may be null, and if it is, so may xOut.",
             Takes(kFloats).NotOn910()),
            (In, x1), (In, x2), (In, gamma), (Double, epsilon), (Out, yOut),
            (OptionalOut, rstdOut, Takes({DType::kF32})), (OptionalOut, xOut)) {
  FH_CHECK(rstdOut.missing || !xOut.missing, ACLNN_ERR_PARAM_NULLPTR, "xOut is null but rstdOut is not");
  RequireAlike(x1, {&x2, &yOut, &xOut});
  RequireShape(rstdOut, RequireGamma(x1, gamma), ACLNN_ERR_INNER_NULLPTR);
  const Expr sum = x1 + x2;
  const Expr x = Widened(sum);
  const Expr rstd = InverseRms(x, gamma, epsilon);
  Store({{yOut, x * rstd * gamma}, {rstdOut, rstd}, {xOut, sum}});
}

FH_OPERATOR(LayerNormBackward,
            ("layer_norm_backward", "The gradients of LayerNorm that outputMask asks for.", Takes(kFloats)),
            (In, gradOut), (In, input), (IntList, normalizedShape), (In, mean), (In, rstd),
            (OptionalIn, weightOptional), (OptionalIn, biasOptional), (BoolList, outputMask),
            (OptionalOut, gradInputOut), (OptionalOut, gradWeightOut), (OptionalOut, gradBiasOut)) {
  RequireAlike(input, {&gradOut});
  const Shape row = RequireRow(input, normalizedShape, weightOptional, biasOptional);
  const Tensor to_input = Wanted(outputMask, 0, gradInputOut, input.shape());
  const Expr scale = OfEachRow(rstd, input, row.size());
  const Expr standard = (Widened(input) - OfEachRow(mean, input, row.size())) * scale;
  const Expr gradient = Affine(Widened(gradOut), weightOptional, Tensor::Missing({}));
  Store({{to_input, Unstandardized(gradient, standard, row.size()) * scale}});
  StoreSum(Wanted(outputMask, 1, gradWeightOut, row), gradOut * standard);
  StoreSum(Wanted(outputMask, 2, gradBiasOut, row), Widened(gradOut));
}

FH_OPERATOR(GroupNormBackward,
            ("group_norm_backward", "The gradients of GroupNorm that outputMask asks for.",
             Takes(kFloats).NotOn310P()),
            (In, gradOut), (In, input), (In, mean), (In, rstd), (OptionalIn, gamma), (Int64, N), (Int64, C),
            (Int64, HxW), (Int64, group), (BoolList, outputMask), (OptionalOut, gradInput),
            (OptionalOut, gradGammaOut), (OptionalOut, gradBetaOut)) {
  const Groups groups(input, N, C, HxW, group);
  RequireAlike(input, {&gradOut});
  RequireShape(gamma, {C});
  const Tensor x = groups.Of(input);
  const Expr given = Widened(groups.Of(gradOut));
  const Expr scale = OfEachRow(rstd, x, groups.row);
  const Expr standard = (x - OfEachRow(mean, x, groups.row)) * scale;
  Store({{groups.Of(Wanted(outputMask, 0, gradInput, input.shape())),
          Unstandardized(Affine(given, groups.OfChannels(gamma), Tensor::Missing({})), standard, groups.row) *
              scale}});
  StoreSum(groups.OfChannels(Wanted(outputMask, 1, gradGammaOut, {C})), given * standard);
  StoreSum(groups.OfChannels(Wanted(outputMask, 2, gradBetaOut, {C})), given);
}

FH_OPERATOR(RmsNormGrad,
            (.header = "rms_norm_grad", .meaning = "The gradients of RmsNorm.",
             .support = Takes(kFloats).NotOn910(), .odd_const = "dxOut dgammaOut"),
            (In, dy), (In, x), (In, rstd, Takes({DType::kF32})), (In, gamma), (Out, dxOut),
            (Out, dgammaOut, Takes({DType::kF32}))) {
  RequireAlike(x, {&dy, &dxOut});
  RequireGamma(x, gamma);
  RequireShape(dgammaOut, gamma.shape());
  const Expr scale = OfEachRow(rstd, x, gamma.rank());
  const Expr scaled = x * scale;
  const Expr gradient = Widened(dy) * gamma;
  Store(dxOut, (gradient - scaled * RowMean(gradient * scaled, gamma.rank())) * scale);
  StoreSum(dgammaOut, dy * scaled);
}

}  // namespace foothill::ops
