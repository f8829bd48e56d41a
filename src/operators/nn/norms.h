// The formulas that scale rows by their own statistics. Those keep the axes of a row, with extent 1.
#pragma once

#include "operators/schema/tensor.h"

namespace foothill::ops {

struct Normalized {
  Value value;
  Value mean;  // Missing for RmsNorm.
  Value rstd;
  Value variance;  // Missing for RmsNorm too.
};

// A row is the last `rank` axes. The weight and the bias may be missing.
Normalized LayerNorm(const Value& x, size_t rank, const Value& weight, const Value& bias, double epsilon);
// Its statistics are [samples, groups, 1...].
Normalized GroupNorm(const Tensor& x, int64_t groups, const Tensor& gamma, const Tensor& beta,
                     double epsilon);
// A row has the axes of gamma.
Normalized RmsNorm(const Value& x, const Value& gamma, double epsilon);

struct NormGradients {
  Value input;
  Value weight;  // These two are yet to be summed.
  Value bias;
};
// With no mean, they are those of RmsNorm.
NormGradients LayerNormGradients(const Value& gradient, const Value& x, size_t rank, const Value& mean,
                                 const Value& rstd, const Value& weight);

// Here the last two are summed.
NormGradients GroupNormGradients(const Value& gradient, const Tensor& x, int64_t groups, const Tensor& mean,
                                 const Tensor& rstd, const Tensor& gamma);
// GroupNorm again, from its saved statistics.
Value GroupNormed(const Tensor& x, int64_t groups, const Tensor& mean, const Tensor& rstd,
                  const Tensor& gamma, const Tensor& beta);

// A saved statistic, whatever its shape, beside its rows.
Value OfEachRow(const Tensor& saved, const Value& x, size_t rank);
// It must have the last axes of x.
void RequireGamma(const Tensor& x, const Tensor& gamma);

}  // namespace foothill::ops
