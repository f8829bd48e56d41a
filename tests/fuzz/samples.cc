#include "fuzz/samples.h"

#include <algorithm>
#include <cmath>

#include "fuzz/operators.h"

namespace foothill::test {

aclDataType AnyDTypeOf(Choices& choose, const ops::Operator& op) {
  std::vector<aclDataType> dtypes = AllDTypes();
  std::erase_if(dtypes,
                [&](aclDataType dtype) { return !op.about.support.by_default.contains(*ToDType(dtype)); });
  return choose.OneIn(3) ? ACL_FLOAT : choose.OneOf(dtypes);
}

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

namespace {

template <int64_t kLeastRank>
Sample Elementwise(Choices& choose, const ops::Operator& op) {
  const aclDataType dtype = AnyDTypeOf(choose, op);
  const bool is_mixed = choose.OneIn(4);
  // Not every operator takes every mix, or complex numbers, and many make floats of integers.
  if (is_mixed || Info(*ToDType(dtype)).kind != Kind::kFloat) choose.Spoil();
  const auto next_dtype = [&] { return is_mixed ? AnyDTypeOf(choose, op) : dtype; };
  const Dims shape = choose.Shape(kLeastRank, 8);
  const auto [in, out] = InAndOut(choose, shape, dtype);
  Sample sample;
  bool is_first = true;
  for (const ops::Parameter& parameter : op.parameters) {
    if (parameter.type == ops::Parameter::Type::kScalar) {
      sample.emplace_back(choose.AnyScalar(next_dtype()));
    } else if (parameter.type == ops::Parameter::Type::kInteger) {
      sample.emplace_back(choose.MaybeHostile(choose.Between(-2, 2)));
    } else if (std::exchange(is_first, false)) {
      sample.emplace_back(parameter.role == ops::Parameter::Role::kInput ? in : out);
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

// Norm has an exponent where the others have a dtype.
Sample OverSomeAxes(Choices& choose, const ops::Operator& op) {
  const Tensor self = choose.Input(choose.Shape(0, 8), AnyDTypeOf(choose, op));
  const Dims dims = choose.Axes(self.rank(), choose.Between(0, self.rank()));
  const bool keeps = choose.OneIn(2);
  const Dims shape = Reduced(self.shape, dims.empty() ? choose.Axes(self.rank(), self.rank()) : dims, keeps);
  if (op.parameters[1].type == ops::Parameter::Type::kScalar)
    return {self, Scalar(ACL_DOUBLE, choose.OneOf<double>({0, 1, 2, 3, INFINITY, -INFINITY})),
            choose.MaybeHostile(dims), int64_t{keeps}, choose.Output(shape, self.dtype)};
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

Sample ForArgsort(Choices& choose, const ops::Operator& op) {
  const Tensor self = choose.Input(choose.Shape(0, 8), AnyDTypeOf(choose, op));
  return {self, AnyDim(choose, self.shape), choose.Between(0, 1), choose.Output(self.shape, ACL_INT64)};
}

Sample ForArange(Choices& choose, const ops::Operator& op) {
  const int64_t step = choose.MaybeHostile(choose.OneOf<int64_t>({-2, 1, 3}));
  return {Scalar(ACL_FLOAT, 0.5F), Scalar(ACL_INT64, Times(step, 9)), Scalar(ACL_INT64, step),
          choose.Output(choose.Shape(0, 8), AnyDTypeOf(choose, op))};
}

Sample ForIndexFill(Choices& choose, const ops::Operator& op) {
  const aclDataType dtype = AnyDTypeOf(choose, op);
  const auto [in, out] = InAndOut(choose, choose.Shape(0, 8), dtype);
  Dims shape = AtLeast1d(in.shape);
  const int64_t dim = AnyDim(choose, shape);
  const int64_t extent = std::min<int64_t>(Entry(shape, dim), 1000);
  Dims index(extent > 0 ? choose.Between(0, 5) : 0);
  for (int64_t& i : index) i = choose.Between(-extent, extent - 1);
  Sample sample = {op.about.is_in_place ? out : in, dim, choose.MaybeHostile(index), choose.AnyScalar(dtype)};
  if (!op.about.is_in_place) sample.emplace_back(out);
  return sample;
}

Sample ForTriangularSolve(Choices& choose, const ops::Operator& op) {
  const aclDataType dtype = AnyDTypeOf(choose, op);
  const int64_t batch = choose.Between(1, 3);
  const int64_t size = choose.Between(0, 9);
  const Dims shape = {batch, size, choose.Between(1, 4 * choose.scale())};
  const auto [in, out] = InAndOut(choose, shape, dtype);
  return {in,
          choose.Input(choose.OneIn(2) ? Dims{size, size} : Dims{batch, size, size}, dtype),
          choose.Between(0, 1),
          choose.Between(0, 1),
          choose.Between(0, 1),
          out,
          choose.Output({batch, size, size}, dtype)};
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
  static const Samplers samplers = [] {
    Samplers all = LayerSamplers();
    all.insert({{"Arange", {ForArange}},
                {"ArgMax", {ForArgMax}},
                {"Argsort", {ForArgsort}},
                {"Cumsum", {AlongAnAxis, true}},
                {"GatherV2", {ForGatherV2}},
                {"IndexFillTensor", {ForIndexFill}},
                {"IndexPutImpl", {ForIndexPut}},
                {"Mean", {OverSomeAxes, true}},
                {"Nonzero", {ForNonzero}},
                {"Norm", {OverSomeAxes, true}},
                {"ReduceSum", {OverSomeAxes, true}},
                {"Softmax", {AlongAnAxis, true}},
                {"Sort", {ForSort}},
                {"TriangularSolve", {ForTriangularSolve}},
                {"Tril", {Elementwise<2>}},
                {"Triu", {Elementwise<2>}}});
    return all;
  }();
  const auto found =
      samplers.find(op.short_name().substr(op.about.is_in_place ? std::string_view("Inplace").size() : 0));
  return found != samplers.end() ? found->second : Sampler{Elementwise<0>};
}

}  // namespace foothill::test
