// Convolution, as a matmul with the windows of the input laid side by side.
#pragma once

#include "operators/images/windows.h"

namespace foothill::ops {

// Windows slide over an image, and each of them gives one pixel of the features. Both are [samples, channels,
// pixels...]. A transposed convolution goes from the features to the image. A bias may be missing.
struct Convolution {
  Value ToFeatures(const Value& image, const Value& weight, const Value& bias, DType dtype) const;
  // These two are float32.
  Value ToImage(const Value& gradient, const Value& weight, const Value& bias) const;
  Value ToWeight(const Value& image, const Value& gradient) const;

  int64_t filters() const { return weight_shape[0] / groups; }  // In a group.
  int64_t depth() const { return Size(Ints(weight_shape).subspan(1)); }

  Windows windows;
  int64_t groups;
  Precision precision;
  Shape image_shape;
  Shape weight_shape;
  Shape features;
};

// One with few filters for the height of its kernel, such as a depthwise one. Copying its whole windows would
// take far longer than the matmul, so only those of single rows are copied. The windows of a row of features
// are then a run of those, which overlaps the next run.
bool IsThin(const Convolution& convolution);
// In float32, as [samples, groups, filters, pixels...].
Value ThinConvolution(const Convolution& convolution, const Value& image, const Value& weight);

}  // namespace foothill::ops
