// The fused attention of training, and its gradients.
#include "operators/schema/attention.h"
#include "operators/schema/declare.h"
#include "operators/schema/dropout_mask.h"

namespace foothill::ops {

namespace {

constexpr Support kTrained = Takes(kFloats).Unimplemented(kFloat8).NotOnOlder().NotOn950();
constexpr Support kMasks = Takes({DType::kBool, DType::kU8});
constexpr Support kStatistics = Takes({DType::kF32});
constexpr int64_t kCopiesOfStatistics = 8;

// Clients leave a tensor out with a null pointer, or with shape [0].
bool IsGiven(const Tensor& tensor) { return !tensor.missing && !tensor.HasShape({0}); }

// What the two operators share.
struct Training {
  void Describe(const Tensor& query, const Tensor& key, const Tensor& value, const Tensor& out,
                const Tensor& greatest, const Tensor& sum) {
    FH_CHECK(layout != "TND", Lacking(kBadAttention), "the layout TND");
    FH_CHECK(layout == "BSH" || layout == "SBH" || layout == "BSND" || layout == "BNSD", kBadAttention,
             "inputLayout is \"{}\" but must be BSH, SBH, BSND or BNSD, in capitals", layout);
    for (const Tensor* other : {&key, &value, &out}) RequireSameDType(query, *other);
    all.query = ByHeads(query, layout, heads);
    RequireRank(key, query.rank(), query.rank());
    key_heads = layout.ends_with('H') ? key.extent(2) / std::max<int64_t>(all.query.extent(3), 1)
                                      : key.extent(layout.find('N'));
    all.key = ByHeads(key, layout, key_heads);
    all.value = ByHeads(value, layout, key_heads);
    all.out = ByHeads(out, layout, heads);
    scores = {all.query.extent(0), heads, all.query.extent(2), all.key.extent(2)};
    const int64_t width = all.value.extent(3);
    FH_CHECK(
        heads % key_heads == 0 && all.key.HasShape({scores[0], key_heads, scores[3], all.query.extent(3)}) &&
            all.value.HasShape({scores[0], key_heads, scores[3], width}) &&
            all.out.HasShape({scores[0], heads, scores[2], width}),
        kBadAttention, "as [B, N, S, D], query {}, key {}, value {} and the output {} do not fit together",
        all.query.shape(), all.key.shape(), all.value.shape(), all.out.shape());
    for (const Tensor* statistic : {&greatest, &sum})
      RequireShape(*statistic, {scores[0], heads, scores[2], kCopiesOfStatistics}, kBadAttention);
    all.greatest = greatest.Slice(3, 0, 1);
    all.sum = sum.Slice(3, 0, 1);
  }

  void Weigh(double scale, const Tensor& shift, const Tensor& drop_mask, double keep) {
    all.scale = all.shift_scale = scale;
    if (IsGiven(shift)) {
      constexpr int64_t kRowsOfAlibi = 1024;
      FH_CHECK(shift.rank() != 4 || shift.extent(2) != kRowsOfAlibi || scores[2] <= kRowsOfAlibi,
               Lacking(kBadAttention), "compressed ALiBi shifts: {} has shape {} and the scores have {}",
               shift.name, shift.shape(), scores);
      all.shift = shift.rank() == 4 && shift.extent(1) == heads && shift.extent(3) == scores[3]
                      ? shift.BroadcastTo(scores)
                      : std::nullopt;
      FH_CHECK(all.shift, kBadAttention,
               "{} has shape {}, but the scores have {} and only their batch and queries may share a shift",
               shift.name, shift.shape(), scores);
    }
    FH_CHECK(0 < keep && keep <= 1, kBadAttention, "keepProb is {} but must be over 0, and at most 1", keep);
    if (keep == 1 || !IsGiven(drop_mask)) return;
    all.kept = UnpackMask(drop_mask, scores);
    all.kept_scale = 1 / keep;
  }

  void Hide(const Tensor& mask, int64_t mode, int64_t before, int64_t after, Ints given_prefixes) {
    FH_CHECK(mode != kSplitFromTheEnd && mode != kSplitFromTheStart, Lacking(kBadAttention), "sparseMode {}",
             mode);
    FH_CHECK(kMaskAndBand <= mode && mode <= kShortPrefix, kBadAttention,
             "sparseMode is {} but must be from 0 to 6", mode);
    if (!IsGiven(mask)) return;
    all.SetBand(mode, before, after);
    if (mode < kCausal) all.mask = ForScores(mask, mask.WithUnitAxes(0, mask.rank() == 2 ? 2 : 0), scores);
    if (mode < kPrefix) return;
    prefixes = given_prefixes;
    FH_CHECK(std::ssize(prefixes) == scores[0], kBadAttention,
             "prefixOptional has {} entries for a batch of {}", prefixes.size(), scores[0]);
  }

  // Sequences with prefixes of their own go one at a time. `part` cuts any other view to the same.
  template <class Work>
  void BySequences(Work work) const {
    const int64_t count = prefixes.empty() ? scores[0] : 1;
    for (int64_t b = 0; b < scores[0]; b += count) {
      const auto part = [&](const View& view) {
        return view.extent(0) == 1 ? view : view.Slice(0, b, count);
      };
      Attention some = all;
      for (View* view : {&some.query, &some.key, &some.value, &some.out}) *view = part(*view);
      for (std::optional<View>* view : {&some.shift, &some.mask, &some.kept, &some.greatest, &some.sum}) {
        if (*view) *view = part(**view);
      }
      some.prefix = prefixes.empty() ? 0 : std::clamp<int64_t>(prefixes[b], 0, scores[3]);
      work(some, part);
    }
  }

  std::string_view layout;
  int64_t heads;
  int64_t key_heads = 0;
  Shape scores;
  Attention all;
  Ints prefixes;
};

}  // namespace

FH_OPERATOR(FlashAttentionScore,
            (.header = "flash_attention_score",
             .meaning = "dropout(softmax(mask(scaleValue * (query key^T + realShift)))) value, in layout "
                        "BSH, SBH, BSND or BNSD. Each row's greatest score and sum are saved 8 times over.",
             .support = kTrained,
             .odd_const = "inputLayout softmaxMaxOut softmaxSumOut softmaxOutOut attentionOutOut"),
            (In, query), (In, key), (In, value), (OptionalIn, realShiftOptional),
            (OptionalIn, dropMaskOptional, Takes({DType::kU8})),
            (OptionalIn, paddingMaskOptional, Takes(kStandard)), (OptionalIn, attenMaskOptional, kMasks),
            (OptionalIntList, prefixOptional), (Double, scaleValue), (Double, keepProb), (Int64, preTokens),
            (Int64, nextTokens), (Int64, headNum), (Text, inputLayout), (Int64, innerPrecise),
            (Int64, sparseMode), (Out, softmaxMaxOut, kStatistics), (Out, softmaxSumOut, kStatistics),
            (OptionalOut, softmaxOutOut), (Out, attentionOutOut)) {
  RequireAbsent({&paddingMaskOptional});
  Training training{inputLayout, headNum};
  training.Describe(query, key, value, attentionOutOut, softmaxMaxOut, softmaxSumOut);
  training.Weigh(scaleValue, realShiftOptional, dropMaskOptional, keepProb);
  training.Hide(attenMaskOptional, sparseMode, preTokens, nextTokens, prefixOptional);
  const View greatest =
      *(training.all.greatest = AddTemporary(call.plan(), DType::kF32, training.all.sum->shape()));
  const View sum = *(training.all.sum = AddTemporary(call.plan(), DType::kF32, greatest.shape()));
  training.BySequences([&](const Attention& some, const auto& /*part*/) { some.AddTo(call); });
  AddCopy(call.plan(), greatest.Slice(3, 0, kCopiesOfStatistics, 0), softmaxMaxOut);
  AddCopy(call.plan(), sum.Slice(3, 0, kCopiesOfStatistics, 0), softmaxSumOut);
}

FH_OPERATOR(FlashAttentionScoreGrad,
            (.header = "flash_attention_score_grad",
             .meaning = "The gradients of FlashAttentionScore, from its output and its saved statistics.",
             .support = kTrained, .odd_const = "inputLayout dqOut dkOut dvOut dpseOut"),
            (In, query), (In, keyIn), (In, value), (In, dy), (OptionalIn, pseShiftOptional),
            (OptionalIn, dropMaskOptional, Takes({DType::kU8})),
            (OptionalIn, paddingMaskOptional, Takes(kStandard)), (OptionalIn, attenMaskOptional, kMasks),
            (In, softmaxMaxOptional, kStatistics), (In, softmaxSumOptional, kStatistics),
            (OptionalIn, softmaxInOptional), (In, attentionInOptional), (OptionalIntList, prefixOptional),
            (Double, scaleValue), (Double, keepProb), (Int64, preTokens), (Int64, nextTokens),
            (Int64, headNum), (Text, inputLayout), (Int64, innerPrecise), (Int64, sparseMode), (Out, dqOut),
            (Out, dkOut), (Out, dvOut), (OptionalOut, dpseOut)) {
  RequireAbsent({&paddingMaskOptional});
  RequireAlike(attentionInOptional, {&dy});
  RequireAlike(query, {&dqOut});
  RequireAlike(keyIn, {&dkOut});
  RequireAlike(value, {&dvOut});
  Training training{inputLayout, headNum};
  training.Describe(query, keyIn, value, attentionInOptional, softmaxMaxOptional, softmaxSumOptional);
  training.Weigh(scaleValue, pseShiftOptional, dropMaskOptional, keepProb);
  training.Hide(attenMaskOptional, sparseMode, preTokens, nextTokens, prefixOptional);
  std::optional<View> shift;
  if (IsGiven(pseShiftOptional) && IsGiven(dpseOut)) {
    RequireShape(dpseOut, pseShiftOptional.shape());
    AddZeros(call.plan(), *(shift = AddTemporary(call.plan(), DType::kF32, dpseOut.shape())));
  }
  training.BySequences([&](const Attention& some, const auto& part) {
    const auto of = [&](const Tensor& tensor, int64_t heads) {
      return part(ByHeads(tensor, inputLayout, heads));
    };
    some.AddGradientsTo(call, {of(dy, headNum), of(dqOut, headNum), of(dkOut, training.key_heads),
                               of(dvOut, training.key_heads), shift ? std::optional(part(*shift)) : shift});
  });
  if (shift) AddCopy(call.plan(), *shift, dpseOut);
}

}  // namespace foothill::ops
