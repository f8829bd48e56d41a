#pragma once

#include "core/region.h"
#include "plan/arrays.h"

namespace foothill {

// out = dropout(softmax(mask(scale * query key^T + shift_scale * shift))) value, or the gradients of that.
// A query that sees no key gives zeros.
struct Attention : Arrays {
  static constexpr const char* kName = "attention";
  Work work() const;
  bool CanFail() const { return Has(kTable); }
  std::string Details() const;

  // The views. Unless it says otherwise each is [batch, heads, tokens, elements], of a float of up to 32
  // bits.
  enum Role : uint8_t {
    kQuery,
    kKey,  // Query head h reads key head h / (heads / key heads).
    kValue,
    // int32 [batch, pages]. With it the first axis of keys and values counts pages, and this says which hold
    // the tokens of each entry, in turn. A number that names no page is bad data.
    kTable,
    // These two have an element for each query and key of a sequence. An axis of extent 1 is broadcast.
    kShift,
    kMask,  // Bytes. A key is hidden where it is not zero.
    kKept,  // Dense bytes with a bit for each score, the lowest first. A weight is dropped where it is zero.
    kOut,
    // These two have one element for each query: its greatest score, and the sum of its powers once that is
    // taken off.
    kGreatest,
    kSum,
    // The gradient takes all of the above but a table, and then has these.
    kOutGradient,
    kQueryGradient,
    kKeyGradient,
    kValueGradient,
    kShiftGradient,
  };

  static constexpr int64_t kFar = int64_t{1} << 40;

  // A sequence in each of some entries of the batch. Several that are packed have one entry and differ in
  // their tokens.
  struct Sequences {
    // The keys that a query sees. Both count from the start of the sequence.
    Span Seen(int64_t query) const {
      const int64_t begin = std::clamp<int64_t>(query + first, 0, keys.size());
      return {begin, std::clamp(std::max(query + last + 1, prefix), begin, keys.size())};
    }

    Span batch;
    Span queries;
    Span keys;
    int64_t key_batch = 0;  // The entry of the keys, or of the table, that goes with the first of `batch`.
    // Query i sees keys i + first to i + last, and those below the prefix. None of these is beyond kFar.
    int64_t first = -kFar;
    int64_t last = kFar;
    int64_t prefix = 0;
    int64_t first_bit = 0;  // Of kKept. From there on they are [batch, heads, queries, keys].
  };

  struct Options {
    // Each query is in just one of them. For the gradient, so is each key.
    std::vector<Sequences> sequences;
    double scale = 1;
    double shift_scale = 1;
    double kept_scale = 1;
  };

  bool is_gradient() const { return Has(kOutGradient); }
  int64_t heads() const { return views[kQuery].extent(1); }
  int64_t key_heads() const { return views[kKey].extent(1); }

  Options options;
};

}  // namespace foothill
