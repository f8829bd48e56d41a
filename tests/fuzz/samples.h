// Arguments for the arithmetic operators, which is all that each needs for the tests in arithmetic.cc.
#pragma once

#include "fuzz/trial.h"

namespace foothill::test {

struct Sampler {
  Sample (*make)(Choices& choose, const ops::Operator& op);
  // Whether the layout may decide the order of a sum, and so its last bits.
  bool sums = false;
};
using Samplers = std::map<std::string_view, Sampler>;

// An elementwise operator needs no entry of its own.
Sampler SamplerOf(const ops::Operator& op);
// Those of layer_samples.cc.
Samplers LayerSamplers();

aclDataType AnyDTypeOf(Choices& choose, const ops::Operator& op);
// At times they are the very same view.
std::pair<Tensor, Tensor> InAndOut(Choices& choose, const Dims& shape, aclDataType dtype);
// A shape that broadcasts to this one.
Dims Thinned(Choices& choose, const Dims& shape);
// From -extent to below it. Nothing overlaps it.
Tensor IndicesInto(Choices& choose, int64_t extent, const Dims& shape, aclDataType dtype);

inline Tensor AtTimesNull(Choices& choose, Tensor tensor) {
  tensor.is_null |= choose.OneIn(3);
  return tensor;
}

}  // namespace foothill::test
