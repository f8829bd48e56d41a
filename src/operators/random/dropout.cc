#include "operators/random/draws.h"
#include "operators/random/dropout_mask.h"
#include "operators/schema/declare.h"

namespace foothill::ops {
namespace {

Value DropoutMask(Ints shape, double prob, const Draws& draws, const Tensor& out) {
  constexpr int64_t kBytesAtOnce = 32 * kKiB;
  FH_REQUIRE(
      std::ranges::all_of(shape, [](int64_t extent) { return extent >= 0; }) && Size(shape) <= kMaxBytes,
      "shape is {} but must be that of a tensor", shape);
  RequireShape(out, {CeilDiv(Size(shape), 128) * 16});
  // A part at a time, whose draws stay in cache. Each draw serves two elements.
  const Value pairs = Arange(4 * out.size());
  std::vector<Value> parts;
  for (int64_t at = 0; at == 0 || at < out.size(); at += kBytesAtOnce) {
    const int64_t bytes = std::min(kBytesAtOnce, out.size() - at);
    parts.push_back(
        PackBits(IsBelow(BitCast(draws.Bits(Slice(pairs, 0, 4 * at, 4 * bytes)), DType::kI32), 1 - prob)));
  }
  return Concatenate(parts, 0);
}

Value Dropped(const Value& x, const Value& mask, double prob) {
  return Where(UnpackBits(mask, x.shape()), x * (prob < 1 ? 1 / (1 - prob) : 0), 0);
}

}  // namespace

FH_OPERATOR(DropoutGenMask,
            ("A bit for each element of `shape`, the lowest first, which is 0 with the chance `prob`. out "
             "has whole blocks of 16 bytes.",
             Takes({DType::kU8}), Torch("npu_dropout_gen_mask")),
            (IntList, shape), (Double, prob, kChance), (Int64, seed), (Int64, offset), (Out, out)) {
  Store(out, DropoutMask(shape, prob, Draws(seed, offset), out));
}

FH_OPERATOR(DropoutGenMaskV2,
            ("DropoutGenMask, whatever probDataType is.", Takes({DType::kU8}), Header("dropout_gen_mask"),
             Torch("_npu_dropout _npu_dropout_gen_mask _npu_fusion_attention_grad_v3_get_max_workspace "
                   "_npu_fusion_attention_v3_get_max_workspace native_dropout npu_fusion_attention "
                   "npu_fusion_attention_grad npu_fusion_attention_grad_v2 npu_fusion_attention_grad_v3 "
                   "npu_fusion_attention_v2 npu_fusion_attention_v3 npu_quant_fusion_attention "
                   "npu_quant_fusion_attention_backward")),
            (IntList, shape), (Double, prob, kChance), (Int64, seed), (Int64, offset),
            FH_UNUSED(DataType, probDataType, "the chance is always taken in full"), (Out, out)) {
  Store(out, DropoutMask(shape, prob, Draws(seed, offset), out));
}

FH_OPERATOR(DropoutDoMask,
            ("self / (1 - prob) where its bit of the mask is 1, and 0 elsewhere.", Takes(kFloats),
             Torch("_npu_dropout native_dropout native_dropout_backward npu_dropout_backward")),
            (In, self), (In, mask, Takes({DType::kU8})), (Double, prob, kChance), (Out, out)) {
  Store(out, Dropped(self, BitsOfMask(mask, self.shape()), prob));
}

FH_OPERATOR(DropoutGenMaskV2Tensor,
            ("DropoutGenMaskV2, with its seed and offset in device memory. `offset` is added to the second.",
             Takes({DType::kU8}).NotOnOlder(), Header("dropout_gen_mask"),
             Torch("_npu_dropout _npu_fusion_attention_grad_v3_get_max_workspace "
                   "_npu_fusion_attention_v3_get_max_workspace native_dropout npu_fusion_attention_grad_v3 "
                   "npu_fusion_attention_v3")),
            (IntList, shape), (Double, prob, kChance), (In, seedTensor, kGeneratorState),
            (In, offsetTensor, kGeneratorState), (Int64, offset),
            FH_UNUSED(DataType, probDataType, "the chance is always taken in full"), (Out, out)) {
  Store(out, DropoutMask(shape, prob, Draws(seedTensor, offsetTensor, offset), out));
}

FH_OPERATOR(DropoutV3,
            ("DropoutGenMask and DropoutDoMask in one.",
             Takes(kFloats).NotOnOlder().NotListedFor(Profile::kA2), Torch("_npu_dropout native_dropout")),
            (In, input),
            FH_UNUSED(OptionalIn, optionalNoiseShape, "Foothill lacks it", Takes(kIndices), Lacked()),
            (Double, p, kChance), (Int64, seed), (Int64, offset), (Out, out),
            (Out, maskOut, Takes({DType::kU8}))) {
  const Value mask = DropoutMask(input.shape(), p, Draws(seed, offset), maskOut);
  Store(maskOut, mask);
  Store(out, Dropped(input, mask, p));
}

}  // namespace foothill::ops
