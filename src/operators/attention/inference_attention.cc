// The fused attention of inference: its layouts, masks and caches.
#include "operators/attention/layouts.h"
#include "operators/schema/declare.h"

namespace foothill::ops {
namespace {

constexpr Support kAttended = Takes(kFloats - DTypeSet{DType::kF32})
                                  .Unimplemented(kFloat8 + DTypeSet{DType::kI8, DType::kI32})
                                  .NotOnOlder()
                                  .NotOn950();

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
  // Tensor i, as the Attention step takes it.
  Value Of(Tensors tensors, int64_t i) const {
    const bool is_shared = tensors.size() == 1;
    FH_CHECK(is_shared || (table.missing && std::ssize(tensors) == batch), kBadAttention,
             "there are {} tensors of keys or values for a batch of {}", tensors.size(), batch);
    const Tensor& tensor = tensors[is_shared ? 0 : i];
    FH_CHECK(table.missing || tensor.rank() != 5, Lacking(kBadAttention),
             "paged caches in the layout NZ: {} has shape {}", tensor.name, tensor.shape());
    FH_CHECK(tensor.dtype == dtype, kBadDType, "{} is {} but query is {}", tensor.name, tensor.dtype, dtype);
    Value x = ByHeads(tensor, table.missing ? layout : tensor.rank() == 3 ? "BSH" : "BNSD", heads);
    if (table.missing) {
      FH_CHECK(x.extent(0) == (is_shared ? batch : 1), kBadAttention, "{} has shape {} but the batch is {}",
               tensor.name, tensor.shape(), batch);
      return is_shared && is_split ? Slice(x, 0, i, 1) : x;
    }
    FH_CHECK(
        block_size > 0 && x.extent(2) == block_size && table.rank() == 2 && table.extent(0) == batch,
        kBadAttention,
        "{} has shape {} and blockTableOptional has {}, which do not suit blocks of {} and a batch of {}",
        tensor.name, tensor.shape(), table.shape(), block_size, batch);
    return x;
  }

  // Of sequence b, which is in x.
  int64_t Length(const Value& x, int64_t b) const {
    const int64_t full = table.missing
                             ? x.extent(2)
                             : std::min(Size(std::array{table.extent(1), block_size}), Attention::kFar / 4);
    return LengthOf("actualSeqLengthsKvOptional", lengths, b, batch, full);
  }

  DType dtype;
  std::string_view layout;
  int64_t batch;
  int64_t heads;
  Ints lengths;
  const Tensor& table;
  int64_t block_size;
  bool is_split;  // Whether each sequence has a step of its own.
};

// What the versions share.
void StoreInference(const Tensor& query, Tensors key, Tensors value, const Tensor& shift, const Tensor& mask,
                    Ints query_lengths, Ints key_lengths, const Tensor& table, int64_t heads, double scale,
                    int64_t before, int64_t after, std::string_view layouts, int64_t key_heads, int64_t mode,
                    int64_t block_size, bool wants_log_sum, const Tensor& out, const Tensor& log_sum) {
  constexpr std::array kOtherLayouts = {"TND",      "NTD",       "NSD",       "TND_NTD",  "NTD_TND",
                                        "BSH_NBSD", "BSND_NBSD", "BNSD_NBSD", "BSH_BNSD", "BSND_BNSD"};
  FH_CHECK(!wants_log_sum || !log_sum.missing, ACLNN_ERR_PARAM_NULLPTR,
           "softmaxLse is null but softmaxLseFlag is set");
  FH_CHECK(std::ranges::count(kOtherLayouts, layouts) == 0, Lacking(kBadAttention), "the layout {}", layouts);
  const std::string_view layout = layouts == "BNSD_BSND" ? "BNSD" : layouts;
  const std::string_view out_layout = layouts == "BNSD_BSND" ? "BSND" : layouts;
  FH_CHECK(layout == "BSH" || layout == "BSND" || layout == "BNSD", kBadAttention,
           "inputLayout is \"{}\" but must be BSH, BSND, BNSD or BNSD_BSND, in capitals", layouts);
  if (key_heads == 0) key_heads = heads;
  FH_CHECK(heads > 0 && key_heads > 0 && heads % key_heads == 0, kBadAttention,
           "numHeads is {} but must be a positive multiple of numKeyValueHeads, {}", heads, key_heads);
  const Value queries = ByHeads(query, layout, heads);
  const Shape outs = ByHeads(out, out_layout, heads).shape();
  const int64_t batch = queries.extent(0);
  const int64_t length = queries.extent(2);
  const bool decodes = length == 1;
  FH_CHECK(decodes || mode != kTreeMask, Lacking(kBadAttention), "sparseMode {}", mode);
  FH_CHECK(decodes || (kMaskAndBand <= mode && mode <= kBandFromTheEnd), kBadAttention,
           "sparseMode is {} but must be from 0 to 4", mode);
  FH_CHECK(outs[0] == batch && outs[2] == length, kBadAttention, "attentionOut has shape {} but query has {}",
           out.shape(), query.shape());
  if (wants_log_sum) RequireShape(log_sum, {batch, heads, length, 1}, kBadAttention);
  if (out.empty()) return;

  if (decodes) query_lengths = {};
  const Cache cache{query.dtype, layout, batch,      key_heads,
                    key_lengths, table,  block_size, key.size() != 1 || value.size() != 1};
  const int64_t each_step = cache.is_split ? 1 : batch;
  const int64_t alike = query_lengths.size() <= 1 && key_lengths.size() <= 1 ? each_step : 1;
  std::vector<Value> results;
  std::vector<Value> log_sums;
  for (int64_t first = 0; first < batch; first += each_step) {
    AttentionInputs some{Slice(queries, 0, first, each_step), cache.Of(key, first), cache.Of(value, first),
                         table};
    some.options.scale = scale;
    Shape scores = {batch, heads, 0, 0};
    std::vector<int64_t> used;
    for (int64_t b = 0; b < each_step; b += alike) {
      used.push_back(LengthOf("actualSeqLengthsOptional", query_lengths, first + b, batch, length));
      const int64_t keys = cache.Length(some.key, first + b);
      FH_CHECK(some.key.extent(3) == queries.extent(3) && some.value.extent(3) == outs[3] &&
                   cache.Length(some.value, first + b) == keys &&
                   (table.missing || some.key.extent(0) == some.value.extent(0)),
               kBadAttention,
               "as [B, N, S, D], query {}, key {}, value {} and attentionOut {} do not fit together",
               queries.shape(), some.key.shape(), some.value.shape(), outs);
      Attention::Sequences seeing{{b, b + alike}, {0, used.back()}, {0, keys}, b};
      if (!decodes && (mode != kMaskAndBand || !mask.missing)) SetBand(seeing, mode, before, after);
      some.options.sequences.push_back(seeing);
      if (used.back() < length)
        some.options.sequences.push_back({seeing.batch, {used.back(), length}, {}, b});
      scores = {batch, heads, std::max(scores[2], used.back()), std::max(scores[3], keys)};
    }
    const auto for_scores = [&](const Tensor& given, const Value& x) {
      return Slice(ForScores(given, x, scores), 0, first, each_step);
    };
    if (!shift.missing) some.shift = for_scores(shift, shift);
    // In the other modes the mask is a fixed triangle, which says nothing more.
    if (!mask.missing && (decodes || mode < kCausal))
      some.mask = for_scores(mask, mask.rank() == 2 ? ExpandDims(mask, decodes ? 1 : 0, 2)
                                                    : ExpandDims(mask, 1, mask.rank() == 3 ? 1 : 0));
    const Attended attended = Attend(some);
    results.push_back(attended.out);
    if (wants_log_sum)
      log_sums.push_back(
          Where(OnAxis(Arange(length), 2, 4) < OnAxis(Array(used), 0, 4), attended.LogSum(), 0));
  }
  Store(out, InLayout(Concatenate(results, 0), out_layout));
  if (wants_log_sum) Store(log_sum, Concatenate(log_sums, 0));
}

}  // namespace

#define FH_LACKED(name) FH_UNUSED(OptionalIn, name, "Foothill lacks it", Takes(kStandard), Lacked())
#define FH_FOR_LACKED(kind, name) FH_UNUSED(kind, name, "it is for an option that Foothill lacks")

// The parameters that both versions have.
#define FH_ATTENTION_INPUTS                                                                               \
  (In, query), (InList, key), (InList, value), (OptionalIn, pseShiftOptional, SameDType("query")),        \
      (OptionalIn, attenMaskOptional, Takes(kBool + DTypeSet{DType::kI8, DType::kU8})),                   \
      (OptionalIntList, actualSeqLengthsOptional), (OptionalIntList, actualSeqLengthsKvOptional),         \
      FH_LACKED(deqScale1Optional), FH_LACKED(quantScale1Optional), FH_LACKED(deqScale2Optional),         \
      FH_LACKED(quantScale2Optional), FH_LACKED(quantOffset2Optional), FH_LACKED(antiquantScaleOptional), \
      FH_LACKED(antiquantOffsetOptional), (OptionalIn, blockTableOptional, Takes({DType::kI32})),         \
      FH_LACKED(queryPaddingSizeOptional), FH_LACKED(kvPaddingSizeOptional),                              \
      FH_LACKED(keyAntiquantScaleOptional), FH_LACKED(keyAntiquantOffsetOptional),                        \
      FH_LACKED(valueAntiquantScaleOptional), FH_LACKED(valueAntiquantOffsetOptional),                    \
      FH_LACKED(keySharedPrefixOptional), FH_LACKED(valueSharedPrefixOptional),                           \
      FH_FOR_LACKED(OptionalIntList, actualSharedPrefixLenOptional)
#define FH_ATTENTION_SETTINGS                                                                              \
  (Int64, numHeads), (Double, scaleValue), (Int64, preTokens), (Int64, nextTokens), (Text, inputLayout),   \
      (Int64, numKeyValueHeads), (Int64, sparseMode),                                                      \
      FH_UNUSED(Int64, innerPrecise, "a query that sees no key always gives zeros"), (Int64, blockSize),   \
      FH_FOR_LACKED(Int64, antiquantMode), (Flag, softmaxLseFlag), FH_FOR_LACKED(Int64, keyAntiquantMode), \
      FH_FOR_LACKED(Int64, valueAntiquantMode), (Out, attentionOut, SameDType("query")),                   \
      (OptionalOut, softmaxLse, Takes({DType::kF32}))

FH_OPERATOR(
    FusedInferAttentionScoreV2,
    ("softmax(mask(scaleValue * query key^T + pseShift)) value, in layout BSH, BSND, BNSD or BNSD_BSND.",
     kAttended, Torch("npu_fused_infer_attention_score"), OddConst("inputLayout attentionOut softmaxLse")),
    FH_ATTENTION_INPUTS, FH_ATTENTION_SETTINGS) {
  StoreInference(query, key, value, pseShiftOptional, attenMaskOptional, actualSeqLengthsOptional,
                 actualSeqLengthsKvOptional, blockTableOptional, numHeads, scaleValue, preTokens, nextTokens,
                 inputLayout, numKeyValueHeads, sparseMode, blockSize, softmaxLseFlag, attentionOut,
                 softmaxLse);
}

FH_OPERATOR(FusedInferAttentionScoreV3,
            ("The same as V2, with options for rotary parts.", kAttended,
             Torch("_npu_fused_infer_attention_score_get_max_workspace npu_fused_infer_attention_score"),
             OddConst("inputLayout attentionOut softmaxLse")),
            FH_ATTENTION_INPUTS, FH_LACKED(queryRopeOptional), FH_LACKED(keyRopeOptional),
            FH_LACKED(keyRopeAntiquantScaleOptional), FH_ATTENTION_SETTINGS) {
  StoreInference(query, key, value, pseShiftOptional, attenMaskOptional, actualSeqLengthsOptional,
                 actualSeqLengthsKvOptional, blockTableOptional, numHeads, scaleValue, preTokens, nextTokens,
                 inputLayout, numKeyValueHeads, sparseMode, blockSize, softmaxLseFlag, attentionOut,
                 softmaxLse);
}

}  // namespace foothill::ops
