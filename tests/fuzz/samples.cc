#include "fuzz/samples.h"

#include <algorithm>
#include <cmath>

#include "fuzz/operators.h"

namespace foothill::test {

aclDataType AnyDTypeOf(Choices& choose, const ops::Operator& op) {
  std::vector<aclDataType> dtypes = AllDTypes();
  std::erase_if(dtypes,
                [&](aclDataType dtype) { return !op.about.support.by_default.contains(*ToDType(dtype)); });
  return choose.OneIn(3) && std::ranges::count(dtypes, ACL_FLOAT) > 0 ? ACL_FLOAT : choose.OneOf(dtypes);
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

Tensor IndicesInto(Choices& choose, int64_t extent, const Dims& shape, aclDataType dtype, bool may_wrap) {
  choose.KeepApart();
  Tensor indices = choose.Output(shape, dtype);
  choose.KeepApart();
  if (extent <= 0) choose.Spoil();
  if (!indices.FitsItsBlock() || indices.width() > 8 || SizeOf(indices.shape) > 1000) return indices;
  Dims values(SizeOf(indices.shape));
  for (int64_t& value : values) value = choose.Between(may_wrap ? Times(extent, -1) : 0, Plus(extent, -1));
  values.back() = choose.MaybeHostile(values.back());
  indices.Assign(values);
  return indices;
}

namespace {

// For a tensor that has dtypes of its own, such as a mask.
aclDataType Suiting(const ops::Parameter& parameter, aclDataType dtype) {
  if (!parameter.support || parameter.support->by_default.contains(*ToDType(dtype))) return dtype;
  return *std::ranges::find_if(AllDTypes(), [&](aclDataType other) {
    return parameter.support->by_default.contains(*ToDType(other));
  });
}

// The tensors have one shape, but that the later inputs may broadcast, and those named in `singles` have one
// element.
Sample Alike(Choices& choose, const ops::Operator& op, const Dims& shape, bool broadcasts,
             const std::set<std::string_view>& singles = {}) {
  using Type = ops::Parameter::Type;
  const aclDataType dtype = AnyDTypeOf(choose, op);
  const bool is_mixed = choose.OneIn(4);
  // Not every operator takes every mix, or complex numbers, and many make floats of integers.
  if (is_mixed || Info(*ToDType(dtype)).kind != Kind::kFloat) choose.Spoil();
  const auto next_dtype = [&] { return is_mixed ? AnyDTypeOf(choose, op) : dtype; };
  const auto pair = InAndOut(choose, shape, dtype);
  bool is_first = true;
  bool has_out = false;
  const auto tensor = [&](const ops::Parameter& parameter) {
    const bool is_read = parameter.role == ops::Parameter::Role::kInput;
    const aclDataType own = Suiting(parameter, is_first ? dtype : next_dtype());
    const Dims extents = singles.contains(parameter.name)     ? Dims{1}
                         : is_read && broadcasts && !is_first ? Thinned(choose, shape)
                                                              : shape;
    const bool is_paired = own == dtype && extents == shape;
    if (is_paired && is_read && std::exchange(is_first, false)) return pair.first;
    if (is_read) return choose.Input(extents, own);
    is_first = false;
    if (is_paired && !std::exchange(has_out, true)) return pair.second;
    if (parameter.role == ops::Parameter::Role::kUpdated) choose.KeepApart();
    return choose.Output(extents, own);
  };
  Sample sample;
  for (const ops::Parameter& parameter : op.parameters) {
    if (parameter.type == Type::kScalar) sample.emplace_back(choose.AnyScalar(next_dtype()));
    if (parameter.type == Type::kScalars) sample.emplace_back(std::vector{choose.AnyScalar(next_dtype())});
    if (parameter.type == Type::kInteger) sample.emplace_back(choose.MaybeHostile(choose.Between(0, 2)));
    if (parameter.type == Type::kReal) sample.emplace_back(0.5);
    if (parameter.type == Type::kText) sample.emplace_back(choose.OneIn(2) ? "none" : "tanh");
    if (parameter.type == Type::kTensor) sample.emplace_back(tensor(parameter));
    if (parameter.type == Type::kTensors) sample.emplace_back(Tensors{tensor(parameter)});
  }
  return sample;
}

template <int64_t kLeastRank>
Sample Elementwise(Choices& choose, const ops::Operator& op) {
  const bool takes_lists = op.parameters[0].type == ops::Parameter::Type::kTensors;
  return Alike(choose, op, choose.Shape(kLeastRank, 8), !takes_lists && op.short_name() != "ApplyAdamWV2",
               {"value", "scalars", "step", "foundInf", "invScale"});
}

// For an operator that refuses some values of its numbers.
Sample Choosy(Choices& choose, const ops::Operator& op) {
  Sample sample = Elementwise<0>(choose, op);
  for (auto& argument : sample) {
    if (auto* scalar = std::get_if<Scalar>(&argument); scalar != nullptr && choose.OneIn(2))
      *scalar = {ACL_FLOAT, 0.5F};
  }
  choose.Spoil();
  return sample;
}

Sample ForRandomIntegers(Choices& choose, const ops::Operator& op) {
  return {choose.Output(choose.Shape(0, 8), AnyDTypeOf(choose, op)), choose.MaybeHostile(int64_t{-3}),
          choose.MaybeHostile(int64_t{7}), choose.Extreme(), choose.Extreme()};
}

Sample OfSingles(Choices& choose, const ops::Operator& op) { return Alike(choose, op, {1}, false); }

// Its out has one element, unless its reduction is 0.
Sample ToSingle(Choices& choose, const ops::Operator& op) {
  Sample sample = Alike(choose, op, choose.Shape(0, 8), false, {"out", "result"});
  for (size_t i = 0; i < sample.size(); ++i) {
    if (std::string_view(op.parameters[i].name) == "reduction") sample[i] = choose.Between(1, 2);
  }
  return sample;
}

Sample ForSoftmaxBackward(Choices& choose, const ops::Operator& op) {
  Sample sample = Alike(choose, op, choose.Shape(1, 8), false);
  sample[2] = choose.Axis(std::get<Tensor>(sample[0]).rank());
  return sample;
}

int64_t AnyDim(Choices& choose, const Dims& shape) { return choose.Axis(std::ssize(AtLeast1d(shape))); }

Dims Reduced(Dims shape, const Dims& dims, bool keeps) {
  for (const int64_t dim : dims) Entry(shape, dim) = keeps ? 1 : INT64_MIN;
  std::erase(shape, INT64_MIN);
  return shape;
}

// Over one `dim`, over a list of them, or over all axes.
Sample Reducing(Choices& choose, const ops::Operator& op) {
  using Type = ops::Parameter::Type;
  const Tensor self = choose.Input(choose.Shape(0, 8), AnyDTypeOf(choose, op));
  const bool has_list = std::ranges::count(op.parameters, Type::kIntList, &ops::Parameter::type) > 0;
  const bool has_dim = op.parameters[1].type == Type::kInteger;
  const Dims dims = has_dim ? Dims{AnyDim(choose, self.shape)}
                            : choose.Axes(self.rank(), has_list ? choose.Between(0, self.rank()) : 0);
  const bool keeps = (has_list || has_dim) && choose.OneIn(2);
  const Dims shape = Reduced(self.shape, dims.empty() ? choose.Axes(self.rank(), self.rank()) : dims, keeps);
  Sample sample = {self};
  for (const ops::Parameter& parameter : op.parameters.subspan(1)) {
    if (parameter.type == Type::kScalar)
      sample.emplace_back(Scalar(ACL_DOUBLE, choose.OneOf<double>({0, 1, 2, 3, INFINITY, -INFINITY})));
    if (parameter.type == Type::kIntList) sample.emplace_back(choose.MaybeHostile(dims));
    if (parameter.type == Type::kInteger)
      sample.emplace_back(has_dim && sample.size() == 1 ? dims[0] : int64_t{keeps});
    if (parameter.type == Type::kDType) sample.emplace_back(choose.MaybeHostile(self.dtype));
    if (parameter.type == Type::kTensor)
      sample.emplace_back(choose.Output(shape, Suiting(parameter, self.dtype)));
  }
  return sample;
}

// Cumsum has a dtype too.
Sample AlongAnAxis(Choices& choose, const ops::Operator& op) {
  const aclDataType dtype = AnyDTypeOf(choose, op);
  const auto [in, out] = InAndOut(choose, choose.Shape(0, 8), dtype);
  Sample sample = {in, AnyDim(choose, in.shape), out};
  if (op.parameters.size() > sample.size()) sample.insert(sample.end() - 1, choose.MaybeHostile(dtype));
  return sample;
}

// Cumprod's dim is a scalar.
Sample ForCumprod(Choices& choose, const ops::Operator& op) {
  const auto [in, out] = InAndOut(choose, choose.Shape(0, 8), AnyDTypeOf(choose, op));
  const Scalar dim(ACL_INT64, AnyDim(choose, in.shape));
  if (op.parameters.size() == 2) return {out, dim};
  return {in, dim, choose.MaybeHostile(out.dtype), out};
}

Sample ForRunningExtreme(Choices& choose, const ops::Operator& op) {
  const auto [in, out] = InAndOut(choose, choose.Shape(0, 8), AnyDTypeOf(choose, op));
  return {in, AnyDim(choose, in.shape), out,
          choose.Output(in.shape, choose.OneIn(2) ? ACL_INT32 : ACL_INT64)};
}

// There must be something to pick. Kthvalue has a k too.
Sample ForRanked(Choices& choose, const ops::Operator& op) {
  const Tensor self = choose.Input(choose.Shape(0, 8), AnyDTypeOf(choose, op));
  const int64_t dim = AnyDim(choose, self.shape);
  Dims whole = AtLeast1d(self.shape);
  const int64_t length = Entry(whole, dim);
  if (length <= 0) choose.Spoil();
  const bool keeps = choose.OneIn(2);
  const Dims shape = Reduced(whole, {dim}, keeps);
  Sample sample = {self, dim, int64_t{keeps}, choose.Output(shape, self.dtype),
                   choose.Output(shape, ACL_INT64)};
  if (op.parameters.size() > sample.size())
    sample.insert(sample.begin() + 1, choose.MaybeHostile(choose.Between(1, std::max<int64_t>(length, 1))));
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

// `out` has room for the most, and is dense.
Sample ForNonzero(Choices& choose, const ops::Operator& op) {
  const Tensor self = choose.Input(choose.Shape(0, 8), AnyDTypeOf(choose, op));
  if (self.storage) {
    for (uint8_t& byte : self.storage->expected) byte = byte < 224 ? 0 : byte;
    self.storage->Upload();
  }
  const bool has_mask = op.parameters.size() == 3;
  Dims shape = {SizeOf(self.shape), self.rank()};
  if (op.short_name() == "NonzeroV2") std::swap(shape[0], shape[1]);
  const Tensor out =
      has_mask ? choose.Output({shape[0]}, self.dtype) : choose.Output({SizeOf(shape)}, ACL_INT64);
  if (out.strides != Dims{1}) choose.Spoil();
  if (has_mask) return {self, choose.Input(Thinned(choose, self.shape), ACL_BOOL), out};
  Dims strides = out.strides;
  return {self, out.With(shape, {Times(Entry(strides, 0), shape[1]), Entry(strides, 0)}, out.offset)};
}

Sample ForTopk(Choices& choose, const ops::Operator& op) {
  Dims shape = choose.Shape(1, 8);
  const int64_t dim = AnyDim(choose, shape);
  const int64_t k = choose.MaybeHostile(choose.Between(0, std::clamp<int64_t>(Entry(shape, dim), 0, 50)));
  const aclDataType dtype = AnyDTypeOf(choose, op);
  return {choose.Input(shape, dtype),
          k,
          dim,
          choose.Between(0, 1),
          int64_t{1},
          choose.Output(With(shape, dim, k), dtype),
          choose.Output(With(shape, dim, k), ACL_INT64)};
}

// Gather, the scatters, and IndexAdd, whose index is only a list.
Sample AlongByIndex(Choices& choose, const ops::Operator& op) {
  const aclDataType dtype = AnyDTypeOf(choose, op);
  Dims shape = FewExtents(choose);
  shape.push_back(choose.Between(1, 9));
  const int64_t dim = AnyDim(choose, shape);
  const Dims picked = With(shape, dim, 7);
  const Tensor index =
      IndicesInto(choose, Entry(shape, dim), op.short_name() == "IndexAdd" ? Dims{7} : picked, ACL_INT64);
  const auto [in, out] = InAndOut(choose, shape, dtype);
  if (op.short_name() == "Gather") return {in, dim, index, choose.Output(picked, dtype)};
  Sample sample = {op.about.is_in_place ? out : in, dim, index};
  for (const ops::Parameter& parameter : op.parameters.subspan(3)) {
    if (parameter.type == ops::Parameter::Type::kScalar) sample.emplace_back(choose.AnyScalar(dtype));
    if (parameter.type == ops::Parameter::Type::kInteger)
      sample.emplace_back(choose.MaybeHostile(choose.Between(0, 1)));
    if (parameter.type == ops::Parameter::Type::kTensor)
      sample.emplace_back(parameter.role == ops::Parameter::Role::kInput ? choose.Input(picked, dtype) : out);
  }
  return sample;
}

Sample ForIndex(Choices& choose, const ops::Operator& op) {
  Dims shape = choose.Shape(1, 6);
  const int64_t axis = choose.Between(0, std::ssize(shape) - 1);
  const aclDataType dtype = AnyDTypeOf(choose, op);
  Tensors indices(axis, Unbacked({0}, dtype));
  indices.push_back(IndicesInto(choose, Entry(shape, axis), FewExtents(choose), ACL_INT64));
  return {choose.Input(shape, dtype), indices,
          choose.Output(Replaced(shape, axis, 1, indices.back().shape), dtype)};
}

Sample ForEmbedding(Choices& choose, const ops::Operator& op) {
  const aclDataType dtype = AnyDTypeOf(choose, op);
  const Dims table = {choose.Between(1, 9), choose.Between(1, 9 * choose.scale())};
  Dims rows = FewExtents(choose);
  const Tensor indices = PositionsIn(choose, table[0], rows);
  rows.push_back(table[1]);
  if (op.parameters.size() == 3) return {choose.Input(table, dtype), indices, choose.Output(rows, dtype)};
  return {choose.Input(rows, dtype),     indices,
          choose.MaybeHostile(table[0]), choose.Between(-1, 9),
          choose.Between(0, 1),          choose.Output(table, dtype)};
}

Sample ForCacheWrite(Choices& choose, const ops::Operator& op) {
  const aclDataType dtype = AnyDTypeOf(choose, op);
  const int64_t width = choose.Between(1, 9 * choose.scale());
  const bool has_axis = op.parameters.size() == 4;
  const Tensor indices = PositionsIn(choose, 3, has_axis && choose.OneIn(2) ? Dims{2} : Dims{2, 2});
  const Tensor cache = choose.Output({3, 4, width}, dtype);
  if (!has_axis) return {cache, indices, choose.Input({2, width}, dtype)};
  return {cache, indices, choose.Input({2, choose.Between(1, 2), width}, dtype),
          choose.MaybeHostile(int64_t{1})};
}

// Those whose sizes are arguments.
Sample ForMade(Choices& choose, const ops::Operator& op) {
  const aclDataType dtype = AnyDTypeOf(choose, op);
  const int64_t n = choose.MaybeHostile(choose.Between(1, 9 * choose.scale()));
  const Scalar low(ACL_INT64, choose.MaybeHostile(int64_t{0}));
  const Scalar high(ACL_INT64, choose.Between(0, 99));
  if (op.short_name() == "Linspace") return {low, high, n, choose.Output({n}, dtype)};
  if (op.short_name() == "Eye") return {n, int64_t{5}, choose.Output({n, 5}, dtype)};
  if (op.short_name() == "Bincount")
    return {PositionsIn(choose, n, {9}), choose.Input({9}, ACL_FLOAT), n, choose.Output({n}, ACL_FLOAT)};
  if (op.short_name() == "Histc")
    return {choose.Input(choose.Shape(0, 8), dtype), n, low, high, choose.Output({n}, dtype)};
  return {PositionsIn(choose, 9, {2, 3}),  n,
          choose.Input({1}, dtype),        choose.Input({}, dtype),
          choose.MaybeHostile(int64_t{1}), choose.Output({2, n, 3}, dtype)};
}

Sample ForRandperm(Choices& choose, const ops::Operator& op) {
  const aclDataType dtype = AnyDTypeOf(choose, op);
  // A narrow dtype holds only so many.
  const int64_t n =
      choose.MaybeHostile(choose.Between(0, aclDataTypeSize(dtype) < 4 ? 128 : 50 * choose.scale()));
  return {n, choose.Extreme(), choose.Extreme(), choose.Output({n}, dtype)};
}

Sample ForMultinomial(Choices& choose, const ops::Operator& op) {
  Dims shape = choose.Shape(1, 2);
  const int64_t count = choose.MaybeHostile(choose.Between(1, 3));
  if (Entry(shape, -1) < count) choose.Spoil();
  return {choose.Input(shape, AnyDTypeOf(choose, op)),
          count,
          choose.Between(0, 1),
          choose.Extreme(),
          choose.Extreme(),
          choose.Output(With(shape, -1, count), ACL_INT64)};
}

Sample ForDropout(Choices& choose, const ops::Operator& op) {
  const Dims shape = choose.Shape(0, 8);
  const Dims bytes = {Plus(SizeOf(shape), 127) / 128 * 16};
  if (op.short_name() == "DropoutDoMask") {
    const auto [in, out] = InAndOut(choose, shape, AnyDTypeOf(choose, op));
    return {in, choose.Input(bytes, ACL_UINT8), 0.25, out};
  }
  Sample sample = {shape, 0.25, choose.Extreme(), choose.Extreme(), choose.Output(bytes, ACL_UINT8)};
  if (op.parameters.size() > sample.size()) sample.insert(sample.end() - 1, int64_t{ACL_FLOAT});
  return sample;
}

}  // namespace

Sampler SamplerOf(const ops::Operator& op) {
  static const Samplers samplers = [] {
    Samplers all = LayerSamplers();
    all.merge(GradientSamplers());
    all.merge(VectorSamplers());
    all.merge(ImageSamplers());
    all.merge(IndexSamplers());
    const auto add = [&](Sampler sampler, std::initializer_list<std::string_view> names) {
      for (const std::string_view name : names) all[name] = sampler;
    };
    add({Reducing}, {"All", "Amax", "Amin", "Any", "ArgMax", "ArgMin", "Max", "MaxDim", "Min", "MinDim"});
    add({Reducing, true}, {"LinalgVectorNorm", "LogSumExp", "Mean", "Norm", "ReduceSum", "Std",
                           "StdMeanCorrection", "VarCorrection", "VarMean"});
    add({AlongAnAxis, true}, {"Cumsum", "LogSoftmax", "Softmax"});
    add({ForSoftmaxBackward, true}, {"LogSoftmaxBackward", "SoftmaxBackward"});
    add({ToSingle, true}, {"BinaryCrossEntropyWithLogits", "Equal", "ForeachNorm", "L1Loss", "MseLoss"});
    add({Choosy}, {"Bernoulli", "EluBackward", "LeakyReluBackward"});
    add({AlongByIndex}, {"Gather", "IndexAdd", "Scatter", "ScatterAdd", "ScatterValue"});
    add({ForNonzero}, {"MaskedSelect", "Nonzero", "NonzeroV2"});
    add({ForDropout}, {"DropoutDoMask", "DropoutGenMask", "DropoutGenMaskV2"});
    add({ForEmbedding}, {"Embedding", "EmbeddingDenseBackward"});
    add({ForCacheWrite}, {"ScatterNdUpdate", "ScatterUpdate"});
    add({ForMade}, {"Bincount", "Eye", "Histc", "Linspace", "OneHot"});
    add({Reducing}, {"Aminmax", "AminmaxAll", "AminmaxDim", "Median", "NanMedian"});
    add({Reducing, true}, {"Prod", "ProdDim", "ReduceNansum"});
    add({ForRanked}, {"Kthvalue", "MedianDim", "NanMedianDim"});
    add({ForRunningExtreme}, {"Cummax", "Cummin"});
    add({ForCumprod, true}, {"Cumprod"});
    add({ToSingle, true}, {"BinaryCrossEntropy", "KlDiv", "SmoothL1Loss", "SoftMarginLoss"});
    add({Choosy}, {"Celu", "RReluWithNoise", "Softshrink"});
    add({Elementwise<2>}, {"Tril", "Triu"});
    all.insert({{"AmpUpdateScale", {OfSingles}},
                {"Arange", {ForArange}},
                {"Argsort", {ForArgsort}},
                {"GatherV2", {ForGatherV2}},
                {"Index", {ForIndex}},
                {"IndexFillTensor", {ForIndexFill}},
                {"IndexPutImpl", {ForIndexPut}},
                {"Multinomial", {ForMultinomial}},
                {"Random", {ForRandomIntegers}},
                {"Randperm", {ForRandperm}},
                {"Sort", {ForSort}},
                {"Topk", {ForTopk}},
                {"TriangularSolve", {ForTriangularSolve}}});
    return all;
  }();
  std::string_view name = op.short_name();
  if (name.starts_with("Inplace")) name.remove_prefix(std::string_view("Inplace").size());
  const auto found = samplers.find(name);
  return found != samplers.end() ? found->second : Sampler{Elementwise<0>};
}

}  // namespace foothill::test
