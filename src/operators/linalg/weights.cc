// Matmuls with quantized weights.
#include "core/integers.h"
#include "operators/schema/declare.h"

namespace foothill::ops {
namespace {

constexpr DTypeSet kHalves = kFloats - DTypeSet{DType::kF32};

// An int32 holds eight int4, along the axis that is an eighth as long as it should be.
std::pair<Value, Packing> BytesOf(const Tensor& weight, int64_t depth) {
  if (weight.dtype != DType::kI32) return {weight, weight.packing};
  const size_t axis = weight.extent(0) == depth ? 1 : 0;
  FH_REQUIRE(weight.empty() || weight.extent(axis) == 1 || weight.axes[axis].stride == weight.width(),
             "weight holds int4 in int32, but its axis {} has gaps", axis);
  FH_REQUIRE(weight.extent(axis) <= kMaxBytes / weight.width(),
             "weight has shape {}, which is over the limit of 2^60 bytes", weight.shape());
  const Value bytes = Flatten(BitCast(SwapAxes(weight, axis, 1), DType::kI8), 1);
  return {SwapAxes(bytes, axis, 1), axis == 0 ? Packing::kDown : Packing::kAcross};
}

// Scales or offsets, as a row for each group.
Value ByGroup(const Tensor& given, const Shape& shape, bool may_broadcast) {
  if (given.missing) return given;
  if (!may_broadcast) RequireShape(given, shape);
  return BroadcastTo(given, shape);
}

}  // namespace

FH_OPERATOR(WeightQuantBatchMatmulV2,
            ("x @ ((weight + offset) * scale) + bias. weight is int8, int4, or int32 that holds int4. A "
             "row of scales and offsets serves antiquantGroupSize rows of it, or with 0, all.",
             Takes(kHalves).Unimplemented({DType::kI8, DType::kI64, DType::kU64, DType::kE8M0}).NotOn910(),
             Torch("npu_weight_quant_batchmatmul"), OddConst("y")),
            (Weights, x, Rank(2), Plain()),
            (Weights, weight, Takes({DType::kI8, DType::kI32}).Unimplemented(kFloat8 + DTypeSet{DType::kF32}),
             Rank(2)),
            (Weights, antiquantScale, SameDType("x"), Plain()),
            (OptionalWeights, antiquantOffsetOptional, SameDType("x")),
            FH_UNUSED(OptionalIn, quantScaleOptional, "Foothill lacks it", Takes({DType::kF32, DType::kU64}),
                      Lacked()),
            FH_UNUSED(OptionalIn, quantOffsetOptional, "Foothill lacks it", Takes({DType::kF32}), Lacked()),
            (OptionalIn, biasOptional, Takes(kFloats)), (Int, antiquantGroupSize), (Out, y, SameDType("x"))) {
  constexpr int64_t kGroupUnit = 32;
  const int64_t depth = x.extent(1);
  const auto [bytes, packing] = BytesOf(weight, depth);
  FH_REQUIRE(std::max({depth, bytes.extent(0), bytes.extent(1)}) <= kMaxBytes,
             "weight has shape {}, which is over the limit of 2^60", weight.shape());
  const Shape whole = {bytes.extent(0) * (packing == Packing::kDown ? 2 : 1),
                       bytes.extent(1) * (packing == Packing::kAcross ? 2 : 1)};
  FH_REQUIRE(whole[0] == depth, "x has shape {} and weight has {}, which cannot be multiplied", x.shape(),
             whole);
  const bool has_groups = antiquantGroupSize != 0;
  FH_REQUIRE(!has_groups || (0 < antiquantGroupSize && antiquantGroupSize < depth &&
                             antiquantGroupSize % kGroupUnit == 0),
             "antiquantGroupSize is {} but must be 0, or a multiple of 32 below the {} rows of weight",
             antiquantGroupSize, depth);
  RequireShape(biasOptional, biasOptional.rank() == 1 ? Shape{whole[1]} : Shape{1, whole[1]});

  const int64_t group = has_groups ? antiquantGroupSize : RoundUp(std::max<int64_t>(depth, 1), kGroupUnit);
  const Shape groups = {has_groups ? CeilDiv(depth, group) : 1, whole[1]};
  const Value sums = QuantizedMatmul(x, {bytes,
                                         ByGroup(antiquantScale, groups, !has_groups),
                                         ByGroup(antiquantOffsetOptional, groups, !has_groups),
                                         {group, packing}});
  Store(y, biasOptional.missing ? sums : sums + biasOptional);
}

}  // namespace foothill::ops
