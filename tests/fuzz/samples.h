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
// Each has its file: layer_samples.cc and so on.
Samplers LayerSamplers();
Samplers GradientSamplers();
Samplers VectorSamplers();
Samplers ImageSamplers();
Samplers IndexSamplers();

// Calls visit(tensor, parameter) on each that is not null or empty.
template <class Visit>
void ForEachTensor(const ops::Operator& op, Sample& sample, Visit visit) {
  for (size_t i = 0; i < sample.size(); ++i) {
    std::span<Tensor> tensors;
    if (auto* one = std::get_if<Tensor>(&sample[i])) tensors = {one, 1};
    if (auto* list = std::get_if<Tensors>(&sample[i])) tensors = *list;
    for (Tensor& tensor : tensors) {
      if (!tensor.is_null && SizeOf(tensor.shape) != 0) visit(tensor, op.parameters[i]);
    }
  }
}

aclDataType AnyDTypeOf(Choices& choose, const ops::Operator& op);
// At times they are the very same view.
std::pair<Tensor, Tensor> InAndOut(Choices& choose, const Dims& shape, aclDataType dtype);
// A shape that broadcasts to this one.
Dims Thinned(Choices& choose, const Dims& shape);
// From -extent to below it. Nothing overlaps it.
Tensor IndicesInto(Choices& choose, int64_t extent, const Dims& shape, aclDataType dtype,
                   bool may_wrap = true);
inline Tensor PositionsIn(Choices& choose, int64_t extent, const Dims& shape) {
  return IndicesInto(choose, extent, shape, ACL_INT32, false);
}

inline Tensor AtTimesNull(Choices& choose, Tensor tensor) {
  tensor.is_null |= choose.OneIn(3);
  return tensor;
}

// A shape, its last few axes, and the shape with those as 1.
struct Rows {
  explicit Rows(Choices& choose) : whole(choose.Shape(1, 8)), kept(whole) {
    const int64_t rank = std::min(choose.Between(1, std::ssize(whole)), std::ssize(whole));
    row.assign(whole.end() - rank, whole.end());
    std::fill(kept.end() - rank, kept.end(), 1);
  }

  Dims whole;
  Dims kept;
  Dims row;
};

inline Tensor Absent() {
  Tensor tensor = Unbacked({0});
  tensor.is_null = true;
  return tensor;
}

inline Tensor InFormat(Tensor tensor, aclFormat format) {
  if (tensor.format == ACL_FORMAT_ND) tensor.format = format;
  return tensor;
}

// Some axes of windows, of which at least one fits.
struct Images {
  explicit Images(Choices& choose, int64_t most_dilation = 1, int axes = 2) {
    for (int axis = 0; axis < axes; ++axis) {
      kernel.push_back(choose.Between(1, 3));
      stride.push_back(choose.Between(1, 3));
      dilation.push_back(choose.Between(1, most_dilation));
      padding.push_back(choose.Between(0, kernel.back() / 2));
      const int64_t reach = (kernel.back() - 1) * dilation.back() + 1;
      in.push_back(reach + choose.Between(0, axes == 2 ? 3 + choose.scale() : 3));
      out.push_back((in.back() + 2 * padding.back() - reach) / stride.back() + 1);
    }
  }

  Tensor In(Choices& choose, aclDataType dtype) const {
    return InFormat(choose.Input(in, dtype), ACL_FORMAT_NCHW);
  }
  Tensor Out(Choices& choose, aclDataType dtype) const {
    return InFormat(choose.Output(out, dtype), ACL_FORMAT_NCHW);
  }

  Dims kernel, stride, dilation, padding;
  Dims in = {2, 2};
  Dims out = in;
};

}  // namespace foothill::test
