// Products in which each run of rows has its own weights.
#include "operators/elementwise/activations.h"
#include "operators/quantization/linear.h"
#include "operators/schema/declare.h"

namespace foothill::ops {
namespace {

constexpr Support kMultiplied = Takes(kFloats + kInt8 + kInt32).Unimplemented(kFloat8).NotOn910();
constexpr Support kAdded = Takes(kFloats + kInt32);
constexpr int64_t kLongestRow = 65535;

// What a list of groups cuts, by the vendor's numbers.
enum GroupType : int64_t { kByRows = 0, kByDepth = 2 };

// By the vendor's numbers, from 1.
Value Activated(const Value& x, int64_t activation) {
  FH_REQUIRE(activation == 0 || !IsIntegral(x.dtype), "an activation needs scales, or floats");
  return activation == 1                      ? Maximum(x, 0)
         : activation == 2 || activation == 3 ? Gelu(x, activation == 2)
         : activation == 4                    ? FastGelu(x)
         : activation == 5                    ? Silu(x)
                                              : x;
}

// The weights of all experts, with what goes with them: a tensor for each, or one that stacks them.
struct ExpertLists {
  bool is_stacked() const { return weights.size() == 1 && weights[0].rank() == 3; }
  int64_t count() const { return is_stacked() ? weights[0].extent(0) : std::ssize(weights); }

  LinearLayer Entry(size_t i, int64_t depth) const {
    const auto of = [&](Tensors list) {
      if (list.empty() || !list[0].is_given()) return Value();
      FH_REQUIRE(list.size() == weights.size(), "{} is one of {} tensors but there are {} of weights",
                 list[0].name, list.size(), weights.size());
      return Value(list[i]);
    };
    return {Elements::Of(weights[i], depth), of(biases), of(scales), of(weight_scales), of(weight_offsets)};
  }

  LinearLayer OfExpert(int64_t i, int64_t depth) const {
    return is_stacked() ? Entry(0, depth).OfExpert(i) : Entry(i, depth);
  }

  LinearLayer Stacked(int64_t depth) const {
    LinearLayer all = Entry(0, depth);
    if (is_stacked()) return all;
    const auto stack = [&](auto member) {
      std::vector<Value> parts;
      for (size_t i = 0; i < weights.size() && member(all); ++i) {
        const Value part = member(Entry(i, depth));
        FH_REQUIRE(part.shape() == member(all).shape() && part.dtype == member(all).dtype,
                   "the tensors of expert {} differ from those of the first, but the result is one tensor",
                   i);
        parts.push_back(ExpandDims(part, 0));
      }
      return parts.empty() ? Value() : Concatenate(parts, 0);
    };
    using Layer = const LinearLayer&;
    return {{stack([](Layer x) { return x.weights.stored; }), all.weights.packing},
            stack([](Layer x) { return x.bias; }),
            stack([](Layer x) { return x.scales; }),
            stack([](Layer x) { return x.weight_scales; }),
            stack([](Layer x) { return x.weight_offsets; })};
  }

  Tensors weights, biases, scales, weight_scales, weight_offsets;
};

// Int8 by int4, or int4 by int4 with a scale for each run of the weights, goes by way of floats.
Value ApplyToLevels(LinearLayer layer, const Tensor& x, const Value& rows, const Value& row_scales,
                    const Groups* experts) {
  const bool is_mixed =
      x.dtype == DType::kI8 && x.packing == Packing::kNone && layer.weights.packing != Packing::kNone;
  if (!layer.scales || !IsIntegral(x.dtype) ||
      (!is_mixed && layer.scales.rank() < layer.weights.stored.rank()))
    return layer.Apply(rows, row_scales, experts);
  layer.weight_scales = std::exchange(layer.scales, {});
  return layer.Apply(is_mixed ? LessEight(rows) : AsType(rows, DType::kF32), row_scales, experts);
}

// `ends` are known on the host, or else `list` has them or the inputs are apart.
void StoreGrouped(Call& call, Tensors x, const ExpertLists& experts, Tensors row_scales, const Tensor& list,
                  int64_t listing, Ints ends, int64_t activation, Tensors out) {
  FH_REQUIRE(!x.empty() && !experts.weights.empty() && !out.empty(),
             "x, weight and the output must each have a tensor");
  for (const Tensor& input : x) {
    RequireRank(input, 2, x.size() > 1 && out.size() > 1 ? 6 : 2);
    FH_CHIP_LIMIT(call, input.extent(-1) <= kLongestRow, ACLNN_ERR_PARAM_INVALID,
                  "{} has shape {} but its rows may be at most 65535 long", input.name, input.shape());
  }
  const auto finished = [&](const Value& y, const Tensor& to) {
    return to.dtype == DType::kI8 ? Saturated(AsFloat(Activated(y, activation)), DType::kI8)
                                  : Activated(y, activation);
  };
  const bool has_row_scales = !row_scales.empty() && row_scales[0].is_given();
  FH_REQUIRE(!has_row_scales || row_scales.size() == x.size(),
             "there are {} tensors of scales for the rows of {}", row_scales.size(), x.size());
  if (x.size() == 1 && out.size() == 1 && list.is_given()) {
    const Groups groups(call, list, listing, x[0].extent(0));
    const Value rows = UnpackedRows(x[0]);
    return Store(out[0], finished(ApplyToLevels(experts.Stacked(rows.extent(1)), x[0], rows,
                                                has_row_scales ? row_scales[0] : Value(), &groups),
                                  out[0]));
  }
  const int64_t count = experts.count();
  FH_REQUIRE(
      std::ssize(x) == count || (x.size() == 1 && (std::ssize(out) == count || std::ssize(ends) == count)),
      "there are weights for {} groups, but {} inputs, {} ends and {} outputs", count, x.size(), ends.size(),
      out.size());
  FH_REQUIRE(count > 0 && (out.size() == 1 || std::ssize(out) == count), "there are {} outputs for {} groups",
             out.size(), count);
  std::vector<Value> parts;
  for (int64_t i = 0, begin = 0; i < count; ++i) {
    const bool is_whole = std::ssize(x) == count;
    const Tensor& input = x[is_whole ? i : 0];
    Value rows = UnpackedRows(input);
    Value scales = has_row_scales ? Flatten(row_scales[is_whole ? i : 0]) : Value();
    if (!is_whole) {
      if (ends.empty()) RequireRank(out[i], 2, 2);
      const int64_t end =
          ends.empty() ? begin + out[i].extent(0) : ends[std::min<size_t>(i, ends.size() - 1)];
      FH_REQUIRE(begin <= end && end <= rows.extent(0) && (!scales || scales.size() == rows.extent(0)),
                 "group {} has the rows from {} to {}, but x has shape {}", i, begin, end, input.shape());
      rows = Slice(rows, 0, begin, end - begin);
      scales = Slice(scales, 0, begin, end - begin);
      begin = end;
    }
    const Tensor& to = out[out.size() == 1 ? 0 : i];
    parts.push_back(AsType(
        finished(ApplyToLevels(experts.OfExpert(i, rows.extent(-1)), input, rows, scales, nullptr), to),
        to.dtype));
    if (out.size() > 1) Store(to, parts.back());
    FH_REQUIRE(out.size() > 1 || (parts.back().rank() == 2 && parts.back().extent(1) == parts[0].extent(1)),
               "the groups have results of different widths, but one output");
  }
  if (out.size() == 1) Store(out[0], Concatenate(parts, 0));
}

// [groups, rows of a, columns of b], in float32.
Value ProductsByDepth(Call& call, const Value& a, const Value& b, const Value& list, int64_t listing) {
  FH_REQUIRE(a.rank() == 2 && b.rank() == 2 && a.extent(1) == b.extent(0) && a.dtype == b.dtype &&
                 !IsIntegral(a.dtype),
             "{} of shape {} and {} of shape {} cannot be multiplied in runs of their depth", a.dtype,
             a.shape(), b.dtype, b.shape());
  return GroupedMatmul(a, {b}, Groups(call, list, listing, b.extent(0)).ends(), Grouping::kDepth);
}

// Weights may come as the five axes of their FRACTAL_NZ blocks.
Elements SwigluWeights(const Tensor& weight, int64_t depth) {
  if (weight.rank() != 5) return Elements::Of(weight, depth);
  const Value rows =
      Reshape(MoveAxis(weight, 1, 3), {weight.extent(0), Size(Ints(weight.shape()).subspan(2, 2)),
                                       Size(Shape{weight.extent(1), weight.extent(4)})});
  if (weight.dtype != DType::kI32) return {rows};
  return {Flatten(BitCast(rows, DType::kI8), 2), Packing::kAcross};
}

void StoreSwigluOfProduct(Call& call, const Tensor& x, const Tensor& weight, const Value& bias,
                          const Tensor& scales, const Tensor& row_scales, const Tensor& smooth,
                          const Tensor& list, int64_t listing, const Tensor& out, const Tensor& out_scales) {
  const Groups groups(call, list, listing, x.extent(0));
  const Value rows = UnpackedRows(x);
  const auto [a, b] = Halves(
      ApplyToLevels({SwigluWeights(weight, rows.extent(1)), bias, scales}, x, rows, row_scales, &groups), -1);
  const int64_t each = smooth.size() == groups.size() ? 1 : a.extent(1);
  StoreDynamicLevels(
      out, out_scales,
      Silu(a) * b * (smooth.is_given() ? groups.OfRows(InShape(smooth, {groups.size(), each})) : 1));
}

}  // namespace

#define FH_EXPERTS                                                                                    \
  (WeightsList, x, kMultiplied), (WeightsList, weight), (OptionalInList, biasOptional, kAdded),       \
      (OptionalInList, scaleOptional, kPackedScales), FH_LACKED_LIST(OptionalInList, offsetOptional), \
      (OptionalInList, antiquantScaleOptional, kPackedScales),                                        \
      (OptionalInList, antiquantOffsetOptional, kAdded)
#define FH_GROUPING                                                                                         \
  (OptionalInList, perTokenScaleOptional, Takes(kFloat32)), (OptionalIn, groupListOptional, Takes(kInt64)), \
      FH_LACKED_LIST(OptionalInList, activationInputOptional),                                              \
      FH_LACKED_LIST(OptionalInList, activationQuantScaleOptional),                                         \
      FH_LACKED_LIST(OptionalInList, activationQuantOffsetOptional), (Int64, splitItem, Between(0, 3)),     \
      (Int64, groupType), (Int64, groupListType), (Int64, actType, Between(0, 5))
#define FH_TUNING FH_UNUSED(OptionalIntList, tuningConfigOptional, "it changes no result")
#define FH_GROUPED_OUTPUTS                                                                  \
  (OutList, out, AnyKind()), FH_LACKED_LIST(OptionalOutList, activationFeatureOutOptional), \
      FH_LACKED_LIST(OptionalOutList, dynQuantScaleOutOptional)
#define FH_AS_V4                                                                                          \
  call.Run("GroupedMatmulV4",                                                                             \
           {x, weight, biasOptional, scaleOptional, nullptr, antiquantScaleOptional,                      \
            antiquantOffsetOptional, perTokenScaleOptional, groupListOptional, nullptr, nullptr, nullptr, \
            splitItem, groupType, groupListType, actType, out, nullptr, nullptr})

FH_OPERATOR(
    GroupedMatmulV4,
    ("Each group of rows times its own weights, in floats or as the quantized matmuls do. The groups are "
     "tensors of their own, or runs that groupList gives. In groupType 2 the runs are of the depth.",
     kMultiplied, Torch("npu_grouped_matmul")),
    FH_EXPERTS, FH_GROUPING, FH_GROUPED_OUTPUTS) {
  FH_REQUIRE(groupType == -1 || groupType == kByRows || groupType == kByDepth,
             "groupType is {} but must be -1, 0 or 2", groupType);
  FH_REQUIRE(splitItem < 2 || out.size() == 1, "splitItem is {} but there are {} outputs", splitItem,
             out.size());
  if (groupType != kByDepth)
    return StoreGrouped(
        call, x, {weight, biasOptional, scaleOptional, antiquantScaleOptional, antiquantOffsetOptional},
        perTokenScaleOptional, groupListOptional, groupListType, {}, actType, out);
  FH_IMPLEMENTED(x.size() == 1 && weight.size() == 1 && out.size() == 1 &&
                     (biasOptional.empty() || !biasOptional[0].is_given()) && actType == 0,
                 "runs of the depth with several tensors, a bias or an activation");
  RequirePresent(groupListOptional);
  Store(out[0], ProductsByDepth(call, x[0], weight[0], groupListOptional, groupListType));
}

FH_OPERATOR(GroupedMatmulV5, ("GroupedMatmulV4.", kMultiplied, Torch("npu_grouped_matmul")), FH_EXPERTS,
            FH_GROUPING, FH_TUNING, FH_GROUPED_OUTPUTS) {
  FH_AS_V4;
}

FH_OPERATOR(GroupedMatmulWeightNz, ("GroupedMatmulV4.", kMultiplied, Torch("npu_grouped_matmul")), FH_EXPERTS,
            FH_GROUPING, FH_TUNING, FH_UNUSED(Int64, quantGroupSize, "the scales' shape has it"),
            FH_GROUPED_OUTPUTS) {
  FH_AS_V4;
}

FH_OPERATOR(GroupedMatmul,
            ("GroupedMatmulV4, with the ends of the groups on the host.", kMultiplied,
             Torch("npu_grouped_matmul")),
            FH_EXPERTS, (OptionalIntList, groupListOptional),
            FH_UNUSED(Int64, splitItem, "the outputs show it", Between(0, 3)), (OutList, y, AnyKind())) {
  StoreGrouped(call, x,
               {weight, biasOptional, scaleOptional, antiquantScaleOptional, antiquantOffsetOptional}, {},
               Tensor::Missing({""}), 0, groupListOptional, 0, y);
}

FH_OPERATOR(GroupedMatmulAdd,
            ("Adds x^T weight, for each run of their rows, to that run's matrix of yRef.",
             Takes(kHalves).NotOnOlder(), Torch("npu_grouped_matmul_add npu_grouped_matmul_add_")),
            (In, x, Rank(2)), (In, weight, Rank(2)), (In, groupList, Takes(kInt64)),
            (InOut, yRef, Takes(kFloat32)), (Flag, transposeX), (Flag, transposeWeight),
            FH_UNUSED(Int64, groupType, "the runs are always of the depth", Between(kByDepth, kByDepth))) {
  FH_REQUIRE(transposeX && !transposeWeight, "transposeX must be set, and transposeWeight not");
  Store(yRef,
        yRef + ShapedLike(yRef, ProductsByDepth(call, SwapAxes(x, 0, 1), weight, groupList, Groups::kEnds)));
}

#define FH_SWIGLU_PRODUCT                                                                              \
  (Weights, x, Rank(2)), (Weights, weight, Rank(3, 5)), (OptionalIn, bias, kAdded), FH_LACKED(offset), \
      (In, weightScale, kPackedScales), (In, xScale, Takes(kFloat32)), (In, groupList, Takes(kInt64)), \
      (Out, output, Takes(kInt8)), (Out, outputScale, Takes(kFloat32)),                                \
      FH_UNUSED(OptionalOut, outputOffset, "the vendor reserves it", Takes(kFloat32))
#define FH_SWIGLU_PRODUCT_V2                                                                                 \
  (Weights, x, Rank(2)), (WeightsList, weight), (InList, weightScale, kPackedScales),                        \
      (OptionalInList, weightAssistMatrix, Takes(kFloat32)), FH_LACKED(bias), (In, xScale, Takes(kFloat32)), \
      (OptionalIn, smoothScale, Takes(kFloat32)), (In, groupList, Takes(kInt64)),                            \
      FH_UNUSED(Int64, dequantMode, "the scales' shape shows it"),                                           \
      FH_UNUSED(Int64, dequantDtype, "it is always float32"), (Int64, quantMode), (Int64, groupListType),    \
      FH_TUNING, (Out, output, Takes(kInt8).Unimplemented(kFloat8)), (Out, outputScale, Takes(kFloat32))

constexpr Support kSwigluProduct = Takes(kInt8 + kInt32).Unimplemented(kFloat8).NotOnOlder();

FH_OPERATOR(GroupedMatmulSwigluQuant,
            ("DynamicQuant of SwiGlu of a quantized GroupedMatmulV4.", kSwigluProduct), FH_SWIGLU_PRODUCT) {
  StoreSwigluOfProduct(call, x, weight, bias.IfGiven(), weightScale, xScale, Tensor::Missing({""}), groupList,
                       Groups::kEnds, output, outputScale);
}

FH_OPERATOR(GroupedMatmulSwigluQuantWeightNZ,
            ("GroupedMatmulSwigluQuant.", kSwigluProduct, Header("grouped_matmul_swiglu_quant_weight_nz"),
             Torch("npu_grouped_matmul_swiglu_quant")),
            FH_SWIGLU_PRODUCT) {
  call.Run("GroupedMatmulSwigluQuant",
           {x, weight, bias, nullptr, weightScale, xScale, groupList, output, outputScale, nullptr});
}

FH_OPERATOR(GroupedMatmulSwigluQuantV2,
            ("GroupedMatmulSwigluQuant, with smooth scales for each expert.", kSwigluProduct,
             Torch("npu_grouped_matmul_swiglu_quant_v2")),
            FH_SWIGLU_PRODUCT_V2) {
  FH_IMPLEMENTED(
      weight.size() == 1 && weightScale.size() == 1 && weightAssistMatrix.size() <= 1 && quantMode == 0,
      "a tensor for each expert, or a quantMode other than 0");
  StoreSwigluOfProduct(call, x, weight[0],
                       weightAssistMatrix.empty() ? Value() : weightAssistMatrix[0].IfGiven(), weightScale[0],
                       xScale, smoothScale, groupList, groupListType, output, outputScale);
}

FH_OPERATOR(GroupedMatmulSwigluQuantWeightNzV2,
            ("GroupedMatmulSwigluQuantV2.", kSwigluProduct, Torch("npu_grouped_matmul_swiglu_quant_v2")),
            FH_SWIGLU_PRODUCT_V2) {
  call.Run("GroupedMatmulSwigluQuantV2",
           {x, weight, weightScale, weightAssistMatrix, nullptr, xScale, smoothScale, groupList, 0, 0,
            quantMode, groupListType, nullptr, output, outputScale});
}

FH_OPERATOR(GroupedMatmulFinalizeRoutingV3,
            ("Adds each row of a quantized GroupedMatmulV4, times its logit, to the row of the output that "
             "rowIndex names. The output starts as sharedInput, weighted, from an offset on.",
             Takes(kInt8 + kInt32).NotOnOlder().NotOn950(), Torch("npu_grouped_matmul_finalize_routing"),
             OddConst("x2")),
            (Weights, x1, Rank(2)), (Weights, x2, Rank(3)), (In, scaleOptional, kPackedScales),
            (OptionalIn, biasOptional, kAdded), FH_LACKED(offsetOptional), FH_LACKED(antiquantScaleOptional),
            FH_LACKED(antiquantOffsetOptional), (OptionalIn, pertokenScaleOptional, Takes(kFloat32)),
            (In, groupListOptional, Takes(kInt64)),
            (OptionalIn, sharedInputOptional, Takes(kFloats), Rank(2)),
            (OptionalIn, logitOptional, Takes(kFloat32)), (In, rowIndexOptional, Takes(kIndices)),
            FH_UNUSED(Int64, dtype, "it is that of out"), (Float, sharedInputWeight),
            (Int64, sharedInputOffset, AtLeast(0)), (Flag, transposeX1), (Flag, transposeX2),
            (Int64, groupListType), FH_UNUSED(OptionalIntList, tuningConfigOptional, "it changes no result"),
            (Out, out, Takes(kFloat32), Rank(2))) {
  FH_REQUIRE(!transposeX1 && !transposeX2, "transposeX1 or transposeX2 is set, but the vendor reserves them");
  const int64_t count = x1.extent(0);
  const Groups groups(call, groupListOptional, groupListType, count);
  const Value rows = UnpackedRows(x1);
  const Value y = ApplyToLevels({Elements::Of(x2, rows.extent(1)), biasOptional.IfGiven(), scaleOptional}, x1,
                                rows, pertokenScaleOptional.IfGiven(), &groups);
  RequireShape(out, {out.extent(0), y.extent(1)});
  Value start = Zeros(out.shape(), DType::kF32);
  if (sharedInputOptional.is_given()) {
    FH_REQUIRE(sharedInputOptional.extent(1) == out.extent(1) &&
                   sharedInputOffset <= out.extent(0) - sharedInputOptional.extent(0),
               "sharedInput has shape {}, which from row {} on leaves the {} of out",
               sharedInputOptional.shape(), sharedInputOffset, out.shape());
    start = PutSlice(start, 0, sharedInputOffset, Widened(sharedInputOptional) * sharedInputWeight);
  }
  const Value is_used = ExpandDims(Arange(count) < groups.total(), 1);
  const Value targets = Checked(Where(is_used, InShape(rowIndexOptional, {count, 1}), 0), out.extent(0));
  Store(out, PutAlongAxis(
                 start, 0, targets,
                 Where(is_used, y * (logitOptional.is_given() ? InShape(logitOptional, {count, 1}) : 1), 0),
                 Combiner::kSum));
}

FH_OPERATOR(GroupedMatmulFinalizeRoutingWeightNzV2,
            ("GroupedMatmulFinalizeRoutingV3.", Takes(kInt8 + kInt32).NotOnOlder().NotOn950(),
             Torch("npu_grouped_matmul_finalize_routing"), OddConst("x2")),
            (Weights, x1), (Weights, x2), (In, scale, kPackedScales), (OptionalIn, bias, kAdded),
            FH_LACKED(offsetOptional), FH_LACKED(antiquantScaleOptional), FH_LACKED(antiquantOffsetOptional),
            (OptionalIn, pertokenScaleOptional, Takes(kFloat32)), (In, groupList, Takes(kInt64)),
            (OptionalIn, sharedInput, Takes(kFloats)), (OptionalIn, logit, Takes(kFloat32)),
            (In, rowIndex, Takes(kIndices)), (Int64, dtype), (Float, sharedInputWeight),
            (Int64, sharedInputOffset), (Flag, transposeX1), (Flag, transposeX2), (Int64, groupListType),
            FH_UNUSED(OptionalIntList, tuningConfigOptional, "it changes no result"),
            (Out, out, Takes(kFloat32))) {
  call.Run("GroupedMatmulFinalizeRoutingV3", {x1,
                                              x2,
                                              scale,
                                              bias,
                                              nullptr,
                                              nullptr,
                                              nullptr,
                                              pertokenScaleOptional,
                                              groupList,
                                              sharedInput,
                                              logit,
                                              rowIndex,
                                              dtype,
                                              sharedInputWeight,
                                              sharedInputOffset,
                                              transposeX1,
                                              transposeX2,
                                              groupListType,
                                              nullptr,
                                              out});
}

FH_OPERATOR(FFNV2,
            ("activation(x weight1 + bias1) weight2 + bias2, perhaps with weights for each expert, and "
             "quantized. expertTokens has counts, or with the flag, ends.",
             Takes(kHalves + kInt8 + kInt32).NotOn910(), Header("ffn_v2"), Torch("npu_ffn"), OddConst("y")),
            (In, x, RankFrom(2)), (Weights, weight1, Rank(2, 3)),
            (Weights, weight2, SameDType("weight1"), Rank(2, 3)), (OptionalIntList, expertTokens),
            (OptionalIn, bias1, kAdded), (OptionalIn, bias2, kAdded), (OptionalIn, scale, Takes(kFloat32)),
            (OptionalIn, offset, Takes(kFloat32)), (OptionalIn, deqScale1, kPackedScales),
            (OptionalIn, deqScale2, kPackedScales), (OptionalIn, antiquantScale1, Takes(kHalves)),
            (OptionalIn, antiquantScale2, Takes(kHalves)), (OptionalIn, antiquantOffset1, Takes(kHalves)),
            (OptionalIn, antiquantOffset2, Takes(kHalves)), (Text, activation),
            FH_UNUSED(Int64, innerPrecise, "the sums are always float32"), (Flag, tokensIndexFlag),
            (Out, y, Takes(kHalves), SameShape("x"))) {
  constexpr std::array<std::pair<std::string_view, int>, 7> kActivations = {
      {{"relu", 1}, {"gelu", 2}, {"fastgelu", 4}, {"silu", 5}, {"reglu", 1}, {"geglu", 2}, {"swiglu", 5}}};
  const auto* found = std::ranges::find(kActivations, activation, &std::pair<std::string_view, int>::first);
  FH_REQUIRE(found != kActivations.end(),
             "activation is \"{}\" but must be relu, gelu, fastgelu, silu, reglu, geglu or swiglu",
             activation);
  const bool is_gated = activation.ends_with("glu");
  FH_CHIP_LIMIT(call,
                !is_gated || (expertTokens.empty() && x.dtype == DType::kF16 && weight1.dtype == DType::kF16),
                ACLNN_ERR_INNER_TILING_ERROR, "{} is only for float16, with no experts", activation);
  FH_CHIP_LIMIT(call, x.extent(-1) <= kLongestRow && weight2.extent(-2) <= kLongestRow,
                ACLNN_ERR_INNER_TILING_ERROR,
                "x has shape {} and weight2 has {}, but neither product may be over 65535 deep", x.shape(),
                weight2.shape());
  const int64_t count = Size(Ints(x.shape()).first(x.rank() - 1));
  std::optional<Groups> groups;
  if (!expertTokens.empty()) {
    groups.emplace(call, Array(expertTokens), tokensIndexFlag ? Groups::kEnds : Groups::kCounts, count);
    call.CheckThat(Equal(groups->total(), Integer(count)));
  }
  const auto apply = [&](const Value& rows, const Tensor& weight, const Tensor& bias, const Tensor& scales,
                         const Tensor& weight_scales, const Tensor& weight_offsets) {
    RequireRank(weight, groups ? 3 : 2, groups ? 3 : 2);
    const LinearLayer layer{Elements::Of(weight, rows.extent(1)), bias.IfGiven(), scales.IfGiven(),
                            weight_scales.IfGiven(), weight_offsets.IfGiven()};
    return AsType(layer.Apply(rows, {}, groups ? &*groups : nullptr), y.dtype);
  };
  Value hidden =
      apply(Reshape(x, {count, x.extent(-1)}), weight1, bias1, deqScale1, antiquantScale1, antiquantOffset1);
  hidden = Rounded(is_gated ? Activated(Halves(hidden, -1).first, found->second) * Halves(hidden, -1).second
                            : Activated(hidden, found->second));
  if (x.dtype == DType::kI8) {
    RequirePresent(scale);
    const auto of_rows = [&](const Tensor& given) {
      const int64_t experts = groups ? groups->size() : 1;
      const Value table =
          AsType(InShape(given, {experts, given.size() == experts ? 1 : hidden.extent(1)}), y.dtype);
      return groups ? groups->OfRows(table) : table;
    };
    hidden = Saturated(Rounded(Rounded(hidden * of_rows(scale)) + (offset.is_given() ? of_rows(offset) : 0)),
                       DType::kI8);
  }
  StoreInShapeOf(y, apply(hidden, weight2, bias2, deqScale2, antiquantScale2, antiquantOffset2));
}

}  // namespace foothill::ops
