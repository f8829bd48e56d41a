// Products with quantized weights, and the chip's own layout for weights.
#include "core/integers.h"
#include "operators/schema/declare.h"

namespace foothill::ops {

namespace {

constexpr DTypeSet kHalves = kFloats - DTypeSet{DType::kF32};
constexpr Support kRelabelled =
    Takes(kHalves + DTypeSet{DType::kI8}).Tolerating({DType::kU8, DType::kE4M3, DType::kHiF8}).NotOn910();

// As bytes. An int32 holds eight int4, along the axis that is an eighth as long as it should be.
Tensor QuantizedWeights(Tensor weight, int64_t depth) {
  if (weight.dtype != DType::kI32) return weight;
  const size_t axis = weight.extent(0) == depth ? 1 : 0;
  FH_REQUIRE(weight.empty() || weight.extent(axis) == 1 || weight.axes[axis].stride == weight.width(),
             "weight holds int4 in int32, but its axis {} has gaps", axis);
  FH_REQUIRE(weight.extent(axis) <= kMaxBytes / weight.width(),
             "weight has shape {}, which is over the limit of 2^60 bytes", weight.shape());
  weight.axes[axis] = {weight.extent(axis) * weight.width(), 1};
  weight.dtype = DType::kI8;
  weight.packing = axis == 0 ? Packing::kDown : Packing::kAcross;
  return weight;
}

// Scales or offsets, as a row for each group.
View ByGroup(const Tensor& given, const Tensor& x, const Shape& shape, bool may_broadcast) {
  RequireSameDType(x, given);
  FH_REQUIRE(given.format != ACL_FORMAT_FRACTAL_NZ, "{} is FRACTAL_NZ, which only weight may be", given.name);
  if (!may_broadcast) RequireShape(given, shape);
  const std::optional<View> rows = given.BroadcastTo(shape);
  FH_REQUIRE(rows, "{} has shape {} but must have one element, or one for each of {} columns", given.name,
             given.shape(), shape[1]);
  return *rows;
}

}  // namespace

FH_OPERATOR(
    WeightQuantBatchMatmulV2,
    (.header = "weight_quant_batch_matmul_v2",
     .meaning = "x @ ((weight + offset) * scale) + bias. weight is int8, int4, or int32 that holds int4. A "
                "row of scales and offsets serves antiquantGroupSize rows of it, or with 0, all.",
     .support = Takes(kHalves).Unimplemented({DType::kI8, DType::kI64, DType::kU64, DType::kE8M0}).NotOn910(),
     .odd_const = "y"),
    (Weights, x),
    (Weights, weight, Takes({DType::kI8, DType::kI32}).Unimplemented(kFloat8 + DTypeSet{DType::kF32})),
    (Weights, antiquantScale), (OptionalWeights, antiquantOffsetOptional),
    (OptionalIn, quantScaleOptional, Takes({DType::kF32, DType::kU64})),
    (OptionalIn, quantOffsetOptional, Takes({DType::kF32})), (OptionalIn, biasOptional, Takes(kFloats)),
    (Int, antiquantGroupSize), (Out, y)) {
  constexpr int64_t kGroupUnit = 32;
  RequireAbsent({&quantScaleOptional, &quantOffsetOptional});
  RequireSameDType(x, y);
  FH_REQUIRE(x.format != ACL_FORMAT_FRACTAL_NZ, "x is FRACTAL_NZ, which only weight may be");
  RequireRank(x, 2, 2);
  RequireRank(weight, 2, 2);
  const int64_t depth = x.extent(1);
  const Tensor bytes = QuantizedWeights(weight, depth);
  FH_REQUIRE(std::max({depth, bytes.extent(0), bytes.extent(1)}) <= kMaxBytes,
             "weight has shape {}, which is over the limit of 2^60", weight.shape());
  const Shape whole = {bytes.extent(0) * (bytes.packing == Packing::kDown ? 2 : 1),
                       bytes.extent(1) * (bytes.packing == Packing::kAcross ? 2 : 1)};
  FH_REQUIRE(whole[0] == depth, "x has shape {} and weight has {}, which cannot be multiplied", x.shape(),
             whole);
  RequireShape(y, {x.extent(0), whole[1]});
  const bool has_groups = antiquantGroupSize != 0;
  FH_REQUIRE(!has_groups || (0 < antiquantGroupSize && antiquantGroupSize < depth &&
                             antiquantGroupSize % kGroupUnit == 0),
             "antiquantGroupSize is {} but must be 0, or a multiple of 32 below the {} rows of weight",
             antiquantGroupSize, depth);
  const int64_t group = has_groups ? antiquantGroupSize : RoundUp(std::max<int64_t>(depth, 1), kGroupUnit);
  const Shape groups = {has_groups ? CeilDiv(depth, group) : 1, whole[1]};
  Matmul product{{x, bytes, y, ByGroup(antiquantScale, x, groups, !has_groups)}, {}, {group, bytes.packing}};
  if (!antiquantOffsetOptional.missing)
    product.views.push_back(ByGroup(antiquantOffsetOptional, x, groups, !has_groups));
  if (biasOptional.rank() != 1) RequireShape(biasOptional, {1, whole[1]});
  if (biasOptional.rank() == 1) RequireShape(biasOptional, {whole[1]});
  if (y.empty()) return;

  const View sums = product.views[2] =
      biasOptional.missing ? View(y) : AddTemporary(call.plan(), DType::kF32, y.shape());
  depth == 0 ? AddZeros(call.plan(), sums) : call.plan().Add(std::move(product));
  if (!biasOptional.missing) Store(y, Expr(call, sums) + biasOptional);
}

FH_OPERATOR(
    TransMatmulWeight,
    (.header = "trans_matmul_weight",
     .meaning =
         "Labels the descriptor FRACTAL_NZ, in phase one. Unlike a chip, it leaves the bytes as they are.",
     .support = kRelabelled.With(Profile::kUnlimited, kRelabelled.unlimited + kFloats),
     .also_declares = R"(// The elements, not the bytes, that weights of this shape take up as FRACTAL_NZ.
ACLNN_API aclnnStatus aclnnCalculateMatmulWeightSizeV2(const aclIntArray* tensorShape, aclDataType dataType,
    uint64_t* weightTensorSize);

)"),
    (InOut, mmWeightRef)) {
  constexpr int64_t kBlockRows = 16;
  const int64_t block_columns = 32 / mmWeightRef.width();
  RequireRank(mmWeightRef, 2, 6);
  FH_REQUIRE(!mmWeightRef.empty(), "mmWeightRef has shape {} but may not be empty", mmWeightRef.shape());
  Shape storage = mmWeightRef.shape();
  const int64_t rows = storage[storage.size() - 2];
  storage[storage.size() - 2] = CeilDiv(storage.back(), block_columns);
  storage.back() = CeilDiv(rows, kBlockRows);
  storage.push_back(kBlockRows);
  storage.push_back(block_columns);
  call.caller().Relabel(call.WordAt(0), ACL_FORMAT_FRACTAL_NZ, storage);
}

}  // namespace foothill::ops
