// Operators that scale rows by their own statistics.
#include "ops/declare.h"

namespace foothill::ops {

// x * weight + bias, of which either may be missing.
static Expr Affine(const Expr& x, const Tensor& weight, const Tensor& bias) {
  if (bias.missing) return weight.missing ? x : x * weight;
  return weight.missing ? x + bias : MultiplyAdd(x, weight, bias);
}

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
     Takes(kFloats).NotListedFor(Profile::k310P)),
    (In, input), (IntList, normalizedShape), (OptionalIn, weightOptional), (OptionalIn, biasOptional),
    (Double, eps), (Out, out), (OptionalOut, meanOutOptional), (OptionalOut, rstdOutOptional)) {
  const Shape shape = input.shape();
  const size_t rank = normalizedShape.size();
  FH_REQUIRE(0 < rank && rank <= shape.size() && std::ranges::equal(Ints(shape).last(rank), normalizedShape),
             "normalizedShape is {} but must be the last axes of input's {}", normalizedShape, shape);
  for (const Tensor* given : {&weightOptional, &biasOptional}) {
    if (given->missing) continue;
    FH_CHECK(given->dtype == input.dtype || given->dtype == DType::kF32, kBadDType,
             "{} is {} but must be input's {} or float32", given->name, given->dtype, input.dtype);
    FH_REQUIRE(std::ranges::equal(given->shape(), normalizedShape),
               "{} has shape {} but normalizedShape is {}", given->name, given->shape(), normalizedShape);
  }
  if (!weightOptional.missing && !biasOptional.missing) RequireSameDType(weightOptional, biasOptional);

  const AxisSet row = LastAxes(rank, shape.size());
  const auto count = static_cast<double>(Size(normalizedShape));
  const Expr x = Widened(input);
  const Expr mean = Sum(x, row) / std::max(count, 1.0);
  const Expr centred = x - mean;
  const Expr rstd = 1 / Sqrt(Sum(centred * centred, row) / count + eps);
  Store({{out, Affine(centred * rstd, weightOptional, biasOptional)},
         {meanOutOptional, mean},
         {rstdOutOptional, rstd}});
}

}  // namespace foothill::ops
