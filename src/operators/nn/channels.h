// What the batch norms share, whose statistics are those of a channel.
#pragma once

#include "operators/schema/checks.h"

namespace foothill::ops {

struct Channels {
  explicit Channels(const Tensor& input) : rank(input.rank()) {
    const bool are_last = input.format == ACL_FORMAT_NHWC || input.format == ACL_FORMAT_NDHWC;
    if (rank == 5 && !are_last) RequireFormat(input, ACL_FORMAT_NCDHW);
    axis = are_last ? rank - 1 : 1;
    extent = input.extent(axis);
    others = AllAxes(input) ^ OneAxis(axis);
    count = static_cast<double>(input.size()) / static_cast<double>(extent);
  }

  // A value for each channel, beside the input.
  Value Of(const Tensor& values) const {
    RequireShape(values, {extent});
    return Widened(OnAxis(values, axis, rank));
  }
  Value OrElse(const Tensor& values, double otherwise) const {
    return values.missing ? Constant(otherwise, DType::kF32) : Of(values);
  }

  size_t rank;
  size_t axis;
  int64_t extent;
  AxisSet others;
  double count;
};

// `mean` is that of the gradient, and `slope` that of gradient * centred * rstd^2.
inline Value BatchNormInputGradient(const Value& gradient, const Value& centred, const Value& rstd,
                                    const Value& weight, const Value& mean, const Value& slope) {
  return (gradient - mean - centred * slope) * (rstd * weight);
}

}  // namespace foothill::ops
