// Arguments for the layers that save something for their gradients, and for those gradients.
#include "fuzz/operators.h"
#include "fuzz/samples.h"

namespace foothill::test {
namespace {

std::vector<bool> AnyMask(Choices& choose) { return {!choose.OneIn(4), choose.OneIn(2), choose.OneIn(2)}; }

bool IsBackward(const ops::Operator& op) {
  return op.short_name().ends_with("Backward") || op.short_name().ends_with("Grad");
}

Sample ForNormGradient(Choices& choose, const ops::Operator& op) {
  const aclDataType dtype = AnyDTypeOf(choose, op);
  const Rows rows(choose);
  const auto [given, out] = InAndOut(choose, rows.whole, dtype);
  const Tensor x = choose.Input(rows.whole, dtype);
  const Tensor rstd = choose.Input(rows.kept, ACL_FLOAT);
  const Tensor weight = choose.Input(rows.row, dtype);
  const Tensor to_weight = choose.Output(rows.row, ACL_FLOAT);
  if (op.short_name() == "RmsNormGrad") return {given, x, rstd, weight, out, to_weight};
  return {given,
          x,
          choose.MaybeHostile(rows.row),
          rstd,
          rstd,
          AtTimesNull(choose, weight),
          Absent(),
          AnyMask(choose),
          out,
          to_weight,
          choose.Output(rows.row, ACL_FLOAT)};
}

Sample ForBatchNorm(Choices& choose, const ops::Operator& op) {
  const aclDataType dtype = AnyDTypeOf(choose, op);
  Dims shape = choose.Shape(2, 4);
  const Dims channels = {Entry(shape, 1)};
  // What is updated in place may not meet another output.
  const Tensor mean = choose.Output(channels, ACL_FLOAT);
  choose.KeepApart();
  const Tensor variance = choose.Output(channels, ACL_FLOAT);
  choose.KeepApart();
  const auto [in, out] = InAndOut(choose, shape, dtype);
  const Tensor weight = AtTimesNull(choose, choose.Input(channels, dtype));
  const Tensor first = choose.Output(channels, ACL_FLOAT);
  const Tensor second = choose.Output(channels, ACL_FLOAT);
  if (IsBackward(op))
    return {in,       choose.Input(shape, dtype),
            weight,   mean,
            variance, mean,
            variance, choose.Between(0, 1),
            0.5,      AnyMask(choose),
            out,      first,
            second};
  return {in,
          weight,
          weight,
          AtTimesNull(choose, mean),
          AtTimesNull(choose, variance),
          choose.Between(0, 1),
          0.25,
          0.5,
          out,
          first,
          second};
}

Sample ForGateGradient(Choices& choose, const ops::Operator& op) {
  const aclDataType dtype = AnyDTypeOf(choose, op);
  Dims half = choose.Shape(1, 8);
  const int64_t dim = choose.Axis(std::ssize(half));
  const auto [in, out] = InAndOut(choose, With(half, dim, Times(Entry(half, dim), 2)), dtype);
  return {choose.Input(half, dtype), in, dim, out};
}

Sample ForRotaryGradient(Choices& choose, const ops::Operator& op) {
  const aclDataType dtype = AnyDTypeOf(choose, op);
  const Dims shape = {choose.Between(1, 2), choose.Between(1, 5), choose.Between(1, 3),
                      4 * choose.Between(1, 2 * choose.scale())};
  const Dims table = With(shape, 2, 1);
  const auto [in, out] = InAndOut(choose, shape, dtype);
  return {in,
          choose.Input(table, dtype),
          choose.Input(table, dtype),
          AtTimesNull(choose, choose.Input(shape, dtype)),
          choose.MaybeHostile(choose.Between(0, 3)),
          out,
          choose.Output(table, dtype),
          choose.Output(table, dtype)};
}

Sample ForLikelihood(Choices& choose, const ops::Operator& op) {
  const aclDataType dtype = AnyDTypeOf(choose, op);
  Dims rows = {choose.Between(1, 9)};
  if (op.short_name().starts_with("NLLLoss2d")) rows.insert(rows.end(), {2, 3});
  Dims shape = rows;
  shape.insert(shape.begin() + 1, choose.Between(1, 9 * choose.scale()));
  const Tensor target = PositionsIn(choose, shape[1], rows);
  const int64_t reduction = choose.MaybeHostile(choose.Between(0, 2));
  const Dims reduced = reduction == 0 ? rows : Dims{};
  const auto [in, out] = InAndOut(choose, shape, dtype);
  const Tensor weight = choose.Input({shape[1]}, dtype);
  if (IsBackward(op))
    return {choose.Input(reduced, dtype), in, target, weight, reduction, choose.Between(-1, 1),
            choose.Input({}, dtype),      out};
  return {in,
          target,
          weight,
          reduction,
          choose.Between(-1, 1),
          choose.Output(reduced, dtype),
          choose.Output({}, dtype)};
}

Sample ForPoolWithPositions(Choices& choose, const ops::Operator& op) {
  const aclDataType dtype = AnyDTypeOf(choose, op);
  const Images images(choose);
  Tensor positions = PositionsIn(choose, images.in[2] * images.in[3], images.out);
  if (SizeOf(images.out) > 1000) choose.Spoil();
  if (op.short_name().starts_with("MaxPool2dWithMask")) {
    positions =
        Dense({2, 2, SizeOf(images.kernel), 32 * ((images.out[2] * images.out[3] + 15) / 16 + 1)}, ACL_INT8);
    std::ranges::fill(positions.storage->expected, 0);
    positions.storage->Upload();
  }
  Sample sample = {choose.MaybeHostile(images.kernel), choose.MaybeHostile(images.stride),
                   choose.MaybeHostile(images.padding), choose.MaybeHostile(images.dilation), int64_t{0}};
  if (IsBackward(op)) {
    sample.insert(sample.begin(), {images.Out(choose, dtype), images.In(choose, dtype), positions});
    sample.emplace_back(choose.Output(images.in, dtype));
  } else {
    sample.insert(sample.begin(), images.In(choose, dtype));
    sample.insert(sample.end(), {images.Out(choose, dtype), positions});
  }
  return sample;
}

Sample ForAveragePools(Choices& choose, const ops::Operator& op) {
  const aclDataType dtype = AnyDTypeOf(choose, op);
  const Images images(choose);
  const Tensor in = images.In(choose, dtype);
  const Tensor out = images.Out(choose, dtype);
  if (!IsBackward(op)) return {in, choose.MaybeHostile(Dims{images.out[2], images.out[3]}), out};
  if (op.parameters.size() == 3) return {out, in, choose.Output(images.in, dtype)};
  return {out,
          in,
          choose.MaybeHostile(images.kernel),
          choose.MaybeHostile(images.stride),
          choose.MaybeHostile(images.padding),
          int64_t{0},
          choose.Between(0, 1),
          choose.Between(0, 2),
          choose.Between(0, 4),
          choose.Output(images.in, dtype)};
}

Sample ForUpsampling(Choices& choose, const ops::Operator& op) {
  const aclDataType dtype = AnyDTypeOf(choose, op);
  Images images(choose);
  if (choose.OneIn(2)) std::swap(images.in, images.out);
  const bool is_backward = op.parameters[2].type == ops::Parameter::Type::kIntList;
  const Dims& resized = is_backward ? images.in : images.out;
  Sample sample = {images.In(choose, dtype), choose.MaybeHostile(Dims{resized[2], resized[3]})};
  if (is_backward) sample.emplace_back(images.out);
  if (op.short_name().starts_with("UpsampleBilinear")) sample.emplace_back(choose.Between(0, 1));
  sample.insert(sample.end(), {choose.OneOf<double>({0, 1e-300, 1.5}), 0.0, images.Out(choose, dtype)});
  return sample;
}

Sample ForGroupNormGradient(Choices& choose, const ops::Operator& op) {
  const aclDataType dtype = AnyDTypeOf(choose, op);
  const Dims shape = {2, 6, choose.Between(1, 9 * choose.scale())};
  const auto [in, out] = InAndOut(choose, shape, dtype);
  const Tensor saved = choose.Input({2, 3}, dtype);
  return {in,
          choose.Input(shape, dtype),
          saved,
          saved,
          AtTimesNull(choose, choose.Input({6}, dtype)),
          shape[0],
          shape[1],
          shape[2],
          choose.MaybeHostile(int64_t{3}),
          AnyMask(choose),
          out,
          choose.Output({6}, dtype),
          choose.Output({6}, dtype)};
}

Sample ForConvolutionGradient(Choices& choose, const ops::Operator& op) {
  const Sample forward = LayerSamplers()["Convolution"].make(choose, op);
  const auto like = [&](size_t i) { return choose.Output(std::get<Tensor>(forward[i]).shape, ACL_FLOAT); };
  Sample sample = {forward[9], forward[0], forward[1], Dims{}};
  sample.insert(sample.end(), forward.begin() + 3, forward.begin() + 9);
  sample.insert(sample.end(), {AnyMask(choose), forward[10], like(0), like(1), like(2)});
  return sample;
}

Sample ForTrainedAttention(Choices& choose, const ops::Operator& op) {
  const aclDataType dtype = AnyDTypeOf(choose, op);
  const int64_t key_heads = choose.Between(1, 2);
  const Dims scores = {choose.Between(1, 2), key_heads * choose.Between(1, 2), choose.Between(1, 6),
                       choose.Between(1, 4 * choose.scale())};
  const Dims queries = With(scores, 3, choose.Between(1, 4 + choose.scale()));
  const Dims keys = {scores[0], key_heads, scores[3], queries[3]};
  const Dims shift = With(scores, choose.OneIn(2) ? 0 : 2, 1);
  const auto [in, out] = InAndOut(choose, queries, dtype);
  const Tensor greatest = choose.Output(With(scores, 3, 8), ACL_FLOAT);
  const Tensor sum = choose.Output(With(scores, 3, 8), ACL_FLOAT);
  Sample sample = {in,
                   choose.Input(keys, dtype),
                   choose.Input(keys, dtype),
                   AtTimesNull(choose, choose.Input(shift, dtype)),
                   AtTimesNull(choose, choose.Input({SizeOf(scores)}, ACL_UINT8)),
                   Absent(),
                   AtTimesNull(choose, choose.Input({scores[2], scores[3]}, ACL_BOOL))};
  if (IsBackward(op)) {
    sample.insert(sample.begin() + 3, choose.Input(queries, dtype));
    sample.insert(sample.end(), {greatest, sum, Absent(), choose.Input(queries, dtype)});
  }
  // A small scale keeps the powers modest, although the statistics are not those of these scores.
  sample.insert(
      sample.end(),
      {choose.MaybeHostile(Dims(scores[0], 2)), 0x1p-8, 0.75, choose.MaybeHostile(choose.Between(-1, 5)),
       choose.MaybeHostile(choose.Between(-1, 5)), choose.MaybeHostile(scores[1]),
       choose.Hostile() ? "SBH" : "BNSD", int64_t{2}, choose.MaybeHostile(choose.Between(0, 6))});
  IsBackward(op) ? sample.insert(sample.end(), {out, choose.Output(keys, dtype), choose.Output(keys, dtype),
                                                choose.Output(shift, dtype)})
                 : sample.insert(sample.end(), {greatest, sum, Absent(), out});
  return sample;
}

}  // namespace

Samplers GradientSamplers() {
  return {{"AdaptiveAvgPool2d", {ForAveragePools, true}},
          {"AdaptiveAvgPool2dBackward", {ForAveragePools}},
          {"AvgPool2dBackward", {ForAveragePools}},
          {"BatchNorm", {ForBatchNorm, true}},
          {"BatchNormBackward", {ForBatchNorm, true}},
          {"ConvolutionBackward", {ForConvolutionGradient, true}},
          {"FlashAttentionScore", {ForTrainedAttention, true}},
          {"FlashAttentionScoreGrad", {ForTrainedAttention, true}},
          {"LayerNormBackward", {ForNormGradient, true}},
          {"MaxPool2dWithIndices", {ForPoolWithPositions}},
          {"MaxPool2dWithIndicesBackward", {ForPoolWithPositions}},
          {"MaxPool2dWithMask", {ForPoolWithPositions}},
          {"MaxPool2dWithMaskBackward", {ForPoolWithPositions}},
          {"GroupNormBackward", {ForGroupNormGradient, true}},
          {"NLLLoss2d", {ForLikelihood, true}},
          {"NLLLoss2dBackward", {ForLikelihood}},
          {"NLLLoss", {ForLikelihood, true}},
          {"NLLLossBackward", {ForLikelihood}},
          {"RmsNormGrad", {ForNormGradient, true}},
          {"RotaryPositionEmbeddingGrad", {ForRotaryGradient, true}},
          {"SwiGluGrad", {ForGateGradient}},
          {"UpsampleBilinear2d", {ForUpsampling}},
          {"UpsampleBilinear2dBackwardV2", {ForUpsampling}},
          {"UpsampleNearest2dBackward", {ForUpsampling}},
          {"UpsampleNearest2dV2", {ForUpsampling}}};
}

}  // namespace foothill::test
