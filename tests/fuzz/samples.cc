#include "fuzz/samples.h"

#include <algorithm>

#include "fuzz/operators.h"

namespace foothill::test {
namespace {

aclDataType AnyDTypeOf(Choices& choose, const ops::Operator& op) {
  std::vector<aclDataType> dtypes = AllDTypes();
  std::erase_if(dtypes,
                [&](aclDataType dtype) { return !op.about.support.by_default.contains(*ToDType(dtype)); });
  return choose.OneIn(3) ? ACL_FLOAT : choose.OneOf(dtypes);
}

// At times they are the very same view.
std::pair<Tensor, Tensor> InAndOut(Choices& choose, const Dims& shape, aclDataType dtype) {
  const bool is_in_place = choose.OneIn(4);
  const Tensor in = is_in_place ? choose.Output(shape, dtype) : choose.Input(shape, dtype);
  return {in, is_in_place ? in : choose.Output(shape, dtype)};
}

Dims Thinned(Choices& choose, const Dims& shape) {
  if (choose.OneIn(2)) return shape;
  Dims source(shape.begin() + choose.Between(0, std::ssize(shape)), shape.end());
  for (int64_t& extent : source) extent = choose.OneIn(3) ? 1 : extent;
  return source;
}

Sample Elementwise(Choices& choose, const ops::Operator& op) {
  const aclDataType dtype = AnyDTypeOf(choose, op);
  const bool is_mixed = choose.OneIn(4);
  // Not every operator takes every mix, or complex numbers.
  if (is_mixed || Info(*ToDType(dtype)).kind == Kind::kComplex) choose.Spoil();
  const auto next_dtype = [&] { return is_mixed ? AnyDTypeOf(choose, op) : dtype; };
  const Dims shape = choose.Shape(0, 8);
  const auto [in, out] = InAndOut(choose, shape, dtype);
  Sample sample = {op.about.is_in_place ? out : in};
  for (const ops::Parameter& parameter : op.parameters.subspan(1)) {
    if (parameter.type == ops::Parameter::Type::kScalar) {
      sample.emplace_back(choose.AnyScalar(next_dtype()));
    } else if (parameter.role == ops::Parameter::Role::kInput) {
      sample.emplace_back(choose.Input(Thinned(choose, shape), next_dtype()));
    } else {
      sample.emplace_back(is_mixed ? choose.Output(shape, next_dtype()) : out);
    }
  }
  return sample;
}

int64_t AnyDim(Choices& choose, const Dims& shape) { return choose.Axis(std::ssize(AtLeast1d(shape))); }

Dims Reduced(Dims shape, const Dims& dims, bool keeps) {
  for (const int64_t dim : dims) Entry(shape, dim) = keeps ? 1 : INT64_MIN;
  std::erase(shape, INT64_MIN);
  return shape;
}

Sample ForReduceSum(Choices& choose, const ops::Operator& op) {
  const Tensor self = choose.Input(choose.Shape(0, 8), AnyDTypeOf(choose, op));
  const Dims dims = choose.Axes(self.rank(), choose.Between(0, self.rank()));
  const bool keeps = choose.OneIn(2);
  const Dims shape = Reduced(self.shape, dims.empty() ? choose.Axes(self.rank(), self.rank()) : dims, keeps);
  return {self, choose.MaybeHostile(dims), int64_t{keeps}, choose.MaybeHostile(self.dtype),
          choose.Output(shape, self.dtype)};
}

Sample ForArgMax(Choices& choose, const ops::Operator& op) {
  const Tensor self = choose.Input(choose.Shape(0, 8), AnyDTypeOf(choose, op));
  const int64_t dim = AnyDim(choose, self.shape);
  const bool keeps = choose.OneIn(2);
  return {self, dim, int64_t{keeps},
          choose.Output(Reduced(self.shape, {dim}, keeps), choose.OneIn(2) ? ACL_INT32 : ACL_INT64)};
}

// Cumsum has a dtype too.
Sample AlongAnAxis(Choices& choose, const ops::Operator& op) {
  const aclDataType dtype = AnyDTypeOf(choose, op);
  const auto [in, out] = InAndOut(choose, choose.Shape(0, 8), dtype);
  Sample sample = {in, AnyDim(choose, in.shape), out};
  if (op.parameters.size() > sample.size()) sample.insert(sample.end() - 1, choose.MaybeHostile(dtype));
  return sample;
}

Sample ForLayerNorm(Choices& choose, const ops::Operator& op) {
  const aclDataType dtype = AnyDTypeOf(choose, op);
  const auto [in, out] = InAndOut(choose, choose.Shape(1, 8), dtype);
  const int64_t rank = std::min(choose.Between(1, in.rank()), in.rank());
  const Dims row(in.shape.end() - rank, in.shape.end());
  Dims kept = in.shape;
  std::fill(kept.end() - rank, kept.end(), 1);
  const auto optional = [&](Tensor tensor) {
    tensor.is_null |= choose.OneIn(3);
    return tensor;
  };
  return {in,
          choose.MaybeHostile(row),
          optional(choose.Input(row, dtype)),
          optional(choose.Input(row, dtype)),
          0.5,
          out,
          optional(choose.Output(kept, ACL_FLOAT)),
          optional(choose.Output(kept, dtype))};
}

Sample ForSort(Choices& choose, const ops::Operator& op) {
  const aclDataType dtype = AnyDTypeOf(choose, op);
  const auto [in, out] = InAndOut(choose, choose.Shape(0, 8), dtype);
  return {in,
          choose.Between(0, 1),
          AnyDim(choose, in.shape),
          choose.Between(0, 1),
          out,
          choose.Output(in.shape, ACL_INT64)};
}

Sample ForMatmul(Choices& choose, const ops::Operator& op) {
  Dims shape = choose.Shape(2, 5);
  const int64_t depth = choose.MaybeHostile(choose.Between(0, 4 * choose.scale()));
  const Dims batch(shape.begin(), shape.end() - std::min<int64_t>(std::ssize(shape), 2));
  Dims right = Thinned(choose, batch);
  right.insert(right.end(), {depth, Entry(shape, -1)});
  const Tensor self = choose.Input(With(shape, -1, depth), AnyDTypeOf(choose, op));
  const Tensor other = choose.Input(right, AnyDTypeOf(choose, op));
  return {self, other, choose.Output(choose.OneIn(8) ? Dims{SizeOf(shape)} : shape, AnyDTypeOf(choose, op)),
          choose.MaybeHostile(choose.Between(0, 4))};
}

// From -extent to below it. Nothing overlaps it.
Tensor IndicesInto(Choices& choose, int64_t extent, const Dims& shape, aclDataType dtype) {
  choose.KeepApart();
  Tensor indices = choose.Output(shape, dtype);
  choose.KeepApart();
  if (extent <= 0) choose.Spoil();
  if (!indices.FitsItsBlock() || indices.width() > 8 || SizeOf(indices.shape) > 1000) return indices;
  Dims values(SizeOf(indices.shape));
  for (int64_t& value : values) value = choose.Between(Times(extent, -1), Plus(extent, -1));
  values.back() = choose.MaybeHostile(values.back());
  indices.Assign(values);
  return indices;
}

Dims FewExtents(Choices& choose) {
  Dims shape(choose.Between(0, 2));
  for (int64_t& extent : shape) extent = choose.Between(1, 5);
  return shape;
}

Dims Replaced(Dims shape, int64_t axis, int64_t count, const Dims& extents) {
  if (axis + count > std::ssize(shape)) return extents;
  shape.erase(shape.begin() + axis, shape.begin() + axis + count);
  shape.insert(shape.begin() + axis, extents.begin(), extents.end());
  return shape;
}

Sample ForGatherV2(Choices& choose, const ops::Operator& op) {
  Dims shape = choose.Shape(1, 6);
  const int64_t axis = choose.Between(0, std::ssize(shape) - 1);
  const Tensor index =
      IndicesInto(choose, Entry(shape, axis), FewExtents(choose), choose.OneIn(2) ? ACL_INT32 : ACL_INT64);
  const Tensor self = choose.Input(shape, AnyDTypeOf(choose, op));
  return {self, choose.MaybeHostile(axis), index,
          choose.Output(Replaced(shape, axis, 1, index.shape), self.dtype)};
}

Sample ForIndexPut(Choices& choose, const ops::Operator& op) {
  Dims shape = choose.Shape(1, 6);
  const int64_t axis = choose.Between(0, std::ssize(shape) - 1);
  const int64_t count = choose.Between(1, std::min<int64_t>(std::ssize(shape) - axis, 2));
  const aclDataType dtype = AnyDTypeOf(choose, op);
  const bool is_mask = choose.OneIn(4);
  const Dims picked = is_mask ? Dims{1} : FewExtents(choose);
  Tensors indices(axis, Unbacked({0}, dtype));
  if (is_mask) indices.push_back(choose.Input({Entry(shape, axis)}, ACL_BOOL));
  for (int64_t i = 0; i < count && !is_mask; ++i)
    indices.push_back(IndicesInto(choose, Entry(shape, axis + i), picked, ACL_INT64));
  const Tensor self = choose.Output(shape, dtype);
  return {self, indices,
          choose.Input(Thinned(choose, Replaced(shape, axis, is_mask ? 1 : count, picked)), dtype),
          choose.Between(0, 1), int64_t{0}};
}

Sample ForNonzero(Choices& choose, const ops::Operator& op) {
  const Tensor self = choose.Input(choose.Shape(0, 8), AnyDTypeOf(choose, op));
  if (self.storage) {
    for (uint8_t& byte : self.storage->expected) byte = byte < 224 ? 0 : byte;
    self.storage->Upload();
  }
  const int64_t size = SizeOf(self.shape);
  Tensor out = choose.Output({Times(size, self.rank())}, ACL_INT64);
  if (out.strides != Dims{1}) choose.Spoil();
  return {self, out.With({size, self.rank()},
                         {Times(Entry(out.strides, 0), self.rank()), Entry(out.strides, 0)}, out.offset)};
}

}  // namespace

Sampler SamplerOf(const ops::Operator& op) {
  static const std::map<std::string_view, Sampler> samplers = {{"ArgMax", {ForArgMax}},
                                                               {"Cumsum", {AlongAnAxis, true}},
                                                               {"GatherV2", {ForGatherV2}},
                                                               {"IndexPutImpl", {ForIndexPut}},
                                                               {"LayerNorm", {ForLayerNorm, true}},
                                                               {"Matmul", {ForMatmul, true}},
                                                               {"Nonzero", {ForNonzero}},
                                                               {"ReduceSum", {ForReduceSum, true}},
                                                               {"Softmax", {AlongAnAxis, true}},
                                                               {"Sort", {ForSort}}};
  const auto found = samplers.find(op.short_name());
  return found != samplers.end() ? found->second : Sampler{Elementwise};
}

}  // namespace foothill::test
