// Operators that scale rows by their own statistics.
#include "ops/declare.h"

namespace foothill::ops {

namespace {

// x * weight + bias, of which either may be missing.
Expr Affine(const Expr& x, const Tensor& weight, const Tensor& bias) {
  if (bias.missing) return weight.missing ? x : x * weight;
  return weight.missing ? x + bias : MultiplyAdd(x, weight, bias);
}

struct Standardized {
  Expr value;
  Expr mean;
  Expr rstd;
};

// Over the last `rank` axes.
Standardized Standardize(const Expr& input, size_t rank, double eps) {
  const Shape shape = input.form().shape();
  const AxisSet row = LastAxes(rank, shape.size());
  const auto count = static_cast<double>(Size(Ints(shape).last(rank)));
  const Expr x = Widened(input);
  const Expr mean = Sum(x, row) / std::max(count, 1.0);
  const Expr centred = x - mean;
  const Expr rstd = 1 / Sqrt(Sum(centred * centred, row) / count + eps);
  return {centred * rstd, mean, rstd};
}

void RequireWeights(const Tensor& x, const Tensor& weights) {
  FH_CHECK(weights.missing || weights.dtype == x.dtype || weights.dtype == DType::kF32, kBadDType,
           "{} is {} but must be {}'s {} or float32", weights.name, weights.dtype, x.name, x.dtype);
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
  return 1 / Sqrt(Sum(x * x, LastAxes(gamma.rank(), x.form().rank())) / static_cast<double>(gamma.size()) +
                  epsilon);
}

}  // namespace

FH_OPERATOR(Softmax, ("softmax", "exp(self), divided by its sum along `dim`.", Takes(kFloats + kFloat64)),
            (In, self), (Int64, dim), (Out, out)) {
  const AxisSet axis = AxisSetOf({"dim"}, dim, self.rank());
  const Expr x = Widened(self);
  const Expr powers = Exp(x - Max(x, axis));
  Store(out, powers * (1 / Sum(powers, axis)));
}

FH_OPERATOR(
    LayerNorm,
    ("layer_norm",
     "(input - mean) * rstd * weight + bias, where rstd = 1 / sqrt(variance + eps), over the last axes.",
     Takes(kFloats).NotOn310P()),
    (In, input), (IntList, normalizedShape), (OptionalIn, weightOptional), (OptionalIn, biasOptional),
    (Double, eps), (Out, out), (OptionalOut, meanOutOptional), (OptionalOut, rstdOutOptional)) {
  const Shape shape = input.shape();
  const size_t rank = normalizedShape.size();
  FH_REQUIRE(0 < rank && rank <= shape.size() && std::ranges::equal(Ints(shape).last(rank), normalizedShape),
             "normalizedShape is {} but must be the last axes of input's {}", normalizedShape, shape);
  for (const Tensor* given : {&weightOptional, &biasOptional}) {
    RequireWeights(input, *given);
    FH_REQUIRE(given->missing || std::ranges::equal(given->shape(), normalizedShape),
               "{} has shape {} but normalizedShape is {}", given->name, given->shape(), normalizedShape);
  }
  if (!weightOptional.missing && !biasOptional.missing) RequireSameDType(weightOptional, biasOptional);
  const auto [value, mean, rstd] = Standardize(input, rank, eps);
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
  RequireRank(self, 2, kMaxRank);
  const Shape shape = self.shape();
  FH_REQUIRE(N == shape[0] && C == shape[1] && HxW == Size(Ints(shape).subspan(2)),
             "N, C and HxW are {}, {} and {} but self has shape {}", N, C, HxW, shape);
  FH_REQUIRE(group > 0 && C % group == 0, "group is {} but must divide the {} channels", group, C);
  for (const Tensor* written : {&out, &meanOut, &rstdOut}) {
    RequireSameDType(self, *written);
    RequireShape(*written, written == &out ? shape : Shape{N, group});
  }
  for (const Tensor* given : {&gamma, &beta}) {
    RequireWeights(self, *given);
    RequireShape(*given, {C});
  }
  const auto grouped = [&](Tensor tensor, size_t axis, size_t more_axes = 0) {
    if (!tensor.missing) tensor.SplitAxis(axis, group, C / group);
    while (more_axes-- > 0) tensor.InsertAxis(tensor.rank());
    return tensor;
  };
  const size_t row = self.rank() - 1;
  const auto [value, mean, rstd] = Standardize(grouped(self, 1), row, eps);
  Store({{grouped(out, 1), Affine(value, grouped(gamma, 0, row - 1), grouped(beta, 0, row - 1))},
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
  for (const Tensor* alike : {&x2, &yOut, &xOut}) {
    if (!alike->missing) RequireSameDType(x1, *alike);
    RequireShape(*alike, x1.shape());
  }
  RequireShape(rstdOut, RequireGamma(x1, gamma), ACLNN_ERR_INNER_NULLPTR);
  const Expr sum = x1 + x2;
  const Expr x = Widened(sum);
  const Expr rstd = InverseRms(x, gamma, epsilon);
  Store({{yOut, x * rstd * gamma}, {rstdOut, rstd}, {xOut, sum}});
}

FH_OPERATOR(SoftmaxCrossEntropyWithLogits,
            (.header = "softmax_cross_entropy_with_logits",
             .meaning = "For each row, loss = -sum(labels * log(softmax(features))), and backprop = "
                        "softmax(features) - labels.",
             .support = Takes(kFloats), .odd_const = "labels"),
            (In, features), (In, labels), (Out, loss), (Out, backprop)) {
  RequireRank(features, 2, 2);
  RequireShape(labels, features.shape());
  RequireShape(loss, {features.extent(0)});
  const AxisSet row = LastAxes(1, 2);
  const Expr shifted = Widened(features) - Max(Widened(features), row);
  const Expr powers = Exp(shifted);
  const Expr sum = Sum(powers, row);
  Store({{backprop, powers / sum - labels},
         {{loss.WithUnitAxes(1, 1), loss.name}, Sum(labels * (Log(sum) - shifted), row)}});
}

}  // namespace foothill::ops
