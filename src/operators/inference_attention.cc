// The fused attention of inference: its layouts, masks and caches.
#include "core/integers.h"
#include "operators/schema/attention.h"
#include "operators/schema/declare.h"

namespace foothill::ops {

namespace {

constexpr Support kAttended = Takes(kFloats - DTypeSet{DType::kF32})
                                  .Unimplemented(kFloat8 + DTypeSet{DType::kI8, DType::kI32})
                                  .NotOnOlder()
                                  .NotOn950();
constexpr Support kAnyOption = Takes(kStandard);

// Of sequence b. With no lengths, all are full, and one serves them all.
int64_t LengthOf(const char* name, Ints lengths, int64_t b, int64_t batch, int64_t full) {
  if (lengths.empty()) return full;
  FH_CHECK(lengths.size() == 1 || std::ssize(lengths) >= batch, kBadAttention,
           "{} has {} entries for a batch of {}", name, lengths.size(), batch);
  const int64_t length = lengths[lengths.size() == 1 ? 0 : b];
  FH_CHECK(0 <= length && length <= full, kBadAttention, "{} has {} but each must be from 0 to {}", name,
           length, full);
  return length;
}

// The keys or the values: one tensor, one for each sequence, or a pool of blocks.
struct Cache {
  // The sequences from b on, with all their positions or else the first `lengths`.
  View Of(Call& call, int64_t b, int64_t count, int64_t batch, Ints lengths) const {
    const bool is_shared = tensors.size() == 1;
    FH_CHECK(is_shared || (table.missing && std::ssize(tensors) == batch), kBadAttention,
             "there are {} tensors of keys or values for a batch of {}", tensors.size(), batch);
    const Tensor& tensor = tensors[is_shared ? 0 : b];
    FH_CHECK(table.missing || tensor.rank() != 5, Lacking(kBadAttention),
             "paged caches in the layout NZ: {} has shape {}", tensor.name, tensor.shape());
    FH_CHECK(tensor.dtype == dtype, kBadDType, "{} is {} but query is {}", tensor.name, tensor.dtype, dtype);
    const View view = ByHeads(tensor, table.missing ? layout : tensor.rank() == 3 ? "BSH" : "BNSD", heads);
    const auto length = [&](int64_t full) {
      return LengthOf("actualSeqLengthsKvOptional", lengths, b, batch, full);
    };
    if (table.missing) {
      FH_CHECK(view.extent(0) == (is_shared ? batch : 1), kBadAttention,
               "{} has shape {} but the batch is {}", tensor.name, tensor.shape(), batch);
      return view.Slice(0, is_shared ? b : 0, count).Slice(2, 0, length(view.extent(2)));
    }
    FH_CHECK(
        block_size > 0 && view.extent(2) == block_size && table.rank() == 2 && table.extent(0) == batch,
        kBadAttention,
        "{} has shape {} and blockTableOptional has {}, which do not suit blocks of {} and a batch of {}",
        tensor.name, tensor.shape(), table.shape(), block_size, batch);
    const int64_t positions =
        length(std::min(Size(std::array{table.extent(1), block_size}), Attention::kFar / 4));
    const int64_t blocks = CeilDiv(positions, block_size);
    const View gathered = AddTemporary(call.plan(), dtype,
                                       {1, heads, std::max<int64_t>(blocks, 1) * block_size,
                                        std::max<int64_t>(view.extent(3), 1)})
                              .Slice(3, 0, view.extent(3));
    View to = gathered;
    to.SplitAxis(2, blocks, block_size);
    to.axes[0] = to.axes[2];
    to.axes.erase(2);
    AddGather(call.plan(), view, to, 0,
              *table.Slice(0, b, 1).Slice(1, 0, std::max<int64_t>(blocks, 1)).Flatten(),
              IndexedSide::kSource);
    return gathered.Slice(2, 0, positions);
  }

  Tensors tensors;
  DType dtype;
  std::string_view layout;
  int64_t heads;
  const Tensor& table;
  int64_t block_size;
};

void ApplyMask(Attention& attention, const Tensor& mask, Span sequences, int64_t batch, int64_t mode,
               int64_t pre, int64_t next, bool is_one_query) {
  if (!is_one_query && (mode != kMaskAndBand || !mask.missing)) attention.SetBand(mode, pre, next);
  // In the other modes the mask is a fixed triangle, which says nothing more.
  if (mask.missing || (!is_one_query && mode >= kCausal)) return;
  const View whole = mask.rank() == 2 ? mask.WithUnitAxes(is_one_query ? 1 : 0, 2)
                                      : mask.WithUnitAxes(1, mask.rank() == 3 ? 1 : 0);
  attention.mask =
      ForScores(mask, whole,
                {batch, attention.query.extent(1), attention.query.extent(2), attention.key.extent(2)})
          .Slice(0, sequences.begin, sequences.size());
}

}  // namespace

// The parameters that both versions have.
#define FH_ATTENTION_INPUTS                                                                                \
  (In, query), (InList, key), (InList, value), (OptionalIn, pseShiftOptional),                             \
      (OptionalIn, attenMaskOptional, Takes(kBool + DTypeSet{DType::kI8, DType::kU8})),                    \
      (OptionalIntList, actualSeqLengthsOptional), (OptionalIntList, actualSeqLengthsKvOptional),          \
      (OptionalIn, deqScale1Optional, kAnyOption), (OptionalIn, quantScale1Optional, kAnyOption),          \
      (OptionalIn, deqScale2Optional, kAnyOption), (OptionalIn, quantScale2Optional, kAnyOption),          \
      (OptionalIn, quantOffset2Optional, kAnyOption), (OptionalIn, antiquantScaleOptional, kAnyOption),    \
      (OptionalIn, antiquantOffsetOptional, kAnyOption),                                                   \
      (OptionalIn, blockTableOptional, Takes({DType::kI32})),                                              \
      (OptionalIn, queryPaddingSizeOptional, kAnyOption), (OptionalIn, kvPaddingSizeOptional, kAnyOption), \
      (OptionalIn, keyAntiquantScaleOptional, kAnyOption),                                                 \
      (OptionalIn, keyAntiquantOffsetOptional, kAnyOption),                                                \
      (OptionalIn, valueAntiquantScaleOptional, kAnyOption),                                               \
      (OptionalIn, valueAntiquantOffsetOptional, kAnyOption),                                              \
      (OptionalIn, keySharedPrefixOptional, kAnyOption),                                                   \
      (OptionalIn, valueSharedPrefixOptional, kAnyOption), (OptionalIntList, actualSharedPrefixLenOptional)
#define FH_ATTENTION_SETTINGS                                                                            \
  (Int64, numHeads), (Double, scaleValue), (Int64, preTokens), (Int64, nextTokens), (Text, inputLayout), \
      (Int64, numKeyValueHeads), (Int64, sparseMode), (Int64, innerPrecise), (Int64, blockSize),         \
      (Int64, antiquantMode), (Flag, softmaxLseFlag), (Int64, keyAntiquantMode),                         \
      (Int64, valueAntiquantMode), (Out, attentionOut), (OptionalOut, softmaxLse, Takes({DType::kF32}))

FH_OPERATOR(
    FusedInferAttentionScoreV2,
    (.header = "fused_infer_attention_score_v2",
     .meaning = "softmax(mask(scaleValue * query key^T + pseShift)) value, in layout BSH, BSND, BNSD or "
                "BNSD_BSND. The options for quantization, padding sizes and a shared prefix are refused.",
     .support = kAttended, .odd_const = "inputLayout attentionOut softmaxLse"),
    FH_ATTENTION_INPUTS, FH_ATTENTION_SETTINGS) {
  RequireAbsent({&deqScale1Optional, &quantScale1Optional, &deqScale2Optional, &quantScale2Optional,
                 &quantOffset2Optional, &antiquantScaleOptional, &antiquantOffsetOptional,
                 &queryPaddingSizeOptional, &kvPaddingSizeOptional, &keyAntiquantScaleOptional,
                 &keyAntiquantOffsetOptional, &valueAntiquantScaleOptional, &valueAntiquantOffsetOptional,
                 &keySharedPrefixOptional, &valueSharedPrefixOptional});
  RequireSameDType(query, attentionOut);
  if (!pseShiftOptional.missing) RequireSameDType(query, pseShiftOptional);
  FH_CHECK(!softmaxLseFlag || !softmaxLse.missing, ACLNN_ERR_PARAM_NULLPTR,
           "softmaxLse is null but softmaxLseFlag is set");
  constexpr std::array kOtherLayouts = {"TND",      "NTD",       "NSD",       "TND_NTD",  "NTD_TND",
                                        "BSH_NBSD", "BSND_NBSD", "BNSD_NBSD", "BSH_BNSD", "BSND_BNSD"};
  FH_CHECK(std::ranges::count(kOtherLayouts, inputLayout) == 0, Lacking(kBadAttention), "the layout {}",
           inputLayout);
  const bool changes_layout = inputLayout == "BNSD_BSND";
  const std::string_view layout = changes_layout ? "BNSD" : inputLayout;
  FH_CHECK(layout == "BSH" || layout == "BSND" || layout == "BNSD", kBadAttention,
           "inputLayout is \"{}\" but must be BSH, BSND, BNSD or BNSD_BSND, in capitals", inputLayout);
  const int64_t key_heads = numKeyValueHeads == 0 ? numHeads : numKeyValueHeads;
  FH_CHECK(numHeads > 0 && key_heads > 0 && numHeads % key_heads == 0, kBadAttention,
           "numHeads is {} but must be a positive multiple of numKeyValueHeads, {}", numHeads, key_heads);
  const View queries = ByHeads(query, layout, numHeads);
  const View outs = ByHeads(attentionOut, changes_layout ? "BSND" : layout, numHeads);
  const int64_t batch = queries.extent(0);
  const int64_t length = queries.extent(2);
  FH_CHECK(length == 1 || sparseMode != kTreeMask, Lacking(kBadAttention), "sparseMode {}", sparseMode);
  FH_CHECK(length == 1 || (kMaskAndBand <= sparseMode && sparseMode <= kBandFromTheEnd), kBadAttention,
           "sparseMode is {} but must be from 0 to 4", sparseMode);
  FH_CHECK(outs.extent(0) == batch && outs.extent(2) == length, kBadAttention,
           "attentionOut has shape {} but query has {}", attentionOut.shape(), query.shape());
  if (softmaxLseFlag) RequireShape(softmaxLse, {batch, numHeads, length, 1}, kBadAttention);
  if (outs.empty()) return;

  const Ints lengths = length == 1 ? Ints() : actualSeqLengthsOptional;
  const Cache keys{key, query.dtype, layout, key_heads, blockTableOptional, blockSize};
  const Cache values{value, query.dtype, layout, key_heads, blockTableOptional, blockSize};
  const bool are_alike = blockTableOptional.missing && key.size() == 1 && value.size() == 1 &&
                         lengths.size() <= 1 && actualSeqLengthsKvOptional.size() <= 1;
  const int64_t count = are_alike ? batch : 1;
  for (int64_t b = 0; b < batch; b += count) {
    const int64_t used = LengthOf("actualSeqLengthsOptional", lengths, b, batch, length);
    const auto part = [&](const View& view) { return view.Slice(0, b, count).Slice(2, 0, used); };
    const auto rest = [&](const View& view) { return view.Slice(0, b, count).Slice(2, used, length - used); };
    Attention attention{part(queries), keys.Of(call, b, count, batch, actualSeqLengthsKvOptional),
                        values.Of(call, b, count, batch, actualSeqLengthsKvOptional), part(outs)};
    FH_CHECK(attention.key.extent(3) == queries.extent(3) && attention.value.extent(3) == outs.extent(3) &&
                 attention.key.extent(2) == attention.value.extent(2),
             kBadAttention,
             "as [B, N, S, D], query {}, key {}, value {} and attentionOut {} do not fit together",
             queries.shape(), attention.key.shape(), attention.value.shape(), outs.shape());
    attention.scale = scaleValue;
    if (softmaxLseFlag) attention.log_sum = part(softmaxLse);
    if (!pseShiftOptional.missing)
      attention.shift =
          ForScores(pseShiftOptional, pseShiftOptional, {batch, numHeads, used, attention.key.extent(2)})
              .Slice(0, b, count);
    ApplyMask(attention, attenMaskOptional, {b, b + count}, batch, sparseMode, preTokens, nextTokens,
              length == 1);
    attention.AddTo(call);
    AddZeros(call.plan(), rest(outs));
    if (softmaxLseFlag) AddZeros(call.plan(), rest(softmaxLse));
    call.builder().NextRound();
  }
}

FH_OPERATOR(FusedInferAttentionScoreV3,
            (.header = "fused_infer_attention_score_v3",
             .meaning = "The same as V2. Its options for rotary parts are refused too.", .support = kAttended,
             .odd_const = "inputLayout attentionOut softmaxLse"),
            FH_ATTENTION_INPUTS, (OptionalIn, queryRopeOptional), (OptionalIn, keyRopeOptional),
            (OptionalIn, keyRopeAntiquantScaleOptional), FH_ATTENTION_SETTINGS) {
  RequireAbsent({&queryRopeOptional, &keyRopeOptional, &keyRopeAntiquantScaleOptional});
  FusedInferAttentionScoreV2Body(call FH_EACH(FH_ARGUMENT, FH_ATTENTION_INPUTS, FH_ATTENTION_SETTINGS));
}

}  // namespace foothill::ops
