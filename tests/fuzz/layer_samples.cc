// Arguments for the operators that are layers of a model: norms, products, images and attention.
#include "fuzz/operators.h"
#include "fuzz/samples.h"

namespace foothill::test {
namespace {

Sample ForLayerNorm(Choices& choose, const ops::Operator& op) {
  const aclDataType dtype = AnyDTypeOf(choose, op);
  const Rows rows(choose);
  const auto [in, out] = InAndOut(choose, rows.whole, dtype);
  return {in,
          choose.MaybeHostile(rows.row),
          AtTimesNull(choose, choose.Input(rows.row, dtype)),
          AtTimesNull(choose, choose.Input(rows.row, dtype)),
          0.5,
          out,
          AtTimesNull(choose, choose.Output(rows.kept, ACL_FLOAT)),
          AtTimesNull(choose, choose.Output(rows.kept, dtype))};
}

// AddRmsNorm has one more input and one more output.
Sample ForRmsNorm(Choices& choose, const ops::Operator& op) {
  const aclDataType dtype = AnyDTypeOf(choose, op);
  const Rows rows(choose);
  const auto [in, out] = InAndOut(choose, rows.whole, dtype);
  Sample sample = {in, choose.Input(rows.row, choose.OneIn(2) ? dtype : ACL_FLOAT), 0.5, out,
                   choose.Output(rows.kept, ACL_FLOAT)};
  if (op.parameters.size() == sample.size()) return sample;
  const auto [other, sum] = InAndOut(choose, rows.whole, dtype);
  sample.insert(sample.begin(), other);
  sample.emplace_back(sum);
  return sample;
}

Sample ForGroupNorm(Choices& choose, const ops::Operator& op) {
  const aclDataType dtype = AnyDTypeOf(choose, op);
  const int64_t samples = choose.Between(1, 3);
  const int64_t groups = choose.Between(1, 3);
  const int64_t channels = groups * choose.Between(1, 3);
  const int64_t length = choose.Between(0, 9 * choose.scale());
  const auto [in, out] = InAndOut(choose, {samples, channels, 2, length}, dtype);
  return {in,
          AtTimesNull(choose, choose.Input({channels}, dtype)),
          AtTimesNull(choose, choose.Input({channels}, dtype)),
          samples,
          channels,
          2 * length,
          choose.MaybeHostile(groups),
          0.5,
          out,
          choose.Output({samples, groups}, dtype),
          choose.Output({samples, groups}, dtype)};
}

Sample ForCrossEntropy(Choices& choose, const ops::Operator& op) {
  const aclDataType dtype = AnyDTypeOf(choose, op);
  Dims shape = choose.Shape(2, 2);
  const auto [in, out] = InAndOut(choose, shape, dtype);
  return {in, choose.Input(shape, dtype), choose.Output({Entry(shape, 0)}, dtype), out};
}

// GeGluV3 has two options and a second output.
Sample ForGate(Choices& choose, const ops::Operator& op) {
  const aclDataType dtype = AnyDTypeOf(choose, op);
  Dims half = choose.Shape(1, 8);
  const int64_t dim = choose.Axis(std::ssize(half));
  const Tensor x = choose.Input(With(half, dim, Times(Entry(half, dim), 2)), dtype);
  if (op.parameters.size() == 3) return {x, dim, choose.Output(half, dtype)};
  return {x,
          dim,
          choose.MaybeHostile(choose.Between(0, 1)),
          choose.Between(0, 1),
          choose.Output(half, dtype),
          choose.Output(half, dtype)};
}

Sample ForRotary(Choices& choose, const ops::Operator& op) {
  const aclDataType dtype = AnyDTypeOf(choose, op);
  const Dims shape = {choose.Between(1, 2), choose.Between(1, 5), choose.Between(1, 3),
                      4 * choose.Between(1, 2 * choose.scale())};
  const auto [in, out] = InAndOut(choose, shape, dtype);
  return {in, choose.Input(With(shape, 2, 1), dtype), choose.Input(With(shape, 0, 1), dtype),
          choose.MaybeHostile(choose.Between(0, 3)), out};
}

template <int64_t kLeastRank, int64_t kMostRank>
Sample ForProduct(Choices& choose, const ops::Operator& op) {
  Dims shape = choose.Shape(kLeastRank, kMostRank);
  // So that the operands fit their blocks.
  const int64_t deepest = std::min(4 * choose.scale(), 1 + 40'000 / std::max<int64_t>(SizeOf(shape), 1));
  const int64_t depth = choose.MaybeHostile(choose.Between(0, deepest));
  const Dims batch(shape.begin(), shape.end() - std::min<int64_t>(std::ssize(shape), 2));
  const bool is_general = kLeastRank < kMostRank;
  Dims right = is_general ? Thinned(choose, batch) : batch;
  right.insert(right.end(), {depth, Entry(shape, -1)});
  const Tensor self = choose.Input(With(shape, -1, depth), AnyDTypeOf(choose, op));
  const Tensor other = choose.Input(right, AnyDTypeOf(choose, op));
  return {self, other,
          choose.Output(is_general && choose.OneIn(8) ? Dims{SizeOf(shape)} : shape, AnyDTypeOf(choose, op)),
          choose.MaybeHostile(choose.Between(0, 4))};
}

Sample ForAddmm(Choices& choose, const ops::Operator& op) {
  Sample sample =
      op.short_name().ends_with("Baddbmm") ? ForProduct<3, 3>(choose, op) : ForProduct<2, 2>(choose, op);
  const Tensor out = std::get<Tensor>(sample[2]);
  sample.insert(sample.begin() + 2,
                {Scalar(ACL_INT64, choose.Between(0, 2)), Scalar(ACL_INT64, choose.Between(1, 2))});
  const bool is_in_place = op.parameters.size() == sample.size();
  if (is_in_place) sample.erase(sample.end() - 2);
  sample.insert(sample.begin(), is_in_place ? out : choose.Input(Thinned(choose, out.shape), out.dtype));
  return sample;
}

Sample ForMv(Choices& choose, const ops::Operator& op) {
  const aclDataType dtype = AnyDTypeOf(choose, op);
  Dims shape = choose.Shape(2, 2);
  return {choose.Input(shape, dtype), choose.Input({Entry(shape, 1)}, dtype),
          choose.Output({Entry(shape, 0)}, dtype), choose.MaybeHostile(choose.Between(0, 4))};
}

Sample ForQuantizedProduct(Choices& choose, const ops::Operator& /*op*/) {
  const aclDataType dtype = choose.OneIn(2) ? ACL_FLOAT16 : ACL_BF16;
  const int64_t rows = choose.Between(1, 6);
  const int64_t depth = choose.Between(0, 70);
  const int64_t columns = choose.Between(1, 3 * choose.scale());
  const bool has_groups = depth > 32 && choose.OneIn(2);
  const Dims scales = has_groups        ? Dims{(depth + 31) / 32, columns}
                      : choose.OneIn(2) ? Dims{1}
                                        : Dims{columns};
  return {choose.Input({rows, depth}, dtype),
          choose.Input({depth, columns}, ACL_INT8),
          choose.Input(scales, dtype),
          AtTimesNull(choose, choose.Input(scales, dtype)),
          Absent(),
          Absent(),
          AtTimesNull(choose, choose.Input({columns}, dtype)),
          choose.MaybeHostile(int64_t{has_groups ? 32 : 0}),
          choose.Output({rows, columns}, dtype)};
}

Sample ForRelabelling(Choices& choose, const ops::Operator& op) {
  const Dims shape = choose.Shape(2, 6);
  const aclDataType dtype = AnyDTypeOf(choose, op);
  if (SizeOf(shape) == 0) choose.Spoil();
  return {choose.Output(shape, dtype)};
}

Sample ForMaxPool(Choices& choose, const ops::Operator& op) {
  const aclDataType dtype = AnyDTypeOf(choose, op);
  const Images images(choose);
  return {images.In(choose, dtype),
          choose.MaybeHostile(images.kernel),
          choose.MaybeHostile(images.stride),
          int64_t{0},
          choose.MaybeHostile(images.padding),
          choose.MaybeHostile(images.dilation),
          choose.MaybeHostile(int64_t{0}),
          images.Out(choose, dtype)};
}

Sample ForAvgPool(Choices& choose, const ops::Operator& op) {
  const aclDataType dtype = AnyDTypeOf(choose, op);
  const Images images(choose);
  return {images.In(choose, dtype),
          choose.MaybeHostile(images.kernel),
          choose.MaybeHostile(images.stride),
          choose.MaybeHostile(images.padding),
          choose.MaybeHostile(int64_t{0}),
          choose.Between(0, 1),
          choose.MaybeHostile(choose.Between(0, 2)),
          choose.Between(0, 4),
          images.Out(choose, dtype)};
}

Sample ForUpsample(Choices& choose, const ops::Operator& op) {
  const aclDataType dtype = AnyDTypeOf(choose, op);
  Images images(choose);
  if (choose.OneIn(2)) std::swap(images.in, images.out);
  return {images.In(choose, dtype), choose.MaybeHostile(Dims{images.out[2], images.out[3]}),
          images.Out(choose, dtype)};
}

Sample ForIm2col(Choices& choose, const ops::Operator& op) {
  const aclDataType dtype = AnyDTypeOf(choose, op);
  const Images images(choose, 2);
  return {images.In(choose, dtype),
          choose.MaybeHostile(images.kernel),
          choose.MaybeHostile(images.dilation),
          choose.MaybeHostile(images.padding),
          choose.MaybeHostile(images.stride),
          choose.Output({2, 2 * SizeOf(images.kernel), images.out[2] * images.out[3]}, dtype)};
}

Sample ForConvolution(Choices& choose, const ops::Operator& op) {
  const aclDataType dtype = AnyDTypeOf(choose, op);
  Images images(choose, 2);
  const int64_t groups = choose.Between(1, 2);
  images.out[1] = groups * choose.Between(1, 3);
  const Dims weights = {images.out[1], 2 / groups, images.kernel[0], images.kernel[1]};
  const bool is_transposed = choose.OneIn(3);
  Dims extra;
  for (int a = 0; a < 2; ++a)
    extra.push_back(
        (images.in[a + 2] + 2 * images.padding[a] - (images.kernel[a] - 1) * images.dilation[a] - 1) %
        images.stride[a]);
  if (is_transposed) std::swap(images.in, images.out);
  return {images.In(choose, dtype),
          InFormat(choose.Input(weights, dtype), ACL_FORMAT_NCHW),
          AtTimesNull(choose, choose.Input({images.out[1]}, dtype)),
          choose.MaybeHostile(images.stride),
          choose.MaybeHostile(images.padding),
          choose.MaybeHostile(images.dilation),
          int64_t{is_transposed},
          choose.MaybeHostile(extra),
          choose.MaybeHostile(groups),
          images.Out(choose, dtype),
          choose.Between(0, 4)};
}

Sample ForAttention(Choices& choose, const ops::Operator& op) {
  constexpr size_t kTable = 14;
  constexpr size_t kOptions = 23;
  const aclDataType dtype = choose.OneIn(2) ? ACL_FLOAT16 : ACL_BF16;
  const int64_t batch = choose.Between(1, 2);
  const int64_t key_heads = choose.Between(1, 2);
  const int64_t heads = key_heads * choose.Between(1, 2);
  const int64_t queries = choose.Between(1, 6);
  const int64_t keys = choose.Between(1, 4 * choose.scale());
  const int64_t length = choose.Between(1, 4 + choose.scale());
  const auto [in, out] = InAndOut(choose, {batch, heads, queries, length}, dtype);
  const auto lengths = [&](int64_t full) {
    return choose.MaybeHostile(Dims(choose.Between(0, batch), choose.Between(0, full)));
  };
  const auto cache = [&] { return Tensors{choose.Input({batch, key_heads, keys, length}, dtype)}; };
  Sample sample = {in,
                   cache(),
                   cache(),
                   AtTimesNull(choose, choose.Input({1, heads, queries, keys + 1}, dtype)),
                   AtTimesNull(choose, choose.Input({batch, queries, keys}, ACL_BOOL)),
                   lengths(queries),
                   lengths(keys)};
  sample.resize(kOptions, Absent());
  // The caches serve as pools too, with a block for each sequence.
  if (choose.OneIn(4)) {
    sample[kTable] = IndicesInto(choose, batch, {batch, 1}, ACL_INT32);
    choose.Spoil();
  }
  const Sample rest = {Dims{},
                       choose.MaybeHostile(heads),
                       0.5,
                       choose.MaybeHostile(choose.Between(-1, 5)),
                       choose.MaybeHostile(choose.Between(-1, 5)),
                       choose.Hostile() ? "BSH" : "BNSD",
                       choose.MaybeHostile(key_heads),
                       choose.MaybeHostile(choose.Between(0, 4)),
                       int64_t{2},
                       choose.MaybeHostile(keys),
                       int64_t{0},
                       int64_t{1},
                       int64_t{0},
                       int64_t{0},
                       out,
                       choose.Output({batch, heads, queries, 1}, ACL_FLOAT)};
  sample.insert(sample.end(), rest.begin(), rest.end());
  sample.insert(sample.begin() + kOptions + 1, op.parameters.size() - sample.size(), Absent());
  return sample;
}

}  // namespace

Samplers LayerSamplers() {
  return {{"AddRmsNorm", {ForRmsNorm, true}},
          {"Addmm", {ForAddmm, true}},
          {"Baddbmm", {ForAddmm, true}},
          {"FusedInferAttentionScoreV3", {ForAttention, true}},
          {"AvgPool2d", {ForAvgPool, true}},
          {"BatchMatMul", {ForProduct<3, 3>, true}},
          {"Convolution", {ForConvolution, true}},
          {"FusedInferAttentionScoreV2", {ForAttention, true}},
          {"GeGluV3", {ForGate}},
          {"GroupNorm", {ForGroupNorm, true}},
          {"Im2col", {ForIm2col}},
          {"LayerNorm", {ForLayerNorm, true}},
          {"Matmul", {ForProduct<2, 5>, true}},
          {"MaxPool", {ForMaxPool}},
          {"Mm", {ForProduct<2, 2>, true}},
          {"Mv", {ForMv, true}},
          {"RmsNorm", {ForRmsNorm, true}},
          {"RotaryPositionEmbedding", {ForRotary}},
          {"SoftmaxCrossEntropyWithLogits", {ForCrossEntropy, true}},
          {"SwiGlu", {ForGate}},
          {"TransMatmulWeight", {ForRelabelling}},
          {"UpsampleNearest2d", {ForUpsample}},
          {"WeightQuantBatchMatmulV2", {ForQuantizedProduct, true}}};
}

}  // namespace foothill::test
