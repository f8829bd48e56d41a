#include "operators/random/draws.h"
#include "operators/random/dropout_mask.h"
#include "operators/schema/declare.h"

namespace foothill::ops {
namespace {

Value DropoutMask(Ints shape, double prob, int64_t seed, int64_t offset, const Tensor& out) {
  constexpr int64_t kBytesAtOnce = 32 * kKiB;
  FH_REQUIRE(
      std::ranges::all_of(shape, [](int64_t extent) { return extent >= 0; }) && Size(shape) <= kMaxBytes,
      "shape is {} but must be that of a tensor", shape);
  RequireShape(out, {CeilDiv(Size(shape), 128) * 16});
  // A part at a time, whose draws stay in cache. Each draw serves two elements.
  const Value draws = Arange(4 * out.size());
  std::vector<Value> parts;
  for (int64_t at = 0; at == 0 || at < out.size(); at += kBytesAtOnce) {
    const int64_t bytes = std::min(kBytesAtOnce, out.size() - at);
    const Value halves = BitCast(DrawBits(Slice(draws, 0, 4 * at, 4 * bytes), seed, offset), DType::kI32);
    parts.push_back(PackBits(prob < 1 ? halves >= (prob - 0.5) * 0x1p32 : halves > halves));
  }
  return Concatenate(parts, 0);
}

}  // namespace

FH_OPERATOR(DropoutGenMask,
            ("A bit for each element of `shape`, the lowest first, which is 0 with the chance `prob`. out "
             "has whole blocks of 16 bytes.",
             Takes({DType::kU8}), Torch("npu_dropout_gen_mask")),
            (IntList, shape), (Double, prob, kChance), (Int64, seed), (Int64, offset), (Out, out)) {
  Store(out, DropoutMask(shape, prob, seed, offset, out));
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
  Store(out, DropoutMask(shape, prob, seed, offset, out));
}

FH_OPERATOR(DropoutDoMask,
            ("self / (1 - prob) where its bit of the mask is 1, and 0 elsewhere.", Takes(kFloats),
             Torch("_npu_dropout native_dropout native_dropout_backward npu_dropout_backward")),
            (In, self), (In, mask, Takes({DType::kU8})), (Double, prob, kChance), (Out, out)) {
  Store(out, Where(UnpackBits(BitsOfMask(mask, self.shape()), self.shape()),
                   self * (prob < 1 ? 1 / (1 - prob) : 0), 0));
}

}  // namespace foothill::ops
