// The fused attention of training, and its gradients.
#include "operators/attention/layouts.h"
#include "operators/random/dropout_mask.h"
#include "operators/schema/declare.h"

namespace foothill::ops {
namespace {

constexpr Support kTrained = Takes(kFloats).Unimplemented(kFloat8).NotOnOlder().NotOn950();
constexpr Support kMasks = Takes({DType::kBool, DType::kU8});
constexpr Support kStatistics = Takes({DType::kF32});
constexpr int64_t kCopiesOfStatistics = 8;

// Clients leave a tensor out with a null pointer, or with shape [0].
bool IsGiven(const Tensor& tensor) { return !tensor.missing && !tensor.HasShape({0}); }

// [batch, heads, queries, the last]
Shape ByQuery(const AttentionInputs& all, int64_t last) {
  return {all.query.extent(0), all.query.extent(1), all.query.extent(2), last};
}

AttentionInputs CheckedAttention(const Tensor& query, const Tensor& key, const Tensor& value,
                                 const Tensor& out, const Tensor& statistics, std::string_view layout,
                                 int64_t heads) {
  FH_CHECK(layout != "TND", Lacking(kBadAttention), "the layout TND");
  FH_CHECK(layout == "BSH" || layout == "SBH" || layout == "BSND" || layout == "BNSD", kBadAttention,
           "inputLayout is \"{}\" but must be BSH, SBH, BSND or BNSD, in capitals", layout);
  AttentionInputs all{ByHeads(query, layout, heads)};
  RequireRank(key, query.rank(), query.rank());
  const int64_t key_heads = layout.ends_with('H') ? key.extent(2) / std::max<int64_t>(all.query.extent(3), 1)
                                                  : key.extent(layout.find('N'));
  all.key = ByHeads(key, layout, key_heads);
  all.value = ByHeads(value, layout, key_heads);
  const Shape outs = ByHeads(out, layout, heads).shape();
  const auto by_key = [&](int64_t last) {
    return Shape{all.query.extent(0), key_heads, all.key.extent(2), last};
  };
  FH_CHECK(heads % key_heads == 0 && all.key.shape() == by_key(all.query.extent(3)) &&
               all.value.shape() == by_key(outs[3]) && outs == ByQuery(all, outs[3]),
           kBadAttention, "as [B, N, S, D], query {}, key {}, value {} and the output {} do not fit together",
           all.query.shape(), all.key.shape(), all.value.shape(), outs);
  RequireShape(statistics, ByQuery(all, kCopiesOfStatistics), kBadAttention);
  all.options.sequences = {{{0, all.query.extent(0)}, {0, all.query.extent(2)}, {0, all.key.extent(2)}}};
  return all;
}

void SetWeighting(AttentionInputs& all, double scale, const Tensor& shift, const Tensor& drop_mask,
                  double keep) {
  constexpr int64_t kRowsOfAlibi = 1024;
  const Shape scores = ByQuery(all, all.key.extent(2));
  all.options.scale = all.options.shift_scale = scale;
  if (IsGiven(shift)) {
    FH_CHECK(shift.rank() != 4 || shift.extent(2) != kRowsOfAlibi || scores[2] <= kRowsOfAlibi,
             Lacking(kBadAttention), "compressed ALiBi shifts: {} has shape {} and the scores have {}",
             shift.name, shift.shape(), scores);
    FH_CHECK(shift.rank() == 4 && shift.extent(1) == scores[1] && shift.extent(3) == scores[3] &&
                 shift.BroadcastTo(scores),
             kBadAttention,
             "{} has shape {}, but the scores have {} and only their batch and queries may share a shift",
             shift.name, shift.shape(), scores);
    all.shift = shift;
  }
  FH_CHECK(0 < keep && keep <= 1, kBadAttention, "keepProb is {} but must be over 0, and at most 1", keep);
  if (keep == 1 || !IsGiven(drop_mask)) return;
  all.kept = BitsOfMask(drop_mask, scores);
  all.options.kept_scale = 1 / keep;
}

void SetHiding(AttentionInputs& all, const Tensor& mask, int64_t mode, int64_t before, int64_t after,
               Ints prefixes) {
  FH_CHECK(mode != kSplitFromTheEnd && mode != kSplitFromTheStart, Lacking(kBadAttention), "sparseMode {}",
           mode);
  FH_CHECK(kMaskAndBand <= mode && mode <= kShortPrefix, kBadAttention,
           "sparseMode is {} but must be from 0 to 6", mode);
  if (!IsGiven(mask)) return;
  const Shape scores = ByQuery(all, all.key.extent(2));
  std::vector<Attention::Sequences>& sequences = all.options.sequences;
  SetBand(sequences[0], mode, before, after);
  if (mode < kCausal) all.mask = ForScores(mask, ExpandDims(mask, 0, mask.rank() == 2 ? 2 : 0), scores);
  if (mode < kPrefix) return;
  FH_CHECK(std::ssize(prefixes) == scores[0], kBadAttention,
           "prefixOptional has {} entries for a batch of {}", prefixes.size(), scores[0]);
  sequences.resize(scores[0], Attention::Sequences(sequences[0]));
  for (int64_t b = 0; b < scores[0]; ++b) {
    sequences[b].batch = {b, b + 1};
    sequences[b].key_batch = b;
    sequences[b].prefix = std::clamp<int64_t>(prefixes[b], 0, scores[3]);
    sequences[b].first_bit = all.kept ? b * Size(Ints(scores).subspan(1)) : 0;
  }
}

}  // namespace

FH_OPERATOR(FlashAttentionScore,
            ("dropout(softmax(mask(scaleValue * (query key^T + realShift)))) value, in layout "
             "BSH, SBH, BSND or BNSD. Each row's greatest score and sum are saved 8 times over.",
             kTrained, Torch("npu_fusion_attention npu_fusion_attention_v3"),
             OddConst("inputLayout softmaxMaxOut softmaxSumOut softmaxOutOut attentionOutOut")),
            (In, query), (In, key, SameDType("query")), (In, value, SameDType("query")),
            (OptionalIn, realShiftOptional), (OptionalIn, dropMaskOptional, Takes({DType::kU8})),
            FH_UNUSED(OptionalIn, paddingMaskOptional, "Foothill lacks it", Takes(kStandard), Lacked()),
            (OptionalIn, attenMaskOptional, kMasks), (OptionalIntList, prefixOptional), (Double, scaleValue),
            (Double, keepProb), (Int64, preTokens), (Int64, nextTokens), (Int64, headNum),
            (Text, inputLayout),
            FH_UNUSED(Int64, innerPrecise, "a query that sees no key always gives zeros"),
            (Int64, sparseMode), (Out, softmaxMaxOut, kStatistics), (Out, softmaxSumOut, kStatistics),
            FH_UNUSED(OptionalOut, softmaxOutOut, "the vendor reserves it"),
            (Out, attentionOutOut, SameDType("query"))) {
  AttentionInputs all =
      CheckedAttention(query, key, value, attentionOutOut, softmaxMaxOut, inputLayout, headNum);
  RequireShape(softmaxSumOut, softmaxMaxOut.shape(), kBadAttention);
  SetWeighting(all, scaleValue, realShiftOptional, dropMaskOptional, keepProb);
  SetHiding(all, attenMaskOptional, sparseMode, preTokens, nextTokens, prefixOptional);
  const Attended results = Attend(all);
  Store(attentionOutOut, InLayout(results.out, inputLayout));
  Store(softmaxMaxOut, BroadcastTo(results.greatest, softmaxMaxOut.shape()));
  Store(softmaxSumOut, BroadcastTo(results.sum, softmaxSumOut.shape()));
}

FH_OPERATOR(FlashAttentionScoreGrad,
            ("The gradients of FlashAttentionScore, from its output and its saved statistics.", kTrained,
             Torch("npu_fusion_attention_grad npu_fusion_attention_grad_v3"),
             OddConst("inputLayout dqOut dkOut dvOut dpseOut")),
            (In, query), (In, keyIn, SameDType("query")), (In, value, SameDType("query")),
            (In, dy, Like("attentionInOptional")), (OptionalIn, pseShiftOptional),
            (OptionalIn, dropMaskOptional, Takes({DType::kU8})),
            FH_UNUSED(OptionalIn, paddingMaskOptional, "Foothill lacks it", Takes(kStandard), Lacked()),
            (OptionalIn, attenMaskOptional, kMasks), (In, softmaxMaxOptional, kStatistics),
            (In, softmaxSumOptional, kStatistics),
            FH_UNUSED(OptionalIn, softmaxInOptional, "the vendor reserves it"),
            (In, attentionInOptional, SameDType("query")), (OptionalIntList, prefixOptional),
            (Double, scaleValue), (Double, keepProb), (Int64, preTokens), (Int64, nextTokens),
            (Int64, headNum), (Text, inputLayout),
            FH_UNUSED(Int64, innerPrecise, "a query that sees no key always gives zeros"),
            (Int64, sparseMode), (Out, dqOut, Like("query")), (Out, dkOut, Like("keyIn")),
            (Out, dvOut, Like("value")), (OptionalOut, dpseOut)) {
  AttentionInputs all =
      CheckedAttention(query, keyIn, value, attentionInOptional, softmaxMaxOptional, inputLayout, headNum);
  RequireShape(softmaxSumOptional, softmaxMaxOptional.shape(), kBadAttention);
  SetWeighting(all, scaleValue, pseShiftOptional, dropMaskOptional, keepProb);
  SetHiding(all, attenMaskOptional, sparseMode, preTokens, nextTokens, prefixOptional);
  const AttentionGradients gradients =
      AttendBackward(all, ByHeads(dy, inputLayout, headNum),
                     {ByHeads(attentionInOptional, inputLayout, headNum), Slice(softmaxMaxOptional, 3, 0, 1),
                      Slice(softmaxSumOptional, 3, 0, 1)},
                     IsGiven(dpseOut));
  Store(dqOut, InLayout(gradients.query, inputLayout));
  Store(dkOut, InLayout(gradients.key, inputLayout));
  Store(dvOut, InLayout(gradients.value, inputLayout));
  if (gradients.shift) Store(dpseOut, gradients.shift);
}

}  // namespace foothill::ops
